"""This visitor's current workspace. Every change goes through here, and is saved as it does."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from core.messages import N_, DataError, Message
from playground.workspace import sources
from playground.workspace.autosave import Autosave, reason
from playground.workspace.history import History
from playground.workspace.model import Workspace
from playground.workspace.store import STORE_ERRORS, Saved, new_secret, store
from playground.workspace.table import Edit, Table

LINK_PARAMETER = "work"
FAILURE_PARAMETER = "unsaved"
COOKIE = "watermelon_browser"


@dataclass
class Visit:
    """What a tab has besides its workspace. `offer` and `problem` stay until they are dismissed."""

    autosave: Autosave
    history: History = field(default_factory=History)
    offer: Saved | None = None
    problem: Message | None = None


def start() -> None:
    """Called at the top of every full run.

    Only a new session reads the address. So Back returns to the last page with the present work.
    """
    if "workspace" in st.session_state:
        _keep(visit(), current())
        return
    link, tab = st.query_params.get(LINK_PARAMETER), visit()
    opened = None if link is None else _stored(tab, link)
    if opened:
        # A copy of the visitor's own, which outlives the original.
        tab.autosave.keep(opened)
    else:
        tab.autosave.kept = opened = sources.from_example("melons")
        tab.offer = next(iter(recent_work(1)), None)
    st.session_state["workspace"] = opened


def current() -> Workspace:
    workspace: Workspace = st.session_state["workspace"]
    return workspace


def visit() -> Visit:
    if "visit" not in st.session_state:
        cookie = st.context.cookies.get(COOKIE)
        st.session_state["visit"] = Visit(
            Autosave(str(cookie) if _is_secret(cookie) else new_secret())
        )
    tab: Visit = st.session_state["visit"]
    return tab


def load(workspace: Workspace) -> None:
    """Replace the table and settings: an import, an example, a reset or a new deal."""
    dismiss_notices()
    _step_to(visit().history.with_earlier_looks(current(), workspace))


def edit(base: Table, change: Edit) -> None:
    """The grid reports all its edits so far, against the table that it opened with."""
    _step_to(replace(current(), table=base.edited(change)))


def update(changes: Mapping[str, Any]) -> None:
    """Change settings or lesson controls; see `Workspace.set`. This is not a step to undo."""
    tab, workspace = visit(), current().set(changes)
    st.session_state["workspace"] = workspace
    _keep(tab, workspace)


def undo() -> None:
    st.session_state["workspace"] = visit().history.undo(current())
    _keep(visit(), current())


def redo() -> None:
    st.session_state["workspace"] = visit().history.redo(current())
    _keep(visit(), current())


def resume(link: str) -> None:
    if workspace := _stored(visit(), link):
        load(workspace)


def recent_work(count: int) -> list[Saved]:
    with suppress(*STORE_ERRORS):
        return store().recent(visit().autosave.owner, count)
    return []


def dismiss_notices() -> None:
    tab = visit()
    tab.offer = tab.problem = None


def recognise(browser: object) -> None:
    """Another tab has given this browser its cookie first."""
    if _is_secret(browser):
        visit().autosave.join(str(browser))


def delete_stored_work() -> None:
    """The work on screen goes too, or the next change would store it again."""
    autosave, fresh = visit().autosave, sources.from_example("melons")
    try:
        store().forget(autosave.owner)
    except STORE_ERRORS as error:
        template = N_("Your stored work could not be deleted ({reason}). Try again.")
        raise DataError(template, reason=reason(error)) from error
    st.session_state.update(workspace=fresh, visit=Visit(Autosave(autosave.browser, kept=fresh)))
    _keep(visit(), fresh)


def _step_to(workspace: Workspace) -> None:
    # A rerun can interrupt any use of `st.session_state`, so none comes between these changes.
    tab, before = visit(), current()
    st.session_state["workspace"] = workspace
    tab.history.record(before, workspace)
    _keep(tab, workspace)


def _keep(tab: Visit, workspace: Workspace) -> None:
    """Save, and then show the link: an address never names work that is not stored."""
    autosave = tab.autosave
    autosave.keep(workspace)
    marks = {LINK_PARAMETER: autosave.link, FAILURE_PARAMETER: autosave.failure and "1"}
    for parameter, value in marks.items():
        if value:
            st.query_params[parameter] = value
        elif parameter in st.query_params:
            del st.query_params[parameter]


def _stored(tab: Visit, link: str) -> Workspace | None:
    try:
        return store().load(link)
    except DataError as error:
        tab.problem = error.message
    except STORE_ERRORS as error:
        template = N_("The server cannot read its saved work ({reason}). Try the link again later.")
        tab.problem = Message(template, {"reason": reason(error)})
    return None


def _is_secret(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{32}", value) is not None
