"""Pre-pruning and post-pruning on dev rows (Zhou 4.3).

Both try one node at a time, and change it only if the whole tree's dev loss strictly falls.
Pre-pruning goes from the root down and post-pruning from the deepest nodes up, each from left to
right within a depth. A node's question does not depend on the rest of the tree, so pre-pruning a
grown tree gives what stopping early would have given.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, get_args

import numpy as np
import pandas as pd

from core.checks import check_choice
from core.data.dataset import Dataset
from core.evaluation.capacity import true_answers
from core.lazy import cached_property
from core.measures.losses import Loss, find_loss
from core.messages import N_, DataError
from core.tree.criteria import TOLERANCE
from core.tree.forks import Entries
from core.tree.model import Tree
from core.tree.routing import decide, descend, final_values
from core.tree.search.segments import Segments

Method = Literal["pre", "post"]


@dataclass(frozen=True, eq=False)
class Pruning:
    """`log` has a line for each decision, in order: the `node` of the unpruned tree, the mean dev
    loss `before` and `after` the trial, and whether the change was `made` (a split in pre-pruning,
    a cut in post-pruning)."""

    unpruned: Tree
    method: Method
    log: pd.DataFrame

    @cached_property
    def tree(self) -> Tree:
        return self.unpruned.keeping(self._splits(len(self.log)))

    def trial(self, step: int) -> tuple[Tree, Tree]:
        """The two trees that a decision compared: its node as a leaf, and its node split."""
        node, splits = self.log["node"].iat[step], self._splits(step)
        splits[node] = False
        as_leaf = self.unpruned.keeping(splits)
        splits[node] = True
        return as_leaf, self.unpruned.keeping(splits)

    def _splits(self, steps: int) -> np.ndarray:
        done, growing = self.log.iloc[:steps], self.method == "pre"
        splits = np.full(len(self.unpruned), not growing)
        splits[done["node"][done["made"]]] = growing
        return splits


def pre_prune(tree: Tree, dev: Dataset, loss: str | None = None) -> Tree:
    """Keep a split only if it lowers the dev loss at the moment when it is made."""
    return prune(tree, dev, "pre", loss).tree


def post_prune(tree: Tree, dev: Dataset, loss: str | None = None) -> Tree:
    """Replace a subtree by a leaf wherever that lowers the dev loss."""
    return prune(tree, dev, "post", loss).tree


def prune(tree: Tree, dev: Dataset, method: Method, loss: str | None = None) -> Pruning:
    """The pruned tree with the log of its decisions. `loss` is as in `depth_curve`."""
    check_choice(method, get_args(Method))
    if not len(dev):
        raise DataError(N_("Pruning needs dev rows. Give some rows the role “dev”."))
    start, columns = tree.cut(0) if method == "pre" else tree, tree.encode(dev)
    values = final_values(start, columns, len(dev))
    judge = _Judge(tree, true_answers(tree, dev), find_loss(loss, tree.schema), values)
    at_first = judge.loss(judge.truth, decide(tree.schema, values)).sum()
    levels = descend(tree, columns, len(dev))
    (_try_splits if method == "pre" else _try_cuts)(judge, levels)

    nodes = np.flatnonzero(~tree.is_leaf)
    if method == "pre":
        nodes = nodes[(nodes == 0) | judge.made[tree.nodes.parent[nodes]]]
    else:
        nodes = nodes[np.argsort(-tree.nodes.depth[nodes], kind="stable")]
    effect, made = judge.effect[nodes], judge.made[nodes]
    totals = np.append(at_first, effect * made).cumsum()[:-1]
    before, after = np.maximum([totals, totals + effect], 0) / len(dev)
    log = pd.DataFrame({"node": nodes, "before": before, "after": after, "made": made})
    return Pruning(tree, method, log)


def trial_rows(pruning: Pruning, step: int, dev: Dataset) -> tuple[Dataset, np.ndarray]:
    """The dev rows that reach the node of a decision, and the weight with which each does."""
    tree, node = pruning.unpruned, pruning.log["node"].iat[step]
    for entries in descend(tree, tree.encode(dev), len(dev)):
        here = entries.take(np.flatnonzero(entries.node == node))
        if len(here.row):
            break
    return dev.take(here.row), here.weights


class _Judge:
    """Holds each dev row's probabilities (or number) under the tree as it stands, and rules on
    changes. Per node, `effect` is what its trial did to the total loss."""

    def __init__(self, tree: Tree, truth: np.ndarray, loss: Loss, values: np.ndarray) -> None:
        self.tree, self.truth, self.loss, self.values = tree, truth, loss, values
        self.effect = np.zeros(len(tree))
        self.made = np.zeros(len(tree), dtype=bool)

    def rule(self, entries: Entries, change: np.ndarray) -> np.ndarray:
        """Decide the nodes of one depth in turn. Returns which entries' changes were made.

        A row with blanks stands at several nodes, so a decision can depend on those to its left.
        Decide all at once, then redo what a changed decision touches. Each round settles at least
        the leftmost change, and a few rounds usually settle all.
        """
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
        return made[node]

    def _effects(self, row: np.ndarray, change: np.ndarray, made: np.ndarray) -> np.ndarray:
        """What each change does to its row's loss, on top of the row's earlier ones if `made`."""
        taken, rows = change * made[:, None], Segments.of(row)
        earlier = taken.cumsum(axis=0) - taken
        before = self.values[row] + (earlier - earlier[rows.starts[rows.owner]])
        truth, schema = self.truth[row], self.tree.schema
        after = self.loss(truth, decide(schema, before + change))
        return after - self.loss(truth, decide(schema, before))


def _try_splits(judge: _Judge, levels: Iterator[Entries]) -> None:
    above = next(levels)
    for entries in levels:
        parent = judge.tree.nodes.parent
        grandparent = parent[parent[entries.node]]
        below = entries.take(np.flatnonzero((grandparent < 0) | judge.made[grandparent]))
        if not len(below.row):
            return
        judge.rule(above, _subtree_changes(judge.tree, above, below, 0.0))
        above = below


def _try_cuts(judge: _Judge, levels: Iterator[Entries]) -> None:
    kept: np.ndarray | float = 0.0
    for below, above in pairwise(reversed(list(levels))):
        changes = _subtree_changes(judge.tree, above, below, kept)
        kept = changes * ~judge.rule(above, -changes)[:, None]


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
