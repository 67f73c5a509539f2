"""One threshold drives the confusion matrix, the P-R curve, F-β, ROC and the cost curve."""

import streamlit as st

from playground.language import _
from playground.widgets import controls, score_sources, scores
from playground.widgets.page import example_button, try_this
from playground.widgets.threshold_panel import counts_panel, threshold_panel
from playground.workspace.study import study

now = study()
titles = {"tree": _("The tree's scores"), "scores": _("Paste scores"), "counts": _("Type counts")}
with st.container(horizontal=True, vertical_alignment="center"):
    source = controls.segments(
        "measures.source", _("What to measure"), titles, label_visibility="collapsed"
    )
    if source == "counts":
        try_this(_("Type the four counts from your exercise, then click a number for its formula."))
    else:
        try_this(
            _("Drag the threshold to trade recall for precision. Click a number for its formula.")
        )
    if source == "tree" and now.schema.classes and len(now.data) < scores.FEW_ROWS:
        example_button(
            _("Harvest 1,000 melons"), scores.harvest("ripe"), icon=":material/agriculture:"
        )

if source == "counts":
    counts_panel(score_sources.typed_counts())
else:
    threshold_panel(score_sources.from_tree(now) if source == "tree" else score_sources.from_text())
