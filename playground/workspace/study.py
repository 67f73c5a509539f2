"""What follows from the workspace: data → train / dev / test → tree → curve.

Each step is computed when first asked for and kept until its own inputs change. It is all in the
table's own words, so switching the language regrows nothing.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

import core
from core.data.encoding import Problem
from core.data.schema import Schema
from core.evaluation.capacity import Verdict, simplest_best, verdicts
from core.evaluation.resampling import DEV, TEST, TRAIN
from core.learner import Progress
from core.measures.losses import suitable_losses
from core.tree.settings import suitable_criteria
from playground.language import _
from playground.workspace import session, sources
from playground.workspace.memo import long_run
from playground.workspace.results import results
from playground.workspace.state import Settings, Workspace

# Up to this size no step takes a second, and even a spinner that never shows costs time.
QUICK_CELLS = 100_000
# From this size the whole tree takes about a second; with blanks, from a tenth of it.
SLOW_CELLS = 2_000_000
FIRST_LEVELS = 4


def study() -> Study:
    return Study(session.current())


def study_aside(workspace: Workspace, title: str, back: Mapping[str, Any] = {}) -> Study:
    """Another table for this page, while the visitor's stays as it is. See `Aside`."""
    session.show_aside(title, workspace.settings.example, back)
    return Study(workspace, is_aside=True)


@dataclass(frozen=True)
class Study:
    """With a `reach`, the tree is grown only so deep."""

    workspace: Workspace
    is_aside: bool = False
    reach: int | None = None

    def asked_levels_first(self) -> Study:
        """While a slow tree and its curve are not ready, only as deep as the depth slider asks."""
        cells = len(self.train) * len(self.schema.attributes)
        if cells < SLOW_CELLS / 10 or results.has("verdicts", (self.tree_key, self.loss)):
            return self
        if cells < SLOW_CELLS and not self.train.has_blanks:
            return self
        return replace(self, reach=max(self.settings.depth or 0, FIRST_LEVELS))

    def set(self, changes: Mapping[str, Any]) -> Study:
        """As it would be with other settings. The visitor's are not changed."""
        return replace(self, workspace=self.workspace.set(changes))

    def control(self, name: str) -> str:
        """Where a setting of this tree is kept. An example's are not the visitor's own."""
        return f"example.{name}" if self.is_aside else name

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    @property
    def data_key(self) -> tuple:
        """Changes when the rows, their roles or their meaning do. For `memo`."""
        s = self.settings
        return (
            self.workspace.table.key,
            s.target,
            s.ignore,
            s.positive,
            s.task,
            s.kinds,
            s.example,
        )

    @property
    def tree_key(self) -> tuple:
        """Changes when `full_tree` does. Add `depth` for `tree`."""
        s = self.settings
        return (self.data_key, s.algorithm, s.criterion, s.prefer, s.asked, s.min_leaf, self.reach)

    def is_example(self, name: str) -> bool:
        """Whether this is that built-in table, with its rows and their meaning untouched."""
        example = Study(sources.from_example(name))
        ours, theirs = self.workspace.table, example.workspace.table
        return (
            self.data_key[1:] == example.data_key[1:]
            and np.array_equal(ours.roles, theirs.roles)
            and ours.frame.equals(theirs.frame)
        )

    def _memo[Result](
        self, name: str, key: object, compute: Callable[..., Result], busy: str | None = None
    ) -> Result:
        """`compute` is given `progress`."""
        busy = busy if self.workspace.table.frame.size > QUICK_CELLS else None
        # Neither a table that is shown aside nor the first levels may push out a large tree.
        name += " aside" * self.is_aside + " so far" * bool(self.reach)
        return long_run(name, key, busy, compute)

    @cached_property
    def _encoded(self) -> tuple[core.Dataset, list[Problem]]:
        busy = _("Looking at your table…")
        return self._memo(
            "data", self.data_key, lambda progress: sources.encoded(self.workspace), busy
        )

    @property
    def schema(self) -> Schema:
        return self.data.schema

    @property
    def problems(self) -> list[Problem]:
        return self._encoded[1]

    @property
    def data(self) -> core.Dataset:
        """All usable rows, test rows included."""
        return self._encoded[0]

    def _rows(self, role: int) -> core.Dataset:
        data, roles = self.data, self.workspace.table.roles
        return self._memo(
            f"role {role}", self.data_key, lambda progress: data.take(roles[data.rows] == role)
        )

    @cached_property
    def train(self) -> core.Dataset:
        return self._rows(TRAIN)

    @cached_property
    def dev(self) -> core.Dataset:
        return self._rows(DEV)

    @cached_property
    def test(self) -> core.Dataset:
        """Score these only behind `widgets.sealing.test_is_open`."""
        return self._rows(TEST)

    @cached_property
    def pool(self) -> core.Dataset:
        """The train and dev rows, in table order."""
        data, roles = self.data, self.workspace.table.roles
        return self._memo(
            "pool", self.data_key, lambda progress: data.take(roles[data.rows] != TEST)
        )

    @cached_property
    def full_tree(self) -> core.Tree:
        session.grows_own_tree()
        return self._memo("tree", self.tree_key, self._grow, busy=_("Growing the tree…"))

    @property
    def criterion(self) -> str | None:
        """The one that the visitor has chosen, if it suits the table."""
        chosen = self.settings.criterion
        return chosen if chosen in suitable_criteria(self.schema) else None

    def _grow(self, progress: Progress) -> core.Tree:
        settings, names = self.settings, self.schema.names
        return core.grow(
            self.train,
            settings.algorithm,
            self.reach,
            prefer=[name for name in settings.prefer if name in names],
            min_leaf=settings.min_leaf,
            criterion=self.criterion,
            asked={
                path: core.Question(names.index(name), if_tied=True)
                for path, name in settings.asked
                if name in names
            },
            progress=progress,
        )

    @property
    def depth(self) -> int:
        return min(self.workspace.get("depth", self.full_tree.depth), self.full_tree.depth)

    @cached_property
    def tree(self) -> core.Tree:
        """The full tree cut at the depth slider."""
        return self.full_tree.cut(self.depth)

    @property
    def loss(self) -> str:
        suitable = suitable_losses(self.schema)
        return self.settings.loss if self.settings.loss in suitable else suitable[0]

    @cached_property
    def curve(self) -> pd.DataFrame:
        """Loss by depth: "train", "dev", and "true" on field data."""
        key = (self.tree_key, self.loss, self.field)
        return self._memo(
            "curve", key, partial(self._curve, self.full_tree), busy=_("Scoring the rows…")
        )

    @cached_property
    def best_depth(self) -> int | None:
        return simplest_best(self.curve["dev"].to_numpy())

    def _curve(self, tree: core.Tree, progress: Progress) -> pd.DataFrame:
        curve = core.depth_curve(tree, self.loss, progress=progress, train=self.train, dev=self.dev)
        if self.field:
            curve["true"] = self.field.expected_loss_by_depth(tree, self.loss)
        return curve

    @cached_property
    def verdicts(self) -> list[Verdict]:
        judge = partial(verdicts, self.full_tree, self.dev, self.loss)
        return self._memo(
            "verdicts",
            (self.tree_key, self.loss),
            lambda progress: judge(),
            busy=_("Scoring the rows…"),
        )

    @cached_property
    def field(self) -> core.MelonField | None:
        """The distribution behind the table, while the table still asks the field's question."""
        if self.settings.harvest is None:
            return None
        field = sources.melon_field(self.settings.harvest)
        ours, theirs = self.schema, field.schema
        kinds = {(a.name, a.is_numeric) for a in theirs.attributes}
        same_target = (ours.target.name, ours.task) == (theirs.target.name, theirs.task)
        known = all((a.name, a.is_numeric) in kinds for a in ours.attributes)
        return field if same_target and known else None
