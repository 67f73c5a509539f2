"""Try a change at every node of one depth, without predicting the dev rows afresh for each."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.data.dataset import Dataset
from core.evaluation.capacity import true_answers
from core.measures.losses import Loss
from core.tolerance import TOLERANCE
from core.tree.forks import Entries
from core.tree.model import Tree
from core.tree.routing import descend, final_values
from core.tree.search.segments import Segments
from core.tree.structure import decide


class Tier(NamedTuple):
    """The dev rows at the nodes of one depth, and at their children."""

    entries: Entries
    below: Entries


class Trials:
    """Holds each dev row's probabilities (or number) under the tree as it stands, from `start` on.

    Per node, `effect` is what its trial did to the total loss, and `made` says if it was kept.
    """

    def __init__(self, tree: Tree, start: Tree, dev: Dataset, loss: Loss) -> None:
        columns = tree.encode(dev)
        self.tree, self.truth, self.loss = tree, true_answers(tree, dev), loss
        self.values = final_values(start, columns, len(dev))
        self.at_first = loss(self.truth, decide(tree.schema, self.values)).sum()
        self.effect = np.zeros(len(tree))
        self.made = np.zeros(len(tree), dtype=bool)
        self._depths = descend(tree, columns, len(dev))
        self._refused: np.ndarray | float = 0.0

    def from_the_root_down(self) -> Iterator[Tier]:
        """Only the nodes whose parents were split."""
        above, parent = next(self._depths), self.tree.nodes.parent
        for entries in self._depths:
            grandparent = parent[parent[entries.node]]
            below = entries.take(np.flatnonzero((grandparent < 0) | self.made[grandparent]))
            if not len(below.row):
                return
            yield Tier(above, below)
            above = below

    def from_the_leaves_up(self) -> Iterator[Tier]:
        return reversed([Tier(*pair) for pair in pairwise(self._depths)])

    def splitting(self, nodes: Tier) -> np.ndarray:
        """What giving each node its children, as leaves, adds to its rows' values."""
        return _subtree_changes(self.tree, *nodes, 0.0)

    def making_leaves(self, nodes: Tier) -> np.ndarray:
        """What taking away each node's subtree, as it stands by now, adds to its rows' values."""
        return -_subtree_changes(self.tree, *nodes, -self._refused)

    def keep_if_better(self, nodes: Tier, change: np.ndarray) -> None:
        """Decide the nodes of one depth in turn. A change is made only if the loss strictly falls.

        A row with blanks stands at several nodes, so a decision can depend on those to its left.
        Decide all at once, then redo what a changed decision touches. Each round settles at least
        the leftmost change, and a few rounds usually settle all.
        """
        entries = nodes.entries
        first = entries.node.min()
        row, node = entries.row, entries.node - first
        own = self.loss(self.truth[row], self.tree.answer[entries.node])
        margin = TOLERANCE * np.bincount(node, own)
        made, effects = np.zeros(len(margin), dtype=bool), np.zeros(len(row))
        stale, settled = np.flatnonzero(change.any(axis=1)), 0
        shared = stale[np.bincount(row[stale], minlength=len(self.truth))[row[stale]] > 1]
        total: np.ndarray = np.zeros(len(margin))
        while len(stale):
            effects[stale] = self._effects(row[stale], change[stale], made[node[stale]])
            total = np.bincount(node, effects)
            flipped = (total < -margin) != made
            flipped[:settled] = False
            made ^= flipped
            settled = int(flipped.argmax()) + 1
            touched = np.zeros(len(self.truth), dtype=bool)
            touched[row[shared[flipped[node[shared]]]]] = True
            stale = shared[touched[row[shared]]]
        self.made[first : first + len(made)] = made
        self.effect[first : first + len(made)] = np.where(np.abs(total) > margin, total, 0)
        self.values += _sum_by(row, change * made[node, None], len(self.truth))
        self._refused = change * ~made[node, None]

    def _effects(self, row: np.ndarray, change: np.ndarray, made: np.ndarray) -> np.ndarray:
        """What each change does to its row's loss, on top of the row's earlier ones if `made`."""
        taken, rows = change * made[:, None], Segments.of(row)
        earlier = taken.cumsum(axis=0) - taken
        before = self.values[row] + (earlier - earlier[rows.starts[rows.owner]])
        truth, schema = self.truth[row], self.tree.schema
        after = self.loss(truth, decide(schema, before + change))
        return after - self.loss(truth, decide(schema, before))


def _subtree_changes(
    tree: Tree, above: Entries, below: Entries, deeper: np.ndarray | float
) -> np.ndarray:
    """For each entry above, what splitting its node adds to its row's values.

    `deeper` is the same for the entries below. Entries are in (row, node) order.
    """
    value, parent = tree.nodes.value, tree.nodes.parent[below.node]
    source = (above.row * len(tree) + above.node).searchsorted(below.row * len(tree) + parent)
    change = (value[below.node] - value[parent]) * below.weights[:, None] + deeper
    return _sum_by(source, change, len(above.row))


def _sum_by(group: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    return np.stack([np.bincount(group, column, count) for column in values.T], axis=1)
