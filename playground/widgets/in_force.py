"""The settings that shape this page's tree, with a way back from each."""

from collections.abc import Collection

import streamlit as st

from core.tree.settings import ALGORITHMS
from playground.figures.text import loss_title, markdown_text, shorten
from playground.language import _
from playground.widgets import controls, settings
from playground.widgets.translating import translated
from playground.workspace.declared import control
from playground.workspace.study import Study


def in_force(study: Study, drawn: Collection[str]) -> None:
    """`drawn` names the page's controls. What is usual, and has a control there, is left out."""
    chosen, unusual = study.settings, {}
    if chosen.min_leaf:
        unusual["min_leaf"] = _("Leaves of {size:,}+ rows", size=chosen.min_leaf)
    if chosen.criterion and chosen.criterion == study.criterion:
        unusual["criterion"] = settings.criterion_titles()[chosen.criterion]
    if chosen.asked:
        unusual["asked"] = _("Ties decided by hand: {count}", count=len(chosen.asked))
    listed = dict(unusual)
    if chosen.prefer and "prefer" not in drawn:
        names = shorten(", ".join(map(translated, chosen.prefer)), 24)
        listed["prefer"] = _("Wins ties: {names}", names=markdown_text(names))
    if chosen.loss == study.loss and "loss" not in drawn:
        listed["loss"] = loss_title(study.loss)
    algorithm = [] if "algorithm" in drawn else [ALGORITHMS[chosen.algorithm].title]
    if not (unusual or algorithm):
        return
    label, hint = " · ".join([*algorithm, *listed.values()]), _("What shapes the tree on this page")
    with st.popover(label, icon=":material/rule_settings:", help=hint, key="in-force"):
        if algorithm:
            settings.algorithm_picker()
        for name, title in listed.items():
            undo = _("Remove: {setting}", setting=title)
            controls.button(undo, {name: control(name).default}, icon=":material/close:")
