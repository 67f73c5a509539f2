"""Open Excel workbooks without trusting their size."""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from dataclasses import dataclass
from typing import Any

from xlsxwriter.utility import xl_col_to_name

from core.checks import listed
from core.data.files import limits, sheet_export
from core.messages import N_, DataError, Message

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OUT_OF_ROOM = re.compile(rb"memory allocation|limit exceeded")
_PATIENCE_SECONDS = 120
# A sheet's rectangle includes its titles and gaps, which the table's own limits do not count.
_MAX_SHEET_CELLS = limits.MAX_CELLS + 50 * limits.MAX_COLUMNS + limits.MAX_ROWS

_DAMAGED = N_(
    "The file cannot be opened as an Excel workbook. It may be damaged, protected by a password "
    "or of another kind. Save it again as .xlsx or CSV."
)
_TOO_LARGE = N_(
    "Unpacked, the workbook is too large: the limits are {rows} rows, {columns} columns, {cells} "
    "cells and {size} MB. Keep a smaller part, and delete stray cells far from the table."
)
_HIDDEN_ROWS = N_("Rows hidden or filtered out in Excel were read too, {count:,} in all: {places}.")
_HIDDEN_COLUMNS = N_("Columns hidden in Excel were read too, {count:,} in all: {places}.")
_PLACES_LISTED = 8


@dataclass(frozen=True)
class Sheet:
    name: str
    csv: bytes
    all_names: tuple[str, ...]
    notes: tuple[Message, ...]


class SheetError(DataError):
    """One sheet cannot be read, but another of `sheets` may be."""

    def __init__(self, error: DataError, sheet: str | None, sheets: tuple[str, ...]) -> None:
        super().__init__(error.message.template, **error.message.values)
        self.sheet, self.sheets = sheet, sheets


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_sheet(content: bytes, wanted: str | int | None) -> Sheet:
    """A sheet by name or position; by default the first that holds a table."""
    if content.startswith(_ZIP) and _inflates_too_far(content):
        raise _too_large()
    arguments = json.dumps([wanted, _MAX_SHEET_CELLS, 4 * limits.MAX_BYTES])
    try:
        export = subprocess.run(
            [sys.executable, "-P", sheet_export.__file__, arguments],
            input=content,
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise _too_large() from None
    *descriptions, table = export.stdout.split(b"\n", 2)
    book = {key: value for line in descriptions for key, value in json.loads(line).items()}
    if export.returncode == sheet_export.TOO_LARGE or _OUT_OF_ROOM.search(export.stderr):
        sheets = tuple(book.get("sheets", ()))
        raise SheetError(_too_large(), book.get("sheet"), sheets)
    if export.returncode:
        raise DataError(_DAMAGED)
    if book["sheet"] is None:
        raise DataError(
            N_("The workbook has no sheet called {name}. Choose one of: {names}."),
            name=wanted,
            names=", ".join(book["sheets"]),
        )
    return Sheet(book["sheet"], table, tuple(book["sheets"]), _hidden_notes(book))


def _hidden_notes(book: dict[str, Any]) -> tuple[Message, ...]:
    letters = [xl_col_to_name(place - 1) for place in book.get("hidden_columns", ())]
    hidden = {_HIDDEN_ROWS: book.get("hidden_rows", ()), _HIDDEN_COLUMNS: letters}
    return tuple(
        Message(template, {"count": len(places), "places": listed(places, _PLACES_LISTED)})
        for template, places in hidden.items()
        if places
    )


def _inflates_too_far(content: bytes) -> bool:
    """Counting the cells of a huge sheet is far quicker than parsing them."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > limits.MAX_UNPACKED_BYTES:
                return True
            huge = [m for m in members if m.file_size > _MAX_SHEET_CELLS * len("<c><v>1</v></c>")]
            return any(_cell_count(archive, member) > _MAX_SHEET_CELLS for member in huge)
    except zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError:
        raise DataError(_DAMAGED) from None


def _cell_count(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> int:
    with archive.open(member) as xml:
        return sum(block.count(b"</c>") for block in iter(lambda: xml.read(limits.MEGABYTE), b""))


def _too_large() -> DataError:
    return DataError(
        _TOO_LARGE,
        rows=f"{limits.MAX_ROWS:,}",
        columns=f"{limits.MAX_COLUMNS:,}",
        cells=f"{limits.MAX_CELLS:,}",
        size=limits.MAX_UNPACKED_BYTES // limits.MEGABYTE,
    )
