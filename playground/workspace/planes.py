"""The tables that the decision regions lesson can show, and points added to them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

import core
from core.data.cells import to_text
from core.evaluation.resampling import DEV, TRAIN
from playground.language import language
from playground.workspace import session, sources
from playground.workspace.model import Workspace
from playground.workspace.presets import PRESETS
from playground.workspace.study import Study
from playground.workspace.table import Edit
from playground.workspace.words import Words

OWN, BOOK = "table", "book"
PATTERN_SHARES = (0.75, 0.25, 0)


@dataclass(frozen=True)
class Source:
    """`train` and `dev` are in the visitor's language. `key` changes with them, for `memo`."""

    workspace: Workspace
    words: Words
    train: core.Dataset
    dev: core.Dataset
    key: object
    is_example: bool = False

    @classmethod
    def own(cls, now: Study) -> "Source":
        return cls(now.workspace, now.words, now.train, now.dev, (now.tree_key, language()))

    @classmethod
    def aside(cls, workspace: Workspace) -> "Source":
        """Shown while the visitor's table, and all that was computed from it, stays as it is."""
        words, data = Words.of(workspace, language()), sources.encoded(workspace)[0]
        data = replace(data, schema=data.schema.renamed(words.show))
        train, dev = (data.take(workspace.table.roles == role) for role in (TRAIN, DEV))
        return cls(workspace, words, train, dev, (workspace.table.key, language()), True)


def book() -> Workspace:
    return PRESETS["4.10"].make()


def pattern(name: str, title: str, count: int, noise: float) -> Workspace:
    frame = core.pattern_table(name, count, noise)
    return sources.dealt(sources.from_frame(frame, title, "y", positive="A"), PATTERN_SHARES)


def add_row(source: Source, values: Mapping[str, Any]) -> None:
    """Append a training row, given in the visitor's words. An example first becomes their table."""
    now = session.current()
    # Quick clicks can arrive while the page still shows the example that the first one opened.
    if source.is_example and now.get("regions.source") != OWN:
        now = source.workspace.set({"controls": now.settings.controls, "depth": now.settings.depth})
    store, row = source.words.store, len(now.table)
    cells = {
        store(name): {row: to_text(pd.Series([store(value)]))[0]} for name, value in values.items()
    }
    edited = replace(now, table=now.table.edited(Edit(added=1, cells=cells)))
    session.load(edited.set({"regions.source": OWN}))
