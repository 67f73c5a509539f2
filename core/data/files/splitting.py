"""Split separated text into a header and columns of strings, stopping at the size limits."""

import csv
import io
import itertools
import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from core.data.cells import tidy_word
from core.data.files import layout, limits
from core.data.files.dialects import Separated
from core.messages import N_, DataError, Message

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
    header: list[str]
    columns: list[pa.ChunkedArray]
    header_line: int
    notes: list[Message]


@dataclass(frozen=True)
class _Record:
    cells: list[str]
    line: int
    start: int
    all_quoted: bool


def split(source: Separated, header_line: int | None) -> Cells:
    """`header_line` counts from 1; 0 means that there is no header, and None that it is sought."""
    head = _head(source, header_line or 1)
    rows = [record.cells for record in head]
    if not any(map(any, rows)):
        raise DataError(layout.NO_TABLE)
    notes = []
    top = layout.find_header(rows) if header_line is None else [*map(any, rows)].index(True)
    if titles := [layout.excerpt(row) for row in rows[:top] if any(row)]:
        template = N_("Set aside above the header: {text}")
        notes.append(Message(template, {"text": layout.excerpt([" / ".join(titles)])}))

    header, first, line = rows[top], top + 1, head[top].line
    # Programs that quote only text show in that way that a 0.5 in the first row is a name.
    is_text = head[top].all_quoted and not all(record.all_quoted for record in head[first:])
    is_sought = header_line is None and not is_text
    if header_line == 0 or (is_sought and layout.looks_like_data(header, rows[first:])):
        header, first, line = [""] * len(header), top, 0
        notes.append(Message(N_("The first row holds values, so the columns were numbered.")))
    elif first < len(rows) and layout.is_decoration(rows[first], rows[first + 1 :]):
        template = N_("Set aside below the header: {text}")
        notes.append(Message(template, {"text": layout.excerpt(rows[first])}))
        first += 1
    body = [row for row in rows[first:] if any(row)]
    if not body:
        raise DataError(layout.NO_TABLE)
    if _has_row_names(header, body):
        header = ["", *header]
    columns = _Body(source, head[first].start, len(header), notes).columns()
    return Cells(header, columns, line, notes)


def first_cells(source: Separated) -> list[str]:
    """The first record that is not blank."""
    return next((record.cells for record in _head(source, 1) if any(record.cells)), [])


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
        all_quoted = text.count(b'"', start, end) >= 2 * len(cells)
        records.append(_Record([*map(tidy_word, cells)], line, start, all_quoted))
        line, start = line + text.count(b"\n", start, end), end
    return records


def _record_at(source: Separated, start: int, line: int) -> tuple[list[str], int]:
    """The cells of the record that starts here, and where it ends."""
    end = start

    def take(match: re.Match[bytes]) -> str:
        nonlocal end
        end = match.end()
        if source.text.count(source.delimiter.encode(), start, end) > 100 * limits.MAX_COLUMNS:
            limits.check_shape(0, limits.MAX_COLUMNS + 1)
        return match[0].decode()

    lines = map(take, _LINE.finditer(source.text, start))
    try:
        return next(csv.reader(lines, delimiter=source.delimiter)), end
    except csv.Error:
        raise DataError(_OPEN_QUOTE, line=line) from None


def _has_row_names(header: list[str], body: list[list[str]]) -> bool:
    """R writes a name before each row, and nothing above those names."""
    one_longer = all(len(row) == len(header) + 1 for row in body) and any(row[-1] for row in body)
    return one_longer and len(header) > 1 and len({row[0] for row in body}) == len(body)


class _Body:
    """The rows below the header. Arrow reads the regular ones and hands over the others."""

    def __init__(self, source: Separated, start: int, width: int, notes: list[Message]) -> None:
        self.source, self.start, self.width, self.notes = source, start, width, notes
        self.uneven: dict[int, list[str]] = {}
        self.error: DataError | None = None

    def columns(self) -> list[pa.ChunkedArray]:
        limits.check_shape(0, self.width)
        table, positions = self._regular_rows()
        if self.uneven:
            table = self._with_uneven_rows(table, positions)
        self._check_last_quote(table)
        return table.columns

    def _regular_rows(self) -> tuple[pa.Table, np.ndarray]:
        """The filled rows of the right width, and their places among all rows of that width."""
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
                    newlines_in_values=b'"' in self.source.text,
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
        return pa.Table.from_batches(batches, schema), np.flatnonzero(np.concatenate(filled))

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
        try:
            cells = next(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True))
        except csv.Error:
            raise DataError(_OPEN_QUOTE, line=self._line_of(text)) from None
        # Between spaces an empty cell leaves no trace, so nothing tells which one is missing.
        is_short = 0 < len(cells) < self.width and not self._is_remark(cells)
        unplaceable = self.source.separator == " " and is_short
        if unplaceable or any(map(str.strip, cells[self.width :])):
            shown = layout.excerpt([text.replace(delimiter, self.source.separator)])
            line = self._line_of(text, whole=True)
            raise DataError(UNEVEN, line=line, found=len(cells), expected=self.width, text=shown)
        return cells[: self.width]

    def _with_uneven_rows(self, table: pa.Table, positions: np.ndarray) -> pa.Table:
        """Put the uneven rows back in their places, padded. Lone remarks at the end stay out."""
        places = np.fromiter(self.uneven, dtype=np.int64)
        regular_before = places - np.arange(len(places))
        kept = [
            (before, cells)
            for before, cells in zip(regular_before, self.uneven.values(), strict=True)
            if any(map(str.strip, cells))
        ]
        last = positions[-1] if len(positions) else np.inf
        remarks: list[str] = []
        while kept and kept[-1][0] > last and self._is_remark(kept[-1][1]):
            remarks = kept.pop()[1] + remarks
        if remarks:
            self.notes.append(Message(layout.BELOW_TABLE, {"text": layout.excerpt(remarks)}))
        if short := [cells for _, cells in kept if len(cells) < self.width]:
            template = N_("Rows that end early: {count}. Their last cells count as missing: {text}")
            values = {"count": len(short), "text": layout.excerpt(short[0])}
            self.notes.append(Message(template, values))
        columns = [
            [cells[place] or None if place < len(cells) else None for _, cells in kept]
            for place in range(self.width)
        ]
        order = np.concatenate([[before for before, _ in kept], positions]).argsort(kind="stable")
        return pa.concat_tables([pa.table(columns, schema=table.schema), table]).take(order)

    def _is_remark(self, cells: list[str]) -> bool:
        return len(cells) == 1 and self.width > 2

    def _check_last_quote(self, table: pa.Table) -> None:
        """A quotation that is never closed takes in the rest of the file, as one last cell."""
        cell = (table.columns[-1][-1].as_py() if len(table) else None) or ""
        if "\n" in cell and self.source.text.endswith(b'"' + cell.replace('"', '""').encode()):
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
