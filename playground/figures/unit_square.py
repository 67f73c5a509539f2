"""The traces and axes that the P-R, F-β, ROC and cost charts share."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import ArrayLike

from core.measures.thresholds import ThresholdCurve
from playground.figures import theme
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


def current_mark(x: float, y: float) -> dict:
    return mark(x, y, _("Now"), "circle-open", theme.NEGATIVE, 17)


def threshold_dots(curve: ThresholdCurve, x: ArrayLike, y: ArrayLike, style: dict) -> dict:
    """A dot for each threshold. On a crowded curve they only answer the pointer."""
    dot = marker(style["color"], opacity=int(len(curve) <= MOST_MARKERS))
    hover = _("Threshold") + " %{customdata:.4~g}: (%{x:.3~f}, %{y:.3~f})"
    return dots(x, y, dot, hover=hover, customdata=listed(curve.thresholds))
