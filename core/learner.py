"""What evaluation knows of a learner: it has a capacity knob, and one fit answers at every value.

A knob's values always run from the simplest model to the most complex: a depth rises, k falls.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core.data.dataset import Dataset, check_training
from core.data.encoding import encode_columns
from core.data.schema import Schema

# Told the share of a long run that is done.
Progress = Callable[[float], object]
# Batches of rows: their positions, and their answers at each capacity in turn.
Stages = Iterator[tuple[np.ndarray, Iterable[np.ndarray]]]


def part_of(progress: Progress, part: int, parts: int) -> Progress:
    """For one of several equal parts of a long run."""
    return lambda done: progress((part + done) / parts)


class Round(NamedTuple):
    """Per row: its copies in the training set, and whether the model is scored on it."""

    copies: np.ndarray
    scored: np.ndarray


class Model(ABC):
    """What a learner makes of its `train` rows. It predicts at the last of its `capacities`."""

    schema: Schema
    train: Dataset

    @property
    @abstractmethod
    def capacities(self) -> pd.Index:
        """The values that it can answer at, under the knob's name."""

    @abstractmethod
    def sizes(self) -> pd.Series:
        """How large it is at each capacity, under the unit's name. The smaller wins a tie."""

    @abstractmethod
    def at(self, capacity: Any, /) -> Model:
        """What fitting at that capacity would have given."""

    @abstractmethod
    def staged_answers(self, rows: Dataset) -> Stages:
        """A batch may stop early, once more capacity no longer changes its answers."""

    @abstractmethod
    def predict_codes(self, rows: pd.DataFrame | Dataset) -> np.ndarray:
        """Class codes, comparable with `Dataset.targets`, or numbers."""

    @abstractmethod
    def predict_proba(self, rows: pd.DataFrame | Dataset) -> pd.DataFrame:
        """A column for each class, in the order of their codes. Each line adds up to 1."""

    def predict(self, rows: pd.DataFrame | Dataset) -> np.ndarray:
        """One label or number a row. Columns are found by name."""
        return self.schema.target.decode(self.predict_codes(rows))

    def encode(self, rows: pd.DataFrame | Dataset) -> tuple[np.ndarray, ...]:
        """Rows as columns in this model's schema."""
        if isinstance(rows, Dataset):
            if rows.schema.attributes == self.schema.attributes:
                return rows.columns
            rows = rows.to_frame()
        return encode_columns(self.schema, rows)


class Learner(ABC):
    """Settings that turn rows into a `Model`. A frozen dataclass, and so its own cache key."""

    @abstractmethod
    def capacities(self, reached: int = 1) -> pd.Index:
        """The knob's values, under its name. Without a limit, as many as some model `reached`."""

    @abstractmethod
    def at(self, capacity: Any, /) -> Learner:
        """With the knob turned to that value."""

    @abstractmethod
    def fit(self, train: Dataset) -> Model:
        """One model that answers at every capacity up to the learner's own."""

    def check(self, train: Dataset) -> None:
        """Without fitting, raise the `DataError` that says why these rows cannot be learned."""
        check_training(train)

    def score_together(
        self, data: Dataset, rounds: Iterable[Round], loss: str | None
    ) -> Iterator[np.ndarray] | None:
        """A faster way to what `score_rounds` gives, if the learner has one for these data."""
        return None
