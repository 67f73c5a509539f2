"""The three losses, and the terms that an expected loss is made of."""

from collections.abc import Mapping, Sequence

import pandas as pd

from playground.figures import theme
from playground.figures.text import markup_text, number, shorten
from playground.figures.traces import bars, dots, line, marker, note, outside, stroke, upright
from playground.language import _

COLOURS = {"zero_one": theme.SERIES[2], "squared": theme.NEGATIVE, "absolute": theme.SERIES[4]}
SYMBOLS = {"zero_one": "square", "squared": "triangle-up", "absolute": "diamond"}


def loss_names() -> dict[str, str]:
    return {
        "zero_one": _("Zero/one loss"),
        "absolute": _("Absolute loss"),
        "squared": _("Squared loss"),
    }


def weights_line(
    weights: Sequence[float], answer: float, best: Mapping[str, float], heaviest: float
) -> theme.Chart:
    """The melons stacked on a line, the last being the outlier, and each loss's best answer."""
    stacked = [0.5 + 0.75 * weights[:place].count(w) for place, w in enumerate(weights)]
    traces = [dots(weights, stacked, _melon_markers(len(weights), 16), hover="x")]
    kinds = {"zero_one": _("mode"), "absolute": _("median"), "squared": _("mean")}
    for place, (loss, name) in enumerate(loss_names().items(), start=1):
        template = _("{loss}: best answer {value}, the {kind}")
        text = template.format(loss=name, value=number(best[loss], 2), kind=kinds[loss])
        traces.append(
            dots(
                [best[loss]], [-0.8 * place], marker(COLOURS[loss], SYMBOLS[loss], 13), text=[text]
            )
            | {"mode": "markers+text", "textposition": "middle right", "cliponaxis": False}
        )
    return theme.figure(
        traces,
        {"title": _("Weight (kg)"), "range": [0, heaviest + 0.5], "showgrid": True},
        {"range": [-3, 3.2], "showticklabels": False, "showgrid": False, "zeroline": True},
        205,
        showlegend=False,
        shapes=[upright(answer) | {"y1": 3.2, "yref": "y"}],
        annotations=[note(answer, 3.2, _("Your answer"), yanchor="bottom", font={})],
    )


def loss_shape(loss: str, shape: pd.Series, melons: pd.Series) -> theme.Chart:
    """One loss against the true value, with the answer fixed. Both series are indexed by it."""
    traces = [
        line(shape.index, shape, stroke(COLOURS[loss])),
        dots(melons.index, melons, _melon_markers(len(melons), 10), hover="y = %{x}, L = %{y:.4g}"),
    ]
    margin = {"l": 8, "r": 8, "t": 6, "b": 8}
    x_title = _("True weight y (kg)")
    return theme.figure(traces, x_title, loss_names()[loss], 200, showlegend=False, margin=margin)


def _melon_markers(count: int, size: int) -> dict:
    return {
        "color": [theme.POSITIVE] * (count - 1) + [theme.DEV],
        "symbol": ["circle"] * (count - 1) + ["star"],
        "size": [size] * (count - 1) + [size * 1.4],
        "opacity": 1,
        "line": {"width": 0},
    }


def terms_chart(terms: pd.DataFrame) -> theme.Chart:
    """Each (x, y) pair's part of the expected loss, beside its part of the training error."""
    places = list(range(len(terms)))
    pairs = zip(terms["x"], terms["y"], strict=True)
    ticks = [f"({markup_text(shorten(x, 14, terms['x']))}, {number(y)})" for x, y in pairs]
    series = [
        ("expected", _("Expected loss: D · L"), theme.TRUTH, ""),
        ("training", _("Train error: count / m · L"), theme.TRAIN, "/"),
    ]
    traces = []
    for column, name, colour, hatch in series:
        style = {"color": colour, "pattern": {"shape": hatch, "solidity": 0.75}}
        texts = outside([*map(number, terms[column])])
        traces.append(bars(places, terms[column], style, name, **texts))
    x_axis = {"title": _("Outcome (x, y)"), "tickvals": places, "ticktext": ticks}
    return theme.figure(traces, x_axis, {"title": _("Part of the loss"), "rangemode": "tozero"})
