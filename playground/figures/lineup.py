"""The parts of a chart of rows lined up by score."""

from itertools import pairwise

import numpy as np

from core.measures.ranking import Ranking
from playground.figures import theme
from playground.figures.text import distinct_numbers, number
from playground.figures.traces import band, dots, listed, marker
from playground.language import _

MOST_TICKS = 14
MOST_NUMBERED = 40


def melon_dots(
    shown: Ranking, places: np.ndarray, y: int, colour: str, symbol: str, name: str = ""
) -> dict:
    numbers = (shown.rows[places] + 1).tolist()
    numbered = len(shown) <= MOST_NUMBERED and shown.rows.max() < 999
    hover = _("Row {row}, score {score}", row="%{text}", score="%{customdata:.4~g}")
    dot = marker(colour, symbol, min(28, 900 // len(shown)))
    return dots(places, [y] * len(places), dot, name, hover=hover, text=numbers) | {
        "mode": "markers+text" if numbered else "markers",
        "customdata": listed(shown.scores[places]),
        "textfont": {"color": "white", "size": 12, "weight": 600},
    }


def score_axis(shown: Ranking, order: Ranking) -> dict:
    """A tick under each tie, leaving out those that would collide."""
    ticks: dict[float, float] = {}
    for start, end in pairwise(shown.ties.tolist()):
        middle = (start + end - 1) / 2
        if not ticks or middle - max(ticks) >= len(shown) / MOST_TICKS:
            ticks[middle] = shown.scores[start]
    title = _("Score (a grey band is a tie)")
    if len(shown) < len(order):
        title += " · " + _(
            "{shown} of {all:,} rows, evenly spaced", shown=len(shown), all=len(order)
        )
    texts = [*map(number, ticks.values())]
    if len(set(texts)) < len(texts):
        texts = distinct_numbers(ticks.values())
    return {"title": title, "tickvals": [*ticks], "ticktext": texts, "showgrid": False}


def tie_bands(shown: Ranking, low: float, high: float) -> list[dict]:
    grey = theme.tint(theme.NEUTRAL, 0.16)
    return [
        band(start - 0.42, end - 0.58, grey) | {"y0": low, "y1": high, "yref": "y"}
        for start, end in pairwise(shown.ties.tolist())
        if end - start > 1
    ]
