"""Learning as a search through conjunctions (Zhou 1.3 and 1.4)."""

import streamlit as st

from playground.language import _
from playground.lessons.hypothesis_space.counting import counting_view
from playground.lessons.hypothesis_space.feed import choose_feed
from playground.lessons.hypothesis_space.joining import joining_view
from playground.lessons.hypothesis_space.preferring import preferring_view
from playground.lessons.hypothesis_space.ruling_out import ruling_out_view
from playground.lessons.hypothesis_space.voting import voting_view
from playground.widgets import controls
from playground.workspace.study import study


def show() -> None:
    views = {
        "count": _("① Count"),
        "versions": _("② Rule out"),
        "vote": _("③ Vote"),
        "noise": _("④ Noisy data"),
        "or": _("⑤ Or"),
    }
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        view = controls.tabs("hypothesis.view", _("View"), views)
        st.space("stretch")

    if view == "count":
        counting_view(study())
        return
    if view == "or":
        joining_view(study())
        return
    feed = choose_feed(bar)
    if view == "versions":
        with bar:
            survivors_only = controls.toggle("hypothesis.survivors_only", _("Survivors only"))
        ruling_out_view(feed, survivors_only)
    elif view == "vote":
        voting_view(feed)
    else:
        preferring_view(feed)
