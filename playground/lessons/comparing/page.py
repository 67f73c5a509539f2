"""Is A really better than B? The significance tests of Zhou 2.4."""

import streamlit as st

from playground.language import _
from playground.lessons.comparing.false_alarms import false_alarms_view
from playground.lessons.comparing.several_tables import several_tables_view
from playground.lessons.comparing.two_learners import two_learners_view
from playground.lessons.comparing.typed_numbers import typed_numbers_view
from playground.widgets import controls


def show() -> None:
    views = {
        "two": (_("Two learners"), two_learners_view),
        "twins": (_("False alarms"), false_alarms_view),
        "tables": (_("Several tables"), several_tables_view),
        "typed": (_("Your own numbers"), typed_numbers_view),
    }
    with (top := st.container(horizontal=True, vertical_alignment="center")):
        titles = {name: title for name, (title, _draw) in views.items()}
        _title, draw = views[controls.tabs("comparing.view", _("Topic"), titles)]
    draw(top)
