"""What it costs to choose a model by its test score, measured where the truth is known."""

import math

import numpy as np
import pandas as pd

from core.checks import check_kind, check_whole, seeded
from core.evaluation.capacity import row_losses
from core.evaluation.resampling import bootstrap
from core.field.melon_field import MelonField
from core.learner import Progress
from core.tree.tree_learner import grow

TRAINING_ROWS = 700
DEPTHS = (3, 4, 5, 6)
EXPERIMENTS = 500
# The experiments draw their test sets from this many fresh melons.
POOL = 30_000


def peeking_cost(
    field: MelonField,
    test_rows: int = 100,
    looks: int = 50,
    loss: str | None = None,
    seed: int = 0,
    progress: Progress = lambda done: None,
) -> pd.DataFrame:
    """By number of looks: the `reported` test loss of the best tree so far, and its `true` loss.

    Each look tries another plausible tree: CART of some depth on a resample of one harvest. Both
    columns are means over experiments, each with its own test set and order of trees.
    """
    check_kind(field, MelonField, "core.MelonField")
    check_whole(1, test_rows=test_rows, looks=looks)
    random = seeded(seed)
    melons = field.sample(TRAINING_ROWS + POOL, seed)
    train, pool = melons.take(np.arange(TRAINING_ROWS)), melons.take(melons.rows >= TRAINING_ROWS)
    test_sets = random.integers(POOL, size=(EXPERIMENTS, test_rows))
    scores, truths = np.empty((EXPERIMENTS, looks)), np.empty(looks)
    for look in range(looks):
        tree = grow(bootstrap(train, seed + look)[0], "cart", DEPTHS[look % len(DEPTHS)])
        scores[:, look] = row_losses(tree, pool, loss)[test_sets].mean(axis=1)
        truths[look] = field.expected_loss(tree, loss)
        progress((look + 1) / looks)

    order = random.random(scores.shape).argsort(axis=1)
    scores = np.take_along_axis(scores, order, axis=1)
    best = np.minimum.accumulate(scores, axis=1)
    improves = np.diff(best, axis=1, prepend=np.inf) < 0
    kept = np.maximum.accumulate(improves * np.arange(looks), axis=1)
    true = np.take_along_axis(truths[order], kept, axis=1)
    index = pd.RangeIndex(1, looks + 1, name="looks")
    return pd.DataFrame({"reported": best.mean(axis=0), "true": true.mean(axis=0)}, index)


def optimism_bound(looks: int, test_rows: int) -> float:
    """The most by which the best of several fixed models' error rates flatters it, on average.

    This is Hoeffding's maximal inequality, √(ln L / 2m).
    """
    return min(math.sqrt(math.log(looks) / (2 * test_rows)), 1.0)
