"""The tables that the decision regions lesson can show, and points added to them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

import core
from core.data.cells import to_text
from core.evaluation.resampling import DEV, TRAIN
from playground.books.presets import PRESETS
from playground.language import language
from playground.workspace import session, sources
from playground.workspace.memo import memo
from playground.workspace.state import Workspace
from playground.workspace.study import Study
from playground.workspace.table import Edit
from playground.workspace.visit import OTHER_TABLE
from playground.workspace.words import Words

OWN, BOOK = "table", "book"
PATTERN_SHARES = (0.75, 0.25, 0)


@dataclass(frozen=True)
class Source:
    """`train` and `dev` are in the visitor's language. `key`, for `memo`, ignores that."""

    workspace: Workspace
    words: Words
    train: core.Dataset
    dev: core.Dataset
    key: object
    is_example: bool = False

    @classmethod
    def own(cls, now: Study) -> "Source":
        session.grows_own_tree()
        return cls(now.workspace, now.words, now.train, now.dev, now.tree_key)

    @classmethod
    def aside(cls, workspace: Workspace) -> "Source":
        """Shown while the visitor's table, and all that was computed from it, stays as it is."""
        words, key = Words.of(workspace, language()), workspace.table.key
        data = memo("plane", key, lambda: sources.encoded(workspace)[0])
        data = replace(data, schema=data.schema.renamed(words.show))
        train, dev = (data.take(workspace.table.roles == role) for role in (TRAIN, DEV))
        return cls(workspace, words, train, dev, key, True)


def book() -> Workspace:
    return PRESETS["4.10"].make()


def pattern(name: str, title: str, count: int, noise: float) -> Workspace:
    def draw() -> Workspace:
        frame = core.pattern_table(name, count, noise)
        return sources.dealt(sources.from_frame(frame, name, "y", positive="A"), PATTERN_SHARES)

    return memo("pattern", (name, count, noise), draw).set({"file_name": title})


def add_point(source: Source, cells: Mapping[str, Any]) -> None:
    """One more training row, in the words of `source`. An example becomes the visitor's table.

    The clicks that follow such a first one may still have been made on the example's picture.
    """
    scratch, now, store = session.visit().scratch, session.current(), source.words.store
    if source.is_example and scratch.get("plane") != (source.key, now.identity):
        # Pen and axes stay as they were while the example stood aside.
        pen = {name: value for name, value in now.settings.controls.items() if "regions." in name}
        session.load(source.workspace.set(pen | {"regions.source": OWN}))
        scratch["plane"] = source.key, session.current().identity
    elif not source.is_example and source.workspace.identity != now.identity:
        raise core.DataError(OTHER_TABLE)
    texts = {store(name): to_text(pd.Series([store(cell)]))[0] for name, cell in cells.items()}

    def added(workspace: Workspace) -> Workspace:
        table = workspace.table
        edit = Edit(added=1, cells={name: {len(table): text} for name, text in texts.items()})
        return replace(workspace, table=table.edited(edit))

    session.change(added)
    session.update({"regions.source": OWN})
