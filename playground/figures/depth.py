"""Loss against depth."""

import numpy as np
import pandas as pd

from core.evaluation.capacity import simplest_best
from playground.figures import theme
from playground.figures.text import loss_title, role_titles
from playground.language import _


def depth_axis(deepest: int) -> dict:
    return {"title": _("Depth"), "range": [-0.5, deepest + 0.5], "dtick": 1 + deepest // 16}


def loss_axis(loss: str, **more: object) -> dict:
    counting = loss == "zero_one"
    formats = {
        "tickformat": ".2~%" if counting else "",
        "hoverformat": ".1%" if counting else ".4g",
    }
    return {"title": loss_title(loss), **formats, **more}


def depth_chart(
    curve: pd.DataFrame, depth: int, loss: str, bayes: float | None = None, height: int = 340
) -> theme.Chart:
    """`curve` has the columns "train" and "dev", and "true" where the truth is known."""
    names = role_titles() | {"true": _("True")}
    colours = theme.ROLE_COLOURS | {"true": theme.TRUTH}
    depths, deepest = curve.index.tolist(), len(curve) - 1
    traces: list[dict] = [
        {
            "type": "scatter",
            "x": depths,
            "y": curve[name].tolist(),
            "name": names[name],
            "mode": "lines+markers" if name != "true" or not deepest else "lines",
            "line": {"color": colours[name], "width": 2.5},
            "marker": {"symbol": theme.ROLE_SYMBOLS.get(name, "x"), "size": 7},
        }
        for name in map(str, curve.columns)
        if curve[name].notna().any()
    ]
    if bayes is not None:
        traces.append(
            {
                "type": "scatter",
                "x": depths,
                "y": [bayes] * len(depths),
                "name": _("Bayes floor"),
                "mode": "lines",
                "line": {"color": theme.TRUTH, "width": 1.5, "dash": "dot"},
            }
        )
    shapes, notes = [], []
    dev = curve["dev"].to_numpy()
    best = simplest_best(dev)
    if best is not None:
        traces.append(
            {
                "type": "scatter",
                "x": [best],
                "y": [dev[best]],
                "name": _("Best depth"),
                "mode": "markers",
                "marker": {"symbol": "star", "size": 17, "color": theme.DEV},
                "hoverinfo": "skip",
            }
        )
        worse = [d for d in depths[best:] if dev[d] > dev[best] * (1 + 1e-9)]
        regions = [(-0.5, best - 0.5, theme.TRAIN, _("Underfitting"), "left")] if best else []
        if worse:
            regions.append((worse[0] - 0.5, deepest + 0.5, theme.DEV, _("Overfitting"), "right"))
        for start, end, colour, title, side in regions:
            fill = {"fillcolor": theme.tint(colour, 0.1), "line": {"width": 0}, "layer": "below"}
            shapes.append(_upright("rect", start, end) | fill)
            edge = {"x": start if side == "left" else end, "xanchor": side, "yanchor": "top"}
            notes.append({"text": title, "y": 1, "yref": "paper", "showarrow": False} | edge)
    now = {"line": {"color": theme.NEUTRAL, "width": 2, "dash": "dash"}, "y1": 0.87}
    shapes.append(_upright("line", depth, depth) | now | {"name": _("Shown"), "showlegend": True})
    top = max(np.nanmax(curve.to_numpy()), 1e-9)
    return theme.figure(
        traces,
        depth_axis(deepest),
        loss_axis(loss, range=[-0.04 * top, 1.25 * top]),
        height,
        shapes=shapes,
        annotations=notes,
        hovermode="x unified",
    )


def _upright(kind: str, start: float, end: float) -> dict:
    return {"type": kind, "x0": start, "x1": end, "y0": 0, "y1": 1, "yref": "paper"}
