"""The three things that the precision and recall lesson can measure."""

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from core import DataError
from core.evaluation.measures.confusion import Confusion, ConfusionMatrix
from core.evaluation.measures.scoring import Scored, read_scores
from playground.figures import theme
from playground.figures.confusion import Sides
from playground.language import _, say
from playground.widgets import controls, scores
from playground.widgets.page import LessonEnded, does_not_suit, markdown_message
from playground.widgets.sealing import chosen_rows
from playground.workspace import session
from playground.workspace.memo import memo
from playground.workspace.study import Study

ONE_LEARNER = "1, 0.95\n1, 0.85\n0, 0.8\n1, 0.7\n1, 0.55\n0, 0.55\n0, 0.45\n1, 0.35\n0, 0.2\n0, 0.1"
# A has the higher F1, at 0.5 and at its best, yet the lower break-even point (exercise 2.3).
TWO_LEARNERS = (
    "label, A, B\n1, 0.9, 0.8\n1, 0.6, 0.7\n1, 0.55, 0.1\n"
    "0, 0.8, 0.9\n0, 0.7, 0.45\n0, 0.4, 0.4\n0, 0.3, 0.3\n0, 0.2, 0.2"
)
LARGEST_COUNT = 1_000_000_000
NO_DEPTH = -1


@dataclass(frozen=True)
class Learners:
    """One learner's scores or two, by name. `matrix` is the tree's, given three classes or more."""

    scored: Mapping[str, Scored]
    sides: Sides
    matrix: ConfusionMatrix | None = None


def from_tree(now: Study) -> Learners:
    if not now.schema.classes:
        does_not_suit(
            _("Precision and recall need classes, and this table's target is a number."),
            {_("Harvest 1,000 melons"): scores.harvest("ripe")},
        )
    with scores.beside_depth(now):
        depths = {d: str(d) for d in range(now.full_tree.depth + 1) if d != now.depth}
        options = {NO_DEPTH: _("No other")} | depths
        with st.popover(_("Settings"), icon=":material/tune:"):
            other = controls.select("measures.compare", _("Compare with depth"), options, width=170)
            code = scores.positive_picker(now)
        shown = [now.depth] if other == NO_DEPTH else [now.depth, other]
        trees = [now.full_tree.cut(depth) for depth in shown]
        rows = chosen_rows(now, trees=trees, label_visibility="collapsed")
    if rows is None:
        raise LessonEnded
    return Learners(
        {_("Depth {depth}", depth=d): scores.scored(now, rows, code, d) for d in shown},
        scores.class_sides(now, code),
        scores.class_matrix(now, rows) if len(now.schema.classes) > 2 else None,
    )


def from_text() -> Learners:
    box, side = st.columns([1, 1], gap="medium")
    with box:
        label = _("Labels and scores: a row to a line, with a second score to compare two learners")
        text = controls.text("measures.scores", label, ONE_LEARNER, lines=3)
    with side.container(horizontal=True, vertical_alignment="bottom"):
        picker = st.container(width=170)
        for title, example in ((_("One learner"), ONE_LEARNER), (_("Two learners"), TWO_LEARNERS)):
            st.button(title, on_click=session.update, args=({"measures.scores": example},))
    try:
        sheet = memo("pasted scores", text, lambda: read_scores(text))
    except DataError as error:
        st.error(markdown_message(error.message), icon=":material/error:")
        raise LessonEnded from None
    names = [str(label) for label in sheet.labels.schema.classes]
    default = names[sheet.labels.schema.positive or 0]
    with picker:
        options = dict(zip(names, names, strict=True))
        code = names.index(controls.select("measures.label", _("Positive class"), options, default))
    side.caption(_("Rows read: {count:,}.", count=len(sheet.labels)))
    for note in sheet.notes:
        side.text(say(note))
    scored = memo("pasted learners", (text, code), lambda: sheet.scored(code))
    colours = [theme.POSITIVE if c == code else theme.NEGATIVE for c in range(len(names))]
    return Learners(scored, scores.sides(names, colours, code))


def typed_counts() -> Confusion:
    def count(sign: str, name: str, default: int) -> int:
        label = f"{sign} · {name}"
        return controls.number(f"measures.{sign.lower()}", label, 0, LARGEST_COUNT, default, 1)

    with st.container(horizontal=True):
        return Confusion(
            count("TP", _("true positive"), 30),
            count("FN", _("false negative"), 20),
            count("FP", _("false positive"), 10),
            count("TN", _("true negative"), 40),
        )
