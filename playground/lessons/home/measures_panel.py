"""The confusion matrix, precision-recall curve and F-β of the tree under the thumb."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st

import core
from core import Dataset
from core.measures.confusion import ConfusionMatrix
from core.measures.thresholds import ThresholdCurve
from core.tree.measuring import answers_by_depth
from core.tree.residuals import misses
from playground.figures import measure_formulas as formulas
from playground.figures.confusion import k_by_k, two_by_two
from playground.figures.precision_recall import beta_chart, pr_chart
from playground.figures.regression import predicted_against_actual
from playground.figures.text import markdown_text
from playground.language import _
from playground.widgets import measuring
from playground.widgets.charts import Figure, Reel, chart, following_chart
from playground.widgets.sealing import chosen_rows
from playground.widgets.translating import class_names, translated
from playground.workspace.memo import memo, worded
from playground.workspace.study import Study
from playground.workspace.table import ROLES

HEIGHT = 290
# With more rows × depths than this, the charts wait until the thumb pauses.
MOST_SCORES = 400_000


@dataclass(frozen=True)
class Measured:
    matrix: ConfusionMatrix
    curve: ThresholdCurve


def measures_panel(now: Study) -> None:
    st.subheader(_("How good is this tree?"), anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        code = measuring.positive_picker(now) if now.schema.classes else None
        rows = chosen_rows(now)
    if rows is None:
        return
    if code is None:
        _regression(now, rows)
    else:
        _classification(now, rows, code)


def _by_depth(now: Study, rows: Dataset, code: int) -> list[Measured]:
    answers, scores = answers_by_depth(now.full_tree, rows, code)
    return [
        Measured(
            ConfusionMatrix.of_codes(now.schema.classes, rows.targets, said),
            core.threshold_curve(rows.targets == code, score, True),
        )
        for said, score in zip(answers, scores, strict=True)
    ]


def _classification(now: Study, rows: Dataset, code: int) -> None:
    role = ROLES[now.workspace.table.roles[rows.rows[0]]]
    # Every other depth's test scores are still sealed.
    follows = role != "test" and len(rows) * now.full_tree.depth <= MOST_SCORES
    step, key = now.depth * follows, (now.tree_key, role, code, follows or now.depth)
    if follows:
        measured = memo("measures", key, lambda: _by_depth(now, rows, code))
    else:
        curve = measuring.scored(now, rows, code).curve
        measured = [Measured(measuring.class_matrix(now, rows), curve)]
    names, sides = tuple(class_names(now.schema)), measuring.class_sides(now, code)

    def show(name: str, draw: Callable[[Measured], Figure], beta: float = 0) -> None:
        reel = worded(f"{name} reel", (key, beta), lambda: Reel.of([*map(draw, measured)]))
        following_chart(reel, name, "depth" if follows else None, step)

    def matrix_of(at: Measured) -> str:
        if len(names) > 2:
            return k_by_k(replace(at.matrix, classes=names), code, 240)
        return two_by_two(at.matrix.per_class.pick(code), sides, 170)

    matrix, curve = replace(measured[step].matrix, classes=names), measured[step].curve
    counts = matrix.per_class.pick(code)
    picture, numbers = st.columns([2.3, 1], vertical_alignment="center")
    with picture:
        show("counts", matrix_of)
    with numbers:
        measuring.show_worked(
            [formulas.overall_accuracy(matrix), formulas.precision(counts), formulas.recall(counts)]
        )
    st.caption(
        _(
            "**Precision**: of the rows predicted {name}, the share that really are. **Recall**: "
            "of those that really are, the share found. **F-β** blends the two; a larger β "
            "favours recall.",
            name=markdown_text(names[code]),
        )
    )
    left, right = st.columns(2)
    with right:
        picture_place, beta = st.container(), measuring.beta_slider()
        with picture_place:
            show("beta", lambda at: beta_chart(at.matrix.per_class.pick(code), beta, HEIGHT), beta)
        measuring.show_worked([formulas.f1(counts), formulas.f_beta(counts, beta)])
        if counts.precision == counts.recall:
            st.caption(_("Precision equals recall here, so β changes nothing. Try another depth."))

    def plane_of(at: Measured) -> Figure:
        return pr_chart({_("P-R curve"): at.curve}, at.matrix.per_class.pick(code), beta, HEIGHT)

    with left:
        show("pr", plane_of, beta)
        measuring.show_worked([formulas.break_even(curve), formulas.average_precision(curve)])


def _regression(now: Study, rows: Dataset) -> None:
    sets = {ROLES[now.workspace.table.roles[rows.rows[0]]]: rows}
    target = translated(now.schema.target.name)
    chart(predicted_against_actual(now.tree, sets, target, HEIGHT), "predicted")
    measuring.show_worked(formulas.mean_losses(misses(now.tree, rows)))
    st.caption(_("A regression tree has no classes to confuse. The nearer the line, the better."))
