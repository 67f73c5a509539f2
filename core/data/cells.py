"""Turn cells from a file or from the grid into numbers, words and blanks."""

import re
import unicodedata
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from core.data.numerals import (
    NUMBER_LIKE,
    DecimalMark,
    cast_all,
    matches,
    read_bounds,
    read_numbers,
)

_SPREADSHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
_ALWAYS_MISSING = _SPREADSHEET_ERRORS | {
    *("?", "？", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NAN", "NaT"),
    *("NULL", "null", "\\N", "缺失", "缺失值"),
}
DASHES = {"-", "--", "---", "–", "—", "——", "－", "−", "/"}
_MISSING_AMONG_NUMBERS = {
    *("None", "none", "NONE", "Null", "nil", "na", "Na", "N/a", "Nan", ".", "..", "...", "…"),
    *("missing", "Missing", "unknown", "Unknown", "无", "無", "空", "未知", "暂无", "不详"),
}
PLAIN_MISSING_MARKS = frozenset({"NA"} | _ALWAYS_MISSING | DASHES)
MISSING_MARKS = PLAIN_MISSING_MARKS | _MISSING_AMONG_NUMBERS

_PLUS_SIGN = re.compile(r"[+＋±]+(/-)?")
_REGION_CODE = re.compile(r"(?!NA|NO|OK)[A-Z]{2}|EMEA|APAC|LATAM")
_NUMBER_LIKE = re.compile(NUMBER_LIKE)
_INVISIBLE = "\0\u200b\u2060\ufeff"
_PADDING = _INVISIBLE + "".join(filter(str.isspace, map(chr, range(0x3001))))
_ASCII_PADDING = "".join(filter(str.isascii, _PADDING))
# Leading zeros and a sixteenth digit belong to codes, and a float would lose them.
_CODE = r"^(0\d+|\d{16,})$"
# As in PC 17599, 85123A and 10-2231. But O, I, l and S alone are slips for digits.
_LETTERED_CODE = r"^([A-HJ-NP-RT-Z]|[A-Z][A-Za-z./]).*\d|^\d{3,}[A-HJ-NP-RT-Z]+\d*$|^\d+[-/]\d{3}"

_EARLY_ROWS = 2_000
FEW_VALUES = 10


def parse_column(cells: pd.Series) -> pd.Series:
    """Numbers if every filled cell is one, else tidied text; missing cells are NA.

    Whole numbers without a gap are int64 and other numbers are float64.
    """
    if is_number_dtype(cells):
        numbers = _narrowed(cells.to_numpy("float64", na_value=np.nan))
        return pd.Series(numbers, index=cells.index, name=cells.name)
    values = parse_words(pa.chunked_array([to_words(cells)]))
    return pd.Series(values, index=cells.index, name=cells.name, copy=False)


def parse_words(
    words: pa.ChunkedArray, decimal: DecimalMark | None = None, literal: Collection[str] = ()
) -> np.ndarray | ExtensionArray:
    """`parse_column` for Arrow strings. A `literal` word is a value, though it may mark gaps."""
    if (integers := cast_all(words, pa.int64())) is not None and _plain_integers(words, integers):
        return integers
    numbers = None if decimal == "," else cast_all(words, pa.float64())
    if numbers is not None and not _holds_codes(words, numbers):
        return _narrowed(numbers)

    if len(words) > _EARLY_ROWS and _are_varied_words(
        early := tidy(pc.unique(words[:_EARLY_ROWS]))
    ):
        # Names and dates seldom repeat, so handling each distinct one once would gain nothing.
        cells = pa.chunked_array([*map(_tidy_chunk, words.chunks)], words.type)
        return pd.array(_without(cells, _marks_among_words(early) - {*literal}), "str")

    as_written, codes = _distinct_and_codes(words)
    distinct = tidy(as_written)
    is_mark = among(distinct, MISSING_MARKS.difference(literal))
    numbers = read_numbers(distinct, decimal)
    is_word = np.isnan(numbers) & distinct.is_valid().to_numpy(zero_copy_only=False)
    numeric = mostly_numbers(distinct, numbers, is_word & ~is_mark, codes)
    missing = is_mark
    if not numeric and is_mark.any():
        missing = is_mark & among(distinct, _marks_among_words(distinct))
    if not _holds_codes(distinct, numbers):
        if not (is_word & ~missing).any():
            return _narrowed(numbers.take(codes))
        if numeric and decimal == ",":
            # A typo keeps the column as text, which will be read again without the file's context.
            distinct = pc.coalesce(to_words(pd.Series(numbers)), distinct)
    distinct = pc.if_else(missing, None, distinct)
    return pd.array(words if distinct.equals(as_written) else distinct.take(codes), "str")


def _tidy_chunk(words: pa.Array) -> pa.Array:
    """A look at the bytes shows ten times as fast that there is nothing to tidy."""
    # Signed, the bytes that are not ASCII fall below the space too.
    lowest = np.frombuffer(words.buffers()[2] or b"", np.int8).min(initial=127)
    if lowest <= ord(" ") or pc.min(pc.binary_length(words)).as_py() == 0:
        return tidy(words)
    return words


def _without(words: pa.ChunkedArray, marks: Collection[str]) -> pa.ChunkedArray:
    # Lengths are known at once, and most names and dates have one that no mark has.
    lengths = pc.min_max(pc.binary_length(words)).as_py()
    marks = [mark for mark in marks if lengths["min"] <= len(mark.encode()) <= lengths["max"]]
    if len(marks) <= 4 and not any(pc.any(pc.equal(words, mark)).as_py() for mark in marks):
        return words
    return pc.if_else(pc.is_in(words, pa.array(marks, words.type)), None, words)


def _are_varied_words(distinct: pa.Array) -> bool:
    return len(distinct) > _EARLY_ROWS / 4 and bool(np.isnan(read_numbers(distinct[:200])).all())


def _distinct_and_codes(words: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """Each word once, null included, and every cell's place among them."""
    # Arrow looks words up three times as fast as it collects them, and most show in the first rows.
    early = pc.unique(words[:_EARLY_ROWS])
    found = pc.index_in(words, early)
    if not found.null_count:
        return early, found.to_numpy()
    is_late, codes = found.is_null(), found.fill_null(0).to_numpy().copy()
    late = words.filter(is_late).dictionary_encode(null_encoding="encode").combine_chunks()
    codes[is_late.to_numpy()] = late.indices.to_numpy() + len(early)
    return pa.concat_arrays([early, late.dictionary]), codes


def to_numbers(cells: pd.Series) -> pd.Series:
    """Cells as float64; NaN where a cell is blank or is not a number."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells.astype("float64")
    return pd.Series(read_numbers(tidy(to_words(cells))), index=cells.index, name=cells.name)


def to_text(cells: pd.Series) -> pd.Series:
    """Cells as a person would type them, so that `parse_column` gives them back; NA stays NA."""
    if not pd.api.types.is_float_dtype(cells):
        return cells.astype("str")
    numbers = cells.to_numpy(na_value=np.nan)
    text = pa.array(numbers, from_pandas=True).cast(pa.large_string())
    # Arrow would write a large whole number with an exponent.
    size = np.abs(numbers, dtype=np.float64)
    if (large := (size >= 1e9) & (size < 2**53) & (size == np.floor(size))).any():
        digits = pa.array(np.where(large, numbers, 0).astype(np.int64)).cast(text.type)
        text = pc.if_else(large, digits, text)
    return pd.Series(text, dtype="str", name=cells.name).set_axis(cells.index)


def tidy(words: pa.Array) -> pa.Array:
    """Without padding, with accents composed, and null where nothing is left."""
    if pc.all(pc.string_is_ascii(words), min_count=0).as_py():
        words = pc.ascii_trim(words, _ASCII_PADDING)
    else:
        words = pc.utf8_normalize(pc.utf8_trim(words, _PADDING), "NFC")
        words = pc.replace_substring(words, "\xa0", " ")
    is_empty = pc.equal(words, "")
    return pc.if_else(is_empty, None, words) if pc.any(is_empty).as_py() else words


def tidy_word(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip(_PADDING))


def spelling_key(word: str) -> str:
    """The same for words that differ only in case, spacing or character width."""
    return "".join(unicodedata.normalize("NFKC", word.strip(_INVISIBLE)).casefold().split())


def is_number_dtype(cells: pd.Series) -> bool:
    return cells.dtype.kind in "iuf"


def any_like_a_number(words: Iterable[str]) -> bool:
    return any(map(_NUMBER_LIKE.match, words))


def mostly_numbers(
    words: pa.Array, numbers: np.ndarray, is_word: np.ndarray, codes: np.ndarray
) -> bool:
    """Whether a column's words are slips or marks among numbers. `codes` index the other arrays.

    A word that keeps coming back among a few numbers, as in 2, 3, 4, `5more`, is a category.
    """
    is_number = ~np.isnan(numbers)
    if not is_number.any() or not is_word.any():
        return bool(is_number.any())
    counts = count_codes(codes, len(numbers))
    is_varied = is_number.sum() > FEW_VALUES
    if is_varied and is_word.sum() <= 2:
        return not has_codes(words, numbers, counts)
    if is_word.sum() <= FEW_VALUES and (numbers > np.floor(numbers)).any():
        is_word = is_word & np.isnan(read_bounds(words))
    number_cells, word_cells = counts[is_number].sum(), counts[is_word].sum()
    if number_cells <= word_cells or has_codes(words, numbers, counts):
        return False
    recurring = counts[is_word].max(initial=0) >= max(2, (number_cells + word_cells) / 20)
    return bool(is_varied or not recurring)


def has_codes(words: pa.Array, numbers: np.ndarray, counts: np.ndarray) -> bool:
    """Whether whole numbers stand beside codes so often that they are codes too, as tickets are."""
    if (numbers > np.floor(numbers)).any():
        return False
    others = np.flatnonzero(np.isnan(numbers))
    coded = counts[others[matches(words.take(others), _LETTERED_CODE)]]
    return bool(coded.sum() >= counts.sum() / (100 if len(coded) > FEW_VALUES else 20))


def count_codes(codes: np.ndarray, size: int) -> np.ndarray:
    """How often each code occurs, leaving out -1."""
    return np.bincount(codes + 1, minlength=size + 1)[1:]


def _marks_among_words(distinct: pa.Array) -> set[str]:
    """Which marks mean a gap here: not `None` beside `Mild`, `-` beside `+`, `NA` beside `EU`."""
    others = [word for word in distinct[:1000].to_pylist() if word and word not in MISSING_MARKS]
    marks = set(_ALWAYS_MISSING)
    if not any(map(_PLUS_SIGN.fullmatch, others)):
        marks |= DASHES
    if not (all(map(str.isupper, others)) and any(map(_REGION_CODE.fullmatch, others))):
        marks.add("NA")
    return marks


def among(words: pa.Array, chosen: Collection[str]) -> np.ndarray:
    return pc.is_in(words, pa.array(list(chosen), words.type)).to_numpy(zero_copy_only=False)


def to_words(cells: pd.Series) -> pa.Array:
    words = pa.array(to_text(cells), pa.large_string())
    return words.combine_chunks() if isinstance(words, pa.ChunkedArray) else words


def _plain_integers(words: pa.ChunkedArray, integers: np.ndarray) -> bool:
    """Without gaps, leading zeros, hexadecimal or more digits than a float holds."""
    if words.null_count or not len(words) or max(integers.max(), -int(integers.min())) >= 2**53:
        return False
    return bool(pc.sum(pc.starts_with(words, "0")).as_py() == np.count_nonzero(integers == 0))


def _holds_codes(words: pa.Array, numbers: np.ndarray) -> bool:
    if _starts_with_fractions(numbers) or (numbers > np.floor(numbers)).any():
        return False
    padded = np.asarray(pc.starts_with(words, "0").fill_null(False))
    suspects = (padded & (numbers > 0)) | (numbers >= 2**53)
    return bool(suspects.any() and matches(words.filter(suspects), _CODE).any())


def _narrowed(numbers: np.ndarray) -> np.ndarray:
    if not len(numbers) or _starts_with_fractions(numbers):
        return numbers
    whole = (numbers == np.floor(numbers)).all() and np.abs(numbers).max() < 2**53
    return numbers.astype(np.int64) if whole else numbers


def _starts_with_fractions(numbers: np.ndarray) -> bool:
    return bool((numbers[:32] > np.floor(numbers[:32])).any())
