"""Why a learner needs a bias, why none is best, and what a tree's is (Zhou 1.4, CIML 2)."""

import streamlit as st

from playground.language import _
from playground.lessons.inductive_bias.free_lunch import free_lunch_view
from playground.lessons.inductive_bias.razor import razor_view
from playground.lessons.inductive_bias.rules import rules_view
from playground.widgets import controls


def show() -> None:
    views = {
        "razor": _("① Occam's razor"),
        "lunch": _("② No free lunch"),
        "tree": _("③ A tree's bias"),
    }
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        view = controls.tabs("concepts.view", _("View"), views)
        st.space("stretch")
    if view == "razor":
        razor_view()
    elif view == "lunch":
        free_lunch_view(bar)
    else:
        rules_view(bar)
