"""The confusion matrix, precision-recall curve and F-β of the current tree."""

import streamlit as st

from core import Dataset
from core.tree.residuals import misses
from playground.figures import measure_formulas as formulas
from playground.figures.confusion import k_by_k
from playground.figures.precision_recall import beta_chart, pr_chart
from playground.figures.regression import predicted_against_actual
from playground.language import _
from playground.widgets import measuring
from playground.widgets.parts import chart
from playground.widgets.sealing import chosen_rows
from playground.widgets.translating import translated
from playground.workspace.study import Study, study
from playground.workspace.table import ROLES

HEIGHT = 300


def measures_panel() -> None:
    """Drawn below the tree on the first screen."""
    now = study()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(_("How good is this tree?"), anchor=False, width="content")
        st.space("stretch")
        code = measuring.positive_picker(now) if now.schema.classes else None
        rows = chosen_rows(now)
    if rows is None:
        return
    if code is None:
        _regression(now, rows)
    else:
        _classification(now, rows, code)


def _classification(now: Study, rows: Dataset, code: int) -> None:
    matrix, curve = measuring.class_matrix(now, rows), measuring.scored(now, rows, code).curve
    counts = matrix.per_class.pick(code)
    left, middle, right = st.columns(3, gap="medium")
    with right:
        numbers, picture = st.container(), st.container()
        beta = measuring.beta_slider()
        with numbers:
            measuring.show_worked([formulas.f1(counts), formulas.f_beta(counts, beta)])
        with picture:
            chart(beta_chart(counts, beta, HEIGHT - 47), "beta")
        if counts.precision == counts.recall:
            st.caption(_("Precision equals recall here, so β changes nothing. Try another depth."))
    with middle:
        measuring.show_worked([formulas.break_even(curve), formulas.average_precision(curve)])
        chart(pr_chart({_("P-R curve"): curve}, counts, beta, HEIGHT), "pr")
    with left:
        measuring.show_worked(
            [formulas.overall_accuracy(matrix), formulas.precision(counts), formulas.recall(counts)]
        )
        if len(matrix.classes) > 2:
            st.html(k_by_k(matrix, code, HEIGHT - 16))
        else:
            measuring.show_counts(counts, measuring.class_sides(now, code), HEIGHT - 16)


def _regression(now: Study, rows: Dataset) -> None:
    picture, numbers = st.columns([2, 1], gap="medium", vertical_alignment="center")
    role = ROLES[now.workspace.table.roles[rows.rows[0]]]
    with picture:
        chart(
            predicted_against_actual(
                now.tree, {role: rows}, translated(now.schema.target.name), HEIGHT
            ),
            "predicted",
        )
    with numbers:
        measuring.show_worked(formulas.mean_losses(misses(now.tree, rows)))
        st.caption(
            _("A regression tree has no classes to confuse. The nearer the line, the better.")
        )
