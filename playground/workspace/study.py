"""What follows from the workspace: data → train / dev / test → tree → curve.

Each step is computed when first asked for and kept until its own inputs change. It is all in the
table's own words, so switching the language regrows nothing.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import pandas as pd

import core
from core.data.encoding import Problem
from core.data.schema import Schema
from core.evaluation.capacity import Verdict, simplest_best, verdicts
from core.evaluation.resampling import DEV, TEST, TRAIN
from core.measures.losses import suitable_losses
from core.tree.settings import suitable_criteria
from playground.language import _
from playground.workspace import session, sources
from playground.workspace.memo import memo
from playground.workspace.state import Settings, Workspace

# Up to this size no step takes a second, and even a spinner that never shows costs time.
QUICK_CELLS = 100_000


def study() -> Study:
    return Study(session.current())


def study_aside(workspace: Workspace, title: str, back: Mapping[str, Any] = {}) -> Study:
    """Another table for this page, while the visitor's stays as it is. See `Aside`."""
    session.show_aside(title, workspace.settings.example, back)
    return Study(workspace, is_aside=True)


@dataclass(frozen=True)
class Study:
    workspace: Workspace
    is_aside: bool = False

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
        return (self.data_key, s.algorithm, s.criterion, s.prefer, s.asked, s.min_leaf)

    def is_example(self, name: str) -> bool:
        """Whether this is that built-in table, with its rows and their meaning untouched."""
        return self.data_key == Study(sources.from_example(name)).data_key

    def _memo[Result](
        self, name: str, key: object, compute: Callable[[], Result], busy: str | None = None
    ) -> Result:
        busy = busy if self.workspace.table.frame.size > QUICK_CELLS else None
        # A table that is shown aside must not push out a large table's tree.
        return memo(f"{name} aside" if self.is_aside else name, key, compute, busy=busy)

    @cached_property
    def _encoded(self) -> tuple[core.Dataset, list[Problem]]:
        encode = partial(sources.encoded, self.workspace)
        return self._memo("data", self.data_key, encode, busy=_("Looking at your table…"))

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
            f"role {role}", self.data_key, lambda: data.take(roles[data.rows] == role)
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
        return self._memo("pool", self.data_key, lambda: data.take(roles[data.rows] != TEST))

    @cached_property
    def full_tree(self) -> core.Tree:
        session.grows_own_tree()
        return self._memo("tree", self.tree_key, self._grow, busy=_("Growing the tree…"))

    @property
    def criterion(self) -> str | None:
        """The one that the visitor has chosen, if it suits the table."""
        chosen = self.settings.criterion
        return chosen if chosen in suitable_criteria(self.schema) else None

    def _grow(self) -> core.Tree:
        settings, names = self.settings, self.schema.names
        return core.grow(
            self.train,
            settings.algorithm,
            prefer=[name for name in settings.prefer if name in names],
            min_leaf=settings.min_leaf,
            criterion=self.criterion,
            asked={
                path: core.Question(names.index(name), if_tied=True)
                for path, name in settings.asked
                if name in names
            },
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

    def _curve(self, tree: core.Tree) -> pd.DataFrame:
        curve = core.depth_curve(tree, self.loss, train=self.train, dev=self.dev)
        if self.field:
            curve["true"] = self.field.expected_loss_by_depth(tree, self.loss)
        return curve

    @cached_property
    def verdicts(self) -> list[Verdict]:
        judge = partial(verdicts, self.full_tree, self.dev, self.loss)
        return self._memo(
            "verdicts", (self.tree_key, self.loss), judge, busy=_("Scoring the rows…")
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
