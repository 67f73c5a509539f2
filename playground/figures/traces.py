"""The lines and marks that charts are made of."""

import pandas as pd

from playground.figures import theme


def line(values: pd.Series, name: str, colour: str, symbol: str = "", dash: str = "solid") -> dict:
    """Values against their index; without a `symbol`, a bare line."""
    return {
        "type": "scatter",
        "x": values.index.tolist(),
        "y": values.tolist(),
        "name": name,
        "mode": "lines+markers" if symbol or len(values) == 1 else "lines",
        "line": {"color": colour, "width": 2.5, "dash": dash},
        "marker": {"symbol": symbol or "x", "size": 7},
        "cliponaxis": False,
    }


def star(x: float, y: float, name: str, colour: str) -> dict:
    marker = {"symbol": "star", "size": 19, "color": colour, "line": {"width": 1, "color": "#555"}}
    spot = {"x": [x], "y": [y], "mode": "markers", "hoverinfo": "skip"}
    return {"type": "scatter", "name": name, "marker": marker, **spot}


def upright(x: float) -> dict:
    style = {"color": theme.NEUTRAL, "width": 2, "dash": "dash"}
    return {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": style}
