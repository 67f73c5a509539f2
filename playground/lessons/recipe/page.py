"""CIML's recipe as a guided run, and what it costs to break its last rule."""

import streamlit as st

from playground.language import _
from playground.lessons.recipe import five_steps
from playground.lessons.recipe.peeking_view import peeking_panel
from playground.widgets import controls
from playground.widgets.field import example_or_table, offer_example
from playground.widgets.parts import example_button, folded, predict_button, roles_button, try_this
from playground.widgets.tree_view import tree_view
from playground.workspace.state import Harvest
from playground.workspace.study import Study, study


def step(place: int, title: str) -> None:
    st.markdown(f":primary-badge[**{place}**] **{title}**", width="content")


def guided_run(now: Study) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            step(1, _("Split the rows"))
            st.space("stretch")
            if not now.is_aside:
                roles_button()
        five_steps.split(now)
    if not (len(now.train) and len(now.dev)):
        offer_example(now, _("Choosing a model needs training rows and dev rows. Split some off."))
        return
    if not len(now.test):
        offer_example(now, _("This table has no test rows, so the last step has nothing to score."))

    left, right = st.columns([1.35, 1])
    with left.container(border=True, height="stretch"):
        step(2, _("Train one model for each setting"))
        tuning = five_steps.train(now)
    with right.container(border=True):
        step(3, _("Choose on the dev rows"))
        five_steps.choose(now, tuning)
        in_use = (now.depth, now.settings.min_leaf) == (tuning.depth, tuning.min_leaf)
        chosen = {"depth": tuning.depth, "min_leaf": tuning.min_leaf}
        if now.is_aside:
            example_button(_("Make this my table"), lambda: now.workspace.set(chosen))
        elif not in_use:
            st.caption(_("The other pages, and predictions, still use another setting."))
            controls.button(_("Use this setting everywhere"), chosen)
    with right.container(border=True):
        step(4, _("Retrain, if you like"))
        final = five_steps.retrain(now, tuning)
    with right.container(border=True, height="stretch"):
        step(5, _("Score it on the test rows, once"))
        five_steps.score(now, tuning, final)
        # Predictions come from the tree under the depth slider, which is never the retrained one.
        if in_use and not now.is_aside and len(final.train) == len(now.train):
            predict_button()

    folded(_("Every model's arithmetic"), five_steps.models_table, now, tuning)
    folded(_("The final tree"), tree_view, final, "final")


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        views = {"recipe": _("The recipe"), "peeking": _("What peeking costs")}
        view = controls.tabs("recipe.view", _("View"), views)
        if view == "recipe":
            try_this(_("Go through the five steps. Only the last may touch the test rows."))
            now = example_or_table(Harvest())
        else:
            try_this(
                _("Try tree after tree on one test set and keep the best. Then shrink the set.")
            )

    if view == "recipe":
        guided_run(now)
    else:
        peeking_panel(study())
