"""Rows that sit in a tree's leaves, and move down as it grows."""

import html
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, sqrt

from playground.figures import melons, theme
from playground.figures.tree_layout import BOX_HEIGHT, Size

PLATE = (
    f'<rect x="-31" y="-31" width="62" height="62" rx="9" fill="{theme.DEV}" fill-opacity=".3" '
    f'stroke="{theme.DEV}" stroke-width="3"/>'
)
CROSS = (
    '<circle cx="22" cy="22" r="12.5" fill="#B3132B" stroke="#fff" stroke-width="2"/>'
    '<path d="M17 17l10 10m0-10l-10 10" stroke="#fff" stroke-width="3.6" stroke-linecap="round"/>'
)
FEW_ROWS, SMALLEST_SEAT = 30, 8
# The size of a seat, and the most lines of them.
FOR_FEW, FOR_MANY = (40, 3), (28, 7)
PADDING = 3


@dataclass(frozen=True)
class Row:
    """`way` has its node at each depth, and `misjudged` whether the tree errs on it there.

    `card` is what pointing at it shows: a heading, and then a name and a value for each cell.
    """

    drawing: str
    way: Sequence[int]
    misjudged: Sequence[bool]
    card: Sequence[str]


@dataclass(frozen=True)
class Tray:
    """The seats under a leaf's words, in the leaf's own units."""

    count: int = 0
    columns: int = 1
    seat: float = 0

    @property
    def size(self) -> Size:
        width, lines = min(self.count, self.columns), ceil(self.count / self.columns)
        return Size(width * self.seat + 2 * PADDING, lines * self.seat + PADDING * bool(lines))

    def place(self, seat: int) -> tuple[float, float]:
        line, column = divmod(seat, self.columns)
        in_line = min(self.columns, self.count - line * self.columns)
        return (column - (in_line - 1) / 2) * self.seat, BOX_HEIGHT + (line + 0.5) * self.seat


def seated(rows: Sequence[Row]) -> dict[int, list[int]]:
    """For each node, the places in `rows` of those that reach it."""
    reaching = defaultdict(list)
    for place, row in enumerate(rows):
        for node in set(row.way):
            reaching[node].append(place)
    return reaching


def tray(count: int, total: int, width: float, scale: float) -> Tray:
    """For `count` of `total` rows, under words of this width. Rows never shrink to nothing."""
    seat, lines = FOR_FEW if total <= FEW_ROWS else FOR_MANY
    if scale * seat < SMALLEST_SEAT:
        return Tray(count, ceil(sqrt(count)), SMALLEST_SEAT / scale)
    return Tray(count, max(ceil(count / lines), int(width // seat), 2), seat)


def rows_svg(
    rows: Sequence[Row], trays: Mapping[int, tuple[Tray, tuple[float, float], float]]
) -> str:
    """Each row carries its place at every depth, for the stage to move it by.

    `trays` come with their node's place and scale.
    """
    reaching, parts = seated(rows), []
    for place, row in enumerate(rows):
        transforms = []
        for node in row.way:
            seats, (x, y), scale = trays[node]
            across, down = seats.place(reaching[node].index(place))
            size = 0.96 * scale * seats.seat / melons.SIZE
            transforms.append(
                f"matrix({size:.3f},0,0,{size:.3f},{x + across * scale:.1f},{y + down * scale:.1f})"
            )
        runs = groupby(range(len(row.way)), row.misjudged.__getitem__)
        wrong = [[*steps] for is_wrong, steps in runs if is_wrong]
        crosses = "".join(f'<g data-steps="{run[0]} {run[-1]}">{CROSS}</g>' for run in wrong)
        parts.append(
            f'<g class="row" role="img" tabindex="0" aria-label="{html.escape(row.card[0])}" '
            f'data-card="{html.escape(json.dumps(row.card, ensure_ascii=False))}" '
            f'data-way="{" ".join(map(str, row.way))}" data-places="{" ".join(transforms)}">'
            f'<circle r="32" fill-opacity="0"/>{row.drawing}{crosses}</g>'
        )
    return "".join(parts)
