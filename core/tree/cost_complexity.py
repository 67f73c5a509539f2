"""CART's cost-complexity pruning (Breiman, Friedman, Olshen and Stone, 1984).

A subtree costs the impurity left in its leaves, plus α for each leaf. As α rises the weakest link
is cut again and again, which gives one nested sequence of trees. It needs no dev rows.
"""

import heapq
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core.checks import check_whole
from core.text import brief
from core.tolerance import TOLERANCE
from core.tree.explaining.splits import impurities
from core.tree.model import Tree
from core.tree.structure import check_tree


@dataclass(frozen=True, eq=False)
class CostComplexity:
    """`alphas` gives, for each node, the α from which it no longer asks its question."""

    unpruned: Tree
    alphas: np.ndarray

    @cached_property
    def path(self) -> pd.DataFrame:
        """A line for each tree, the largest first: its `alpha`, `leaves` and total `impurity`."""
        tree, risks = self.unpruned, _risks(self.unpruned)
        inner, parent = ~tree.is_leaf, tree.nodes.parent[1:]
        alphas, step = np.unique(self.alphas[inner], return_inverse=True)
        added = np.bincount(parent, minlength=len(tree))[inner] - 1
        removed = (risks - np.bincount(parent, risks[1:], len(tree)))[inner]
        leaves = tree.is_leaf.sum() - np.append(0, np.bincount(step, added).cumsum())
        impurity = risks[tree.is_leaf].sum() + np.append(0, np.bincount(step, removed).cumsum())
        columns = {"alpha": np.append(0, alphas), "leaves": leaves.astype(int)}
        return pd.DataFrame(columns | {"impurity": impurity})

    def at_most(self, leaves: int) -> Tree:
        """The largest tree of the sequence with no more leaves than this.

        The sequence may leap from five leaves to one, so what room is left goes to the strongest
        links that were cut.
        """
        check_whole(1, leaves=leaves)
        tree, line = self.unpruned, int(np.argmax(self.path["leaves"].to_numpy() <= leaves))
        if not line:
            return tree
        splits, parent = self.alphas > self.path["alpha"].iat[line], tree.nodes.parent
        room, cut = leaves - self.path["leaves"].iat[line], np.flatnonzero(~splits & ~tree.is_leaf)
        # No link is stronger than its parent's, so parents come first.
        for node in cut[np.argsort(-self.alphas[cut], kind="stable")].tolist():
            if not room:
                break
            if (not node or splits[parent[node]]) and len(tree.children(node)) <= room + 1:
                splits[node] = True
                room -= len(tree.children(node)) - 1
        return tree.keeping(splits)

    def __repr__(self) -> str:
        return brief(self, trees=len(self.path), leaves=self.path["leaves"].iat[0])


def cost_complexity(tree: Tree) -> CostComplexity:
    """The sequence of pruned trees, by the impurity that the tree was grown with."""
    check_tree(tree)
    risks, alphas = _risks(tree).tolist(), np.zeros(len(tree))
    # For each subtree, a heap of its cuts: (−α, the impurity that comes back, the leaves that go).
    cuts: dict[int, list[tuple[float, float, int]]] = {}
    for node in reversed(np.flatnonzero(~tree.is_leaf).tolist()):
        children = tree.children(node)
        below = [cut for child in children for cut in cuts.pop(child, ())]
        heapq.heapify(below)
        rise = max(risks[node] - sum(risks[child] for child in children), 0)
        leaves = len(children) - 1
        # A stronger link below this one is never cut on its own: it goes with this node.
        while below and -below[0][0] * leaves >= rise:
            _alpha, more, others = heapq.heappop(below)
            rise, leaves = rise + more, leaves + others
        alphas[node] = rise / max(leaves, 1)
        heapq.heappush(below, (-alphas[node], rise, leaves))
        cuts[node] = below
    for tier in tree.tiers()[1:]:
        alphas[tier] = np.minimum(alphas[tier], alphas[tree.nodes.parent[tier]])
    return CostComplexity(tree, _levelled(alphas, risks[0] * TOLERANCE**1.5))


def _risks(tree: Tree) -> np.ndarray:
    """Each node's impurity, times its share of the training rows."""
    nodes = tree.plain.nodes
    return impurities(nodes, tree.settings.algorithm.criterion) * nodes.weight / nodes.weight[0]


def _levelled(alphas: np.ndarray, noise: float) -> np.ndarray:
    """Links that are equally weak but for rounding are cut together."""
    distinct, place = np.unique(alphas, return_inverse=True)
    is_new = np.diff(distinct, prepend=-np.inf) > noise
    return distinct[is_new][is_new.cumsum() - 1][place]
