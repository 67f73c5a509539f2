"""Zhou's exercise 4.6: the trees of exercises 4.3 to 4.5, each unpruned, pre- and post-pruned."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from core.data.dataset import Dataset
from core.evaluation.capacity import mean_loss
from core.evaluation.comparing import FOLDS
from core.evaluation.resampling import hold_out, k_fold
from core.learner import Model, Progress
from core.learners.oblique import ObliqueLearner, ObliqueTree
from core.tree.pruning import Method, prune
from core.tree.tree_learner import grow

SPLITS = ("gain", "gini", "logistic")
PRUNINGS = ("none", "pre", "post")
_METHODS: tuple[Method, ...] = ("pre", "post")


def nine_tree_errors(
    tables: Mapping[str, Dataset], seed: int = 0, progress: Progress = lambda _done: None
) -> pd.DataFrame:
    """Tables × (split, pruning), by 10-fold cross-validation.

    Each round grows on two thirds of its training rows and prunes on the other third, so no row
    that scores a tree has shaped it.
    """
    errors: list[list[float]] = []
    for data in tables.values():
        for rest, held_out in k_fold(data, FOLDS, seed):
            train, dev, _none = hold_out(rest, seed, (2 / 3, 1 / 3, 0))
            errors.append([mean_loss(tree, held_out) for tree in _nine_trees(train, dev)])
            progress(len(errors) / (FOLDS * len(tables)))
    means = np.reshape(errors, (len(tables), FOLDS, -1)).mean(axis=1)
    return pd.DataFrame(means, [*tables], [*product(SPLITS, PRUNINGS)])


def _nine_trees(train: Dataset, dev: Dataset) -> Iterator[Model]:
    for algorithm in ("id3", "cart"):
        yield (tree := grow(train, algorithm))
        yield from (prune(tree, dev, method).tree for method in _METHODS)
    yield (oblique := ObliqueLearner().fit(train))
    yield from (pruned_oblique(oblique, dev, method) for method in _METHODS)


def pruned_oblique(tree: ObliqueTree, dev: Dataset, method: Method) -> ObliqueTree:
    """By the rules of `tree.pruning`, for classes: a tie changes nothing.

    It serves only to predict: the nodes below a cut stay in the list, out of reach.
    """
    nodes, points = [*tree.nodes], tree.features.points(dev.columns, len(dev))
    answers = tree.answer

    def as_leaf(place: int, rows: np.ndarray) -> int:
        return int(np.count_nonzero(dev.targets[rows] != answers[place]))

    def once_pruned(place: int, rows: np.ndarray) -> int:
        node, own = nodes[place], as_leaf(place, rows)
        if node.weights is None:
            return own
        passes = points[rows] @ node.weights <= node.threshold
        children = (node.yes, rows[passes]), (node.yes + 1, rows[~passes])
        tried = method == "post" or sum(as_leaf(*child) for child in children) < own
        if tried and (below := sum(once_pruned(*child) for child in children)) <= own:
            return below
        nodes[place] = node._replace(weights=None)
        return own

    once_pruned(0, np.arange(len(dev)))
    return replace(tree, nodes=tuple(nodes))
