"""CIML's recipe: one model for each hyperparameter setting, chosen on the dev rows.

The choice is never given the test rows, so it cannot be swayed by them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core.data.dataset import Dataset, check_dataset
from core.evaluation.capacity import depth_curve, row_losses
from core.evaluation.estimates import as_recipe
from core.lazy import cached_property
from core.messages import N_, DataError
from core.tree.criteria import TOLERANCE
from core.tree.growing import grow_by
from core.tree.model import Tree
from core.tree.settings import TreeSettings
from core.tree.side_by_side import Progress

# Of a normal distribution, 95% lies within this many standard deviations.
Z = 1.959964


@dataclass(frozen=True, eq=False)
class Tuning:
    """`models` has a line for each setting: `min_leaf`, `depth`, `leaves`, and the `train` and
    `dev` loss. `grown` holds the deepest tree of each `min_leaf`; the others are its cuts."""

    models: pd.DataFrame
    grown: Mapping[float, Tree]
    dev: Dataset

    @cached_property
    def tied(self) -> pd.DataFrame:
        """The models of lowest dev loss, simplest first: fewest leaves, then least depth."""
        losses = self.models["dev"]
        lowest = self.models[losses <= losses.min() * (1 + TOLERANCE)]
        return lowest.sort_values(["leaves", "depth", "min_leaf"], ascending=[True, True, False])

    @property
    def depth(self) -> int:
        return int(self.tied["depth"].iloc[0])

    @property
    def min_leaf(self) -> float:
        return self.tied["min_leaf"].tolist()[0]

    @property
    def tree(self) -> Tree:
        return self.grown[self.min_leaf].cut(self.depth)

    @cached_property
    def retrained(self) -> Tree:
        """Zhou's final model (2.2.4): the chosen setting, grown again on train + dev."""
        recipe = replace(self.tree.settings, max_depth=self.depth)
        return grow_by(recipe, self.tree.train + self.dev)


def tune(
    train: Dataset,
    dev: Dataset,
    algorithm: str | TreeSettings = "id3",
    max_depth: int | None = None,
    min_leaves: Sequence[float] = (),
    loss: str | None = None,
    progress: Progress = lambda done: None,
) -> Tuning:
    """Try every depth with each minimum leaf size. `algorithm` is a name, or a tree's `recipe`."""
    check_dataset(train)
    if not (len(train) and len(dev)):
        raise DataError(N_("Choosing a model needs training rows and dev rows. Deal some of each."))
    recipe = as_recipe(algorithm, train, max_depth)
    sizes = sorted(set(min_leaves)) or [recipe.min_leaf]
    grown, tables = {}, []
    for size in sizes:
        tree = grown[size] = grow_by(replace(recipe, min_leaf=size), train)
        curve = depth_curve(tree, loss, train=train, dev=dev).reset_index()
        tables.append(curve.assign(min_leaf=size, leaves=_leaves_by_depth(tree)))
        progress(len(grown) / len(sizes))
    models = pd.concat(tables, ignore_index=True)
    return Tuning(models[["min_leaf", "depth", "leaves", "train", "dev"]], grown, dev)


@dataclass(frozen=True)
class Score:
    """A mean loss, `total / rows`, and its 95% interval."""

    total: float
    rows: int
    low: float
    high: float

    @property
    def mean(self) -> float:
        return self.total / self.rows


def final_score(tree: Tree, test: Dataset, loss: str | None = None) -> Score:
    """An error rate gets Wilson's interval, which is still wide after no errors in a few rows."""
    losses, count = pd.Series(row_losses(tree, test, loss)), len(test)
    centre, half = losses.mean(), Z * losses.std() / np.sqrt(count)
    if tree.schema.classes:
        half = Z * np.sqrt(count * centre * (1 - centre) + Z**2 / 4) / (count + Z**2)
        centre = (losses.sum() + Z**2 / 2) / (count + Z**2)
    return Score(losses.sum(), count, np.maximum(centre - half, 0), centre + half)


def _leaves_by_depth(tree: Tree) -> np.ndarray:
    """A cut's leaves are its nodes, less those above the cut that ask a question."""
    asking = np.bincount(tree.nodes.depth, ~tree.is_leaf).astype(int)
    return np.bincount(tree.nodes.depth).cumsum() - (asking.cumsum() - asking)
