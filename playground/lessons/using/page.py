"""Ask the model in use, see its mistakes and what it leans on, and take it away."""

import streamlit as st

from playground.language import _
from playground.lessons.using.choice import choose_model
from playground.lessons.using.diagnosis import importance, wrong_rows
from playground.lessons.using.new_row import asking
from playground.lessons.using.taking_away import downloads, second_file
from playground.widgets import controls
from playground.widgets.node_details import node_dialog, open_node
from playground.widgets.tree_view import tree_view
from playground.workspace.study import study


def show() -> None:
    panels = {
        "ask": (_("Ask the tree"), asking),
        "mistakes": (_("Mistakes"), wrong_rows),
        "importance": (_("Importance"), importance),
        "download": (_("Download"), downloads),
        "second": (_("Predict a file"), second_file),
    }

    now = study()
    tree_side, panel_side = st.columns([1.2, 1], gap="medium")
    with tree_side.container(gap="xsmall"):
        chosen = choose_model(now)
    if chosen is None:
        return
    if chosen.kind == "file":
        del panels["mistakes"]

    with panel_side:
        titles = {name: title for name, (title, _panel) in panels.items()}
        view = controls.tabs("using.view", _("What to do"), titles, width="stretch")
        marks = panels[view][1](chosen)

    # A node's explanation is that of the tree as the books grow and read it.
    tree, explains = chosen.tree, chosen.kind == "slider" and chosen.model.threshold is None
    with tree_side:
        on_click = (lambda node: open_node(tree.path(node))) if explains else None
        tree_view(tree, "using", marks, 560, on_click)
    if explains:
        node_dialog(now.tree, tree)
