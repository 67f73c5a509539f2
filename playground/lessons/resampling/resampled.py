"""The visitor's rows and tree settings as the evaluation methods see them."""

from dataclasses import replace

import pandas as pd

import core
from core.data.sampling import sample_rows
from core.evaluation.capacity import padded
from core.tree.growing import grow_by
from playground.workspace.memo import memo
from playground.workspace.study import Study

# The methods grow some thirty trees, so a large table is sampled, though never below these rows.
SAMPLE_CELLS, SAMPLE_ROWS = 200_000, 2_000


def sample(now: Study) -> core.Dataset:
    """The pool, or as many random rows of it as the methods can get through."""
    rows = now.pool
    most = max(SAMPLE_ROWS, SAMPLE_CELLS // max(len(rows.columns), 1))
    return memo("sample", now.data_key, lambda: sample_rows(rows, most))


def learner(now: Study) -> core.TreeLearner:
    """As deep as the depth slider or the tree of all the sample goes."""
    whole = _whole_tree(now)
    return core.TreeLearner.of(whole.settings, whole.schema).at(
        max(now.full_tree.depth, whole.depth)
    )


def _whole_tree(now: Study) -> core.Tree:
    # Ties settled by hand mean nothing on other rows.
    rows, settings = sample(now), replace(now.full_tree.settings, asked={})
    return memo("sample tree", now.tree_key, lambda: grow_by(settings, rows))


def truth(now: Study) -> pd.Series | None:
    """By depth, what the methods estimate: the true loss of the tree grown on all of `sample`."""
    if (field := now.field) is None:
        return None

    def compute() -> pd.Series:
        tree = _whole_tree(now)
        losses = field.expected_loss_by_depth(tree, now.loss)
        return pd.Series(padded(losses, len(learner(now).capacities())))

    return memo("pool truth", (now.tree_key, now.loss, field), compute)
