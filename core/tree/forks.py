"""Send rows from nodes to their children. Growing and predicting share this one step."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.data.schema import MISSING, UNSEEN
from core.tree.search.segments import Segments

# Shapes of a question. For the two yes/no shapes, branch 0 is "yes".
LEAF, AT_MOST, EQUALS, WHICH = range(4)

# Beyond this many categories, branches without training rows are left out of the tree.
MAX_FULL_BRANCHES = 32
BRANCH_BITS = 32
# Arrays by node get this many more places at the end, for the negative numbers MISSING and UNSEEN.
SPARE = 2


class Entries(NamedTuple):
    """Rows at nodes. A row with a missing value stands at several, with a part of its weight."""

    row: np.ndarray
    node: np.ndarray
    weight: np.ndarray | None  # None while every row is whole

    @staticmethod
    def join(parts: list[Entries]) -> Entries:
        if len(parts) == 1:
            return parts[0]
        rows, nodes, weights = zip(*parts, strict=True)
        weight = None if weights[0] is None else np.concatenate(weights)
        return Entries(np.concatenate(rows), np.concatenate(nodes), weight)

    def take(self, chosen: np.ndarray | slice) -> Entries:
        weight = None if self.weight is None else self.weight[chosen]
        return Entries(self.row[chosen], self.node[chosen], weight)

    def weigh(self, values: np.ndarray) -> np.ndarray:
        return values if self.weight is None else values * self.weight

    @property
    def weights(self) -> np.ndarray:
        return np.ones(len(self.row)) if self.weight is None else self.weight


def as_matrix(columns: tuple[np.ndarray, ...], length: int) -> np.ndarray:
    """(attributes, rows) floats, so that one gather can read a different attribute per row."""
    matrix = np.empty((len(columns), length))
    for line, column in zip(matrix, columns, strict=True):
        line[:] = column
    return matrix


@dataclass(frozen=True, eq=False)
class Forks:
    """Children in (parent, branch) order, for `node_count` possible parents."""

    parent: np.ndarray
    branch: np.ndarray
    node_count: int

    @cached_property
    def first_child(self) -> np.ndarray:
        """One longer than the nodes: node i's children end where node i + 1's begin."""
        return np.bincount(self.parent + 1, minlength=self.node_count + 1).cumsum()

    @cached_property
    def _keys(self) -> np.ndarray | None:
        """Search keys, needed only if some empty branches were left out."""
        # Siblings numbered 0, 1, 2, … have the least sum that distinct numbers can have.
        sizes = self.first_child[1:] - self.first_child[:-1]
        if 2 * self.branch[self.first_child[0] :].sum() == sizes @ (sizes - 1):
            return None
        return (self.parent << BRANCH_BITS) + self.branch

    def children(self, node: np.ndarray, branch: np.ndarray) -> np.ndarray:
        """The child on each branch; MISSING stays so, and a branch that is not there is UNSEEN."""
        if self._keys is None:
            child = self.first_child.take(node)
            child += branch
            found = child < self.first_child[1:].take(node)
        else:
            wanted = (node << BRANCH_BITS) + branch
            child = self._keys.searchsorted(wanted)
            found = self._keys.take(child, mode="clip") == wanted
        child[~found] = UNSEEN
        unanswered = np.flatnonzero(branch < 0)
        child[unanswered] = branch[unanswered]
        return child

    def shares(self, weight: np.ndarray) -> np.ndarray:
        """Each child's part of its family's weight."""
        return weight / np.bincount(self.parent, weight).take(self.parent)


class Sharing:
    """Where the entries go that lack a node's answer. `share` is by child, as `Forks.shares` gives.

    It is worked out once, so that a step costs nothing for the nodes that no entry stands at.
    """

    def __init__(self, forks: Forks, share: np.ndarray) -> None:
        self._share = share
        # The children that training rows went to; by node, where its own begin and how many.
        self._used = used = np.flatnonzero((share > 0) & (forks.parent >= 0))
        self.ways = np.bincount(forks.parent[used], minlength=forks.node_count)
        self._first = self.ways.cumsum() - self.ways
        inner = np.flatnonzero(self.ways)
        self._heaviest = np.full(forks.node_count, UNSEEN)
        self._heaviest[inner] = used[Segments(self.ways[inner]).best(share[used])[1]]

    def share_out(
        self, entries: Entries, child: np.ndarray, whole_up_to: float
    ) -> tuple[Entries, np.ndarray]:
        """Move entries to `child`. Those that lack the answer go down every branch (Zhou 4.4.2).

        An entry no heavier than `whole_up_to` goes whole down the heaviest branch instead.
        Returns the new entries, and for each the entry it came from. `child` is written over.
        """
        blank, source = np.flatnonzero(child == MISSING), np.arange(len(child))
        if not len(blank):
            return Entries(entries.row, child, entries.weight), source
        child[blank] = self._heaviest.take(entries.node.take(blank))
        weight = entries.weights
        divided = blank.compress(weight.take(blank) > whole_up_to)
        if not len(divided):
            return Entries(entries.row, child, weight), source

        node = entries.node.take(divided)
        pieces = Segments(self.ways.take(node))
        taken = self._used.take(pieces.spread(self._first.take(node)) + pieces.within)
        # An entry's pieces stay side by side, and push the later entries back.
        places = pieces.spread(divided - np.arange(len(divided))) + np.arange(pieces.length)
        is_first = np.ones(len(child) - len(divided) + pieces.length, dtype=np.intp)
        is_first[places] = pieces.within == 0
        source = is_first.cumsum() - 1
        moved = Entries(entries.row, child, weight).take(source)
        moved.node[places] = taken
        moved.weights[places] *= self._share.take(taken)
        return moved, source
