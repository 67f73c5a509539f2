"""Read a table from a file or from pasted text, as people really save them."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, Any, get_args

import pandas as pd
import pyarrow as pa

from core.checks import check_choice, check_whole
from core.data.cells import parse_words, tidy, tidy_word
from core.data.files import dialects, layout, limits, workbooks
from core.data.files.formulas import unguard
from core.data.files.splitting import Cells, split
from core.data.numerals import AMBIGUOUS, NUMBER_LIKE, DecimalMark, decimal_marks, matches
from core.messages import N_, DataError, Message

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]

_DECIMAL_SAMPLE = 2_000

UNCLEAR_COMMA = N_(
    "In {value} (column {column}, row {row}) the comma may be a decimal mark or may separate "
    "thousands. Choose the decimal mark."
)
POINT_ASSUMED = N_(
    "{value} in column {column} was read with a point as the decimal mark and commas between "
    "thousands. If that is wrong, choose the decimal mark."
)


@dataclass(frozen=True, eq=False)
class Reading:
    """A table, how it was read, and a note on everything that was set aside or renamed."""

    frame: pd.DataFrame
    notes: tuple[Message, ...]
    header: int
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def read_table(source: Source, sheet: str | int | None = None, **options: Any) -> pd.DataFrame:
    """A CSV, TSV, TXT or Excel table, with numbers as numbers and missing cells as NA.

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
) -> Reading:
    """Read a table. An option that is None is worked out from the content.

    `sheet` is a name, or a position from 0. `header` is the line of the column names, counted
    from 1, or 0 if there is none. The separator " " stands for runs of spaces.
    """
    check_whole(0, header=header or 0)
    check_choice(decimal, (None, *get_args(DecimalMark)))
    content = _content(source)
    if isinstance(content, bytes) and workbooks.is_workbook(content):
        found = workbooks.read_sheet(content, sheet)
        try:
            reading = _interpret(
                split(dialects.Separated(found.csv, ",", ","), header), decimal, ","
            )
        except DataError as error:
            raise workbooks.SheetError(error, found.name, found.all_names) from None
        notes = (*found.notes, *reading.notes)
        return replace(reading, notes=notes, sheet=found.name, sheets=found.all_names)
    if isinstance(content, bytes):
        content, encoding = dialects.to_utf8(content, encoding)
    else:
        # Text from a browser can hold half an emoji.
        content, encoding = content.encode(errors="replace"), None
    text = dialects.separate(content, separator)
    cells = split(text, header)
    if b"'" in text.text:
        names = unguard(pa.array(cells.header, pa.string())).to_pylist()
        cells = replace(cells, header=names, columns=[*map(unguard, cells.columns)])
    reading = _interpret(cells, decimal, text.separator)
    return replace(reading, separator=text.separator, encoding=encoding)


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


def _interpret(cells: Cells, decimal: DecimalMark | None, separator: str) -> Reading:
    notes = list(cells.notes)
    kept = [
        (" ".join(name.split()), column)
        for name, column in zip(cells.header, cells.columns, strict=True)
        if name or tidy(column).null_count < len(column)
    ]
    if not kept or not len(kept[0][1]):
        raise DataError(layout.NO_TABLE)
    names, renamed = layout.unique_names([name for name, _ in kept])
    columns = [column for _, column in kept]
    last_row = [tidy_word(column[-1].as_py() or "") for column in columns]
    if len(columns[0]) > 2 and layout.is_total(last_row):
        notes.append(Message(layout.BELOW_TABLE, {"text": layout.excerpt(last_row)}))
        columns = [column[:-1] for column in columns]
    table = dict(zip(names, columns, strict=True))
    if decimal is None and separator != ",":
        decimal = _decimal_mark(table, separator, notes)
    # Arrow releases the interpreter lock, so columns are parsed side by side.
    with ThreadPoolExecutor(min(pa.cpu_count(), 8)) as pool:
        values = pool.map(partial(parse_words, decimal=decimal), columns)
        parsed = dict(zip(names, values, strict=True))
    return Reading(pd.DataFrame(parsed, copy=False), (*notes, *renamed), cells.header_line)


def _decimal_mark(
    table: dict[str, pa.ChunkedArray], separator: str, notes: list[Message]
) -> DecimalMark | None:
    """The mark that the whole file uses; None leaves the choice to each column."""
    marks: set[DecimalMark] = set()
    doubts = []
    for name, column in table.items():
        words = tidy(column[:_DECIMAL_SAMPLE].combine_chunks())
        if matches(words, NUMBER_LIKE).sum() > (len(words) - words.null_count) / 2:
            marks |= decimal_marks(words)
            if (unclear := matches(words, AMBIGUOUS)).any():
                row = int(unclear.argmax())
                doubts.append({"column": name, "row": row + 1, "value": words[row].as_py()})
    if marks == {","}:
        notes.append(Message(N_("Commas in numbers were read as decimal marks.")))
        return ","
    for doubt in doubts if not marks else ():
        if "," in doubt["value"] and separator == ";":
            raise DataError(UNCLEAR_COMMA, **doubt)
        if "," in doubt["value"] or separator == ";":
            notes.append(Message(POINT_ASSUMED, doubt))
    return None
