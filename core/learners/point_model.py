"""What the models on `Features` share: from rows to points, and from shares to a class."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from core.checks import check_choice
from core.data.dataset import Dataset
from core.data.schema import Schema
from core.learner import Learner, Model, Stages
from core.learners.features import Features
from core.messages import N_, DataError
from core.text import brief
from core.tolerance import TOLERANCE

BATCH_ROWS = 2000


@dataclass(frozen=True, eq=False, repr=False)
class PointModel(Model):
    """A subclass gives `values` and `sizes`."""

    schema: Schema
    train: Dataset
    learner: Learner
    features: Features

    @abstractmethod
    def values(self, points: np.ndarray, capacities: pd.Index) -> Iterable[np.ndarray]:
        """At each capacity, (points, classes) shares. In regression, (points, 1) numbers."""

    @property
    def capacities(self) -> pd.Index:
        return self.learner.capacities()

    def at(self, capacity: Any) -> Self:
        if capacity not in self.capacities:
            check_choice(capacity, self.capacities.tolist())
        return replace(self, learner=self.learner.at(capacity))

    def staged_answers(self, rows: Dataset) -> Stages:
        for places, points in self._batches(rows):
            yield places, self.answers(points, self.capacities)

    def answers(self, points: np.ndarray, capacities: pd.Index) -> Iterable[np.ndarray]:
        return map(self.decide, self.values(points, capacities))

    def decide(self, values: np.ndarray) -> np.ndarray:
        """As in a tree's leaf, a tie goes to the positive class and then to the first."""
        if not self.schema.classes:
            return values[:, 0]
        return (values + TOLERANCE * (np.arange(values.shape[1]) == self.schema.positive)).argmax(1)

    def predict_codes(self, rows: pd.DataFrame | Dataset) -> np.ndarray:
        batches = self._batches(rows)
        codes = np.empty(len(rows), dtype=self.train.targets.dtype)
        for places, points in batches:
            [codes[places]] = self.answers(points, self.capacities[-1:])
        return codes

    def predict_proba(self, rows: pd.DataFrame | Dataset) -> pd.DataFrame:
        if not self.schema.classes:
            raise DataError(N_("This model predicts numbers, not class probabilities."))
        batches = self._batches(rows)
        shares = np.empty((len(rows), len(self.schema.classes)))
        for places, points in batches:
            [shares[places]] = self.values(points, self.capacities[-1:])
        index = rows.rows if isinstance(rows, Dataset) else rows.index
        return pd.DataFrame(shares, index=index, columns=list(self.schema.classes))

    def _batches(self, rows: pd.DataFrame | Dataset) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        columns = self.encode(rows)
        batches = np.split(np.arange(len(rows)), range(BATCH_ROWS, len(rows), BATCH_ROWS))
        return (
            (places, self.features.points(tuple(c[places] for c in columns), len(places)))
            for places in batches
            if len(places)
        )

    def __repr__(self) -> str:
        knob = {str(self.capacities.name): self.capacities[-1]}
        return brief(self, rows=len(self.train), **knob)


def training_points(train: Dataset) -> tuple[Features, np.ndarray]:
    features = Features.of(train)
    return features, features.points(train.columns, len(train))


def target_values(train: Dataset) -> np.ndarray:
    """Each row's target in the form of `PointModel.values`."""
    if classes := len(train.schema.classes):
        return np.eye(classes)[train.targets]
    return train.targets[:, None]
