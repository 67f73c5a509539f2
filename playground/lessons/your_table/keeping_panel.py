"""Sharing a link, moving a workspace, and the work that is stored."""

from urllib.parse import urlencode, urljoin

import streamlit as st

from core.messages import N_
from playground.figures.graphs import forget_layouts
from playground.figures.text import forget_words
from playground.language import _
from playground.widgets import inputs
from playground.widgets.keeping import work_summary, workspace_download
from playground.workspace import session
from playground.workspace.arrival import address_query
from playground.workspace.saving import document

RECENT_SHOWN = 50
RECENT_IN_VIEW = 5


def keeping_panel() -> None:
    st.subheader(_("Keep and share your work"), anchor=False)
    sharing, moving, stored = st.columns(3, border=True)
    with sharing:
        _sharing()
    with moving:
        _moving()
    with stored:
        _stored_work()


def _heading(icon: str, title: str) -> None:
    st.markdown(f":material/{icon}: **{title}**")


def _sharing() -> None:
    autosave = session.visit().autosave
    _heading("link", _("Share a link"))
    if autosave.failure:
        st.caption(_("There is no link while your work cannot be saved."))
        return
    st.caption(
        _(
            "Every change is saved, and the address of any page reproduces what is on it. "
            "Whoever opens it on this server gets a copy of their own, without your later changes."
        )
    )
    query = address_query(session.visit())
    st.code(urljoin(st.context.url or "/", f"./?{urlencode(query)}"), None, wrap_lines=True)


def _moving() -> None:
    _heading("move_up", _("Take it to another machine"))
    st.caption(_("One JSON file holds the table, each row's role and every setting."))
    with st.container(horizontal=True):
        workspace_download("download workspace")
        with st.popover(_("Open a workspace"), icon=":material/folder_open:"):
            inputs.upload("workspace file", _("Workspace file"), _open_file)


def _open_file(_name: str, content: bytes) -> None:
    session.reopen(document.read_document(content))
    session.tell(N_("Opened. Undo brings back what you had."))


def _stored_work() -> None:
    _heading("history", _("Stored for this browser"))
    autosave = session.visit().autosave
    recent = session.recent_work(autosave.owner, RECENT_SHOWN)
    with st.container(height=250 if len(recent) > RECENT_IN_VIEW else "content", border=False):
        for saved in recent:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(work_summary(saved))
                is_shown = saved.link == autosave.link
                extras = {"type": "tertiary", "disabled": is_shown, "any_table": True}
                label = _("On screen") if is_shown else _("Reopen")
                inputs.button(label, session.resume, saved, True, name="reopen", **extras)
    if not recent:
        st.caption(_("Nothing is stored."))
    with st.popover(_("Delete my stored work"), icon=":material/delete:"):
        st.markdown(
            _(
                "This erases everything that this browser has saved on the server, and the work on "
                "screen. Your links stop working; people who have opened them keep their copies. "
                "It cannot be undone."
            )
        )
        inputs.button(_("Delete for good"), _delete, type="primary", any_table=True)


def _delete() -> None:
    session.delete_stored_work()
    forget_words()
    forget_layouts()
