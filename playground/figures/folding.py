"""Which nodes of a very large tree to draw."""

import heapq
from collections.abc import Collection

import numpy as np

from core import Tree

# Graphviz needs a tenth of a second for this many nodes, and much longer for more.
WHOLE_UP_TO = 1000
FOLDED_TO = 300
UNFOLDED_BY = 60


def visible_nodes(
    tree: Tree, opened: Collection[int] = (), needed: Collection[int] = ()
) -> list[int]:
    """All of them, or else the heaviest, more below each that is `opened`, and those `needed`."""
    if len(tree) <= WHOLE_UP_TO:
        return list(range(len(tree)))
    shown = {above for node in [0, *opened, *needed] for above in tree.lineage(node)}
    _unfold(tree, 0, FOLDED_TO, shown)
    for node in opened:
        _unfold(tree, node, UNFOLDED_BY, shown)
    return sorted(shown)


def _unfold(tree: Tree, top: int, count: int, shown: set[int]) -> None:
    """Adds about `count` nodes below `top`: the children of the heaviest first."""
    weight, waiting = tree.nodes.weight, [(0.0, top)]
    while waiting and count > 0:
        children = tree.children(heapq.heappop(waiting)[1])
        by_weight = children.start + np.argsort(-weight[children], kind="stable")
        new = [child for child in by_weight.tolist() if child not in shown][: max(count, 2)]
        shown.update(new)
        count -= len(new)
        for child in filter(shown.__contains__, children):
            heapq.heappush(waiting, (-weight[child], child))


def folded_nodes(tree: Tree, visible: list[int]) -> set[int]:
    """The visible nodes with a child that is not."""
    hidden = np.ones(len(tree), dtype=bool)
    hidden[visible] = False
    return set(np.intersect1d(tree.nodes.parent[hidden], visible).tolist())
