"""k nearest neighbours: a learner whose bias is that near rows have like labels."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np
import pandas as pd

from core.checks import check_whole
from core.data.dataset import Dataset, check_training
from core.evaluation.capacity import padded
from core.learner import Learner
from core.learners.features import check_rows, check_width
from core.learners.point_model import PointModel, target_values, training_points
from core.messages import N_, DataError

TITLE = N_("Nearest neighbours")
# Distances are held for about this many pairs of rows at a time.
PAIRS = 200_000
MOST_COLUMNS, MOST_CELLS, MOST_ROWS = 1000, 300_000, 10_000


def nearest_neighbours(train: Dataset, rows: Dataset, k: int = 1) -> np.ndarray:
    """The vote of each row's k nearest training rows, or their mean in regression.

    Every attribute is scaled to its training range. Of equally near rows the earlier counts first,
    and a tied vote goes to the class that reached its count first.
    """
    check_training(train)
    if not isinstance(k, Integral) or not 1 <= k <= len(train):
        template = N_("Choose between 1 and {rows} neighbours, not {k}.")
        raise DataError(template, rows=len(train), k=k)
    # No limit on the rows: unlike resampling, this may be asked about a single one.
    return Neighbours(train.schema, train, NeighbourLearner(k), *training_points(train)).predict(
        rows
    )


@dataclass(frozen=True)
class NeighbourLearner(Learner):
    """The knob falls from `largest_k` to `k`. With fewer training rows than that, all vote."""

    k: int = 1
    largest_k: int = 15

    def __post_init__(self) -> None:
        check_whole(1, k=self.k, largest_k=self.largest_k)

    def capacities(self, reached: int = 1) -> pd.Index:
        return pd.RangeIndex(max(self.largest_k, self.k), self.k - 1, -1, name="k")

    def at(self, k: int) -> NeighbourLearner:
        return replace(self, k=k)

    def check(self, train: Dataset) -> None:
        width = check_width(train, TITLE, MOST_COLUMNS)
        check_rows(train, TITLE, min(MOST_ROWS, MOST_CELLS // width))

    def fit(self, train: Dataset) -> Neighbours:
        self.check(train)
        return Neighbours(train.schema, train, self, *training_points(train))


@dataclass(frozen=True, eq=False, repr=False)
class Neighbours(PointModel):
    """What a `NeighbourLearner` fits: the training rows themselves, as `known` points.

    A class's probability is its share of the vote.
    """

    known: np.ndarray

    def sizes(self) -> pd.Series:
        return pd.Series(len(self.train) / self.capacities, name="neighbourhoods")

    def at(self, k: int) -> Neighbours:
        return replace(self, learner=self.learner.at(k))

    def values(self, points: np.ndarray, capacities: pd.Index) -> Iterable[np.ndarray]:
        votes = target_values(self.train)[self._nearest(points, capacities[0])]
        return (votes[:k].mean(axis=0) for k in capacities)

    def answers(self, points: np.ndarray, capacities: pd.Index) -> Iterable[np.ndarray]:
        if not self.schema.classes:
            return super().answers(points, capacities)
        point = np.arange(len(points))
        voters = self.train.targets[self._nearest(points, capacities[0])]
        votes = np.zeros((len(self.schema.classes), len(points)), dtype=np.int32)
        leader, leaders = voters[0], []
        for voted in voters:
            votes[voted, point] += 1
            leader = np.where(votes[voted, point] > votes[leader, point], voted, leader)
            leaders.append(leader)
        return padded(np.array(leaders), capacities[0])[capacities - 1]

    def _nearest(self, points: np.ndarray, most: int) -> np.ndarray:
        """(most, points) positions among the training rows, nearest first."""
        known = np.ascontiguousarray(self.known.T)
        nearest = np.empty((min(most, len(self.known)), len(points)), dtype=np.intp)
        step = max(1, PAIRS // len(self.known))
        for start in range(0, len(points), step):
            block = points[start : start + step]
            squares = np.zeros((len(block), len(self.known)))
            for ours, theirs in zip(block.T, known, strict=True):
                squares += np.square(ours[:, None] - theirs)
            # Unlike a partial sort, argmin settles ties by position.
            for rank in nearest:
                found = rank[start : start + step] = squares.argmin(axis=1)
                squares[np.arange(len(found)), found] = np.inf
        return nearest
