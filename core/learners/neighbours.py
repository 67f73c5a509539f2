"""k nearest neighbours: a learner whose bias is that near rows have like labels."""

from dataclasses import dataclass, field, replace
from numbers import Integral

import numpy as np
import pandas as pd

from core.checks import check_whole
from core.data.dataset import Dataset, check_training
from core.data.schema import Schema
from core.evaluation.capacity import padded
from core.learner import Learner, Model, Stages
from core.messages import N_, DataError
from core.tree.forks import as_matrix

# Distances are held for about this many pairs of rows at a time.
PAIRS = 200_000


def nearest_neighbours(train: Dataset, rows: Dataset, k: int = 1) -> np.ndarray:
    """The vote of each row's k nearest training rows, or their mean in regression.

    Every attribute is scaled to its training range. Of equally near rows the earlier counts first,
    and a tied vote goes to the class that reached its count first.
    """
    check_training(train)
    if not isinstance(k, Integral) or not 1 <= k <= len(train):
        template = N_("Choose between 1 and {rows} neighbours, not {k}.")
        raise DataError(template, rows=len(train), k=k)
    return NeighbourLearner(k).fit(train).predict(rows)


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

    def fit(self, train: Dataset) -> Neighbours:
        check_training(train)
        _check_numbers(train.schema, train.columns)
        return Neighbours(train.schema, train, self)


@dataclass(frozen=True, eq=False)
class Neighbours(Model):
    """What a `NeighbourLearner` fits: the training rows themselves."""

    schema: Schema = field(repr=False)
    train: Dataset
    learner: NeighbourLearner

    @property
    def capacities(self) -> pd.Index:
        return self.learner.capacities()

    def sizes(self) -> pd.Series:
        return pd.Series(len(self.train) / self.capacities, name="neighbourhoods")

    def at(self, k: int) -> Neighbours:
        return replace(self, learner=self.learner.at(k))

    def staged_answers(self, rows: Dataset) -> Stages:
        yield np.arange(len(rows)), self._answers(rows, self.capacities[0])[self.capacities - 1]

    def predict_codes(self, rows: pd.DataFrame | Dataset) -> np.ndarray:
        return self._answers(rows, self.learner.k)[-1]

    def _answers(self, rows: pd.DataFrame | Dataset, most: int) -> np.ndarray:
        columns = self.encode(rows)
        _check_numbers(self.schema, columns)
        points = as_matrix(columns, len(rows))
        return padded(answers_by_k(self.train, points, min(most, len(self.train))), most)


def answers_by_k(train: Dataset, points: np.ndarray, most: int) -> np.ndarray:
    """(most, points) class codes or numbers for k = 1 … `most`, from (attributes, points)."""
    targets = train.targets[_nearest(as_matrix(train.columns, len(train)), points, most)].T
    if not train.schema.classes:
        return targets.cumsum(axis=0) / np.arange(1, most + 1)[:, None]
    point = np.arange(points.shape[1])
    votes = np.zeros((len(train.schema.classes), len(point)), dtype=np.int32)
    leader, leaders = targets[0], []
    for voted in targets:
        votes[voted, point] += 1
        leader = np.where(votes[voted, point] > votes[leader, point], voted, leader)
        leaders.append(leader)
    return np.array(leaders)


def _nearest(known: np.ndarray, points: np.ndarray, most: int) -> np.ndarray:
    """(points, most) positions in `known`, nearest first."""
    # Halved, so that no span overflows.
    known, points = known / 2, points / 2
    spans = np.ptp(known, axis=1, keepdims=True)
    spans[spans == 0] = np.inf
    known, points = known / spans, points / spans
    nearest = np.empty((points.shape[1], most), dtype=np.intp)
    step = max(1, PAIRS // known.shape[1])
    for start in range(0, len(nearest), step):
        block = points[:, start : start + step]
        squares = np.zeros((block.shape[1], known.shape[1]))
        for ours, theirs in zip(block, known, strict=True):
            squares += np.square(ours[:, None] - theirs)
        # Unlike a partial sort, argmin settles ties by position.
        for rank in range(most):
            found = nearest[start : start + step, rank] = squares.argmin(axis=1)
            squares[np.arange(len(found)), found] = np.inf
    return nearest


def _check_numbers(schema: Schema, columns: tuple[np.ndarray, ...]) -> None:
    for attribute, column in zip(schema.attributes, columns, strict=True):
        if not attribute.is_numeric or np.isnan(column).any():
            template = N_(
                "Nearest neighbours need a number in every cell of {column}. "
                "Fill it in or leave the column out."
            )
            raise DataError(template, column=attribute.name)
