"""What a file leaves open. Each doubt says how it was read, and offers the other readings."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.data.cells import MISSING_MARKS, spelling_key, tidy, to_words
from core.data.files import layout
from core.data.files.splitting import Cells
from core.data.numerals import matches, read_numbers
from core.messages import N_, Message

_GLANCE = 2_000
_ROWS_COUNTED = 20_000
_MANY_WORDS = 200
_ROWS_WEIGHED = 30
_PUNCTUATION = re.compile(r"[.。,;!]+$|(?<=[^\W\d])[-_](?=[^\W\d])")
_AS_READ = Message(N_("Leave it so"))
_READ_AS = N_("Read it as {value}")


@dataclass(frozen=True)
class Doubt:
    """An answer is its label, and the options of `read_with_notes` that give it."""

    message: Message
    answers: tuple[tuple[Message, Mapping[str, Any]], ...]


def of_encoding(spellings: Mapping[str, str]) -> list[Doubt]:
    """`spellings` has a word in each encoding that could be the file's, the chosen one first."""
    if len(spellings) < 2:
        return []
    template = N_("The file has too few letters to show its encoding. Is {value} right?")
    (chosen, word), *rivals = spellings.items()
    answers = [(Message(_READ_AS, {"value": w}), {"encoding": name}) for name, w in rivals[:4]]
    return [Doubt(Message(template, {"value": word}), ((_AS_READ, {"encoding": chosen}), *answers))]


def of_layout(cells: Cells) -> list[Doubt]:
    """A table on its side has names down its first column, and values alike along each line."""
    rows = cells.rows(range(min(len(cells.lines), _ROWS_WEIGHED)), layout.COLUMNS_WEIGHED)
    header = cells.header[: layout.COLUMNS_WEIGHED]
    names = [row[0] for row in rows]
    if len(header) < 4 or len(set(names)) < len(names) or any(map(layout.NUMBER.fullmatch, names)):
        return []
    lines = [found for row in rows if (found := layout.column([[cell] for cell in row[1:]], 0))]
    numeric = [sum(map(bool, map(layout.NUMBER.fullmatch, line))) / len(line) for line in lines]
    is_mixed = set(numeric) == {0, 1} and all(len(line) > 2 for line in lines)
    words = [set(line) for line, share in zip(lines, numeric, strict=True) if not share]
    along = sum(map(len, words)) < 0.7 * len(words) * (len(header) - 1)
    is_apart = len(words) > 1 and len(set().union(*words)) > 0.8 * sum(map(len, words))
    is_counted = header[1:] == [str(number) for number in range(1, len(header))]
    is_wide = len(cells.header) > len(cells.lines) + 1
    if not ((is_mixed and is_wide) or (along and is_apart) or (is_counted and is_wide)):
        return []
    template = N_("This table seems to lie on its side, with each example in a column.")
    answers = (Message(N_("Turn it")), {"turn": True}), (_AS_READ, {"turn": False})
    return [Doubt(Message(template), answers)]


def of_header(cells: Cells) -> list[Doubt]:
    """Some of the names recur as values, but too few to be sure that they are values."""
    rows = cells.rows(range(min(len(cells.lines), _ROWS_WEIGHED)), layout.COLUMNS_WEIGHED)
    if not cells.header_line:
        return _of_first_row(int(cells.lines[0]), rows)
    header = cells.header[: layout.COLUMNS_WEIGHED]
    below = [row for row in rows if row != header]
    recurring = [name for place, name in enumerate(header) if name in layout.column(below, place)]
    if not recurring or layout.ODD in layout.fits(header, below):
        return []
    template = N_("Line {line} was read as column names, but {value} is also a value below it.")
    message = Message(template, {"line": cells.header_line, "value": recurring[0]})
    as_row = Message(N_("Make it a row")), {"header": 0, "skip": tuple(cells.titles)}
    return [Doubt(message, (as_row, (_AS_READ, {"header": cells.header_line})))]


def _of_first_row(line: int, rows: list[list[str]]) -> list[Doubt]:
    """Names never repeat. `A, B, C` may be names, where rows such as `B, A, B` often do."""
    first, *below = rows
    repeating = sum(len(set(row)) < len(row) for row in below)
    is_like_names = len(set(first)) == len(first) and all(map(str.isidentifier, first))
    if not is_like_names or repeating <= len(below) / 5:
        return []
    template = N_("Line {line} was read as a row, but may hold the column names: {text}")
    message = Message(template, {"line": line, "text": layout.excerpt(first)})
    as_names = Message(N_("Column names")), {"header": line}
    return [Doubt(message, (as_names, (_AS_READ, {"header": 0, "skip": tuple(range(1, line))})))]


def of_summary(cells: Cells, position: int) -> Doubt:
    line, [row] = int(cells.lines[position]), cells.rows([position])
    template = N_("Line {line} was kept as a row, but may be a total: {text}")
    answers = (Message(N_("Set it aside")), {"skip": (line,)}), (_AS_READ, {"keep": (line,)})
    return Doubt(Message(template, {"line": line, "text": layout.excerpt(row)}), answers)


def of_words(
    written: pa.ChunkedArray, cells: pd.Series, number: int, settled: Collection[str]
) -> list[Doubt]:
    """For the column of this `number`, as it was written and as it was read."""

    def doubt(template: str, word: str, other: str, *answers: tuple[str, str, str | None]) -> Doubt:
        values = {"column": cells.name, "value": word, "other": other}
        options = [(Message(t, values), {"spellings": {number: {w: to}}}) for t, w, to in answers]
        return Doubt(Message(template, values), tuple(options))

    glance = pc.unique(to_words(cells.iloc[:_GLANCE])).drop_null()
    found = [
        doubt(
            N_("In {column}, only some numbers have a % sign, so {value} counts as missing."),
            word,
            meant,
            (N_("Read it as {other}"), word, meant),
            (_AS_READ.template, word, None),
        )
        for word, meant in _off_scale(cells, glance)
    ]
    if len(glance) > _MANY_WORDS:
        return found
    counts: dict[Any, int] = cells.iloc[:_ROWS_COUNTED].value_counts().to_dict()
    found += [
        doubt(
            N_("In {column}, {value} and {other} count as two values."),
            word,
            usual,
            (N_("Merge them"), word, usual),
            (N_("Keep them apart"), word, word),
        )
        for word, usual in _near_equals(counts)
        if word not in settled
    ]
    if not settled and (marks := sorted(MISSING_MARKS & counts.keys())) and cells.hasnans:
        gone = set(tidy(pc.unique(written)).to_pylist()) & MISSING_MARKS - counts.keys()
        found += [
            doubt(
                N_("In {column}, {value} counts as missing, but {other} as a value."),
                word,
                marks[0],
                (N_("Both are values"), word, word),
                (N_("Both are missing"), marks[0], None),
                (_AS_READ.template, word, None),
            )
            for word in sorted(gone - {"?", "？"})[:1]
        ]
    return found


def _off_scale(cells: pd.Series, glance: pa.Array) -> list[tuple[str, str]]:
    """Numbers that lack the % sign of the others, or alone have it; and what may be meant."""
    if not matches(glance, r"^[-+]?[\d.,]+ ?[%％]$").any():
        return []
    words = pc.unique(to_words(cells)).drop_null()
    odd = words.filter(np.isnan(read_numbers(words)) & matches(words, r"^[-+]?[\d.]+ ?[%％]?$"))
    return [(w, w.rstrip(" %％") if w[-1] in "%％" else f"{w}%") for w in odd[:3].to_pylist()]


def _near_equals(counts: Mapping[str, int]) -> list[tuple[str, str]]:
    """Words that differ from a commoner one only in punctuation, each with that one."""
    groups = defaultdict(list)
    for word in sorted(counts, key=lambda word: (-counts[word], len(word), word)):
        if any(map(str.isalpha, word)):
            groups[_PUNCTUATION.sub("", spelling_key(word))].append(word)
    return [
        (word, usual)
        for usual, *others in groups.values()
        for word in others
        if spelling_key(word) != spelling_key(usual)
    ]
