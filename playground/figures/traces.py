"""The traces and marks that charts are made of, as Plotly's plain dicts."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from playground.figures import theme


def listed(values: ArrayLike) -> list:
    """Plain lists reach the browser sooner than arrays. NaN becomes None, which leaves a gap."""
    return [value if value == value else None for value in np.ravel(values).tolist()]


def _trace(
    kind: str, x: ArrayLike, y: ArrayLike, name: str, hover: str = "skip", **more: Any
) -> dict:
    """Without a name it stays out of the legend. `hover` is a template, or Plotly's `hoverinfo`."""
    trace = {"type": kind, "x": listed(x), "y": listed(y), "name": name, "showlegend": bool(name)}
    tip = {"hovertemplate": f"{hover}<extra></extra>"} if "%{" in hover else {"hoverinfo": hover}
    return trace | tip | more


def stroke(colour: str, dash: str = "solid", width: float = 2.5) -> dict:
    return {"color": colour, "dash": dash, "width": width}


def line(
    x: ArrayLike, y: ArrayLike, style: dict, name: str = "", mode: str = "lines", **more: Any
) -> dict:
    return _trace("scatter", x, y, name, mode=mode, line=style, **more)


def curve(values: pd.Series, style: dict, name: str, symbol: str = "", **more: Any) -> dict:
    """A line of values against their index, with a marker on each if it has a `symbol`."""
    mode = "lines+markers" if symbol or len(values) == 1 else "lines"
    usual = {"marker": {"symbol": symbol or "x", "size": 7}, "cliponaxis": False, "hover": "all"}
    return line(values.index, values, style, name, mode, **usual | more)


def dots(x: ArrayLike, y: ArrayLike, style: dict, name: str = "", **more: Any) -> dict:
    return _trace("scatter", x, y, name, mode="markers", marker=style, **more)


def marker(colour: Any, symbol: Any = "circle", size: Any = 7, **more: Any) -> dict:
    """Each of the three may be a list, with an entry for each dot."""
    return {"color": colour, "symbol": symbol, "size": size} | more


def star(x: float, y: float, name: str) -> dict:
    return dots([x], [y], marker(theme.DEV, "star", 19, line={"width": 1, "color": "#555"}), name)


def bars(x: ArrayLike, y: ArrayLike, style: dict, name: str = "", **more: Any) -> dict:
    return _trace("bar", x, y, name, marker=style, **more)


def outside(texts: list[str]) -> dict:
    """For `bars` with a text beyond the end of each."""
    return {"text": texts, "textposition": "outside", "cliponaxis": False}


def hatched(colour: str, shape: str) -> dict:
    return {"color": colour, "pattern": {"shape": shape, "fillmode": "overlay", "fgopacity": 0.2}}


def band(start: float, end: float, colour: str) -> dict:
    """A shape as high as the chart, behind its traces."""
    place = {"type": "rect", "x0": start, "x1": end, "y0": 0, "y1": 1, "yref": "paper"}
    return place | {"fillcolor": colour, "line": {"width": 0}, "layer": "below"}


def upright(x: float) -> dict:
    style = stroke(theme.NEUTRAL, "dash", 2)
    return {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": style}


def note(x: float, y: float, text: str, **more: Any) -> dict:
    return {"x": x, "y": y, "text": text, "showarrow": False, "font": {"size": 12}} | more
