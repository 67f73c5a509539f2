"""Evaluation as the library offers it: where trees, other learners and the field meet it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.checks import check_kind, check_whole, independent_seeds, seeded
from core.data.dataset import Dataset, check_dataset
from core.data.schema import Schema
from core.evaluation.capacity import losses_by_capacity
from core.evaluation.estimates import Estimate, Plan, estimate
from core.evaluation.learning_curve import LearningCurve, refit_on_more_rows
from core.evaluation.tuning import Tuning, choose_on_dev
from core.field.melon_field import MelonField
from core.learner import Learner, Model, Progress
from core.learners.majority import MajorityLearner
from core.messages import N_, DataError
from core.tree.model import Tree
from core.tree.settings import DEEPEST
from core.tree.tree_learner import LearnerLike, TreeLearner, as_learner

# A model that is not made of boxes is scored on this many new melons, which no harvest shares.
SAMPLED_MELONS, _SAMPLED_SEED = 10_000, 2**40


def _learner(named: LearnerLike, schema: Schema, max_depth: int | None) -> Learner:
    if hasattr(named, "get_params"):
        template = N_(
            "Name this estimator's knob, as in EstimatorLearner(estimator, knob, values)."
        )
        raise DataError(template)
    return as_learner(named, schema, max_depth)


def has_exact_loss(learner: Learner) -> bool:
    """Whether it fits a `Tree`, whose boxes the field can weigh exactly."""
    return isinstance(learner, TreeLearner | MajorityLearner)


def true_losses(model: Model, field: MelonField, loss: str | None = None) -> np.ndarray:
    """By capacity: a tree's exact expected loss, or another model's on `SAMPLED_MELONS` melons."""
    if isinstance(model, Tree):
        return field.expected_loss_by_depth(model, loss)
    return losses_by_capacity(model, field.sample(SAMPLED_MELONS, _SAMPLED_SEED), loss)


def estimate_loss(
    data: Dataset,
    algorithm: LearnerLike = "id3",
    plan: Plan | None = None,
    max_depth: int | None = None,
    loss: str | None = None,
    progress: Progress = lambda done: None,
) -> Estimate:
    """A learner's loss at every capacity, by resampling. The default plan is 10-fold.

    Pass `train + dev`, never test rows. `algorithm` is a learner, or a tree algorithm's name.
    """
    check_dataset(data)
    plan = Plan() if plan is None else plan
    check_kind(plan, Plan, "core.Plan")
    return estimate(data, _learner(algorithm, data.schema, max_depth), plan, loss, progress)


class TreeTuning(Tuning):
    """A `Tuning` of trees, whose `models` also have a `min_leaf`."""

    depth = Tuning.best
    tree = Tuning.model

    @property
    def grown(self) -> dict[float, Any]:
        """The deepest tree of each `min_leaf`; the others are its cuts."""
        return dict(zip(self.models["min_leaf"], (c.fitted for c in self.candidates), strict=True))

    @property
    def min_leaf(self) -> float:
        return self.tied["min_leaf"].tolist()[0]


def tune(
    train: Dataset,
    dev: Dataset,
    algorithm: LearnerLike = "id3",
    max_depth: int | None = None,
    min_leaves: Sequence[float] = (),
    loss: str | None = None,
    progress: Progress = lambda done: None,
) -> Tuning:
    """Choose a learner's capacity on the dev rows. A tree also tries each of `min_leaves`."""
    check_dataset(train, dev)
    learner = _learner(algorithm, train.schema, max_depth)
    sizes = sorted(set(np.ravel(min_leaves).tolist()))
    if not isinstance(learner, TreeLearner):
        if sizes:
            check_kind(learner, TreeLearner, "core.TreeLearner")
        return choose_on_dev(train, dev, [learner], loss, progress)
    learners = [replace(learner, min_leaf=size) for size in sizes] or [learner]
    tuning = choose_on_dev(train, dev, learners, loss, progress)
    tuning.models.insert(0, "min_leaf", [vars(c.learner)["min_leaf"] for c in tuning.candidates])
    return TreeTuning(tuning.models, tuning.candidates, dev)


def learning_curve(
    learner: LearnerLike,
    judge: Dataset | MelonField,
    loss: str | None = None,
    *,
    train: Dataset | None = None,
    repeats: int = 10,
    max_depth: int | None = None,
    seed: int = 0,
    progress: Progress = lambda done: None,
) -> LearningCurve:
    """Fit on more and more rows, up to as many as `train` has. A grown tree brings its own.

    Judged by dev rows, each repeat shuffles the training rows. Judged by a field, each repeat is a
    fresh harvest and the new loss is that of `true_losses`. Unless `max_depth` or a
    `TreeLearner` says otherwise, trees go to depth 12.
    """
    rows = learner.train if train is None and isinstance(learner, Tree) else train
    if rows is None:
        raise DataError(N_("Give the rows to learn from, as in train=train."))
    check_dataset(rows)
    check_whole(1, repeats=repeats)
    fitting = _learner(learner, rows.schema, max_depth)
    if isinstance(fitting, TreeLearner) and max_depth is None:
        own_limit = fitting.max_depth if isinstance(learner, TreeLearner) else None
        fitting = fitting.at(DEEPEST if own_limit is None else own_limit)

    def samples() -> Iterator[Dataset]:
        for own_seed in independent_seeds(seed, repeats):
            if isinstance(judge, MelonField):
                yield judge.sample(len(rows), own_seed)
            else:
                yield rows.take(seeded(own_seed).permutation(len(rows)))

    def new_losses(model: Model) -> np.ndarray:
        if isinstance(judge, MelonField):
            return true_losses(model, judge, loss)
        return losses_by_capacity(model, judge, loss)

    return refit_on_more_rows(
        fitting, samples(), new_losses, loss, lambda done: progress(done / repeats)
    )
