"""From the address and the cookies to a visit, and from the visit back to the address."""

import re

import streamlit as st

from core import DataError
from playground.language import LANGUAGES
from playground.workspace import session, sources
from playground.workspace.saving.autosave import Autosave
from playground.workspace.saving.store import new_secret
from playground.workspace.visit import Visit, visits

LINK_PARAMETER, LANGUAGE_PARAMETER = "work", "lang"
BROWSER_COOKIE = "watermelon_browser"
# For a few seconds after a tab has left the page: its door, and the last links in its address.
LEAVING_COOKIE = "watermelon_leaving"


def this_visit() -> tuple[Visit, bool]:
    """The visit, and whether this session is new.

    Only a new session reads the address. So Back returns to the last page with the present work.
    """
    if is_new := "visit" not in st.session_state:
        cookie, link = st.context.cookies.get(BROWSER_COOKIE), st.query_params.get(LINK_PARAMETER)
        autosave = Autosave(str(cookie) if is_secret(cookie) else new_secret())
        st.session_state["visit"] = _reloaded(autosave, link) or _new_visit(autosave, link)
    return st.session_state["visit"], is_new


def address_query(visit: Visit) -> dict[str, str]:
    """An address never names work that is not stored."""
    link = visit.autosave.link
    return {LANGUAGE_PARAMETER: visit.language} | ({LINK_PARAMETER: link} if link else {})


def is_secret(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{32}", value) is not None


def _reloaded(autosave: Autosave, link: str | None) -> Visit | None:
    """A reload carries on with the visit: its undo, and a gesture that was still under way."""
    door, *left_at = str(st.context.cookies.get(LEAVING_COOKIE, "")).split(".")
    former = visits.get(door)
    if not (former and former.autosave.owner == autosave.owner and (link or "") in left_at):
        return None
    former.language = _wanted_language(former.language)
    return former


def _new_visit(autosave: Autosave, link: str | None) -> Visit:
    melons = session.as_new_work(sources.from_example("melons"))
    visit = Visit(melons, autosave, _wanted_language(st.context.locale or "en"))
    if link is not None:
        try:
            visit.workspace = session.as_new_work(session.stored(link))
        except DataError as error:
            visit.problem = error.message
        else:
            # A copy of the visitor's own, which outlives the original.
            autosave.keep(visit.workspace)
            return visit
    autosave.kept = melons
    visit.offer = next(iter(session.recent_work(autosave.owner, 1)), None)
    visit.is_newcomer = not visit.offer
    return visit


def _wanted_language(otherwise: str) -> str:
    wanted = (st.query_params.get(LANGUAGE_PARAMETER) or otherwise)[:2].lower()
    return wanted if wanted in LANGUAGES else "en"
