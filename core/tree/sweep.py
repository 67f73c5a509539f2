"""The gain of every threshold of a block of numeric attributes, in all nodes at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.tree.criteria import CRITERIA, TINY, TOLERANCE
from core.tree.level import Level, line_offsets
from core.tree.segments import Segments

# Real gains are never below zero.
NO_SPLIT = -1.0


@dataclass(frozen=True, eq=False)
class Sides:
    """At each position of a sorted column: its own weight, and the weight left and right of a cut
    just after it. Missing values weigh nothing. One line serves all columns where they agree."""

    own: np.ndarray
    left: np.ndarray
    right: np.ndarray


@dataclass(frozen=True, eq=False)
class Sweep:
    level: Level
    criterion: str
    min_leaf: float

    def gains(self, block: slice) -> tuple[np.ndarray, Sides]:
        """(attributes, positions) gains; at most NO_SPLIT where no cut may be made."""
        level = self.level
        order = level.order[block]
        ranks = None if level.ranks is None else level.ranks[block]
        complete = ranks is None or ranks[:, level.nodes.lasts].min() >= 0
        if complete and level.entries.weight is None:
            sides = self._whole_rows
        else:
            own = level.weights.take(order, mode="clip")
            if ranks is not None and not complete:
                own *= ranks >= 0
            left = level.nodes.running(own)
            sides = Sides(own, left, level.nodes.spread(left[:, level.nodes.lasts]) - left)

        two_class_gini = self.criterion == "gini" and len(level.data.schema.classes) == 2
        if two_class_gini or self.criterion == "squared":
            gains = self._variance_gains(order, sides, complete)
        else:
            gains = self._class_gains(order, sides)

        gains[:, level.nodes.lasts] = NO_SPLIT
        if ranks is not None:
            _forbid(gains[:, :-1], ranks[:, 1:] <= ranks[:, :-1])
        if self.min_leaf:
            _forbid(gains, np.minimum(sides.left, sides.right) < self.min_leaf - TOLERANCE)
        return gains, sides

    @cached_property
    def _whole_rows(self) -> Sides:
        nodes = self.level.nodes
        left = nodes.within[None] + 1.0
        return Sides(np.ones_like(left), left, nodes.spread(nodes.sizes) - left)

    def _variance_gains(self, order: np.ndarray, sides: Sides, complete: bool) -> np.ndarray:
        """Squared error, and Gini for two classes, fall by c² / (left · right), where c is the
        running sum of the targets less their mean."""
        nodes = self.level.nodes
        residuals, scale = self._residuals
        sums = residuals.take(order, mode="clip")
        if complete:
            sums.cumsum(axis=1, out=sums)
            whole = sides is self._whole_rows
            factor = self._whole_row_factor if whole else scale / _product(sides)
        else:
            sums = nodes.running(sums * (sides.own > 0))
            known = np.maximum(sides.left[:, nodes.lasts], TINY)
            sums -= sides.left * nodes.spread(sums[:, nodes.lasts] / known)
            factor = scale * nodes.spread(known / self.level.node_weights) / _product(sides)
        sums *= sums
        sums *= factor
        return sums

    @cached_property
    def _whole_row_factor(self) -> np.ndarray:
        return self._residuals[1] / _product(self._whole_rows)

    @cached_property
    def _residuals(self) -> tuple[np.ndarray, np.ndarray]:
        """Weighted targets less their node's mean, and the factor that makes c² a gain.

        They lie on a grid on which every sum is exact, and add up to exactly zero in each node. So
        one running sum serves all nodes, and nothing leaks from one into the next.
        """
        level, nodes = self.level, self.level.nodes
        gini = self.criterion == "gini"
        targets = level.targets if gini else level.standard_targets
        unit = 2.0 ** np.ceil(np.log2(level.node_weights))
        stretch = level.node_weights / unit
        shift = nodes.sum(targets * level.weights) / unit
        residuals = (targets * nodes.spread(stretch) - nodes.spread(shift)) * level.weights
        grid = nodes.spread(4.0 * unit)
        residuals = residuals + grid - grid
        residuals[nodes.starts] -= nodes.sum(residuals)
        return residuals, nodes.spread((2 if gini else 1) / stretch**2)

    def _class_gains(self, order: np.ndarray, sides: Sides) -> np.ndarray:
        """Moving one row across the cut changes one class's term, so the cost does not grow with
        the number of classes."""
        criterion, nodes = CRITERIA[self.criterion], self.level.nodes
        labels = self._labels.take(order, mode="clip")
        by_class = labels.argsort(axis=1, kind="stable") + line_offsets(labels)
        whole = sides is self._whole_rows
        steps = self._whole_row_steps if whole else self._steps(sides.own.take(by_class))

        in_order = np.empty(order.shape)
        in_order.reshape(-1)[by_class] = steps[0]
        left = nodes.running(in_order, criterion.combine)
        in_order.reshape(-1)[by_class] = steps[1]
        right = nodes.remaining(in_order, criterion.combine)

        gains = criterion.purity(left, sides.left)
        gains -= nodes.spread(gains[:, nodes.lasts])
        gains += criterion.purity(right, sides.right)
        gains /= self._node_weights
        return gains

    @cached_property
    def _node_weights(self) -> np.ndarray:
        return self.level.nodes.spread(self.level.node_weights)

    @cached_property
    def _labels(self) -> np.ndarray:
        count = len(self.level.data.schema.classes)
        return self.level.targets.astype(np.min_scalar_type(count - 1))

    @cached_property
    def _class_runs(self) -> Segments:
        """The runs of one class in one node, once entries are sorted by class."""
        nodes = self.level.nodes
        keys = self.level.targets * np.intp(len(nodes)) + nodes.owner
        return Segments.of(keys[self._labels.argsort(kind="stable")])

    @cached_property
    def _whole_row_steps(self) -> tuple[np.ndarray, np.ndarray]:
        return self._steps(self._whole_rows.own)

    def _steps(self, own: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What each entry, in class order, brings to the tally of the left and the right side."""
        criterion, runs = CRITERIA[self.criterion], self._class_runs
        up_to = runs.running(own)
        after = runs.spread(up_to[:, runs.lasts]) - up_to
        if criterion.combine is np.maximum:
            return up_to, after + own
        term = criterion.term
        return term(up_to) - term(up_to - own), term(after + own) - term(after)


def _product(sides: Sides) -> np.ndarray:
    return np.maximum(sides.left * sides.right, TINY)


def _forbid(gains: np.ndarray, where: np.ndarray) -> None:
    # Arithmetic is several times as fast as a masked assignment. No gain reaches 100.
    gains -= where * 100.0
