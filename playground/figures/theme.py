"""One palette and one chart frame.

The colours are after Okabe and Ito, safe for colour-blind readers, and readable on light and dark
alike. Text and grid colours are left to the browser, so no figure needs to know the theme.
"""

from itertools import cycle

import plotly.graph_objects as go

from core.data.schema import Schema

TRAIN = "#3B8EDE"
DEV = "#E69F00"
TEST = "#CC79A7"
TRUTH = "#8B6FD6"
NEUTRAL = "#87918D"
POSITIVE = "#009E73"
NEGATIVE = "#E0602B"
ROLE_COLOURS = {"train": TRAIN, "dev": DEV, "test": TEST}
ROLE_SYMBOLS = {"train": "circle", "dev": "square", "test": "diamond"}
SERIES = (POSITIVE, NEGATIVE, "#56B4E9", "#B8A800", "#B06AB3", "#A5754A", "#5C7CFA", NEUTRAL)


def class_colours(schema: Schema) -> list[str]:
    """By class code. The positive class is always green."""
    others = cycle(SERIES[1:])
    return [POSITIVE if c == schema.positive else next(others) for c in range(len(schema.classes))]


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


class _Unchecked(go.Figure):
    """Plotly would rebuild the dicts as objects and copy them back, only for Streamlit to send."""

    _specification: dict

    def __init__(self, specification: dict) -> None:
        # Plotly's own `__setattr__` needs the objects that are being skipped.
        object.__setattr__(self, "_specification", specification)

    def to_dict(self) -> dict:
        return dict(self._specification)


def figure(
    traces: list, x: str | dict, y: str | dict, height: int = 340, **layout: object
) -> go.Figure:
    """A chart from trace dicts. An axis is its title, or a dict of settings with a "title".

    Everything goes in at once and unchecked: Plotly's validation and its `add_*` and `update_*`
    methods cost tens of milliseconds a chart. So spell nested settings as nested dicts.
    """
    frame = {
        "template": {"layout": {"colorway": SERIES}},
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 30, "b": 8},
        # A filled area would otherwise reverse the legend.
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "font": {"size": 13},
        "xaxis": _axis(x),
        "yaxis": _axis(y),
    }
    return _Unchecked({"data": traces, "layout": frame | layout})


def _axis(axis: str | dict) -> dict:
    settings = axis if isinstance(axis, dict) else {"title": axis}
    title = {"text": settings.get("title", ""), "standoff": 12}
    return {"automargin": True, "zeroline": False, "fixedrange": True, **settings, "title": title}
