"""The visitor's table. It never changes; an edit makes a new one."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from core.data.cells import parse_column, to_text

ROLES = ("train", "dev", "test")


@dataclass(frozen=True)
class Edit:
    """Applied in this order: add blank training rows at the end, write cells, set roles, delete.

    `cells` is {column: {row position: text as typed}}.
    """

    added: int = 0
    cells: Mapping[str, Mapping[int, str | None]] = field(default_factory=dict)
    roles: Mapping[int, int] = field(default_factory=dict)
    deleted: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    """`roles` holds each row's position in ROLES. Equal keys mean equal cells and roles."""

    frame: pd.DataFrame
    roles: np.ndarray
    key: str

    @classmethod
    def of(cls, frame: pd.DataFrame, roles: np.ndarray | None = None) -> "Table":
        frame = frame.reset_index(drop=True)
        roles = np.zeros(len(frame), np.int8) if roles is None else roles.astype(np.int8)
        cells = pd.util.hash_pandas_object(frame, index=False).to_numpy().tobytes()
        return cls(frame, roles, _digest(repr(frame.dtypes.to_dict()).encode(), cells, roles.data))

    def __len__(self) -> int:
        return len(self.frame)

    def with_roles(self, roles: np.ndarray) -> "Table":
        roles = roles.astype(np.int8)
        return Table(self.frame, roles, _digest(self.key.encode(), roles.data))

    def edited(self, edit: Edit) -> "Table":
        """Columns that the edit leaves alone are shared, not copied."""
        frame = self.frame.reindex(pd.RangeIndex(len(self) + edit.added))
        for name, texts in edit.cells.items():
            frame[name] = _written(frame[name], texts)
        roles = np.append(self.roles, np.zeros(edit.added, np.int8))
        roles[list(edit.roles)] = list(edit.roles.values())
        if edit.deleted:
            frame = frame.drop(index=list(edit.deleted)).reset_index(drop=True)
            roles = np.delete(roles, edit.deleted)
        return Table(frame, roles, _digest(self.key.encode(), repr(edit).encode()))


def _written(column: pd.Series, texts: Mapping[int, str | None]) -> pd.Series:
    typed = pd.Series(texts, dtype="str")
    parsed = parse_column(typed)
    if pd.api.types.is_numeric_dtype(column) and pd.api.types.is_numeric_dtype(parsed):
        column = column.astype(float)
        column.loc[typed.index] = parsed.astype(float)
        return column
    column = to_text(column).copy()
    column.loc[typed.index] = typed
    return parse_column(column)


def _digest(*parts: bytes | memoryview) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()
