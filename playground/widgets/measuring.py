"""The tree's scores on the chosen rows, and the controls that the measures' pages share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import Dataset
from core.measures.confusion import Confusion, ConfusionMatrix
from core.measures.scored import Scored
from core.measures.thresholds import steps_between
from core.tree.measuring import graded_scores, tree_matrix
from playground.browser import component
from playground.figures import measure_formulas as formulas
from playground.figures import theme
from playground.figures.confusion import Side, Sides
from playground.figures.following import Along, Varying, following, for_browser
from playground.figures.precision_recall import f_betas, f_title
from playground.figures.text import number, percent
from playground.figures.worked import Worked, plain
from playground.language import _
from playground.widgets import controls
from playground.widgets.translating import class_names
from playground.widgets.tree_view import depth_slider
from playground.workspace.memo import memo
from playground.workspace.study import Study

BETA = "measures.beta"


def _rows_key(now: Study, rows: Dataset) -> tuple:
    # No row has two roles, so the first row tells the sets apart.
    return (now.tree_key, now.depth, rows.rows[:1].tolist())


def graded(now: Study, rows: Dataset, grades: Sequence[float]) -> Scored:
    """`grades` has one for each class."""
    key = (_rows_key(now, rows), list(grades))
    return memo("scores", key, lambda: graded_scores(now.tree, rows, grades), keep=3)


def scored(now: Study, rows: Dataset, code: int) -> Scored:
    """One class against the rest."""
    return graded(now, rows, [other == code for other in range(len(now.schema.classes))])


def class_matrix(now: Study, rows: Dataset) -> ConfusionMatrix:
    matrix = memo("matrix", _rows_key(now, rows), lambda: tree_matrix(now.tree, rows))
    return replace(matrix, classes=tuple(class_names(now.schema)))


def positive_picker(now: Study, usual: int | None = None) -> int:
    """The code of the class to measure. Unlike the table's own positive class, it grows no tree."""
    stored = [*map(str, now.schema.classes)]
    options = dict(zip(stored, class_names(now.schema), strict=True))
    default = stored[(now.schema.positive or 0) if usual is None else usual]
    return stored.index(
        controls.select("measures.positive", _("Positive class"), options, default, width=170)
    )


def sides(names: Sequence[str], colours: Sequence[str], code: int) -> Sides:
    """How to show the positive rows, and the negative ones."""
    own = Side(names[code], colours[code])
    if len(names) == 2:
        return own, Side(names[1 - code], colours[1 - code])
    return own, Side(_("Other classes"), theme.NEUTRAL)


def class_sides(now: Study, code: int) -> Sides:
    return sides(class_names(now.schema), theme.class_colours(now.schema), code)


def beside_depth(now: Study) -> DeltaGenerator:
    """Draws the depth slider, and returns the room beside it for more controls."""
    slider, room = st.columns([1, 1.2], gap="medium", vertical_alignment="bottom")
    with slider:
        depth_slider(now)
    return room.container(
        horizontal=True, vertical_alignment="bottom", horizontal_alignment="right"
    )


def beta_slider() -> float:
    return controls.live_slider(BETA, "β")


def beta_stops(beta: float) -> Along:
    """A link may hold a β between the slider's steps."""
    return Along.of(BETA, [*steps_between(*controls.span_of(BETA)), beta])


def show_worked(numbers: Iterable[Worked], keys: Iterable[str] = ()) -> None:
    """A button for each number, which opens its arithmetic."""
    with st.container(horizontal=True, gap="xsmall"):
        for worked, key in zip_longest(numbers, keys):
            button = st.popover(f"{worked.title} **{worked.value}**", key=key)
            button.markdown(f"$$\n{worked.latex}\n$$\n\n{worked.meaning}")


@dataclass(frozen=True)
class Numbers:
    """Measures by name, whose buttons follow the held thumb. Their arithmetic waits for a pause."""

    worked: Mapping[str, Worked]

    @staticmethod
    def labels(
        worked: Varying[Mapping[str, Worked]], counts: Varying[Confusion], beta: Along
    ) -> str:
        """For `follow`: from the measures at each stop of one slider, and the counts for F-β."""

        def label(name: str) -> list:
            return [first[name].title, following(lambda at: at[name].value, worked)]

        first = worked.values[0] if isinstance(worked, Along) else worked
        labels = {name: label(name) for name in first}
        labels["f_beta"] = [following(formulas.f_beta_title, beta), f_betas(counts, beta, plain)]
        return for_browser({f"number-{name}": label for name, label in labels.items()})

    def show(self, *names: str, more: Iterable[Worked] = ()) -> None:
        show_worked([*(self.worked[n] for n in names), *more], [f"number-{n}" for n in names])

    @staticmethod
    def follow(labels: str) -> None:
        """Once on a page, after the buttons."""
        component("numbers", "following-numbers", {"labels": labels}, isolated=False)


def class_averages(matrix: ConfusionMatrix, beta: float) -> None:
    each = matrix.per_class
    table = {
        _("Class"): matrix.classes,
        "TP": each.tp,
        "FN": each.fn,
        "FP": each.fp,
        "TN": each.tn,
        _("Precision"): [*map(percent, each.precision)],
        _("Recall"): [*map(percent, each.recall)],
        f_title(beta): [*map(number, each.f_beta(beta))],
    }
    aligned = {name: st.column_config.Column(alignment="right") for name in list(table)[1:]}
    st.dataframe(pd.DataFrame(table), hide_index=True, column_config=aligned)
    show_worked(formulas.macro_measures(matrix, beta))
    show_worked(formulas.micro_measures(matrix, beta))
