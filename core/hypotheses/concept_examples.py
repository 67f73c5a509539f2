"""Rows as positive and negative examples of one concept."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core.data.dataset import Dataset, check_dataset
from core.data.schema import Attribute
from core.hypotheses.space import Hypothesis, Space, accepts
from core.messages import N_, DataError


@dataclass(frozen=True, eq=False)
class Examples:
    """`codes` has a row per example and a column per attribute; `rows` are table positions."""

    space: Space
    codes: np.ndarray
    positive: np.ndarray
    rows: np.ndarray

    @classmethod
    def from_dataset(cls, data: Dataset, most_numbers: float = np.inf) -> Examples:
        """The positive class against the rest.

        Each distinct number counts as a value. Empty columns are left out, and so are numeric
        ones with more than `most_numbers` values.
        """
        check_dataset(data)
        if data.schema.task == "regression":
            raise DataError(
                N_("{column} holds numbers, but a concept says yes or no. Choose a class column."),
                column=data.schema.target.name,
            )
        attributes, columns = [], []
        for attribute, column in zip(data.schema.attributes, data.columns, strict=True):
            if attribute.is_numeric:
                column, numbers = pd.factorize(column, sort=True)
                if len(numbers) > most_numbers:
                    continue
                values = (int(n) if n.is_integer() else n for n in numbers.tolist())
                attribute = Attribute(attribute.name, tuple(values))
            if attribute.categories:
                attributes.append(attribute)
                columns.append(column)
        codes = np.array(columns, dtype=np.int32).reshape(len(columns), len(data)).T
        return cls(Space(tuple(attributes)), codes, data.targets == data.schema.positive, data.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, chosen: slice | list[int] | np.ndarray) -> Examples:
        return Examples(self.space, self.codes[chosen], self.positive[chosen], self.rows[chosen])

    def first(self, count: int) -> Examples:
        return self.take(slice(count))

    def mislabel(self, rows: Collection[int]) -> Examples:
        """The same examples with noise: these table rows get the opposite label."""
        return replace(self, positive=self.positive ^ np.isin(self.rows, list(rows)))

    def mistakes(self, hypothesis: Hypothesis) -> np.ndarray:
        """The positions of the examples that the hypothesis gets wrong."""
        return np.flatnonzero(accepts(hypothesis, self.codes) != self.positive)

    def to_frame(self) -> pd.DataFrame:
        """The attribute values in words, indexed by row number from 1."""
        pairs = zip(self.space.attributes, self.codes.T, strict=True)
        return pd.DataFrame({a.name: a.decode(column) for a, column in pairs}, index=self.rows + 1)


def wide_table(width: int = 20, rows: int = 60) -> pd.DataFrame:
    """Random bits x1, x2, … and y = x1 ∧ x2 ∧ x3. The first row, and many others, are positive."""
    random = np.random.default_rng(0)
    bits = random.integers(0, 2, (rows, width))
    bits[(random.random(rows) < 0.3) | (np.arange(rows) == 0), :3] = 1
    frame = pd.DataFrame(bits, columns=[f"x{a + 1}" for a in range(width)])
    return frame.assign(y=bits[:, :3].all(axis=1).astype(int))


def bitset(flags: np.ndarray) -> int:
    """Flags as the bits of one integer, so that sets of rows intersect in a single `&`."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
