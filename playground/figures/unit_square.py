"""The traces and axes that the P-R, F-β, ROC and cost charts share."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.measures.thresholds import ThresholdCurve
from playground.figures import theme
from playground.figures.text import markup_text, shorten
from playground.language import _

Curves = Mapping[str, ThresholdCurve]

MOST_POINTS = 300
MOST_MARKERS = 40
LOOKS: tuple[dict, ...] = (
    {"color": theme.POSITIVE, "dash": "solid", "width": 2.5},
    {"color": theme.SERIES[4], "dash": "dash", "width": 2.5},
)
GUIDE = {"color": theme.tint(theme.NEUTRAL, 0.7), "dash": "dot", "width": 1}


def each_curve(curves: Curves) -> Iterator[tuple[str, ThresholdCurve, dict]]:
    """The legend's name, the curve and its line. The first curve is the one being studied."""
    for (name, curve), look in zip(curves.items(), LOOKS, strict=False):
        yield markup_text(shorten(name, 20, curves)), curve, look


def unit_axis(title: str) -> dict:
    looks = {"showgrid": False, "showline": True, "linecolor": theme.NEUTRAL}
    return {"title": title, "range": [-0.03, 1.05]} | looks


def listed(values: ArrayLike) -> list:
    """Plain lists reach the browser sooner than arrays. NaN becomes None, which leaves a gap."""
    return [value if value == value else None for value in np.ravel(values).tolist()]


def line(x: ArrayLike, y: ArrayLike, look: dict, name: str = "", **more: Any) -> dict:
    """Without a name it stays out of the legend."""
    trace = {"type": "scatter", "mode": "lines", "x": listed(x), "y": listed(y), "line": look}
    return trace | {"name": name, "showlegend": bool(name), "hoverinfo": "skip"} | more


def shade(x: ArrayLike, y: ArrayLike, colour: str, name: str = "", shape: str = "linear") -> dict:
    """The area under a line."""
    look = {"width": 0, "shape": shape}
    return line(x, y, look, name, fill="tozeroy", fillcolor=theme.tint(colour, 0.11))


def mark(x: float, y: float, name: str, symbol: str, colour: str, size: int = 13) -> dict:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [x],
        "y": [y],
        "name": name,
        "showlegend": bool(name) and bool(np.isfinite([x, y]).all()),
        "marker": {
            "symbol": symbol,
            "size": size,
            "color": colour,
            "line": {"width": 2.5 * ("open" in symbol)},
        },
        "cliponaxis": False,
        "hovertemplate": f"{name} (%{{x:.3~f}}, %{{y:.3~f}})<extra></extra>",
    }


def current_mark(x: float, y: float) -> dict:
    return mark(x, y, _("Now"), "circle-open", theme.NEGATIVE, 17)


def best_mark(x: float, y: float, name: str) -> dict:
    return mark(x, y, name, "star", theme.DEV, 14)


def threshold_dots(curve: ThresholdCurve, x: ArrayLike, y: ArrayLike, look: dict) -> dict:
    """A dot for each threshold. On a crowded curve they only answer the pointer."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": listed(x),
        "y": listed(y),
        "customdata": listed(curve.thresholds),
        "showlegend": False,
        "marker": {"color": look["color"], "size": 7, "opacity": int(len(curve) <= MOST_MARKERS)},
        "hovertemplate": _("Threshold")
        + " %{customdata:.4~g}: (%{x:.3~f}, %{y:.3~f})<extra></extra>",
    }


def note(x: float, y: float, text: str, **more: Any) -> dict:
    return {"x": x, "y": y, "text": text, "showarrow": False, "font": {"size": 12}} | more
