"""The confusion matrix and the measures that follow from it (Zhou 2.3.1 and 2.3.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.measures.outcomes import are_positive, as_labels, check_comparable, check_paired
from core.messages import N_, DataError

# A number, or an array with one for each threshold or class.
Values = Any


def ratio(part: Values, whole: Values) -> Values:
    """0/0 is NaN, which the app calls "undefined"."""
    with np.errstate(divide="ignore", invalid="ignore"):
        quotient = np.divide(part, whole)
    return quotient if np.ndim(quotient) else float(quotient)


def f_measure(precision: Values, recall: Values, beta: float = 1.0) -> Values:
    """The weighted harmonic mean of equation 2.11, and its limit 0 where both are 0."""
    weight = _squared(beta)
    bottom = weight * precision + recall
    return ratio((1 + weight) * precision * recall, bottom + (bottom == 0))


def equal_f_line(level: float, beta: float, points: int = 12) -> tuple[np.ndarray, np.ndarray]:
    """The (recall, precision) pairs whose F-β is `level`, from precision 1 to recall 1."""
    # A hyperbola with these asymptotes. Steps of equal ratio crowd the points where it bends.
    floor = level / (1 + _squared(beta))
    wall = level - floor
    beyond = np.geomspace(wall * floor / (1 - floor), 1 - wall, points)
    return wall + beyond, floor + wall * floor / beyond


def _squared(beta: Values) -> Values:
    values = np.asarray(beta)
    if values.dtype.kind not in "iuf" or not np.all(np.isfinite(values) & (values >= 0)):
        raise DataError(N_("β is a number from 0, not {value}."), value=beta)
    # F-β is the recall long before the square overflows.
    return np.square(np.minimum(values, 1e100))


@dataclass(frozen=True)
class Confusion:
    """The four counts of table 2.1. With arrays of counts, every measure is an array."""

    tp: Values
    fn: Values
    fp: Values
    tn: Values

    def __post_init__(self) -> None:
        for name, count in vars(self).items():
            if not np.all(count >= 0):
                raise DataError(N_("The count {name} must be 0 or more."), name=name.upper())

    @property
    def positives(self) -> Values:
        return self.tp + self.fn

    @property
    def negatives(self) -> Values:
        return self.fp + self.tn

    @property
    def total(self) -> Values:
        return self.positives + self.negatives

    @property
    def accuracy(self) -> Values:
        return ratio(self.tp + self.tn, self.total)

    @property
    def error_rate(self) -> Values:
        return ratio(self.fn + self.fp, self.total)

    @property
    def precision(self) -> Values:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Values:
        """Also the true positive rate."""
        return ratio(self.tp, self.positives)

    @property
    def false_positive_rate(self) -> Values:
        return ratio(self.fp, self.negatives)

    @property
    def false_negative_rate(self) -> Values:
        return ratio(self.fn, self.positives)

    @property
    def f1(self) -> Values:
        return self.f_beta(1)

    def f_beta(self, beta: Values) -> Values:
        """From the counts, so that it is 0, not undefined, when every positive is missed."""
        weight = _squared(beta)
        found = (1 + weight) * self.tp
        return ratio(found, found + weight * self.fn + self.fp)

    def pick(self, index: int) -> Confusion:
        """One threshold's or one class's counts."""
        return Confusion(*(int(counts[index]) for counts in vars(self).values()))


def confusion(truth: ArrayLike, predicted: ArrayLike, positive: Any = 1) -> Confusion:
    """One class against all the others."""
    actual, guessed = are_positive(positive, truth, predicted)
    check_paired(truth, predicted)
    tp, positives, guesses = (int(np.count_nonzero(m)) for m in (actual & guessed, actual, guessed))
    if not tp:
        check_comparable(*(pd.unique(as_labels(column)) for column in (truth, predicted)))
    return Confusion(tp, positives - tp, guesses - tp, len(actual) - positives - guesses + tp)


@dataclass(frozen=True)
class Average:
    precision: float
    recall: float
    f_beta: float


@dataclass(frozen=True, eq=False)
class ConfusionMatrix:
    """`counts[i, j]` rows of class i were predicted to be of class j."""

    classes: tuple[Any, ...]
    counts: np.ndarray

    @classmethod
    def of_codes(
        cls, classes: Sequence[Any], truth: np.ndarray, predicted: np.ndarray
    ) -> ConfusionMatrix:
        k = len(classes)
        cells = np.bincount(truth.astype(np.intp) * k + predicted, minlength=k * k)
        return cls(tuple(classes), cells.reshape(k, k))

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def correct(self) -> int:
        return int(self.counts.trace())

    @property
    def accuracy(self) -> float:
        return float(ratio(self.correct, self.total))

    @property
    def error_rate(self) -> float:
        return float(ratio(self.total - self.correct, self.total))

    @property
    def majority_accuracy(self) -> float:
        """What always answering the commonest class of these rows would score."""
        return float(ratio(self.per_class.positives.max(initial=0), self.total))

    @property
    def per_class(self) -> Confusion:
        """Each class against the rest, as arrays in the order of `classes`."""
        tp = self.counts.diagonal()
        fn, fp = self.counts.sum(axis=1) - tp, self.counts.sum(axis=0) - tp
        return Confusion(tp, fn, fp, self.total - tp - fn - fp)

    @property
    def pooled(self) -> Confusion:
        """The classes' counts added up, from which the micro values come."""
        return Confusion(*(int(counts.sum()) for counts in vars(self.per_class).values()))

    def micro(self, beta: float = 1.0) -> Average:
        """Equations 2.15 to 2.17."""
        return Average(self.pooled.precision, self.pooled.recall, self.pooled.f_beta(beta))

    def macro(self, beta: float = 1.0) -> Average:
        """Equations 2.12 to 2.14: F from macro-P and macro-R. Undefined values are skipped."""
        each = self.per_class
        precision, recall = _mean_of_defined(each.precision), _mean_of_defined(each.recall)
        return Average(precision, recall, f_measure(precision, recall, beta))

    def mean_f_beta(self, beta: float = 1.0) -> float:
        """The mean of the classes' F-β, which is what scikit-learn calls macro."""
        return _mean_of_defined(self.per_class.f_beta(beta))

    def commonest_mistake(self) -> tuple[int, int] | None:
        """(actual, predicted) class codes; None if every row is right."""
        mistakes = self.counts - np.diag(self.counts.diagonal())
        return divmod(int(mistakes.argmax()), len(self.classes)) if mistakes.any() else None

    def least_found(self) -> int:
        """The code of the class with the lowest recall. There must be some rows."""
        return int(np.nanargmin(self.per_class.recall))

    def merged(self, most: int, keep: int, rest: Any) -> ConfusionMatrix:
        """At most `most` classes: `keep`, the commonest, and the others as one called `rest`."""
        if len(self.classes) <= most:
            return self
        sizes = self.per_class.positives
        sizes[keep] = self.total + 1
        kept = np.sort(np.argsort(-sizes, kind="stable")[: most - 1])
        member = np.eye(len(self.classes), dtype=int)[kept]
        member = np.vstack([member, 1 - member.sum(axis=0)])
        classes = (*(self.classes[code] for code in kept), rest)
        return ConfusionMatrix(classes, member @ self.counts @ member.T)

    def to_frame(self) -> pd.DataFrame:
        classes = pd.Index(self.classes)
        return pd.DataFrame(self.counts, classes.rename("actual"), classes.rename("predicted"))

    def __repr__(self) -> str:
        return repr(self.to_frame())


def confusion_matrix(
    truth: ArrayLike, predicted: ArrayLike, classes: Sequence[Any] | None = None
) -> ConfusionMatrix:
    """The k × k matrix. Without `classes`, they are the labels that occur, sorted."""
    columns = [pd.factorize(as_labels(column)) for column in (truth, predicted)]
    found = dict.fromkeys(label for _, labels in columns for label in labels.tolist())
    if classes is None:
        check_comparable(*(labels for _, labels in columns))
        classes = sorted(found, key=lambda label: (isinstance(label, str), label))
    classes = list(dict.fromkeys(classes))
    code = {label: place for place, label in enumerate(classes)}
    if strangers := [label for label in found if label not in code]:
        template = N_("The label {name} is not among the classes. Add it to them.")
        raise DataError(template, name=str(strangers[0]))
    actual, guessed = (
        np.array([code[label] for label in labels.tolist()], dtype=np.intp)[places]
        for places, labels in columns
    )
    check_paired(truth, predicted)
    return ConfusionMatrix.of_codes(classes, actual, guessed)


def _mean_of_defined(values: np.ndarray) -> float:
    return float(ratio(np.nansum(values), np.isfinite(values).sum()))
