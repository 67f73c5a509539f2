"""One threshold drives the confusion matrix, the P-R curve, F-β, ROC and the cost curve."""

import streamlit as st

from playground.language import _
from playground.lessons.precision_recall import score_sources
from playground.lessons.precision_recall.threshold_panel import counts_panel, threshold_panel
from playground.widgets import controls
from playground.widgets.field import example_or_table
from playground.widgets.parts import try_this
from playground.workspace.state import Harvest

# One whose curve falls all the way, as in the book's figure.
EXAMPLE = Harvest(seed=10)


def show() -> None:
    titles = {
        "tree": _("The tree's scores"),
        "scores": _("Paste scores"),
        "counts": _("Type counts"),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        source = controls.tabs("measures.source", _("What to measure"), titles)

        try_this(
            _("Type the four counts from your exercise, then click a number for its formula.")
            if source == "counts"
            else _("Drag the threshold. Click a number for its meaning and formula.")
        )
        now = example_or_table(EXAMPLE, depth=5) if source == "tree" else None
    if source == "counts":
        counts_panel(score_sources.typed_counts())
    else:
        threshold_panel(score_sources.from_tree(now) if now else score_sources.from_text())
