"""One click from each of the books' exercises to a lesson that is set up for it."""

import streamlit as st

from playground.books.exercises import CHAPTERS, Exercise
from playground.curriculum import LESSONS
from playground.language import _
from playground.widgets.exercise_hint import exercise_heading
from playground.widgets.parts import cards, example_button, try_this


def exercise_card(exercise: Exercise) -> None:
    st.markdown(f"{exercise_heading(exercise)}  \n{_(exercise.question)}")
    st.markdown(f":primary[:material/visibility:] {_(exercise.look_for)}")
    st.space("stretch")
    label = _("Open in “{lesson}”", lesson=_(LESSONS[exercise.lesson].title))
    extras = {"name": f"exercise {exercise.name}", "icon": ":material/arrow_forward:"}
    example_button(label, exercise.set_up, exercise.lesson, **extras)


def show() -> None:
    try_this(
        _(
            "Work an exercise on paper, then open it to check your answer. "
            "It loads a table of its own; undo brings yours back."
        )
    )
    for chapter, exercises in CHAPTERS.items():
        cards(exercises, exercise_card, _(chapter), columns=3 if len(exercises) % 3 == 0 else 2)
