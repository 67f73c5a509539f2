"""Hold-out, k-fold, leave-one-out and the bootstrap, side by side and beside the truth."""

import pandas as pd
import streamlit as st

from core.evaluation.capacity import simplest_best
from core.evaluation.estimates import Estimate, Method, never_drawn, out_of_bag_shares
from playground.figures.text import loss_text, percent
from playground.language import _
from playground.lessons.resampling import figures, methods
from playground.widgets import controls, settings
from playground.widgets.charts import chart
from playground.widgets.field import example_or_table, offer_example
from playground.widgets.parts import LessonEnded, finding, try_this
from playground.widgets.tree_view import depth_slider
from playground.workspace.memo import memo
from playground.workspace.state import Harvest
from playground.workspace.study import Study

EXAMPLE = Harvest(size=200)


def comparison(
    now: Study, estimates: dict[Method, Estimate], truth: pd.Series | None, depth: int
) -> str:
    rows = methods.sample(now)
    results = [
        f"{figures.method_title(e.plan)} **{loss_text(e.mean[depth], now.loss)}**"
        for e in estimates.values()
    ]
    sentences = [_("At depth {depth}: {results}.", depth=depth, results=" · ".join(results))]
    if truth is not None:
        template = _("The tree grown on all {rows:,} rows has a true error of **{loss}**.")
        sentences.append(template.format(rows=len(rows), loss=loss_text(truth[depth], now.loss)))
    alone = estimates.get("leave_one_out")
    classes_recur = now.schema.classes and pd.Series(rows.targets).value_counts().min() > 1
    if depth == 0 and classes_recur and alone and alone.mean[0] == 1:
        sentences.append(
            _("Leaving a row out makes its class the minority, so the majority vote always errs.")
        )
    return " ".join(sentences)


def depth_choice(now: Study, estimate: Estimate, truth: pd.Series | None, depth: int) -> None:
    if (best := estimate.best_depth) is None:
        return
    sentence = _(
        "{method} chooses **depth {depth}**.",
        method=figures.method_title(estimate.plan),
        depth=best,
    )
    if truth is not None:
        sentence += " " + _(
            "Its true error is {loss}; the lowest, at depth {best}, is {lowest}.",
            loss=loss_text(truth[best], now.loss),
            best=simplest_best(truth.to_numpy()),
            lowest=loss_text(truth.min(), now.loss),
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(sentence)
        label = _("Use depth {depth}", depth=best)
        controls.button(label, {now.control("depth"): best}, disabled=best == depth)


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        try_this(
            _("Pick a method to see how it reuses the train and dev rows. Test rows stay out.")
        )
        now = example_or_table(EXAMPLE, depth=3)
    rows = methods.sample(now)
    if len(rows) < 2 or not len(now.train):
        offer_example(now, _("These methods need at least two rows outside the test set."))
        raise LessonEnded
    if len(rows) < (pooled := len(now.pool)):
        st.caption(
            _(
                "These are a random {rows:,} of your {count:,} train and dev rows. With all of "
                "them, a deeper tree may do better.",
                rows=len(rows),
                count=pooled,
            )
        )

    left, right = st.columns([1.15, 1], gap="medium")
    with left.container(horizontal=True, vertical_alignment="center"):
        picker = st.container(width="content")
        with settings.popover():
            settings.algorithm_picker(now)
            plans = methods.plan_controls(now, len(rows))
    with picker:
        titles = {name: figures.method_title(plan) for name, plan in plans.items()}
        method = controls.tabs("resampling.method", _("Method"), titles)
    with left:
        methods.who_goes_where(rows, plans[method])
    with right:
        depth = depth_slider(now, methods.sample_learner(now).max_depth)
        above = st.container()
        estimates, truth = methods.run(now, plans), methods.truth(now)
        with above:
            chart(figures.estimates_chart(estimates, depth, truth, now.loss), "estimates")
    finding(comparison(now, estimates, truth, depth))

    left, right = st.columns([1.15, 1], gap="medium")
    with left:
        st.subheader(_("Choosing the depth"), anchor=False)
        chart(figures.choice_chart(estimates, method, depth, truth, now.loss), "choice")
        if method in estimates:
            depth_choice(now, estimates[method], truth, depth)
    with right:
        st.subheader(_("The bootstrap's 36.8%"), anchor=False)
        chart(figures.out_of_bag_chart(memo("bags", None, out_of_bag_shares), len(rows)), "bags")
        formula = f"$(1 - 1/{len(rows)})^{{{len(rows)}}}$"
        st.markdown(
            _(
                "The chance that a given row is never drawn is {formula} = **{chance}**.",
                formula=formula,
                chance=percent(float(never_drawn(len(rows)))),
            )
        )

    panel = st.expander(_("The arithmetic, round by round"), on_change="rerun")
    if panel.open and method in estimates:
        with panel:
            methods.arithmetic(estimates[method], depth, now.loss)
