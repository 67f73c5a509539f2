"""Undo, the tab's address, and notices about the visitor's stored work."""

import time
from datetime import timedelta
from functools import partial
from urllib.parse import urlencode

import streamlit as st
from babel.dates import format_timedelta

from playground.browser import component
from playground.figures.text import markdown_text
from playground.language import _, language
from playground.widgets import inputs
from playground.widgets.parts import download_button, markdown_message, plain_message
from playground.widgets.table_picker import work_title
from playground.workspace import session
from playground.workspace.arrival import LEAVING_COOKIE, LINK_PARAMETER, address_query
from playground.workspace.saving import document
from playground.workspace.saving.store import Saved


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
    tip = _("Undo the last edit, import, split or reset (Ctrl+Z)")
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
            st.markdown(
                ":material/history: " + _("Your last work: {work}", work=work_summary(offer))
            )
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
            workspace_download("rescue")
            inputs.button(
                _("Try saving again"),
                lambda: visit.autosave.keep(session.current(), insist=True),
                any_table=True,
            )


def _dismiss_button() -> None:
    inputs.button(_("Dismiss"), session.dismiss_notices, any_table=True)


def work_summary(saved: Saved) -> str:
    title = markdown_text(work_title(saved.example, saved.from_field, saved.file_name))
    age = timedelta(seconds=min(saved.time - time.time(), -1))
    when = format_timedelta(age, add_direction=True, locale=language())
    return _("**{title}** · {rows:,} rows · {when}", title=title, rows=saved.rows, when=when)


def workspace_download(key: str) -> None:
    workspace, label = session.current(), _("Download the workspace")
    write, name = partial(document.write_document, workspace), document.file_name(workspace)
    download_button(label, write, name, "application/json", key=key)
