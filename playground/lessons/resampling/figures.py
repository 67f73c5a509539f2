"""Which row goes where, and what each evaluation method makes of it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from core.evaluation.estimates import Estimate, Method, Plan, never_drawn
from playground.figures import theme
from playground.figures.depth import knob_axis, loss_axis
from playground.figures.text import loss_text, percent
from playground.figures.traces import curve, dots, marker, star, stroke, upright
from playground.language import _

HEIGHT = 310
MOST_DOTS = 200
_STYLES = {
    "hold_out": ("circle", "dot"),
    "k_fold": ("square", "solid"),
    "leave_one_out": ("diamond", "dash"),
    "bootstrap": ("triangle-up", "dashdot"),
}


def method_title(plan: Plan) -> str:
    return {
        "hold_out": _("Hold-out"),
        "k_fold": _("{k}-fold cross-validation", k=plan.k),
        "leave_one_out": _("Leave-one-out"),
        "bootstrap": _("Bootstrap"),
    }[plan.method]


def rounds_picture(copies: np.ndarray, rows: np.ndarray) -> theme.Chart:
    """`copies` is (rounds, rows): how often each round trains on each row."""
    held_out = copies == 0
    marks = np.where(held_out, "×", np.where(copies > 1, copies.astype(str), ""))
    soft = theme.tint(theme.TRAIN, 0.45)
    cells = {
        "type": "heatmap",
        "x": [str(row + 1) for row in rows],
        "y": list(range(1, len(copies) + 1)),
        "z": np.minimum(copies, 2).tolist(),
        "zmin": 0,
        "zmax": 2,
        "colorscale": [[0, theme.DEV], [0.5, soft], [1, theme.TRAIN]],
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "text": marks.tolist(),
        "texttemplate": "%{text}",
        "textfont": {"color": "#111", "size": 12},
        "customdata": copies.tolist(),
        "hovertemplate": _("Round %{y} trains on row %{x} × %{customdata}") + "<extra></extra>",
    }
    keys = {_("Trained on"): soft, _("× Held out and scored"): theme.DEV}
    if copies.max() > 1:
        keys[_("2, 3, … Drawn that many times")] = theme.TRAIN
    legend = [
        dots([np.nan], [np.nan], marker(fill, "square", 12), key) for key, fill in keys.items()
    ]
    across = {"title": _("Row"), "type": "category", "tickangle": 0, "nticks": 20}
    up = {"title": _("Round"), "range": [max(len(copies), 5) + 0.5, 0.5], "showgrid": False}
    return theme.figure([cells, *legend], across, up | {"tickvals": cells["y"]}, HEIGHT)


def estimates_chart(
    estimates: Mapping[Method, Estimate], value: int, truth: pd.Series | None, loss: str
) -> theme.Chart:
    """A line for each method: its rounds as dots, and their mean with its standard error.

    `value` is the knob's, and `truth` has its title as its name.
    """
    dots_x, dots_y = [], []
    for place, estimate in enumerate(estimates.values()):
        # A leave-one-out round scores one row, so its dots would only flatten the scale.
        if estimate.plan.method != "leave_one_out":
            losses = estimate.losses[value].head(MOST_DOTS)
            dots_x += losses.tolist()
            dots_y += (place + np.linspace(0.14, 0.34, len(losses))).tolist()
    means = [estimate.mean[value] for estimate in estimates.values()]
    spreads = [estimate.spread[value] for estimate in estimates.values()]
    square, name = marker(theme.DEV, "square", 12), _("Estimate ± standard error")
    whiskers = {"array": spreads, "color": theme.DEV, "thickness": 2.5, "width": 4}
    faint = marker(theme.tint(theme.NEUTRAL, 0.65), size=6)
    traces = [
        dots(means, range(len(means)), square, name, error_x=whiskers, hover="x"),
        dots(dots_x, dots_y, faint, _("One round"), hover="x"),
    ]
    if truth is not None:
        name = f"{truth.name} {loss_text(truth[value], loss)}"
        ends = pd.Series([-0.6, len(means) - 0.4], [truth[value]] * 2)
        traces.insert(0, curve(ends, stroke(theme.TRUTH), name, hover="x"))
    up = {
        "tickvals": list(range(len(means))),
        "ticktext": [
            f"{method_title(estimate.plan)}<br><b>{_estimate_text(estimate, value, loss)}</b>"
            for estimate in estimates.values()
        ],
        "range": [len(means) - 0.4, -0.6],
        "showgrid": False,
    }
    return theme.figure(traces, loss_axis(loss, showgrid=True), up, HEIGHT)


def _estimate_text(estimate: Estimate, value: int, loss: str) -> str:
    mean, spread = estimate.mean[value], estimate.spread[value]
    return loss_text(mean, loss) + ("" if np.isnan(spread) else f" ± {loss_text(spread, loss)}")


def choice_chart(
    estimates: Mapping[Method, Estimate],
    method: Method,
    value: int,
    truth: pd.Series | None,
    loss: str,
) -> theme.Chart:
    """Every method's estimate along the knob, with the chosen method in colour."""
    traces = []
    for name, estimate in estimates.items():
        colour = theme.DEV if name == method else theme.tint(theme.NEUTRAL, 0.6)
        symbol, dash = _STYLES[name]
        traces.append(
            curve(estimate.mean, stroke(colour, dash), method_title(estimate.plan), symbol)
        )
    if truth is not None:
        traces.append(curve(truth, stroke(theme.TRUTH), str(truth.name)))
    if method in estimates and (best := estimates[method].best) is not None:
        traces.append(star(best, estimates[method].mean[best], _("Chosen")))
    across = knob_axis(next(iter(estimates.values())).losses.columns)
    more = {"shapes": [upright(value)], "hovermode": "x unified"}
    return theme.figure(traces, across, loss_axis(loss), HEIGHT, **more)


def out_of_bag_chart(shares: pd.DataFrame, rows: int) -> theme.Chart:
    by_rows = shares.set_index("rows")
    expected = by_rows["expected"].drop_duplicates()
    draws = marker(theme.tint(theme.NEUTRAL, 0.6), size=5)
    limit = pd.Series(1 / np.e, [2, max(rows, expected.index[-1])])
    traces = [
        dots(by_rows.index, by_rows["share"], draws, _("One draw"), hover="all", cliponaxis=False),
        curve(expected, stroke(theme.DEV), "(1 − 1/m)<sup>m</sup>"),
        curve(limit, stroke(theme.TRUTH, "dot"), f"1/e ≈ {percent(1 / np.e)}"),
        star(rows, float(never_drawn(rows)), _("Your table")),
    ]
    across = {"title": _("Rows in the table, m"), "type": "log", "dtick": 1}
    up = {"title": _("Share never drawn"), "tickformat": ".2~%", "hoverformat": ".1%"}
    return theme.figure(traces, across, up, HEIGHT)
