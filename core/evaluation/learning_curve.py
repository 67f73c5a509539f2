"""Loss against the number of training rows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core.data.dataset import Dataset
from core.evaluation.capacity import losses_by_capacity, padded
from core.learner import Learner, Model, Progress
from core.text import brief


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """`train` and `new` are (repeats, sizes, capacities): loss on the rows fitted, and others."""

    sizes: list[int]
    capacities: pd.Index
    train: np.ndarray
    new: np.ndarray

    def at(self, capacity: int) -> pd.DataFrame:
        """By size: the mean of each loss, and its `_low` and `_high` extremes over the repeats."""
        columns: dict[str, np.ndarray] = {}
        place = self.capacities.get_loc(capacity)
        for name, losses in (("train", self.train[:, :, place]), ("new", self.new[:, :, place])):
            low, high = losses.min(axis=0), losses.max(axis=0)
            columns |= {name: losses.mean(axis=0), f"{name}_low": low, f"{name}_high": high}
        return pd.DataFrame(columns, index=pd.Index(self.sizes, name="size"))

    def each(self, capacity: int) -> pd.DataFrame:
        """By size: the loss on new rows, with a column for each repeat."""
        losses = self.new[:, :, self.capacities.get_loc(capacity)]
        return pd.DataFrame(losses.T, index=self.sizes, columns=range(1, len(losses) + 1))

    @cached_property
    def highest(self) -> float:
        """The top of `at` over all capacities."""
        return max(self.at(capacity).to_numpy().max() for capacity in self.capacities)

    def __repr__(self) -> str:
        return brief(self, sizes=self.sizes, repeats=len(self.new), knob=self.capacities.name)


def refit_on_more_rows(
    learner: Learner,
    samples: Iterable[Dataset],
    new_losses: Callable[[Model], np.ndarray],
    loss: str | None,
    progress: Progress,
) -> LearningCurve:
    """Fit ever more of the first rows of each sample. `new_losses` judges a model by capacity.

    After each fit, `progress` is told how many samples are done, in fractions.
    """
    sizes, curves = [], []
    for rows in samples:
        sizes = _round_sizes(len(rows))
        for model in (learner.fit(rows.take(np.arange(size))) for size in sizes):
            curves += [losses_by_capacity(model, model.train, loss), new_losses(model)]
            progress(len(curves) / 2 / len(sizes))
    capacities = learner.capacities(max(map(len, curves)))
    table = np.array([padded(curve, len(capacities)) for curve in curves])
    train, new = (table[kind::2].reshape(-1, len(sizes), len(capacities)) for kind in (0, 1))
    return LearningCurve(sizes, capacities, train, new)


def _round_sizes(count: int) -> list[int]:
    """1, 2, 5, 10, … and then `count`: about evenly spread on a logarithmic axis."""
    fewest = 20 if count >= 200 else 1
    steps = (first * 10**power for power in range(len(str(count))) for first in (1, 2, 5))
    return [*(size for size in steps if fewest <= size < count / 1.3), count]
