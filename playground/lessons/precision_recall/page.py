"""One threshold drives the confusion matrix, the P-R curve, F-β, ROC and the cost curve."""

import streamlit as st

from playground.language import _
from playground.lessons.precision_recall import score_sources
from playground.lessons.precision_recall.learner_scores import from_learners
from playground.lessons.precision_recall.matrix_panel import matrix_panel
from playground.lessons.precision_recall.threshold_panel import counts_panel, threshold_panel
from playground.widgets import controls
from playground.widgets.field import example_or_table
from playground.widgets.parts import try_this
from playground.workspace.state import Harvest

# One whose curve falls all the way, as in the book's figure.
EXAMPLE = Harvest(seed=10)


def show() -> None:
    titles = {
        "tree": _("A learner's scores"),
        "scores": _("Paste scores"),
        "counts": _("Type counts"),
        "matrix": _("Type a matrix"),
    }
    hints = {
        "counts": _(
            "Type the four counts from your exercise, then click a number for its formula."
        ),
        "matrix": _("Type or paste a confusion matrix, then click a number for its formula."),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        source = controls.tabs("measures.source", _("What to measure"), titles)
        try_this(
            hints.get(source, _("Drag the threshold. Click a number for its meaning and formula."))
        )
        now = example_or_table(EXAMPLE, depth=5) if source == "tree" else None
    if source == "matrix":
        matrix_panel()
    elif source == "counts":
        counts_panel(score_sources.typed_counts())
    else:
        threshold_panel(from_learners(now) if now else score_sources.from_text())
