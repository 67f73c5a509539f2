"""Walking through a tree's splits."""

import streamlit as st

from core import Tree
from core.tree.explaining.replay import split_order
from playground.language import _
from playground.widgets import inputs
from playground.widgets.stage import Slider, stage
from playground.workspace import session


def step_controls(tree: Tree) -> int:
    """How many splits to show. A step selects the node that it has just split."""
    order = split_order(tree)

    def shown() -> int:
        return int(min(session.current().get("growing.step", len(order)), len(order)))

    def go(wanted: float) -> None:
        count = min(max(int(wanted), 0), len(order))
        path = tree.path(order[count - 1]) if count else ()
        # At the far end the step means "all", and follows a tree that an edit makes larger.
        session.update(
            {"growing.step": count if count < len(order) else None, "growing.node": path}
        )

    step = shown()
    # From where the step is when the click arrives, so that quick clicks all count.
    moves = [
        (_("From the root"), "first_page", lambda: go(0), step > 0),
        (_("Step back"), "chevron_left", lambda: go(shown() - 1), step > 0),
        (_("Next split"), "chevron_right", lambda: go(shown() + 1), step < len(order)),
    ]
    suggested = "chevron_right" if step < len(order) else "first_page"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for label, icon, move, is_possible in moves:
            kind = "primary" if icon == suggested else "secondary"
            extras = {"icon": f":material/{icon}:", "type": kind, "disabled": not is_possible}
            inputs.button(label, move, name=icon, **extras)
        stage("step", slider=Slider("growing.step", _("Splits"), 0, len(order), step, go))
    return step
