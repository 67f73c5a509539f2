"""Scores and counts that the visitor pastes or types."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from core import DataError
from core.measures.confusion import Confusion, ConfusionMatrix
from core.measures.scored import Scored, ScoreSheet, read_scores
from playground.figures import theme
from playground.figures.confusion import Sides
from playground.language import _
from playground.lessons.precision_recall.threshold_setting import Setting
from playground.widgets import controls, measuring
from playground.widgets.parts import LessonEnded, markdown_message, show_error
from playground.workspace import session
from playground.workspace.declared import ONE_LEARNER, TWO_LEARNERS
from playground.workspace.memo import memo

LABELS, FIRST, SECOND = COLUMNS = [f"measures.column.{use}" for use in ("labels", "a", "b")]


@dataclass(frozen=True)
class Learners:
    """One learner's scores or two, by name, which `key` determines.

    `matrix` is the first one's, given three classes or more.
    """

    key: object
    scored: Mapping[str, Scored]
    sides: Sides
    setting: Setting
    matrix: ConfusionMatrix | None = None


def from_text() -> Learners:
    session.show_aside(_("Pasted scores"), back={"measures.source": "tree"})
    box, side = st.columns([1, 1.4], gap="medium")
    with box:
        label = _(
            "Labels and scores: one row per line, with a second score to compare two learners"
        )
        text = controls.text("measures.scores", label, lines=3)
    side = side.container(gap="xsmall")
    pickers = side.container(horizontal=True, gap="xsmall")
    with (below := side.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
        for title, example in ((_("One learner"), ONE_LEARNER), (_("Two learners"), TWO_LEARNERS)):
            changes = {"measures.scores": example} | dict.fromkeys(COLUMNS)
            controls.button(title, changes)
    try:
        sheet = memo("pasted scores", text, lambda: read_scores(text))
        notes = [
            _("Rows read: {count:,}.", count=len(sheet.frame)),
            *map(markdown_message, sheet.notes),
        ]
        below.caption(" ".join(notes))
        with pickers:
            return _chosen(sheet, text)
    except DataError as error:
        show_error(error.message)
        raise LessonEnded from None


def _chosen(sheet: ScoreSheet, text: str) -> Learners:
    def titled(columns: Sequence[str]) -> dict[str, str]:
        return {
            name: name if sheet.has_header else _("Column {number}", number=place)
            for place, name in enumerate(sheet.frame.columns, 1)
            if name in columns
        }

    possible = sheet.label_columns
    label = controls.select(LABELS, _("Labels"), titled(possible), possible[0])
    numbers, guessed = [c for c in sheet.number_columns if c != label], sheet.likely_scores(label)
    first = controls.select(FIRST, _("Scores"), titled(numbers), guessed[0])
    others = {"": _("No comparison")} | titled([c for c in numbers if c != first])
    second = controls.select(SECOND, _("Second scores"), others, "".join(guessed[1:]))
    labels = memo("pasted labels", (text, label), lambda: sheet.labels(label))
    names = [*map(str, labels.schema.classes)]
    options, usual = dict(zip(names, names, strict=True)), names[labels.schema.positive or 0]
    code = names.index(controls.select("measures.label", _("Positive class"), options, usual))
    columns = [first, second] if second else [first]
    key = text, label, columns, code
    scored = memo("pasted learners", key, lambda: sheet.scored(labels, columns, code))
    colours = [theme.POSITIVE if c == code else theme.NEGATIVE for c in range(len(names))]
    return Learners(key, scored, measuring.sides(names, colours, code), Setting())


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
