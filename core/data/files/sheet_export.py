"""A program that writes one sheet of the workbook on standard input as CSV.

The Excel parser allocates the whole rectangle between a sheet's corners, and a copy of a shared
string for each cell that uses it. It aborts when memory runs out, so it gets a process of its own.
Importing `core` here would slow its start.
The output is a line of JSON with the sheet names, another with the chosen one and what it hides,
and the CSV.
"""

import contextlib
import csv
import datetime
import io
import json
import posixpath
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES = 2 * 2**30
TOO_LARGE = 3

_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)(\s[^<>]*?\bhidden=["'](?:1|true)["'][^<>]*)>""")
_PLACE = re.compile(rb"""\b(r|min|max)=["'](\d+)""")


def main(wanted: str | int | None, max_cells: int, max_bytes: int) -> None:
    _cap_memory()
    content = sys.stdin.buffer.read()
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    print(json.dumps({"sheets": names}), flush=True)
    if wanted is None:
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        sheet = _first_with_table(book, visible or names)
    elif wanted in names or wanted in range(len(names)):
        sheet = _load(book, names[wanted] if isinstance(wanted, int) else wanted)
    else:
        print(json.dumps({"sheet": None}))
        return
    print(json.dumps({"sheet": sheet.name, **_hidden(content, sheet)}), flush=True)
    if sheet.height * sheet.width > max_cells:
        sys.exit(TOO_LARGE)
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as output:
        writer = csv.writer(output)
        for row in _rows(sheet):
            max_bytes -= writer.writerow(row)
            if max_bytes < 0:
                sys.exit(TOO_LARGE)


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        # A lower cap may already be in force, and macOS refuses this one.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=True)


def _first_with_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """Pass over empty sheets and sheets of notes."""
    tallest = None
    for name in names:
        sheet = _load(book, name)
        if sheet.height > 1 and sheet.width > 1:
            return sheet
        if tallest is None or sheet.height > tallest.height:
            tallest = sheet
    if tallest is None:
        raise ValueError("The workbook has no worksheet.")
    return tallest


def _hidden(content: bytes, sheet: CalamineSheet) -> dict[str, list[int]]:
    """The hidden rows and columns within an .xlsx sheet's cells, from 1. Calamine does not tell."""
    if sheet.start is None or sheet.end is None:
        return {}
    found: tuple[set[int], set[int]] = set(), set()
    with contextlib.suppress(zipfile.BadZipFile, KeyError, ElementTree.ParseError):
        for block in _xml_blocks(content, sheet.name):
            for tag, attributes in _HIDDEN.findall(block) if b"hidden" in block else ():
                places = [int(place) for _name, place in _PLACE.findall(attributes)] or [0]
                axis = int(tag == b"col")
                first = max(min(places), sheet.start[axis] + 1)
                found[axis].update(range(first, min(max(places), sheet.end[axis] + 1) + 1))
    return {"hidden_rows": sorted(found[0]), "hidden_columns": sorted(found[1])}


def _xml_blocks(content: bytes, name: str) -> Iterator[bytes]:
    """A sheet's XML, cut between tags. Parsing it would take far longer than calamine does."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        ids = {s.get("name"): v for s in sheets for k, v in s.items() if k.endswith("}id")}
        with archive.open(posixpath.join("/xl", targets[ids[name]]).lstrip("/")) as xml:
            rest = b""
            while block := xml.read(2**20):
                whole, closing, rest = (rest + block).rpartition(b">")
                yield whole + closing


def _rows(sheet: CalamineSheet) -> Iterator[list[object]]:
    """The rows from the top of the sheet. A cell merged downwards fills each of its rows."""
    if sheet.start is None:
        return
    merged = defaultdict(list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        if 0 <= left - sheet.start[1] < sheet.width:
            merged[top].append((left - sheet.start[1], bottom))
    carried: dict[int, tuple[object, int]] = {}
    for number, cells in enumerate(sheet.iter_rows()):
        row = [cell if type(cell) is str else _as_shown(cell) for cell in cells]
        for column, (value, bottom) in carried.items():
            if number <= bottom:
                row[column] = value
        carried |= {column: (row[column], bottom) for column, bottom in merged.get(number, ())}
        yield row


def _as_shown(cell: object) -> object:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() and abs(cell) < 2**53 else cell
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date()
    return cell


if __name__ == "__main__":
    try:
        main(*json.loads(sys.argv[1]))
    except MemoryError:
        sys.exit(TOO_LARGE)
