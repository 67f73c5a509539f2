"""What happens at every threshold: the P-R and ROC curves (Zhou 2.3.2 and 2.3.3)."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.measures.confusion import Confusion, ratio
from core.measures.outcomes import are_positive, as_numbers, check_costs, check_paired
from core.messages import N_, DataError
from core.text import brief

# Measures that differ by less than this are equal but for rounding.
LEVEL = 1e-12


@dataclass(frozen=True, eq=False)
class ThresholdCurve:
    """A row is predicted positive if its score is at least the threshold.

    There is one entry for each distinct score, from the highest down, so tied rows move together.
    """

    thresholds: np.ndarray
    tp: np.ndarray
    fp: np.ndarray

    def __len__(self) -> int:
        return len(self.thresholds)

    @property
    def positives(self) -> int:
        return int(self.tp[-1]) if len(self) else 0

    @property
    def negatives(self) -> int:
        return int(self.fp[-1]) if len(self) else 0

    @cached_property
    def counts(self) -> Confusion:
        """Every threshold's counts, so `counts.f_beta(2)` is F2 along the curve."""
        return self._confusion(self.tp, self.fp)

    @cached_property
    def steps(self) -> Confusion:
        """As `counts`, after a first entry that calls no row positive: the ROC curve's points."""
        return self._confusion(np.append(0, self.tp), np.append(0, self.fp))

    def _confusion(self, tp: Any, fp: Any) -> Confusion:
        return Confusion(tp, self.positives - tp, fp, self.negatives - fp)

    @property
    def precision(self) -> np.ndarray:
        return np.asarray(self.counts.precision)

    @property
    def recall(self) -> np.ndarray:
        return np.asarray(self.counts.recall)

    @property
    def trades_off(self) -> bool:
        """Whether some threshold gains precision by giving up recall."""
        finds_all = self.tp == self.positives
        return bool(self.positives and self.precision.max() > self.precision[finds_all].max())

    def at(self, threshold: float) -> Confusion:
        if math.isnan(threshold):
            raise DataError(N_("The threshold is undefined. Give a number."))
        return self.steps.pick(len(self) - int(self.thresholds[::-1].searchsorted(threshold)))

    @cached_property
    def new_positives(self) -> np.ndarray:
        """How many positive rows have each score."""
        return np.diff(self.tp, prepend=0)

    @cached_property
    def new_negatives(self) -> np.ndarray:
        return np.diff(self.fp, prepend=0)

    @cached_property
    def average_precision(self) -> float:
        """Σ ΔR · P: the area under the steps, with no interpolation."""
        return float(ratio((self.new_positives * self.precision).sum(), self.positives))

    @cached_property
    def misordered(self) -> int:
        """The pairs in which the negative row scores higher than the positive one."""
        return int(self.new_negatives @ (self.positives - self.tp))

    @cached_property
    def tied(self) -> int:
        return int(self.new_negatives @ self.new_positives)

    @property
    def is_all_or_nothing(self) -> bool:
        """Whether every score is 0 or 1, as with pure leaves."""
        return len(self) <= 2 and set(self.thresholds.tolist()) <= {0, 1}

    @property
    def pairs(self) -> int:
        return self.positives * self.negatives

    @property
    def rank_loss(self) -> float:
        """Equation 2.21."""
        return float(ratio(self.misordered + self.tied / 2, self.pairs))

    @cached_property
    def roc_auc(self) -> float:
        """Equation 2.20: the trapezoids under the ROC curve, added up in whole numbers."""
        doubled = self.new_negatives @ (2 * self.tp - self.new_positives)
        return float(ratio(doubled, 2 * self.pairs))

    def positives_in_top(self, count: Any) -> Any:
        """Among the `count` highest scores. A tie that is cut through gives its fair share."""
        return np.interp(count, self.steps.tp + self.steps.fp, self.steps.tp)

    @cached_property
    def break_even(self) -> float:
        """Precision equals recall when as many rows are predicted positive as are positive."""
        return float(ratio(self.positives_in_top(self.positives), self.positives))

    def encloses(self, other: ThresholdCurve) -> bool:
        """Whether its P-R curve, and so its ROC, is nowhere below another of the same rows."""
        corners = np.union1d(self.tp + self.fp, other.tp + other.fp)
        ours, theirs = self.positives_in_top(corners), other.positives_in_top(corners)
        return bool(np.all(ours >= theirs * (1 - LEVEL)))

    def path(self, points: int = 200) -> tuple[np.ndarray, np.ndarray]:
        """(recall, precision) as rows are taken one by one, sharing out ties.

        A straight line between two P-R points would overstate the precision in between.
        """
        corners = self.sample(points)
        between = np.linspace(1, self.positives + self.negatives, points)
        predicted = np.union1d(np.append(between, max(self.positives, 1)), corners.tp + corners.fp)
        found = self.positives_in_top(predicted)
        return ratio(found, self.positives), ratio(found, predicted)

    def best_threshold(self, beta: float = 1.0) -> float:
        """The score that gives the highest F-β; the highest such score. NaN with no positives."""
        if not self.positives:
            return math.nan
        values = self.counts.f_beta(beta)
        return float(self.thresholds[np.argmax(values >= values.max() - LEVEL)])

    def cheapest_threshold(self, miss: float = 1.0, false_alarm: float = 1.0) -> float:
        """The threshold of lowest total cost, by default of fewest errors.

        Infinite if calling no row positive is cheapest.
        """
        check_costs(miss, false_alarm)
        totals = miss * self.steps.fn + false_alarm * self.steps.fp
        step = int(np.argmax(totals <= totals.min() * (1 + LEVEL)))
        return float(self.thresholds[step - 1]) if step else math.inf

    def sample(self, most: int) -> ThresholdCurve:
        """At most `most` of the points, for drawing. Precision swings most among the first."""
        if len(self) <= most:
            return self
        spread = [
            np.linspace(1, len(self), most - most // 4),
            np.geomspace(1, len(self), most // 4),
        ]
        kept = np.unique(np.concatenate(spread).round().astype(int)) - 1
        return ThresholdCurve(self.thresholds[kept], self.tp[kept], self.fp[kept])

    def to_frame(self) -> pd.DataFrame:
        counts = self.counts
        columns = {name.upper(): column for name, column in vars(counts).items()}
        columns |= {"P": counts.precision, "R": counts.recall, "F1": counts.f1}
        columns |= {"FPR": counts.false_positive_rate}
        return pd.DataFrame(columns, index=pd.Index(self.thresholds, name="threshold"))

    def __repr__(self) -> str:
        return brief(self, thresholds=len(self), roc_auc=self.roc_auc)


def threshold_curve(truth: ArrayLike, scores: ArrayLike, positive: Any = 1) -> ThresholdCurve:
    """Higher scores mean "more likely positive"; they need not be probabilities."""
    [actual], numbers = are_positive(positive, truth), as_numbers(scores)
    check_paired(truth, scores)
    # Sorting values twice is several times as fast as sorting positions once.
    distinct, sizes = np.unique(numbers, return_counts=True)
    places = distinct.searchsorted(np.sort(numbers.compress(actual)))
    tp = np.bincount(places, minlength=len(distinct))[::-1].cumsum()
    return ThresholdCurve(distinct[::-1], tp, sizes[::-1].cumsum() - tp)


@dataclass(frozen=True)
class Dial:
    """Round thresholds, from one that calls every row positive to one that calls none."""

    low: float
    high: float
    step: float

    @classmethod
    def over(cls, curves: Iterable[ThresholdCurve]) -> Dial:
        ends = [float(curve.thresholds[end]) for curve in curves for end in (0, -1)]
        lowest, highest = min(ends), max(ends)
        if lowest >= 0 and highest <= 1:
            return cls(0.0, 1.0 if highest < 1 else 1.01, 0.01)
        twentieth = max(highest / 20 - lowest / 20, abs(highest) / 1e7, 1e-7)
        step = 10.0 ** math.floor(math.log10(twentieth))
        return cls(_floor(lowest, step), _floor(highest + 1.000001 * step, step), step)

    @property
    def middle(self) -> float:
        return _floor(self.low / 2 + self.high / 2, self.step)

    @property
    def stops(self) -> list[float]:
        return steps_between(self.low, self.high, self.step)

    def setting(self, curve: ThresholdCurve, threshold: float) -> float:
        """The roundest threshold that calls the same rows positive."""
        for digits in range(7):
            rounded = _floor(min(threshold, self.high), self.step / 10**digits)
            if curve.at(rounded) == curve.at(threshold):
                return rounded
        return threshold


def steps_between(low: float, high: float, step: float) -> list[float]:
    """Added up as decimals, so that the third tenth is the 0.3 that a person would type."""
    first, gap = Decimal(str(low)), Decimal(str(step))
    return [float(first + place * gap) for place in range(round((high - low) / step) + 1)]


def _floor(value: float, step: float) -> float:
    return round(math.floor(round(value / step, 9)) * step, 12)
