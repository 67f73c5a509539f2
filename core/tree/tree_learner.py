"""The books' trees as a learner, whose knob is the depth."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from core.checks import check_choice, check_kind, check_up_to
from core.data.dataset import Dataset, check_training
from core.data.schema import Schema
from core.learner import Learner, Progress, Round
from core.tree.growing import grow_by
from core.tree.model import Tree
from core.tree.settings import ALGORITHMS, Path, Question, TreeSettings, check_depth, find_algorithm
from core.tree.side_by_side import score_side_by_side

LearnerLike = Learner | str | Tree | TreeSettings


def grow(
    train: Dataset,
    algorithm: str = "id3",
    max_depth: int | None = None,
    prefer: Sequence[str] = (),
    *,
    min_leaf: float = 0,
    criterion: str | None = None,
    asked: Mapping[Path, Question] | None = None,
    only_asked: bool = False,
    progress: Progress = lambda done: None,
) -> Tree:
    """Grow a tree with "id3", "c4.5", "cart" or "ciml".

    `prefer` names attributes that win ties. No branch with rows gets fewer than `min_leaf`.
    `criterion` replaces the algorithm's own. `asked` dictates the question at some nodes, and with
    `only_asked` no other node is split. `progress` is often told roughly what share is done, and
    may raise to stop the work.
    """
    return TreeLearner(
        algorithm, max_depth, prefer, min_leaf, criterion, asked or {}, only_asked
    ).fit(train, progress)


@dataclass(frozen=True)
class TreeLearner(Learner):
    """The arguments of `grow`, to be fitted to any rows."""

    algorithm: str = "id3"
    max_depth: int | None = None
    prefer: Sequence[str] = ()
    min_leaf: float = 0
    criterion: str | None = None
    asked: Mapping[Path, Question] = field(default_factory=dict, hash=False)
    only_asked: bool = False

    def __post_init__(self) -> None:
        name = self.algorithm.lower() if isinstance(self.algorithm, str) else self.algorithm
        prefer = [self.prefer] if isinstance(self.prefer, str) else self.prefer
        # Copies in one spelling, so that equal learners compare and hash alike, now and later.
        vars(self).update(
            algorithm=check_choice(name, ALGORITHMS), prefer=tuple(prefer), asked=dict(self.asked)
        )
        check_depth(self.max_depth)
        check_up_to(np.inf, min_leaf=self.min_leaf)

    @classmethod
    def of(cls, settings: TreeSettings, schema: Schema) -> TreeLearner:
        """The learner behind a grown tree's settings."""
        used = settings.algorithm
        name = next(name for name, row in ALGORITHMS.items() if row.title == used.title)
        criterion = None if used == find_algorithm(name, schema) else used.criterion
        prefer = [schema.names[place] for place in settings.prefer]
        limit, min_leaf = settings.max_depth, settings.min_leaf
        return cls(name, limit, prefer, min_leaf, criterion, settings.asked, settings.only_asked)

    def settings(self, schema: Schema) -> TreeSettings:
        """In terms of one table's columns and task."""
        algorithm = find_algorithm(self.algorithm, schema, self.criterion)
        prefer = tuple(map(schema.index, self.prefer))
        return TreeSettings(
            algorithm, self.max_depth, prefer, self.min_leaf, self.asked, self.only_asked
        )

    def capacities(self, reached: int = 1) -> pd.Index:
        count = reached if self.max_depth is None else self.max_depth + 1
        return pd.RangeIndex(count, name="depth")

    def at(self, depth: int) -> TreeLearner:
        return replace(self, max_depth=depth)

    def fit(self, train: Dataset, progress: Progress = lambda done: None) -> Tree:
        check_training(train)
        return grow_by(self.settings(train.schema), train, progress)

    def can_grow_together(self, data: Dataset) -> bool:
        """How blanks are shared out, and where a dictated question stands, belong to one tree."""
        return not (self.asked or self.only_asked or data.has_blanks)

    def score_together(
        self, data: Dataset, rounds: Iterable[Round], loss: str | None
    ) -> Iterator[np.ndarray] | None:
        if not self.can_grow_together(data):
            return None
        return score_side_by_side(self.settings(data.schema), data, rounds, loss)


def as_learner(named: LearnerLike, schema: Schema, max_depth: int | None = None) -> Learner:
    """An algorithm's name, a grown tree or its settings stand for a `TreeLearner`."""
    if isinstance(named, Tree):
        named = TreeLearner.of(named.settings, named.schema)
    elif isinstance(named, TreeSettings):
        named = TreeLearner.of(named, schema)
    learner = TreeLearner(named) if isinstance(named, str) else named
    check_kind(learner, Learner, "core.TreeLearner")
    if max_depth is None:
        return learner
    check_kind(learner, TreeLearner, "core.TreeLearner")
    return learner.at(max_depth)
