"""One threshold drives the confusion matrix, the P-R curve, F-β, ROC and the cost curve."""

import streamlit as st

from playground.language import _
from playground.lessons.precision_recall import score_sources
from playground.lessons.precision_recall.threshold_panel import counts_panel, threshold_panel
from playground.widgets import controls
from playground.widgets.field import harvest_button
from playground.widgets.parts import try_this
from playground.workspace.study import study

# With fewer rows than this the curves have only a few corners, so a harvest is offered.
FEW_ROWS = 100


def show() -> None:
    now = study()
    titles = {
        "tree": _("The tree's scores"),
        "scores": _("Paste scores"),
        "counts": _("Type counts"),
    }
    top = st.container(horizontal=True, vertical_alignment="center")
    with top:
        source = controls.tabs("measures.source", _("What to measure"), titles)

    if source == "counts":
        with top:
            try_this(
                _("Type the four counts from your exercise, then click a number for its formula.")
            )
        counts_panel(score_sources.typed_counts())
    else:
        learners = score_sources.from_tree(now) if source == "tree" else score_sources.from_text()
        is_pure = source == "tree" and next(iter(learners.scored.values())).curve.is_all_or_nothing
        with top:
            try_this(
                _("Pure leaves score only 0 or 1. Lower the depth, then drag the threshold.")
                if is_pure
                else _(
                    "Drag the threshold to trade recall for precision. Click a number for its "
                    "formula."
                )
            )
            if source == "tree" and len(now.data) < FEW_ROWS:
                harvest_button(type="primary")
        threshold_panel(learners)
