"""The gain of asking about a block of categorical attributes, in all nodes at once."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from core.tolerance import TINY, TOLERANCE
from core.tree.criteria import x_log_x
from core.tree.search.level import Level
from core.tree.search.segments import EvenSegments, Segments, across_lines, add_up
from core.tree.search.tallies import forbid, purity_of

# A cell for every category is quicker to work with, until most of those cells would be empty.
FULL_CELLS_PER_ENTRY = 8
FULL_CELLS_AT_LEAST = 32_768


@dataclass(frozen=True, eq=False)
class CategoryTable:
    """Each (attribute, node) pair is a slot, numbered attribute * nodes + node. It has a cell for
    each category that occurs there, in order, and may have empty cells too.

    `statistics` is (classes, *cells) weights, or for regression (1, *cells) sums of the standard
    targets. `category` is indexed by the positions that `slots.best` gives.
    """

    slots: Segments | EvenSegments
    node_weight: np.ndarray
    category: np.ndarray
    weight: np.ndarray
    statistics: np.ndarray

    @classmethod
    def count(cls, level: Level, block: slice) -> CategoryTable:
        data, nodes, attributes = level.data, level.nodes, level.categorical[block]
        width = 1 + int(level.category_counts[attributes].max(initial=1))
        slots = len(attributes) * len(nodes)
        codes = level.codes[block].take(level.entries.row, axis=1).astype(np.intp)
        slot = across_lines(nodes.owner, len(attributes), len(nodes))
        node_weight = np.concatenate([level.node_weights] * len(attributes))
        room = max(FULL_CELLS_PER_ENTRY * codes.size, FULL_CELLS_AT_LEAST)
        if width * slots * max(len(data.schema.classes), 2) <= room:
            codes *= slots
            codes += slot
            # Blanks are negative, so they land in the spare last line.
            weight, statistics = _add_up(level, codes, width * slots)
            weight = weight.reshape(width, slots)[:-1]
            statistics = statistics.reshape(-1, width, slots)[:, :-1]
            return cls(EvenSegments(), node_weight, np.arange(width - 1), weight, statistics)

        codes += slot * width + 1
        cells, keys = _compact(codes, width * slots)
        weight, statistics = _add_up(level, keys, len(cells))
        slot = cells // width
        category = cells - slot * width - 1
        blank = np.flatnonzero(category < 0)
        weight[blank], statistics[:, blank] = 0, 0
        return cls(Segments.of(slot), node_weight, category, weight, statistics)

    @cached_property
    def categories_present(self) -> np.ndarray:
        """Per slot, how many categories occur."""
        return self.slots.sum(np.sign(self.weight))

    def branch_each(self, criterion: str, min_leaf: float) -> np.ndarray:
        """Per slot, the gain of one branch for each category."""
        purity, slots = partial(purity_of, criterion), self.slots
        before = purity(slots.sum(self.statistics), slots.sum(self.weight))
        gains = (slots.sum(purity(self.statistics, self.weight)) - before) / self.node_weight
        forbid(gains, self.categories_present < 2)
        if min_leaf:
            forbid(gains, slots.sum(self.weight * (self.weight < min_leaf - TOLERANCE)) > 0)
        return gains

    def one_against_rest(self, criterion: str, min_leaf: float) -> np.ndarray:
        """Per cell, the gain of asking "is it this category?"."""
        purity, slots = partial(purity_of, criterion), self.slots
        total, known = slots.sum(self.statistics), slots.sum(self.weight)
        rest = slots.spread(known) - self.weight
        gains = purity(self.statistics, self.weight)
        gains += purity(slots.spread(total) - self.statistics, rest)
        gains -= slots.spread(purity(total, known))
        gains /= slots.spread(self.node_weight)
        forbid(gains, np.minimum(self.weight, rest) <= max(min_leaf - TOLERANCE, 0))
        return gains

    def intrinsic_values(self) -> np.ndarray:
        """Per slot, the entropy of the branch sizes (Zhou, equation 4.4)."""
        known = self.slots.sum(self.weight)
        return (x_log_x(known) - self.slots.sum(x_log_x(self.weight))) / np.maximum(known, TINY)


def _add_up(level: Level, keys: np.ndarray, cells: int) -> tuple[np.ndarray, np.ndarray]:
    """The weight and the statistics of each cell."""
    if classes := len(level.data.schema.classes):
        keys += level.targets * np.intp(cells)
        statistics = add_up(keys, level.entries.weight, classes * cells).reshape(classes, cells)
        return statistics.sum(axis=0), statistics
    sums = add_up(keys, level.targets_and_weights, cells)
    return sums.imag.copy(), sums.real[None].copy()


def _compact(keys: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Renumber keys below `size`, of which few occur. Returns the old numbers and the new keys."""
    if size > 32 * keys.size:
        return np.unique(keys, return_inverse=True)
    occurs = np.zeros(size, dtype=bool)
    occurs[keys] = True
    cells = np.flatnonzero(occurs)
    numbers = np.empty(size, dtype=np.intp)
    numbers[cells] = np.arange(len(cells))
    return cells, numbers.take(keys, mode="wrap")
