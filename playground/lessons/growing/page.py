"""A tree one split at a time, with every score at every node."""

import streamlit as st

import core
from core import Tree
from core.tree.explaining.replay import after_splits, split_order
from playground.books import misprints
from playground.figures.node_scores import FOOTNOTE
from playground.figures.text import loss_text, loss_title
from playground.figures.tree import Marks
from playground.language import _
from playground.lessons.growing import experiments
from playground.widgets import inputs, settings
from playground.widgets.node_details import node_details
from playground.widgets.node_rows import conflict_warning
from playground.widgets.parts import finding, try_this
from playground.widgets.preset_buttons import figure_buttons
from playground.widgets.stage import Slider, stage
from playground.widgets.tree_view import selectable_tree, selected_node
from playground.workspace import session
from playground.workspace.memo import memo
from playground.workspace.study import study


def show() -> None:
    now = study()
    tree_side, node_side = st.columns(2, gap="medium")

    with tree_side:
        figure_buttons("growing")
        try_this(_("Start from the root and step through the splits, or click any node."))
        with st.container(horizontal=True, vertical_alignment="center"):
            settings.algorithm_picker()
            with settings.popover():
                settings.tree_settings(now)
            experiments.identifier_toggle(now)

        step = step_controls(now.full_tree)
        tree = after_splits(now.full_tree, step)
        node = selected_node("growing.node", tree) or 0
        badges = {
            noted: (_("tie") if tree.nodes.tied[noted] else "") + FOOTNOTE
            for noted in misprints.node_notes(now, tree)
        }
        selectable_tree("growing.node", tree, Marks(selected=node, badges=badges), height=480)

        train, dev = memo(
            "step losses",
            (now.tree_key, step, now.loss),
            lambda: [core.mean_loss(tree, rows, now.loss) for rows in (now.train, now.dev)],
        )
        sentence = _(
            "Splits made: {step:,} of {splits:,}. {loss}: {train} on the training rows",
            step=step,
            splits=len(split_order(now.full_tree)),
            loss=loss_title(now.loss),
            train=loss_text(train, now.loss),
        )
        if len(now.dev):
            sentence += _(" and {dev} on the dev rows", dev=loss_text(dev, now.loss))
        sentence = _("{reason}.", reason=sentence)
        if train == 0:
            sentence += " " + _("Zero is within reach because no two training rows conflict.")
        finding(sentence)
        experiments.identifier_finding(now)
        conflict_warning(now)
        if badges:
            st.caption(_("† marks a node that the book prints differently. Click it to see how."))
        for note in misprints.table_notes(now):
            st.caption(f"{FOOTNOTE} {_(note)}")
        experiments.criteria_comparison(now)

    with node_side:
        node_details(tree, node)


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
