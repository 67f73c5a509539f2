"""Pre-pruning and post-pruning on dev rows (Zhou 4.3).

Both try one node at a time, and change it only if the whole tree's dev loss strictly falls.
Pre-pruning goes from the root down and post-pruning from the deepest nodes up, each from left to
right within a depth. A node's question does not depend on the rest of the tree, so pre-pruning a
grown tree gives what stopping early would have given.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

import numpy as np
import pandas as pd

from core.checks import check_choice
from core.data.dataset import Dataset, check_dataset
from core.measures.losses import find_loss
from core.messages import N_, DataError
from core.text import brief
from core.tree.model import Tree
from core.tree.routing import descend
from core.tree.search.trials import Trials
from core.tree.structure import check_tree

Method = Literal["pre", "post"]


def _split_where_it_helps(dev: Trials) -> None:
    """Pre-pruning (4.3.1). The tree starts as a single leaf."""
    for nodes in dev.from_the_root_down():
        dev.keep_if_better(nodes, dev.splitting(nodes))


def _cut_where_it_helps(dev: Trials) -> None:
    """Post-pruning (4.3.2). The tree starts fully grown."""
    for nodes in dev.from_the_leaves_up():
        dev.keep_if_better(nodes, dev.making_leaves(nodes))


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

    def __repr__(self) -> str:
        return brief(self, method=self.method, decisions=len(self.log), nodes=len(self.tree))


def pre_prune(tree: Tree, dev: Dataset, loss: str | None = None) -> Tree:
    """Keep a split only if it lowers the dev loss at the moment when it is made."""
    return prune(tree, dev, "pre", loss).tree


def post_prune(tree: Tree, dev: Dataset, loss: str | None = None) -> Tree:
    """Replace a subtree by a leaf wherever that lowers the dev loss."""
    return prune(tree, dev, "post", loss).tree


def prune(tree: Tree, dev: Dataset, method: Method, loss: str | None = None) -> Pruning:
    """The pruned tree with the log of its decisions. `loss` is as in `depth_curve`."""
    check_tree(tree)
    check_choice(method, get_args(Method))
    check_dataset(dev)
    if not len(dev):
        raise DataError(N_("Pruning needs dev rows. Give some rows the role “dev”."))
    trials = Trials(
        tree, tree.cut(0) if method == "pre" else tree, dev, find_loss(loss, tree.schema)
    )
    nodes = np.flatnonzero(~tree.is_leaf)
    if method == "pre":
        _split_where_it_helps(trials)
        nodes = nodes[(nodes == 0) | trials.made[tree.nodes.parent[nodes]]]
    else:
        _cut_where_it_helps(trials)
        nodes = nodes[np.argsort(-tree.nodes.depth[nodes], kind="stable")]
    effect, made = trials.effect[nodes], trials.made[nodes]
    totals = np.append(trials.at_first, effect * made).cumsum()[:-1]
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
