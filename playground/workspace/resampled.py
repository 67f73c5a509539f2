"""The visitor's rows and tree settings as the evaluation methods see them."""

from dataclasses import replace
from functools import cache
from itertools import count

import numpy as np
import pandas as pd

import core
from core.data.sampling import sample_rows
from core.evaluation.capacity import padded
from core.tree.growing import grow_by
from playground.workspace import sources
from playground.workspace.memo import memo
from playground.workspace.model import Harvest, Workspace
from playground.workspace.study import Study

# The methods grow some thirty trees, so a large table is sampled, though never below these rows.
SAMPLE_CELLS, SAMPLE_ROWS = 200_000, 2_000


def pool(now: Study) -> core.Dataset:
    """The train and dev rows in table order. The test rows stay out of every method."""

    def joined() -> core.Dataset:
        rows = now.train + now.dev
        return rows.take(rows.rows.argsort())

    return replace(memo("pool", now.data_key, joined), schema=now.schema)


def sample(now: Study) -> core.Dataset:
    """The pool, or as many random rows of it as the methods can get through."""
    rows = pool(now)
    most = max(SAMPLE_ROWS, SAMPLE_CELLS // max(len(rows.columns), 1))
    return replace(memo("sample", now.data_key, lambda: sample_rows(rows, most)), schema=now.schema)


def recipe(now: Study) -> core.TreeLearner:
    """As deep as the depth slider or the tree of all the sample goes."""
    whole = _whole_tree(now)
    return core.TreeLearner.of(whole.settings, whole.schema).at(
        max(now.full_tree.depth, whole.depth)
    )


def _whole_tree(now: Study) -> core.Tree:
    # Ties settled by hand mean nothing on other rows.
    rows, settings = sample(now), replace(now.full_tree.settings, asked={})
    return memo("sample tree", now.tree_key, lambda: grow_by(settings, rows)).in_words_of(rows)


def truth(now: Study) -> pd.Series | None:
    """By depth, what the methods estimate: the true loss of the tree grown on all of `sample`."""
    if (field := now.field) is None:
        return None

    def compute() -> pd.Series:
        tree = now.untranslated(_whole_tree(now))
        losses = field.expected_loss_by_depth(tree, now.loss)
        return pd.Series(padded(losses, len(recipe(now).capacities())))

    return memo("pool truth", (now.tree_key, now.loss, field), compute)


@cache
def exercise_2_2() -> Workspace:
    """100 melons, half of them ripe, and a model that answers with its training majority."""
    harvests = (Harvest(size=100, seed=seed) for seed in count())
    even = next(h for h in harvests if _ripe_count(h) == h.size // 2)
    setting = {"depth": 0, "resampling.method": "leave_one_out"}
    return sources.all_training(sources.from_field(even)).set(setting)


def _ripe_count(harvest: Harvest) -> int:
    melons = sources.melon_field(harvest).sample(harvest.size, harvest.seed)
    return int(np.count_nonzero(melons.targets == melons.schema.positive))
