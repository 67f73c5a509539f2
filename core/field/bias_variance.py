"""Expected loss as bias² + variance + noise (Zhou 2.5), from trees grown on many harvests.

A class is treated as a vector with a single 1. Half the squared distance between two such vectors
is their 0/1 loss, so the same sums serve both tasks. Label noise hides a part of every mistake,
which scales the bias and variance alike and leaves the Bayes loss as the noise term.
"""

from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd

from core.checks import check_kind, check_whole, independent_seeds
from core.data.dataset import Dataset
from core.data.encoding import encode_columns
from core.evaluation.capacity import answers_by_capacity, padded
from core.field.melon_field import MelonField
from core.field.rule import NAMES, SUGAR, TRAITS
from core.learner import Progress
from core.text import brief
from core.tree.model import Tree
from core.tree.settings import DEEPEST
from core.tree.tree_learner import LearnerLike, as_learner

PROBES = 4000
# One melon, tried at every sugar content. The rule makes its label turn on the sugar.
SLICE_MELON = dict(zip(NAMES, ("青绿", "蜷缩", "浊响", "稍糊", "凹陷", "硬滑"), strict=False))
SLICE_DENSITY = 0.55


@dataclass(frozen=True, eq=False)
class Decomposition:
    """`parts` has the columns bias, variance, noise, their `total`, and `exact`, by depth.

    Bias (squared) and variance are averaged over `PROBES` new melons. `exact` is the trees' mean
    expected loss, which `total` estimates. `answers` is (harvests, depths, sugar contents): what
    each tree says of `SLICE_MELON`, for which the rule says `truth`.
    """

    parts: pd.DataFrame
    scale: float
    sugar: np.ndarray
    truth: np.ndarray
    answers: np.ndarray

    def mean_answer(self, depth: int) -> np.ndarray:
        return self.answers[:, depth].mean(axis=0)

    @property
    def best_depth(self) -> int:
        return int(self.parts["total"].to_numpy().argmin())

    def __repr__(self) -> str:
        return brief(self, depth=self.best_depth, total=self.parts["total"].min())


def bias_variance(
    field: MelonField,
    size: int,
    algorithm: LearnerLike = "cart",
    *,
    harvests: int = 30,
    max_depth: int = DEEPEST,
    seed: int = 0,
    progress: Progress = lambda done: None,
) -> Decomposition:
    """Grow a tree on each of many harvests of `size` melons, and split their loss by depth."""
    check_kind(field, MelonField, "core.MelonField")
    learner = as_learner(algorithm, field.schema, max_depth)
    check_whole(1, size=size, harvests=harvests)
    probe_seed, *seeds = independent_seeds(seed, harvests + 1)
    probes = field.without_noise(field.sample(PROBES, probe_seed))
    along = field.without_noise(_along_sugar(field))
    classes = len(field.schema.classes)

    def as_vectors(answers: np.ndarray) -> np.ndarray:
        return np.equal.outer(np.arange(classes), answers) if classes else answers[None]

    sums = np.zeros((max(classes, 1), max_depth + 1, PROBES))
    squares, exact = np.zeros((2, max_depth + 1))
    answers = []
    for done, own_seed in enumerate(seeds, start=1):
        tree = cast(Tree, learner.fit(field.sample(size, own_seed)))
        said = padded(answers_by_capacity(tree, probes + along), max_depth + 1)
        vectors = as_vectors(said[:, :PROBES])
        sums += vectors
        squares += (vectors * vectors).sum(axis=0).mean(axis=1)
        exact += padded(field.expected_loss_by_depth(tree), max_depth + 1)
        answers.append(said[:, PROBES:])
        progress(done / harvests)

    mean = sums / harvests
    bias = np.square(mean - as_vectors(probes.targets[None])).sum(axis=0).mean(axis=1)
    variance = np.maximum(squares / harvests - np.square(mean).sum(axis=0).mean(axis=1), 0)
    scale = 1 - field.noise * classes / (classes - 1) if classes else 1.0
    weight = scale / 2 if classes else scale
    parts = pd.DataFrame(
        {"bias": weight * bias, "variance": weight * variance, "noise": field.bayes_loss}
    )
    parts = parts.assign(total=parts.sum(axis=1), exact=exact / harvests).rename_axis("depth")
    return Decomposition(parts, scale, along.columns[SUGAR], along.targets, np.array(answers))


def _along_sugar(field: MelonField) -> Dataset:
    sugar = TRAITS[SUGAR].values[::2]
    melons = pd.DataFrame({**SLICE_MELON, "密度": SLICE_DENSITY, "含糖率": sugar})
    columns = encode_columns(field.schema, melons)
    return Dataset(field.schema, columns, np.zeros(len(sugar)), np.arange(len(sugar)))
