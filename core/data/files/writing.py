"""Write a table so that Excel shows it as it is here and `read_table` reads it back the same."""

import codecs
import io
import math
import tempfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from core.data.cells import is_number_dtype, to_text, to_words
from core.data.files.formulas import guard
from core.messages import N_, DataError

# Stands in the first cell of a row with no values, which would otherwise be read as a gap.
_EMPTY_ROW = "N/A"
_BATCH_ROWS = 2_000
_MAX_CELL_UNITS = 32_767
# Excel counts UTF-16 units, of which these characters take two.
_ASTRAL = "[\U00010000-\U0010ffff]"


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs to show Chinese. The index is left out."""
    columns = [
        pa.array(cells, from_pandas=True) if is_number_dtype(cells) else guard(to_words(cells))
        for _, cells in _with_empty_rows_marked(frame).items()
    ]
    names = guard(pa.array(map(str, frame.columns), pa.string())).to_pylist()
    output = io.BytesIO()
    output.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(pa.table(columns, names=names), output)
    return output.getvalue()


def to_workbook(frame: pd.DataFrame) -> bytes:
    """An .xlsx file in which numbers are numbers and all else is text, never a formula or link."""
    check_fits_workbook(frame)
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            return _workbook(frame, {"constant_memory": True, "tmpdir": folder})
    except OSError, FileCreateError:
        # The disk is full. Memory is the second choice, because it takes over 200 bytes a cell.
        return _workbook(frame, {"in_memory": True})


def _workbook(frame: pd.DataFrame, options: dict[str, object]) -> bytes:
    names = [*map(str, frame.columns)]
    columns = [
        pa.array(cells.astype("float64")) if is_number_dtype(cells) else to_words(cells)
        for _, cells in frame.items()
    ]
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, options) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        # The text format keeps `=1+1` from becoming a formula when its cell is edited.
        as_text = book.add_format({"num_format": "@"})
        for place, column in enumerate(columns):
            sheet.set_column(place, place, 14, None if column.type == pa.float64() else as_text)
            _write_cell(sheet, 0, place, names[place])
        batches = pa.table(columns, names=names).to_batches(_BATCH_ROWS)
        rows = (
            row for b in batches for row in zip(*(c.to_pylist() for c in b.columns), strict=True)
        )
        for number, row in enumerate(rows, start=1):
            for place, value in enumerate(row if row.count(None) < len(row) else [_EMPTY_ROW]):
                _write_cell(sheet, number, place, value)
    return output.getvalue()


def check_fits_workbook(frame: pd.DataFrame) -> None:
    """Excel would cut a very long cell short."""
    if (too_long := _too_long(pd.Series([*map(str, frame.columns)], dtype="str"))).any():
        template = N_("The name of column {place} is too long for an Excel cell. Download CSV.")
        raise DataError(template, place=int(too_long.argmax()) + 1)
    for name, cells in frame.select_dtypes(exclude="number").items():
        if (too_long := _too_long(to_text(cells))).any():
            template = N_("Row {row} of {column} is too long for an Excel cell. Download CSV.")
            raise DataError(template, row=int(too_long.argmax()) + 1, column=name)


def _too_long(texts: pd.Series) -> np.ndarray:
    units = texts.str.len().to_numpy(copy=True)
    doubtful = units > _MAX_CELL_UNITS / 2
    units[doubtful] += texts[doubtful].str.count(_ASTRAL).to_numpy()
    return units > _MAX_CELL_UNITS


class _ExactFloat(float):
    """XlsxWriter formats numbers to 16 digits, and some floats need 17."""

    def __format__(self, spec: str) -> str:
        return repr(float(self)).removesuffix(".0")


def _write_cell(sheet: Worksheet, row: int, column: int, value: str | float | None) -> None:
    if isinstance(value, str):
        if value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would take this for its own markup and write it unescaped.
            sheet.write_rich_string(row, column, value[:1], value[1:2], value[2:])
        else:
            sheet.write_string(row, column, value)
    elif value is not None and math.isfinite(value):
        sheet.write_number(row, column, _ExactFloat(value))
    elif value is not None and math.isinf(value):
        sheet.write_string(row, column, str(value))


def _with_empty_rows_marked(frame: pd.DataFrame) -> pd.DataFrame:
    empty = frame.isna().all(axis="columns")
    if not empty.any() or not len(frame.columns):
        return frame
    marked = frame.copy(deep=False)
    marked.isetitem(0, to_text(frame.iloc[:, 0]).mask(empty, _EMPTY_ROW).array)
    return marked
