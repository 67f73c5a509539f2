"""Rows of totals or averages, known by their arithmetic.

A row is weighed in points: for each number that is the sum or the mean of other rows, the more the
less likely by chance, and for a label or a blank where other rows have values.
"""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.data.cells import is_number_dtype, to_numbers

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
            word, around = cells.iloc[row], cells.iloc[near]
            if (around == word).sum() > 1:
                return None
            is_apart |= pd.notna(word) or around.count() > len(around) / 2
        return is_apart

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
    is_row = np.ones(count, bool)
    places = np.arange(count)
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
    numbers, words, labelled = [], [], set()
    for _, cells in frame.iloc[:, : 10 * _NUMBER_COLUMNS].items():
        if is_number_dtype(cells):
            numbers.append(cells.to_numpy())
        elif len(words) < _WORD_COLUMNS:
            words.append(cells)
    for cells in words[:2]:
        labels = [word for word in _few_words(cells) if re.search(_LABEL, word)]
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


def _few_words(cells: pd.Series) -> set[str]:
    return {*cells.iloc[:_NEIGHBOURS].dropna(), *cells.iloc[-_NEIGHBOURS:].dropna()}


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
        if low <= number <= high or np.count_nonzero(values) < 3 - is_labelled:
            return 0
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
