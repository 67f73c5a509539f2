"""Speed code for rows that can answer every question: all of them take a step in a few calls."""

import numpy as np

from core.tree.forks import EQUALS, LEAF, WHICH, Forks
from core.tree.nodes import Nodes
from core.tree.search.segments import gather

# Setting aside the rows that have arrived costs as much as a step, so it is done only so often.
STEPS_TOGETHER = 6


class Signposts:
    """A value within a node's bounds leads to its first child, and any other to the second.

    A leaf leads to itself. Only a question with a branch for each category needs `Forks`.
    """

    def __init__(self, nodes: Nodes, forks: Forks) -> None:
        leaf, which, equals = (nodes.shape == shape for shape in (LEAF, WHICH, EQUALS))
        self.asked = np.unique(nodes.attribute[~leaf])
        self._forks, self._inner, self._depth = forks, ~leaf, int(nodes.depth[-1])
        self._line = np.where(leaf, 0, self.asked.searchsorted(nodes.attribute))
        self._first = np.where(leaf, np.arange(len(nodes)), forks.first_child[:-1])
        self._highest = np.where(leaf, np.inf, nodes.point)
        self._lowest = np.where(equals, nodes.point, -np.inf) if equals.any() else None
        self._which = which if which.any() else None

    def last_nodes(self, matrix: np.ndarray) -> np.ndarray:
        """Where each row ends. `matrix` has the `asked` attributes, none blank or unseen."""
        row = np.arange(matrix.shape[1])
        node, last = np.zeros_like(row), np.zeros_like(row)
        for _ in range(0, self._depth, STEPS_TOGETHER):
            for _ in range(STEPS_TOGETHER):
                node = self._step(matrix, row, node)
            last[row] = node
            moving = gather(self._inner, node).nonzero()[0]
            if not len(moving):
                break
            row, node = gather(row, moving), gather(node, moving)
        return last

    def _step(self, matrix: np.ndarray, row: np.ndarray, node: np.ndarray) -> np.ndarray:
        places = gather(self._line, node)
        places *= matrix.shape[1]
        places += row
        cell = gather(matrix, places)
        outside = cell > gather(self._highest, node)
        if self._lowest is not None:
            outside |= cell < gather(self._lowest, node)
        child = gather(self._first, node)
        child += outside
        if self._which is not None:
            asking = gather(self._which, node).nonzero()[0]
            own, code = gather(node, asking), gather(cell, asking).astype(np.intp)
            # A row whose branch was left out of the tree stays where it is.
            child[asking] = np.maximum(self._forks.children(own, code), own)
        return child
