"""A whole workspace as one JSON file, which docs/formats.md describes."""

import codecs
import gzip
import io
import re
import zlib
from itertools import islice
from typing import Any, Literal

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa

from core.data.files import limits
from core.messages import N_, DataError
from playground.workspace.saving.validation import read_settings, write_settings
from playground.workspace.state import Workspace
from playground.workspace.table import DTYPES, ROLES, CellType, Table, cell_type

FORMAT = "watermelon-playground"
VERSION = 1
# Texts, such as pasted scores, may be long: it is many values that are slow to read.
MAX_SETTINGS_VALUES = 1_000_000

_GZIP = b"\x1f\x8b"
_VALUE = re.compile(rb'"(?:[^"\\]++|\\.)*+"|[^",\s\[\]]++')
_VALUE_TYPES: dict[str, Any] = {
    "integer": list[int],
    "number": list[float | Literal["inf", "-inf"] | None],
    "text": list[str | None],
    "role": list[Literal["train", "dev", "test"]],
}


class _Header(msgspec.Struct):
    format: str
    version: int


class _Column(msgspec.Struct):
    name: str
    type: CellType
    # Left undecoded until its length is known to be within the limits.
    values: msgspec.Raw


class _Document(_Header):
    settings: msgspec.Raw
    columns: list[_Column]
    roles: msgspec.Raw


def write_document(workspace: Workspace) -> bytes:
    """JSON with a line for each column; gzipped if it would be too large to open otherwise."""
    table, encode = workspace.table, msgspec.json.encode
    # Whatever is written must open again.
    settings, _ = read_settings(msgspec.json.decode(write_settings(workspace.settings)), table)
    columns = [
        encode(_Column(str(name), cell_type(cells), msgspec.Raw(encode(_values(cells)))))
        for name, cells in table.frame.items()
    ]
    parts = {
        "format": encode(FORMAT),
        "version": encode(VERSION),
        "settings": write_settings(settings),
        "columns": b"[\n    %b\n  ]" % b",\n    ".join(columns),
        "roles": encode(np.array(ROLES, object)[table.roles].tolist()),
    }
    data = b"{\n%b\n}\n" % b",\n".join(b"  %b: %b" % (encode(k), v) for k, v in parts.items())
    return gzip.compress(data, 4) if len(data) > limits.MAX_BYTES else data


def read_document(data: bytes) -> Workspace:
    limits.check_bytes(len(data))
    try:
        data = _unpacked(data).removeprefix(codecs.BOM_UTF8)
        header = msgspec.json.decode(data, type=_Header)
    except DataError:
        raise
    except ValueError, RecursionError, OSError, EOFError, zlib.error:
        header = None
    if header is None or header.format != FORMAT:
        raise DataError(
            N_("This is not a workspace file, or it is incomplete. Download the workspace again.")
        )
    if header.version != VERSION:
        raise DataError(
            N_(
                "The file is in format {version}, and this playground reads format {known}. "
                "Update the playground."
            ),
            version=header.version,
            known=VERSION,
        )
    document: _Document = _decoded(data, _Document, "$")
    table = _table(document)
    if _count_values(bytes(document.settings), MAX_SETTINGS_VALUES) > MAX_SETTINGS_VALUES:
        raise _damaged("$.settings")
    settings, unusable = read_settings(_decoded(document.settings, dict, "$.settings"), table)
    if unusable:
        raise _damaged(f"$.settings.{unusable[0]}")
    return Workspace(table, settings)


def file_name(workspace: Workspace) -> str:
    example, harvest, name = workspace.settings.source
    stem = "melon-field" if harvest else example or (name or "table").rsplit(".", 1)[0]
    return re.sub(r"[^\w-]+", "-", stem)[:60] + ".workspace.json"


def _values(cells: pd.Series) -> list[Any]:
    """JSON has no infinities, so they go as words. NaN is written as null."""
    if cell_type(cells) == "text":
        return list(pa.array(cells).to_pylist())
    values = cells.tolist()
    for row in np.flatnonzero(np.isinf(cells)):
        values[row] = str(values[row])
    return values


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(_GZIP):
        return data
    data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MAX_UNPACKED_BYTES + 1)
    if len(data) > limits.MAX_UNPACKED_BYTES:
        raise DataError(
            N_("The workspace unpacks to more than {limit} MB. Keep fewer rows or columns."),
            limit=limits.MAX_UNPACKED_BYTES // limits.MEGABYTE,
        )
    return data


def _table(document: _Document) -> Table:
    limits.check_shape(0, len(document.columns))
    roles = pd.Index(ROLES).get_indexer(pd.Index(_list(document.roles, "role", "$.roles")))
    limits.check_shape(len(roles), len(document.columns))
    if not document.columns:
        raise _damaged("$.columns")
    columns: dict[str, pd.Series] = {}
    for place, column in enumerate(document.columns):
        where = f"$.columns[{place}]"
        if column.name in columns:
            raise _damaged(f"{where}.name")
        values = _list(column.values, column.type, f"{where}.values")
        if len(values) != len(roles):
            raise DataError(
                N_("Column {column} has {count} values for {rows} rows. Give each row one value."),
                column=column.name,
                count=len(values),
                rows=len(roles),
            )
        try:
            cells = values if column.type == "text" else np.array(values, DTYPES[column.type])
        except OverflowError as error:
            raise _damaged(f"{where}.values") from error
        columns[column.name] = pd.Series(cells, dtype=DTYPES[column.type])
    return Table.of(pd.DataFrame(columns, copy=False), roles)


def _list(raw: msgspec.Raw, kind: str, where: str) -> list[Any]:
    text = bytes(raw)
    limits.check_shape(_count_values(text, limits.MAX_ROWS), 1)
    values: list[Any] = _decoded(text, _VALUE_TYPES[kind], where)
    return values


def _count_values(text: bytes, limit: int) -> int:
    """Exact enough to tell whether there are more than `limit`."""
    if (commas := text.count(b",")) < limit:
        return commas
    return sum(1 for _ in islice(_VALUE.finditer(text), limit + 1))


def _decoded(data: bytes | msgspec.Raw, kind: Any, where: str) -> Any:
    try:
        return msgspec.json.decode(data, type=kind)
    except (ValueError, RecursionError) as error:
        inside = re.search(r"at `\$(.*)`$|missing required field `(.*)`$", str(error))
        raise _damaged(where + ((inside[1] or f".{inside[2]}") if inside else "")) from error


def _damaged(where: str) -> DataError:
    return DataError(
        N_(
            "The workspace file has a missing or unusable value at {place}. "
            "Correct it, or download the workspace again."
        ),
        place=where.removeprefix("$."),
    )
