"""Two classes or many: the k × k confusion matrix, and each class against the rest."""

import streamlit as st

from core.measures.confusion import ConfusionMatrix
from core.tree.measuring import mistaken_rows
from playground.figures import measure_formulas as formulas
from playground.figures.confusion import k_by_k, two_by_two
from playground.figures.text import markdown_text, percent
from playground.language import _
from playground.widgets import measuring
from playground.widgets.charts import chart
from playground.widgets.field import example_or_table, offer_example
from playground.widgets.parts import LessonEnded, finding, try_this
from playground.widgets.sealing import chosen_rows
from playground.widgets.translating import answer_names, shown_rows
from playground.workspace.state import Harvest

EXAMPLE = Harvest(target="grade")
MOST_LISTED = 1000


def what_happened(matrix: ConfusionMatrix) -> str:
    sentence = _(
        "The tree gets {correct:,} of {total:,} right ({accuracy}); always answering the commonest "
        "class among these rows would get {baseline}.",
        correct=matrix.correct,
        total=matrix.total,
        accuracy=percent(matrix.accuracy),
        baseline=percent(matrix.majority_accuracy),
    )
    if mistake := matrix.commonest_mistake():
        sentence += " " + _(
            "Among the commonest mistakes: taking **{actual}** for **{predicted}** (rows: "
            "{count:,}).",
            actual=markdown_text(matrix.classes[mistake[0]]),
            predicted=markdown_text(matrix.classes[mistake[1]]),
            count=matrix.counts[mistake],
        )
    return sentence


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        try_this(_("Drag the depth and watch the rows gather on the diagonal, or drift off it."))
        now = example_or_table(EXAMPLE)
    if not now.schema.classes:
        reason = _("Classification needs classes, and this table's target is a number.")
        offer_example(now, reason)
        raise LessonEnded
    if len(now.schema.classes) == 1:
        offer_example(now, _("With only one class, there is nothing to confuse."))
    with measuring.beside_depth(now):
        code = measuring.positive_picker(now)
        rows = chosen_rows(now)
    if rows is None:
        raise LessonEnded

    matrix = measuring.class_matrix(now, rows)
    counts, k = matrix.per_class.pick(code), len(matrix.classes)
    left, right = st.columns([1, 1.1], gap="large")
    with left:
        kind = _("Binary classification") if k <= 2 else _("Multi-class classification")
        st.subheader(f"{kind} · {k} × {k}", anchor=False)
        if k == 2:
            chart(two_by_two(counts, measuring.class_sides(now, code), 300), "counts")
        else:
            chart(k_by_k(matrix, code, 330), "matrix")
        measuring.show_worked([formulas.overall_accuracy(matrix), formulas.overall_error(matrix)])
    with right:
        name = markdown_text(matrix.classes[code])
        st.subheader(_("{name} against the rest", name=name), anchor=False)
        if k > 2:
            chart(two_by_two(counts, measuring.class_sides(now, code), 150), "counts")
        measuring.show_worked(
            [formulas.precision(counts), formulas.recall(counts), formulas.f1(counts)]
        )
        st.subheader(_("All classes"), anchor=False)
        measuring.class_averages(matrix, beta=1.0)
    finding(what_happened(matrix))

    fold = st.expander(_("The rows that the tree gets wrong"), key="mistakes", on_change="rerun")
    if fold.open:
        wrong = mistaken_rows(now.tree, rows, MOST_LISTED)
        table = shown_rows(wrong).set_axis(wrong.rows + 1)
        table["→ " + _("Predicted class")] = answer_names(
            now.schema, now.tree.predict(wrong).tolist()
        )
        fold.dataframe(table)
        mistakes = matrix.total - matrix.correct
        fold.caption(_("Listed: {shown:,} of {all:,}.", shown=len(wrong), all=mistakes))
