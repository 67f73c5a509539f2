"""How much each attribute matters to a tree."""

from dataclasses import replace

import numpy as np
import pandas as pd

from core.checks import check_whole, seeded
from core.data.dataset import Dataset, check_dataset
from core.evaluation.capacity import mean_loss
from core.tolerance import TOLERANCE
from core.tree.explaining.splits import impurities
from core.tree.model import Tree
from core.tree.structure import check_tree


def split_gains(tree: Tree) -> pd.DataFrame:
    """For each inner node: its `attribute`, its `share` of the training rows, its impurity `before`
    and `after` the split by the tree's criterion, and `gain` = share × (before − after)."""
    check_tree(tree)
    nodes, inner = tree.nodes, np.flatnonzero(~tree.is_leaf)
    mixed = impurities(nodes, tree.settings.algorithm.criterion) * nodes.weight
    weight = nodes.weight[inner]
    before = mixed[inner] / weight
    after = np.bincount(nodes.parent[1:], mixed[1:], len(tree))[inner] / weight
    share = weight / nodes.weight[0]
    columns = {
        "attribute": np.array(tree.schema.names, dtype=object)[nodes.attribute[inner]],
        "share": share,
        "before": before,
        "after": after,
        "gain": share * (before - after) * (before - after > TOLERANCE * before),
    }
    return pd.DataFrame(columns, index=pd.Index(inner, name="node"))


def importance(tree: Tree) -> pd.Series:
    """Each attribute's share of the impurity that the splits remove, the largest first.

    All are zero if the tree removes none.
    """
    splits = split_gains(tree)
    names = tree.schema.names
    gains = np.bincount(tree.nodes.attribute[splits.index], splits["gain"], len(names))
    return _ranked(gains / (gains.sum() or 1), names)


def shuffled_importance(
    tree: Tree, data: Dataset, loss: str | None = None, repeats: int = 5, seed: int = 0
) -> pd.Series:
    """The mean rise in loss when an attribute's cells are shuffled among the rows of `data`."""
    check_tree(tree)
    check_dataset(data)
    check_whole(1, repeats=repeats)
    random, names = seeded(seed), tree.schema.names
    schema = replace(tree.schema, target=data.schema.target)
    data = replace(data, schema=schema, columns=tree.encode(data))
    copies = data.take(np.tile(np.arange(len(data)), repeats))
    intact, rises = mean_loss(tree, copies, loss), np.zeros(len(names))
    for place in np.unique(tree.nodes.attribute[~tree.is_leaf]):
        columns = list(copies.columns)
        columns[place] = random.permuted(columns[place].reshape(repeats, -1), axis=1).ravel()
        rises[place] = mean_loss(tree, replace(copies, columns=tuple(columns)), loss) - intact
    return _ranked(rises, names)


def _ranked(values: np.ndarray, names: list[str]) -> pd.Series:
    return pd.Series(values, names, dtype=float).sort_values(ascending=False, kind="stable")
