"""Several learners ranked on four public tables, and exercise 4.6."""

from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from core import significance
from core.data.examples import EXAMPLES, PUBLIC_TABLES
from core.evaluation.comparing import errors_by_table
from core.learners.nine_trees import nine_tree_errors
from playground.language import _
from playground.lessons.comparing import report
from playground.lessons.comparing.wording import Reading
from playground.widgets import controls, settings
from playground.widgets.learner_picker import KINDS, Picked, other_learner
from playground.workspace import session, sources
from playground.workspace.memo import long_run, memo
from playground.workspace.study import Study


def several_tables_view(top: DeltaGenerator) -> None:
    session.show_aside(_("Four public tables"), back=report.BACK)
    with top:
        st.space("stretch")
        lineups = {"learners": _("Every learner"), "trees": _("Nine trees")}
        lineup = controls.tabs("comparing.lineup", _("Learners to rank"), lineups)
        with settings.popover():
            alpha = report.level_picker()
            seed = controls.number("comparing.seed", _("Shuffle number"))
    with st.container():
        errors = learner_errors(seed) if lineup == "learners" else tree_errors(seed)
    errors = errors.rename(index=lambda name: _(EXAMPLES[name].title))
    result = significance.friedman(errors, alpha=alpha)
    report.show_ranks(result)

    how = _("Error rates by 10-fold cross-validation on the train and dev rows; ranks in brackets.")
    if lineup == "trees":
        how += " " + _(
            "In each round a tree grows on two thirds of the training rows, and is pruned on the "
            "other third."
        )
    st.markdown(how)
    table = report.ranked(errors, result, Reading(percent=True)).T
    st.dataframe(table, row_height=26, column_config={"_index": st.column_config.Column(width=230)})
    credits = (f"{_(EXAMPLES[n].title)} · {_(EXAMPLES[n].credit)}" for n in PUBLIC_TABLES)
    report.steps_fold("friedman", result, partial(st.caption, "  \n".join(credits)))


def tables() -> dict[str, core.Dataset]:
    """Without the rows that are sealed when one of them is opened as the visitor's table."""

    def pools() -> dict[str, core.Dataset]:
        return {n: Study(sources.from_example(n), is_aside=True).pool for n in PUBLIC_TABLES}

    return memo("public tables", None, pools)


def learner_errors(seed: int) -> pd.DataFrame:
    """Each with its knob where the picker starts it."""
    rows = tables()
    picked = [Picked(kind, widest(kind, rows), row.start) for kind, row in KINDS.items()]
    run = partial(errors_by_table, rows, {each.kind: each.learner for each in picked}, seed)
    errors = long_run("learners by table", seed, _("Running every learner on four tables…"), run)
    return errors.set_axis([each.label for each in picked], axis=1)


def widest(kind: str, rows: dict[str, core.Dataset]) -> core.Learner:
    if kind == "tree":
        return core.TreeLearner("cart", KINDS[kind].start)
    return other_learner(kind, rows[PUBLIC_TABLES[0]])


def tree_errors(seed: int) -> pd.DataFrame:
    run = partial(nine_tree_errors, tables(), seed)
    errors = long_run("trees by table", seed, _("Growing and pruning trees on four tables…"), run)
    words = {
        "gain": _("Information gain"),
        "gini": _("Gini index"),
        "logistic": _("Logistic regression"),
        "none": _("Unpruned"),
        "pre": _("Pre-pruned"),
        "post": _("Post-pruned"),
    }
    return errors.rename(columns=lambda pair: " · ".join(words[part] for part in pair))
