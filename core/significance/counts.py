"""Tests on counts of mistakes in one test set (Zhou 2.4.1 and 2.4.3)."""

from dataclasses import dataclass
from functools import cached_property

lazy from scipy import stats

from core.checks import check_up_to, check_whole
from core.messages import N_, DataError
from core.significance.result import ALPHA, Result


@dataclass(frozen=True, eq=False)
class Binomial(Result):
    """One-sided: whether `errors` among `rows` are too many for a true error up to `claimed`."""

    errors: int
    rows: int
    claimed: float

    @property
    def statistic(self) -> float:
        return self.errors

    @cached_property
    def p_value(self) -> float:
        return self.chance_of_more_than(self.errors - 1)

    @cached_property
    def critical_value(self) -> int:
        """The smallest count that is exceeded with a chance below alpha (eq. 2.27)."""
        count = int(stats.binom.isf(self.alpha, self.rows, self.claimed))
        return count + (self.chance_of_more_than(count) >= self.alpha)

    def chance_of_more_than(self, errors: int) -> float:
        return float(stats.binom.sf(errors, self.rows, self.claimed))


@dataclass(frozen=True, eq=False)
class McNemar(Result):
    """Only the rows on which two learners disagree say which is better."""

    only_a_wrong: int
    only_b_wrong: int

    @property
    def disagreements(self) -> int:
        return self.only_a_wrong + self.only_b_wrong

    @property
    def statistic(self) -> float:
        """Eq. 2.33. Without disagreements it would divide by zero, and there is no difference."""
        gap = abs(self.only_a_wrong - self.only_b_wrong)
        return (gap - 1) ** 2 / self.disagreements if self.disagreements else 0.0

    @cached_property
    def p_value(self) -> float:
        return float(stats.chi2.sf(self.statistic, 1))

    @cached_property
    def critical_value(self) -> float:
        return float(stats.chi2.isf(self.alpha, 1))

    @cached_property
    def exact_p_value(self) -> float:
        """From tossing a coin for each disagreement, which χ² approximates."""
        fewer = min(self.only_a_wrong, self.only_b_wrong)
        return min(1.0, float(2 * stats.binom.cdf(fewer, self.disagreements, 0.5)))


def binomial(errors: int, rows: int, claimed: float, *, alpha: float = ALPHA) -> Binomial:
    check_whole(0, errors=errors)
    check_whole(1, rows=rows)
    check_up_to(1, claimed=claimed)
    if errors > rows:
        template = N_("There cannot be {errors} errors in only {rows} rows.")
        raise DataError(template, errors=errors, rows=rows)
    return Binomial(int(errors), int(rows), float(claimed), alpha=alpha)


def mcnemar(only_a_wrong: int, only_b_wrong: int, *, alpha: float = ALPHA) -> McNemar:
    """From the two counts of disagreement, in either order."""
    check_whole(0, only_a_wrong=only_a_wrong, only_b_wrong=only_b_wrong)
    return McNemar(int(only_a_wrong), int(only_b_wrong), alpha=alpha)
