"""Do to a new reading of a file what the visitor has done to the former one.

What was done is the difference between the workspace and its origin. A cell is known by its line
and its column in the file, so an edit finds its place under another header, or on its side.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from core.data.cells import to_text
from core.messages import DataError
from playground.workspace import column_changes, sources
from playground.workspace.state import Origin, Workspace, changed_names
from playground.workspace.table import Edit

_ABOUT_COLUMNS = {"target", "ignore", "kinds", "positive", "task", "asked", "edited"}


def carried_over(now: Workspace, fresh: Workspace) -> tuple[Workspace, bool]:
    """The fresh workspace with the visitor's edits and choices, and whether all edits fitted."""
    old, new = now.origin, fresh.origin
    assert old and new
    workspace, columns, is_whole = _with_columns(now, fresh, old, new)
    edit, fits = _edit(now, workspace, old, columns)
    workspace = replace(workspace, table=workspace.table.edited(edit))
    workspace = _with_roles(now, workspace, old) if old.split == new.split else workspace
    staying = changed_names(old.settings, now.settings) - _ABOUT_COLUMNS
    workspace = workspace.taking(staying, now).set({"edited": now.settings.edited})
    chosen = workspace.set(_choices(now, workspace, old, columns))
    with suppress(DataError):
        sources.encoded(chosen)
        return chosen, is_whole and fits
    return workspace, False


def _with_columns(
    now: Workspace, workspace: Workspace, old: Origin, new: Origin
) -> tuple[Workspace, dict[str, str], bool]:
    """With columns renamed and added; and for each present column, its name there."""
    by_place = {place: name for name, place in new.places.items() if name in new.names}
    columns, is_whole = {}, True
    for read, name in old.names.items():
        same_name = read if read in new.names else None
        again = by_place.get(old.places[read]) if old.separator == new.separator else same_name
        if again and name not in (read, again) and name not in workspace.table.frame:
            workspace, again = column_changes.renamed(workspace, again, name), name
        is_whole &= name in (read, again)
        if again:
            columns[name] = again
    for name in now.table.frame.columns.difference([*old.names.values()], sort=False):
        if name in workspace.table.frame:
            is_whole = False
        else:
            workspace, columns[name] = column_changes.with_column(workspace, name), name
    return workspace, columns, is_whole


def _edit(
    now: Workspace, workspace: Workspace, old: Origin, columns: Mapping[str, str]
) -> tuple[Edit, bool]:
    new, table = workspace.origin, now.table
    assert new
    added = table.ids[~np.isin(table.ids, old.table.ids)] if columns else table.ids[:0]
    gone = np.setdiff1d(old.table.ids, table.ids)
    rows = pd.Index(np.append(workspace.table.ids, added))
    # On its side, a line of the file is a column.
    by_line = {new.places[read]: name for read, name in new.names.items()}
    places = {name: old.places[read] for read, name in old.names.items()}
    cells: dict[str, dict[int, str | None]] = defaultdict(dict)
    fits = bool(columns) or not len(gone)
    for name, row, text in _changed_cells(now, old):
        if name in columns and row in rows:
            cells[columns[name]][rows.get_indexer(pd.Index([row])).item()] = text
        elif row in by_line and places.get(name) in rows:
            cells[by_line[row]][rows.get_indexer(pd.Index([places[name]])).item()] = text
        else:
            fits = False
    deleted = tuple(np.flatnonzero(rows.isin(gone)).tolist())
    return Edit(len(added), dict(cells), {}, deleted, tuple(added.tolist())), fits


def _changed_cells(now: Workspace, old: Origin) -> Iterator[tuple[str, int, str | None]]:
    """A column's present name, a row's id and the text, for each cell that is not as read."""
    if now.table.frame is old.table.frame:
        return
    ids = now.table.ids
    as_read = old.table.frame.set_axis(old.table.ids).rename(columns=old.names)
    as_read = as_read.reindex(index=ids, columns=now.table.frame.columns).reset_index(drop=True)
    for name, cells in now.table.frame.items():
        if not cells.equals(as_read[name]):
            after, before = to_text(cells).fillna(""), to_text(as_read[name]).fillna("")
            for place in np.flatnonzero(after != before):
                yield str(name), int(ids[place]), after.iloc[place] or None


def _with_roles(now: Workspace, workspace: Workspace, old: Origin) -> Workspace:
    """Rows keep their roles, unless a table has only now become large enough to split."""
    table = workspace.table
    if not now.table.roles.any() and not old.table.roles.any():
        return workspace
    former = pd.Index(now.table.ids).get_indexer(pd.Index(table.ids))
    roles = np.where(former >= 0, now.table.roles[former], table.roles)
    is_same = np.array_equal(roles, table.roles)
    return workspace if is_same else replace(workspace, table=table.with_roles(roles))


def _choices(
    now: Workspace, workspace: Workspace, old: Origin, columns: Mapping[str, str]
) -> dict[str, Any]:
    """What the visitor chose for a column stands. What was only guessed is guessed again."""
    settings, fresh = now.settings, workspace.settings
    left_out = {old.names[name] for name in old.settings.ignore}
    used = {columns.get(name) for name in left_out - {*settings.ignore}}
    ignore = [name for name in fresh.ignore if name not in used]
    ignore += [columns.get(name, name) for name in settings.ignore if name not in left_out]
    kinds = {columns[name]: kind for name, kind in settings.kinds.items() if name in columns}
    choices = {"ignore": tuple(dict.fromkeys(ignore)), "kinds": {**fresh.kinds, **kinds}}
    target = columns.get(settings.target)
    if target and (target == fresh.target or settings.target != old.names[old.settings.target]):
        return choices | {"target": target, "task": settings.task, "positive": settings.positive}
    return choices
