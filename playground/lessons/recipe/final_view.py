"""The recipe as practitioners run it: one cross-validated model, tested once and handed over."""

import streamlit as st

from core.final import wording
from core.final.choosing import Search
from core.final.goal import Goal
from core.messages import N_
from playground.language import _, say
from playground.lessons.recipe import figures
from playground.lessons.recipe.five_steps import predict_with, step
from playground.widgets import controls, handing_over, model_in_use, settings
from playground.widgets.charts import chart
from playground.widgets.field import offer_example
from playground.widgets.model_in_use import Chosen
from playground.widgets.parts import folded, roles_button
from playground.widgets.sealing import test_is_open
from playground.widgets.stage import Slider, stage
from playground.widgets.translating import class_names
from playground.widgets.tree_view import tree_view
from playground.workspace import session
from playground.workspace.memo import long_run, memo
from playground.workspace.study import Study

PAGE_WIDTH = 1190
MEANINGS = {
    "auc": N_("AUC asks that each class be told from the rest, however rare it is."),
    "accuracy": N_("Accuracy counts every row alike, so it may give up on a rare class."),
    "f_beta": N_("A β above 1 favours recall, and one below 1 favours precision."),
    "cost": N_("Only the ratio of the two costs shapes the model."),
}


def final_panel(now: Study) -> None:
    if len(now.pool) < 2:
        offer_example(now, _("Resampling needs at least two rows. Add some to the table."))
        return
    left, right = st.columns([1, 1])
    with left.container(border=True, gap="xsmall"):
        _goal(now)
    with left.container(border=True, height="stretch", gap="xsmall"):
        step(2, _("Let cross-validation choose, then prune if you like"))
        search, key = model_in_use.final_search(now)
        chosen = model_in_use.final_model(now)
        _size(chosen, search, key)
    with right.container(border=True, height="stretch", gap="xsmall"):
        step(3, _("Score it on the test rows, once"))
        _score(chosen)
    with right.container(border=True, gap="xsmall"):
        step(4, _("Hand it over"))
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            handing_over.hand_over_buttons(chosen)
            predict_with(now, "final")

    st.markdown(f"**{_('The final model')}** &nbsp; {handing_over.about(chosen)}")
    tree_view(chosen.tree, "final model", width=PAGE_WIDTH)
    folded(_("How the model was chosen"), _history, chosen, search)


def _goal(now: Study) -> None:
    goal = model_in_use.final_goal(now)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        step(1, _("Say what matters"))
        st.space("stretch")
        if now.schema.classes:
            titles = {"auc": "AUC", "accuracy": _("Accuracy"), "f_beta": "F-β", "cost": _("Costs")}
            controls.tabs("final.measure", _("Measure"), titles)
        with settings.popover():
            settings.algorithm_picker(now)
            if now.schema.classes and goal.measure in ("auc", "accuracy"):
                _class_picker(now, goal)
    if not now.schema.classes:
        settings.loss_picker(now)
        return
    if goal.measure in ("f_beta", "cost"):
        with st.container(horizontal=True):
            _class_picker(now, goal)
            if goal.measure == "f_beta":
                controls.number("final.beta", "β", format="%g")
            else:
                controls.number("final.miss", _("Cost of a miss"), format="%g")
                controls.number("final.false_alarm", _("Cost of a false alarm"), format="%g")
    if not (by_hand := model_in_use.chosen_threshold(now, "final")):
        st.caption(_(MEANINGS[goal.measure]))
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        template = _("Your own threshold, {threshold:g}, holds whatever you choose here.")
        st.caption(template.format(threshold=by_hand[0]))
        changes = model_in_use.threshold_changes(now.schema, "final", None, by_hand[1])
        label = _("Back to the model's own rule")
        controls.button(label, changes, icon=":material/close:", type="tertiary")


def _class_picker(now: Study, goal: Goal) -> None:
    options = dict(zip(map(str, now.schema.classes), class_names(now.schema), strict=True))
    controls.select("final.class", _("Class to find"), options, list(options)[goal.flagged])


def _size(chosen: Chosen, search: Search, key: tuple) -> None:
    sizes = long_run("final sizes", key, _("Pruning…"), search.by_size)
    most, scores = int(sizes.index[-1]), chosen.model.scores
    assert scores
    title = say(wording.title(search.goal, scores.main, class_names(chosen.tree.schema)))
    leaves = chosen.model.origin.max_leaves or most
    chart(figures.sizes_chart(sizes, leaves, scores.main, title), "sizes")
    if most == 1:
        st.caption(_("No question helped on the held-out rows, so the tree is a single leaf."))
        return

    def store(leaves: float) -> None:
        session.update({"final.leaves": None if leaves >= most else max(int(leaves), 1)})

    label = _("At most this many leaves")
    stage("final.leaves", slider=Slider("final.leaves", label, 1, most, leaves, store, typed=True))


def _score(chosen: Chosen) -> None:
    """Until the test set is opened, the cross-validated scores stand in its place."""
    now, model, above = chosen.now, chosen.model, st.container(gap="xsmall")
    scores, start = model.scores, _("In cross-validation:")
    if not len(now.test):
        st.caption(_("This table has no test rows, so the last step has nothing to score."))
        roles_button(type="primary")
    elif test_is_open(now, [model.tree], "final", {"using.model": "final"}):
        scores = memo("final scores", chosen.key, lambda: model.score(now.test))
        start = _("On the test rows:")
    assert scores
    with above:
        handing_over.verdict(chosen, scores, f"**{start}**")
        handing_over.score_table(chosen, scores)


def _history(chosen: Chosen, search: Search) -> None:
    steps = wording.history(chosen.model, class_names(chosen.tree.schema))
    st.markdown("\n".join(f"1. {handing_over.sentences([sentence])}" for sentence in steps))
    st.caption(_("Cross-validation also chose the model, so its scores are a little optimistic."))
    models, measure = search.candidates, search.goal.measure
    table = {
        _("Depth"): models["depth"],
        _("Minimum leaf size"): models["min_leaf"].clip(lower=1),
        _("Smoothing"): models["smoothing"],
        _("Leaves"): models["leaves"].round(1),
        _("Cross-validated score"): [say(wording.amount(measure, x)) for x in models["score"]],
        _("Chosen"): ["★" if line == search.chosen else "" for line in models.index],
    }
    st.dataframe(table, hide_index=True, row_height=26)
