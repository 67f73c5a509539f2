"""One click from each of the books' exercises to a lesson that is set up for it."""

import streamlit as st

from playground.books.exercises import CHAPTERS, Exercise
from playground.curriculum import LESSONS
from playground.language import _
from playground.widgets.exercise_hint import exercise_heading
from playground.widgets.parts import example_button, try_this


def exercise_line(exercise: Exercise) -> None:
    """What to look for is said on the page that opens, so that the list gives nothing away."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"{exercise_heading(exercise)}  \n{_(exercise.question)}", width="stretch")
        label = _("Open in “{lesson}”", lesson=_(LESSONS[exercise.lesson].title))
        extras = {"name": f"exercise {exercise.name}", "icon": ":material/arrow_forward:"}
        example_button(label, exercise.set_up, exercise.lesson, width=300, **extras)


def show() -> None:
    try_this(
        _(
            "Work an exercise on paper, then open it to check your answer. "
            "It loads a table of its own; undo brings yours back."
        )
    )
    for chapter, exercises in CHAPTERS.items():
        st.subheader(_(chapter), anchor=False)
        with st.container(border=True):
            for exercise in exercises:
                exercise_line(exercise)
