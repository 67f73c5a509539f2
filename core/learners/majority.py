"""The baseline that any learner has to beat."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.data.dataset import Dataset
from core.learner import Learner, Round
from core.messages import N_
from core.tree.model import Tree
from core.tree.tree_learner import TreeLearner

TITLE = N_("Baseline")
_ONE_LEAF = TreeLearner("cart", max_depth=0)


@dataclass(frozen=True)
class MajorityLearner(Learner):
    """Always answers the commonest training class, or the mean: a tree whose only depth is 0."""

    def capacities(self, reached: int = 1) -> pd.Index:
        return _ONE_LEAF.capacities()

    def at(self, depth: int) -> MajorityLearner:
        return self

    def fit(self, train: Dataset) -> Tree:
        return _ONE_LEAF.fit(train)

    def score_together(
        self, data: Dataset, rounds: Iterable[Round], loss: str | None
    ) -> Iterator[np.ndarray] | None:
        return _ONE_LEAF.score_together(data, rounds, loss)
