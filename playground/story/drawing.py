"""The marks that the story's figures are drawn with, on a canvas of WIDTH × HEIGHT."""

from collections.abc import Mapping, Sequence
from math import ceil

import numpy as np
import pandas as pd

from core import Dataset
from playground.figures import theme
from playground.figures.text import markup_text, percent, text_width
from playground.language import _
from playground.story.cast import Crop, is_ripe, word
from playground.story.script import Figure, Spot

WIDTH, HEIGHT = 600, 520
MIDDLE = WIDTH / 2
# The smallest type, which a phone shows at about 12 pixels.
TYPE = 20


def text(
    words: str, x: float, y: float, size: float = TYPE, anchor: str = "middle", bold: bool = False
) -> Figure:
    """Words that would run off the canvas are set smaller."""
    room = {"start": WIDTH - x, "middle": 2 * min(x, WIDTH - x), "end": x}[anchor]
    size = min(size, size * room / text_width(words or " ", size))
    look = f'font-size="{size:.0f}" text-anchor="{anchor}"' + ' font-weight="700"' * bold
    return Figure([f'<text x="{x:.0f}" y="{y:.0f}" {look}>{markup_text(words)}</text>'])


def panel(
    x: float,
    y: float,
    width: float,
    height: float,
    colour: str,
    fill: float = 0.12,
    edge: float = 1.5,
) -> Figure:
    return Figure(
        [
            f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" rx="14" '
            f'fill="{colour}" fill-opacity="{fill}" stroke="{colour}" stroke-width="{edge}"/>'
        ]
    )


def path(
    outline: str, colour: str = theme.NEUTRAL, width: float = 2, dashed: bool = False
) -> Figure:
    dashes = ' stroke-dasharray="7 7"' * dashed
    look = f'fill="none" stroke="{colour}" stroke-width="{width:.1f}" stroke-linejoin="round"'
    return Figure([f'<path d="{outline}" {look}{dashes}/>'])


def together(*figures: Figure) -> Figure:
    whole = Figure()
    for figure in figures:
        whole |= figure
    return whole


def rows_of(
    names: Sequence[str], x: float, top: float, columns: int, size: float, look: str = "cut"
) -> Figure:
    """Melons in lines of `columns`, centred on `x`."""
    melons = {}
    for place, name in enumerate(names):
        line, column = divmod(place, columns)
        across = column - (min(columns, len(names) - line * columns) - 1) / 2
        melons[name] = Spot(x + across * size, top + (line + 0.5) * size, 0.94 * size, look)
    return Figure(melons=melons)


def heap(
    title: str,
    names: Sequence[str],
    place: tuple[float, float, float],
    size: float,
    colour: str = theme.NEUTRAL,
    look: str = "cut",
    lines: int = 0,
) -> Figure:
    """A titled panel of melons. `place` is its left, top and width; it has room for `lines`."""
    left, top, width = place
    columns = int((width - 8) // size)
    height = 44 + size * (lines or ceil(len(names) / columns))
    fitted = min(TYPE, TYPE * (width - 10) / text_width(title, TYPE))
    return together(
        panel(left, top, width, height, colour),
        text(title, left + width / 2, top + 27, fitted, bold=True),
        rows_of(names, left + width / 2, top + 38, columns, size, look),
    )


def by_label(crop: Crop, rows: Dataset, top: float, size: float) -> Figure:
    """Cut open, the ripe ones beside the unripe ones."""
    ripe = is_ripe(rows)
    return together(
        heap(word("是"), crop.names(rows, ripe), (8, top, 286), size, theme.POSITIVE),
        heap(word("否"), crop.names(rows, ~ripe), (306, top, 286), size, theme.NEGATIVE),
    )


def score(title: str, right: int, count: int, y: float = HEIGHT - 10) -> Figure:
    words = _("{melons}: {right} of {count} right", melons=title, right=right, count=count)
    return text(words, MIDDLE, y, 23, bold=True)


def error_curves(
    errors: pd.DataFrame, titles: Mapping[str, str], depth: int | None, height: float
) -> Figure:
    """The columns of `errors` that have a title, by depth, at the top. `depth` is marked."""
    left, right, top, bottom = 66, WIDTH - 26, 46, height - 54
    highest = ceil(10 * errors[list(titles)].to_numpy().max() / 2) / 5
    xs = np.linspace(left + 14, right, len(errors))

    def up(error: float) -> float:
        return bottom - (bottom - top) * error / highest

    marks = [
        text(_("Depth"), (left + right) / 2, height - 4),
        text(_("Error"), 2, 22, anchor="start"),
    ]
    for tick in np.arange(0, highest + 0.01, 0.2):
        marks.append(path(f"M{left} {up(tick):.0f}H{right + 14}", theme.GRID, 1.5))
        marks.append(text(percent(tick, 0), left - 8, up(tick) + 7, anchor="end"))
    every = 1 + len(errors) // 10
    marks += [text(str(d), x, bottom + 26) for d, x in enumerate(xs) if d % every == 0]
    for place, (role, title) in enumerate(titles.items()):
        colour, key = theme.LOSS_COLOURS[role], 120 + 240 * place
        points = [(key, 15), *zip(xs, map(up, errors[role]), strict=True)]
        marks.append(path("M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in points[1:]), colour, 4))
        # Round for training and square for the others, as in the lessons.
        corner = f'rx="{6 * (role == "train")}"'
        dots = "".join(
            f'<rect x="{x - 6:.0f}" y="{y - 6:.0f}" width="12" height="12" {corner}/>'
            for x, y in points
        )
        marks += [
            Figure([f'<g fill="{colour}">{dots}</g>']),
            text(title, key + 14, 22, anchor="start"),
        ]
    if depth is not None:
        marks.append(path(f"M{xs[depth]:.0f} {top - 6}V{bottom}", "currentColor", 2, dashed=True))
    return together(*marks)


def bars(values: Mapping[str, tuple[float | None, str]], top: float, full: float = 1) -> Figure:
    """A titled bar for each share and colour; `full` fills the width. None is yet to be shown."""
    marks = []
    for place, (title, (share, colour)) in enumerate(values.items()):
        y, length = top + 76 * place, 0 if share is None else 500 * share / full
        marks.append(text(title, 10, y, anchor="start"))
        marks.append(panel(10, y + 10, max(length, 4), 32, colour, 0.75))
        value = "?" if share is None else percent(share, 0)
        marks.append(text(value, length + 22, y + 35, 24, "start", bold=True))
    return together(*marks)
