"""An exercise's reminder on the lesson that it opens."""

import streamlit as st

from playground.books.exercises import EXERCISES, OPENED, Exercise
from playground.language import _
from playground.widgets import controls
from playground.workspace import session


def exercise_reminder(lesson: str) -> None:
    """Stays until it is closed or another table is loaded."""
    exercise = EXERCISES.get(str(session.current().get(OPENED)))
    if exercise and exercise.lesson == lesson:
        with st.container(horizontal=True, vertical_alignment="center", border=True, key="hint"):
            st.markdown(f"{exercise_heading(exercise)} &nbsp; {_(exercise.look_for)}")
            extras = {"type": "tertiary", "icon": ":material/close:"}
            controls.button(_("Close the hint"), {OPENED: None}, **extras)


def exercise_heading(exercise: Exercise) -> str:
    number = exercise.name if exercise.name[0].isdigit() else "CIML"
    return f":green-badge[**{number}**] **{_(exercise.title)}**"
