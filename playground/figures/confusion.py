"""Confusion matrices as SVG, which costs a browser far less than a chart."""

from collections.abc import Sequence
from typing import NamedTuple

from core.measures.confusion import Confusion, ConfusionMatrix
from playground.figures import theme
from playground.figures.text import markup_text, shorten, text_width
from playground.language import _

MOST_CLASSES = 12
HEADINGS_HEIGHT = 42


class Side(NamedTuple):
    name: str
    colour: str


# The positive rows, then the negative ones.
Sides = tuple[Side, Side]


def two_by_two(counts: Confusion, sides: Sides, height: int = 200) -> str:
    """Laid out as table 2.1."""
    cells = [
        [(counts.tp, "TP · " + _("true positive")), (counts.fn, "FN · " + _("false negative"))],
        [(counts.fp, "FP · " + _("false positive")), (counts.tn, "TN · " + _("true negative"))],
    ]
    return _table([side.name for side in sides], cells, max(124, 0.62 * height), height)


def k_by_k(matrix: ConfusionMatrix, chosen: int, height: int = 200) -> str:
    """The `chosen` class's row and column say what they count as. Rare classes share a line."""
    shown = matrix.merged(MOST_CLASSES, chosen, _("Other classes"))
    own = shown.classes.index(matrix.classes[chosen])
    signs = {(True, True): "TP", (True, False): "FN", (False, True): "FP", (False, False): ""}
    cells = [
        [(count, signs[i == own, j == own]) for j, count in enumerate(row)]
        for i, row in enumerate(shown.counts.tolist())
    ]
    width = max(1.25 * height / len(cells), 54)
    return _table(shown.classes, cells, width, max(height, HEADINGS_HEIGHT + 38 * len(cells)))


def _table(
    classes: Sequence[object], cells: list[list[tuple[int, str]]], across: float, height: int
) -> str:
    """A cell is a count and a note, and is `across` wide."""
    names = [shorten(str(name), 24, classes) for name in classes]
    actual, down = _("Actual class"), (height - HEADINGS_HEIGHT) / len(cells)
    left = max(text_width(actual, 12), *(text_width(name, 14) for name in names)) + 6
    largest = max(count for row in cells for count, _note in row)
    size = min(0.42 * down, 26, across / (0.3 + 0.6 * len(f"{largest:,}")))

    def text(words: str, x: float, y: float, size: float, more: str = "") -> str:
        place = f'x="{x:.0f}" y="{y:.0f}" font-size="{size:.1f}"'
        return f"<text {place} {more}>{markup_text(words)}</text>"

    def cell(i: int, j: int, count: int, note: str) -> str:
        x, y = left + across * (j + 0.5), HEADINGS_HEIGHT + down * (i + 0.5)
        strength = 0.14 + 0.4 * (count / largest) ** 0.5 if count else 0.05
        return (
            f'<g role="cell"><rect x="{x - across / 2 + 1.5:.1f}" y="{y - down / 2 + 1.5:.1f}" '
            f'width="{across - 3:.1f}" height="{down - 3:.1f}" fill-opacity="{strength:.2f}" '
            f'rx="6" fill="{theme.POSITIVE if i == j else theme.NEGATIVE}"/>'
            + text(f"{count:,}", x, y + 0.1 * size, size, 'class="count" font-weight="700"')
            + f"{text(note, x, y + 0.1 * size + 14, 12)}</g>"
        )

    column, row = 'role="columnheader" ', 'role="rowheader" text-anchor="end" font-weight="600"'
    heading = text(actual, left - 6, 35, 12, column + 'text-anchor="end"')
    for j, name in enumerate(names):
        fitted = min(14, 14 * across / text_width(name or " ", 14))
        heading += text(name, left + across * (j + 0.5), 35, fitted, column + 'font-weight="600"')
    lines = [heading] + [
        text(names[i], left - 6, HEADINGS_HEIGHT + down * (i + 0.5) + 5, 14, row)
        + "".join(cell(i, j, *counted) for j, counted in enumerate(line))
        for i, line in enumerate(cells)
    ]
    width = left + across * len(cells)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height}" role="table" '
        f'aria-label="{_("Confusion matrix")}" fill="currentColor" text-anchor="middle">'
        + text(_("Predicted class"), (left + width) / 2, 14, 12, 'aria-hidden="true"')
        + "".join(f'<g role="row">{line}</g>' for line in lines)
        + "</svg>"
    )
