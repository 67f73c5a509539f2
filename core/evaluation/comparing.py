"""Two learners on the same rounds, and the test that suits those rounds (Zhou 2.4)."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Literal, get_args

import numpy as np
import pandas as pd

from core import significance
from core.checks import check_choice, check_kind
from core.data.dataset import Dataset, check_dataset
from core.evaluation.capacity import row_losses
from core.evaluation.estimates import Plan, score_rounds
from core.learner import Learner, Progress, part_of
from core.messages import N_, DataError
from core.significance import ALPHA, McNemar, TTest
from core.text import brief

Test = Literal["corrected_t", "paired_t", "repeated_t", "five_by_two", "mcnemar"]
TESTS: tuple[Test, ...] = get_args(Test)
FOLDS = 10


@dataclass(frozen=True)
class Design:
    """A test together with the resampling that it needs. "repeated_t" is the plain paired t test
    on ten repeats of the folds, which is here to show how it fails."""

    test: Test = "corrected_t"
    seed: int = 0
    alpha: float = ALPHA
    numerator: str = "book"

    def __post_init__(self) -> None:
        check_choice(self.test, TESTS)

    def plan(self, rows: int) -> Plan:
        """A table with fewer rows than folds gets a fold for each row."""
        if self.test == "mcnemar":
            return Plan("hold_out", share=1 / 3, seed=self.seed)
        if self.test == "five_by_two":
            return Plan(repeats=5, k=2, seed=self.seed)
        repeats = 10 if self.test == "repeated_t" else 1
        return Plan(repeats=repeats, k=min(FOLDS, rows), seed=self.seed)

    def errors(
        self,
        data: Dataset,
        learner: Learner,
        loss: str | None = None,
        progress: Progress = lambda _done: None,
    ) -> np.ndarray:
        """One learner's error in each round or, for McNemar's test, on each held-out row."""
        check_dataset(data)
        check_kind(learner, Learner, "core.TreeLearner")
        if len(data) < 2:
            raise DataError(N_("Resampling needs at least two rows. Add some to the table."))
        plan = self.plan(len(data))
        if self.test != "mcnemar":
            errors, count = [], plan.runs * plan.k
            for curve in score_rounds(learner, data, plan.rounds(data), loss):
                errors.append(curve[-1])
                progress(len(errors) / count)
            return np.array(errors)
        if not data.schema.classes:
            raise DataError(
                N_(
                    "McNemar's test counts right and wrong answers, so it needs classes. "
                    "For numbers, choose a t test."
                )
            )
        [split] = plan.rounds(data)
        return row_losses(learner.fit(data.take(~split.scored)), data.take(split.scored))

    def judge(self, a: np.ndarray, b: np.ndarray) -> Comparison:
        """From two learners' `errors` on the same data."""
        result: TTest | McNemar
        match self.test:
            case "mcnemar":
                only_a, only_b = int(np.sum(a > b)), int(np.sum(b > a))
                result = significance.mcnemar(only_a, only_b, alpha=self.alpha)
            case "five_by_two":
                result = significance.five_by_two(a, b, self.numerator, alpha=self.alpha)
            case "corrected_t":
                result = significance.corrected_t(a, b, folds=len(a), alpha=self.alpha)
            case _:
                result = significance.paired_t(a, b, alpha=self.alpha)
        return Comparison(a, b, result)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Each learner's errors, as `Design.errors` gives them, and the test's `result`."""

    a: np.ndarray
    b: np.ndarray
    result: TTest | McNemar

    @property
    def means(self) -> tuple[float, float]:
        return float(self.a.mean()), float(self.b.mean())

    @property
    def agreement(self) -> np.ndarray:
        """For McNemar's test, Zhou's table 2.4: B right or wrong down, A right or wrong across."""
        return np.bincount((2 * self.b + self.a).astype(int), minlength=4).reshape(2, 2)

    def __repr__(self) -> str:
        return brief(self, a=self.means[0], b=self.means[1], p_value=self.result.p_value)


def compare(
    data: Dataset,
    a: Learner,
    b: Learner,
    test: Test = "corrected_t",
    *,
    loss: str | None = None,
    seed: int = 0,
    alpha: float = ALPHA,
) -> Comparison:
    """Run both learners on the same rounds, and test the difference between their errors."""
    design = Design(test, seed, alpha)
    return design.judge(design.errors(data, a, loss), design.errors(data, b, loss))


def errors_by_table(
    tables: Mapping[str, Dataset],
    learners: Mapping[str, Learner],
    seed: int = 0,
    progress: Progress = lambda _done: None,
) -> pd.DataFrame:
    """Tables × learners, each by 10-fold cross-validation, for `significance.friedman`."""
    pairs = [*product(tables.values(), learners.values())]
    errors = [
        Design(seed=seed).errors(*pair, progress=part_of(progress, done, len(pairs))).mean()
        for done, pair in enumerate(pairs)
    ]
    return pd.DataFrame(np.reshape(errors, (len(tables), len(learners))), [*tables], [*learners])
