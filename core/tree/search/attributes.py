"""Score every attribute in every node of a level, and choose the winners."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.tolerance import TINY, TOLERANCE
from core.tree.criteria import gain_ratio, x_log_x
from core.tree.search.categories import CategoryTable
from core.tree.search.level import Level, blocks
from core.tree.search.sweep import Sweep
from core.tree.search.tallies import NO_SPLIT
from core.tree.settings import Algorithm


@dataclass(frozen=True, eq=False)
class Scores:
    """(attributes, nodes) arrays for each attribute's best question.

    `gain` includes the known share ρ, and for regression is a share of the node's variance. `cut`
    is a position in the sorted order, or a category code. `intrinsic_value` is filled in only for
    an algorithm that goes by gain ratio.
    """

    gain: np.ndarray
    cut: np.ndarray
    intrinsic_value: np.ndarray

    @cached_property
    def possible(self) -> np.ndarray:
        return self.gain > NO_SPLIT / 2

    @property
    def average_gain(self) -> np.ndarray:
        return (self.gain * self.possible).sum(axis=0) / np.maximum(self.possible.sum(axis=0), 1)

    @property
    def gain_ratio(self) -> np.ndarray:
        return gain_ratio(self.gain, self.intrinsic_value)

    def winners(self, algorithm: Algorithm) -> np.ndarray:
        """Marks the attributes tied for first. C4.5 weighs only those of at least average gain."""
        merit = self.gain
        if algorithm.by_gain_ratio:
            shortlisted = self.possible & (self.gain >= self.average_gain - TOLERANCE)
            merit = np.where(shortlisted, self.gain_ratio, NO_SPLIT)
        return self.possible & (merit >= merit.max(axis=0) - TOLERANCE)


def score_attributes(
    level: Level, algorithm: Algorithm, min_leaf: float = 0, used: np.ndarray | None = None
) -> Scores:
    """`used` marks the (attributes, nodes) used higher up; only CIML's stopping rule needs it."""
    nodes = level.nodes
    shape = (len(level.matrix), len(nodes))
    scores = Scores(np.full(shape, NO_SPLIT), np.zeros(shape, dtype=np.intp), np.zeros(shape))

    sweep = Sweep(level, algorithm.criterion, min_leaf)
    for block in blocks(len(level.numeric), len(level)):
        gains, cuts, sides = sweep.gains(block)
        attributes = level.numeric[block]
        scores.gain[attributes], scores.cut[attributes] = cuts.best(gains)
        if algorithm.by_gain_ratio:
            left = np.take_along_axis(sides.left, scores.cut[attributes], axis=1)
            share = left / np.maximum(sides.left[:, nodes.lasts], TINY)
            scores.intrinsic_value[attributes] = -x_log_x(share) - x_log_x(1 - share)

    for block in blocks(len(level.categorical), len(level)):
        attributes = level.categorical[block]
        table = CategoryTable.count(level, block)
        lines = len(attributes), len(nodes)
        if algorithm.multiway:
            gain = table.branch_each(algorithm.criterion, min_leaf)
        else:
            gain, cell = table.slots.best(table.one_against_rest(algorithm.criterion, min_leaf))
            scores.cut[attributes] = table.category.take(cell).reshape(lines)
        scores.gain[attributes] = gain.reshape(lines)
        if algorithm.by_gain_ratio:
            scores.intrinsic_value[attributes] = table.intrinsic_values().reshape(lines)
        if algorithm.asks_every_feature and used is not None:
            yes_no = level.category_counts[attributes, None] == 2
            fresh = ~used[attributes[:, None], level.open_nodes]
            idle = yes_no & fresh & (table.categories_present == 1).reshape(lines)
            only = table.category.take(table.slots.best(table.weight)[1]).reshape(lines)
            scores.gain[attributes] = np.where(idle, 0, scores.gain[attributes])
            scores.cut[attributes] = np.where(idle, only, scores.cut[attributes])
    return scores
