"""Pull each node's value towards its parent's, so that a leaf of three rows claims no certainty."""

from dataclasses import replace

import numpy as np

from core.tree.model import Tree
from core.tree.routing import descend


def smoothed_values(tree: Tree, strengths: np.ndarray, medians: bool = False) -> np.ndarray:
    """(nodes, strengths, classes or 1). A strength is a number of imagined rows, which join each
    node's own and hold the parent's smoothed value."""
    own = _medians(tree) if medians else tree.unsmoothed
    weight, parent = tree.nodes.weight[:, None, None], tree.nodes.parent
    rows = weight + strengths[:, None]
    trust = weight / np.where(rows > 0, rows, 1)
    trust[0] = 1
    values, rest = trust * own[:, None], 1 - trust
    for tier in tree.tiers()[1:]:
        values[tier] += rest[tier] * values[parent[tier]]
    return values


def smoothed(tree: Tree, strength: float, medians: bool = False) -> Tree:
    """With `medians`, a regression tree starts from those, which suit the absolute error."""
    if not (strength or medians):
        return tree
    values = smoothed_values(tree, np.array([strength]), medians)[:, 0]
    return replace(tree, nodes=replace(tree.nodes, value=values), observed=tree.unsmoothed)


def _medians(tree: Tree) -> np.ndarray:
    """(nodes, 1): the lowest target with half of the node's weight at or below it."""
    train, medians = tree.train, np.zeros((len(tree), 1))
    for entries in descend(tree, train.columns, len(train), training=True):
        entries = entries.take(np.lexsort((train.targets[entries.row], entries.node)))
        nodes, starts = np.unique(entries.node, return_index=True)
        so_far = np.append(0, entries.weights.cumsum())
        halves = (so_far[starts] + so_far[np.append(starts[1:], len(entries.row))]) / 2
        medians[nodes, 0] = train.targets[entries.row[so_far.searchsorted(halves) - 1]]
    return medians
