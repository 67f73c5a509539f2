"""Find where the table starts among a file's rows, and whether its first row holds names.

The evidence is how each cell fits the column below it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from core.data.cells import MISSING_MARKS, spelling_key
from core.messages import N_, Message

Row = Sequence[str]

NO_TABLE = N_("There is no table here. It needs a row of column names and at least one row below.")
COLUMNS_WEIGHED = 40
FITS, ODD = 1, -1

NUMBER = re.compile(r"\(?[-+−－＋$¥￥€£]{0,2}[.,．]?\d[\d.,．]*([eE][-+]?\d+)?[%％)]?")
CAPTION = re.compile(r"[^\d:：]+[:：](?!/)")
_DIGITS_FIRST = re.compile(r"[-+−－＋$¥￥€£(<>≤≥=.,． ]*\d|[OolI][.,]?\d+$")
_DIGITS = re.compile(r"\d([\d.,]*\d)?")


def fit(cell: str, values: Row) -> int:
    """FITS if the cell is like a column's values, ODD if it stands out, and 0 if nothing shows."""
    if not cell or cell in MISSING_MARKS or not values:
        return 0
    counts = Counter(map(spelling_key, values))
    if spelling_key(cell) in counts:
        return FITS
    shape = _DIGITS.sub("9", cell)
    if shape != cell and _most(_DIGITS.sub("9", value) == shape for value in values):
        return FITS
    if holds_numbers(values):
        return FITS if NUMBER.fullmatch(cell) else 0 if _DIGITS_FIRST.match(cell) else ODD
    if NUMBER.fullmatch(cell):
        return 0 if any(map(_DIGITS_FIRST.match, values)) else ODD
    # Where hardly any value stands alone, a new one is a surprise.
    is_closed = len(values) >= 8 and [*counts.values()].count(1) <= len(values) / 8
    other_script = sum(value.isascii() != cell.isascii() for value in values) >= 0.75 * len(values)
    return ODD if is_closed or (other_script and len(values) > 1) else 0


def fits(row: Row, others: Sequence[Row]) -> list[int]:
    return [fit(cell, column(others, place)) for place, cell in enumerate(row[:COLUMNS_WEIGHED])]


def column(rows: Sequence[Row], place: int) -> list[str]:
    cells = (row[place] for row in rows if place < len(row))
    return [cell for cell in cells if cell and cell not in MISSING_MARKS]


def holds_numbers(values: Row) -> bool:
    return _most(map(_DIGITS_FIRST.match, values))


def find_header(rows: Sequence[Row]) -> int:
    """The position of the table's first row, below any titles. Some row must be filled."""
    filled = [sum(map(bool, row)) for row in rows]
    # One overlong row must not make the header look like a title.
    repeated = [count for count, times in Counter(filled).items() if count > 1 and times > 1]
    width = max(repeated or filled)
    full, *later = (place for place, count in enumerate(filled) if count >= width)
    if later and _is_captions(rows[full]) and _is_names(rows[later[0]], rows[later[0] + 1 :]):
        return later[0]
    below = rows[full + 1 :]
    if _is_names(rows[full], below):
        return full
    is_data = looks_like_data(rows[full], below)
    for place in range(full):
        if not filled[place] or _is_captions(rows[place]) or rows[place][0].startswith("# "):
            continue
        before_gap = not all(filled[place:full]) and not is_data
        has_corner = len(rows[place]) > 1 and not rows[place][0] and bool(rows[full][0])
        needed = min(width - 1, width // 2 + 1) if has_corner or is_data else width // 2 + 1
        if filled[place] >= needed and not before_gap:
            return place
    return full


def looks_like_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether a first row holds values: numbers over numbers, or words that recur below it."""
    below = [other for other in below if any(other) and other != row]
    row, found = row[:COLUMNS_WEIGHED], fits(row, below)
    columns = [column(below, place) for place in range(len(row))]
    numbers = {place: cell for place, cell in enumerate(row) if NUMBER.fullmatch(cell)}
    words = [verdict for place, verdict in enumerate(found) if place not in numbers]
    if _names_numbers(row, below) or found.count(FITS) <= 2 * found.count(ODD):
        return False
    if numbers:
        return FITS in words or not _number_columns(row, numbers, columns)
    # In a table of baskets each column holds its own name or nothing.
    if all(set(values) <= {cell} for cell, values in zip(row, columns, strict=True)):
        return False
    telling = sum(bool(v) or _recurs(values) for v, values in zip(found, columns, strict=True))
    # Two chance matches prove little, unless their columns are regular.
    regular = [
        len(set(c)) < 0.7 * len(c) or holds_numbers(c)
        for v, c in zip(found, columns, strict=True)
        if v == FITS
    ]
    return len(regular) >= max(2 if all(regular) else 3, telling / 2, len(row) / 3)


def _number_columns(row: Row, numbers: dict[int, str], columns: Sequence[Row]) -> bool:
    """Whether numbers in a first row are names: 0, 1, 2, or years over other amounts."""
    if not all(map(str.isdecimal, numbers.values())):
        return False
    values = [*map(float, numbers.values())]
    steps = {after - before for before, after in pairwise(values)}
    if steps == {1} or (len(values) > 2 and len(steps) == 1 and min(steps) > 0) or not row[0]:
        return True
    lengths = [{len(cell) for cell in columns[place]} for place in numbers]
    are_years = all(1900 <= value <= 2100 for value in values)
    return are_years and (len(values) > 1 or 4 not in lengths[0]) and min(steps, default=1) > 0


def _is_names(row: Row, below: Sequence[Row]) -> bool:
    """Whether no cell is like its column, though the columns are regular enough to tell."""
    found = fits(row, below)
    if any(map(NUMBER.fullmatch, row)):
        return False
    regular = sum(v == ODD or _recurs(column(below, place)) for place, v in enumerate(found))
    return _names_numbers(row, below) or (FITS not in found and regular > max(len(found) / 2, 1))


def _is_captions(row: Row) -> bool:
    """As in `单位：一组` and `Date: 5 May`."""
    return _most(CAPTION.match(cell) for cell in row if cell)


def _names_numbers(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row has a word, other than a code, on top of a column of numbers."""
    return any(
        fit(cell, values) == ODD and holds_numbers(values) and not re.search(r"\d{3}$", cell)
        for place, cell in enumerate(row[:COLUMNS_WEIGHED])
        if (values := column([other for other in below if other != row], place))
    )


def _recurs(values: Row) -> bool:
    return len(set(values)) < len(values)


def _most(findings: Iterable[object]) -> bool:
    found = [*map(bool, findings)]
    return sum(found) > len(found) / 2


def unique_names(header: Row) -> tuple[list[str], list[Message]]:
    """A name for every column, and a note on each that had none or shared one."""
    names: dict[str, None] = {}
    given = set(header)
    notes = []
    for place, written in enumerate(header, start=1):
        name = stem = written or f"Column {place}"
        copy = 1
        while name in names or (name != written and name in given):
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
        if not written and any(header):
            template = N_("Column {place} has no name, so it is called {name}.")
            notes.append(Message(template, {"place": place, "name": name}))
        elif written and name != written:
            template = N_("More than one column is called {written}, so one became {name}.")
            notes.append(Message(template, {"written": written, "name": name}))
    return [*names], notes


def excerpt(row: Row) -> str:
    text = " ".join(" ".join(row).split())
    return text if len(text) <= 60 else text[:59] + "…"
