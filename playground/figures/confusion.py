"""Confusion matrices as HTML tables, which cost a browser far less than a chart."""

from collections.abc import Sequence
from typing import NamedTuple

from core.measures.confusion import Confusion, ConfusionMatrix
from playground.figures import theme
from playground.figures.text import markup_text, shorten
from playground.language import _

MOST_CLASSES = 12

_HEADING = "padding:.15em .4em;font-weight:600;overflow-wrap:anywhere"
_AXIS = "font-weight:400;font-size:.87em;opacity:.75;text-align:center"


class Side(NamedTuple):
    name: str
    colour: str


# The positive rows, then the negative ones.
Sides = tuple[Side, Side]


def two_by_two(counts: Confusion, sides: Sides, height: int = 200) -> str:
    """Laid out as table 2.1."""
    cells = [
        [(counts.tp, "TP", _("true positive")), (counts.fn, "FN", _("false negative"))],
        [(counts.fp, "FP", _("false positive")), (counts.tn, "TN", _("true negative"))],
    ]
    largest = max(vars(counts).values())
    rows = [
        [
            _cell(count, largest, i == j, f"{sign} · {name}", size=1.7)
            for j, (count, sign, name) in enumerate(row)
        ]
        for i, row in enumerate(cells)
    ]
    return _table([side.name for side in sides], rows, height)


def k_by_k(matrix: ConfusionMatrix, chosen: int, height: int = 200) -> str:
    """Each cell says what it counts as for the `chosen` class. Rare classes share a line."""
    shown = matrix.merged(MOST_CLASSES, chosen, _("Other classes"))
    own = shown.classes.index(matrix.classes[chosen])
    signs = {(True, True): "TP", (True, False): "FN", (False, True): "FP", (False, False): "TN"}
    size = 1.5 if len(shown.classes) <= 4 else 1
    rows = [
        [
            _cell(count, shown.counts.max(), i == j, signs[i == own, j == own], size)
            for j, count in enumerate(row)
        ]
        for i, row in enumerate(shown.counts.tolist())
    ]
    return _table(shown.classes, rows, height)


def _cell(count: int, largest: int, right: bool, note: str, size: float) -> str:
    strength = 0.14 + 0.46 * (count / largest) ** 0.5 if count else 0.05
    colour = theme.tint(theme.POSITIVE if right else theme.NEGATIVE, round(strength, 2))
    return (
        f'<td style="background:{colour};border-radius:.4em;padding:.15em;line-height:1.2">'
        f'<b style="font-size:{size}em">{count:,}</b>'
        f'<div style="font-size:.8em">{note}</div></td>'
    )


def _table(classes: Sequence[object], rows: list[list[str]], height: int) -> str:
    title, predicted, actual = _("Confusion matrix"), _("Predicted class"), _("Actual class")
    names = [markup_text(shorten(str(name), 24, classes)) for name in classes]
    columns = "".join(
        f'<th scope="col" style="{_HEADING};text-align:center">{n}</th>' for n in names
    )
    body = "".join(
        f'<tr style="height:{(height - 50) // len(rows)}px">'
        f'<th scope="row" style="{_HEADING};text-align:right">{name}</th>{"".join(row)}</tr>'
        for name, row in zip(names, rows, strict=True)
    )
    return (
        f'<div style="overflow-x:auto"><table aria-label="{title}" '
        f'style="width:100%;min-width:{4 * len(rows) + 6}em;table-layout:fixed;text-align:center;'
        'border-collapse:separate;border-spacing:3px">'
        f'<tr><td style="width:5.8em"></td>'
        f'<th colspan="{len(rows)}" style="{_AXIS}">{predicted}</th></tr>'
        f'<tr><th style="{_AXIS};text-align:right">{actual}</th>{columns}</tr>'
        f"{body}</table></div>"
    )
