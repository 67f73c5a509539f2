"""Rows of totals or averages, known by their arithmetic.

A row is weighed in points: for each number that is the sum or the mean of other rows, the more the
less likely by chance, and for a label or a blank where other rows have values.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core.data.cells import is_number_dtype, to_numbers, to_words
from core.data.numerals import matches

SURE, DOUBTFUL = 3, 2

_LABEL = (
    r"(?i)^((grand |sub-?)?totals?|sum|mean|average|avg\.?"
    r"|[合小共总總] *[计計]|[总總]和|汇总|平均[值数]?)"
    r"[:：]?$|. total$|.[小合][计計]$"
)
_LAST_ROWS = 8
_LABELLED_ROWS = 200
_NUMBER_COLUMNS = 8
_WORD_COLUMNS = 4
_NEIGHBOURS = 300
_LONGEST_GROUP = 5_000


@dataclass(frozen=True)
class _Columns:
    numbers: list[np.ndarray]
    words: list[pd.Series]
    labelled: frozenset[int]

    def is_apart(self, row: int) -> bool | None:
        """Whether the row has a new word, or a blank where others have values.

        None if it has a word that other rows have too, such as a class.
        """
        near = slice(max(row - _NEIGHBOURS, 0), row + _NEIGHBOURS)
        is_apart = bool(np.isnan(self.numbers[0][row]))
        for cells in self.words:
            word, around = cells.array[row], cells.array[near]
            if np.count_nonzero(around == word) > 1:
                return None
            is_apart |= pd.notna(word) or around.isna().mean() < 1 / 2
        return bool(is_apart)

    def adds_up(self, start: int, row: int) -> bool:
        """Whether the row has a blank where those from `start` have words, and their sums."""
        above = slice(start, row)
        if not any(pd.isna(c.array[row]) and not c.array[above].isna().any() for c in self.words):
            return False
        found = [
            _evidence(numbers[row], numbers[above][np.isfinite(numbers[above])], False, False)
            for numbers in self.numbers
            if np.isfinite(numbers[row])
        ]
        is_new = any(
            pd.notna(c.array[row]) and c.array[row] not in c.array[above] for c in self.words
        )
        return found.count(None) <= len(found) / 2 and sum(filter(None, found)) + is_new >= SURE

    def points(self, row: int, others: np.ndarray, after_summary: bool = False) -> int:
        """`others` masks the rows that this one may summarise."""
        is_apart, is_labelled = self.is_apart(row), row in self.labelled
        given = [numbers for numbers in self.numbers if np.isfinite(numbers[row])]
        if not given or (is_apart is None and not is_labelled):
            return 0
        found = []
        for numbers in given:
            values = numbers[others & np.isfinite(numbers)]
            found.append(_evidence(numbers[row], values, is_labelled, after_summary))
            if found.count(None) > len(given) / 2:
                return 0
        if is_apart and (is_labelled or after_summary):
            return SURE + 1
        evidence = sum(filter(None, found))
        return evidence and evidence + (2 if is_labelled else bool(is_apart))


def find_summaries(frame: pd.DataFrame) -> tuple[list[int], list[int]]:
    """The positions of the rows that are summaries, and of those that may be."""
    columns, count = _columns(frame), len(frame)
    if count < 3 or not columns.numbers:
        return [], []
    columns = replace(columns, labelled=columns.labelled.union(_subtotals(columns)))
    is_row = np.ones(count, bool)
    places = np.arange(count, dtype=np.int32)
    last = count - 1
    # Only the last line may be a summary with nothing to tell it by but its numbers.
    ending = [row for row in range(max(count - _LAST_ROWS, 2), last) if columns.is_apart(row)]
    unsure, group = [], 0
    for row in sorted({*ending, last, *columns.labelled} - {0}):
        after_summary = not is_row[row - 1]
        above = is_row & (places < row)
        points = columns.points(row, above, after_summary)
        if points < SURE and row in columns.labelled and group:
            points = columns.points(row, above & (places >= group))
        # In the midst of other rows, chance is the likelier cause.
        is_inner = row < last and row not in columns.labelled and not after_summary
        if points >= SURE + is_inner:
            is_row[row], group = False, row + 1
        elif row == last and (
            points >= DOUBTFUL or (row in columns.labelled and columns.is_apart(row))
        ):
            unsure.append(row)
    # Yearbooks put the total first.
    if columns.is_apart(0) and columns.points(0, is_row & (places > 0)) > SURE:
        is_row[0] = False
    return np.flatnonzero(~is_row).tolist(), unsure


def _columns(frame: pd.DataFrame) -> _Columns:
    numbers, words, labelled = list[np.ndarray](), list[pd.Series](), set[int]()
    for _, cells in frame.iloc[:, : 10 * _NUMBER_COLUMNS].items():
        if is_number_dtype(cells):
            numbers.append(cells.to_numpy())
        elif len(words) < _WORD_COLUMNS:
            words.append(cells)
    for cells in words[:2]:
        ends = to_words(pd.concat([cells.iloc[:_NEIGHBOURS], cells.iloc[-_NEIGHBOURS:]]))
        labels = ends.filter(matches(ends, _LABEL)).to_pylist()
        rows = np.flatnonzero(cells.isin(labels)) if labels else ()
        # A word that half the rows have, such as the grade `average`, is a value.
        labelled.update(rows if len(rows) <= min(_LABELLED_ROWS, len(frame) / 2) else ())
    # The label may stand in a column of numbers, such as the row numbers or the years.
    numbers = numbers or [
        read
        for cells in words
        if np.isfinite(to_numbers(cells.iloc[:3])).any()
        if np.isfinite(read := to_numbers(cells).to_numpy()).mean() > 1 / 2
    ]
    return _Columns(numbers[:_NUMBER_COLUMNS], words, frozenset(map(int, labelled)))


def _subtotals(columns: _Columns) -> Iterator[int]:
    """Rows that lack a word, and add up the rows since the last such row, whatever their label."""
    first, start = columns.numbers[0], 0
    while True:
        group = np.nan_to_num(first[start : start + _LONGEST_GROUP], posinf=0, neginf=0)
        sums = np.flatnonzero(np.isclose(group[2:], group.cumsum()[1:-1]) & (group[2:] != 0))
        rows = (start + 2 + int(place) for place in sums[:_LAST_ROWS])
        if (row := next((row for row in rows if columns.adds_up(start, row)), None)) is None:
            return
        yield row
        start = row + 1


def _evidence(number: float, values: np.ndarray, is_labelled: bool, after: bool) -> int | None:
    """None if the number is no statistic of the values, and else how surprising that is.

    Only `after` a summary are the least, the greatest and the like expected too.
    """
    if len(values) < 2:
        return None
    digits, low, high = _decimals(number), values.min(), values.max()
    slack = 0.5001 * 10.0**-digits + 1e-9 * abs(number)
    # Each of the values may have been rounded too.
    rounding = slack * (1 + np.sqrt(len(values))) if digits else slack
    if abs(values.sum() - number) <= rounding:
        if np.count_nonzero(values) < 3 - is_labelled:
            return 0
        if low <= number <= high:
            # Payments in and out may add up to a usual amount, so it takes more digits to tell.
            return 2 if abs(number) * 10**digits >= 1000 and number not in values else 0
        return 2 if abs(number) * 10**digits >= 30 else 1
    if low < high and abs(values.mean() - number) <= slack:
        if digits > max(map(_decimals, values[:_NEIGHBOURS])):
            return 2
        return int(abs(number) * 10**digits >= 100 and high - low > 100 * slack)
    if not after:
        return None
    others = low, high, np.median(values), len(values), values.std(), values.std(ddof=1)
    return 0 if any(abs(other - number) <= slack for other in others) else None


def _decimals(number: float) -> int:
    return len(np.format_float_positional(number, 10, fractional=False, trim="-").partition(".")[2])
