"""Several learners on several data sets: Friedman's test, then Nemenyi's (Zhou 2.4.4)."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
lazy from scipy import stats

from core.messages import N_, DataError
from core.significance.result import ALPHA, Result, finite_numbers
from core.tolerance import TOLERANCE


@dataclass(frozen=True, eq=False)
class Friedman(Result):
    """`ranks` has a row for each data set and a column for each learner; the best has rank 1."""

    ranks: pd.DataFrame

    @property
    def data_sets(self) -> int:
        return self.ranks.shape[0]

    @property
    def learners(self) -> int:
        return self.ranks.shape[1]

    @cached_property
    def mean_ranks(self) -> pd.Series:
        return self.ranks.mean()

    @cached_property
    def chi_squared(self) -> float:
        """τ_χ², eq. 2.34. As in the book, and unlike SciPy, there is no correction for ties."""
        n, k = self.ranks.shape
        # Ranks are halves, so their sums are exact and a unanimous order is recognised.
        spread = float(((self.ranks.sum() - n * (k + 1) / 2) ** 2).sum())
        return 12 * spread / (n * k * (k + 1))

    @property
    def chi_squared_p_value(self) -> float:
        return float(stats.chi2.sf(self.chi_squared, self.learners - 1))

    @property
    def chi_squared_critical_value(self) -> float:
        return float(stats.chi2.isf(self.alpha, self.learners - 1))

    @property
    def degrees_of_freedom(self) -> tuple[int, int]:
        return self.learners - 1, (self.learners - 1) * (self.data_sets - 1)

    @property
    def unanimous(self) -> bool:
        """Every data set gives the same order, without ties."""
        return self.chi_squared == self.data_sets * (self.learners - 1)

    @property
    def statistic(self) -> float:
        """τ_F, eq. 2.35."""
        n, k = self.ranks.shape
        if self.unanimous:
            return math.inf
        return (n - 1) * self.chi_squared / (n * (k - 1) - self.chi_squared)

    @cached_property
    def p_value(self) -> float:
        """Where τ_F is infinite, the exact chance that all data sets repeat the first's order."""
        if self.unanimous:
            return math.exp(-(self.data_sets - 1) * math.lgamma(self.learners + 1))
        return float(stats.f.sf(self.statistic, *self.degrees_of_freedom))

    @cached_property
    def critical_value(self) -> float:
        return float(stats.f.isf(self.alpha, *self.degrees_of_freedom))

    @cached_property
    def q(self) -> float:
        """q_α of table 2.7."""
        return float(stats.studentized_range.isf(self.alpha, self.learners, np.inf) / math.sqrt(2))

    @property
    def critical_difference(self) -> float:
        """CD, eq. 2.36."""
        n, k = self.ranks.shape
        return self.q * math.sqrt(k * (k + 1) / (6 * n))

    @property
    def differing_pairs(self) -> list[tuple[Hashable, Hashable]]:
        """(better, worse), more than CD apart. None unless Friedman's test finds a difference."""
        ordered = self.mean_ranks.sort_values(kind="stable").items()
        return [
            (better, worse)
            for (better, low), (worse, high) in combinations(ordered, 2)
            if self.significant and high - low > self.critical_difference
        ]


def friedman(errors: pd.DataFrame | ArrayLike, *, alpha: float = ALPHA) -> Friedman:
    """From data sets × learners. Lower is better, so ranks serve as well as errors."""
    values = finite_numbers(errors)
    if values.ndim != 2 or min(values.shape) < 2:
        raise DataError(N_("Friedman's test needs at least two learners and two data sets."))
    others, own = values[:, None, :], values[:, :, None]
    tied = np.isclose(others, own, rtol=TOLERANCE, atol=0)
    ranks = ((others < own) & ~tied).sum(axis=2) + (tied.sum(axis=2) + 1) / 2
    names = errors if isinstance(errors, pd.DataFrame) else pd.DataFrame(values)
    return Friedman(pd.DataFrame(ranks, names.index, names.columns), alpha=alpha)
