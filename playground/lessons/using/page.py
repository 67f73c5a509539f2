"""Ask the tree, see its mistakes and what it leans on, and take it away."""

import streamlit as st

from core.tree.pruning import Method
from playground.language import _
from playground.lessons.using.chosen import Chosen
from playground.lessons.using.diagnosis import importance, wrong_rows
from playground.lessons.using.new_row import asking
from playground.lessons.using.taking_away import downloads, second_file
from playground.widgets import controls
from playground.widgets.node_details import node_dialog, open_node
from playground.widgets.pruned_trees import pruned, pruning_titles
from playground.widgets.tree_view import depth_slider, tree_view
from playground.workspace.study import study

METHODS: dict[str, Method] = {"pre": "pre", "post": "post"}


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

    with tree_side:
        depth, pruning = st.columns([1, 1], vertical_alignment="center")
        with depth:
            depth_slider(now)
        with pruning:
            choice = controls.tabs(
                "using.pruning",
                _("Pruning"),
                pruning_titles(),
                disabled=not len(now.dev),
                width="stretch",
            )
        method = METHODS.get(choice) if len(now.dev) else None
        tree = pruned(now, now.tree, method).tree if method else now.tree

    with panel_side:
        titles = {name: title for name, (title, _panel) in panels.items()}
        view = controls.tabs("using.view", _("What to do"), titles, width="stretch")
        marks = panels[view][1](Chosen(now, tree, method))

    with tree_side:
        tree_view(tree, "using", marks, 660, lambda node: open_node(tree.path(node)))
    node_dialog(now.tree, tree)
