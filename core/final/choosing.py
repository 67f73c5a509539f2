"""Choose depth, leaf size and smoothing by cross-validation, and grow the choice on all the rows.

A tree grown once answers at every depth and every smoothing, so only the leaf sizes cost a fit.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from core.checks import check_kind, check_whole, seeded
from core.data.dataset import Dataset, check_dataset
from core.evaluation.capacity import padded
from core.evaluation.resampling import assign_folds
from core.final.goal import LOWER_IS_BETTER, Goal, find_goal
from core.final.model import FinalModel, origin_of
from core.final.scores import Scores, scores_of
from core.final.smoothing import smoothed, smoothed_values
from core.learner import Progress, part_of
from core.messages import N_, DataError
from core.tolerance import TOLERANCE
from core.tree.answering import Decision
from core.tree.cost_complexity import CostComplexity, cost_complexity
from core.tree.model import Tree
from core.tree.routing import descend, final_values
from core.tree.settings import DEEPEST
from core.tree.tree_learner import LearnerLike, TreeLearner, as_learner

FOLDS = 5
# The two largest of these that are at most an eighth of the rows are tried. With smoothing, more
# sizes cost time and gain nothing.
LEAF_SIZES = (1, 5, 50)
STRENGTHS = np.array([2, 10, 50])
# Of a very large table, a sample is scored: about this many probabilities.
MOST_SCORED = 400_000
SIZES_DRAWN = 20


def final_model(
    data: Dataset,
    measure: str | None = None,
    costs: tuple[float, float] | None = None,
    seed: int = 0,
    *,
    algorithm: LearnerLike = "cart",
    max_leaves: int | None = None,
    progress: Progress = lambda done: None,
) -> FinalModel:
    """Tune a tree by cross-validation, set its threshold, and grow it again on all of `data`.

    Pass `train + dev`, never test rows. `measure` is "auc" (the default), "accuracy" or an F-β
    such as "f1" or "f2"; for numbers, "squared" or "absolute". Or give the `costs` of a miss and
    of a false alarm. `max_leaves` prunes the chosen tree by cost-complexity.
    """
    check_dataset(data)
    if max_leaves is not None:
        check_whole(1, max_leaves=max_leaves)
    goal = find_goal(data.schema, measure, costs)
    return cross_validate(data, goal, algorithm, seed, progress).model(max_leaves)


@dataclass(frozen=True, eq=False)
class Fold:
    """A tree, and the rows that it has not seen."""

    tree: Tree
    held_out: Dataset

    @cached_property
    def pruning(self) -> CostComplexity:
        return cost_complexity(self.tree)

    def values(self, max_leaves: int | None) -> np.ndarray:
        tree = self.pruning.at_most(max_leaves) if max_leaves else self.tree
        return final_values(tree, self.held_out.columns, len(self.held_out))


@dataclass(frozen=True, eq=False)
class Search:
    """`candidates` has a line for each setting: `min_leaf`, `depth`, `smoothing`, the folds' mean
    `leaves` and the `score`. The `tree` and the `folds` have the setting of the `chosen` line."""

    goal: Goal
    seed: int
    candidates: pd.DataFrame
    chosen: int
    tree: Tree
    folds: Sequence[Fold]

    @cached_property
    def pruning(self) -> CostComplexity:
        return cost_complexity(self.tree)

    @cached_property
    def truth(self) -> np.ndarray:
        return np.concatenate([fold.held_out.targets for fold in self.folds])

    def held_out(self, max_leaves: int | None = None) -> np.ndarray:
        """In the order of `truth`, each row's values from the tree that did not see it."""
        return np.concatenate([fold.values(self._binding(max_leaves)) for fold in self.folds])

    def model(self, max_leaves: int | None = None, by_hand: Decision | None = None) -> FinalModel:
        """The threshold is set for the tree as pruned, unless one is given `by_hand`."""
        max_leaves = self._binding(max_leaves)
        tree = self.pruning.at_most(max_leaves) if max_leaves else self.tree
        decision, scores = self._judged(max_leaves, by_hand)
        origin = replace(
            origin_of(tree),
            chosen_by="folds",
            pruning="leaves" if max_leaves else None,
            tried=len(self.candidates),
            folds=len(self.folds),
            seed=self.seed,
            smoothing=float(self.candidates["smoothing"].iat[self.chosen]),
            max_leaves=max_leaves,
            threshold_by_hand=by_hand is not None,
        )
        return FinalModel(replace(tree, decision=decision), self.goal, origin, scores)

    def by_size(self, progress: Progress = lambda done: None) -> pd.DataFrame:
        """What fewer leaves cost: the measure's `value`, `low`, `high` and `baseline` by limit."""
        limits = np.unique(np.geomspace(1, self.tree.is_leaf.sum(), SIZES_DRAWN).round())
        lines = {}
        for leaves in limits.astype(int).tolist():
            lines[leaves] = vars(self._judged(leaves)[1].main)
            progress(len(lines) / len(limits))
        table = pd.DataFrame.from_dict(lines, orient="index").rename_axis("leaves")
        return table[["value", "low", "high", "baseline"]]

    def _binding(self, max_leaves: int | None) -> int | None:
        """A limit that the tree already keeps is none."""
        return int(max_leaves) if max_leaves and max_leaves < self.tree.is_leaf.sum() else None

    def _judged(
        self, leaves: int | None, by_hand: Decision | None = None
    ) -> tuple[Decision, Scores]:
        schema, values = self.tree.schema, self.held_out(leaves)
        decision = by_hand or self.goal.decision(schema, self.truth, values)
        answers, prior = decision.answers(schema, values), self.tree.nodes.value[0]
        scores = scores_of(self.goal, prior, self.truth, values, answers)
        lines = replace(scores.main, chose=True), *scores.lines[1:]
        return decision, replace(scores, lines=lines)


def cross_validate(
    data: Dataset,
    goal: Goal,
    algorithm: LearnerLike = "cart",
    seed: int = 0,
    progress: Progress = lambda done: None,
) -> Search:
    if len(data) < 2:
        raise DataError(N_("Resampling needs at least two rows. Add some to the table."))
    learners, medians = _learners(data, algorithm), goal.measure == "absolute"
    count = min(FOLDS, len(data))
    fold_of = assign_folds(data, count, seed)
    scored = seeded(seed).random(len(data)) * len(data) * len(data.schema.classes) < MOST_SCORED
    splits = [(data.take(fold_of != f), data.take((fold_of == f) & scored)) for f in range(count)]

    fits = itertools.count()

    def fit(learner: TreeLearner, rows: Dataset) -> Tree:
        return learner.fit(rows, part_of(progress, next(fits), len(learners) * count + 1))

    tables, grown = [], {}
    for learner in learners:
        folds = [Fold(fit(learner, train), held_out) for train, held_out in splits]
        tables.append(_by_setting(folds, goal, medians).assign(min_leaf=learner.min_leaf))
        grown[learner.min_leaf] = learner, folds
    candidates = pd.concat(tables, ignore_index=True)

    chosen = _choose(candidates, goal)
    depth, strength = int(candidates["depth"].iat[chosen]), candidates["smoothing"].iat[chosen]
    learner, folds = grown[candidates["min_leaf"].iat[chosen]]
    folds = [Fold(smoothed(f.tree.cut(depth), strength, medians), f.held_out) for f in folds]
    tree = smoothed(fit(learner.at(depth), data), strength, medians)
    return Search(goal, int(seed), candidates, chosen, tree, folds)


def _learners(data: Dataset, algorithm: LearnerLike) -> list[TreeLearner]:
    """One for each leaf size that the table has room for. A given learner's limits stay limits."""
    learner = as_learner(algorithm, data.schema)
    check_kind(learner, TreeLearner, "core.TreeLearner")
    assert isinstance(learner, TreeLearner)
    if isinstance(algorithm, str) and learner.algorithm == "cart" and data.schema.classes:
        # Entropy gives a rare class more of a say than the Gini index does.
        learner = replace(learner, criterion="entropy")
    learner = learner.at(DEEPEST) if learner.max_depth is None else learner
    fitting = [size for size in LEAF_SIZES if size * 8 <= max(len(data), 8)]
    sizes = {max(size, learner.min_leaf) for size in fitting[-2:]}
    return [replace(learner, min_leaf=size if size > 1 else 0) for size in sorted(sizes)]


def _by_setting(folds: Sequence[Fold], goal: Goal, medians: bool) -> pd.DataFrame:
    schema, truth = folds[0].tree.schema, np.concatenate([f.held_out.targets for f in folds])
    scores = [goal.values(schema, truth, values) for values in _by_depth(folds, medians)]
    leaves = np.mean([padded(f.tree.sizes().to_numpy(), len(scores)) for f in folds], axis=0)
    depth, strength = np.indices(np.shape(scores)).reshape(2, -1)
    columns = {"depth": depth, "smoothing": STRENGTHS[strength], "leaves": leaves[depth]}
    return pd.DataFrame(columns | {"score": np.ravel(scores)})


def _by_depth(folds: Sequence[Fold], medians: bool) -> Iterator[np.ndarray]:
    """(strengths, rows, classes) held-out values at depth 0, 1, and so on, from one descent."""
    changes = [smoothed_values(fold.tree, STRENGTHS, medians) for fold in folds]
    for fold, change in zip(folds, changes, strict=True):
        change[1:] -= change[fold.tree.nodes.parent[1:]]
    starts = np.cumsum([0, *(len(fold.held_out) for fold in folds)])
    values = np.zeros((starts[-1], *changes[0].shape[1:]))
    for tier in itertools.zip_longest(
        *(descend(f.tree, f.held_out.columns, len(f.held_out)) for f in folds)
    ):
        for entries, change, start in zip(tier, changes, starts, strict=False):
            if entries is None:
                continue
            # Each piece of a row trades its parent's value for its own.
            if entries.weight is None:
                values[start + entries.row] += change[entries.node]
            else:
                pieces = change[entries.node] * entries.weight[:, None, None]
                np.add.at(values, start + entries.row, pieces)
        yield values.swapaxes(0, 1)


def _choose(candidates: pd.DataFrame, goal: Goal) -> int:
    """The line of the fewest leaves among the best."""
    merit = candidates["score"].fillna(0) * (-1 if goal.measure in LOWER_IS_BETTER else 1)
    best = candidates[merit >= merit.max() - abs(merit.max()) * TOLERANCE]
    return int(best["leaves"].idxmin())
