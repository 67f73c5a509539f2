"""This visitor's workspace, and the changes that gestures make to it. Each is saved at once."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.messages import N_, DataError
from playground.workspace import sources
from playground.workspace.declared import is_made
from playground.workspace.saving.autosave import reason
from playground.workspace.saving.store import STORE_ERRORS, Saved, new_secret, store
from playground.workspace.state import Change, Trail, Workspace
from playground.workspace.visit import Aside, Visit, this_run, visits


def visit() -> Visit:
    return this_run().visit


def current() -> Workspace:
    run = this_run()
    return run.drawn or run.visit.workspace


def listen(
    name: str,
    act: Callable[[Any], None],
    meaning: object = None,
    any_table: bool = False,
    shown: object = None,
) -> str:
    """The token under which the browser is to report a gesture. See `Door`.

    Unless it suits `any_table`, a gesture is refused once its table has been replaced.
    """
    return this_run().listen(name, act, meaning, any_table, shown)


def update(changes: Mapping[str, Any]) -> None:
    """Set controls by their declared names. What the visitor makes is a step to undo."""
    workspace = current().set(changes)
    if any(map(is_made, changes)):
        _step_to(workspace)
    else:
        _move_to(workspace)


def change(how: Change, run: str | None = None) -> None:
    """Edit the table, or what it means. Changes of one `run` in a row are undone together."""
    _step_to(_changed(current(), how), run)


def load(workspace: Workspace, run: str | None = None) -> None:
    """Open a fresh table: an example, a harvest, an import or a set-up."""
    dismiss_notices()
    _step_to(as_new_work(workspace.after(current())), run)


def load_again(fresh: Workspace, run: str | None = None) -> bool:
    """The same rows, labelled afresh, with the visitor's changes made again.

    Returns False, and does nothing, if those changes do not fit.
    """
    now, start = current(), Trail.start(fresh.table)
    if now.trail is None or replace(now.trail, changes=()) != start:
        return False
    workspace = replace(fresh, identity=now.identity, trail=start)
    try:
        for how in now.trail.changes:
            workspace = _changed(workspace, how)
    except DataError:
        return False
    # The trail has brought the meaning of the columns; the rest is as the visitor left it.
    staying = ["algorithm", "criterion", "prefer", "min_leaf", "depth", "loss", "test_looks"]
    _step_to(workspace.taking([*staying, *now.settings.controls], now), run)
    return True


def revise(workspace: Workspace) -> None:
    """Another reading of the same file, which stays the same piece of work."""
    _step_to(replace(workspace, identity=current().identity))


def reopen(workspace: Workspace) -> None:
    """Earlier work, whole. It stays the same piece of work, unless another tab has it open."""
    dismiss_notices()
    is_taken = any(tab.workspace.identity == workspace.identity for tab in list(visits.values()))
    _step_to(workspace if workspace.identity and not is_taken else as_new_work(workspace))


def resume(saved: Saved, lessons_too: bool = False) -> None:
    """Its table and all that belongs to that; and its lessons, or else the present ones."""
    workspace = replace(stored(saved.link), identity=saved.identity)
    reopen(workspace if lessons_too else workspace.with_lessons_of(current()))


def show_aside(title: str, example: str | None = None, back: Mapping[str, Any] = {}) -> None:
    """Said by a page that shows other data than the visitor's table. See `Aside`."""
    this_run().aside = Aside(title, example, back)


def leave_aside(aside: Aside) -> None:
    update(aside.back)
    if not aside.back:
        tell(N_("The other lessons now use that table. This page has data of its own."))


def grows_own_tree() -> None:
    """Said by whatever shows a tree that the visitor's settings have shaped."""
    this_run().grows_own_tree = True


def undo() -> None:
    _move_to(visit().history.undo(current()))


def redo() -> None:
    _move_to(visit().history.redo(current()))


def go_to(lesson: str) -> None:
    visit().next_lesson = lesson


def tell(template: str, **values: Any) -> None:
    """A passing notice. The template is English, marked with `N_`."""
    visit().tell(template, **values)


def dismiss_notices() -> None:
    tab = visit()
    tab.offer = tab.problem = None


def stored(link: str) -> Workspace:
    try:
        return store().load(link)
    except STORE_ERRORS as error:
        template = N_("The server cannot read its saved work ({reason}). Try the link again later.")
        raise DataError(template, reason=reason(error)) from error


def recent_work(owner: str, count: int) -> list[Saved]:
    with suppress(*STORE_ERRORS):
        return store().recent(owner, count)
    return []


def delete_stored_work() -> None:
    """The work on screen goes too, in every tab, or the next change would store it again."""
    owner = visit().autosave.owner
    tabs = [tab for tab in list(visits.values()) if tab.autosave.owner == owner]
    try:
        store().forget(owner)
    except STORE_ERRORS as error:
        template = N_("Your stored work could not be deleted ({reason}). Try again.")
        raise DataError(template, reason=reason(error)) from error
    for tab in tabs:
        tab.erase(as_new_work(sources.from_example("melons")))
        tab.tell(N_("Your stored work has been deleted."))


def as_new_work(workspace: Workspace) -> Workspace:
    trail = None if workspace.settings.edited else Trail.start(workspace.table)
    return replace(workspace, identity=new_secret(), trail=trail)


def _changed(workspace: Workspace, how: Change) -> Workspace:
    changed, trail = how(workspace), workspace.trail
    if changed.table is not workspace.table:
        changed = changed.set({"edited": True})
    return replace(changed, trail=trail and replace(trail, changes=(*trail.changes, how)))


def _step_to(workspace: Workspace, run: str | None = None) -> None:
    visit().history.record(current(), workspace, run)
    _move_to(workspace)


def _move_to(workspace: Workspace) -> None:
    assert this_run().drawn is None, "Only a gesture may change the workspace."
    tab = visit()
    tab.workspace = workspace
    tab.autosave.keep(workspace)
