"""The four evaluation methods: their rows, their controls, their runs and their arithmetic."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
import streamlit as st

import core
from core.data.sampling import sample_rows
from core.evaluation.capacity import padded
from core.evaluation.estimates import Estimate, Method, Plan, SplitCount, count_splits
from core.library import has_exact_loss, true_losses
from playground.figures.depth import knob_text, truth_title
from playground.figures.text import mean_loss_text, number
from playground.language import _
from playground.lessons.resampling import figures
from playground.widgets import controls, settings
from playground.widgets.charts import chart
from playground.widgets.learner_picker import QUICK_ROWS, other_learner
from playground.workspace.declared import control
from playground.workspace.memo import long_run, memo
from playground.workspace.study import Study

ROWS_DRAWN, ROUNDS_DRAWN = 40, 20
# Leave-one-out fits a model for each row. On a larger table it waits to be asked, and samples.
LEAVE_OUT_AT_MOST = 2000
LEAVE_OUT_ONE_BY_ONE = 400
LEAVE_OUT_CELLS = 20_000
# These take about a tenth of a second a round, however few the rows.
SLOW_KINDS, LEAVE_OUT_SLOW = ("linear", "oblique", "forest"), 30
TERMS_SHOWN, FACTORS_SHOWN, DIGITS_SHOWN = 10, 5, 1000

# The methods fit some thirty models, so a large table is sampled. Trees can take this many cells.
SAMPLE_CELLS = 200_000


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


def run(trial: Trial, plans: dict[Method, Plan]) -> dict[Method, Estimate]:
    """Each method is kept on its own, so a changed control repeats only the run it affects."""
    rows, wanted = trial.rows, dict(plans)
    most = LEAVE_OUT_AT_MOST if trial.fits_together else LEAVE_OUT_ONE_BY_ONE
    if trial.kind in SLOW_KINDS:
        most = LEAVE_OUT_SLOW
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
            (trial.key, plan),
            _("Running {method}…", method=figures.method_title(plan)),
            partial(core.estimate_loss, rows, trial.learner, plan, loss=trial.now.loss),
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
    if plan.method == "hold_out":
        splits_formula(split_count(rows, plan))
    st.caption(explanation)


def arithmetic(estimate: Estimate, value: int, loss: str) -> None:
    losses, sizes = estimate.losses[value], estimate.sizes
    terms = [number(value) for value in losses.head(TERMS_SHOWN)]
    terms += ["…"] * (len(losses) > TERMS_SHOWN)
    st.markdown(
        _(
            "Estimate = mean of the rounds = ({terms}) / {count:,} = **{mean}**",
            terms=" + ".join(terms),
            count=len(losses),
            mean=number(estimate.mean[value]),
        )
    )
    st.markdown(
        _(
            "Standard error = standard deviation between rounds / √(rounds in one run) = "
            "{deviation} / √{count} = **{spread}**",
            deviation=number(estimate.deviation[value]),
            count=estimate.rounds_per_run,
            spread=number(estimate.spread[value]),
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


def split_count(rows: core.Dataset, plan: Plan) -> SplitCount:
    return memo("split count", (rows.digest, plan), lambda: count_splits(rows, plan))


def splits_formula(count: SplitCount) -> None:
    factors = [rf"\binom{{{size}}}{{{out}}}" for size, out in count.groups[:FACTORS_SHOWN]]
    factors += [r"\cdots"] * (len(count.groups) > FACTORS_SHOWN)
    result = f"= {count.total}" if count.total < 10**9 else _about(count.total)
    template = (
        _("Different splits: {formula}, from choosing the held-out rows within each class.")
        if len(count.groups) > 1
        else _("Different splits: {formula}, from choosing the held-out rows among all of them.")
    )
    st.markdown(template.format(formula=f"${r' \times '.join(factors)} {result}$"))


def _about(count: int) -> str:
    digits, power = f"{Decimal(count):.3e}".split("e+")
    return rf"\approx {digits} \times 10^{{{power}}}"


def splits_in_full(count: SplitCount) -> None:
    st.markdown(
        _(
            "There are {formula} ways to hold out h of m rows. Choosing the training rows instead "
            "gives the same count, and the counts of the classes multiply.",
            formula=r"$\binom{m}{h} = \frac{m!}{h!\,(m - h)!}$",
        )
    )
    if count.total < 10**DIGITS_SHOWN:
        st.code(str(count.total), language=None, wrap_lines=True)


@dataclass(frozen=True, eq=False)
class Trial:
    """A learner with its knob turned all the way, and the rows that the methods share out."""

    now: Study
    kind: str
    rows: core.Dataset
    learner: core.Learner

    @property
    def key(self) -> tuple:
        return self.now.data_key, len(self.rows), self.learner, self.now.loss

    @property
    def fits_together(self) -> bool:
        """Whether many rounds cost little more than one."""
        return has_exact_loss(self.learner) and core.TreeLearner().can_grow_together(self.rows)

    def setting(self, value: int) -> str:
        return knob_text(self.learner.capacities().name, value)


def sample(now: Study, kind: str) -> core.Dataset:
    """The pool, or as many random rows of it as the methods can get through."""
    rows = now.pool
    # With blanks the trees grow one by one, and each row goes down many branches.
    cells = SAMPLE_CELLS // 10 if rows.has_blanks else SAMPLE_CELLS
    most = max(QUICK_ROWS, cells // max(len(rows.columns), 1) if kind == "tree" else 0)
    return memo("sample", (now.data_key, most), lambda: sample_rows(rows, most))


def trial_of(now: Study, kind: str, rows: core.Dataset) -> Trial:
    if kind != "tree":
        return Trial(now, kind, rows, other_learner(kind, rows))
    # Ties settled by hand mean nothing on other rows.
    own = replace(core.TreeLearner.of(now.full_tree.settings, now.schema), asked={})
    whole = memo("sample tree", (now.data_key, len(rows), own), lambda: own.fit(rows))
    # As deep as the depth slider or the tree of all the sample goes.
    return Trial(now, kind, rows, own.at(max(now.full_tree.depth, whole.depth)))


def truth(trial: Trial) -> pd.Series | None:
    """Along the knob, what the methods estimate: the true loss of a fit to all the rows."""
    if (field := trial.now.field) is None:
        return None
    capacities = trial.learner.capacities()

    def compute() -> np.ndarray:
        model = trial.learner.fit(trial.rows)
        return padded(true_losses(model, field, trial.now.loss), len(capacities))

    losses = memo("pool truth", (trial.key, field), compute, busy=_("Scoring the rows…"))
    return pd.Series(losses, capacities, name=truth_title(has_exact_loss(trial.learner)))
