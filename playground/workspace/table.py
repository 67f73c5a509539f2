"""The visitor's table. It never changes; an edit makes a new one."""

import hashlib
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from core.data.cells import parse_column, to_text

ROLES = ("train", "dev", "test")
# Beyond any position. The browser gives the rows that it adds negative ids.
_fresh_ids = itertools.count(2**32)

CellType = Literal["integer", "number", "text"]
DTYPES: dict[CellType, Any] = {"integer": "int64", "number": "float64", "text": "str"}


@dataclass(frozen=True)
class Edit:
    """Applied in this order: add blank training rows at the end, write cells, set roles, delete.

    `cells` is {column: {row position: text as typed}}. `ids` may name the first rows added.
    """

    added: int = 0
    cells: Mapping[str, Mapping[int, str | None]] = field(default_factory=dict)
    roles: Mapping[int, int] = field(default_factory=dict)
    deleted: tuple[int, ...] = ()
    ids: tuple[int, ...] = field(default=(), repr=False)


@dataclass(frozen=True, eq=False)
class Table:
    """`roles` holds each row's position in ROLES. Equal keys mean equal cells and roles.

    Every column has one of DTYPES. The rows are saved in blocks, which begin at `seams`. A seam
    stays between the same two rows through edits, so that the untouched blocks are saved only once.

    A row keeps its id through edits, so that a gesture finds its row wherever that has moved.
    """

    frame: pd.DataFrame
    roles: np.ndarray
    key: str
    seams: tuple[int, ...] = ()
    moved_ids: np.ndarray | None = None

    @classmethod
    def of(cls, frame: pd.DataFrame, roles: np.ndarray | None = None) -> Table:
        frame = frame.reset_index(drop=True).infer_objects()
        frame.attrs = {}
        for name, dtype in frame.dtypes.items():
            if str(dtype) not in DTYPES.values():
                frame[name] = frame[name].astype(DTYPES[cell_type(frame[name])])
        roles = np.zeros(len(frame), np.int8) if roles is None else roles.astype(np.int8)
        cells = pd.util.hash_pandas_object(frame, index=False).to_numpy().tobytes()
        key = _digest(repr(frame.dtypes.to_dict()).encode(), cells, roles.data)
        block_rows = min(max(len(frame) // 16, 1024), 16_384)
        return cls(frame, roles, key, tuple(range(block_rows, len(frame), block_rows)))

    def __len__(self) -> int:
        return len(self.frame)

    @property
    def ids(self) -> np.ndarray:
        return np.arange(len(self)) if self.moved_ids is None else self.moved_ids

    def with_columns(self, frame: pd.DataFrame) -> Table:
        """The same rows, with columns added or renamed."""
        return replace(Table.of(frame, self.roles), moved_ids=self.moved_ids)

    def with_roles(self, roles: np.ndarray) -> Table:
        roles = roles.astype(np.int8)
        return replace(self, roles=roles, key=_digest(self.key.encode(), roles.data))

    def edited(self, edit: Edit) -> Table:
        """Columns that the edit leaves alone are shared, not copied."""
        if edit == Edit():
            return self
        frame = self.frame.reindex(pd.RangeIndex(len(self) + edit.added))
        for name, texts in edit.cells.items():
            frame[name] = _written(frame[name], texts)
        roles = np.append(self.roles, np.zeros(edit.added, np.int8))
        roles[list(edit.roles)] = list(edit.roles.values())
        if edit.deleted:
            frame = frame.drop(index=list(edit.deleted)).reset_index(drop=True)
            roles = np.delete(roles, edit.deleted)
        seams = self.seams - np.searchsorted(np.unique(edit.deleted), self.seams)
        key = _digest(self.key.encode(), repr(edit).encode())
        ids = self.moved_ids
        if edit.added or edit.deleted:
            fresh = np.array(fresh_ids(edit.added, edit.ids), int)
            ids = np.delete(np.append(self.ids, fresh), list(edit.deleted))
        return Table(frame, roles, key, tuple(seams.tolist()), ids)

    @cached_property
    def memory(self) -> dict[int, int]:
        """Bytes by address, so that columns shared between tables can be counted once."""
        arrays = [pa.chunked_array(pa.array(column)) for _, column in self.frame.items()]
        buffers = [b for array in arrays for chunk in array.chunks for b in chunk.buffers()[1:]]
        own = {id(a): a.nbytes for a in (self.roles, self.moved_ids) if a is not None}
        return {b.address: b.size for b in buffers if b} | own


def fresh_ids(count: int, given: Sequence[int]) -> list[int]:
    """For so many new rows, of which the browser may have named the first."""
    return list(itertools.islice(itertools.chain(given, _fresh_ids), count))


def with_role_column(frame: pd.DataFrame, title: str, roles: Sequence[str]) -> pd.DataFrame:
    """For a download, from which `find_roles` gets them back."""
    while title in frame:
        title += "_"
    return frame.assign(**{title: roles})


def cell_type(column: pd.Series) -> CellType:
    if column.dtype.kind not in "iuf":
        return "text"
    return "number" if column.dtype.kind == "f" or column.hasnans else "integer"


def _written(column: pd.Series, texts: Mapping[int, str | None]) -> pd.Series:
    typed = pd.Series(texts, dtype="str")
    if cell_type(column) != "text" and cell_type(parsed := parse_column(typed)) != "text":
        column = column.astype(float)
        column.loc[typed.index] = parsed.astype(float)
    else:
        column = to_text(column).copy()
        column.loc[typed.index] = typed
        if cell_type(parsed := parse_column(column)) == "text":
            # A word that was kept as a value, such as NA, stays one.
            return parsed.fillna(column.mask(column.index.isin(typed.index)))
    return parse_column(column)


def _digest(*parts: bytes | memoryview) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()
