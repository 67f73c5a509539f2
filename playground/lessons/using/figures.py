"""A few named amounts as horizontal bars."""

from collections.abc import Sequence

from playground.figures import theme
from playground.figures.text import markup_text, number, percent, shorten
from playground.figures.traces import bars, outside


def bar_chart(amounts: Sequence[tuple[str, float, str]], title: str, shares: bool) -> theme.Chart:
    """`amounts` are (name, value, colour), the first on top. `shares` are written as per cent."""
    names, values, colours = zip(*amounts, strict=True)
    # Bars go by position, because Plotly would take names such as 2024 for numbers.
    places = list(range(len(amounts)))
    texts = outside([*map(percent if shares else number, values)])
    trace = bars(values, places, {"color": colours}, orientation="h", **texts)
    low, high = min(*values, 0), max(*values, 0)
    room = 0.16 * (high - low or 1)
    x = {
        "title": title,
        "range": [low - room * (low < 0), high + room],
        "tickformat": "~%" if shares else "",
    }
    labels = [markup_text(shorten(name, 28, names)) for name in names]
    y = {"tickvals": places, "ticktext": labels, "autorange": "reversed", "showgrid": False}
    margin = {"l": 8, "r": 8, "t": 4, "b": 8}
    return theme.figure([trace], x, y, 64 + 30 * len(amounts), margin=margin)
