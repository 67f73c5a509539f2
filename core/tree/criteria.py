"""How mixed a group of rows is (Zhou 4.2, CIML 1.3).

Every criterion has the same form. Take a `term` of each class's weight, `combine` the terms into
one tally, and turn the tally into the group's `purity`. The gain of a split is the purity of its
branches less that of their union, per unit of the node's weight.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

TOLERANCE = 1e-9
TINY = 1e-12
# Real gains are never below zero.
NO_SPLIT = -1.0


def forbid(gains: np.ndarray, where: np.ndarray) -> None:
    """Push these gains below NO_SPLIT."""
    # Arithmetic is several times as fast as a masked assignment. No gain reaches 100.
    gains -= where.view(np.uint8) * np.uint8(100)


def x_log_x(x: np.ndarray) -> np.ndarray:
    return x * np.log2(np.maximum(x, TINY))


@dataclass(frozen=True)
class Criterion:
    """The purity of a group is tally × slope(weight) + offset(weight)."""

    term: Callable[[np.ndarray], np.ndarray]
    combine: np.ufunc
    slope: Callable[[np.ndarray], np.ndarray | float] = lambda weight: 1.0
    offset: Callable[[np.ndarray], np.ndarray | float] = lambda weight: 0.0

    def purity_of(self, statistics: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """Purity of each group from its (classes, groups) statistics and its weight."""
        terms = self.term(statistics)
        tally = terms[0] if len(terms) == 1 else self.combine.reduce(terms, axis=0)
        tally *= self.slope(weight)
        tally += self.offset(weight)
        return tally


def _reciprocal(weight: np.ndarray) -> np.ndarray:
    return 1 / np.maximum(weight, TINY)


CRITERIA = {
    "entropy": Criterion(x_log_x, np.add, offset=lambda weight: -x_log_x(weight)),
    "gini": Criterion(np.square, np.add, slope=_reciprocal),
    "majority": Criterion(np.positive, np.maximum),
    # Its one statistic is the sum of the targets.
    "squared": Criterion(np.square, np.add, slope=_reciprocal),
}
