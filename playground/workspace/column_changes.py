"""Changes to a workspace's columns. Each returns a new workspace or raises `DataError`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from core.data.cells import tidy_word
from core.data.column_encoding import DERIVING_KINDS, Kind
from core.data.deriving import DATE_PARTS, part_name
from core.data.files import limits
from core.data.schema import Task
from core.messages import N_, DataError
from playground.workspace import sources
from playground.workspace.state import Workspace

# What no longer holds once the labels mean something else.
_RELABELLED: dict[str, Any] = {"positive": None, "asked": ()}


def with_target(workspace: Workspace, name: str) -> Workspace:
    """A column that was left out is left out again once it is no longer the target."""
    check_column(workspace, name)
    return _usable(workspace.set({"target": name, "task": None} | _RELABELLED))


def with_task(workspace: Workspace, task: Task) -> Workspace:
    return _usable(workspace.set({"task": task} | _RELABELLED))


def ignoring(workspace: Workspace, names: Iterable[str]) -> Workspace:
    settings = workspace.settings
    resting = [name for name in settings.ignore if name == settings.target]
    return workspace.set({"ignore": (*resting, *names), "asked": ()})


def with_kind(workspace: Workspace, name: str, kind: Kind) -> Workspace:
    check_column(workspace, name)
    changed = workspace.set({"kinds": {**workspace.settings.kinds, name: kind}, "asked": ()})
    if name == workspace.settings.target:
        changed = changed.set({"task": None} | _RELABELLED)
        return _usable(changed)
    used = with_use(changed, name, True)
    data = sources.encoded(used)[0]
    made = [
        column
        for attribute, column in zip(data.schema.attributes, data.columns, strict=True)
        if name == attribute.source
    ]
    if kind == "number" and all(np.isnan(column).all() for column in made):
        if workspace.table.frame[name].count():
            raise DataError(N_("{column} holds no numbers. Choose another kind."), column=name)
    elif not made:
        template = N_("Nothing in {column} tells the training rows apart. Choose another kind.")
        raise DataError(template, column=name)
    return used if kind in DERIVING_KINDS else changed


def with_use(workspace: Workspace, name: str, is_used: bool) -> Workspace:
    """As an attribute, or left out."""
    check_column(workspace, name)
    if name == workspace.settings.target:
        raise DataError(N_("{name} is the target. Choose another target first."), name=name)
    others = [other for other in workspace.settings.ignore if other != name]
    return workspace.set({"ignore": (*others, *[name] * (not is_used)), "asked": ()})


def with_column(workspace: Workspace, name: str) -> Workspace:
    """The new column is blank. It goes before the target, if the target is last."""
    frame = workspace.table.frame.copy(deep=False)
    limits.check_shape(len(frame), frame.shape[1] + 1)
    place = frame.shape[1] - (frame.columns[-1] == workspace.settings.target)
    frame.insert(place, _new_name(workspace, name), np.nan)
    return replace(workspace, table=workspace.table.with_columns(frame))


def renamed(workspace: Workspace, old: str, new: str) -> Workspace:
    """Every setting that names the column follows it."""
    check_column(workspace, old)
    new, settings = _new_name(workspace, new), workspace.settings

    names = {old: new} | {part_name(old, part): part_name(new, part) for part in DATE_PARTS}

    def follow(name: str) -> str:
        return new if name == old else name if name in frame else names.get(name, name)

    frame, origin = workspace.table.frame, workspace.origin
    if origin:
        origin = replace(origin, names={read: follow(now) for read, now in origin.names.items()})
    table = workspace.table.with_columns(frame.rename(columns=follow))
    return replace(workspace, table=table, origin=origin).set(
        {
            "target": follow(settings.target),
            "ignore": tuple(map(follow, settings.ignore)),
            "kinds": {follow(name): kind for name, kind in settings.kinds.items()},
            "prefer": tuple(map(follow, settings.prefer)),
            "asked": tuple((path, follow(name)) for path, name in settings.asked),
        }
    )


def check_column(workspace: Workspace, name: str) -> None:
    """A gesture may have crossed the change that took its column away."""
    if name not in workspace.table.frame:
        raise DataError(N_("There is no longer a column called {name}."), name=name)


def _new_name(workspace: Workspace, typed: str) -> str:
    name = " ".join(tidy_word(typed).split())
    if not name:
        raise DataError(N_("A column needs a name."))
    if name in workspace.table.frame:
        raise DataError(N_("There is already a column called {name}. Choose another."), name=name)
    return name


def _usable(workspace: Workspace) -> Workspace:
    """Refuse a change that would leave no row to learn from."""
    data, problems = sources.encoded(workspace)
    if problems and not len(data):
        worst = max(problems, key=lambda problem: len(problem.rows)).message
        raise DataError(N_("That would leave no row to learn from. {reason}"), reason=worst)
    return workspace
