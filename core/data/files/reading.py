"""Read a table from a file or from pasted text, as people really save them."""

import os
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import IO, Any, Literal, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.checks import check_choice, check_whole, listed
from core.data.cells import parse_words, tidy
from core.data.files import declarations, dialects, doubts, layout, limits, strays, workbooks
from core.data.files.declarations import Declared
from core.data.files.doubts import Doubt
from core.data.files.formulas import unguard
from core.data.files.splitting import Cells, split, turned
from core.data.files.summaries import find_summaries
from core.data.numerals import (
    AMBIGUOUS,
    NUMBER_LIKE,
    DecimalMark,
    decimal_marks,
    matches,
    shared_unit,
)
from core.messages import N_, DataError, Message

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]

_DECIMAL_SAMPLE = 2_000
_COLUMNS_SAMPLED = 200
_FIRST_SHOWN, _LAST_SHOWN, _ASIDE_SHOWN = 3, 2, 8

UNCLEAR_COMMA = N_(
    "In {value} (column {column}, row {row}) the comma may be a decimal mark or may separate "
    "thousands. Choose the decimal mark."
)
POINT_ASSUMED = N_(
    "{value} in column {column} was read with a point as the decimal mark and commas between "
    "thousands. If that is wrong, choose the decimal mark."
)


@dataclass(frozen=True)
class Line:
    """A line of the file. A title is one cell, and any other line has one for each column."""

    number: int
    cells: tuple[str, ...]
    use: Literal["names", "row", "aside"]
    reason: str = ""


@dataclass(frozen=True, eq=False)
class Reading:
    """A table, how it was read, and a note on everything that was set aside, renamed or doubted.

    `shown` are the first and last lines, and some of those set aside. `row_origins` and
    `column_origins` say where each came from: n is line n of the file, and -n its nth column.
    """

    frame: pd.DataFrame
    notes: tuple[Message, ...]
    header: int
    shown: tuple[Line, ...]
    doubts: tuple[Doubt, ...]
    row_origins: np.ndarray
    column_origins: tuple[int, ...]
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Choices:
    decimal: DecimalMark | None
    header: int | None
    keep: Collection[int]
    skip: Collection[int]
    turn: bool | None
    spellings: Mapping[int, Mapping[str, str | None]]
    declared: Declared = field(default_factory=Declared)


def read_table(source: Source, sheet: str | int | None = None, **options: Any) -> pd.DataFrame:
    """A CSV, text, Excel, ARFF or Orange table, with numbers as numbers and missing cells as NA.

    `source` is a path, bytes, an open file, or text of more than one line. For the options, and
    for what was set aside, see `read_with_notes`.
    """
    return read_with_notes(source, sheet, **options).frame


def read_with_notes(
    source: Source,
    sheet: str | int | None = None,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: DecimalMark | None = None,
    header: int | None = None,
    keep: Collection[int] = (),
    skip: Collection[int] = (),
    turn: bool | None = None,
    spellings: Mapping[int, Mapping[str, str | None]] | None = None,
) -> Reading:
    """Read a table. An option that is None is worked out from the content.

    `sheet` is a name, or a position from 0. `header` is the line of the column names, counted
    from 1, or 0 if there is none. The separator " " stands for runs of spaces. The lines in `keep`
    are rows and those in `skip` are not. `turn` makes rows of the file's columns, which then count
    as its lines. `spellings` maps a column's number, from 1, to {as written: as read, or None}.
    """
    check_whole(0, header=header or 0)
    check_choice(decimal, (None, *get_args(DecimalMark)))
    choices = _Choices(decimal, header, keep, skip, turn, spellings or {})
    content = _content(source)
    if isinstance(content, bytes) and workbooks.is_workbook(content):
        found = workbooks.read_sheet(content, sheet)
        try:
            reading = _read(dialects.Separated(found.csv, ",", ","), choices, is_guarded=False)
        except DataError as error:
            raise workbooks.SheetError(error, found.name, found.all_names) from None
        notes = (*found.notes, *reading.notes)
        return replace(reading, notes=notes, sheet=found.name, sheets=found.all_names)
    unsure: list[Doubt] = []
    if isinstance(content, bytes):
        text, read_as = dialects.to_utf8(content, encoding)
        unsure = [] if encoding else doubts.of_encoding(dialects.rival_spellings(content, read_as))
    else:
        # Text from a browser can hold half an emoji.
        text, read_as = content.encode(errors="replace"), None
    text, declared = declarations.take(dialects.plain_lines(text))
    separated = dialects.separate(text, separator or declared.separator)
    if declared.names:
        choices = replace(choices, header=declared.header, turn=False, declared=declared)
    reading = _read(separated, choices, is_guarded=b"'" in separated.text)
    return replace(
        reading,
        notes=(*(doubt.message for doubt in unsure), *reading.notes),
        doubts=(*unsure, *reading.doubts),
        separator=separated.separator,
        encoding=read_as,
    )


def _content(source: Source) -> bytes | str:
    content: bytes | str
    if isinstance(source, bytes | bytearray) or (isinstance(source, str) and "\n" in source):
        content = bytes(source) if isinstance(source, bytearray) else source
    elif isinstance(source, str | os.PathLike):
        try:
            with open(source, "rb") as file:
                content = file.read(limits.MAX_BYTES + 1)
        except OSError as error:
            template = N_("The file {name} cannot be opened: {reason}.")
            raise DataError(template, name=os.fspath(source), reason=error.strerror) from None
    elif hasattr(source, "read"):
        content = source.read(limits.MAX_BYTES + 1)
    else:
        template = N_("A table cannot be read from {kind}. Give a path, bytes, a file or text.")
        raise DataError(template, kind=type(source).__name__)
    limits.check_bytes(len(content))
    return content


def _read(text: dialects.Separated, choices: _Choices, is_guarded: bool) -> Reading:
    separator, former_lines = text.separator, []
    if choices.turn:
        text, former_lines = turned(split(text, None))
    cells = split(text, choices.header, {*choices.skip, *choices.declared.lines})
    if is_guarded:
        names = unguard(pa.array(cells.header, pa.string())).to_pylist()
        cells = replace(cells, header=names, columns=[*map(unguard, cells.columns)])
    if declared := choices.declared.names:
        declarations.check_width(declared, len(cells.header))
        cells = replace(cells, header=[*declared])
    reading = _interpret(cells, choices, separator)
    if not choices.turn:
        return reading
    origins = tuple(former_lines[-origin - 1] for origin in reading.column_origins)
    return replace(reading, row_origins=-reading.row_origins, column_origins=origins)


def _interpret(cells: Cells, choices: _Choices, separator: str) -> Reading:
    declared = choices.declared
    aside = {} if declared.names else strays.find_strays(cells)
    aside |= dict.fromkeys(_positions(cells, choices.skip), strays.CHOSEN)
    aside |= dict.fromkeys(_positions(cells, declared.lines), strays.DECLARATION)
    kept = _positions(cells, choices.keep)
    aside = {position: reason for position, reason in aside.items() if position not in kept}

    places, names, notes, frame = _parsed(cells, aside, choices, separator)
    rows = np.delete(np.arange(len(cells.lines)), [*aside])
    sure, unsure = ([], []) if declared.names else find_summaries(frame)
    if summaries := [position for position in rows[sure].tolist() if position not in kept]:
        aside |= dict.fromkeys(summaries, strays.SUMMARY)
        places, names, notes, frame = _parsed(cells, aside, choices, separator)
    frame.attrs = declared.for_frame(names)

    found = [] if declared.names or choices.turn is not None else doubts.of_layout(cells)
    if choices.header is None and not found:
        found += doubts.of_header(cells)
    found += [doubts.of_summary(cells, p) for p in rows[unsure].tolist() if p not in kept]
    rows = np.delete(np.arange(len(cells.lines)), [*aside])
    worded = set(frame.select_dtypes("str").columns[:_COLUMNS_SAMPLED])
    for place, name in zip(places, names, strict=True):
        if name in worded:
            settled = choices.spellings.get(place + 1, {})
            found += doubts.of_words(cells.columns[place], frame[name], place + 1, settled)
    notes = [*strays.notes(cells, aside, bool(declared.names)), *notes]
    return Reading(
        frame,
        (*notes, *(doubt.message for doubt in found)),
        cells.header_line,
        _shown(
            replace(cells, columns=[cells.columns[p] for p in places]), names, rows, aside, kept
        ),
        tuple(found),
        cells.lines[rows],
        tuple(-place - 1 for place in places),
    )


def _positions(cells: Cells, lines: Collection[int]) -> list[int]:
    return np.flatnonzero(np.isin(cells.lines, [*lines])).tolist() if lines else []


def _parsed(
    cells: Cells, aside: Collection[int], choices: _Choices, separator: str
) -> tuple[list[int], list[str], list[Message], pd.DataFrame]:
    """The columns that are not empty, their names, notes on them, and the table."""
    columns = cells.columns
    if aside:
        is_row = pa.array(~np.isin(np.arange(len(cells.lines)), [*aside]))
        columns = [column.filter(is_row) for column in columns]
    places = [
        place
        for place, (name, column) in enumerate(zip(cells.header, columns, strict=True))
        if name or tidy(column[:1]).null_count == 0 or tidy(column).null_count < len(column)
    ]
    if not places or not len(columns[0]):
        raise DataError(layout.NO_TABLE)
    names, renamed = layout.unique_names([" ".join(cells.header[p].split()) for p in places])
    table = dict(zip(names, (columns[place] for place in places), strict=True))
    notes: list[Message] = []
    decimal = choices.decimal
    if decimal is None and separator != ",":
        decimal = _decimal_mark(table, separator, notes)

    def parse(place: int) -> Any:
        words, spellings = columns[place], choices.spellings.get(place + 1, {})
        for written, meant in spellings.items():
            is_written = pc.equal(tidy(words), written).fill_null(False)
            words = pc.if_else(is_written, pa.scalar(meant, words.type), words)
        if (categories := choices.declared.categories.get(place)) is not None:
            return declarations.as_categories(words, categories)
        return parse_words(words, decimal, [*filter(None, spellings.values())])

    # Arrow releases the interpreter lock, so columns are parsed side by side.
    with ThreadPoolExecutor(min(pa.cpu_count(), 8)) as pool:
        parsed = dict(zip(names, pool.map(parse, places), strict=True))
    units = [
        f"{name} ({unit})"
        for name in names[:_COLUMNS_SAMPLED]
        if parsed[name].dtype.kind in "if"
        if (unit := shared_unit(tidy(table[name][:50].combine_chunks())))
    ]
    if units:
        template = N_("Read as numbers, without their units: {names}.")
        notes.append(Message(template, {"names": listed(units)}))
    return places, names, [*notes, *renamed], pd.DataFrame(parsed, copy=False)


def _shown(
    cells: Cells, names: Sequence[str], rows: np.ndarray, aside: Mapping[int, str], kept: list[int]
) -> tuple[Line, ...]:
    titles = [*cells.titles.items()][-_ASIDE_SHOWN:]
    lines = [Line(number, (text,), "aside", strays.TITLE) for number, text in titles]
    lines.append(Line(cells.header_line, tuple(names), "names"))
    strayed = sorted(aside)
    chosen = {*rows[:_FIRST_SHOWN].tolist(), *rows[-_LAST_SHOWN:].tolist(), *kept}
    chosen |= {*strayed[:_ASIDE_SHOWN], *strayed[-_ASIDE_SHOWN:]}
    # A lone hidden row would take as much room as the gap that stands for it.
    positions = sorted(chosen | {p + 1 for p in chosen if p + 2 in chosen})
    for position, row in zip(positions, cells.rows(positions), strict=True):
        reason = aside.get(position, "")
        number = int(cells.lines[position])
        lines.append(Line(number, tuple(row), "aside" if reason else "row", reason))
    return tuple(lines)


def _decimal_mark(
    table: dict[str, pa.ChunkedArray], separator: str, notes: list[Message]
) -> DecimalMark | None:
    """The mark that the whole file uses; None leaves the choice to each column."""
    marks: set[DecimalMark] = set()
    unclear_cells = []
    for name, column in [*table.items()][:_COLUMNS_SAMPLED]:
        words = tidy(column[:_DECIMAL_SAMPLE].combine_chunks())
        if matches(words, NUMBER_LIKE).sum() > (len(words) - words.null_count) / 2:
            marks |= decimal_marks(words)
            if (unclear := matches(words, AMBIGUOUS)).any():
                row = int(unclear.argmax())
                unclear_cells.append({"column": name, "row": row + 1, "value": words[row].as_py()})
    if marks == {","}:
        notes.append(Message(N_("Commas in numbers were read as decimal marks.")))
        return ","
    for doubt in unclear_cells if not marks else ():
        if "," in doubt["value"] and separator == ";":
            raise DataError(UNCLEAR_COMMA, **doubt)
        if "," in doubt["value"] or separator == ";":
            notes.append(Message(POINT_ASSUMED, doubt))
    return None
