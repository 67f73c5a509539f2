"""Estimate the loss at every capacity by resampling, and choose one by it (Zhou 2.2)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import comb, prod
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd

from core.checks import check_choice, check_whole, independent_seeds
from core.data.dataset import Dataset
from core.evaluation.capacity import losses_by_capacity, padded, simplest_best
from core.evaluation.resampling import TRAIN, assign_folds, assign_roles, draw_bootstrap
from core.learner import Learner, Progress, Round
from core.messages import N_, DataError
from core.text import brief

Method = Literal["hold_out", "k_fold", "leave_one_out", "bootstrap"]
METHODS: tuple[Method, ...] = get_args(Method)


@dataclass(frozen=True)
class Plan:
    """Which row goes where. Repeat r is split with the seed `seed + r`.

    `share` is held out by "hold_out". "leave_one_out" has no repeats; with `at_most` it leaves out
    only a random sample of that many rows.
    """

    method: Method = "k_fold"
    repeats: int = 1
    k: int = 10
    share: float = 0.3
    stratified: bool = True
    seed: int = 0
    at_most: int | None = None

    def __post_init__(self) -> None:
        check_choice(self.method, METHODS)
        check_whole(0, k=self.k, repeats=self.repeats, seed=self.seed)
        if self.repeats < 1 or not 0 < self.share < 1:
            raise DataError(N_("Repeat at least once, and hold out a share between 0 and 1."))

    @property
    def runs(self) -> int:
        return 1 if self.method == "leave_one_out" else self.repeats

    def rounds_per_run(self, rows: int) -> int:
        counts = {"k_fold": self.k, "leave_one_out": min(rows, self.at_most or rows)}
        return counts.get(self.method, 1)

    def rounds(self, data: Dataset) -> Iterator[Round]:
        if not self.stratified:
            data = replace(data, targets=np.zeros_like(data.targets))
        for seed in range(self.seed, self.seed + self.runs):
            yield from (Round(copies, copies == 0) for copies in self._copies(data, seed))

    def _copies(self, data: Dataset, seed: int) -> Iterator[np.ndarray]:
        count = len(data)
        if self.method == "hold_out":
            share = max(self.share, 1 / count)
            yield assign_roles(data, (1 - share, share, 0), seed) == TRAIN
        elif self.method == "k_fold":
            folds = assign_folds(data, self.k, seed)
            yield from (folds != fold for fold in range(self.k))
        elif self.method == "leave_one_out":
            left_out = np.random.default_rng(seed).permutation(count)[: self.at_most]
            yield from (np.arange(count) != row for row in np.sort(left_out))
        else:
            yield np.bincount(draw_bootstrap(count, seed), minlength=count)


@dataclass(frozen=True, eq=False)
class Estimate:
    """`losses` has a line for each round and a column for each capacity.

    `sizes` has the same lines: the `distinct` rows trained on, and those `held_out`. A bootstrap
    round that draws every row has nothing to score, and is in neither.
    """

    plan: Plan
    losses: pd.DataFrame
    sizes: pd.DataFrame
    rounds_per_run: int

    @property
    def mean(self) -> pd.Series:
        return self.losses.mean()

    @property
    def deviation(self) -> pd.Series:
        """The standard deviation between rounds."""
        return self.losses.std()

    @property
    def spread(self) -> pd.Series:
        """The standard error of one run. Repeats reuse the same rows, so they do not narrow it."""
        return self.deviation / np.sqrt(self.rounds_per_run)

    @property
    def best(self) -> Any:
        """The capacity of the lowest mean loss, the simplest on a tie. None if none was scored."""
        place = simplest_best(self.mean.to_numpy())
        return None if place is None else self.losses.columns.tolist()[place]

    best_depth = best

    def __repr__(self) -> str:
        chosen = {f"best {self.losses.columns.name}": self.best, "loss": self.mean.min()}
        return brief(self, method=self.plan.method, rounds=len(self.losses), **chosen)


def estimate(
    data: Dataset, learner: Learner, plan: Plan, loss: str | None, progress: Progress
) -> Estimate:
    """One fit a round gives every capacity."""
    if len(data) < 2:
        raise DataError(N_("Resampling needs at least two rows. Add some to the table."))
    per_run, held_out, curves = plan.rounds_per_run(len(data)), [], []

    def counted() -> Iterator[Round]:
        for split in plan.rounds(data):
            held_out.append(np.count_nonzero(split.scored))
            yield split

    for curve in score_rounds(learner, data, counted(), loss):
        curves.append(curve)
        progress(len(curves) / (per_run * plan.runs))
    index = pd.RangeIndex(1, len(curves) + 1, name="round")
    capacities = learner.capacities(max(map(len, curves)))
    losses = pd.DataFrame(np.array([padded(c, len(capacities)) for c in curves]), index, capacities)
    sizes = pd.DataFrame({"distinct": len(data) - np.array(held_out), "held_out": held_out}, index)
    scored = sizes["held_out"] > 0
    return Estimate(plan, losses[scored], sizes[scored], per_run)


def score_rounds(
    learner: Learner, data: Dataset, rounds: Iterable[Round], loss: str | None = None
) -> Iterator[np.ndarray]:
    """Each round's mean loss by capacity, until it stops changing. NaN if no row scores it."""

    def alone(split: Round) -> np.ndarray:
        model = learner.fit(data.take(np.arange(len(data)).repeat(split.copies)))
        return losses_by_capacity(model, data.take(split.scored), loss)

    return learner.score_together(data, rounds, loss) or map(alone, rounds)


@dataclass(frozen=True)
class SplitCount:
    """`groups` has, for each class or else for the whole table, its rows and those held out."""

    groups: list[tuple[int, int]]
    total: int


def count_splits(data: Dataset, plan: Plan) -> SplitCount:
    """How many splits hold out as many rows as the plan's first round does (Zhou's exercise 2.1).

    If the plan is stratified, that is as many of each class.
    """
    by_class = plan.stratified and data.schema.classes
    group = data.targets if by_class else np.zeros(len(data), dtype=int)
    sizes = np.bincount(group)
    held_out = np.bincount(group[next(plan.rounds(data)).scored], minlength=len(sizes))
    groups = [(int(rows), int(out)) for rows, out in zip(sizes, held_out, strict=True) if rows]
    return SplitCount(groups, prod(comb(*group) for group in groups))


def never_drawn(rows: int | np.ndarray) -> np.ndarray:
    """The chance that the bootstrap misses a given row: (1 − 1/m)^m, Zhou's equation 2.1."""
    return np.power(1 - 1 / rows, rows)


def out_of_bag_shares(most: int = 10_000, repeats: int = 8, seed: int = 0) -> pd.DataFrame:
    """Real draws from ever larger tables: `rows`, the `share` never drawn and the `expected`."""
    sizes = np.unique(np.geomspace(2, most, 24).round()).astype(int).repeat(repeats)
    seeds = independent_seeds(seed, len(sizes))
    drawn = [
        np.count_nonzero(np.bincount(bag)) for bag in map(draw_bootstrap, sizes, seeds, strict=True)
    ]
    return pd.DataFrame({"rows": sizes, "share": 1 - drawn / sizes, "expected": never_drawn(sizes)})
