"""Hold-out, k-fold, leave-one-out and the bootstrap, side by side and beside the truth."""

import pandas as pd
import streamlit as st

from core.evaluation.capacity import simplest_best
from core.evaluation.estimates import Estimate, Method, never_drawn, out_of_bag_shares
from core.library import SAMPLED_MELONS, has_exact_loss
from playground.figures.text import loss_text, percent
from playground.language import _
from playground.lessons.resampling import figures, methods
from playground.lessons.resampling.methods import Trial
from playground.widgets import controls, settings
from playground.widgets.charts import chart
from playground.widgets.field import example_or_table, offer_example
from playground.widgets.learner_picker import (
    COMPACT,
    fits,
    knob_control,
    knob_span,
    live_knob,
    pick_kind,
)
from playground.widgets.parts import LessonEnded, finding, try_this
from playground.widgets.tree_view import depth_slider
from playground.workspace.memo import memo
from playground.workspace.state import Harvest

EXAMPLE = Harvest(size=200)
PICKER = "resampling"


def comparison(
    trial: Trial, estimates: dict[Method, Estimate], truth: pd.Series | None, value: int
) -> str:
    rows, loss = trial.rows, trial.now.loss
    results = " · ".join(
        f"{figures.method_title(e.plan)} **{loss_text(e.mean[value], loss)}**"
        for e in estimates.values()
    )
    sentences = [
        _("For the baseline: {results}.", results=results)
        if trial.kind == "majority"
        else _("At {setting}: {results}.", setting=trial.setting(value), results=results)
    ]
    if truth is not None:
        template = (
            _("The model fitted to all {rows:,} rows has a true error of **{loss}**.")
            if has_exact_loss(trial.learner)
            else _(
                "The model fitted to all {rows:,} rows has a true error of about **{loss}**, "
                "sampled on {melons:,} new melons."
            )
        )
        text = loss_text(truth[value], loss)
        sentences.append(template.format(rows=len(rows), loss=text, melons=SAMPLED_MELONS))
    alone = estimates.get("leave_one_out")
    classes_recur = rows.schema.classes and pd.Series(rows.targets).value_counts().min() > 1
    if value == 0 and classes_recur and alone and alone.mean[0] == 1:
        sentences.append(
            _("Leaving a row out makes its class the minority, so the majority vote always errs.")
        )
    return " ".join(sentences)


def choice(trial: Trial, estimate: Estimate, truth: pd.Series | None, value: int) -> None:
    if (best := estimate.best) is None:
        return
    now, setting = trial.now, trial.setting(best)
    sentence = _(
        "{method} chooses **{setting}**.",
        method=figures.method_title(estimate.plan),
        setting=setting,
    )
    if truth is not None:
        sentence += " " + _(
            "Its true error is {loss}; the lowest, at {setting}, is {lowest}.",
            loss=loss_text(truth[best], now.loss),
            setting=trial.setting(truth.index[simplest_best(truth.to_numpy()) or 0]),
            lowest=loss_text(truth.min(), now.loss),
        )
    knob = now.control("depth") if trial.kind == "tree" else knob_control(PICKER, trial.kind)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(sentence)
        controls.button(_("Use {setting}", setting=setting), {knob: best}, disabled=best == value)


def knob_slider(trial: Trial) -> int:
    if trial.kind == "tree":
        return depth_slider(trial.now, knob_span(trial.learner)[1])
    return live_knob(PICKER, trial.kind, trial.learner)


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        try_this(
            _("Pick a method to see how it reuses the train and dev rows. Test rows stay out.")
        )
        now = example_or_table(EXAMPLE, depth=3)
        st.space("stretch")
        kind = pick_kind(PICKER, _("Learner"), **COMPACT)
    rows = methods.sample(now, kind)
    if len(rows) < 2 or not len(now.train):
        offer_example(now, _("These methods need at least two rows outside the test set."))
        raise LessonEnded
    if len(rows) < (pooled := len(now.pool)):
        st.caption(
            _(
                "These are a random {rows:,} of your {count:,} train and dev rows. With all of "
                "them, a more complex model may do better.",
                rows=len(rows),
                count=pooled,
            )
        )

    left, right = st.columns([1.15, 1], gap="medium")
    with left.container(horizontal=True, vertical_alignment="center"):
        picker = st.container(width="content")
        with settings.popover():
            if kind == "tree":
                settings.algorithm_picker(now)
            plans = methods.plan_controls(now, len(rows))
    with picker:
        titles = {name: figures.method_title(plan) for name, plan in plans.items()}
        method = controls.tabs("resampling.method", _("Method"), titles)
    with left:
        methods.who_goes_where(rows, plans[method])
    with right:
        trial = methods.trial_of(now, kind, rows)
        if not fits(trial.learner, rows):
            raise LessonEnded
        value = knob_slider(trial)
        above = st.container()
        estimates, truth = methods.run(trial, plans), methods.truth(trial)
        with above:
            chart(figures.estimates_chart(estimates, value, truth, now.loss), "estimates")
    finding(comparison(trial, estimates, truth, value))

    left, right = st.columns([1.15, 1], gap="medium")
    has_choice = kind != "majority"
    if has_choice:
        with left:
            st.subheader(_("Choosing the model"), anchor=False)
            chart(figures.choice_chart(estimates, method, value, truth, now.loss), "choice")
            if method in estimates:
                choice(trial, estimates[method], truth, value)
    with right if has_choice else left:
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
            methods.arithmetic(estimates[method], value, now.loss)
            if method == "hold_out":
                methods.splits_in_full(methods.split_count(rows, plans[method]))
