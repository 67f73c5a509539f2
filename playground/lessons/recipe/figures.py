"""The split, the models that compete on the dev rows, and the cost of peeking at the test rows."""

from collections.abc import Mapping
from itertools import cycle

import pandas as pd

from core.final.scores import Line
from core.final.wording import SHARES
from core.library import TreeTuning
from playground.figures import theme
from playground.figures.depth import depth_axis, loss_axis
from playground.figures.text import markup_text, role_titles
from playground.figures.traces import bars, curve, line, star, stroke, upright
from playground.language import _

DASHES = ("solid", "dash", "dot", "dashdot")


def split_bar(sizes: Mapping[str, int]) -> theme.Chart:
    titles = role_titles()
    traces = [
        bars([size], [0], {"color": theme.ROLE_COLOURS[role], "cornerradius": 0}, hover="%{text}")
        | {"orientation": "h", "text": [f"{titles[role]}<br><b>{size:,}</b>"], "textangle": 0}
        | {"textposition": "inside", "insidetextanchor": "middle"}
        | {"textfont": {"color": "#111", "size": 14}}
        for role, size in sizes.items()
        if size
    ]
    across = {"visible": False, "range": [0, sum(sizes.values())]}
    margin = dict.fromkeys("lrtb", 0)
    layout = {"barmode": "stack", "bargap": 0, "showlegend": False, "margin": margin}
    return theme.figure(traces, across, {"visible": False}, 52, **layout)


def models_chart(tuning: TreeTuning, loss: str, height: int) -> theme.Chart:
    """Every marker is one model."""
    titles, traces = role_titles(), []
    several = len(tuning.grown) > 1
    for size, dash in zip(tuning.grown, cycle(DASHES)):
        models = tuning.models[tuning.models["min_leaf"] == size].set_index("depth")
        for role in ("dev",) if several else ("train", "dev"):
            name = _("Dev, leaves of {size}+ rows", size=size or 1) if several else titles[role]
            symbol = theme.ROLE_SYMBOLS[role]
            traces.append(curve(models[role], stroke(theme.ROLE_COLOURS[role], dash), name, symbol))
    traces.append(star(tuning.depth, tuning.tied["dev"].iloc[0], _("Chosen")))
    across, up = depth_axis(tuning.models["depth"].max()), loss_axis(loss, rangemode="tozero")
    return theme.figure(traces, across, up, height, hovermode="x unified")


def sizes_chart(sizes: pd.DataFrame, leaves: int, own: Line, title: str) -> theme.Chart:
    """The cross-validated score of each pruned tree. The star is the model as it stands."""
    edge, colour = stroke(theme.CLEAR, width=0), theme.DEV
    band = {"fill": "tonexty", "fillcolor": theme.tint(colour, 0.15)}
    traces = [
        line(sizes.index, sizes["low"], edge),
        line(sizes.index, sizes["high"], edge, _("95% interval"), **band),
        curve(sizes["value"], stroke(colour), _("Cross-validated"), theme.ROLE_SYMBOLS["dev"]),
        curve(sizes["baseline"], stroke(theme.NEUTRAL, "dot"), _("Baseline")),
        star(leaves, own.value, _("This model")) | {"cliponaxis": False},
    ]
    ticks = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000]
    across = {"title": _("Leaves"), "type": "log", "tickvals": ticks}
    is_share = own.measure in SHARES
    formats = {"tickformat": ".2~%" * is_share, "hoverformat": ".1%" if is_share else ".4g"}
    up = {"title": markup_text(title), **formats}
    return theme.figure(traces, across, up, 260, hovermode="x unified")


def peeking_chart(cost: pd.DataFrame, looks: int, bayes: float, loss: str) -> theme.Chart:
    symbol = theme.ROLE_SYMBOLS["test"]
    gap = {"fill": "tonexty", "fillcolor": theme.tint(theme.TEST, 0.15)}
    traces = [
        curve(cost["true"], stroke(theme.TRUTH), _("True error of the tree you keep")),
        curve(cost["reported"], stroke(theme.TEST), _("Its test error"), symbol) | gap,
        curve(pd.Series(bayes, cost.index), stroke(theme.NEUTRAL, "dot"), _("Bayes error")),
    ]
    ticks = [1, 2, 3, 5, 10, 20, 30, 50]
    across = {"title": _("Looks at the test set"), "type": "log", "tickvals": ticks}
    more = {"shapes": [upright(looks)], "hovermode": "x unified"}
    return theme.figure(traces, across, loss_axis(loss), 440, **more)
