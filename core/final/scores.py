"""A model's scores, each with a 95% interval and beside what doing without a model gets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.evaluation.tuning import Standing, mean_interval, standing, wilson
from core.final.goal import LOWER_IS_BETTER, Goal, MeasureName, class_aucs, counts_of
from core.measures.confusion import Confusion
from core.measures.losses import LOSSES
from core.text import brief

RECALLS_LISTED = 8
DRAWS = 4_000


@dataclass(frozen=True)
class Line:
    """`about` is the code of the class that the measure is about, if it is about one."""

    measure: MeasureName | Literal["recall", "precision"]
    value: float
    low: float
    high: float
    baseline: float
    about: int | None = None

    @property
    def standing(self) -> Standing:
        if self.measure in LOWER_IS_BETTER:
            return standing(-self.value, -self.high, -self.baseline)
        return standing(self.value, self.low, self.baseline)


@dataclass(frozen=True)
class Scores:
    """The measure that matters comes first, and an undefined one is left out.

    `counts` are those of the class that the goal is about.
    """

    rows: int
    lines: tuple[Line, ...]
    counts: Confusion | None = None

    @property
    def main(self) -> Line:
        return self.lines[0]

    @property
    def beats_baseline(self) -> bool:
        return self.main.standing == "better"

    def __getitem__(self, measure: str) -> Line:
        """The first line of that measure."""
        return {line.measure: line for line in reversed(self.lines)}[measure]  # type: ignore[index]

    def __repr__(self) -> str:
        line = self.main
        facts = {"low": line.low, "high": line.high, "baseline": line.baseline}
        return brief(self, **{line.measure: line.value}, **facts, standing=line.standing)


def scores_of(
    goal: Goal, prior: np.ndarray, truth: np.ndarray, values: np.ndarray, answers: np.ndarray
) -> Scores:
    """`prior` is what the training rows alone say: the classes' shares, or one number."""
    if goal.measure in LOSSES:
        losses, baseline = (LOSSES[goal.measure](truth, said) for said in (answers, prior))
        line = _line(goal.measure, losses.mean(), mean_interval(losses), baseline.mean())
        return Scores(len(truth), (line,))
    lines = sorted(
        _class_lines(goal, prior, truth, values, answers),
        key=lambda line: line.measure != goal.measure,
    )
    return Scores(len(truth), tuple(lines), counts_of(truth, answers, goal.flagged))


def _class_lines(
    goal: Goal, prior: np.ndarray, truth: np.ndarray, values: np.ndarray, answers: np.ndarray
) -> Iterator[Line]:
    rows, counts = len(truth), counts_of(truth, answers, goal.flagged)
    if goal.measure == "cost" or (goal.measure == "f_beta" and counts.positives):
        yield _counted(goal, counts, prior[goal.flagged])
    [aucs], sizes = class_aucs(truth, values[None])
    if len(aucs):
        yield _line("auc", aucs.mean(), np.mean(_auc_interval(aucs, sizes, rows), axis=1), 0.5)
    yield _share("accuracy", np.sum(truth == answers), rows, np.mean(truth == prior.argmax()))
    # Recall and precision are held against giving the same answers to rows picked at random.
    rarest_first = dict.fromkeys([goal.flagged, *prior.argsort(kind="stable").tolist()])
    for code in list(rarest_first)[:RECALLS_LISTED]:
        own = counts_of(truth, answers, code)
        if own.positives:
            yield _share("recall", own.tp, own.positives, (own.tp + own.fp) / rows, code)
        if code == goal.flagged and own.tp + own.fp:
            yield _share("precision", own.tp, own.tp + own.fp, own.positives / rows, code)


def _line(
    measure: str, value: float, ends: object, baseline: float, about: int | None = None
) -> Line:
    low, high = np.asarray(ends).tolist()
    return Line(measure, float(value), low, high, float(baseline), about)  # type: ignore[arg-type]


def _share(measure: str, part: int, whole: int, baseline: float, about: int | None = None) -> Line:
    return _line(measure, part / whole, wilson(part / whole, whole), baseline, about)


def _auc_interval(aucs: np.ndarray, sizes: np.ndarray, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's, for as many rows as give Hanley and McNeil's variance in its symmetric form."""
    spread = 1 + (rows / 2 - 1) * ((1 - aucs) / (2 - aucs) + aucs / (1 + aucs))
    return wilson(aucs, sizes * (rows - sizes) / spread)


def _counted(goal: Goal, counts: Confusion, share: float) -> Line:
    """F-β or cost. The interval holds 95% of the values that Jeffreys' posterior gives it."""
    cells = np.array([counts.tp, counts.fn, counts.fp, counts.tn])
    draws = Confusion(*np.random.default_rng(0).dirichlet(cells + 0.5, DRAWS).T)
    value = float(goal.of_counts(counts))
    low, high = np.quantile(goal.of_counts(draws), [0.025, 0.975])
    flag_all = Confusion(counts.positives, 0, counts.negatives, 0)
    flag_none = Confusion(0, counts.positives, 0, counts.negatives)
    is_cheaper = goal.costs.miss * share < goal.costs.false_alarm * (1 - share)
    baseline = goal.of_counts(flag_none if goal.measure == "cost" and is_cheaper else flag_all)
    ends = min(low, value), max(high, value)
    return _line(goal.measure, value, ends, float(baseline), goal.flagged)
