"""Rows lined up by score: cut by a threshold, or joined where they are out of order."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from core.measures.confusion import Confusion
from core.measures.ranking import Ranking
from playground.figures import theme
from playground.figures.confusion import Side, Sides
from playground.figures.text import distinct_numbers, markup_text, number, shorten
from playground.figures.traces import band, dots, line, listed, marker, note, stroke, upright
from playground.language import _

MOST_IN_LINE = 100
MOST_WITH_ARCS = 24
MOST_TICKS = 14
MOST_NUMBERED = 40

_SYMBOLS = ("circle", "square", "diamond", "hexagon", "pentagon", "octagon")


def threshold_lineup(
    order: Ranking,
    threshold: float,
    counts: Confusion,
    sides: Sides,
    learner: str,
    height: int = 176,
) -> theme.Chart:
    """Positives above negatives, so the threshold cuts out the confusion matrix's four cells.

    Scores rise to the right, as the threshold's slider does.
    """
    shown = order.sample(MOST_IN_LINE)
    places, is_positive = np.arange(len(shown)), shown.relevance > 0
    traces = [
        _melons(shown, places[is_positive], 1, sides[0].colour, "circle"),
        _melons(shown, places[~is_positive], 0, sides[1].colour, "square"),
    ]
    cut = float((shown.scores >= threshold).sum() - 0.5)
    # Room at both ends keeps the counts on the chart when the threshold stands there.
    room = max(0.07 * len(shown), 0.6)
    first, last = -0.5 - room, len(shown) - 0.5 + room
    called = band(first, cut, theme.tint(theme.POSITIVE, 0.09))
    edge = upright(cut) | {"line": stroke(theme.NEUTRAL, width=3), "layer": "below"}
    notes = [
        note(cut, y, f"<b>{sign} {count:,}</b>", xanchor=side, xshift=shift, font={"size": 14})
        for sign, count, y, side, shift in (
            ("TP", counts.tp, 1.8, "left", 6),
            ("FN", counts.fn, 1.8, "right", -6),
            ("FP", counts.fp, -0.8, "left", 6),
            ("TN", counts.tn, -0.8, "right", -6),
        )
    ]
    caption = _("Called positive: score ≥ {threshold}", threshold=number(threshold, 4))
    caption = f"{markup_text(shorten(learner, 20))} · {caption}"
    notes.append(note(1, 1, caption, xref="paper", yref="paper", xanchor="right", yanchor="bottom"))
    labels = [
        markup_text(shorten(side.name, 14, (other.name for other in sides))) for side in sides
    ]
    return theme.figure(
        traces,
        _score_axis(shown, order) | {"range": [last, first]},
        {
            "title": _("Actual class"),
            "range": [-1.12, 2.12],
            "tickvals": [1, 0],
            "ticktext": labels,
            "showgrid": False,
        },
        height,
        shapes=[called, *_tie_bands(shown, -0.48, 1.48), edge],
        annotations=notes,
        showlegend=False,
        margin={"l": 8, "r": 8, "t": 22, "b": 8},
    )


def pair_lineup(
    order: Ranking, k: int, grades: Mapping[float, Side], height: int = 270
) -> theme.Chart:
    """Misordered pairs arch above the line, and tied pairs hang below it.

    `grades` names the levels of relevance, best first. Without names, shades show the relevance.
    """
    shown = order.sample(MOST_WITH_ARCS)
    places, every_pair = np.arange(len(shown)), len(shown) ** 2
    wrong = stroke(theme.tint(theme.NEGATIVE, 0.8), width=1.5)
    tied = stroke(theme.tint(theme.NEUTRAL, 0.9), "dot", 1.5)
    traces = [
        _arcs(shown.faulty_pairs(every_pair), 1.5, wrong, _("Misordered pair")),
        _arcs(shown.faulty_pairs(every_pair, tied=True), -0.7, tied, _("Tied pair (counts half)")),
    ]
    for level, (grade, (name, colour)) in enumerate(grades.items()):
        symbol = _SYMBOLS[level % len(_SYMBOLS)]
        title = markup_text(shorten(name, 24, (side.name for side in grades.values())))
        traces.append(_melons(shown, places[shown.relevance == grade], 0, colour, symbol, title))
    if not grades:
        melons = _melons(shown, places, 0, theme.POSITIVE, "circle")
        melons["marker"] |= {
            "color": listed(shown.relevance),
            "colorscale": [[0, theme.NEGATIVE], [0.5, theme.NEUTRAL], [1, theme.POSITIVE]],
        }
        values = [number(value, 2) for value in shown.relevance]
        labels = line(places, [-1.25] * len(shown), {}, mode="text", text=values)
        traces += [melons, labels | {"textfont": {"size": 11}}]
    top = float((shown.places < k).sum() - 0.5)
    return theme.figure(
        traces,
        _score_axis(shown, order) | {"range": [-0.7, len(shown) - 0.3]},
        {
            "range": [-1.1 if grades else -1.5, 2],
            "tickvals": [-1.25],
            "ticktext": [_("Relevance")],
            "showgrid": False,
        },
        height,
        shapes=[band(-0.7, top, theme.tint(theme.POSITIVE, 0.09)), *_tie_bands(shown, -0.3, 0.3)],
        annotations=[note(-0.7, 2, _("Top {k:,}", k=k), xanchor="left", yanchor="top")],
    )


def _melons(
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


def _arcs(pairs: np.ndarray, rise: float, style: dict, name: str) -> dict:
    """Half ellipses, higher for pairs further apart."""
    turn = np.append(np.linspace(0, np.pi, 17), np.nan)
    centre, radius = pairs.mean(axis=1, keepdims=True), np.diff(pairs) / 2
    heights = np.sign(rise) * 0.3 + rise * np.sqrt(radius / radius.max(initial=2))
    x, y = centre + radius * np.cos(turn), heights * np.sin(turn)
    return line(x.round(3), y.round(3), style | {"shape": "spline"}, name)


def _score_axis(shown: Ranking, order: Ranking) -> dict:
    """A tick under each tie, leaving out those that would collide."""
    ticks: dict[float, float] = {}
    for start, end in pairwise(shown.ties.tolist()):
        middle = (start + end - 1) / 2
        if not ticks or middle - max(ticks) >= len(shown) / (2 * MOST_TICKS):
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


def _tie_bands(shown: Ranking, low: float, high: float) -> list[dict]:
    grey = theme.tint(theme.NEUTRAL, 0.16)
    return [
        band(start - 0.42, end - 0.58, grey) | {"y0": low, "y1": high, "yref": "y"}
        for start, end in pairwise(shown.ties.tolist())
        if end - start > 1
    ]
