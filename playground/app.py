"""The frame around every lesson: navigation, language and the table in use."""

import gc
from itertools import pairwise
from pathlib import Path

import streamlit as st

from core import DataError
from playground.curriculum import LESSONS, Lesson
from playground.language import LANGUAGES, _, language, settle_language
from playground.widgets import controls
from playground.widgets.exercises import exercise_reminder
from playground.widgets.keeping import keeping_notices, undo_buttons
from playground.widgets.page import LessonEnded, example_button, lesson_link, markdown_message
from playground.widgets.prompt_grids import prompt_grids
from playground.widgets.settings import credit, table_picker
from playground.workspace import session, sources

# Modules never become garbage, and walking them would stall every visitor for a tenth of a second.
gc.freeze()


def main() -> None:
    settle_language()
    # A Material page icon would be fetched from Google; an emoji is drawn locally.
    st.set_page_config(page_icon="🍉", layout="wide")
    st.html(_style())
    session.start()

    sections: dict[str, list[st.Page]] = {}
    for lesson in LESSONS.values():
        page = st.Page(lesson.path, title=_(lesson.title), default=lesson.name == "home")
        sections.setdefault(_(lesson.section), []).append(page)
    page = st.navigation(sections, position="top")
    lesson = LESSONS[page.url_path or "home"]

    _top_bar(lesson)
    with st.container():
        keeping_notices()
        exercise_reminder(lesson.name)
    try:
        page.run()
    except LessonEnded:
        pass
    except DataError as error:
        st.error(markdown_message(error.message), icon=":material/error:")
        example_button(_("Open the book's melons"), lambda: sources.from_example("melons"))
    _footer(lesson)


def _style() -> str:
    """Streamlit's uploader has English built in, so the style sheet writes over it."""
    words = {"--choose-file": _("Choose a file"), "--drop-file": _("Or drop it here. Up to 50 MB.")}
    variables = "".join(f'{name}: "{text}";' for name, text in words.items())
    sheet = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    return f"<style>:root {{{variables}}}\n{sheet}</style>"


def _top_bar(lesson: Lesson) -> None:
    def switch(code: str) -> None:
        st.session_state["language"] = code

    with st.container(horizontal=True, vertical_alignment="center"):
        title = "🍉 " + _("Watermelon Playground") if lesson.name == "home" else _(lesson.title)
        st.title(title, anchor=False, width="content")
        st.space("stretch")
        table_picker(session.current().settings)
        undo_buttons()
        st.segmented_control(
            "Language · 语言",
            list(LANGUAGES),
            format_func=LANGUAGES.__getitem__,
            required=True,
            label_visibility="collapsed",
            **controls.bound("language", language(), switch),
        )


def _footer(lesson: Lesson) -> None:
    following = dict(pairwise(LESSONS)).get(lesson.name, "home")
    with st.container(horizontal=True, vertical_alignment="center"):
        prompt_grids()
        credit(session.current().settings)
        st.space("stretch")
        label = _("Next: {lesson}", lesson=_(LESSONS[following].title))
        lesson_link(following, label, icon=":material/arrow_forward:", icon_position="right")
