"""Mistakes of unequal cost, and the cost curve (Zhou 2.3.4)."""

import math
from dataclasses import dataclass

import numpy as np

from core.checks import check_kind
from core.measures.confusion import Confusion, Values, ratio
from core.measures.outcomes import check_costs
from core.measures.thresholds import ThresholdCurve
from core.text import brief


@dataclass(frozen=True)
class Costs:
    """Of calling a positive row negative (the book's cost01), and the reverse (cost10)."""

    miss: float = 1.0
    false_alarm: float = 1.0

    def __post_init__(self) -> None:
        check_costs(self.miss, self.false_alarm)

    def error(self, counts: Confusion) -> Values:
        """The cost-sensitive error rate of equation 2.23."""
        return ratio(self.miss * counts.fn + self.false_alarm * counts.fp, counts.total)

    def probability_cost(self, counts: Confusion) -> Values:
        """P(+)cost of equation 2.24, with these rows' share of positives as p."""
        return ratio(self.miss * counts.positives, self._worst(counts))

    def normalised(self, counts: Confusion) -> Values:
        """Equation 2.25: the cost as a share of what getting every row wrong would cost."""
        return ratio(self.miss * counts.fn + self.false_alarm * counts.fp, self._worst(counts))

    def _worst(self, counts: Confusion) -> Values:
        return self.miss * counts.positives + self.false_alarm * counts.negatives


@dataclass(frozen=True, eq=False)
class CostCurve:
    """The corners of the lower envelope of the lines from (0, FPR) to (1, FNR).

    Both arrays are empty without rows of both classes.
    """

    probability_cost: np.ndarray
    cost: np.ndarray

    @property
    def area(self) -> float:
        """The expected total cost."""
        return float(np.trapezoid(self.cost, self.probability_cost)) if len(self.cost) else math.nan

    def __repr__(self) -> str:
        return brief(self, corners=len(self.cost), area=self.area)


def cost_curve(curve: ThresholdCurve) -> CostCurve:
    """The lowest expected cost over all thresholds, for every ratio of costs and of classes."""
    check_kind(curve, ThresholdCurve, "core.threshold_curve")
    steps = curve.steps
    if not curve.pairs:
        return CostCurve(np.empty(0), np.empty(0))
    corners = _upper_hull(steps.fp, steps.tp)
    hull = Confusion(*(counts[corners] for counts in vars(steps).values()))
    fpr, fnr = hull.false_positive_rate, hull.false_negative_rate
    # Neighbouring points of the hull give lines that cross on the envelope.
    crossing = np.diff(fpr) / (np.diff(fpr) - np.diff(fnr))
    cost = fpr[1:] * (1 - crossing) + fnr[1:] * crossing
    x, first = np.unique(np.r_[0, crossing, 1], return_index=True)
    return CostCurve(x, np.r_[0, cost, 0][first])


def equal_error_line(counts: Confusion) -> tuple[np.ndarray, np.ndarray]:
    """The ends (FPR, TPR) of the line of ROC points that make as many mistakes as `counts`."""
    mistakes = counts.fn + counts.fp
    fp = np.array([max(mistakes - counts.positives, 0), min(mistakes, counts.negatives)])
    return ratio(fp, counts.negatives), 1 - ratio(mistakes - fp, counts.positives)


def _upper_hull(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The positions of its corners, by quickhull. Whole coordinates keep the test exact."""
    last = len(x) - 1
    # Only a point that is reached going up and left going right can be a corner.
    turns = np.flatnonzero((y[1:-1] > y[:-2]) & (x[2:] > x[1:-1])) + 1
    corners, pending = [0, last], [(0, last, turns)]
    while pending:
        start, end, inner = pending.pop()
        width, rise = x[end] - x[start], y[end] - y[start]
        height = (y[inner] - y[start]) * width - (x[inner] - x[start]) * rise
        above = inner[height > 0]
        if len(above):
            top = int(inner[height.argmax()])
            corners.append(top)
            pending += [(start, top, above[above < top]), (top, end, above[above > top])]
    return np.sort(corners)
