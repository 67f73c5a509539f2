"""A typed K × K confusion matrix, with its macro and micro measures."""

import streamlit as st

from core import DataError
from core.measures.confusion import ConfusionMatrix
from core.measures.typed_matrix import read_matrix
from playground.figures import measure_formulas as formulas
from playground.figures.confusion import k_by_k
from playground.figures.text import markdown_text, percent
from playground.language import _
from playground.widgets import controls, measuring
from playground.widgets.charts import chart
from playground.widgets.parts import finding, show_error, show_notes
from playground.workspace import session
from playground.workspace.memo import memo


def matrix_panel() -> None:
    session.show_aside(_("Typed counts"), back={"measures.source": "tree"})
    left, right = st.columns([1, 1.25], gap="large")
    with left:
        label = _("Counts: a line for each class. The classes' names are optional")
        example = _("ripe 50 6 4\nunripe 7 21 2\noverripe 5 2 3")
        text = controls.text("measures.matrix", label, example, lines=4)
        ways = {False: _("Rows are actual classes"), True: _("Rows are predicted classes")}
        transposed = controls.tabs("measures.transposed", _("Which way the matrix runs"), ways)
        try:
            matrix, notes = memo(
                "typed matrix", (text, transposed), lambda: read_matrix(text, transposed)
            )
        except DataError as error:
            show_error(error.message)
            return
        show_notes(notes, 1, st.caption)
        picture = st.container()
    with right:
        beta = measuring.beta_slider()
        measuring.class_averages(matrix, beta)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            names, label = {name: name for name in matrix.classes}, _("Positive class")
            name = controls.select(
                "measures.class", label, names, label_visibility="collapsed", width=130
            )
            counts = matrix.per_class.pick(code := matrix.classes.index(name))
            own = formulas.precision(counts), formulas.recall(counts), formulas.f_beta(counts, beta)
            measuring.show_worked(own)
    with picture:
        chart(k_by_k(matrix, code, 230), "matrix")
        measuring.show_worked([formulas.overall_accuracy(matrix), formulas.overall_error(matrix)])
    if matrix.total:
        finding(_macro_and_micro(matrix))


def _macro_and_micro(matrix: ConfusionMatrix) -> str:
    code = matrix.least_found()
    return _(
        "Macro counts every class alike, and micro every row: macro-R is {macro}, micro-R {micro}. "
        "**{name}** has the lowest recall, {recall}.",
        macro=percent(matrix.macro().recall),
        micro=percent(matrix.micro().recall),
        name=markdown_text(matrix.classes[code]),
        recall=percent(matrix.per_class.recall[code]),
    )
