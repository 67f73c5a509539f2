"""One click to each of the books' trees."""

import streamlit as st

from playground.books import presets
from playground.language import _
from playground.widgets.parts import example_button
from playground.workspace import session


def figure_buttons(lesson: str, only_trees: bool = False) -> None:
    """A figure that belongs to another lesson leads there.

    With `only_trees` the pruned figures are left out, and the others load in this lesson.
    """
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(
            ":material/menu_book: " + _("Book figures"),
            width="content",
            help=_(
                "Numbered as in the Chinese edition. In the English one, 4.4 to 4.9 are 4.3 to 4.8."
            ),
        )
        for name, preset in presets.PRESETS.items():
            if only_trees and preset.lesson != "growing":
                continue
            here = only_trees or preset.lesson == lesson
            is_loaded = here and presets.is_loaded(preset, session.current())
            example_button(
                _(preset.label),
                preset.make,
                None if here else preset.lesson,
                name=f"preset {name}",
                help=_(preset.title),
                type="primary" if is_loaded else "secondary",
            )
