"""The picker in the top bar and the credit in the footer. Both name the data on screen."""

import streamlit as st

from core.data.examples import EXAMPLES
from playground.figures.text import shorten
from playground.language import _
from playground.widgets import inputs
from playground.workspace import session, sources
from playground.workspace.declared import EXAMPLE_SOURCE
from playground.workspace.state import Harvest, Workspace
from playground.workspace.visit import Aside

FIELD, OWN, ASIDE = "field", "own", "aside"
STORED_OFFERED = 12


def work_title(example: str | None, from_field: bool, file_name: str | None) -> str:
    if from_field:
        return _("Melon field")
    if example in EXAMPLES:
        return _(EXAMPLES[example].title)
    return shorten(file_name or _("Your table"), 60)


def table_picker(aside: Aside | None) -> None:
    """The visitor's own tables stay on offer. `aside` is what the page shows in place of theirs."""
    workspace, owner = session.current(), session.visit().autosave.owner
    settings = workspace.settings
    stored = {
        saved.identity: saved
        for saved in session.recent_work(owner, STORED_OFFERED)
        if saved.has_own_table and saved.identity != workspace.identity
    }
    in_use = OWN if settings.is_own else FIELD if settings.harvest else settings.example or OWN
    options = {ASIDE: _("This page: {title}", title=aside.title)} if aside else {}
    if in_use == OWN:
        options[OWN] = _own_title(settings.example, bool(settings.harvest), settings.file_name)
    for name, saved in stored.items():
        options[name] = _own_title(saved.example, saved.from_field, saved.file_name)
    options |= {name: _(example.title) for name, example in EXAMPLES.items()}
    options[FIELD] = _("Melon field")

    def pick(name: str) -> None:
        now = session.current()
        if name in (OWN, ASIDE) or (aside and name == in_use):
            # The table that this picker was drawn for may just have been left.
            if now.identity != workspace.identity:
                session.reopen(workspace)
        elif name in stored:
            session.resume(stored[name])
        else:
            session.load(picked_table(name))
        if aside and name != ASIDE:
            session.leave_aside(aside)

    chosen, extras = ASIDE if aside else in_use, {"label_visibility": "collapsed", "width": 270}
    meaning = workspace.identity
    inputs.select(
        "table", _("Table"), options, chosen, pick, any_table=True, meaning=meaning, **extras
    )


def picked_table(name: str) -> Workspace:
    if name == FIELD:
        return sources.from_field(Harvest())
    # Until they are picked, the book's melons give way to each lesson's own example.
    return sources.from_example(name).set({EXAMPLE_SOURCE: "table"} if name == "melons" else {})


def credit(aside: Aside | None) -> None:
    name = aside.example if aside else session.current().settings.example
    if name in EXAMPLES:
        st.caption(f"{_(EXAMPLES[name].title)} · {_(EXAMPLES[name].credit)}")


def _own_title(example: str | None, from_field: bool, file_name: str | None) -> str:
    title = work_title(example, from_field, file_name)
    return _("My copy: {title}", title=title) if example or from_field else title
