"""An exercise's card, and its reminder on the lesson that it opens."""

import streamlit as st

from playground.books.exercises import EXERCISES, OPENED, Exercise
from playground.curriculum import LESSONS
from playground.language import _
from playground.widgets import controls
from playground.widgets.parts import example_button
from playground.workspace import session


def exercise_card(exercise: Exercise) -> None:
    st.markdown(f"{_heading(exercise)}  \n{_(exercise.question)}")
    st.markdown(f":primary[:material/visibility:] {_(exercise.look_for)}")
    st.space("stretch")
    label = _("Open in “{lesson}”", lesson=_(LESSONS[exercise.lesson].title))
    looks = {"name": f"exercise {exercise.name}", "icon": ":material/arrow_forward:"}
    example_button(label, exercise.set_up, exercise.lesson, **looks)


def exercise_reminder(lesson: str) -> None:
    """Stays until it is closed or another table is loaded."""
    exercise = EXERCISES.get(str(session.current().get(OPENED)))
    if exercise and exercise.lesson == lesson:
        with st.container(horizontal=True, vertical_alignment="center", border=True, key="hint"):
            st.markdown(f"{_heading(exercise)} &nbsp; {_(exercise.look_for)}")
            looks = {"type": "tertiary", "icon": ":material/close:"}
            controls.button(_("Close the hint"), {OPENED: None}, **looks)


def _heading(exercise: Exercise) -> str:
    number = exercise.name if exercise.name[0].isdigit() else "CIML"
    return f":green-badge[**{number}**] **{_(exercise.title)}**"
