"""What matters to the user, and the threshold that serves it best."""

import re
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal

import numpy as np

from core.checks import check_choice
from core.data.dataset import Dataset
from core.data.schema import Schema
from core.measures.confusion import Confusion, ratio
from core.measures.costs import Costs
from core.measures.losses import LOSSES, suitable_losses
from core.measures.thresholds import ThresholdCurve, threshold_curve
from core.messages import N_, DataError
from core.tree.answering import LIKELIEST, Decision

MeasureName = Literal["auc", "accuracy", "f_beta", "cost", "squared", "absolute"]
LOWER_IS_BETTER = ("cost", "squared", "absolute")
# Scores that agree to this many bits after the point are tied.
SCORE_BITS = 36
# A class with fewer rows may be a slip of the pen, and gets no weight of its own.
FEWEST_WEIGHED = 10
# A class is rare if the commonest has this many times its rows.
RARE = 3


@dataclass(frozen=True)
class Goal:
    """A measure. F-β, the costs and the threshold are about the class of the code `flagged`."""

    measure: MeasureName
    flagged: int = 0
    beta: float = 1.0
    costs: Costs = field(default_factory=Costs)

    def value(self, truth: np.ndarray, values: np.ndarray, answers: np.ndarray) -> float:
        """`values` are (rows, classes) probabilities, and `answers` what was made of them."""
        match self.measure:
            case "auc":
                return float(mean_auc(truth, values[None])[0])
            case "accuracy":
                return float(np.mean(truth == answers))
            case "f_beta" | "cost":
                return float(self.of_counts(counts_of(truth, answers, self.flagged)))
        return float(LOSSES[self.measure](truth, answers).mean())

    def of_counts(self, counts: Confusion) -> np.ndarray:
        return counts.f_beta(self.beta) if self.measure == "f_beta" else self.costs.error(counts)

    def values(self, schema: Schema, truth: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """The measure of each of (candidates, rows, classes), at its own best threshold."""
        if self.measure == "auc":
            return mean_auc(truth, candidates)
        answers = (self.decision(schema, truth, own).answers(schema, own) for own in candidates)
        return np.array(
            [self.value(truth, *pair) for pair in zip(candidates, answers, strict=True)]
        )

    def decision(self, schema: Schema, truth: np.ndarray, values: np.ndarray) -> Decision:
        """From held-out probabilities. AUC has no threshold, so there each class counts alike."""
        if len(schema.classes) < 2:
            return LIKELIEST
        sizes = np.bincount(truth, minlength=len(schema.classes))
        if len(sizes) > 2 and self.measure in ("auc", "accuracy"):
            return Decision(weights=_balancing(sizes) if self.measure == "auc" else ())
        if not 0 < sizes[self.flagged] < len(truth):
            return LIKELIEST
        curve = threshold_curve(truth == self.flagged, values[:, self.flagged].round(11), True)
        if self.measure == "f_beta":
            return Decision(_roundest(curve, curve.best_threshold(self.beta)), self.flagged)
        costs = Costs(curve.negatives, curve.positives) if self.measure == "auc" else self.costs
        return Decision(_cheapest(curve, costs), self.flagged)


def find_goal(schema: Schema, measure: str | None, costs: object = None) -> Goal:
    """From the words of `final_model`. AUC is the default: no rare class can hide in it."""
    if not schema.classes:
        if costs is not None:
            raise DataError(N_("Costs are for classes, and this table's target is a number."))
        check_choice(measure, (None, *suitable_losses(schema)))
        return Goal("absolute" if measure == "absolute" else "squared")
    flagged = schema.positive or 0
    if costs is not None or (isinstance(measure, str) and measure == "cost"):
        check_choice(measure, (None, "cost"))
        return Goal("cost", flagged, costs=_as_costs(costs))
    if isinstance(measure, str) and re.fullmatch(r"f\d{1,3}(\.\d+)?", measure):
        return Goal("f_beta", flagged, float(measure[1:]))
    check_choice("auc" if measure is None else measure, ("auc", "accuracy", "f1", "f2", "f0.5"))
    return Goal("accuracy" if measure == "accuracy" else "auc", flagged)


def _as_costs(costs: object) -> Costs:
    match costs:
        case Costs(miss, false_alarm) | (Real() as miss, Real() as false_alarm):
            return Costs(float(miss), float(false_alarm))
    raise DataError(N_("Give the costs of a miss and of a false alarm, as in costs=(10, 1)."))


def rare_class(data: Dataset) -> int | None:
    """The code of the rarest class, if accuracy would be tempted to give up on it."""
    if not (data.schema.classes and len(data)):
        return None
    sizes = np.bincount(data.targets)
    rare = np.flatnonzero((sizes >= FEWEST_WEIGHED) & (sizes * RARE <= sizes.max()))
    return int(rare[sizes[rare].argmin()]) if len(rare) else None


def counts_of(truth: np.ndarray, answers: np.ndarray, code: int) -> Confusion:
    tn, fp, fn, tp = np.bincount(2 * (truth == code) + (answers == code), minlength=4).tolist()
    return Confusion(tp, fn, fp, tn)


def class_aucs(truth: np.ndarray, candidates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(candidates, classes) AUCs, each class against the rest, and those classes' row counts.

    Classes without rows are left out, and of two classes the first says all.
    """
    codes = np.arange(candidates.shape[2] if candidates.shape[2] > 2 else 1)
    actual = truth == codes[:, None]
    present = actual.any(axis=1) & ~actual.all(axis=1)
    actual, scores = actual[present], candidates.transpose(0, 2, 1)[:, codes[present]]
    # With the label in the lowest bit, one sort puts tied positives last, and another first.
    keys, places = np.rint(scores * 2.0**SCORE_BITS).astype(np.int64) << 1, np.arange(len(truth))
    last = (np.sort(keys | actual) & 1) @ places
    first = (~np.sort(keys | ~actual) & 1) @ places
    sizes = actual.sum(axis=1)
    ordered = (last + first - sizes * (sizes - 1)) / 2
    return ordered / (sizes * (len(truth) - sizes)), sizes


def mean_auc(truth: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    aucs, sizes = class_aucs(truth, candidates)
    return ratio(aucs.sum(axis=1), len(sizes))


def _balancing(sizes: np.ndarray) -> tuple[float, ...]:
    """Weights with which each class counts as much as the commonest."""
    weights = np.where(sizes >= FEWEST_WEIGHED, sizes.max() / np.maximum(sizes, 1), 1).round(2)
    return tuple(weights.tolist()) if weights.max() > 1 else ()


def _cheapest(curve: ThresholdCurve, costs: Costs) -> float:
    """True probabilities are best cut at the false alarm's share of the two costs. The threshold
    leaves that point only for a saving of over two standard errors, or it would chase noise."""
    if not (both := costs.miss + costs.false_alarm):
        return 0.5
    natural = float(f"{costs.false_alarm / both:.3g}")
    best = curve.cheapest_threshold(costs.miss, costs.false_alarm)
    before, after = curve.at(natural), curve.at(best)
    caught, alarms = after.tp - before.tp, after.fp - before.fp
    saving = costs.miss * caught - costs.false_alarm * alarms
    error = np.hypot(costs.miss * abs(caught) ** 0.5, costs.false_alarm * abs(alarms) ** 0.5)
    return _roundest(curve, best) if saving > 2 * error else natural


def _roundest(curve: ThresholdCurve, threshold: float) -> float:
    """A short number that flags the same rows, midway between their scores and the others'."""
    high, low = min(threshold, 1), curve.thresholds[curve.thresholds < threshold].max(initial=0)
    middles = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(2, 13))
    return next((middle for middle in middles if low < middle < high), float(high))
