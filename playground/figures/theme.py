"""One palette and one chart frame.

The colours are after Okabe and Ito, safe for colour-blind readers, and readable on light and dark
alike. The browser colours the text, so no figure needs to know the theme.
"""

from itertools import cycle
from typing import Any

from core.data.schema import Schema

# Plotly's "data" and "layout".
Chart = dict[str, Any]

TRAIN = "#3B8EDE"
DEV = "#E69F00"
TEST = "#CC79A7"
TRUTH = "#8B6FD6"
NEUTRAL = "#87918D"
POSITIVE = "#009E73"
NEGATIVE = "#E0602B"
ROLE_COLOURS = {"train": TRAIN, "dev": DEV, "test": TEST}
LOSS_COLOURS = ROLE_COLOURS | {"true": TRUTH}
ROLE_SYMBOLS = {"train": "circle", "dev": "square", "test": "diamond"}
SERIES = (POSITIVE, NEGATIVE, "#56B4E9", "#B8A800", "#B06AB3", "#A5754A", "#5C7CFA", NEUTRAL)
# A sign and an outline for each class in turn, two units across.
SHAPES = (
    ("●", "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0"),
    ("▲", "M0-1.2l1.15 2h-2.3z"),
    ("■", "M-.85-.85h1.7v1.7h-1.7z"),
    ("◆", "M0-1.25L1.25 0 0 1.25-1.25 0z"),
    ("▼", "M0 1.2l1.15-2h-2.3z"),
)

# Whatever is drawn in this colour follows the page's theme; see `graph_svg` and style.css.
INK = "#010101"
FADED_INK, CLEAR, GRID = "rgba(1,1,1,0.78)", "rgba(0,0,0,0)", "rgba(135,145,141,0.22)"
FONT = '"Source Sans", sans-serif'
HOVER_LABEL = {
    "bgcolor": "#26312D",
    "bordercolor": NEUTRAL,
    "font": {"color": "white", "size": 12, "family": FONT},
}
LEGEND = {
    "orientation": "h",
    "x": 0,
    "y": 1,
    "yanchor": "bottom",
    "font": {"size": 12, "color": INK},
    # A filled area would otherwise reverse the order.
    "traceorder": "normal",
}
# Plotly draws once more if a margin has to grow, so the usual labels fit from the start.
MARGIN = {"l": 62, "r": 8, "t": 38, "b": 57, "pad": 8}
AXIS = {
    "automargin": True,
    "fixedrange": True,
    "zeroline": False,
    "zerolinecolor": GRID,
    "gridcolor": GRID,
    "tickfont": {"size": 12},
    "showspikes": False,
}


def class_colours(schema: Schema) -> list[str]:
    """By class code. The positive class is always green."""
    others = cycle(SERIES[1:])
    return [POSITIVE if c == schema.positive else next(others) for c in range(len(schema.classes))]


def swatch(colour: str) -> str:
    """A drawing for a legend."""
    return f'<rect x="-16" y="-16" width="32" height="32" rx="6" fill="{colour}"/>'


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def figure(traces: list, x: str | dict, y: str | dict, height: int = 340, **layout: Any) -> Chart:
    """A chart from trace dicts. An axis is its title, or a dict of settings with a "title".

    Everything goes in at once and unchecked: Plotly's validation and its `add_*` and `update_*`
    methods cost tens of milliseconds a chart. So spell nested settings as nested dicts.
    """
    frame = {
        "height": height,
        "margin": MARGIN | layout.pop("margin", {}),
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "colorway": SERIES,
        "font": {"size": 13, "family": FONT, "color": FADED_INK},
        "hoverlabel": HOVER_LABEL,
        "legend": LEGEND,
        "xaxis": {"showgrid": False} | _axis(x),
        "yaxis": _axis(y),
    }
    return {"data": traces, "layout": frame | layout}


def _axis(axis: str | dict) -> dict:
    settings = axis if isinstance(axis, dict) else {"title": axis}
    title = {"text": settings.get("title", ""), "standoff": 12, "font": {"size": 13}}
    return AXIS | settings | {"title": title}
