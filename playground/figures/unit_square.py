"""The traces and axes that the P-R, F-β, ROC and cost charts share."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.measures.thresholds import ThresholdCurve
from playground.figures import theme
from playground.figures.following import Varying
from playground.figures.text import markup_text, shorten
from playground.figures.traces import dots, line, listed, marker, stroke
from playground.language import _

Curves = Mapping[str, ThresholdCurve]

MOST_POINTS = 300
MOST_MARKERS = 40
STYLES = stroke(theme.POSITIVE), stroke(theme.SERIES[4], "dash")
GUIDE = stroke(theme.tint(theme.NEUTRAL, 0.7), "dot", 1)


def each_curve(curves: Curves) -> Iterator[tuple[str, ThresholdCurve, dict]]:
    """The legend's name, the curve and its line. The first curve is the one being studied."""
    for (name, curve), style in zip(curves.items(), STYLES, strict=False):
        yield markup_text(shorten(name, 20, curves)), curve, style


def unit_axis(title: str) -> dict:
    edge = {"showgrid": False, "showline": True, "linecolor": theme.NEUTRAL}
    return {"title": title, "range": [-0.03, 1.05], **edge}


def shade(x: ArrayLike, y: ArrayLike, colour: str, name: str = "", shape: str = "linear") -> dict:
    """The area under a line."""
    style = {"width": 0, "shape": shape}
    return line(x, y, style, name, fill="tozeroy", fillcolor=theme.tint(colour, 0.11))


def mark(x: float, y: float, name: str, symbol: str, colour: str, size: int = 13) -> dict:
    style = marker(colour, symbol, size, line={"width": 2.5 * ("open" in symbol)})
    hover, is_defined = f"{name} (%{{x:.3~f}}, %{{y:.3~f}})", np.isfinite([x, y]).all()
    return dots([x], [y], style, name if is_defined else "", hover=hover, cliponaxis=False)


def moving_mark(x: Varying[float], y: Varying[float], name: str, style: dict) -> dict:
    return dots([], [], style, name, cliponaxis=False) | {"x": [x], "y": [y]}


def current_mark(x: Varying[float], y: Varying[float]) -> dict:
    return moving_mark(
        x, y, _("Now"), marker(theme.NEGATIVE, "circle-open", 17, line={"width": 2.5})
    )


def moving_line(x: Varying[Any], y: Varying[Any], style: dict, name: str = "", **more: Any) -> dict:
    return line([], [], style, name, **more) | {"x": x, "y": y}


def moving_text(
    x: Varying[Any], y: Varying[Any], texts: Varying[list], position: Varying[str], **font: Any
) -> dict:
    """The texts are shown as they are, so they hold neither markup nor users' words."""
    words = {"text": texts, "textposition": position, "textfont": {"size": 12} | font}
    return moving_line(x, y, {}, mode="text", cliponaxis=False) | words


def threshold_dots(curve: ThresholdCurve, x: ArrayLike, y: ArrayLike, style: dict) -> dict:
    """A dot for each threshold. On a crowded curve they only answer the pointer."""
    dot = marker(style["color"], opacity=int(len(curve) <= MOST_MARKERS))
    hover = _("Threshold") + " %{customdata:.4~g}: (%{x:.3~f}, %{y:.3~f})"
    return dots(x, y, dot, hover=hover, customdata=listed(curve.thresholds))
