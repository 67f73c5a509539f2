"""The gain of asking about a block of categorical attributes, in all nodes at once."""

from dataclasses import dataclass

import numpy as np

from core.tree.criteria import CRITERIA, TINY, TOLERANCE, x_log_x
from core.tree.level import Level
from core.tree.segments import Segments, add_up
from core.tree.sweep import NO_SPLIT


@dataclass(frozen=True, eq=False)
class CategoryTable:
    """One cell for each (attribute, node, category) that occurs, in that order.

    A slot is an (attribute, node) pair, numbered attribute * nodes + node. `statistics` is
    (classes, cells) weights, or for regression (1, cells) sums of the standard targets.
    """

    slots: Segments
    slot: np.ndarray
    node_weight: np.ndarray
    category: np.ndarray
    weight: np.ndarray
    statistics: np.ndarray

    @classmethod
    def count(cls, level: Level, attributes: np.ndarray) -> "CategoryTable":
        data, nodes, entries = level.data, level.nodes, level.entries
        width = 1 + max(len(data.schema.attributes[a].categories or ()) for a in attributes)
        keys = np.empty((len(attributes), len(level)), dtype=np.intp)
        node_keys = nodes.spread(np.arange(len(nodes)) * width + 1)
        for line, attribute in enumerate(attributes):
            keys[line] = data.columns[attribute].take(entries.row)
        keys += node_keys
        keys[1:] += np.arange(1, len(keys))[:, None] * (len(nodes) * width)
        classes = len(data.schema.classes)
        cells, keys = _compact(keys, len(keys) * len(nodes) * width, classes)

        if classes:
            keys += level.targets * np.intp(len(cells))
            statistics = add_up(keys, entries.weight, classes * len(cells)).reshape(classes, -1)
            weight = statistics.sum(axis=0)
        else:
            sums = add_up(keys, level.targets_and_weights, len(cells))
            statistics, weight = sums.real[None], sums.imag
        slot = cells // width
        category = cells - slot * width
        known = np.flatnonzero((weight > 0) & (category > 0))
        slot = slot.take(known)
        slots = Segments.of(slot)
        slot = slot.take(slots.starts)
        node_weight = np.tile(level.node_weights, len(attributes)).take(slot)
        statistics = statistics.take(known, axis=1)
        return cls(slots, slot, node_weight, category[known] - 1, weight[known], statistics)

    def branch_each(self, criterion: str, min_leaf: float) -> np.ndarray:
        """Per slot, the gain of one branch for each category."""
        purity = CRITERIA[criterion].purity_of
        before = purity(self.slots.sum(self.statistics), self.slots.sum(self.weight))
        gains = (self.slots.sum(purity(self.statistics, self.weight)) - before) / self.node_weight
        lightest = np.minimum.reduceat(self.weight, self.slots.starts)
        return np.where(
            (self.slots.sizes > 1) & (lightest >= min_leaf - TOLERANCE), gains, NO_SPLIT
        )

    def one_against_rest(self, criterion: str, min_leaf: float) -> np.ndarray:
        """Per cell, the gain of asking "is it this category?"."""
        purity, slots = CRITERIA[criterion].purity_of, self.slots
        total, known = slots.sum(self.statistics), slots.sum(self.weight)
        rest = slots.spread(known) - self.weight
        gains = purity(self.statistics, self.weight)
        gains += purity(slots.spread(total) - self.statistics, rest)
        gains -= slots.spread(purity(total, known))
        gains /= slots.spread(self.node_weight)
        gains[slots.starts[slots.sizes == 1]] = NO_SPLIT
        if min_leaf:
            gains[np.minimum(self.weight, rest) < min_leaf - TOLERANCE] = NO_SPLIT
        return gains

    def intrinsic_values(self) -> np.ndarray:
        """Per slot, the entropy of the branch sizes (Zhou, equation 4.4)."""
        known = self.slots.sum(self.weight)
        return (x_log_x(known) - self.slots.sum(x_log_x(self.weight))) / np.maximum(known, TINY)


def _compact(keys: np.ndarray, size: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Renumber keys below `size`, if few of them occur. Returns the old numbers and new keys."""
    if size * max(classes, 2) <= 2 * keys.size:
        return np.arange(size), keys
    if size > 32 * keys.size:
        return np.unique(keys, return_inverse=True)
    occurs = np.zeros(size, dtype=bool)
    occurs[keys] = True
    cells = np.flatnonzero(occurs)
    numbers = np.empty(size, dtype=np.intp)
    numbers[cells] = np.arange(len(cells))
    return cells, numbers.take(keys, mode="wrap")
