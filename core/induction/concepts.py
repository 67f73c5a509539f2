"""Rules over yes/no features, from those that suit a greedy tree to those that defeat it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core.checks import check_choice
from core.data.dataset import Dataset
from core.data.schema import Attribute, Schema
from core.evaluation.estimates import score_rounds
from core.learner import Progress, Round
from core.messages import N_, DataError
from core.tree.model import Tree
from core.tree.search.attributes import score_attributes
from core.tree.search.level import Level
from core.tree.settings import ALGORITHMS
from core.tree.tree_learner import TreeLearner

# Each gives the label from the (relevant features, rows) bits. XOR is the parity of two.
RULES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "and": lambda bits: bits.min(axis=0),
    "parity": lambda bits: bits.sum(axis=0) % 2,
}
MAX_FEATURES = 16
# A tree has generalised once its true error is this low.
GOOD_ENOUGH = 0.05


@dataclass(frozen=True)
class Concept:
    """A rule over the `relevant` features x1, x2, …, hidden among `distractors` z1, z2, ….

    All inputs are equally likely, so the error on the whole truth table is the true error.
    """

    rule: str
    relevant: int
    distractors: int = 0

    def __post_init__(self) -> None:
        check_choice(self.rule, RULES)
        if self.relevant < 1 or not 0 <= self.distractors <= MAX_FEATURES - self.relevant:
            template = N_("A rule needs at least one feature, and at most {most} with distractors.")
            raise DataError(template, most=MAX_FEATURES)

    @cached_property
    def truth_table(self) -> Dataset:
        names = [f"x{i + 1}" for i in range(self.relevant)]
        names += [f"z{i + 1}" for i in range(self.distractors)]
        rows = np.arange(2 ** len(names))
        bits = (rows >> np.arange(len(names))[:, None] & 1).astype(np.int32)
        schema = Schema(tuple(Attribute(n, (0, 1)) for n in names), Attribute("y", (0, 1)), 1)
        labels = RULES[self.rule](bits[: self.relevant]).astype(np.int32)
        return Dataset(schema, tuple(bits), labels, rows)

    def sample(self, count: int, seed: int = 0) -> Dataset:
        """Rows drawn independently. With one seed, more rows extend fewer."""
        table = self.truth_table
        return table.take(np.random.default_rng(seed).integers(len(table), size=count))

    def tree(self, count: int, seed: int = 0) -> Tree:
        """ID3 on a sample."""
        return self._learner(seed).fit(self.sample(count, seed))

    def learning_curve(
        self, repeats: int = 10, seed: int = 0, progress: Progress = lambda done: None
    ) -> pd.Series:
        """ID3's true error by number of rows, averaged over samples."""
        table = self.truth_table
        steps = np.arange(4, 2 * (self.relevant + self.distractors + 2) + 1)
        sizes = (2 ** (steps / 2)).round().astype(int)
        everything, errors = np.ones(len(table), dtype=bool), np.zeros(len(sizes))
        for repeat in range(repeats):
            drawn = self.sample(sizes[-1], seed + repeat).rows
            rounds = (
                Round(np.bincount(drawn[:n], minlength=len(table)), everything) for n in sizes
            )
            errors += [c[-1] for c in score_rounds(self._learner(seed + repeat), table, rounds)]
            progress((repeat + 1) / repeats)
        return pd.Series(errors / repeats, pd.Index(sizes, name="rows"))

    def _learner(self, seed: int) -> TreeLearner:
        # By column order the relevant features would win every tie, as if the tree knew them.
        order = np.random.default_rng([seed, 1]).permutation(self.truth_table.schema.names)
        return TreeLearner("id3", prefer=order.tolist())


def four_concepts(bits: int, distractors: int) -> dict[str, Concept]:
    """One feature, AND, XOR and parity, all over the same number of features."""
    shapes = {
        "one": ("and", 1),
        "and": ("and", 2),
        "xor": ("parity", 2),
        "parity": ("parity", bits),
    }
    return {
        name: Concept(rule, relevant, bits + distractors - relevant)
        for name, (rule, relevant) in shapes.items()
    }


def root_gains(data: Dataset) -> pd.Series:
    """Each attribute's information gain on all the rows."""
    gains = score_attributes(Level.of(data), ALGORITHMS["id3"]).gain[:, 0]
    return pd.Series(np.maximum(gains, 0).round(12), data.schema.names)


def rows_needed(curve: pd.Series) -> int | None:
    """The first size on a learning curve at which the tree has generalised."""
    good = curve.index[curve <= GOOD_ENOUGH]
    return int(good[0]) if len(good) else None
