"""Where a block of sorted columns may be cut, and which cut is each node's best.

Both kinds have the same methods, so a gain is written once. `of` takes (lines, positions) values
and `of_nodes` takes (lines, nodes) values, where a single line serves for all.
"""

from dataclasses import dataclass

import numpy as np

from core.tolerance import TOLERANCE
from core.tree.search.segments import Segments, gather
from core.tree.search.tallies import NO_SPLIT, forbid

# Real measurements repeat. Past this share of ties, it pays to pick out the other positions.
MANY_TIES = 0.5


def find_cuts(nodes: Segments, ranks: np.ndarray | None) -> Cuts:
    if ranks is None:
        return AllPositions(nodes, None)
    rises = np.empty(ranks.shape, dtype=bool)
    np.greater(ranks[:, 1:], ranks[:, :-1], out=rises[:, :-1])
    rises[:, nodes.lasts] = False
    if np.count_nonzero(rises) > (1 - MANY_TIES) * rises.size:
        return AllPositions(nodes, ~rises)
    position = in_block = rises.ravel().nonzero()[0]
    if len(ranks) == 1:
        node = slot = nodes.owner.take(position)
    else:
        line = in_block // nodes.length
        position = in_block - line * nodes.length
        node = nodes.owner.take(position)
        slot = node + line * len(nodes)
    return ListedCuts((len(ranks), len(nodes)), position, in_block, node, slot)


@dataclass(frozen=True, eq=False)
class AllPositions:
    """A cut after every position, of which those at a tie or at a node's end are then forbidden."""

    nodes: Segments
    tied: np.ndarray | None

    @property
    def position(self) -> np.ndarray:
        return np.arange(self.nodes.length)

    def of(self, values: np.ndarray) -> np.ndarray:
        return values

    def of_nodes(self, values: np.ndarray) -> np.ndarray:
        return self.nodes.spread(values)

    def forbid_false_cuts(self, gains: np.ndarray) -> None:
        gains[:, self.nodes.lasts] = NO_SPLIT
        if self.tied is not None:
            forbid(gains, self.tied)

    def best(self, gains: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(lines, nodes): the highest gain, and the first position within tolerance of it."""
        return self.nodes.best(gains)


@dataclass(frozen=True, eq=False)
class ListedCuts:
    """Only the true cuts, line after line. `in_block` and `slot` number `position` and `node`
    through the whole block."""

    shape: tuple[int, int]
    position: np.ndarray
    in_block: np.ndarray
    node: np.ndarray
    slot: np.ndarray

    def of(self, values: np.ndarray) -> np.ndarray:
        return gather(values, self.position if len(values) == 1 else self.in_block)

    def of_nodes(self, values: np.ndarray) -> np.ndarray:
        return gather(values, self.node if len(values) == 1 else self.slot)

    def forbid_false_cuts(self, gains: np.ndarray) -> None:
        pass

    def best(self, gains: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        highest = np.full(self.shape[0] * self.shape[1], NO_SPLIT)
        np.maximum.at(highest, self.slot, gains)
        good = (gains >= (highest - TOLERANCE).take(self.slot)).nonzero()[0]
        first = np.full(len(highest), self.position.max(initial=0))
        np.minimum.at(first, self.slot.take(good), self.position.take(good))
        return highest.reshape(self.shape), first.reshape(self.shape)


Cuts = AllPositions | ListedCuts
