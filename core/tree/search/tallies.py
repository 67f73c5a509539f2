"""The criteria in a form that can be added up row by row.

A group's purity is −weight × impurity, give or take a multiple of the weight. The gain of a split
is then the purity of its branches less that of their union, per unit of the node's weight.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.tolerance import TINY
from core.tree.criteria import CRITERIA, shares, x_log_x

# Real gains are never below zero.
NO_SPLIT = -1.0


def forbid(gains: np.ndarray, where: np.ndarray) -> None:
    """Push these gains below NO_SPLIT."""
    # Arithmetic is several times as fast as a masked assignment. No gain reaches 100.
    gains -= where.view(np.uint8) * np.uint8(100)


@dataclass(frozen=True)
class Tally:
    """`combine` a `term` of each class's weight. Purity: that × slope(weight) + offset(weight)."""

    term: Callable[[np.ndarray], np.ndarray]
    combine: np.ufunc
    slope: Callable[[np.ndarray], np.ndarray | float] = lambda weight: 1.0
    offset: Callable[[np.ndarray], np.ndarray | float] = lambda weight: 0.0


_SQUARES = Tally(np.square, np.add, slope=lambda weight: 1 / np.maximum(weight, TINY))
# A criterion that is not here is searched by its formula, which costs more with every class.
TALLIES = {
    "entropy": Tally(x_log_x, np.add, offset=lambda weight: -x_log_x(weight)),
    "gini": _SQUARES,
    "majority": Tally(np.positive, np.maximum),
    # Its one statistic is the sum of the targets.
    "squared": _SQUARES,
}


def purity_of(criterion: str, statistics: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Of each group, from its (classes, groups) statistics and its weight."""
    if (tally := TALLIES.get(criterion)) is None:
        return -weight * CRITERIA[criterion].impurity(shares(np.maximum(statistics, 0)))
    terms = tally.term(statistics)
    purity = terms[0] if len(terms) == 1 else tally.combine.reduce(terms, axis=0)
    purity *= tally.slope(weight)
    purity += tally.offset(weight)
    return purity
