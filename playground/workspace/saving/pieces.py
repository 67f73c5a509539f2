"""A table as pieces named by their contents, so that what two tables share is stored once.

A table's piece lists its columns, a column's piece lists its blocks, and a block holds the values
themselves, which are never parsed again. docs/formats.md gives the bytes.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from playground.workspace.table import DTYPES, CellType, Table, cell_type

Piece = tuple[str, bytes]
Fetch = Callable[[Sequence[str]], list[bytes]]


class _Column(msgspec.Struct):
    name: str
    type: CellType
    encoding: str
    blocks: str


class _Contents(msgspec.Struct):
    key: str
    seams: tuple[int, ...]
    roles: _Column
    columns: list[_Column]


def name_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def take_apart(table: Table) -> Iterator[Piece]:
    """Names and bytes. The last piece is the table's own."""
    spans = list(pairwise([0, *table.seams, len(table)]))
    columns = []
    for name, cells in [("", pd.Series(table.roles)), *table.frame.items()]:
        encoding = _encoding(cells)
        names = []
        for block in _blocks(cells, encoding, spans):
            names.append(name_of(block))
            yield names[-1], block
        listing = msgspec.json.encode(names)
        columns.append(_Column(str(name), cell_type(cells), encoding, name_of(listing)))
        yield columns[-1].blocks, listing
    contents = msgspec.json.encode(_Contents(table.key, table.seams, columns[0], columns[1:]))
    yield name_of(contents), contents


def put_together(name: str, fetch: Fetch) -> Table:
    contents = msgspec.json.decode(fetch([name])[0], type=_Contents)

    def cells(column: _Column) -> pd.Series:
        blocks = fetch(msgspec.json.decode(fetch([column.blocks])[0], type=list[str]))
        if column.type == "text":
            return pd.Series(pa.concat_arrays([_words(block) for block in blocks]), dtype="str")
        numbers = np.frombuffer(b"".join(blocks), column.encoding)
        return pd.Series(numbers.astype(DTYPES[column.type]), copy=False)

    frame = pd.DataFrame({column.name: cells(column) for column in contents.columns}, copy=False)
    return Table(frame, cells(contents.roles).to_numpy(np.int8), contents.key, contents.seams)


def _encoding(cells: pd.Series) -> str:
    if cell_type(cells) == "text":
        return "utf-8"
    if cells.dtype == np.int8:
        return "<i1"
    # Whole numbers go as floats where that is exact, so that one blank or 2.5 changes one block.
    exact = cell_type(cells) == "number" or cells.between(-(2**53), 2**53).all()
    return "<f8" if exact else "<i8"


def _blocks(cells: pd.Series, encoding: str, spans: list[tuple[int, int]]) -> Iterator[bytes]:
    if encoding != "utf-8":
        numbers = cells.to_numpy(encoding)
        yield from (numbers[start:end].tobytes() for start, end in spans)
        return
    words = pa.chunked_array(pa.array(cells, pa.large_string())).combine_chunks()
    lengths = pc.binary_length(words).fill_null(-1).to_numpy().astype("<i4")
    offsets = np.append(0, np.cumsum(np.maximum(lengths, 0), dtype=np.int64))
    present = words.drop_null()
    joined = pc.binary_join(
        pa.LargeListArray.from_arrays([0, len(present)], present), pa.scalar("", words.type)
    )
    text = memoryview(joined[0].as_buffer())
    for start, end in spans:
        count = (end - start).to_bytes(4, "little")
        yield count + lengths[start:end].tobytes() + text[offsets[start] : offsets[end]]


def _words(block: bytes) -> pa.Array:
    count = int.from_bytes(block[:4], "little")
    lengths = np.frombuffer(block, "<i4", count, offset=4)
    offsets = np.append(0, np.cumsum(np.maximum(lengths, 0), dtype=np.int64))
    present = np.packbits(lengths >= 0, bitorder="little")
    buffers = [pa.py_buffer(part) for part in (present, offsets, block[4 + 4 * count :])]
    return pa.Array.from_buffers(pa.large_string(), count, buffers)
