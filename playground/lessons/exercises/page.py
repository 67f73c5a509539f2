"""One click from each of the books' exercises to a lesson that is set up for it."""

from playground.books.exercises import CHAPTERS
from playground.language import _
from playground.widgets.cards import cards
from playground.widgets.exercise_hint import exercise_card
from playground.widgets.parts import try_this

try_this(
    _(
        "Work an exercise on paper, then open it to check your answer. "
        "It loads a table of its own; undo brings yours back."
    )
)
for chapter, exercises in CHAPTERS.items():
    cards(exercises, exercise_card, _(chapter), columns=3 if len(exercises) % 3 == 0 else 2)
