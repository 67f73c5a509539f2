"""The t tests: a mean, measured in standard errors (Zhou 2.4.1 and 2.4.2)."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy from scipy import stats

from core.checks import check_choice, check_whole
from core.messages import N_, DataError
from core.significance.result import ALPHA, Result, finite_numbers
from core.tolerance import TOLERANCE

NUMERATORS = ("book", "dietterich")


@dataclass(frozen=True, eq=False)
class TTest(Result):
    """Two-sided. Values that do not vary leave nothing to measure luck by: then the statistic
    is 0 if there is no difference either, and otherwise undefined."""

    values: NDArray[np.float64]

    @property
    @abstractmethod
    def numerator(self) -> float: ...

    @property
    @abstractmethod
    def standard_error(self) -> float: ...

    @property
    @abstractmethod
    def degrees_of_freedom(self) -> int: ...

    @property
    def mean(self) -> float:
        return self._unless_rounding(self.values.mean())

    @property
    def statistic(self) -> float:
        """With its sign. The book takes the absolute value."""
        if self.standard_error:
            return self.numerator / self.standard_error
        return math.nan if self.numerator else 0.0

    @cached_property
    def p_value(self) -> float:
        return float(2 * stats.t.sf(abs(self.statistic), self.degrees_of_freedom))

    @cached_property
    def critical_value(self) -> float:
        return float(stats.t.isf(self.alpha / 2, self.degrees_of_freedom))

    @property
    def margin(self) -> float:
        """Luck alone keeps the numerator within this of 0, except for a share `alpha`."""
        return self.critical_value * self.standard_error

    def _unless_rounding(self, value: float) -> float:
        return float(value) if abs(value) > TOLERANCE * np.abs(self.values).max() else 0.0


@dataclass(frozen=True, eq=False)
class MeanTest(TTest):
    """Whether the mean of `values` is `claimed`. `overlap` is the correction for rounds that
    share their training rows: the test rows of a round over its training rows."""

    claimed: float = 0.0
    overlap: float = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.values.ndim != 1 or self.rounds < 2:
            raise DataError(N_("A t test needs one list with the errors of at least two rounds."))

    @property
    def rounds(self) -> int:
        return len(self.values)

    @property
    def variance(self) -> float:
        return self._unless_rounding(self.values.std(ddof=1)) ** 2

    @property
    def numerator(self) -> float:
        return self._unless_rounding(self.mean - self.claimed)

    @property
    def standard_error(self) -> float:
        return math.sqrt((1 / self.rounds + self.overlap) * self.variance)

    @property
    def degrees_of_freedom(self) -> int:
        return self.rounds - 1


@dataclass(frozen=True, eq=False)
class FiveByTwo(TTest):
    """`values` has a row for each of five repeats, and a column for each of two folds."""

    form: str = "book"

    @property
    def variances(self) -> NDArray[np.float64]:
        """Each repeat's two squared deviations, added and not divided."""
        gaps = [self._unless_rounding(first - second) for first, second in self.values]
        return np.square(gaps) / 2

    @property
    def numerator(self) -> float:
        first = self.values[0]
        return self._unless_rounding(first.mean() if self.form == "book" else first[0])

    @property
    def standard_error(self) -> float:
        return math.sqrt(self.variances.mean())

    @property
    def degrees_of_freedom(self) -> int:
        return 5


def t_test(errors: ArrayLike, claimed: float, *, alpha: float = ALPHA) -> MeanTest:
    """Whether one learner's true error is `claimed`, from its error in each round (eq. 2.30)."""
    return MeanTest(finite_numbers(errors), float(finite_numbers(claimed)[0]), alpha=alpha)


def paired_t(a: ArrayLike, b: ArrayLike, *, alpha: float = ALPHA) -> MeanTest:
    """Eq. 2.31. It takes the rounds as independent, so on folds it finds too many differences."""
    return MeanTest(differences(a, b), alpha=alpha)


def corrected_t(a: ArrayLike, b: ArrayLike, folds: int, *, alpha: float = ALPHA) -> MeanTest:
    """Nadeau and Bengio's form, for cross-validation with `folds` folds, repeated or not."""
    check_whole(2, folds=folds)
    return MeanTest(differences(a, b), overlap=1 / (folds - 1), alpha=alpha)


def five_by_two(
    a: ArrayLike, b: ArrayLike, numerator: str = "book", *, alpha: float = ALPHA
) -> FiveByTwo:
    """Eq. 2.32, on ten errors each, repeat by repeat. The book's numerator is the mean of the
    first repeat's two differences; Dietterich's is the very first difference."""
    gaps = differences(a, b)
    if gaps.shape not in ((10,), (5, 2)):
        template = N_("5×2cv needs ten errors for each learner, two for each repeat, not {count}.")
        raise DataError(template, count=gaps.size)
    return FiveByTwo(gaps.reshape(5, 2), check_choice(numerator, NUMERATORS), alpha=alpha)


def differences(a: ArrayLike, b: ArrayLike) -> NDArray[np.float64]:
    """A's error minus B's, round by round. What rounding leaves of a tie is 0."""
    first, second = finite_numbers(a), finite_numbers(b)
    if first.shape != second.shape:
        template = N_("A has {a} errors and B has {b}. Give both one for each round.")
        raise DataError(template, a=first.size, b=second.size)
    return np.where(np.isclose(first, second, rtol=TOLERANCE, atol=0), 0.0, first - second)
