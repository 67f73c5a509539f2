"""The measures of the top of a list."""

import numpy as np

from core.measures.ranking import Gains, Ranking
from playground.figures import theme
from playground.figures.unit_square import LOOKS, MOST_POINTS, line, listed, mark, unit_axis
from playground.language import _

MOST_BARS = 40


def pair_chart(order: Ranking, height: int = 300) -> theme.Chart:
    """All the pairs that differ in relevance, by how the scores order them."""
    counts = [order.pairs - order.misordered - order.tied, order.tied, order.misordered]
    bars = {
        "type": "bar",
        "x": [_("In order"), _("Tied"), _("Misordered")],
        "y": counts,
        "text": [f"{count:,}" for count in counts],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": [theme.POSITIVE, theme.NEUTRAL, theme.NEGATIVE]},
        "hoverinfo": "skip",
    }
    y = {"title": _("Pairs"), "rangemode": "nonnegative"}
    return theme.figure([bars], _("Pairs that differ in relevance"), y, height)


def top_k_chart(precisions: np.ndarray, gains: Gains, k: int, height: int = 300) -> theme.Chart:
    """Precision at k and NDCG at k, for every k."""
    count = len(precisions)
    every = np.linspace(1, count, min(count, MOST_POINTS)).round().astype(int)
    ks = np.union1d(every, [k])
    hover = {"hoverinfo": "all", "hovertemplate": "k = %{x:,}: %{y:.3f}<extra></extra>"}
    traces = []
    for values, look, name in (
        (precisions, LOOKS[0], _("Precision at k")),
        (gains.ndcg, LOOKS[1], _("NDCG at k")),
    ):
        traces.append(line(ks, values[ks - 1], look, name, **hover))
        traces.append(mark(k, values[k - 1], "", "circle", look["color"], 11))
    return theme.figure(traces, _place_axis("k", count), unit_axis(_("Value at k")), height)


def gain_chart(gains: Gains, k: int, height: int = 300) -> theme.Chart:
    """The bars add up to DCG; the outline is what the ideal order would earn."""
    top = slice(min(k, MOST_BARS))
    places = np.arange(1, top.stop + 1)
    bars = {"type": "bar", "x": listed(places), "hovertemplate": "%{x}: %{y:.4~g}<extra></extra>"}
    outline = {"color": "rgba(0,0,0,0)", "line": {"color": theme.NEUTRAL, "width": 1.5}}
    traces = [
        bars | {"y": listed(gain[top] * gains.discount[top]), "name": name, "marker": marker}
        for gain, name, marker in (
            (gains.found, _("This order"), {"color": theme.tint(theme.POSITIVE, 0.75)}),
            (gains.ideal, _("Ideal order"), outline),
        )
    ]
    title = _("Place") if k <= MOST_BARS else _("Place (the first {count})", count=MOST_BARS)
    x = _place_axis(title, top.stop)
    return theme.figure(traces, x, _("Discounted gain"), height, barmode="overlay")


def _place_axis(title: str, count: int) -> dict:
    return unit_axis(title) | {"range": [0.4, count + 0.6]} | ({"dtick": 1} if count <= 15 else {})
