"""Two learners on the same folds of one table."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from core.data.sampling import sample_rows
from core.evaluation.capacity import FEW_DEV_ROWS
from core.evaluation.comparing import TESTS, Comparison, Design
from core.significance import TTest
from playground.figures.text import loss_text, loss_title
from playground.language import _
from playground.lessons.comparing import report
from playground.lessons.comparing.wording import Reading, titles_of_tests
from playground.widgets import controls, settings
from playground.widgets.field import example_or_table, offer_example
from playground.widgets.learner_picker import QUICK_ROWS, Picked, learner_picker
from playground.widgets.parts import markdown_message, try_this
from playground.workspace.memo import long_run, memo
from playground.workspace.state import Harvest
from playground.workspace.study import Study

EXAMPLE = Harvest()
# Twenty models are fitted, so a large table is sampled, though never below `QUICK_ROWS`.
SAMPLE_CELLS = 50_000


def two_learners_view(top: DeltaGenerator) -> None:
    with top:
        try_this(_("Make B a tree too, one level deeper. Is that gap more than luck?"))
        st.space("stretch")
        now = example_or_table(EXAMPLE)
    most = max(QUICK_ROWS, SAMPLE_CELLS // max(len(now.pool.columns), 1))
    rows = memo("compared rows", now.data_key, partial(sample_rows, now.pool, most))
    if len(rows) < 2:
        offer_example(now, _("These methods need at least two rows outside the test set."))
        return

    # In this order the picture comes first on a phone too.
    picture, choices = st.columns([2.7, 1], gap="medium")
    with choices:
        a = learner_picker("comparing_a", _("Learner A"), now, rows)
        b = learner_picker("comparing_b", _("Learner B"), now, rows, default="neighbours")
        design = design_controls(now)
    with picture:
        try:
            found = design.judge(errors(now, rows, a, design), errors(now, rows, b, design))
        except core.DataError as error:
            st.info(markdown_message(error.message), icon=":material/info:")
            return
        reading = Reading((a.label, b.label), percent=now.loss == "zero_one")
        report.show_pair(found.result, reading)
        st.caption(what_was_run(now, rows, design, found))
        if len(rows) < FEW_DEV_ROWS:
            template = _("With only {rows} rows, even a large difference can be lost in the luck.")
            offer_example(now, template.format(rows=len(rows)))
    report.steps_fold(design.test, found.result, partial(inputs_table, found, reading))


def design_controls(now: Study) -> Design:
    titles = titles_of_tests()
    test = controls.select("comparing.test", _("Significance test"), {t: titles[t] for t in TESTS})
    report.warn_if_plain(test)
    numerator = report.numerator_picker() if test == "five_by_two" else "book"
    with settings.popover():
        alpha = report.level_picker()
        seed = controls.number("comparing.seed", _("Shuffle number"))
        settings.algorithm_picker(now)
        settings.loss_picker(now)
    # Repeats take the seeds that follow, so two shuffles must lie far apart.
    return Design(test, 1000 * seed, alpha, numerator)


def errors(now: Study, rows: core.Dataset, picked: Picked, design: Design) -> np.ndarray:
    """Kept by learner and by plan, so that a changed control repeats only the run it affects."""
    return long_run(
        "compared errors",
        (now.data_key, picked.learner, design.plan(len(rows)), now.loss),
        _("Running {method}…", method=picked.label),
        partial(design.errors, rows, picked.learner, now.loss),
        keep=8,
    )


def what_was_run(now: Study, rows: core.Dataset, design: Design, found: Comparison) -> str:
    plan = design.plan(len(rows))
    if plan.method == "hold_out":
        method = _("Hold-out")
    else:
        method = _("{k}-fold cross-validation", k=plan.k)
        method = f"{plan.repeats} × {method}" if plan.repeats > 1 else method
    a, b = (loss_text(mean, now.loss) for mean in found.means)
    sentence = _(
        "{loss}: A {a}, B {b}. {method} on the same {rows:,} train and dev rows; "
        "test rows stay out.",
        loss=loss_title(now.loss),
        a=a,
        b=b,
        method=method,
        rows=len(rows),
    )
    if len(rows) < len(now.pool):
        sentence += " " + _("They are a random sample of your {count:,}.", count=len(now.pool))
    return sentence


def inputs_table(found: Comparison, reading: Reading) -> None:
    if isinstance(found.result, TTest):
        rounds = {"A": found.a, "B": found.b, "A − B": found.result.values.ravel()}
        report.rounds_table(pd.DataFrame(rounds), reading)
    else:
        down, across = ([_("{name} right", name=n), _("{name} wrong", name=n)] for n in "BA")
        st.dataframe(pd.DataFrame(found.agreement, down, across), width="content")
