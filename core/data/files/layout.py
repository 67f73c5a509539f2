"""Find the table among a file's rows: its header, its names, and the totals and notes below."""

import re
from collections import Counter
from collections.abc import Sequence

from core.data.cells import MISSING_MARKS
from core.messages import N_, Message

Row = Sequence[str]

BELOW_TABLE = N_("Set aside below the table: {text}")
NO_TABLE = N_("There is no table here. It needs a row of column names and at least one row below.")

_NUMBER = re.compile(r"[-+−－＋$¥￥€£]?[.,．]?\d[\d.,．]*([eE][-+]?\d+)?[%％]?")
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?|(合\s*[计計]|[总總]\s*[计計和]|汇总)[:：]?", re.I)
_RULE = re.compile(r":?[-=]{3,}:?|:-+:?|-+:")
_MEASURE = (
    r"([kcmµ]?[gm]|m?[lLs])[²³23]?|min|h|lbs?|[$¥￥€£%‰℃]|°[CF]|USD|EUR|万?元|[千厘毫]?[克米]|岁"
)
# Digits alone in brackets are a negative amount.
_UNIT = re.compile(
    rf"[(\[（](?![$¥￥€£]?\d[\d.,]*[)）]).{{1,12}}[)\]）]|({_MEASURE})(/({_MEASURE}))?"
)


def find_header(rows: Sequence[Row]) -> int:
    """The position of the table's first row, below any titles. Some row must be filled."""
    filled = [sum(map(bool, row)) for row in rows]
    # One overlong row must not make the header look like a title.
    repeated = [count for count, times in Counter(filled).items() if count > 1 and times > 1]
    width = max(repeated or filled)
    full = next(place for place, count in enumerate(filled) if count >= width)
    below = rows[full + 1 :]
    if _names_numbers(rows[full], below) and not any(map(_NUMBER.fullmatch, rows[full])):
        return full
    above = [place for place in range(full) if filled[place]]
    is_data = looks_like_data(rows[full], below)
    for place in above:
        before_gap = not all(filled[place:full]) and not is_data
        has_corner = len(rows[place]) > 1 and not rows[place][0] and bool(rows[full][0])
        needed = min(width - 1, width // 2 + 1) if has_corner or is_data else width // 2 + 1
        if filled[place] >= needed and not before_gap:
            return place
    return full


def looks_like_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether a first row holds values. Names may be years or 0, 1, 2, but seldom 5.1."""
    numbers = [cell for cell in row if _NUMBER.fullmatch(cell)]
    if not all(map(str.isdecimal, numbers)):
        # Beside 5.1, 3.S is a slip of the finger and no name.
        row = [cell if cell in numbers or not cell[:1].isdecimal() else "" for cell in row]
    if not numbers or _names_numbers(row, below):
        return False
    columns = filter(None, (_column(below, row.index(number)) for number in numbers))
    if any(_number_share(column) < 1 / 2 for column in columns):
        return False
    if not all(map(str.isdecimal, numbers)) or len(set(numbers)) < len(numbers):
        return True
    if len(numbers) == len(row):
        return numbers != sorted(numbers, key=float)
    words = [(place, cell) for place, cell in enumerate(row) if cell and cell not in numbers]
    return any(cell in _column(below, place) for place, cell in words)


def is_decoration(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row under the header is a Markdown rule, or gives units such as `kg`."""
    if any(row) and all(map(_RULE.fullmatch, filter(None, row))):
        return True
    cells = [cell for cell in row if cell and cell not in MISSING_MARKS]
    return all(map(_UNIT.fullmatch, cells)) and _names_numbers(row, below)


def is_total(row: Row) -> bool:
    label, *sums = [cell for cell in row if cell and cell not in MISSING_MARKS] or [""]
    return bool(_TOTAL.fullmatch(label) and sums and all(map(_NUMBER.fullmatch, sums)))


def unique_names(header: Row) -> tuple[list[str], list[Message]]:
    """A name for every column, and a note on each that had none or shared one."""
    names: list[str] = []
    notes = []
    for place, written in enumerate(header, start=1):
        name = stem = written or f"Column {place}"
        copy = 1
        while name in names or (name != written and name in header):
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
        if not written and any(header):
            template = N_("Column {place} has no name, so it is called {name}.")
            notes.append(Message(template, {"place": place, "name": name}))
        elif written and name != written:
            template = N_("More than one column is called {written}, so one became {name}.")
            notes.append(Message(template, {"written": written, "name": name}))
    return names, notes


def excerpt(row: Row) -> str:
    text = " ".join(" ".join(row).split())
    return text if len(text) <= 60 else text[:59] + "…"


def _column(rows: Sequence[Row], place: int) -> list[str]:
    cells = (row[place] for row in rows if place < len(row))
    return [cell for cell in cells if cell and cell not in MISSING_MARKS]


def _names_numbers(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row has a word on top of a column of numbers."""
    return any(
        cell not in MISSING_MARKS
        and not _NUMBER.fullmatch(cell)
        and _number_share(_column(below, place)) > 1 / 2
        for place, cell in enumerate(row)
        if cell
    )


def _number_share(values: Row) -> float:
    return sum(bool(_NUMBER.fullmatch(value)) for value in values) / max(len(values), 1)
