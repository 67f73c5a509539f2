"""Loss against the number of training rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core.checks import check_whole
from core.data.dataset import Dataset
from core.evaluation.capacity import losses_by_depth
from core.field.melon_field import MelonField
from core.lazy import cached_property
from core.tree.growing import grow_by
from core.tree.model import Tree

DEEPEST = 12


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """`train` and `new` are (repeats, sizes, depths): loss on a tree's own rows and on others."""

    sizes: list[int]
    train: np.ndarray
    new: np.ndarray

    def at(self, depth: int) -> pd.DataFrame:
        """By size: the mean of each loss, and its `_low` and `_high` extremes over the repeats."""
        columns: dict[str, np.ndarray] = {}
        for name, losses in (("train", self.train[:, :, depth]), ("new", self.new[:, :, depth])):
            low, high = losses.min(axis=0), losses.max(axis=0)
            columns |= {name: losses.mean(axis=0), f"{name}_low": low, f"{name}_high": high}
        return pd.DataFrame(columns, index=pd.Index(self.sizes, name="size"))

    def each(self, depth: int) -> pd.DataFrame:
        """By size: the loss on new rows, with a column for each repeat."""
        losses = self.new[:, :, depth]
        return pd.DataFrame(losses.T, index=self.sizes, columns=range(1, len(losses) + 1))

    @cached_property
    def highest(self) -> float:
        """The top of `at` over all depths."""
        return max(self.at(depth).to_numpy().max() for depth in range(self.new.shape[2]))


def learning_curve(
    tree: Tree,
    judge: Dataset | MelonField,
    loss: str | None = None,
    *,
    repeats: int = 10,
    max_depth: int = DEEPEST,
    seed: int = 0,
    progress: Callable[[float], object] = lambda done: None,
) -> LearningCurve:
    """Regrow a tree on more and more rows, up to as many as it had.

    Judged by dev rows, each repeat shuffles the training rows. Judged by a field, each repeat is a
    fresh harvest and the new loss is the exact expected loss.
    """
    check_whole(1, repeats=repeats)
    count, settings = len(tree.train), replace(tree.settings, max_depth=max_depth)
    sizes = _round_sizes(count)
    train, new = np.empty((2, repeats, len(sizes), max_depth + 1))
    for repeat, own_seed in enumerate(harvest_seeds(seed, repeats)):
        if isinstance(judge, MelonField):
            rows = judge.sample(count, own_seed)
        else:
            rows = tree.train.take(np.random.default_rng(own_seed).permutation(count))
        for place, size in enumerate(sizes):
            grown = grow_by(settings, rows.take(np.arange(size)))
            if isinstance(judge, MelonField):
                on_new = judge.expected_loss_by_depth(grown, loss)
            else:
                on_new = losses_by_depth(grown, judge, loss)
            new[repeat, place] = down_to(max_depth, on_new)
            train[repeat, place] = down_to(max_depth, losses_by_depth(grown, grown.train, loss))
        progress((repeat + 1) / repeats)
    return LearningCurve(sizes, train, new)


def _round_sizes(count: int) -> list[int]:
    """1, 2, 5, 10, … and then `count`: about evenly spread on a logarithmic axis."""
    fewest = 20 if count >= 200 else 1
    steps = (first * 10**power for power in range(len(str(count))) for first in (1, 2, 5))
    return [*(size for size in steps if fewest <= size < count / 1.3), count]


def harvest_seeds(seed: int, count: int) -> list[int]:
    """Unlike seed, seed + 1, …, these share nothing with those of the next seed."""
    check_whole(0, seed=seed)
    return np.random.SeedSequence(seed).generate_state(count).tolist()


def down_to(depth: int, by_depth: np.ndarray) -> np.ndarray:
    """A tree that stopped sooner gives the same result at every greater depth."""
    return by_depth.take(np.arange(depth + 1), axis=0, mode="clip")
