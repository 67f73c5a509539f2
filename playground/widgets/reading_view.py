"""How a file was read: its lines, its columns and its open questions, each with its controls."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
import streamlit as st

from core.data.column_encoding import DERIVING_KINDS, Kind
from core.data.files import strays
from core.data.files.reading import Line
from core.data.profiling import Flaw, Profile
from core.data.schema import Schema
from core.messages import N_, DataError, Message
from playground.browser import component
from playground.figures.reading import Heading, Menu, reading_table
from playground.figures.text import markdown_text
from playground.language import _
from playground.widgets import inputs
from playground.widgets.parts import markdown_message, show_notes
from playground.workspace import column_changes, session
from playground.workspace.imports import Attempt
from playground.workspace.state import Origin, Workspace
from playground.workspace.study import Study

Amend = Callable[[Mapping[str, Any]], None]

LEFT_OUT = N_("{name} is left out. {reason}")
FIRST_COLUMNS, LAST_COLUMNS = 24, 6
DOUBTS_SHOWN = 3
NOTES_SHOWN = 6

_FLAWS: dict[Flaw, str] = {
    "empty": N_("It is empty"),
    "constant": N_("All the same"),
    "identifier": N_("It names the rows"),
    "codes": N_("It holds codes"),
    "date": N_("It holds dates"),
    "text": N_("Free text"),
    "many": N_("Too many values"),
    "roles": N_("It holds roles"),
    "declared": N_("As the file says"),
}


def kind_titles(is_target: bool = False) -> dict[Kind, str]:
    titles: dict[Kind, str] = {
        "number": _("Numbers"),
        "category": _("Categories"),
        "verbatim": _("Exact spellings"),
        "date": _("Dates"),
        "day_first_date": _("Dates, day first"),
        "text": _("Words of a text"),
    }
    return {k: title for k, title in titles.items() if not (is_target and k in DERIVING_KINDS)}


def target_kind(schema: Schema | None, kind: Kind) -> Kind:
    """A target of 0 and 1 is written in numbers but stands for classes."""
    if schema and not schema.classes:
        return "number"
    return "category" if kind in DERIVING_KINDS or (schema and kind == "number") else kind


def reading_view(now: Study, attempt: Attempt, amend: Amend, with_columns: bool) -> Any:
    """`amend` reads the file again with further options. Returns the row of tools, to add to."""
    origin, suggestion = now.workspace.origin, attempt.suggestion
    assert origin and suggestion
    with st.container(gap="xsmall"):
        tools = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
        with tools:
            is_guess = not suggestion.is_settled
            _ask_target(now, is_guess and now.settings.target == origin.names[suggestion.target])
            st.space("stretch")
            is_turned = bool(attempt.options.get("turn"))
            label = _("Turn it back") if is_turned else _("Turn it on its side")
            icon = ":material/pivot_table_chart:"
            inputs.button(label, amend, {"turn": not is_turned}, name="turn", icon=icon)
        for place, doubt in enumerate(attempt.doubts[:DOUBTS_SHOWN]):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.warning(markdown_message(doubt.message), icon=":material/help:")
                for answer, options in doubt.answers:
                    inputs.button(markdown_message(answer), amend, options, name=f"answer {place}")
        _table(now, attempt, amend)
        asked = [doubt.message for doubt in attempt.doubts[:DOUBTS_SHOWN]]
        notes = [n for n in attempt.notes if n not in asked and n.template not in strays.MARKED]
        if with_columns:
            notes += _column_notes(now, origin, suggestion.profiles)
        show_notes(notes, NOTES_SHOWN, st.caption)
    return tools


def _ask_target(now: Study, is_guess: bool) -> None:
    def choose(name: str) -> None:
        session.change(partial(column_changes.with_target, name=name))

    label = f"**{_('Which column do you want to predict?')}**"
    names = {name: name for name in now.workspace.table.frame.columns}
    inputs.select("what to predict", label, names, now.settings.target, choose, width=270)
    if is_guess:
        guess = _("{name} is only a guess.", name=markdown_text(now.settings.target))
        st.caption(guess, width="content")


def _column_notes(now: Study, origin: Origin, profiles: tuple[Profile, ...]) -> list[Message]:
    notes = []
    for profile in profiles:
        if (name := origin.names[profile.name]) not in now.settings.ignore:
            notes += profile.notes if name not in now.settings.kinds else ()
        elif profile.reason and name != now.settings.target:
            notes.append(Message(LEFT_OUT, {"name": name, "reason": profile.reason}))
    return notes[: 5 * NOTES_SHOWN]


def _table(now: Study, attempt: Attempt, amend: Amend) -> None:
    headings = _headings(now, attempt)
    markup = reading_table(headings, [(line, _line_menu(line)) for line in attempt.shown])

    def picked(report: object) -> None:
        subject, option = msgspec.convert(report, tuple[str, str])
        about, number = subject.split()
        if about == "line":
            amend(_line_options(attempt.shown, int(number), option))
            return
        [heading] = [heading for heading in headings if heading.place == int(number)]
        if "roles" in (option, heading.use.chosen):
            amend({"roles": option == "roles"})
        else:
            session.change(partial(_with_option, name=heading.name, option=option))

    data = {
        "markup": markup,
        "token": session.listen("reading", picked, markup),
        "seen": session.visit().door.seen.get("reading", 0),
    }
    component("reading", "reading", data)


def _headings(now: Study, attempt: Attempt) -> list[Heading]:
    origin, settings, schema = now.workspace.origin, now.settings, None
    assert origin and attempt.suggestion
    with suppress(DataError):
        schema = now.schema
    profiles = {profile.name: profile for profile in attempt.suggestion.profiles}
    uses = {"target": "★ " + _("Target"), "attribute": _("Attribute"), "unused": _("Left out")}
    headings = []
    for place, read in enumerate(origin.places):
        name, profile = origin.names.get(read, read), profiles.get(read)
        is_target = name == settings.target and profile is not None
        if FIRST_COLUMNS <= place < len(origin.places) - LAST_COLUMNS and not is_target:
            continue
        use = partial(Menu, f"use {place}", _("Use of {name}", name=name))
        if profile is None:
            options = {"roles": _("Roles"), "unused": uses["unused"]}
            headings.append(Heading(place, name, use(options, "roles"), None))
            continue
        chosen = "target" if is_target else "unused" if name in settings.ignore else "attribute"
        options = uses | ({"roles": _("Roles")} if profile.flaw == "roles" else {})
        kind = settings.kinds.get(name, profile.kind)
        kind = target_kind(schema, kind) if is_target else kind
        kinds = {str(key): title for key, title in kind_titles(is_target).items()}
        menu = Menu(f"kind {place}", _("Kind of {name}", name=name), kinds, kind)
        reason = _(_FLAWS[profile.flaw]) if profile.flaw and chosen == "unused" else ""
        headings.append(Heading(place, name, use(options, chosen), menu, reason))
    return headings


def _with_option(workspace: Workspace, name: str, option: str) -> Workspace:
    if option == "target":
        return column_changes.with_target(workspace, name)
    if option in ("attribute", "unused"):
        return column_changes.with_use(workspace, name, option == "attribute")
    return column_changes.with_kind(workspace, name, msgspec.convert(option, Kind))


def _line_menu(line: Line) -> Menu | None:
    """Names that no line holds, and an Orange file's declarations, leave nothing to choose."""
    if not line.number or line.reason == strays.DECLARATION:
        return None
    options = {"names": _("Column names"), "row": _("A row"), "aside": _("Set aside")}
    return Menu(f"line {line.number}", _("Line {number}", number=line.number), options, line.use)


def _line_options(shown: tuple[Line, ...], number: int, use: str) -> dict[str, Any]:
    """The options of the reader that put a line to this use."""
    header = next(place for place, line in enumerate(shown) if line.use == "names")
    top = [line.number for line in shown[: header + 1]]
    if use == "names":
        return {"header": number}
    if number not in top:
        return {"keep" if use == "row" else "skip": (number,)}
    if use == "aside":
        return {"header": None, "skip": tuple(range(1, number + 1))}
    return {"header": 0, "keep": (number,), "skip": tuple(range(1, number))}
