"""How often each test finds a difference between two learners that are exactly equally good.

The twins are one learner, shown two different pairs of columns that are drawn in the same way.
Neither is better, yet any one table happens to favour one of them, and no amount of splitting that
table again averages this away. Two seeds of one learner on the same columns would hide the effect.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core.checks import check_whole, independent_seeds, seeded
from core.data.dataset import Dataset
from core.data.schema import Attribute, Schema
from core.evaluation.comparing import FOLDS, TESTS, Design
from core.learner import Learner, Progress
from core.significance import ALPHA, TTest

ROWS = 200
_SCHEMA = Schema((Attribute("x1"), Attribute("x2")), Attribute("y", (0, 1)), 1)


@dataclass(frozen=True, eq=False)
class TwinTrials:
    """A line for each table: every test's p-value, and for the plain t test on repeated folds
    the mean difference (`gap`) beside the most that it would put down to luck (`margin`)."""

    lines: pd.DataFrame
    alpha: float

    @classmethod
    def joined(cls, batches: Sequence[TwinTrials]) -> TwinTrials:
        return replace(batches[0], lines=pd.concat([b.lines for b in batches], ignore_index=True))

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def false_alarms(self) -> pd.Series:
        """By test, the share of the tables in which it found a difference."""
        return (self.lines[list(TESTS)] < self.alpha).mean()

    @property
    def usual_margin(self) -> float:
        return float(self.lines["margin"].median())


def twin_tables(seed: int) -> tuple[Dataset, Dataset]:
    """The same rows as each twin sees them. The classes lie one standard deviation apart."""
    random = seeded(seed)
    labels = random.integers(2, size=ROWS, dtype=np.int32)
    a, b = (
        Dataset(_SCHEMA, tuple(columns), labels, np.arange(ROWS))
        for columns in random.normal(size=(2, 2, ROWS)) + labels
    )
    return a, b


def twin_trials(
    learner: Learner,
    tables: int,
    seed: int = 0,
    alpha: float = ALPHA,
    progress: Progress = lambda _done: None,
) -> TwinTrials:
    """Run every test on that many fresh tables."""
    check_whole(1, tables=tables)
    lines = []
    for own_seed in independent_seeds(seed, tables):
        lines.append(_trial(learner, own_seed, alpha))
        progress(len(lines) / tables)
    return TwinTrials(pd.DataFrame(lines), alpha)


def _trial(learner: Learner, seed: int, alpha: float) -> dict[str, float]:
    designs, twins = {test: Design(test, seed + 1, alpha) for test in TESTS}, twin_tables(seed)
    errors = {
        test: [designs[test].errors(twin, learner) for twin in twins]
        for test in ("repeated_t", "five_by_two", "mcnemar")
    }
    # The first repeat is the very cross-validation that these two would run.
    errors["corrected_t"] = errors["paired_t"] = [own[:FOLDS] for own in errors["repeated_t"]]
    results = {test: designs[test].judge(*errors[test]).result for test in TESTS}
    plain = results["repeated_t"]
    assert isinstance(plain, TTest)
    p_values: dict[str, float] = {test: result.p_value for test, result in results.items()}
    return p_values | {"gap": plain.mean, "margin": plain.margin}
