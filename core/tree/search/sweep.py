"""The gain of every threshold of a block of numeric attributes, in all nodes at once.

Running sums are kept in fixed point, each node on a scale of its own. They are then exact, so a
large node costs its small neighbours no precision, and numpy adds integers ten times as fast.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.tolerance import TINY, TOLERANCE
from core.tree.criteria import CRITERIA, gain, shares
from core.tree.search.cuts import Cuts, find_cuts
from core.tree.search.level import Level
from core.tree.search.regrouping import partition
from core.tree.search.segments import Segments, gather
from core.tree.search.tallies import TALLIES, forbid


@dataclass(frozen=True, eq=False)
class Sides:
    """At each position of a sorted column: its own weight (fixed point), and the weight left and
    right of a cut just after it. Missing values weigh nothing. While all rows are whole and known,
    `own` is None and one line serves all columns."""

    own: np.ndarray | None
    left: np.ndarray
    right: np.ndarray


@dataclass(frozen=True, eq=False)
class Sweep:
    level: Level
    criterion: str
    min_leaf: float

    def gains(self, block: slice) -> tuple[np.ndarray, Cuts, Sides]:
        """The gain at each of the cuts; at most NO_SPLIT where it may not be made."""
        level = self.level
        order = level.order[block]
        ranks = None if level.ranks is None else level.ranks[block]
        blanks = ranks is not None and ranks.min() < 0
        known = ranks >= 0 if ranks is not None and blanks else None
        if known is None and level.entries.weight is None:
            sides = self._whole_rows
        else:
            own = gather(self._weights, order)
            if known is not None:
                own *= known
            left = level.nodes.running(own.copy())
            right = level.nodes.spread(left[:, level.nodes.lasts])
            right -= left
            sides = Sides(own, left * self._grain, right * self._grain)

        cuts = find_cuts(level.nodes, ranks)
        two_class_gini = self.criterion == "gini" and len(level.data.schema.classes) == 2
        if self.criterion not in TALLIES:
            gains = cuts.of(self._formula_gains(order, sides))
        elif two_class_gini or self.criterion == "squared":
            gains = self._variance_gains(order, cuts, sides, known)
        else:
            gains = self._class_gains(order, cuts, sides)

        cuts.forbid_false_cuts(gains)
        if self.min_leaf:
            lighter = np.minimum(cuts.of(sides.left), cuts.of(sides.right))
            forbid(gains, lighter < self.min_leaf - TOLERANCE)
        return gains, cuts, sides

    @cached_property
    def _grain(self) -> np.ndarray:
        """The weight that one fixed-point step stands for, at each position."""
        return self.level.nodes.spread(self._node_grain)

    @cached_property
    def _node_grain(self) -> np.ndarray:
        return _grain_for(self.level.node_weights)

    @cached_property
    def _weights(self) -> np.ndarray:
        return self._steps_per_row.astype(np.int64)

    @cached_property
    def _steps_per_row(self) -> np.ndarray:
        return self.level.entries.weigh(self.level.nodes.spread(1 / self._node_grain))

    @cached_property
    def _whole_rows(self) -> Sides:
        nodes = self.level.nodes
        left = np.arange(1.0, len(self.level) + 1)
        left -= nodes.spread(nodes.starts + 0.0)
        right = nodes.spread(self.level.node_weights)
        right -= left
        return Sides(None, left[None], right[None])

    def _formula_gains(self, order: np.ndarray, sides: Sides) -> np.ndarray:
        """Equation 4.2 at every position, times the known share ρ (equation 4.12)."""
        level, impurity = self.level, CRITERIA[self.criterion].impurity
        nodes, classes = level.nodes, np.arange(len(level.data.schema.classes))[:, None, None]
        own = self._weights.take(order) if sides.own is None else sides.own
        own = own * (self._labels.take(order) == classes)
        # (classes, sides, lines, positions)
        weights = np.stack([nodes.running(own.copy()), nodes.remaining(own)], axis=1) * self._grain
        whole, sizes = impurity(shares(weights.sum(axis=1))), weights.sum(axis=0)
        known = sizes.sum(axis=0) / nodes.spread(level.node_weights)
        return known * gain(whole, impurity(shares(weights)), sizes)

    def _variance_gains(
        self, order: np.ndarray, cuts: Cuts, sides: Sides, known: np.ndarray | None
    ) -> np.ndarray:
        """Squared error falls by c² / (left · right), where c is the running sum of the targets
        less their mean. Gini for two classes falls by twice that."""
        nodes = self.level.nodes
        residuals = gather(self._residuals, order)
        if known is None:
            sums = cuts.of(residuals.cumsum(axis=1, out=residuals)).astype(float)
            factor = cuts.of(self._whole_row_factor if sides.own is None else self._factor(sides))
        else:
            residuals *= known
            running = nodes.running(residuals)
            weight = np.maximum(sides.left[:, nodes.lasts], TINY)
            sums = cuts.of(running).astype(float)
            sums -= cuts.of(sides.left) * cuts.of_nodes(running[:, nodes.lasts] / weight)
            factor = cuts.of(self._factor(sides)) * cuts.of_nodes(weight / self.level.node_weights)
        sums *= sums
        sums *= factor
        return sums

    @cached_property
    def _residuals(self) -> np.ndarray:
        """They add up to exactly zero in each node, so one running sum serves all nodes."""
        level = self.level
        gini = self.criterion == "gini"
        centred = level.centred(level.targets) if gini else level.standard_targets
        residuals = (centred * self._steps_per_row).astype(np.int64)
        residuals[level.nodes.starts] -= level.nodes.sum(residuals)
        return residuals

    @cached_property
    def _squared_grain(self) -> np.ndarray:
        return self.level.nodes.spread(self._node_grain**2 * (2 if self.criterion == "gini" else 1))

    def _factor(self, sides: Sides) -> np.ndarray:
        product = sides.left * sides.right
        np.maximum(product, TINY, out=product)
        return np.divide(self._squared_grain, product, out=product)

    @cached_property
    def _whole_row_factor(self) -> np.ndarray:
        return self._factor(self._whole_rows)

    def _class_gains(self, order: np.ndarray, cuts: Cuts, sides: Sides) -> np.ndarray:
        """Moving one row across the cut changes one class's term, so the cost does not grow with
        the number of classes."""
        nodes, adding = self.level.nodes, TALLIES[self.criterion].combine is np.add
        by_class = self._by_class(gather(self._labels, order))
        if sides.own is None:
            steps, slopes = self._whole_row_steps, self._whole_row_slopes
        else:
            steps, slopes = self._weighted_steps(gather(sides.own, by_class)), self._slopes(sides)

        in_order = np.empty(order.shape, dtype=steps[0].dtype)
        in_order.reshape(-1)[by_class] = steps[0]
        left = (nodes.running if adding else nodes.running_maximum)(in_order)
        gains = cuts.of(left) * cuts.of(slopes[0])
        # After a node's last row, the left side is the whole node.
        before = left[:, nodes.lasts] * slopes[0][:, nodes.lasts] + slopes[2][:, nodes.lasts]
        in_order.reshape(-1)[by_class] = steps[1]
        right = (nodes.remaining if adding else nodes.remaining_maximum)(in_order)
        gains += cuts.of(right) * cuts.of(slopes[1])
        gains += cuts.of(slopes[2])
        gains -= cuts.of_nodes(before)
        return gains

    @cached_property
    def _labels(self) -> np.ndarray:
        return self.level.targets.astype(np.min_scalar_type(len(self.level.data.schema.classes)))

    def _by_class(self, labels: np.ndarray) -> np.ndarray:
        return partition(labels, len(self.level.data.schema.classes), len(self.level))

    @cached_property
    def _class_runs(self) -> tuple[Segments, np.ndarray]:
        """With entries sorted by class: the runs of one class in one node, and each run's node."""
        nodes = self.level.nodes
        sizes = np.bincount(self.level.targets * np.intp(len(nodes)) + nodes.owner)
        present = np.flatnonzero(sizes > 0)
        return Segments(sizes.take(present)), present % len(nodes)

    @cached_property
    def _tally_grain(self) -> np.ndarray:
        tally, level = TALLIES[self.criterion], self.level
        if tally.combine is not np.add:
            return np.ones(len(level.nodes))
        return _grain_for(tally.term(level.node_weights) + len(level.data.schema.classes))

    @cached_property
    def _whole_row_steps(self) -> tuple[np.ndarray, np.ndarray]:
        runs, _node = self._class_runs
        left = self._steps(runs.within + 1.0, runs.rises)
        return left, left.take(runs.spread(runs.lasts) - runs.within)

    def _weighted_steps(self, own: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        runs, node = self._class_runs
        grain = runs.spread(self._node_grain.take(node))
        up_to = runs.running(own.copy())
        onward = runs.spread(up_to[:, runs.lasts]) - up_to + own
        return self._steps(up_to * grain, runs.rises), self._steps(onward * grain, runs.falls)

    def _steps(self, held: np.ndarray, changes: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """What each entry, in class order, brings to a side that then has `held` of its class."""
        tally, (runs, node) = TALLIES[self.criterion], self._class_runs
        if tally.combine is not np.add:
            return held
        terms = tally.term(held) * runs.spread(1 / self._tally_grain.take(node))
        return changes(terms.astype(np.int64))

    @cached_property
    def _whole_row_slopes(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self._slopes(self._whole_rows)

    def _slopes(self, sides: Sides) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """What turns the left and the right tally into gain, and the offset of both."""
        tally = TALLIES[self.criterion]
        nodes, weight = self.level.nodes, self.level.node_weights
        scale = nodes.spread(self._tally_grain / weight)[None]
        offset = tally.offset(sides.left) + tally.offset(sides.right)
        offset = offset * nodes.spread(1 / weight)[None]
        return tally.slope(sides.left) * scale, tally.slope(sides.right) * scale, offset


def _grain_for(largest: np.ndarray) -> np.ndarray:
    """A power of two that fits sums of this size into an int64 with room to spare."""
    return np.ldexp(1.0, np.frexp(largest)[1] - 59)
