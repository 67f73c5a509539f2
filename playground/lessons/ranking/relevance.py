"""What makes one row better than another, for the ranking lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import streamlit as st

from core.data.scales import natural_grades
from playground.figures import theme
from playground.figures.confusion import Side
from playground.figures.text import markdown_text
from playground.language import _
from playground.widgets import controls, measuring
from playground.widgets.translating import class_names
from playground.workspace.study import Study

MOST_GRADED_CLASSES = 12


@dataclass(frozen=True)
class Relevance:
    """A grade for each class, and the grades' names, best first. Both are empty in regression.

    Precision at k counts the rows of grade `relevant_from` or more.
    """

    grades: Sequence[float]
    names: Mapping[float, Side]
    relevant_from: float = 1
    exponential: bool = False
    is_yes_no: bool = False


def relevance_picker(now: Study) -> Relevance:
    names = class_names(now.schema)
    if not names:
        return _from_target(now)
    kinds = {"graded": _("Graded"), "yes_no": _("Yes or no")}
    gradable = 2 < len(names) <= MOST_GRADED_CLASSES
    # The field's classes come in order, and some words have an order of their own.
    natural = natural_grades(now.schema.classes) if gradable and not now.field else None
    usual = "graded" if now.field or natural else "yes_no"
    if (
        gradable
        and controls.segments("ranking.relevance", _("Relevance"), kinds, usual) == "graded"
    ):
        return _from_grades(now, names, natural or range(len(names))[::-1])
    code = measuring.positive_picker(now)
    sides = dict(zip((1.0, 0.0), measuring.class_sides(now, code), strict=True))
    return Relevance([other == code for other in range(len(names))], sides, is_yes_no=True)


def _from_target(now: Study) -> Relevance:
    """The target is the relevance. The cut comes from training rows, as thresholds always do."""
    targets = now.train.targets
    low, high, median = (float(v) for v in np.quantile(targets, [0, 1, 0.5]))
    name, step = f"ranking.from.{now.settings.target}", (high - low) / 20 or 1.0
    cut = controls.number(
        name, _("Relevant from"), median, (low, high, step), format="%g", width=150
    )
    return Relevance((), {}, cut)


def _from_grades(now: Study, names: list[str], defaults: Sequence[int]) -> Relevance:
    with st.popover(_("Grades"), icon=":material/tune:"):
        st.caption(_("How much each class is worth."))
        grades = [
            controls.number(f"ranking.grade.{label}", markdown_text(name), default)
            for label, name, default in zip(now.schema.classes, names, defaults, strict=True)
        ]
        cut = controls.number("ranking.relevant", _("Relevant from"))
        exponential = controls.toggle("ranking.exponential", _("NDCG's gain is 2ʳ − 1, not r"))
    levels, colours = {}, theme.class_colours(now.schema)
    for grade in sorted(set(grades), reverse=True):
        members = ", ".join(n for n, g in zip(names, grades, strict=True) if g == grade)
        levels[float(grade)] = Side(f"{members} (r = {grade})", colours[grades.index(grade)])
    return Relevance(grades, levels, cut, exponential)
