"""Loss against depth, or against another learner's knob."""

import numpy as np
import pandas as pd

from core.evaluation.capacity import simplest_best
from playground.figures import theme
from playground.figures.text import loss_title, role_titles
from playground.figures.traces import band, curve, dots, line, marker, stroke, upright
from playground.language import _


def knob_title(knob: object) -> str:
    """From the name of a learner's `capacities`."""
    return {"depth": _("Depth"), "k": _("Neighbours"), "degree": _("Degree")}[str(knob)]


def knob_text(knob: object, value: int) -> str:
    """Such as "depth 3", for the middle of a sentence."""
    templates = {"depth": _("depth {value}"), "k": _("k = {value}"), "degree": _("degree {value}")}
    return templates[str(knob)].format(value=value)


def knob_axis(capacities: pd.Index) -> dict:
    """The simplest model is on the left, so k falls."""
    first, last = capacities[0], capacities[-1]
    margin = 0.5 if first <= last else -0.5
    span = {"range": [first - margin, last + margin], "dtick": 1 + (len(capacities) - 1) // 16}
    return {"title": knob_title(capacities.name), **span}


def depth_axis(deepest: int) -> dict:
    return knob_axis(pd.RangeIndex(deepest + 1, name="depth"))


def loss_axis(loss: str, **more: object) -> dict:
    counting = loss == "zero_one"
    formats = {
        "tickformat": ".2~%" if counting else "",
        "hoverformat": ".1%" if counting else ".4g",
    }
    return {"title": loss_title(loss), **formats, **more}


def truth_title(exact: bool) -> str:
    return _("True error") if exact else _("True error (sampled)")


def bayes_line(x: list, bayes: float) -> dict:
    return line(x, [bayes] * len(x), stroke(theme.TRUTH, "dot", 1.5), _("Bayes error"), hover="all")


def depth_chart(
    losses: pd.DataFrame,
    depth: int | None,
    loss: str,
    bayes: float | None = None,
    height: int = 340,
) -> theme.Chart:
    """`losses` has the columns "train" and "dev", and "true" where the truth is known.

    A dashed line marks the `depth`.
    """
    names = role_titles() | {"true": _("True error")}
    depths, deepest = losses.index.tolist(), len(losses) - 1
    colours, symbols = theme.LOSS_COLOURS, theme.ROLE_SYMBOLS
    traces = [
        curve(losses[name], stroke(colours[name]), names[name], symbols.get(name, ""))
        for name in map(str, losses.columns)
        if losses[name].notna().any()
    ]
    if bayes is not None:
        traces.append(bayes_line(depths, bayes))

    shapes, notes = [], []
    dev = losses["dev"].to_numpy()
    best = simplest_best(dev)
    if best is not None:
        traces.append(dots([best], [dev[best]], marker(theme.DEV, "star", 17), _("Best depth")))
        worse = [d for d in depths[best:] if dev[d] > dev[best] * (1 + 1e-9)]
        regions = [(-0.5, best - 0.5, theme.TRAIN, _("Underfitting"), "left")] if best else []
        if worse:
            regions.append((worse[0] - 0.5, deepest + 0.5, theme.DEV, _("Overfitting"), "right"))
        for start, end, colour, title, side in regions:
            shapes.append(band(start, end, theme.tint(colour, 0.1)))
            edge = {"x": start if side == "left" else end, "xanchor": side, "yanchor": "top"}
            notes.append({"text": title, "y": 1, "yref": "paper", "showarrow": False} | edge)

    top = max(np.nanmax(losses.to_numpy()), 1e-9)
    chart = theme.figure(
        traces,
        depth_axis(deepest),
        loss_axis(loss, range=[-0.04 * top, 1.25 * top]),
        height,
        shapes=shapes,
        annotations=notes,
        hovermode="x unified",
    )
    return chart if depth is None else depth_marker(chart, depth)


def depth_marker(chart: theme.Chart, depth: int) -> theme.Chart:
    shapes = [*chart["layout"]["shapes"], upright(depth) | {"y1": 0.87}]
    return chart | {"layout": chart["layout"] | {"shapes": shapes}}
