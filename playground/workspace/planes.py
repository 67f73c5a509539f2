"""The tables that the decision regions lesson can show, and points added to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

import core
from core.data.cells import to_text
from core.evaluation.resampling import DEV, TRAIN
from playground.language import language
from playground.workspace import session, sources
from playground.workspace.memo import memo
from playground.workspace.model import Workspace
from playground.workspace.presets import PRESETS
from playground.workspace.study import Study
from playground.workspace.table import Edit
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


def with_rows(source: Source, columns: Mapping[str, Sequence[Any]]) -> Workspace:
    """With more training rows, given in the visitor's words. An example becomes their table."""
    table, store, settings = source.workspace.table, source.words.store, session.current().settings
    cells: dict[str, dict[int, str | None]] = {
        store(name): dict(enumerate(to_text(pd.Series(map(store, values))), start=len(table)))
        for name, values in columns.items()
    }
    edit = Edit(added=max(map(len, columns.values())), cells=cells)
    kept = {"controls": {**settings.controls, "regions.source": OWN}, "depth": settings.depth}
    return replace(source.workspace, table=table.edited(edit)).set(kept)
