"""Walking through a tree's splits, and the node that the visitor has selected."""

import streamlit as st

from core import Tree
from core.tree.explaining.steps import split_order
from playground.figures.tree import Marks
from playground.language import _
from playground.widgets.stage import Slider, stage
from playground.widgets.tree_view import tree_view
from playground.workspace import session


def selected_node(name: str, tree: Tree) -> int | None:
    """The node whose path is stored under a control's name, if the tree still has it."""
    path = session.current().get(name)
    if isinstance(path, list | tuple) and all(type(b) is int and 0 <= b < 2**31 for b in path):
        return tree.node_at(tuple(path))
    return None


def selectable_tree(name: str, tree: Tree, marks: Marks, height: int) -> None:
    """A click stores the node's path for `selected_node`."""
    tree_view(tree, name, marks, height, lambda node: session.update({name: list(tree.path(node))}))


def step_controls(tree: Tree) -> int:
    """How many splits to show. A step selects the node that it has just split."""
    order = split_order(tree)
    stored = session.current().get("growing.step")
    step = min(max(stored, 0), len(order)) if isinstance(stored, int) else len(order)

    def go(wanted: float) -> None:
        count = min(max(int(wanted), 0), len(order))
        path = tree.path(order[count - 1]) if count else ()
        # At the far end the step means "all", and follows a tree that an edit makes larger.
        session.update(
            {"growing.step": count if count < len(order) else None, "growing.node": list(path)}
        )

    moves = [
        (_("From the root"), "first_page", 0),
        (_("Step back"), "chevron_left", step - 1),
        (_("Next split"), "chevron_right", step + 1),
    ]
    suggested = "chevron_right" if step < len(order) else "first_page"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for label, icon, target in moves:
            st.button(
                label,
                key=f"step:{icon}",
                icon=f":material/{icon}:",
                type="primary" if icon == suggested else "secondary",
                disabled=target == step or not 0 <= target <= len(order),
                on_click=go,
                args=(target,),
            )
        stage("step", slider=Slider(_("Splits"), 0, len(order), step, go))
    return step
