"""What a regression tree predicts, and how far it misses."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.data.dataset import Dataset
from core.measures.losses import LOSSES
from core.tree.model import Tree
from core.tree.tree_learner import grow


def misses(tree: Tree, data: Dataset) -> pd.DataFrame:
    """Each row's actual and predicted value and its two losses, the worst row first."""
    actual, predicted = data.targets, tree.predict_codes(data)
    losses = {name: LOSSES[name](actual, predicted) for name in ("absolute", "squared")}
    table = pd.DataFrame({"actual": actual, "predicted": predicted} | losses, index=data.rows)
    return table.sort_values("absolute", ascending=False, kind="stable")


def share_of_worst(table: pd.DataFrame) -> tuple[int, dict[str, float]]:
    """How many rows the worst tenth of `misses` is, and its share of each loss (if any)."""
    count = -(-len(table) // 10)
    totals = {name: table[name].sum() for name in ("absolute", "squared")}
    return count, {
        name: table[name].head(count).sum() / total for name, total in totals.items() if total
    }


@dataclass(frozen=True, eq=False)
class Staircase:
    """A tree over one number: step i runs from `edges[i]` to `edges[i + 1]`."""

    edges: np.ndarray
    heights: np.ndarray


def one_attribute_tree(train: Dataset, name: str, max_depth: int, min_leaf: float = 0) -> Tree:
    return grow(train.select([name]), "cart", max_depth, min_leaf=min_leaf)


def staircase(tree: Tree) -> Staircase:
    """The steps of a `one_attribute_tree` across its training rows."""
    column = tree.train.columns[0]
    known = column[~np.isnan(column)]
    if not len(known):
        return Staircase(np.zeros(0), np.zeros(0))
    edges = np.concatenate([[known.min()], np.sort(tree.nodes.point[~tree.is_leaf]), [known.max()]])
    # A threshold belongs to the step on its left.
    return Staircase(edges, tree.predict_codes(pd.DataFrame({tree.schema.names[0]: edges[1:]})))
