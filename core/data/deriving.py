"""Attributes that follow from a column: the parts of a date, and the words that a text has.

`date_in`, `is_day_first` and `words_in` need only the standard library: the predictor copies them.
"""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
import pandas as pd

from core.data.cells import to_text
from core.data.column_encoding import Column, Kind, Problem
from core.data.schema import MISSING, Attribute, Derivation
from core.messages import N_, DataError

DatePart = Literal["year", "month", "weekday"]

MOST_WORDS = 4_000
DATE_PARTS: dict[DatePart, str] = {"year": "年", "month": "月", "weekday": "星期"}

_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"([{_HAN}]+)|([^\W_{_HAN}]+(?:'[a-z]+)?)")
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)
}
_CLOCK = re.compile(r"[t ]+\d{1,2}:\d\d.*")
_EITHER_ORDER = r"(?P<m>\d\d?)[-/](?P<d>\d\d?)[-/](?P<y>\d\d|\d{4})"
_DATE_FORMS = (
    r"(?P<y>\d{4})[-/.年] ?(?P<m>\d\d?)[-/.月] ?(?P<d>\d\d?)[日号]?",
    r"(?P<y>(19|20)\d\d)[-/年](?P<m>\d\d?)月?",
    r"(?P<y>(19|20)\d\d)(?P<m>\d\d)(?P<d>\d\d)",
    r"(?P<m>\d\d?)月(?P<d>\d\d?)[日号]",
    r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.(?P<y>\d\d|\d{4})",
    r"(?P<d>\d\d?)[-/ ]?(?P<m>[a-z]{3,9})\.?([-/ ,]*(?P<y>\d\d|\d{4}))?",
    r"(?P<m>[a-z]{3,9})\.?[- ](?P<y>\d{4})",
    r"(?P<m>[a-z]{3,9})\.?[- ](?P<d>\d\d?)(,? (?P<y>\d{4}))?",
    _EITHER_ORDER,
)
_NOT_A_DATE = N_("Row {row} of {column} holds {value}, which is not a date. Correct or clear it.")


def words_in(text: str) -> set[str]:
    """In lower case. Chinese has no spaces, so its characters and their pairs stand for words."""
    found = set()
    for han, word in _WORD.findall(
        unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    ):
        found.update([*han, *map(str.__add__, han[:-1], han[1:], strict=True)] if han else [word])
    return found


def date_in(text: str, day_first: bool = False) -> dict[DatePart, int] | None:
    """The parts that the text gives, or None if it is no date. Monday is weekday 1."""
    text = _CLOCK.sub("", unicodedata.normalize("NFKC", text).strip().lower())
    if re.fullmatch(r"\d{5}(\.\d+)?", text):  # A spreadsheet's count of days.
        text = str(datetime.date(1899, 12, 30) + datetime.timedelta(int(text[:5])))
    elif re.fullmatch(r"\d{9,10}|\d{12,13}", text):  # Unix time, in seconds or thousandths.
        seconds = int(text[:-3] if len(text) > 10 else text)
        text = str(datetime.date(1970, 1, 1) + datetime.timedelta(seconds=seconds))
    match = next(filter(None, (re.fullmatch(form, text) for form in _DATE_FORMS)), None)
    if match is None:
        return None
    year, month, day = (match.groupdict("").get(letter, "") for letter in "ymd")
    if match.re.pattern == _EITHER_ORDER and int(day) <= 12 and (day_first or int(month) > 12):
        month, day = day, month
    if year and len(year) == 2:
        year = ("20" if year < "69" else "19") + year
    try:
        date = datetime.date(
            int(year or 2000), int(_MONTH_NUMBERS.get(month, month)), int(day or 1)
        )
    except ValueError:
        return None
    parts: dict[DatePart, int] = {"month": date.month}
    if year:
        parts["year"] = date.year
    if year and day:
        parts["weekday"] = date.isoweekday()
    return parts


def is_day_first(texts: Iterable[str], otherwise: bool = False) -> bool:
    """What most of the dates such as 13/01/2024 and 01/13/2024 show, if there are any."""
    found = filter(None, (re.match(_EITHER_ORDER, text) for text in texts))
    lead = sum((int(match["m"]) > 12) - (int(match["d"]) > 12) for match in found)
    return lead > 0 if lead else otherwise


def unclear_date(texts: Iterable[str]) -> str | None:
    """A date such as 01/02/2024, unless another shows whether the day or the month is first."""
    found = [match for text in texts if (match := re.match(_EITHER_ORDER, text))]
    if any(max(int(match["m"]), int(match["d"])) > 12 for match in found):
        return None
    return next((match[0] for match in found if match["m"] != match["d"]), None)


def part_name(column: str, part: DatePart) -> str:
    """In the language of the column's name."""
    return f"{column}: {DATE_PARTS[part] if re.search(f'[{_HAN}]', column) else part}"


def derived_columns(
    name: str, cells: pd.Series, kind: Kind, train: np.ndarray | None, room: int
) -> list[Column]:
    """The parts of the dates that vary, or up to `room` words of the `train` rows' texts."""
    codes, texts = _distinct_texts(cells)
    if kind == "text":
        bags = [*map(words_in, texts)]
        chosen = _vocabulary(bags, codes if train is None else codes[train], room)
        attributes = [
            Attribute(f"{name}: {w}", (0, 1), Derivation(name, "word", w)) for w in chosen
        ]
        return [*map(Column, attributes, _presence(chosen, bags, codes), strict=True)]

    day_first = kind == "day_first_date" or is_day_first(texts)
    dates = [date_in(text, day_first) for text in texts]
    if not any(dates):
        raise DataError(N_("{column} holds no dates. Choose another kind."), column=name)
    rows = np.flatnonzero(np.array([*(date is None for date in dates), False])[codes])
    problems = [
        Problem.at(rows, _NOT_A_DATE, column=name, value=texts[codes[row]][:80]) for row in rows[:1]
    ]
    columns: list[Column] = []
    for part in DATE_PARTS:
        if len({date[part] for date in dates if date and part in date}) > 1:
            derivation = Derivation(name, part, day_first=day_first)
            attribute = Attribute(part_name(name, part), None, derivation)
            values = _part(dates, part, codes)
            columns.append(Column(attribute, values, () if columns else tuple(problems)))
    return columns


def derive_again(attributes: Sequence[Attribute], cells: pd.Series) -> dict[str, np.ndarray]:
    """Encoded values by name, for attributes that were all derived from these cells' column."""
    codes, texts = _distinct_texts(cells)
    ways = {a.name: a.derivation for a in attributes if a.derivation}
    first = next(iter(ways.values()))
    if first.part == "word":
        found = _presence([way.word for way in ways.values()], [*map(words_in, texts)], codes)
        return dict(zip(ways, found, strict=True))
    day_first = is_day_first(texts, first.day_first)
    dates = [date_in(text, day_first) for text in texts]
    return {name: _part(dates, way.part, codes) for name, way in ways.items()}


def _distinct_texts(cells: pd.Series) -> tuple[np.ndarray, list[str]]:
    codes, texts = to_text(cells).factorize()
    return codes, [*map(str, texts.tolist())]


def _part(dates: Sequence[dict | None], part: str, codes: np.ndarray) -> np.ndarray:
    return np.array([(date or {}).get(part, np.nan) for date in (*dates, None)], float)[codes]


def _vocabulary(bags: Sequence[set[str]], codes: np.ndarray, room: int) -> list[str]:
    """The commonest words that some rows have and some lack. One row alone teaches nothing."""
    codes = codes[codes >= 0]
    rows = Counter(word for code in codes.tolist() for word in bags[code])
    useful = [word for word, count in rows.items() if 1 < count < len(codes)]
    return sorted(useful, key=lambda word: (-rows[word], word))[: max(min(room, MOST_WORDS), 0)]


def _presence(words: Sequence[str], bags: Sequence[set[str]], codes: np.ndarray) -> np.ndarray:
    """Words × rows: 1 where the row's text has the word, and MISSING where there is no text."""
    places = {word: place for place, word in enumerate(words)}
    found = np.zeros((len(words), len(bags) + 1), np.int8)
    found[:, -1] = MISSING
    for text, bag in enumerate(bags):
        found[[places[word] for word in bag if word in places], text] = 1
    return found.take(codes, axis=1).astype(np.int32)
