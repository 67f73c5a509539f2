"""How plain a rule is to a greedy tree: at its root, and as rows are added."""

from collections.abc import Mapping

import pandas as pd

from core.induction.concepts import GOOD_ENOUGH
from playground.figures import theme
from playground.figures.text import fixed
from playground.figures.traces import bars, curve, outside, stroke, upright
from playground.language import _

_STYLES = {
    "one": (theme.SERIES[2], "circle"),
    "and": (theme.SERIES[3], "square"),
    "xor": (theme.SERIES[4], "diamond"),
    "parity": (theme.SERIES[5], "triangle-up"),
}


def gains_chart(name: str, gains: pd.Series, relevant: int) -> theme.Chart:
    """All four share one scale, so that nothing makes a tiny gain look large."""
    texts = outside([fixed(gain, 2).removeprefix("0") if gain else "0" for gain in gains])
    colours = {"color": [_STYLES[name][0]] * relevant + [theme.NEUTRAL] * len(gains)}
    trace = bars(gains.index, gains, colours, hover="%{x}: %{y:.4f}", textangle=0, **texts)
    labels = [f"<b>{x}</b>" if place < relevant else x for place, x in enumerate(gains.index)]
    ticks = {"tickvals": trace["x"], "ticktext": labels, "tickangle": 0}
    up = {"title": _("Gain on its own"), "range": [0, 1.22], "dtick": 0.5}
    margin = {"l": 0, "r": 0, "t": 4, "b": 0}
    return theme.figure([trace], {"type": "category", **ticks}, up, 150, margin=margin)


def curves_chart(
    curves: Mapping[str, pd.Series], titles: Mapping[str, str], rows: int
) -> theme.Chart:
    traces = [
        curve(curves[name], stroke(colour), titles[name], symbol)
        for name, (colour, symbol) in _STYLES.items()
    ]
    sizes = next(iter(curves.values())).index
    goal = pd.Series(GOOD_ENOUGH, [sizes[0], sizes[-1]])
    name = _("Generalised: {error:.0%}", error=GOOD_ENOUGH)
    traces.append(curve(goal, stroke(theme.NEUTRAL, "dot"), name, hover="skip"))
    across = {"title": _("Training rows"), "type": "log", "tickvals": sizes[::2].tolist()}
    up = {"title": _("True error"), "tickformat": ".2~%", "hoverformat": ".1%"}
    return theme.figure(traces, across, up, 270, shapes=[upright(rows)], hovermode="x unified")
