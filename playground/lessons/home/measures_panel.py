"""The confusion matrix, precision-recall curve and F-β of the tree under the thumb."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import attrgetter

import streamlit as st

import core
from core import Dataset
from core.measures.confusion import Confusion, ConfusionMatrix
from core.measures.thresholds import ThresholdCurve
from core.tree.measuring import answers_by_depth
from core.tree.residuals import misses
from playground.figures import measure_formulas as formulas
from playground.figures.confusion import k_by_k, two_by_two
from playground.figures.following import Along, following
from playground.figures.precision_recall import beta_chart, beta_marks, pr_chart, pr_marks
from playground.figures.regression import predicted_against_actual
from playground.figures.text import markdown_text
from playground.figures.worked import Worked
from playground.language import _
from playground.widgets import measuring
from playground.widgets.charts import Figure, Reel, chart, following_chart
from playground.widgets.measuring import Numbers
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
    code: int

    @cached_property
    def counts(self) -> Confusion:
        return self.matrix.per_class.pick(self.code)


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
            code,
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
        measured = [Measured(measuring.class_matrix(now, rows), curve, code)]
    names, sides = tuple(class_names(now.schema)), measuring.class_sides(now, code)

    depths = Along.of("depth", range(len(measured)))
    each = depths.giving(measured) if follows else measured[0]
    beta = float(now.workspace.get(measuring.BETA))
    betas = measuring.beta_stops(beta)

    def ahead[Drawn](name: str, draw: Callable[[], Drawn]) -> Drawn:
        return worded(f"{name} reel", (key, betas.stops), draw)

    def show(name: str, draw: Callable[[Measured], Figure], marks: Callable = lambda: ()) -> None:
        reel = ahead(name, lambda: Reel.of([*map(draw, measured)], marks()))
        following_chart(reel, name, "depth" if follows else None, step)

    def matrix_of(at: Measured) -> str:
        if len(names) > 2:
            return k_by_k(replace(at.matrix, classes=names), code, 240)
        return two_by_two(at.counts, sides, 170)

    counts, all_counts = measured[step].counts, following(attrgetter("counts"), each)
    numbers = Numbers(_numbers(measured[step]) | {"f_beta": formulas.f_beta(counts, beta)})
    picture, beside = st.columns([2.3, 1], vertical_alignment="center")
    with picture:
        show("counts", matrix_of)
    with beside:
        numbers.show("accuracy", "precision", "recall")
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
        reel = ahead("beta", lambda: Reel.of([beta_chart(HEIGHT)], beta_marks(all_counts, betas)))
        following_chart(reel, "beta")
        measuring.beta_slider()
        numbers.show("f1", "f_beta")
        if counts.precision == counts.recall:
            st.caption(_("Precision equals recall here, so β changes nothing. Try another depth."))
    with left:
        title, marks = _("P-R curve"), partial(pr_marks, all_counts, betas)
        show("pr", lambda at: pr_chart({title: at.curve}, HEIGHT), marks)
        numbers.show("break_even", "average_precision")
    Numbers.follow(
        ahead("labels", lambda: Numbers.labels(following(_numbers, each), all_counts, betas))
    )


def _numbers(at: Measured) -> dict[str, Worked]:
    return {
        "accuracy": formulas.overall_accuracy(at.matrix),
        "precision": formulas.precision(at.counts),
        "recall": formulas.recall(at.counts),
        "f1": formulas.f1(at.counts),
        "break_even": formulas.break_even(at.curve),
        "average_precision": formulas.average_precision(at.curve),
    }


def _regression(now: Study, rows: Dataset) -> None:
    sets = {ROLES[now.workspace.table.roles[rows.rows[0]]]: rows}
    target = translated(now.schema.target.name)
    chart(predicted_against_actual(now.tree, sets, target, HEIGHT), "predicted")
    measuring.show_worked(formulas.mean_losses(misses(now.tree, rows)))
    st.caption(_("A regression tree has no classes to confuse. The nearer the line, the better."))
