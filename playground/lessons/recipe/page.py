"""CIML's recipe as a guided run, the final model, and what it costs to break the last rule."""

import streamlit as st

from core.library import TreeTuning
from playground.language import _
from playground.lessons.recipe import five_steps
from playground.lessons.recipe.final_view import final_panel
from playground.lessons.recipe.five_steps import step
from playground.lessons.recipe.peeking_view import peeking_panel
from playground.widgets import controls, handing_over, model_in_use
from playground.widgets.field import example_or_table, offer_example
from playground.widgets.parts import example_button, folded, roles_button, try_this
from playground.widgets.tree_view import tree_view
from playground.workspace.state import Harvest
from playground.workspace.study import Study, study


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

    warning = st.container()
    left, right = st.columns([1.35, 1])
    with left.container(border=True, height="stretch"):
        step(2, _("Train one model for each setting"))
        kind, tuning = five_steps.train(now)
    with right.container(border=True):
        step(3, _("Choose on the dev rows"))
        five_steps.choose(now, kind, tuning)
        if isinstance(tuning, TreeTuning):
            _spread_setting(now, tuning)
    with (fourth := right.container(border=True)):
        step(4, _("Retrain, if you like"))
        again = five_steps.retrain(now)
    with (fifth := right.container(border=True, height="stretch")):
        step(5, _("Score it on the test rows, once"))
    folded(_("Every model's arithmetic"), five_steps.models_table, now, tuning)
    if kind != "tree":
        with fifth:
            five_steps.score(now, tuning, tuning.retrained if again else tuning.model)
            st.caption(_("This model stays here. Predicting a file and the downloads use a tree."))
        return

    final = model_in_use.recipe_model(now)
    if final.model.threshold is not None:
        fourth.caption(handing_over.about(final))
    with fifth:
        five_steps.score(now, tuning, final.tree, {"using.model": "recipe"})
        five_steps.predict_with(now, "recipe")
    with warning:
        handing_over.rare_class_warning(final, {"recipe.view": "final", "using.model": "final"})
    folded(_("The final tree"), tree_view, final.tree, "final")


def _spread_setting(now: Study, tuning: TreeTuning) -> None:
    chosen = {"depth": tuning.depth, "min_leaf": tuning.min_leaf}
    if now.is_aside:
        example_button(_("Make this my table"), lambda: now.workspace.set(chosen))
    elif (now.depth, now.settings.min_leaf) != (tuning.depth, tuning.min_leaf):
        st.caption(_("The depth slider on the other pages still has another setting."))
        controls.button(_("Use this setting everywhere"), chosen)


def show() -> None:
    views = {
        "recipe": _("The recipe"),
        "final": _("Final model"),
        "peeking": _("What peeking costs"),
    }
    hints = {
        "recipe": _("Go through the five steps. Only the last may touch the test rows."),
        "final": _("Drag the leaves to see what a smaller tree costs."),
        "peeking": _("Try tree after tree on one test set and keep the best. Then shrink the set."),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        usual = "final" if model_in_use.is_work(study()) else "recipe"
        view = controls.tabs("recipe.view", _("View"), views, usual)
        try_this(hints[view])
        now = study() if view == "peeking" else example_or_table(Harvest())
    {"recipe": guided_run, "final": final_panel, "peeking": peeking_panel}[view](now)
