"""The learning curve, bias and variance by depth, and many trees' answers side by side."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.data.schema import Schema
from core.field.bias_variance import Decomposition
from playground.figures import theme
from playground.figures.depth import bayes_line, loss_axis, truth_title
from playground.figures.text import markup_text
from playground.figures.traces import bars, curve, dots, line, marker, stroke
from playground.language import _

HEIGHT = 420
VOTERS = 30


def learning_chart(
    losses: pd.DataFrame, loss: str, bayes: float | None, top: float, exact: bool
) -> theme.Chart:
    """Without a Bayes loss, the new rows are dev rows. `top` keeps the axis still."""
    sizes = losses.index.tolist()
    new = (
        (_("Dev"), theme.DEV, "square") if bayes is None else (truth_title(exact), theme.TRUTH, "x")
    )
    lines, traces = {"train": (_("Train"), theme.TRAIN, "circle"), "new": new}, []
    for column, (name, colour, symbol) in lines.items():
        edge = [*losses[f"{column}_low"], *losses[f"{column}_high"][::-1]]
        fill = {"fill": "toself", "fillcolor": theme.tint(colour, 0.16)}
        traces.append(line(sizes + sizes[::-1], edge, stroke(colour, width=0)) | fill)
        dot = {"symbol": symbol, "size": 8}
        traces.append(curve(losses[column], stroke(colour), name, symbol, marker=dot))
    if bayes is not None:
        traces.append(bayes_line(sizes, bayes))
    x_axis = {"title": _("Training rows (logarithmic scale)"), "type": "log", "tickvals": sizes}
    return theme.figure(traces, x_axis, _loss_axis(loss, top), HEIGHT, hovermode="x unified")


def parts_chart(parts: pd.DataFrame, depth: int, loss: str) -> theme.Chart:
    depths = parts.index.tolist()
    layers = [
        ("noise", _("Noise"), theme.NEUTRAL, ""),
        ("bias", _("Bias²"), theme.SERIES[2], "/"),
        ("variance", _("Variance"), theme.NEGATIVE, "."),
    ]
    opacity, traces = [1 if d == depth else 0.55 for d in depths], []
    for column, name, colour, hatch in layers:
        pattern = {"shape": hatch, "fillmode": "overlay", "size": 6, "solidity": 0.15}
        style = {"color": colour, "opacity": opacity, "pattern": pattern}
        traces.append(bars(depths, parts[column], style, name, hover="all"))
    traces.append(curve(parts["exact"], stroke(theme.TRUTH), _("True error")))
    y_axis = _loss_axis(loss, parts["total"].max())
    figure = {"barmode": "stack", "bargap": 0.15, "hovermode": "x unified"}
    return theme.figure(traces, {"title": _("Depth"), "dtick": 1}, y_axis, HEIGHT, **figure)


def disagreement_chart(
    result: Decomposition, depth: int, schema: Schema, class_names: Sequence[str]
) -> theme.Chart:
    """What each tree says of one melon as its sugar content varies. `schema` gives the words."""
    sugar = markup_text(schema.names[-1])
    if schema.classes:
        return _votes(result, depth, schema, class_names, sugar)
    # One trace with gaps draws much faster than a trace for each tree.
    gapped = np.pad(result.answers[:, depth].round(3), ((0, 0), (0, 1)), constant_values=np.nan)
    along = np.tile(np.append(result.sugar, np.nan), len(gapped))
    x, mean = result.sugar, result.mean_answer(depth)
    traces = [
        line(
            along, gapped, stroke(theme.tint(theme.TRAIN, 0.4), width=1), _("One tree per harvest")
        ),
        line(x, mean, stroke(theme.NEGATIVE, width=3), _("Their mean"), hover="all"),
        line(x, result.truth, stroke(theme.TRUTH, "dash", 3), _("Hidden rule"), hover="all"),
    ]
    ends = [result.answers.min() - 0.05, result.answers.max() + 0.05]
    ends = [min(ends[0], result.truth.min()), max(ends[1], result.truth.max())]
    y_axis = {"title": markup_text(schema.target.name), "range": ends}
    return theme.figure(traces, sugar, y_axis, HEIGHT)


def _votes(
    result: Decomposition, depth: int, schema: Schema, class_names: Sequence[str], sugar: str
) -> theme.Chart:
    said = np.vstack([result.truth, result.answers[:VOTERS, depth]])[:, ::5]
    heights = np.arange(len(said))
    heights[0] = -1
    traces = []
    for code, colour in enumerate(theme.class_colours(schema)):
        voter, place = np.nonzero(said == code)
        dot, name = marker(colour, ("circle", "x", "square")[code], 8), class_names[code]
        traces.append(dots(result.sugar[::5][place], heights[voter], dot, markup_text(name)))
    ticks = [1, *range(5, len(said), 5)]
    y_axis = {"title": _("Show the tree of harvest"), "range": [len(said), -2], "showgrid": False}
    y_axis |= {"tickvals": [-1, *ticks], "ticktext": [_("Hidden rule"), *map(str, ticks)]}
    return theme.figure(traces, sugar, y_axis, HEIGHT, showlegend=True)


def _loss_axis(loss: str, top: float) -> dict:
    top = max(top, 1e-9)
    return loss_axis(loss, range=[-0.02 * top, 1.06 * top])
