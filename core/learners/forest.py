"""A random forest (Zhou 8.3.2): many trees, each on its own bootstrap sample, are averaged."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
lazy from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from core.checks import check_whole
from core.data.dataset import Dataset
from core.learner import Learner
from core.learners.features import check_size
from core.learners.point_model import PointModel, training_points
from core.messages import N_
from core.tree.settings import DEEPEST

TITLE = N_("Random forest")
MOST_COLUMNS, MOST_CELLS = 1000, 10_000_000
# No tree draws more rows than this, which bounds the time and the memory.
MOST_DRAWN = 5000


@dataclass(frozen=True)
class ForestLearner(Learner):
    """The knob is the `depth` at which every tree is cut. More `trees` only steady the answer."""

    depth: int = DEEPEST
    trees: int = 50
    seed: int = 0

    def __post_init__(self) -> None:
        check_whole(0, depth=self.depth, seed=self.seed)
        check_whole(1, trees=self.trees)

    def capacities(self, reached: int = 1) -> pd.Index:
        return pd.RangeIndex(self.depth + 1, name="depth")

    def at(self, depth: int) -> ForestLearner:
        return replace(self, depth=depth)

    def check(self, train: Dataset) -> None:
        check_size(train, TITLE, MOST_COLUMNS, MOST_CELLS)

    def fit(self, train: Dataset) -> Forest:
        self.check(train)
        features, points = training_points(train)
        kind = RandomForestClassifier if train.schema.classes else RandomForestRegressor
        # Grown in full: a limit would shift the random draws, and a cut would be another forest.
        forest = kind(
            self.trees,
            max_features="sqrt",
            max_samples=MOST_DRAWN if len(train) > MOST_DRAWN else None,
            random_state=self.seed,
        ).fit(points, train.targets)
        return Forest(train.schema, train, self, features, forest, *_node_table(forest, train))


@dataclass(frozen=True, eq=False, repr=False)
class Forest(PointModel):
    """scikit-learn's `forest`, and its trees' nodes in one table, where each starts at a `root`."""

    forest: Any
    root: np.ndarray
    parent: np.ndarray
    depth: np.ndarray
    value: np.ndarray

    def sizes(self) -> pd.Series:
        nodes = [np.count_nonzero(self.depth <= depth) for depth in self.capacities]
        return pd.Series((np.array(nodes) + len(self.root)) // 2, name="leaves")

    def values(self, points: np.ndarray, capacities: pd.Index) -> Iterable[np.ndarray]:
        narrow = points.astype(np.float32, order="C")
        leaves = [tree.tree_.apply(narrow) for tree in self.forest.estimators_]
        nodes, values = self.root[:, None] + leaves, []
        for depth in capacities[::-1]:
            while (below := self.depth[nodes] > depth).any():
                nodes = np.where(below, self.parent[nodes], nodes)
            values.append(self.value[nodes].mean(axis=0))
        return values[::-1]


def _node_table(forest: Any, train: Dataset) -> tuple[np.ndarray, ...]:
    trees = [tree.tree_ for tree in forest.estimators_]
    *root, count = np.cumsum([0, *(tree.node_count for tree in trees)])
    parent, value = np.arange(count), np.zeros((count, len(train.schema.classes) or 1))
    seen = forest.classes_ if train.schema.classes else [0]
    for first, tree in zip(root, trees, strict=True):
        inner = np.flatnonzero(tree.children_left >= 0)
        for children in (tree.children_left, tree.children_right):
            parent[first + children[inner]] = first + inner
        value[first : first + tree.node_count, seen] = tree.value[:, 0]
    depth = np.concatenate([tree.compute_node_depths() - 1 for tree in trees])
    return np.array(root), parent, depth, value
