"""The pairs that are out of order, and the measures of the top of a list."""

from collections.abc import Mapping

import numpy as np

from core.measures.ranking import Gains, Ranking
from playground.figures import theme
from playground.figures.confusion import Side
from playground.figures.lineup import melon_dots, score_axis, tie_bands
from playground.figures.text import markup_text, number, shorten
from playground.figures.traces import band, bars, line, listed, note, outside, stroke
from playground.figures.unit_square import MOST_POINTS, STYLES, mark, unit_axis
from playground.language import _

MOST_BARS = 40
# In fewer pixels the numbered rows would run together.
NARROWEST = 760
MOST_WITH_ARCS = 24
_SYMBOLS = ("circle", "square", "diamond", "hexagon", "pentagon", "octagon")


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
        traces.append(melon_dots(shown, places[shown.relevance == grade], 0, colour, symbol, title))
    if not grades:
        melons = melon_dots(shown, places, 0, theme.POSITIVE, "circle")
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
        score_axis(shown, order) | {"range": [-0.7, len(shown) - 0.3]},
        {
            "range": [-1.1 if grades else -1.5, 2],
            "tickvals": [-1.25],
            "ticktext": [_("Relevance")],
            "showgrid": False,
        },
        height,
        meta={"narrowest": NARROWEST},
        shapes=[band(-0.7, top, theme.tint(theme.POSITIVE, 0.09)), *tie_bands(shown, -0.3, 0.3)],
        annotations=[note(-0.7, 2, _("Top {k:,}", k=k), xanchor="left", yanchor="top")],
    )


def _arcs(pairs: np.ndarray, rise: float, style: dict, name: str) -> dict:
    """Half ellipses, higher for pairs further apart."""
    turn = np.append(np.linspace(0, np.pi, 17), np.nan)
    centre, radius = pairs.mean(axis=1, keepdims=True), np.diff(pairs) / 2
    heights = np.sign(rise) * 0.3 + rise * np.sqrt(radius / radius.max(initial=2))
    x, y = centre + radius * np.cos(turn), heights * np.sin(turn)
    return line(x.round(3), y.round(3), style | {"shape": "spline"}, name)


def pair_chart(order: Ranking, height: int = 300) -> theme.Chart:
    """All the pairs that differ in relevance, by how the scores order them."""
    counts = [order.pairs - order.misordered - order.tied, order.tied, order.misordered]
    kinds = [_("In order"), _("Tied"), _("Misordered")]
    colours = {"color": [theme.POSITIVE, theme.NEUTRAL, theme.NEGATIVE]}
    trace = bars(kinds, counts, colours, **outside([f"{count:,}" for count in counts]))
    y = {"title": _("Pairs"), "rangemode": "nonnegative"}
    return theme.figure([trace], _("Pairs that differ in relevance"), y, height)


def top_k_chart(precisions: np.ndarray, gains: Gains, k: int, height: int = 300) -> theme.Chart:
    """Precision at k and NDCG at k, for every k."""
    count = len(precisions)
    every = np.linspace(1, count, min(count, MOST_POINTS)).round().astype(int)
    ks = np.union1d(every, [k])
    traces = []
    for values, style, name in (
        (precisions, STYLES[0], _("Precision at k")),
        (gains.ndcg, STYLES[1], _("NDCG at k")),
    ):
        traces.append(line(ks, values[ks - 1], style, name, hover="k = %{x:,}: %{y:.3f}"))
        traces.append(mark(k, values[k - 1], "", "circle", style["color"], 11))
    return theme.figure(traces, _place_axis("k", count), unit_axis(_("Value at k")), height)


def gain_chart(gains: Gains, k: int, height: int = 300) -> theme.Chart:
    """The bars add up to DCG; the outline is what the ideal order would earn."""
    top = slice(min(k, MOST_BARS))
    places = np.arange(1, top.stop + 1)
    outline = {"color": theme.CLEAR, "line": {"color": theme.NEUTRAL, "width": 1.5}}
    traces = [
        bars(places, gain[top] * gains.discount[top], style, name, hover="%{x}: %{y:.4~g}")
        for gain, name, style in (
            (gains.found, _("This order"), {"color": theme.tint(theme.POSITIVE, 0.75)}),
            (gains.ideal, _("Ideal order"), outline),
        )
    ]
    title = _("Place") if k <= MOST_BARS else _("Place (the first {count})", count=MOST_BARS)
    x = _place_axis(title, top.stop)
    return theme.figure(traces, x, _("Discounted gain"), height, barmode="overlay")


def _place_axis(title: str, count: int) -> dict:
    return unit_axis(title) | {"range": [0.4, count + 0.6]} | ({"dtick": 1} if count <= 15 else {})
