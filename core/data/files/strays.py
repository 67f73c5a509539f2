"""Lines below the header that are not rows: further headers, the header again, and remarks."""

import re
from collections.abc import Iterator, Mapping

import numpy as np
import pyarrow.compute as pc

from core.data.cells import MISSING_MARKS
from core.data.files import layout
from core.data.files.layout import COLUMNS_WEIGHED, FITS, ODD, Row
from core.data.files.splitting import Cells
from core.messages import N_, Message

TITLE = N_("Above the column names")
FURTHER_HEADER = N_("Units or further names")
REPEATED_HEADER = N_("The column names again")
SUMMARY = N_("Sums or means of other rows")
REMARK = N_("A remark")
DECLARATION = N_("Declares the columns")
CHOSEN = N_("Your choice")

_ABOVE = N_("Set aside above the header: {text}")
_LINE = N_("Line {line} was set aside ({reason}): {text}")
# The notes that say no more than `Reading.shown` does.
MARKED = (_ABOVE, _LINE)

_RULE = re.compile(r":?[-=–—]+:?")
_BRACKETED = re.compile(r"[(\[（]\D.*[)\]）]")
_FURTHER_HEADERS = 3
_REMARKS = 12
_NEIGHBOURS = 60
_NOTED = 5


def find_strays(cells: Cells) -> dict[int, str]:
    """Reasons by position among the rows."""
    found = dict.fromkeys(_repeated_headers(cells), REPEATED_HEADER)
    count = len(cells.lines)
    first = [p for p in range(min(count, _NEIGHBOURS)) if p not in found]
    rows = cells.rows(first, COLUMNS_WEIGHED)
    for place in range(min(_FURTHER_HEADERS, len(rows) - 1) if cells.header_line else 0):
        if not _is_further_header(rows[place], cells.header, rows[place + 1 :]):
            break
        found[first[place]] = FURTHER_HEADER
    last = [p for p in range(max(count - _NEIGHBOURS, 0), count) if p not in found]
    return found | dict.fromkeys(_remarks(cells, last), REMARK)


def notes(cells: Cells, aside: Mapping[int, str], is_declared: bool) -> list[Message]:
    found = []
    if cells.titles:
        text = layout.excerpt([" / ".join(cells.titles.values())])
        found.append(Message(_ABOVE, {"text": text}))
    if not cells.header_line and not is_declared:
        found.append(Message(N_("The first row holds values, so the columns were numbered.")))
    positions = sorted(position for position in aside if aside[position] != DECLARATION)
    for position, row in zip(positions, cells.rows(positions[:_NOTED]), strict=False):
        values = {"line": int(cells.lines[position]), "reason": Message(aside[position])}
        found.append(Message(_LINE, values | {"text": layout.excerpt(row)}))
    if len(positions) > _NOTED:
        template = N_("Further lines set aside: {count:,}.")
        found.append(Message(template, {"count": len(positions) - _NOTED}))
    if short := sorted(cells.short.keys() - cells.lines[[*aside]].tolist()):
        [row] = cells.rows([int(cells.lines.searchsorted(short[0]))])
        template = N_("Rows that end early: {count}. Their last cells count as missing: {text}")
        found.append(Message(template, {"count": len(short), "text": layout.excerpt(row)}))
    return found


def _repeated_headers(cells: Cells) -> list[int]:
    """Rows that spell out the names, unless those are values in other rows too."""
    named = [(n, column) for n, column in zip(cells.header, cells.columns, strict=True) if n]
    is_header, most = np.full(len(cells.lines), len(named) > 1), []
    for name, column in named[:COLUMNS_WEIGHED]:
        # Files that were joined keep their byte-order marks.
        found = pc.or_(
            pc.equal(pc.ascii_trim(column, " "), name), pc.equal(column, f"\ufeff{name}")
        )
        is_name = found.fill_null(False).to_numpy()
        most.append(is_name.sum())
        if not (is_header := is_header & is_name).any():
            return []
    return np.flatnonzero(is_header).tolist() if is_header.sum() == min(most, default=0) else []


def _is_further_header(row: Row, header: Row, below: list[list[str]]) -> bool:
    """No cell is like its column, and most stand out. One alone may be a slip."""
    if any(row) and all(map(_RULE.fullmatch, filter(None, row))):
        # Beside +, a dash is a value.
        return not any("+" in other for other in below)
    found = layout.fits(row, below)
    filled = [place for place, cell in enumerate(row) if cell and cell not in MISSING_MARKS]
    odd = [
        place
        for place in filled
        if found[place] == ODD
        or _BRACKETED.fullmatch(row[place])
        or (len(header[place]) > 2 and header[place].casefold() in row[place].casefold())
    ]
    if FITS in found or ODD not in found:
        return False
    if len(filled) == 1:
        return layout.holds_numbers(layout.column(below, filled[0]))
    return len(odd) >= max(2, len(filled) / 2)


def _remarks(cells: Cells, positions: list[int]) -> Iterator[int]:
    """Comments, and last lines that leave most cells empty and are like no row."""
    lone = [line for line, count in cells.short.items() if count == 1]
    for position in cells.lines.searchsorted(lone).tolist() if len(cells.header) > 1 else ():
        if cells.columns[0][position].as_py().startswith("#"):
            yield position
    rows = cells.rows(positions, COLUMNS_WEIGHED)
    full = [row for row in rows if sum(map(bool, row)) > 1 and not _has_caption(row)]
    for position, row in [*zip(positions, rows, strict=True)][: -_REMARKS - 1 : -1]:
        filled = {place: cell for place, cell in enumerate(row) if cell}
        found = layout.fits(row, full)
        if not full or not filled or FITS in found or MISSING_MARKS.issuperset(filled.values()):
            return
        (place, text), *others = filled.items()
        values = layout.column(full, place)
        is_prose = len(text) > 2 * max(4, *map(len, values or [text]))
        is_over_numbers = found[place] == ODD and layout.holds_numbers(values)
        is_bare = len(row) > 2 and int(cells.lines[position]) in lone
        stands_out = _has_caption(row) or (not others and (is_prose or is_over_numbers))
        if not (is_bare or (stands_out and len(full) > 1)):
            return
        yield position


def _has_caption(row: Row) -> bool:
    return not all(row) and bool(layout.CAPTION.match(next(filter(None, row), "")))
