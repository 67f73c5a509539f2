"""Undo, links and stored work."""

import time
from datetime import timedelta
from functools import cache
from pathlib import Path
from urllib.parse import urlencode, urljoin

import streamlit as st
from babel.dates import format_timedelta

from core import DataError
from core.data.examples import EXAMPLES
from playground.figures.text import markdown_text, shorten
from playground.language import _, language
from playground.widgets.page import markdown_message
from playground.workspace import document, session
from playground.workspace.store import Saved

RECENT_SHOWN = 5


def undo_buttons() -> None:
    """Drawn in the bar at the top of every page."""
    history = session.visit().history
    tip = _("Undo the last edit, import, deal or reset (Ctrl+Z)")
    buttons = [
        ("undo", _("Undo"), tip, history.past, session.undo),
        ("redo", _("Redo"), _("Redo (Ctrl+Shift+Z)"), history.future, session.redo),
    ]
    with st.container(horizontal=True, gap="xxsmall", width="content"):
        for key, label, tip, steps, move in buttons:
            st.button(label, key, tip, move, icon=f":material/{key}:", disabled=not steps)
        _keeper()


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
            st.button(label, type="primary", on_click=session.resume, args=(offer.link,))
            _dismiss_button()
    if failure := visit.autosave.failure:
        with st.container(horizontal=True, vertical_alignment="center"):
            sentence = _(
                "Your work is not being saved: the server's disk may be full or read-only "
                "({reason}). You can keep working, but download the workspace before you leave.",
                reason=markdown_text(failure),
            )
            st.warning(sentence, icon=":material/cloud_off:")
            _download_button("rescue")
            st.button(
                _("Try saving again"),
                on_click=lambda: visit.autosave.keep(session.current(), insist=True),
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


@cache
def _asset(kind: str) -> str:
    return Path(__file__).with_suffix(f".{kind}").read_text(encoding="utf-8")


def _keeper() -> None:
    autosave = session.visit().autosave
    component = st.components.v2.component(
        "watermelon_keeper", js=_asset("js"), css=_asset("css"), isolate_styles=False
    )
    data = {
        "cookie": session.COOKIE,
        "browser": autosave.browser,
        "linkParameter": session.LINK_PARAMETER,
        "failureParameter": session.FAILURE_PARAMETER,
        "failing": bool(autosave.failure),
        "link": autosave.link,
    }
    component(
        key="keeper",
        data=data,
        on_known_change=lambda: session.recognise(st.session_state["keeper"].get("known")),
        on_redraw_change=lambda: None,
    )


def _dismiss_button() -> None:
    st.button(_("Dismiss"), key="dismiss notices", on_click=session.dismiss_notices)


def _summary(saved: Saved) -> str:
    if saved.from_field:
        title = _("Melon field")
    elif saved.example in EXAMPLES:
        title = _(EXAMPLES[saved.example].title)
    else:
        title = markdown_text(shorten(saved.file_name or _("Your table"), 60))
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
    query = {"lang": language()}
    if autosave.link:
        query[session.LINK_PARAMETER] = autosave.link
    st.code(urljoin(st.context.url or "/", f"./?{urlencode(query)}"), None, wrap_lines=True)


def _moving() -> None:
    _heading("move_up", _("Take it to another machine"))
    st.caption(_("One JSON file holds the table, each row's role and every setting."))
    with st.container(horizontal=True):
        _download_button("download workspace")
        with st.popover(_("Open a workspace"), icon=":material/folder_open:"):
            st.file_uploader(
                _("Workspace file"), ["json", "gz"], key="workspace file", on_change=_open_file
            )
            _outcome("opening")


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


def _open_file() -> None:
    if upload := st.session_state["workspace file"]:
        try:
            session.load(document.read_document(upload.getvalue()))
        except DataError as error:
            st.session_state["outcome:opening"] = error
        else:
            st.session_state["outcome:opening"] = _("Opened. Undo brings back what you had.")


def _stored_work() -> None:
    _heading("history", _("Stored for this browser"))
    recent, link = session.recent_work(RECENT_SHOWN), session.visit().autosave.link
    for place, saved in enumerate(recent):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(_summary(saved))
            st.button(
                _("On screen") if saved.link == link else _("Reopen"),
                key=f"reopen {place}",
                type="tertiary",
                disabled=saved.link == link,
                on_click=session.resume,
                args=(saved.link,),
            )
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
        st.button(_("Delete for good"), type="primary", on_click=_delete)
        _outcome("deleting")


def _delete() -> None:
    try:
        session.delete_stored_work()
    except DataError as error:
        st.session_state["outcome:deleting"] = error
    else:
        st.session_state["outcome:deleting"] = _("Your stored work has been deleted.")


def _outcome(action: str) -> None:
    """What the last click came to, shown once."""
    outcome = st.session_state.pop(f"outcome:{action}", None)
    if isinstance(outcome, DataError):
        st.error(markdown_message(outcome.message), icon=":material/error:")
    elif outcome:
        st.success(outcome, icon=":material/check:")
