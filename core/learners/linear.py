"""Linear and logistic regression (Zhou 3.2, 3.3) on a polynomial of the numeric attributes."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
import pandas as pd
lazy from sklearn.linear_model import LogisticRegression, Ridge
lazy from sklearn.pipeline import make_pipeline
lazy from sklearn.preprocessing import FunctionTransformer

from core.checks import check_whole
from core.data.dataset import Dataset
from core.learners.estimator import RefittingLearner
from core.learners.features import Features, check_rows, check_width, column_counts
from core.messages import N_, DataError, Message

TITLE = N_("Linear model")
# Just enough to give separable rows a finite answer, so that the degree alone sets the capacity.
PENALTY = 1e-4
# Newton's method takes about rows × weights² operations a step.
MOST_WEIGHTS, MOST_WORK, MOST_CELLS = 1000, 2 * 10**9, 10_000_000
HIGHEST_DEGREE = 20


@dataclass(frozen=True)
class LinearLearner(RefittingLearner):
    """The knob rises from 1 to `degree`: the numbers' powers and products up to that degree.

    Each word adds one weight of its own. Classes are fitted by logistic regression, and numbers by
    least squares.
    """

    degree: int = 1

    def __post_init__(self) -> None:
        check_whole(1, degree=self.degree)

    def capacities(self, reached: int = 1) -> pd.Index:
        return pd.RangeIndex(1, self.degree + 1, name="degree")

    def at(self, degree: int) -> LinearLearner:
        return replace(self, degree=degree)

    def check(self, train: Dataset) -> None:
        check_width(train, TITLE, MOST_WEIGHTS // _lines(train) - 1)
        check_rows(train, TITLE, _most_rows(train, 1))
        if self.degree > 1 and self.degree > (highest := highest_degree(train)):
            template = N_(
                "{learner}: degree {degree} has too many terms for this table. Use at most degree "
                "{highest}, or fewer attributes."
            )
            raise DataError(template, learner=Message(TITLE), degree=self.degree, highest=highest)

    def sizes(self, features: Features) -> pd.Series:
        numbers, words = int(features.is_number.sum()), int((~features.is_number).sum())
        return pd.Series([comb(numbers + d, d) + words for d in self.capacities()], name="terms")

    def unfitted(self, capacity: int, train: Dataset, features: Features) -> Any:
        terms = FunctionTransformer(partial(_terms, is_number=features.is_number, degree=capacity))
        if not train.schema.classes:
            return make_pipeline(terms, Ridge(alpha=PENALTY))
        return make_pipeline(
            terms, LogisticRegression(alpha=PENALTY, solver="newton-cholesky", tol=1e-6)
        )


def highest_degree(train: Dataset) -> int:
    """The highest that `LinearLearner` takes for these rows."""
    degrees = range(2, HIGHEST_DEGREE + 1)
    return max((d for d in degrees if len(train) <= _most_rows(train, d)), default=1)


def _most_rows(train: Dataset, degree: int) -> int:
    numbers = sum(attribute.is_numeric for attribute in train.schema.attributes)
    terms = comb(numbers + degree, degree) + int(sum(column_counts(train))) - numbers
    weights = terms * _lines(train)
    return min(MOST_WORK // weights**2, MOST_CELLS // terms) if weights <= MOST_WEIGHTS else 0


def _lines(train: Dataset) -> int:
    """How many weights each term has."""
    return classes if (classes := len(train.schema.classes)) > 2 else 1


def _terms(points: np.ndarray, is_number: np.ndarray, degree: int) -> np.ndarray:
    if not is_number.any():
        return points
    # From −1 to 1, where odd and even powers are far less alike than from 0 to 1.
    numbers = 2 * points[:, is_number].T - 1
    products: dict[tuple[int, ...], np.ndarray] = {(): np.ones(len(points))}
    for power in range(1, degree + 1):
        for factors in combinations_with_replacement(range(len(numbers)), power):
            products[factors] = products[factors[:-1]] * numbers[factors[-1]]
    return np.column_stack([*products.values(), points[:, ~is_number]])[:, 1:]
