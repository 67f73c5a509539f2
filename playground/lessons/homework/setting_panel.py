"""Choose the questions and the class, and download the worksheet and its key.

The class list and the seed stay out of the stored work, which a lecturer may share by a link.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import streamlit as st

from core import DataError
from core.practice import KINDS
from core.practice.homework.class_list import read_class_list
from core.practice.homework.formats import Key
from core.practice.homework.setting import Homework, make_key
from playground.figures.text import markdown_text
from playground.language import _, language, speaking
from playground.lessons.homework.documents import file_stem, worksheet
from playground.widgets import controls, inputs
from playground.widgets.node_words import listing
from playground.widgets.parts import download_button, show_error, show_notes
from playground.widgets.questions import voice
from playground.workspace import session
from playground.workspace.memo import long_run

CLASS_LIST, MADE = "class list", "homework"
STUDENTS_NAMED = 3


def setting_panel() -> None:
    columns = st.columns([1.15, 1, 1], border=True)
    for column, draw in zip(columns, (_questions, _students, _files), strict=True):
        with column:
            draw()


def _questions() -> None:
    st.subheader(_("1 · Questions"), anchor=False)
    controls.text("homework.title", _("Title of the homework"), _("Homework 1"), max_chars=100)
    titles = {kind: _(KINDS[kind].title) for kind in KINDS}
    kinds = controls.several("homework.kinds", _("Topics"), titles, placeholder=_("Choose topics"))
    for place, kind in enumerate(kinds, 1):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{place}.** {titles[kind]}", width="stretch")
            label = _("Marks for {topic}", topic=titles[kind])
            controls.number(
                f"homework.marks.{kind}", label, label_visibility="collapsed", width=125
            )
            st.markdown(_("marks"), width="content")


def _students() -> None:
    st.subheader(_("2 · Students"), anchor=False)
    options = {"list": _("Class list"), "variants": _("No list")}
    if controls.tabs("homework.for", _("2 · Students"), options) == "variants":
        controls.number("homework.variants", _("Number of variants"))
        st.caption(_("Any student number opens the worksheet, and picks one of the variants."))
        return
    scratch = session.visit().scratch
    text = scratch.get(CLASS_LIST, "")
    inputs.text(
        CLASS_LIST,
        _("A student number on each line, with or without a name"),
        text,
        partial(scratch.__setitem__, CLASS_LIST),
        lines=7,
        any_table=True,
        placeholder=_("Paste the list here, straight from a spreadsheet if you like."),
    )
    if not text.strip():
        st.caption(_("Each gets a variant of their own. Only the key holds the list."))
        return
    try:
        found = read_class_list(text)
    except DataError as error:
        show_error(error.message)
        return
    first = [markdown_text(f"{s.number} {s.name}".strip()) for s in found.students[:STUDENTS_NAMED]]
    names = listing(first + ["…"] * (len(found.students) > STUDENTS_NAMED))
    st.markdown(_("**Students: {count}.** {names}", count=len(found.students), names=names))
    show_notes(found.notes, 2, st.caption)


def _files() -> None:
    st.subheader(_("3 · Worksheet and key"), anchor=False)
    made = session.visit().scratch.get(MADE)
    is_current = _is_current(made)
    extras = {"type": "secondary" if is_current else "primary", "width": "stretch"}
    inputs.button(_("Make the homework"), _make, any_table=True, **extras)
    if made:
        key = long_run("homework", made, _("Drawing the questions…"), partial(_key, *made))
        if not is_current:
            st.warning(_("These files are from before your changes. Make the homework again."))
        stem, extras = file_stem(key), {"type": "primary", "width": "stretch"}
        download_button(_("Key, for you"), key.to_json, f"{stem}-key.json", None, **extras)
        st.caption(_("Save it now. It holds the answers, and cannot be made again."))
        build = partial(worksheet, key)
        download_button(_("Worksheet, for the class"), build, f"{stem}.html", "text/html", **extras)
    st.caption(
        _(
            "Send everyone the same worksheet. It opens offline on a laptop or a phone, and saves "
            "a small answer file for them to send back."
        )
    )
    st.caption(_("This is for learning, not for exams: the playground can solve every question."))


def _wanted(seed: int) -> tuple[Homework, str]:
    """As the controls stand, with its language."""
    now = session.current()
    kinds = [kind for kind in dict.fromkeys(now.get("homework.kinds")) if kind in KINDS]
    marks = tuple((kind, now.get(f"homework.marks.{kind}")) for kind in kinds)
    title = now.get("homework.title", _("Homework 1")).strip() or _("Homework")
    if now.get("homework.for") == "variants":
        return Homework(title, marks, seed, variants=now.get("homework.variants")), language()
    students = read_class_list(session.visit().scratch.get(CLASS_LIST, "")).students
    return Homework(title, marks, seed, students), language()


def _is_current(made: tuple[Homework, str] | None) -> bool:
    with suppress(DataError):
        return made is not None and made == _wanted(made[0].seed)
    return False


def _make() -> None:
    """A second click must not part a worksheet from the key that was saved with it."""
    scratch = session.visit().scratch
    if not _is_current(scratch.get(MADE)):
        scratch[MADE] = _wanted(secrets.randbits(128))


def _key(homework: Homework, code: str, progress: Callable[[float], None]) -> Key:
    with speaking(code):
        return make_key(homework, voice(), progress)
