"""k-means, round by round (Zhou 9.4.1), and the scaling that its distances need."""

import streamlit as st

from playground.language import _
from playground.lessons.clustering.quality import error_view, labels_view
from playground.lessons.clustering.round_view import rounds_view
from playground.lessons.clustering.scaling import scaling_view
from playground.lessons.clustering.setup import choose_clustering
from playground.widgets import controls
from playground.widgets.parts import try_this


def show() -> None:
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        views = {"rounds": _("k-means"), "scaling": _("Scaling")}
        view = controls.tabs("clustering.view", _("Topic"), views)
        try_this(
            _(
                "Drag the round back to 0 and watch groups form without labels. "
                "Then try another start."
            )
            if view == "rounds"
            else _("Distances need columns on one scale. Make an outlier, and watch the rest.")
        )
    (k_means_view if view == "rounds" else scaling_view)()


def k_means_view() -> None:
    run = choose_clustering(st.container(horizontal=True, vertical_alignment="bottom"))
    picture, side = st.columns([1.6, 1], gap="medium")
    with picture:
        step = rounds_view(run)
    with side:
        error_view(run)
        labels_view(run, step)
