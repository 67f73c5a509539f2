"""The three things that the precision and recall lesson can measure."""

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from core import DataError
from core.measures.confusion import Confusion, ConfusionMatrix
from core.measures.scored import Scored, read_scores
from playground.figures import theme
from playground.figures.confusion import Sides
from playground.language import _, say
from playground.widgets import controls, measuring, settings
from playground.widgets.field import offer_example
from playground.widgets.parts import LessonEnded, show_error
from playground.widgets.sealing import chosen_rows
from playground.workspace import session
from playground.workspace.declared import ONE_LEARNER, TWO_LEARNERS
from playground.workspace.memo import memo
from playground.workspace.study import Study

NO_DEPTH = -1


@dataclass(frozen=True)
class Learners:
    """One learner's scores or two, by name. `matrix` is the tree's, given three classes or more."""

    key: object
    scored: Mapping[str, Scored]
    sides: Sides
    matrix: ConfusionMatrix | None = None


def from_tree(now: Study) -> Learners:
    if not now.schema.classes:
        reason = _("Precision and recall need classes, and this table's target is a number.")
        offer_example(now, reason)
        raise LessonEnded
    with measuring.beside_depth(now):
        depths = {d: str(d) for d in range(now.full_tree.depth + 1) if d != now.depth}
        options = {NO_DEPTH: _("No comparison")} | depths
        with settings.popover():
            other = controls.select("measures.compare", _("Compare with depth"), options, width=170)
            code = measuring.positive_picker(now)
        shown = [now.depth] if other == NO_DEPTH else [now.depth, other]
        trees = [now.full_tree.cut(depth) for depth in shown]
        rows = chosen_rows(now, trees=trees, label_visibility="collapsed")
    if rows is None:
        raise LessonEnded
    curve = measuring.scored(now, rows, code).curve
    if curve.is_all_or_nothing:
        reason = _("Pure leaves score only 0 or 1. Lower the depth, then drag the threshold.")
        offer_example(now, reason)
    elif not curve.trades_off:
        offer_example(now, _("Here no threshold trades recall for precision. Try another depth."))
    return Learners(
        (now.tree_key, shown, rows.rows[:1].tolist(), code),
        {_("Depth {depth}", depth=d): measuring.scored(now, rows, code, d) for d in shown},
        measuring.class_sides(now, code),
        measuring.class_matrix(now, rows) if len(now.schema.classes) > 2 else None,
    )


def from_text() -> Learners:
    session.show_aside(_("Pasted scores"), back={"measures.source": "tree"})
    box, side = st.columns([1, 1], gap="medium")
    with box:
        label = _(
            "Labels and scores: one row per line, with a second score to compare two learners"
        )
        text = controls.text("measures.scores", label, lines=3)
    with side.container(horizontal=True, vertical_alignment="bottom"):
        picker = st.container(width=170)
        for title, example in ((_("One learner"), ONE_LEARNER), (_("Two learners"), TWO_LEARNERS)):
            controls.button(title, {"measures.scores": example})
    try:
        sheet = memo("pasted scores", text, lambda: read_scores(text))
    except DataError as error:
        show_error(error.message)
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
    return Learners((text, code), scored, measuring.sides(names, colours, code))


def typed_counts() -> Confusion:
    def count(sign: str, name: str) -> int:
        return controls.number(f"measures.{sign.lower()}", f"{sign} · {name}")

    session.show_aside(_("Typed counts"), back={"measures.source": "tree"})
    with st.container(horizontal=True):
        return Confusion(
            count("TP", _("true positive")),
            count("FN", _("false negative")),
            count("FP", _("false positive")),
            count("TN", _("true negative")),
        )
