"""The tables that the decision regions lesson can show, and points added to them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

import core
from core.data.cells import to_text
from playground.workspace import session, sources
from playground.workspace.memo import memo
from playground.workspace.state import Workspace
from playground.workspace.study import Study
from playground.workspace.table import Edit
from playground.workspace.visit import OTHER_TABLE

OWN, BOOK = "table", "book"
PATTERN_SHARES = (0.75, 0.25, 0)


def pattern(name: str, title: str, count: int, noise: float) -> Workspace:
    def draw() -> Workspace:
        frame = core.pattern_table(name, count, noise)
        return sources.with_fresh_roles(
            sources.from_frame(frame, name, "y", positive="A"), PATTERN_SHARES
        )

    return memo("pattern", (name, count, noise), draw).set({"file_name": title})


def add_point(source: Study, cells: Mapping[str, Any]) -> None:
    """One more training row. An example becomes the visitor's table.

    The clicks that follow such a first one may still have been made on the example's picture.
    """
    scratch, now, key = session.visit().scratch, session.current(), source.workspace.table.key
    if source.is_aside and scratch.get("plane") != (key, now.identity):
        # Pen and axes stay as they were while the example stood aside.
        pen = {name: value for name, value in now.settings.controls.items() if "regions." in name}
        session.load(source.workspace.set(pen | {"regions.source": OWN}))
        scratch["plane"] = key, session.current().identity
    elif not source.is_aside and source.workspace.identity != now.identity:
        raise core.DataError(OTHER_TABLE)
    texts = {name: to_text(pd.Series([cell]))[0] for name, cell in cells.items()}

    def added(workspace: Workspace) -> Workspace:
        table = workspace.table
        edit = Edit(added=1, cells={name: {len(table): text} for name, text in texts.items()})
        return replace(workspace, table=table.edited(edit))

    session.change(added)
    session.update({"regions.source": OWN})
