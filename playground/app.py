"""The frame around every lesson: navigation, language and the table in use."""

import gc
from contextlib import suppress
from itertools import pairwise
from urllib.parse import quote

import streamlit as st

from core import DataError
from playground.browser import asset
from playground.curriculum import LESSONS, Lesson
from playground.language import LANGUAGES, _
from playground.widgets import inputs
from playground.widgets.exercise_hint import exercise_reminder
from playground.widgets.in_force import in_force
from playground.widgets.keeping import keeping_notices, tie_tab, undo_buttons
from playground.widgets.parts import (
    LessonEnded,
    example_button,
    lesson_link,
    lesson_page,
    show_error,
)
from playground.widgets.table_picker import credit, table_picker
from playground.workspace import session, sources
from playground.workspace.arrival import this_visit
from playground.workspace.study import study
from playground.workspace.turns import turns
from playground.workspace.visit import Run

# Modules never become garbage, and walking them would stall every visitor for a tenth of a second.
gc.freeze()

CATCH_UP_SECONDS = 0.5


def main() -> None:
    with turns.take():
        _draw()


def _draw() -> None:
    visit, has_just_come = this_visit()
    run = visit.begin_run()
    st.set_page_config(page_icon=asset("icon.svg"), layout="wide")
    st.html(_style())

    sections: dict[str, list[st.Page]] = {}
    for lesson in LESSONS.values():
        sections.setdefault(_(lesson.section), []).append(lesson_page(lesson.name))
    page = st.navigation(sections, position="top")
    lesson = LESSONS[page.url_path or "home"]
    if visit.next_lesson not in (None, lesson.name):
        st.switch_page(lesson_page(str(visit.next_lesson)))
    run.enter(lesson.name)

    with st.container(horizontal=True, vertical_alignment="center", key="top-bar"):
        title = _("Watermelon Playground") if lesson.name == "home" else _(lesson.title)
        st.title(title, anchor=False, width="content")
        if lesson.name == "home" and visit.is_newcomer:
            invitation = _("New to this? Start with the story")
            inputs.button(
                invitation,
                session.go_to,
                "story",
                icon=":material/auto_stories:",
                any_table=True,
                name="invitation",
                type="primary",
            )
        st.space("stretch")
        undo_buttons()
        # Only the lesson can tell what these two have to say.
        shaping, picker = (st.container(width="content", key=k) for k in ("shaping", "picker"))
        _language_switch(run)
        tie_tab(has_just_come)
    with st.container():
        keeping_notices()
        exercise_reminder(lesson.name)
        if lesson.idea:
            st.markdown(_(lesson.idea))
    try:
        page.run()
    except LessonEnded:
        pass
    except DataError as error:
        show_error(error.message)
        example_button(_("Open the book's melons"), lambda: sources.from_example("melons"))
    with picker:
        table_picker(run.aside)
    with shaping, suppress(DataError):
        if run.grows_own_tree and not run.aside:
            in_force(study(), run.names)
    _footer(run, lesson)
    run.finish()
    _catch_up(run)


def _catch_up(run: Run) -> None:
    """Work that was put off gets a run of its own, so that the page comes to rest first."""
    was_announced = run.visit.scratch.pop("unfinished", None) == run.lesson
    if run.unfinished is None:
        return
    if was_announced and not run.follows_gesture:
        run.unfinished()
        st.rerun()
    run.visit.scratch["unfinished"] = run.lesson
    # The browser asks for it, and `browser.server` makes that a run of the whole page.
    st.fragment(lambda: None, run_every=CATCH_UP_SECONDS)()


def _style() -> str:
    """Streamlit's uploader has English built in, so the style sheet writes over it."""
    most = st.get_option("server.maxUploadSize")
    values = {
        "--choose-file": '"{}"'.format(_("Choose a file")),
        "--drop-file": '"{}"'.format(_("Or drop it here. Up to {limit} MB.", limit=most)),
        "--upload-failed": '"{}"'.format(
            _("The file was not uploaded. The limit is {limit} MB.", limit=most)
        ),
        "--upload-megabytes": most,
        "--icon": f"url(data:image/svg+xml,{quote(asset('icon.svg'))})",
    }
    variables = "".join(f"{name}: {value};" for name, value in values.items())
    return f"<style>:root {{{variables}}}\n{asset('style.css')}</style>"


def _language_switch(run: Run) -> None:
    def switch(code: str) -> None:
        run.visit.language = code

    extras = {"label_visibility": "collapsed", "any_table": True}
    inputs.segments("language", "Language · 语言", LANGUAGES, run.visit.language, switch, **extras)


def _footer(run: Run, lesson: Lesson) -> None:
    following = dict(pairwise(LESSONS)).get(lesson.name, "home")
    with st.container(horizontal=True, vertical_alignment="center"):
        credit(run.aside)
        st.space("stretch")
        label = _("Next: {lesson}", lesson=_(LESSONS[following].title))
        lesson_link(following, label, icon=":material/arrow_forward:", icon_position="right")
