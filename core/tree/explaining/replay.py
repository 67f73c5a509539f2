"""A tree split by split, and the same rows grown by every criterion."""

from dataclasses import replace

import numpy as np
import pandas as pd

from core.data.dataset import Dataset
from core.evaluation.capacity import mean_loss
from core.learner import Progress, part_of
from core.tolerance import TOLERANCE
from core.tree.explaining.explanation import RATIO
from core.tree.explaining.splits import group_scores, question_at
from core.tree.growing import grow_by
from core.tree.model import Tree
from core.tree.settings import suitable_criteria

# On noisy numbers the majority-vote count peels off a few rows at a time, almost without end.
DEEPEST_COMPARED = 50


def split_order(tree: Tree) -> np.ndarray:
    """The inner nodes in the order in which they were split: by depth, then left to right."""
    return np.flatnonzero(~tree.is_leaf)


def after_splits(tree: Tree, count: int) -> Tree:
    """The tree after its first `count` splits. Its nodes keep their numbers."""
    asking = ~tree.is_leaf
    return tree.keeping(asking & (asking.cumsum() <= count))


def idle_splits(tree: Tree) -> int:
    """How many splits of a classification tree leave its majority-vote count as it was."""
    right = group_scores(tree.nodes, "majority")
    below = np.bincount(tree.nodes.parent[1:], right[1:], len(tree))
    return int(np.count_nonzero((below - right <= TOLERANCE * right) & ~tree.is_leaf))


def compare_criteria(
    tree: Tree, dev: Dataset, progress: Progress = lambda done: None
) -> pd.DataFrame:
    """A row for each scoring: the classification tree that it grows with this tree's settings.

    `tree` is fully grown, and stands for its own scoring unless some of its questions were chosen.
    The others are `stopped` at DEEPEST_COMPARED, or at its depth if that is greater.
    """
    settings, rows = tree.settings, {}
    ways = {name: (name, False) for name in suitable_criteria(tree.schema)}
    if settings.algorithm.multiway:
        ways = {"entropy": ways["entropy"], RATIO: ("entropy", True)} | ways
    limit = max(DEEPEST_COMPARED, tree.depth)
    for done, (scoring, (criterion, by_ratio)) in enumerate(ways.items()):
        progress(done / len(ways))
        algorithm = replace(settings.algorithm, criterion=criterion, by_gain_ratio=by_ratio)
        wanted = replace(settings, algorithm=algorithm, asked={})
        is_own = wanted == settings
        # Growing a tree counts as half of the work on it.
        growing = part_of(progress, 2 * done, 2 * len(ways))
        grown = tree if is_own else grow_by(replace(wanted, max_depth=limit), tree.train, growing)
        is_open = grown.nodes.divisible & (grown.nodes.depth == limit)
        progress((done + 0.5) / len(ways))
        rows[scoring] = {
            "root": question_at(grown, 0),
            "splits": len(split_order(grown)),
            "depth": grown.depth,
            "stopped": not is_own and bool(is_open.any()),
            "ties": int(grown.nodes.tied.sum()),
            "idle": idle_splits(grown),
            "train": mean_loss(grown, tree.train),
            "dev": mean_loss(grown, dev),
        }
    return pd.DataFrame.from_dict(rows, orient="index")
