"""Labelled rows, encoded for learning."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.checks import check_frame
from core.data.encoding import Kind, Problem, encode_table
from core.data.schema import Schema, Task, is_missing
from core.messages import N_, DataError


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """One array per attribute, the targets, and each row's position in the original table."""

    schema: Schema
    columns: tuple[np.ndarray, ...]
    targets: np.ndarray
    rows: np.ndarray

    @classmethod
    def from_frame(
        cls,
        frame: pd.DataFrame,
        target: str | None = None,
        ignore: Collection[str] = (),
        positive: Any = None,
        task: Task | None = None,
        kinds: Mapping[str, Kind] | None = None,
        train: ArrayLike | None = None,
    ) -> Dataset:
        """Encode a table; a cell that cannot be learned from raises `DataError`.

        Without a `target`, the target, task and ignored columns are those that the table's file
        declared. `train` gives the rows from which the words of a "text" column are chosen.
        """
        check_frame(frame)
        declared = frame.attrs
        if target is None:
            if (target := declared.get("target")) is None:
                raise DataError(N_("The table does not declare its target. Name the column."))
            ignore = ignore or [name for name in declared.get("ignore", ()) if name in frame]
        if target == declared.get("target") and positive is None and target not in (kinds or ()):
            task = task or declared.get("task")
        if train is not None:
            train = np.isin(np.arange(len(frame)), _positions(np.asarray(train), len(frame)))
        data, problems = cls.salvage(frame, target, ignore, positive, task, kinds, train=train)
        if problems:
            raise DataError(problems[0].message.template, **problems[0].message.values)
        return data

    @classmethod
    def salvage(
        cls, frame: pd.DataFrame, *arguments: Any, **options: Any
    ) -> tuple[Dataset, list[Problem]]:
        """Encode the rows that have a label, and report the cells that cannot be used.

        In an attribute such a cell counts as missing. It takes what `encode_table` takes.
        """
        schema, columns, targets, problems = encode_table(frame, *arguments, **options)
        data = cls(schema, tuple(columns), targets, np.arange(len(frame)))
        if unlabelled := [problem.rows for problem in problems if problem.in_target]:
            data = data.take(np.setdiff1d(data.rows, np.concatenate(unlabelled)))
        return data, problems

    def __len__(self) -> int:
        return len(self.targets)

    def __repr__(self) -> str:
        names = ", ".join(self.schema.names)
        return f"<Dataset: {len(self)} rows, {names} → {self.schema.target.name}>"

    def __add__(self, other: Dataset) -> Dataset:
        """The rows of both, as in `train + dev`."""
        check_dataset(other)
        if other.schema != self.schema:
            raise DataError(N_("Only rows taken from the same data set can be joined."))
        columns = tuple(map(np.concatenate, zip(self.columns, other.columns, strict=True)))
        targets = np.concatenate([self.targets, other.targets])
        return Dataset(self.schema, columns, targets, np.concatenate([self.rows, other.rows]))

    @property
    def labels(self) -> np.ndarray:
        """The targets as the user wrote them."""
        return self.schema.target.decode(self.targets)

    @cached_property
    def has_blanks(self) -> bool:
        return any(is_missing(column).any() for column in self.columns)

    @cached_property
    def digest(self) -> str:
        """A cache key over every encoded cell. Words are left out, so translations share it."""
        shape = [len(a.categories or ()) for a in (*self.schema.attributes, self.schema.target)]
        digest = hashlib.sha256(repr((len(self), shape, self.schema.positive)).encode())
        for array in (*self.columns, self.targets, self.rows):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def take(self, positions: ArrayLike) -> Dataset:
        """Rows by position or by a boolean mask. Category lists are kept."""
        chosen = _positions(np.asarray(positions), len(self))
        columns = tuple(column[chosen] for column in self.columns)
        return Dataset(self.schema, columns, self.targets[chosen], self.rows[chosen])

    def select(self, names: Sequence[str]) -> Dataset:
        """The same rows with only the named attributes."""
        chosen = [self.schema.index(name) for name in names]
        schema = replace(self.schema, attributes=tuple(self.schema.attributes[i] for i in chosen))
        return replace(self, schema=schema, columns=tuple(self.columns[i] for i in chosen))

    def to_frame(self) -> pd.DataFrame:
        """The attributes and then the target, indexed by position in the original table."""
        attributes = (*self.schema.attributes, self.schema.target)
        pairs = zip(attributes, (*self.columns, self.targets), strict=True)
        return pd.DataFrame({a.name: a.decode(column) for a, column in pairs}, index=self.rows)


def check_dataset(*sets: object) -> None:
    for data in sets:
        if not isinstance(data, Dataset):
            template = N_(
                "Labelled rows are needed here, not {kind}. Use Dataset.from_frame first."
            )
            raise DataError(template, kind=type(data).__name__)


def check_training(train: Dataset) -> None:
    check_dataset(train)
    if not len(train):
        raise DataError(N_("There are no training rows. Give at least one row the role “train”."))


def _positions(chosen: np.ndarray, count: int) -> np.ndarray:
    if chosen.dtype == bool and chosen.shape == (count,):
        return np.flatnonzero(chosen)
    if chosen.ndim == 1 and (
        not len(chosen)
        or (chosen.dtype.kind in "iu" and chosen.min() >= -count and chosen.max() < count)
    ):
        return chosen.astype(np.intp, copy=False)
    raise DataError(
        N_("Choose rows by a list of whole positions below {count}, or by a mask of that length."),
        count=count,
    )
