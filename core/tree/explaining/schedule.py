"""Growing without recursion, under MaxDepth and MaxNode (Zhou's exercises 4.7 and 4.8).

A node's question depends on its own rows alone. So a limit and an order decide only which of the
full tree's splits are made, and when.
"""

from dataclasses import dataclass

import numpy as np

from core.checks import check_choice, check_whole
from core.tree.explaining.calls import Trace
from core.tree.model import Tree

# Where the nodes wait. A queue goes breadth first, and a stack depth first as the recursion does.
ORDERS = {"queue": Trace.breadth_first, "stack": Trace.of}


@dataclass(frozen=True)
class Schedule:
    """Every node counts towards `max_nodes`, empty leaves too. None means no limit."""

    order: str = "stack"
    max_depth: int | None = None
    max_nodes: int | None = None

    def trace(self, full: Tree) -> Trace:
        in_order = ORDERS[check_choice(self.order, ORDERS)]
        tree = full.cut(self.max_depth)
        if self.max_nodes is not None:
            check_whole(1, max_nodes=self.max_nodes)
            tree = tree.keeping(_affordable(in_order(tree), self.max_nodes))
        return in_order(tree)


def _affordable(trace: Trace, max_nodes: int) -> np.ndarray:
    """A split that would pass the limit is skipped, and a later, smaller one may still fit."""
    tree, room = trace.tree, max_nodes - 1
    splits = np.zeros(len(tree), dtype=bool)
    for node in trace.splits.tolist():
        branches = len(tree.children(node))
        if branches <= room and (node == 0 or splits[tree.nodes.parent[node]]):
            splits[node], room = True, room - branches
    return splits


def waiting_counts(trace: Trace) -> np.ndarray:
    """The size of the queue or stack after step 0, 1, …: a node leaves, and its children join."""
    children = np.bincount(trace.tree.nodes.parent[1:], minlength=len(trace.tree))
    return np.append(1, children[trace.order] - 1).cumsum()


def waiting_nodes(trace: Trace, step: int) -> np.ndarray:
    """Those in the queue or stack after a step, the next to leave first."""
    later = trace.order[step:]
    return later[np.isin(later, trace.present(step))]
