"""Encode one column as numbers or as categories, and find the cells that do not fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from core.data.cells import (
    MISSING_MARKS,
    PLAIN_MISSING_MARKS,
    among,
    any_like_a_number,
    count_codes,
    is_number_dtype,
    mostly_numbers,
    spelling_key,
    tidy,
    tidy_word,
    to_words,
)
from core.data.numerals import matches, read_bounds, read_numbers
from core.data.schema import MISSING, UNSEEN, Attribute
from core.messages import N_, DataError, Message

# "verbatim" is "category" without joining spellings, for values such as AA, Aa and aa.
# The last three are not learned from as they are: attributes are derived from them.
Kind = Literal["number", "category", "verbatim", "date", "day_first_date", "text"]
DERIVING_KINDS = ("date", "day_first_date", "text")

_NOT_A_NUMBER = N_(
    "Row {row} of {column} holds {value}, which is not a number. Correct it, clear it, or make "
    "the column categories."
)
_OTHER_SCALE = N_(
    "Row {row} of {column} holds {value}, which is on another scale than the other cells. Write "
    "all of them with the same % sign or unit."
)
_INFINITE = N_("Row {row} of {column} is infinite. Replace it with a number or clear it.")
_GLANCE = 200
# Beyond these, sums of squares overflow or vanish.
LARGEST, SMALLEST = 1e150, 1e-150
TOO_SMALL = N_("The numbers in {column} are too small to square. Give them in a smaller unit.")


@dataclass(frozen=True)
class Problem:
    """Rows (by position) with a cell that cannot be used, and why.

    In an attribute the cell counts as missing. A row with a problem `in_target` is unusable.
    """

    rows: np.ndarray
    message: Message
    in_target: bool = False

    @classmethod
    def at(cls, rows: np.ndarray, template: str, **values: object) -> Problem:
        """The message names the first of the rows."""
        return cls(rows, Message(template, {"row": int(rows[0]) + 1, **values}))


@dataclass(frozen=True, eq=False)
class Column:
    """`joined` maps each spelling that was not kept to the category that it counts as.

    Among numbers, `marks` maps a word such as `<0.1` to its number, or to NaN if it marks a gap.
    """

    attribute: Attribute
    values: np.ndarray
    problems: tuple[Problem, ...] = ()
    joined: Mapping[str, str] = field(default_factory=dict)
    marks: Mapping[str, float] = field(default_factory=dict)


def encode_column(
    name: str, cells: pd.Series, kind: Kind | None = None, order: Sequence[str] = ()
) -> Column:
    """Without a `kind`, a column of numbers with a few slips in it is still numbers."""
    if kind == "number" or (kind is None and is_number_dtype(cells)):
        return _finite(as_numbers(name, cells))
    if isinstance(cells.dtype, pd.CategoricalDtype):
        categories = tuple(map(_plain, cells.cat.categories.tolist()))
        return Column(Attribute(name, categories), cells.cat.codes.to_numpy().astype(np.int32))
    codes, distinct = _factorized(cells)
    if kind is None and any_like_a_number(map(str, distinct[:_GLANCE].tolist())):
        words, numbers, is_word = _read(distinct)
        if mostly_numbers(words, numbers, is_word, codes):
            return _finite(_spread(name, codes, words, numbers, is_word))
    return _as_categories(name, codes, distinct, kind == "verbatim", order)


def as_numbers(name: str, cells: pd.Series) -> Column:
    """Float64 with NaN for gaps. Words become NaN too, and are reported."""
    if cells.dtype == np.float64:
        return Column(Attribute(name), np.ascontiguousarray(_SharedMemory(cells)))
    if cells.dtype.kind in "iufb":
        return Column(Attribute(name), cells.to_numpy("float64", na_value=np.nan))
    codes, distinct = _factorized(cells)
    return _spread(name, codes, *_read(distinct))


def as_codes(categories: Sequence[Any], cells: pd.Series) -> np.ndarray:
    """Positions in an existing list of categories, or MISSING or UNSEEN."""
    codes, distinct = _factorized(cells)
    return np.array([*find_categories(categories, distinct.tolist()), MISSING], np.int32)[codes]


def find_categories(categories: Sequence[Any], values: Sequence[Any]) -> list[int]:
    """Each value's position. Another spelling will do, and so will 2 for "2" or "2.0" for 2."""
    exact = {category: code for code, category in enumerate(categories)}
    found = [exact.get(value, UNSEEN) for value in values]
    if unmatched := [place for place, code in enumerate(found) if code == UNSEEN]:
        keys = _loose_keys([*categories, *(values[place] for place in unmatched)])
        loose = {key: code for code, key in reversed([*enumerate(keys[: len(categories)])])}
        for place, key in zip(unmatched, keys[len(categories) :], strict=True):
            word = tidy_word(str(values[place]))
            is_gap = not word or word in PLAIN_MISSING_MARKS
            found[place] = exact.get(word, loose.get(key, MISSING if is_gap else UNSEEN))
    return found


class _SharedMemory:
    """A column's memory, without a copy. While this holds the Series, pandas copies on write."""

    def __init__(self, cells: pd.Series) -> None:
        self.cells, self.values = cells, cells.to_numpy()
        self.__array_interface__ = self.values.__array_interface__


def _factorized(cells: pd.Series) -> tuple[np.ndarray, Any]:
    """Codes (-1 for a gap) and the distinct values, so that text is handled once a value."""
    try:
        return cells.array.factorize()
    except TypeError:
        template = N_("The cells of {column} hold lists or the like. Give one value per cell.")
        raise DataError(template, column=str(cells.name)) from None


def _read(distinct: Any) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """Each value as text and as a number, and whether it is a word: neither a number nor a gap."""
    words = tidy(to_words(pd.Series(distinct))).fill_null("?")
    numbers = read_numbers(words)
    return words, numbers, np.isnan(numbers) & ~among(words, MISSING_MARKS)


def _spread(
    name: str, codes: np.ndarray, words: pa.Array, numbers: np.ndarray, is_word: np.ndarray
) -> Column:
    """A limit such as `<0.1` counts as its number. A word that recurs among numbers is no slip,
    but the column's own mark for a gap."""
    if not is_word.any():
        return Column(Attribute(name), np.append(numbers, np.nan)[codes])
    bounds, counts = read_bounds(words), count_codes(codes, len(numbers))
    recurs = (counts > 1) & ~matches(words, r"\d") & (~np.isnan(numbers)).any()
    is_mark = is_word & (recurs | ~np.isnan(bounds))
    marks = dict(zip(words.filter(is_mark).to_pylist(), bounds[is_mark].tolist(), strict=True))
    values = np.append(np.where(is_mark, bounds, numbers), np.nan)[codes]
    rows = np.flatnonzero(np.append(is_word & ~is_mark, False)[codes])
    if not len(rows):
        return Column(Attribute(name), values, marks=marks)
    word = words.take([codes[rows[0]]])
    template = _NOT_A_NUMBER if np.isnan(read_numbers(word)[0]) else _OTHER_SCALE
    problem = Problem.at(rows, template, column=name, value=word[0].as_py()[:80])
    return Column(Attribute(name), values, (problem,), marks=marks)


def _finite(column: Column) -> Column:
    infinite = np.isinf(column.values)
    if not infinite.any():
        return column
    problem = Problem.at(np.flatnonzero(infinite), _INFINITE, column=column.attribute.name)
    values = np.where(infinite, np.nan, column.values)
    return replace(column, values=values, problems=(*column.problems, problem))


def _as_categories(
    name: str, codes: np.ndarray, distinct: Any, verbatim: bool, order: Sequence[str]
) -> Column:
    values = [_plain(value) for value in distinct.tolist()]
    if values and all(isinstance(value, float) and value.is_integer() for value in values):
        # A gap turns a column of whole numbers into floats; its categories stay 0 and 1.
        values = [*map(int, values)] if codes.min() < 0 else values
    joined = {} if verbatim else _joined_spellings(values, codes)
    kept = {v for v in values if v not in joined and (not isinstance(v, str) or tidy_word(v))}
    rank = {word: place for place, word in enumerate(order)}
    categories = sorted(kept, key=lambda v: (rank.get(v, len(rank)), isinstance(v, str), v))
    code_of = {category: code for code, category in enumerate(categories)}
    recoded = [code_of.get(joined.get(value, value), MISSING) for value in values]
    attribute = Attribute(name, tuple(categories))
    return Column(attribute, np.array([*recoded, MISSING], np.int32).take(codes), (), joined)


def _joined_spellings(values: list[Any], codes: np.ndarray) -> dict[str, str]:
    """The commonest spelling is kept; among equals, the shortest and then the first in order."""
    keys = [spelling_key(value) if isinstance(value, str) else value for value in values]
    if len(set(keys)) == len(keys):
        return {}
    counts = count_codes(codes, len(values))
    words = [place for place, key in enumerate(keys) if isinstance(key, str) and key]
    kept: dict[str, str] = {}
    joined = {}
    for place in sorted(words, key=lambda p: (-counts[p], len(values[p]), values[p])):
        if kept.setdefault(keys[place], values[place]) != values[place]:
            joined[values[place]] = kept[keys[place]]
    return joined


def _loose_keys(values: list[Any]) -> list[str | float]:
    words = [str(value) for value in values]
    keys: list[str | float] = [*map(spelling_key, words)]
    if any_like_a_number(words):
        numbers = read_numbers(tidy(pa.array(words, pa.string())))
        for place in np.flatnonzero(np.abs(numbers) < 2**53):
            keys[place] = float(numbers[place])
    return keys


def _plain(value: Any) -> Any:
    """Text, a number or a truth value as Python's own; anything else, such as a date, as text."""
    if type(value) is str:
        return value
    value = value.item() if isinstance(value, np.number | np.bool_) else value
    return value if isinstance(value, int | float) else str(value)
