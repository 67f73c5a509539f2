"""Undo, links and stored work."""

import time
from datetime import timedelta
from urllib.parse import urlencode, urljoin

import streamlit as st
from babel.dates import format_timedelta

from core.messages import N_
from playground.browser import component
from playground.figures.graphs import forget_layouts
from playground.figures.text import forget_words, markdown_text
from playground.language import _, language
from playground.widgets import inputs
from playground.widgets.parts import markdown_message, plain_message
from playground.widgets.table_picker import work_title
from playground.workspace import session
from playground.workspace.arrival import LEAVING_COOKIE, LINK_PARAMETER, address_query
from playground.workspace.saving import document
from playground.workspace.saving.store import Saved

RECENT_SHOWN = 50
RECENT_IN_VIEW = 5


def tie_tab(has_just_come: bool) -> None:
    """Draws nothing. It answers the tab's gestures, and keeps its address and its notices."""
    visit = session.visit()
    query = address_query(visit)
    # On arrival the script sets the address, or a bare visit would cost an extra press of Back.
    # Later it is always sent, since an earlier reply may have changed what the browser reported.
    if not has_just_come:
        st.query_params.from_dict(query)
    data = {
        "door": visit.door.id,
        "answered": visit.door.answered,
        "erasures": visit.erasures,
        "notices": [(name, plain_message(message)) for name, message in visit.notices.copy()],
        "query": urlencode(query) if has_just_come else None,
        "linkParameter": LINK_PARAMETER,
        "leavingCookie": LEAVING_COOKIE,
        "words": {
            "lost": _("The connection was lost before your last change was saved. Make it again."),
            "reopened": _(
                "The connection was lost, and your saved work has been reopened. Check your last "
                "change; undo starts afresh."
            ),
        },
    }
    component("tab", "tab", data, isolated=False)


def undo_buttons() -> None:
    """Drawn in the bar at the top of every page."""
    history = session.visit().history
    tip = _("Undo the last edit, import, deal or reset (Ctrl+Z)")
    buttons = [
        ("undo", _("Undo"), tip, history.past, session.undo),
        ("redo", _("Redo"), _("Redo (Ctrl+Shift+Z)"), history.future, session.redo),
    ]
    with st.container(horizontal=True, gap="xxsmall", width="content", key="history"):
        for name, label, tip, steps, move in buttons:
            extras = {"help": tip, "icon": f":material/{name}:", "disabled": not steps}
            inputs.button(label, move, name=name, any_table=True, **extras)


def keeping_notices() -> None:
    """Drawn under that bar: the offer of earlier work, a bad link, a failure to save."""
    visit = session.visit()
    if visit.problem:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(markdown_message(visit.problem), icon=":material/link_off:")
            if not visit.offer:
                _dismiss_button()
    if offer := visit.offer:
        with st.container(horizontal=True, vertical_alignment="center", key="notice"):
            st.markdown(":material/history: " + _("Your last work: {work}", work=_summary(offer)))
            label = _("Continue my last work")
            inputs.button(label, session.resume, offer, True, type="primary", any_table=True)
            _dismiss_button()
    if failure := visit.autosave.failure:
        with st.container(horizontal=True, vertical_alignment="center"):
            sentence = _(
                "The server is not saving your work ({reason}). You can keep working, but "
                "download the workspace before you leave.",
                reason=markdown_message(failure),
            )
            st.warning(sentence, icon=":material/cloud_off:")
            _download_button("rescue")
            inputs.button(
                _("Try saving again"),
                lambda: visit.autosave.keep(session.current(), insist=True),
                any_table=True,
            )


def keeping_panel() -> None:
    """Drawn at the end of the page "Your table"."""
    st.subheader(_("Keep and share your work"), anchor=False)
    sharing, moving, stored = st.columns(3, border=True)
    with sharing:
        _sharing()
    with moving:
        _moving()
    with stored:
        _stored_work()


def _dismiss_button() -> None:
    inputs.button(_("Dismiss"), session.dismiss_notices, any_table=True)


def _summary(saved: Saved) -> str:
    title = markdown_text(work_title(saved.example, saved.from_field, saved.file_name))
    age = timedelta(seconds=min(saved.time - time.time(), -1))
    when = format_timedelta(age, add_direction=True, locale=language())
    return _("**{title}** · {rows:,} rows · {when}", title=title, rows=saved.rows, when=when)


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
        _download_button("download workspace")
        with st.popover(_("Open a workspace"), icon=":material/folder_open:"):
            inputs.upload("workspace file", _("Workspace file"), _open_file)


def _download_button(key: str) -> None:
    workspace = session.current()
    st.download_button(
        _("Download the workspace"),
        lambda: document.write_document(workspace),
        document.file_name(workspace),
        "application/json",
        key=key,
        icon=":material/download:",
        on_click="ignore",
    )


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
                st.caption(_summary(saved))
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
