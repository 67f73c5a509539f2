"""Split separated text into a header and columns of strings, stopping at the size limits."""

import csv
import io
import itertools
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from core.data.cells import tidy_word
from core.data.files import layout, limits
from core.data.files.dialects import Separated
from core.messages import N_, DataError

_HEAD_ROWS = 50
_HEAD_BYTES = 50_000
_BLOCK_BYTES = 4 * limits.MEGABYTE
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")

_OPEN_QUOTE = N_(
    "A quotation mark on or after line {line} is never closed, or a cell is far too long. "
    "Close or remove the quotation mark."
)
UNEVEN = N_(
    "Line {line} has {found} cells, but the header has {expected}: {text}. Put quotation marks "
    "around a cell that contains the separator, write ? for a missing one, or choose another "
    "separator or header line."
)


@dataclass(frozen=True)
class Cells:
    """Every filled row below the header, and the line on which each starts.

    `titles` are the lines above. `short` gives the number of cells on each line that ends early.
    """

    header: list[str]
    columns: list[pa.ChunkedArray]
    lines: np.ndarray
    header_line: int
    titles: dict[int, str]
    short: dict[int, int]

    def rows(self, positions: Iterable[int], width: int | None = None) -> list[list[str]]:
        """Tidied, with the first `width` cells of each."""
        chosen = [*positions]
        columns = [[column[p].as_py() for p in chosen] for column in self.columns[:width]]
        return [[tidy_word(cell or "") for cell in row] for row in zip(*columns, strict=True)]


@dataclass(frozen=True)
class _Record:
    cells: list[str]
    line: int
    start: int
    all_quoted: bool


def split(source: Separated, header_line: int | None, skip: Collection[int] = ()) -> Cells:
    """`header_line` counts from 1; 0 means that there is no header, and None that it is sought.

    The table does not start on a line to `skip`, and such a line may have any number of cells.
    """
    head = _without_doubled_tabs(source, _head(source, header_line or 1))
    rows = [[] if record.line in skip else record.cells for record in head]
    if not any(map(any, rows)):
        raise DataError(layout.NO_TABLE)
    top = layout.find_header(rows) if header_line is None else [*map(any, rows)].index(True)
    header, first, line = rows[top], top + 1, head[top].line
    # Programs that quote only text show in that way that a 0.5 in the first row is a name.
    is_text = head[top].all_quoted and not all(record.all_quoted for record in head[first:])
    is_sought = header_line is None and not is_text
    if header_line == 0 or (is_sought and layout.looks_like_data(header, rows[first:])):
        header, first, line = [""] * len(header), top, 0
    body = [row for row in rows[first:] if any(row)]
    if not body:
        raise DataError(layout.NO_TABLE)
    if _has_row_names(header, body):
        header = ["", *header]
    above = source.text[: head[top].start].decode().replace(source.delimiter, " ")
    titles = {
        above.count("\n", 0, found.start()) + 1: layout.excerpt([found[0]])
        for found in itertools.islice(re.finditer(r"\S.*", above), _HEAD_ROWS)
    }
    columns, lines, short = _Body(source, head[first], len(header), skip).read()
    return Cells(header, columns, lines, line, titles, short)


def turned(cells: Cells) -> tuple[Separated, list[int]]:
    """The table on its side, and the line of the file that each of its columns was."""
    limits.check_shape(len(cells.columns), len(cells.lines))
    names = [[name] if cells.header_line else [] for name in cells.header]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        name + column.to_pylist() for name, column in zip(names, cells.columns, strict=True)
    )
    lines = [line for line in (cells.header_line, *cells.lines.tolist()) if line]
    return Separated(text.getvalue().encode(), ",", ","), lines


def _head(source: Separated, first_line: int) -> list[_Record]:
    """The first filled records, with one blank record for each gap between them."""
    text, records = source.text, list[_Record]()
    gap = re.compile(f"[\\s{re.escape(source.delimiter)}]*\n".encode())
    start = 0
    for match in itertools.islice(_LINE.finditer(text), first_line - 1):
        start = match.end()
    line = first_line
    while start < len(text) and len(records) < _HEAD_ROWS:
        if len(records) > _HEAD_ROWS // 4 and start - records[0].start > _HEAD_BYTES:
            break
        if blank := gap.match(text, start):
            cells, end = list[str](), blank.end()
        else:
            cells, end = _record_at(source, start, line)
        all_quoted = text.count(source.quote.encode(), start, end) >= 2 * len(cells)
        records.append(_Record([*map(tidy_word, cells)], line, start, all_quoted))
        line, start = line + text.count(b"\n", start, end), end
    return records


def _without_doubled_tabs(source: Separated, head: list[_Record]) -> list[_Record]:
    """A second tab only lines cells up, if every row has as many filled cells as the shortest."""
    shortest = min((len(record.cells) for record in head if record.cells), default=0)
    filled = [replace(record, cells=[*filter(None, record.cells)]) for record in head]
    is_even = all(len(record.cells) in (0, shortest) for record in filled)
    return filled if source.separator == "\t" and is_even else head


def _record_at(source: Separated, start: int, line: int) -> tuple[list[str], int]:
    """The cells of the record that starts here, and where it ends."""
    end = start

    def take(match: re.Match[bytes]) -> str:
        nonlocal end
        end = match.end()
        if source.text.count(source.delimiter.encode(), start, end) > 10 * limits.MAX_COLUMNS:
            limits.check_shape(0, limits.MAX_COLUMNS + 1)
        return match[0].decode()

    lines = map(take, _LINE.finditer(source.text, start))
    try:
        return next(csv.reader(lines, delimiter=source.delimiter, quotechar=source.quote)), end
    except csv.Error:
        raise DataError(_OPEN_QUOTE, line=line) from None


def _has_row_names(header: list[str], body: list[list[str]]) -> bool:
    """R writes a name before each row, and nothing above those names."""
    one_longer = all(len(row) == len(header) + 1 for row in body) and any(row[-1] for row in body)
    return one_longer and len(header) > 1 and len({row[0] for row in body}) == len(body)


class _Body:
    """The rows below the header. Arrow reads the regular ones and hands over the others."""

    def __init__(
        self, source: Separated, first: _Record, width: int, skip: Collection[int]
    ) -> None:
        self.source, self.first, self.width, self.skip = source, first, width, skip
        self.start, self.quote = first.start, source.quote.encode()
        self.uneven: dict[int, list[str]] = {}
        self.error: DataError | None = None

    def read(self) -> tuple[list[pa.ChunkedArray], np.ndarray, dict[int, int]]:
        """The columns, each row's line, and the number of cells on each line that ends early."""
        limits.check_shape(0, self.width)
        table, is_filled = self._regular_rows()
        count = len(is_filled) + len(self.uneven)
        records = np.delete(np.arange(count), [*self.uneven])[is_filled]
        uneven = {r: cells for r, cells in self.uneven.items() if any(map(str.strip, cells))}
        if uneven:
            padded = [
                [cells[place] or None if place < len(cells) else None for cells in uneven.values()]
                for place in range(self.width)
            ]
            table = pa.concat_tables([table, pa.table(padded, schema=table.schema)])
            records = np.append(records, [*uneven])
            table, records = table.take(records.argsort()), np.sort(records)
        self._check_last_quote(table)
        lines = self._lines(table, records, count)
        short = {
            int(lines[records.searchsorted(record)]): len(cells)
            for record, cells in uneven.items()
            if len(cells) < self.width
        }
        return table.columns, lines, short

    def _lines(self, table: pa.Table, records: np.ndarray, count: int) -> np.ndarray:
        """Arrow counts records: it passes over empty lines, and a cell may run over several."""
        is_end = np.frombuffer(self.source.text, np.uint8)[self.start :] == ord("\n")
        if np.count_nonzero(is_end[:-1]) + 1 == count:
            return records + self.first.line
        ends = np.flatnonzero(is_end)
        lengths = np.diff(ends, prepend=-1, append=len(self.source.text) - self.start)
        lines = np.flatnonzero(lengths > 1) + self.first.line
        if len(lines) > count:
            breaks = np.zeros(len(table), int)
            for column in table.columns:
                breaks += pc.count_substring_regex(column, "\n+").fill_null(0).to_numpy()
            records = records + np.cumsum(breaks) - breaks
        return lines.take(records, mode="clip")

    def _regular_rows(self) -> tuple[pa.Table, np.ndarray]:
        """The filled rows of the right width, and which of all rows of that width they are."""
        names = [str(place) for place in range(self.width)]
        schema = pa.schema(dict.fromkeys(names, pa.large_string()))
        batches, filled, rows = [], [np.zeros(0, dtype=bool)], 0
        try:
            for batch in pyarrow.csv.open_csv(
                pa.BufferReader(pa.py_buffer(self.source.text)[self.start :]),
                pyarrow.csv.ReadOptions(
                    column_names=names, use_threads=False, block_size=_BLOCK_BYTES
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.source.delimiter,
                    quote_char=self.source.quote,
                    newlines_in_values=self.quote in self.source.text,
                    invalid_row_handler=self._keep_uneven,
                ),
                pyarrow.csv.ConvertOptions(
                    column_types=schema,
                    check_utf8=False,
                    null_values=[""],
                    strings_can_be_null=True,
                ),
            ):
                filled.append(_filled_rows(batch))
                batches.append(batch if filled[-1].all() else batch.filter(filled[-1]))
                rows += len(batches[-1])
                limits.check_shape(rows + len(self.uneven), self.width)
        except pa.ArrowInvalid:
            raise self.error or DataError(_OPEN_QUOTE, line=self._line_of("")) from None
        return pa.Table.from_batches(batches, schema), np.concatenate(filled)

    def _keep_uneven(self, row: pyarrow.csv.InvalidRow) -> str:
        # Arrow swallows an exception that is raised here.
        try:
            self.uneven[row.number - 1] = self._cells_of(row.text)
            limits.check_shape(len(self.uneven), self.width)
        except DataError as error:
            self.error = error
            return "error"
        return "skip"

    def _cells_of(self, text: str) -> list[str]:
        delimiter = self.source.delimiter
        if self.source.separator in (",", "，"):
            # A Chinese keyboard gives both commas, and hand-typed rows mix them.
            mixed = re.sub("[,，]", delimiter, text)
            text = mixed if mixed.count(delimiter) == self.width - 1 else text
        dialect = {"delimiter": delimiter, "quotechar": self.source.quote, "strict": True}
        try:
            cells = next(csv.reader(io.StringIO(text), **dialect))  # type: ignore[arg-type]
        except csv.Error:
            raise DataError(_OPEN_QUOTE, line=self._line_of(text)) from None
        is_long = any(map(str.strip, cells[self.width :]))
        if is_long and delimiter == "\t" and len(filled := [*filter(None, cells)]) == self.width:
            return filled
        # Between spaces an empty cell leaves no trace, so nothing tells which one is missing.
        is_remark = len(cells) == 1 and self.width > 2
        is_unplaceable = self.source.separator == " " and 0 < len(cells) < self.width
        if is_long or (is_unplaceable and not is_remark):
            line = self._line_of(text, whole=True)
            shown = text.replace(delimiter, self.source.separator)
            if line in self.skip:
                return [shown]
            values = {"found": len(cells), "expected": self.width, "text": layout.excerpt([shown])}
            raise DataError(UNEVEN, line=line, **values)
        return cells[: self.width]

    def _check_last_quote(self, table: pa.Table) -> None:
        """A quotation that is never closed takes in the rest of the file, as one last cell."""
        cell = (table.columns[-1][-1].as_py() if len(table) else None) or ""
        written = self.quote + cell.encode().replace(self.quote, 2 * self.quote)
        if "\n" in cell and self.source.text.endswith(written):
            raise DataError(_OPEN_QUOTE, line=self._line_of(cell))

    def _line_of(self, text: str, whole: bool = False) -> int:
        """Where a record starts. Without `whole`, the text may be any part of one."""
        edge = b"\n" * whole
        found = (edge + self.source.text + edge).find(edge + text.encode() + edge, self.start)
        place = max(found, self.start)
        return self.source.text.count(b"\n", 0, place) + 1


def _filled_rows(batch: pa.RecordBatch) -> np.ndarray:
    blank = np.arange(len(batch))
    for column in batch.columns:
        if not len(blank):
            break
        cells = column if len(blank) == len(batch) else column.take(blank)
        is_blank = pc.utf8_is_space(cells).fill_null(True)
        blank = blank[is_blank.to_numpy(zero_copy_only=False)]
    filled = np.ones(len(batch), dtype=bool)
    filled[blank] = False
    return filled
