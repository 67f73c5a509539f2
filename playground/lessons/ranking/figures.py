"""The measures of the top of a list."""

import numpy as np

from core.measures.ranking import Gains, Ranking
from playground.figures import theme
from playground.figures.traces import bars, line, outside
from playground.figures.unit_square import MOST_POINTS, STYLES, mark, unit_axis
from playground.language import _

MOST_BARS = 40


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
