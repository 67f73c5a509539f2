"""The four evaluation methods: their rows, their controls, their runs and their arithmetic."""

from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
import streamlit as st

import core
from core.data.sampling import sample_rows
from core.evaluation.capacity import padded
from core.evaluation.estimates import Estimate, Method, Plan
from core.tree.growing import grow_by
from playground.figures.text import mean_loss_text, number
from playground.language import _
from playground.lessons.resampling import figures
from playground.widgets import controls, settings
from playground.widgets.charts import chart
from playground.workspace.declared import control
from playground.workspace.memo import long_run, memo
from playground.workspace.study import Study

ROWS_DRAWN, ROUNDS_DRAWN = 40, 20
# Leave-one-out grows a tree for each row. On a larger table it waits to be asked, and samples.
LEAVE_OUT_AT_MOST = 2000
LEAVE_OUT_ONE_BY_ONE = 400
LEAVE_OUT_CELLS = 20_000
TERMS_SHOWN = 10

# The methods grow some thirty trees, so a large table is sampled, though never below these rows.
SAMPLE_CELLS, SAMPLE_ROWS = 200_000, 2_000


def plan_controls(now: Study, rows: int) -> dict[Method, Plan]:
    left, right = st.columns(2)
    with left:
        share = controls.slider("resampling.share", _("Hold-out: % held out"))
        k = controls.slider("resampling.k", _("Folds, k"), min(rows, control("resampling.k").high))
        stratified = controls.toggle(
            "resampling.stratified",
            _("Stratified"),
            help=_("Every part keeps the classes in the same proportions."),
        )
        seed = controls.number("resampling.seed", _("Shuffle number"))
    with right:
        splits = controls.slider("resampling.splits", _("Hold-out: repeats"))
        repeats = controls.slider("resampling.repeats", _("Cross-validation: repeats"))
        bags = controls.slider("resampling.bags", _("Bootstrap: repeats"))
        settings.loss_picker(now)
    # Repeats take the seeds that follow, so two shuffles must lie far apart.
    plan = partial(Plan, seed=1000 * seed)
    return {
        "hold_out": plan("hold_out", splits, share=share / 100, stratified=stratified),
        "k_fold": plan("k_fold", repeats, k, stratified=stratified),
        "leave_one_out": plan("leave_one_out", at_most=LEAVE_OUT_AT_MOST),
        "bootstrap": plan("bootstrap", bags),
    }


def run(now: Study, plans: dict[Method, Plan]) -> dict[Method, Estimate]:
    """Each method is kept on its own, so a changed control repeats only the run it affects."""
    rows, learner = sample(now), sample_learner(now)
    wanted = dict(plans)
    most = LEAVE_OUT_AT_MOST if learner.can_grow_together(rows) else LEAVE_OUT_ONE_BY_ONE
    if len(rows) > most or len(rows) * len(rows.columns) > LEAVE_OUT_CELLS:
        label = _(
            "Run leave-one-out too, leaving out {count:,} of the {rows:,} rows in turn (slow)",
            count=plans["leave_one_out"].rounds_per_run(len(rows)),
            rows=len(rows),
        )
        if not controls.toggle("resampling.slow", label):
            del wanted["leave_one_out"]
    return {
        method: long_run(
            f"estimate {method}",
            (now.tree_key, now.loss, plan),
            _("Running {method}…", method=figures.method_title(plan)),
            partial(core.estimate_loss, rows, learner, plan, loss=now.loss),
        )
        for method, plan in wanted.items()
    }


def who_goes_where(rows: core.Dataset, plan: Plan) -> None:
    rounds = islice(plan.rounds(rows), ROUNDS_DRAWN)
    copies = np.array([each.copies[:ROWS_DRAWN] for each in rounds], dtype=int)
    chart(figures.rounds_picture(copies, rows.rows[:ROWS_DRAWN]), "rounds")
    explanation = {
        "hold_out": _("Each round splits the rows afresh and holds out {share:.0%} of them."),
        "k_fold": _(
            "The rows are split into {k} equal parts, or folds, and each is held out once."
        ),
        "leave_one_out": _("Each row is held out alone, so no shuffle can change the result.")
        if plan.rounds_per_run(len(rows)) == len(rows)
        else _("A random {rounds:,} of the rows are each held out alone. The shuffle picks them."),
        "bootstrap": _(
            "Each round trains on {rows:,} rows drawn with replacement (a row may come again), "
            "and scores on the rest."
        ),
    }[plan.method].format(
        share=plan.share, k=plan.k, rows=len(rows), rounds=plan.rounds_per_run(len(rows))
    )
    rounds_in_all = plan.runs * plan.rounds_per_run(len(rows))
    if copies.shape != (rounds_in_all, len(rows)):
        explanation += " " + _(
            "Drawn here: the first {rows} of {all_rows:,} rows, in {rounds} of {all_rounds:,} "
            "rounds.",
            rows=copies.shape[1],
            all_rows=len(rows),
            rounds=len(copies),
            all_rounds=rounds_in_all,
        )
    st.caption(explanation)


def arithmetic(estimate: Estimate, depth: int, loss: str) -> None:
    losses, sizes = estimate.losses[depth], estimate.sizes
    terms = [number(value) for value in losses.head(TERMS_SHOWN)]
    terms += ["…"] * (len(losses) > TERMS_SHOWN)
    st.markdown(
        _(
            "Estimate = mean of the rounds = ({terms}) / {count:,} = **{mean}**",
            terms=" + ".join(terms),
            count=len(losses),
            mean=number(estimate.mean[depth]),
        )
    )
    st.markdown(
        _(
            "Standard error = standard deviation between rounds / √(rounds in one run) = "
            "{deviation} / √{count} = **{spread}**",
            deviation=number(estimate.deviation[depth]),
            count=estimate.rounds_per_run,
            spread=number(estimate.spread[depth]),
        )
    )
    st.caption(_("Rounds share rows, so this is a rough guide, and repeats do not narrow it."))
    table = {
        _("Round"): losses.index,
        _("Different rows trained on"): sizes["distinct"],
        _("Rows held out"): sizes["held_out"],
        _("Loss"): [
            *map(partial(mean_loss_text, loss=loss), losses, sizes["held_out"], strict=True)
        ],
    }
    st.dataframe(table, hide_index=True, row_height=26)


def sample(now: Study) -> core.Dataset:
    """The pool, or as many random rows of it as the methods can get through."""
    rows = now.pool
    most = max(SAMPLE_ROWS, SAMPLE_CELLS // max(len(rows.columns), 1))
    return memo("sample", now.data_key, lambda: sample_rows(rows, most))


def sample_learner(now: Study) -> core.TreeLearner:
    """As deep as the depth slider or the tree of all the sample goes."""
    whole = _whole_tree(now)
    return core.TreeLearner.of(whole.settings, whole.schema).at(
        max(now.full_tree.depth, whole.depth)
    )


def _whole_tree(now: Study) -> core.Tree:
    # Ties settled by hand mean nothing on other rows.
    rows, settings = sample(now), replace(now.full_tree.settings, asked={})
    return memo("sample tree", now.tree_key, lambda: grow_by(settings, rows))


def truth(now: Study) -> pd.Series | None:
    """By depth, what the methods estimate: the true loss of the tree grown on all of `sample`."""
    if (field := now.field) is None:
        return None

    def compute() -> pd.Series:
        tree = _whole_tree(now)
        losses = field.expected_loss_by_depth(tree, now.loss)
        return pd.Series(padded(losses, len(sample_learner(now).capacities())))

    return memo("pool truth", (now.tree_key, now.loss, field), compute)
