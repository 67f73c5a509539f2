"""An editable table of texts, and what its gestures come to.

Cells are text, because typed columns would silently alter what is typed or pasted.
"""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import msgspec
import numpy as np
import pandas as pd

from core.data.files import limits
from core.messages import N_, DataError
from playground.browser import component
from playground.figures.text import text_width
from playground.language import _
from playground.workspace import session

WIDEST = 220


@dataclass(frozen=True)
class Column:
    """`choices` are the texts that its menu offers, with their colours."""

    title: str
    texts: Sequence[str]
    choices: Mapping[str, str] | None = None

    @property
    def width(self) -> int:
        """Tight, so that the book's table fits beside its tree."""
        texts = [f"● {text}" for text in self.choices] if self.choices else self.texts[:30]
        widths = [text_width(self.title, 13), *(text_width(text, 12.3) for text in texts)]
        return int(min(max(widths) + 16, WIDEST))


@dataclass(frozen=True)
class Typing:
    """`cells` is {column position: {row position: text}}. `ids` name the first rows `added`."""

    added: int = 0
    ids: tuple[int, ...] = ()
    cells: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    deleted: tuple[int, ...] = ()


class _Gesture(msgspec.Struct):
    """As grid.js reports it. `rows` are ids, and `adds` is the one among them that is new."""

    how: Literal["type", "paste", "delete"]
    rows: list[int]
    columns: list[int]
    text: str
    adds: int | None


def editor(
    name: str,
    columns: Sequence[Column],
    ids: Sequence[int],
    all_ids: Callable[[], Sequence[int] | np.ndarray],
    act: Callable[[Typing], None],
    *,
    height: int,
    meaning: object = None,
    first: int | None = None,
    is_last: bool = True,
    any_table: bool = False,
) -> None:
    """`ids` name the rows shown; `all_ids` gives every row's as they are when a gesture arrives.

    Rows are numbered if the position of the `first` is given. The last page has a row to add.
    """

    def reported(value: object) -> None:
        act(_typing(msgspec.convert(value, _Gesture), np.asarray(all_ids(), int), len(columns)))

    data = {
        "token": session.listen(name, reported, meaning, any_table),
        "sender": name,
        "seen": session.visit().door.seen.get(name, 0),
        "columns": [vars(column) | {"width": column.width} for column in columns],
        "ids": ids,
        "first": first,
        "isLast": is_last,
        "height": height,
        "words": {
            "add": _("Type here to add a row"),
            "delete": _("Delete the ticked rows"),
            "grid": {
                "ariaRowToggleSelection": _("Tick this row"),
                "ariaRowSelectAll": _("Tick all rows"),
            },
        },
    }
    component("grid", name, data, isolated=False)


def _typing(gesture: _Gesture, ids: np.ndarray, width: int) -> Typing:
    new = (gesture.adds,) if gesture.adds else ()
    places = pd.Index(np.append(ids, np.array(new, int))).get_indexer(pd.Index(gesture.rows))
    if gesture.how == "delete":
        return Typing(deleted=tuple(places[places >= 0].tolist()))
    if (places < 0).any():
        raise DataError(N_("That row is no longer in the table, so it was not changed."))
    rows, columns = places.tolist(), gesture.columns
    block = _pasted(gesture.text) if gesture.how == "paste" else [[gesture.text]]
    if [len(line) for line in block] == [1]:
        return Typing(len(new), new, {c: dict.fromkeys(rows, block[0][0]) for c in columns})
    added = max(rows[0] + len(block) - len(ids), 0)
    limits.check_shape(len(ids) + added, width - 1)
    cells: dict[int, dict[int, str]] = {}
    for row, line in enumerate(block, rows[0]):
        for column, text in zip(range(columns[0], width), line, strict=False):
            cells.setdefault(column, {})[row] = text
    if any(text.strip() for line in block for text in line[width - columns[0] :]):
        session.tell(N_("Some pasted cells lay beyond the last column, and were left out."))
    return Typing(added, new, cells)


def _pasted(text: str) -> list[list[str]]:
    """Spreadsheets copy tabs between cells, quotes around odd ones, and a last newline."""
    limits.check_bytes(len(text))
    text = text.rstrip("\r\n")
    try:
        lines = [*csv.reader(io.StringIO(text, newline=""), delimiter="\t", strict=True)]
    except csv.Error:
        lines = [line.split("\t") for line in text.splitlines()]
    return [line or [""] for line in lines]
