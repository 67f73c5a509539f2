"""Read numbers as people write them: `１２`, `1,234.5`, `0,612`, `−3`, `45%`, `¥20`, `3 kg`."""

import re
from collections import Counter
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

DecimalMark = Literal[".", ","]

# A cheap first test, in the syntax that Python's and Arrow's regular expressions share.
NUMBER_LIKE = r"^[^A-Za-z一-鿿]{0,4}[0-9０-９]"
# Thousands to some readers and a fraction to others.
AMBIGUOUS = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"

_GROUPED = r"[1-9]\d{0,2}([, ']\d{3})+|[1-9]\d?(,\d\d)+,\d{3}"  # 120,000 and India's 1,20,000
_POINT_STYLE = rf"^[-+]?(({_GROUPED}|\d+)(\.\d*)?|\.\d+)([eE][-+]?\d+)?$"
_COMMA_STYLE = r"^[-+]?([1-9]\d{0,2}([. ']\d{3})+|\d+)(,\d+)?([eE][-+]?\d+)?$"
_INFINITY = r"^[-+]?(?i:inf|infinity|∞)$"
_CURRENCIES = "$¥€£₹₩₽"
_BOUND = r"^(?:[<>＜＞]=?|[≤≥]) ?(.*\d.*)$|^(.*\d) ?(?:\+|以[上下])$"
_WITH_UNIT = re.compile(r"[-+−]?(\d[\d.,．]*)( ?)((?:[^\W\d_]|[°℃℉㎡㎏])\D{0,11}?[23]?)")
# These are units however few cells show them. Any other needs evidence.
_COMMON_UNIT = re.compile(r"[kcmµ]?[gm]|m?[lL]|min|lbs?|°[CF]|[℃㎡]|万?元|[千厘毫]?[克米]|公斤|岁")
_MULTIPLIER = re.compile(r"[kKM]|[万亿].*")
_MONTH = re.compile(r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[ap]m$")
_UNIT_GLANCE = 200


def read_numbers(words: pa.Array, decimal: DecimalMark | None = None) -> np.ndarray:
    """Tidy strings as float64, NaN where one is not a number.

    A word that can be read in one way only is read in that way. `decimal` settles `1,234` and
    `1.234`. Without it they follow the rest of the column, and else a point is a decimal point.
    """
    if decimal != "," and (plain := cast_all(words, pa.float64())) is not None:
        return plain
    if not matches(words, "[0-9０-９∞]|^.?[iI][nN][fF]").any():
        return np.full(len(words), np.nan)
    text, percent = _without_symbols(_without_unit(words.fill_null("")))
    point, comma = matches(text, _POINT_STYLE), matches(text, _COMMA_STYLE)
    if decimal == ",":
        point &= ~comma
    elif decimal is None and (comma & ~point).any():
        has_point = matches(text, r"\.")
        groups_by_points = (comma & ~point & has_point).any() and not (point & ~comma).any()
        if groups_by_points or not (point & has_point).any():
            point &= ~comma
    comma &= ~point

    numbers = np.full(len(text), np.nan)
    numbers[point] = _cast(_remove(text.filter(point), ", '"), percent[point])
    swapped = pc.replace_substring(_remove(text.filter(comma), ". '"), ",", ".")
    numbers[comma] = _cast(swapped, percent[comma])
    rest = np.flatnonzero(~point & ~comma)
    infinite = rest[matches(text.take(rest), _INFINITY)]
    numbers[infinite] = np.where(matches(text.take(infinite), "^-"), -np.inf, np.inf)
    return _on_one_scale(numbers, percent) if percent.any() else numbers


def read_bounds(words: pa.Array) -> np.ndarray:
    """The number in `<0.1` or `10+`, and NaN for any other word."""
    bounds, found = np.full(len(words), np.nan), matches(words, _BOUND)
    if found.any():
        bounds[found] = read_numbers(
            pc.replace_substring_regex(words.filter(found), _BOUND, r"\1\2")
        )
    return bounds


def shared_unit(words: pa.Array) -> str:
    """What follows the numbers of a column, such as `kg`; but not the 班 of 1班, 2班 and 3班."""
    glance = words[:_UNIT_GLANCE]
    glance = set(glance.filter(matches(glance, "[0-9０-９]")).to_pylist())
    found = [match for word in glance if (match := _WITH_UNIT.fullmatch(word))]
    if not found:
        return ""
    [(unit, count)] = Counter(match[3] for match in found).most_common(1)
    if _COMMON_UNIT.fullmatch(unit) and not _MULTIPLIER.fullmatch(unit):
        return unit if count > len(glance) / 2 else ""
    is_measured = any(m[2] or not m[1].isdecimal() or float(m[1]) > 12 for m in found)
    return unit if count == len(glance) > 2 and is_measured and not _MONTH.match(unit) else ""


def _without_unit(words: pa.Array) -> pa.Array:
    if not (unit := shared_unit(words)):
        return words
    # Beside 3.5万, a bare 8000 is on another scale.
    if _MULTIPLIER.fullmatch(unit):
        words = pc.if_else(pc.ends_with(words, unit), words, "")
    return pc.utf8_rtrim(pc.replace_substring_regex(words, f"{re.escape(unit)}$", ""), " ")


def _on_one_scale(numbers: np.ndarray, percent: np.ndarray) -> np.ndarray:
    """Among percentages 15 may lack its sign, and among 12 and 7.5 a 15% may be meant as 15."""
    bare = ~percent & (np.abs(numbers) > 0)
    if percent.sum() > bare.sum():
        return np.where(bare, np.nan, numbers)
    if (np.abs(numbers[bare]) > 1).sum() > bare.sum() / 2:
        return np.where(percent, np.nan, numbers)
    return numbers


def cast_all(words: pa.Array, number_type: pa.DataType) -> np.ndarray | None:
    """The numbers, if every filled cell is written as a program would write it."""
    try:
        # Arrow reports a failure only after trying every cell, and failures are slow.
        words[:32].cast(number_type)
        # Arrow lends its memory read-only, and users edit the frames that they read.
        return np.require(words.cast(number_type), requirements="W")
    except pa.ArrowInvalid:
        return None


def decimal_marks(words: pa.Array) -> set[DecimalMark]:
    """The decimal marks that some word here cannot be read without."""
    text, _ = _without_symbols(words.drop_null())
    point, comma = matches(text, _POINT_STYLE), matches(text, _COMMA_STYLE)
    needed: dict[DecimalMark, np.ndarray] = {".": point & ~comma, ",": comma & ~point}
    return {mark for mark, cells in needed.items() if cells.any()}


def matches(words: pa.Array, pattern: str) -> np.ndarray:
    return np.array(pc.match_substring_regex(words, pattern).fill_null(False))


def _without_symbols(words: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """ASCII digits and signs without currency or percent sign, and which were percentages."""
    if not matches(words, r"[^-+0-9.,]|-$").any():
        return words, np.zeros(len(words), dtype=bool)
    # NFKC would also turn 10² into 102 and the grade ① into 1.
    text = pc.replace_substring_regex(words, "[²³¹⁰-₉①-⓿]", "x")
    text = pc.utf8_normalize(text, "NFKC")
    for typed, meant in ("−-", "–-", "’'", "。."):
        text = pc.replace_substring(text, typed, meant)
    # Accounts write a negative amount as (31.50) or as 31.50-, but (1) and 18- may be labels.
    money = f"[{_CURRENCIES}]"
    amount = rf"({money}? *\d[\d,.]+\d *{money}?|{money} *\d)"
    text = pc.replace_substring_regex(text, rf"^({money}) *\(", r"(\1")
    text = pc.replace_substring_regex(text, rf"^({money}) *- *$|^- *({money})$", r"\1\2 0")
    text = pc.replace_substring_regex(text, rf"^\({amount}\)$", r"-\1")
    text = pc.replace_substring_regex(text, rf"^{amount}-$", r"-\1")
    currencies = [sign for sign in _CURRENCIES if pc.any(pc.match_substring(text, sign)).as_py()]
    if len(currencies) == 1:  # Amounts in two currencies cannot be compared.
        sign = f"[{currencies[0]}]"
        text = pc.replace_substring_regex(text, f"^([-+]?){sign} *| *{sign}$", r"\1")
    percent = matches(text, r"^[^eE]*\d ?%$")
    return pc.if_else(percent, pc.utf8_rtrim(text, " %"), text), percent


def _remove(words: pa.Array, characters: str) -> pa.Array:
    for character in characters:
        words = pc.replace_substring(words, character, "")
    return words


def _cast(words: pa.Array, percent: np.ndarray) -> np.ndarray:
    if percent.any():
        # Shifting the exponent gives the float nearest to 0.007; dividing 0.7 by 100 does not.
        words = pc.if_else(percent, pc.replace_substring_regex(words, "(.)$", r"\1e-2"), words)
    return words.cast(pa.float64()).to_numpy()
