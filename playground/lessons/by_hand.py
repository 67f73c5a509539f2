"""The visitor chooses each question, and learns how it compares with the algorithm's."""

import streamlit as st

from playground.figures.scores import BEST
from playground.figures.tree import Marks
from playground.language import _
from playground.widgets import controls, settings
from playground.widgets.asking import question_form, standings
from playground.widgets.book_figures import figure_buttons
from playground.widgets.node_details import explained, node_details
from playground.widgets.node_rows import conflict_warning, node_rows
from playground.widgets.node_words import node_heading, verdict_words
from playground.widgets.page import finding, try_this
from playground.widgets.stepping import selectable_tree, selected_node
from playground.widgets.tree_view import tree_view
from playground.workspace import session
from playground.workspace.moves import hand_grown, judgements
from playground.workspace.study import study

now = study()
tree_side, leaf_side = st.columns(2, gap="medium")

with tree_side:
    figure_buttons("by_hand", only_trees=True)
    try_this(_("Click a leaf, then choose the question that best parts its rows."))
    buttons = st.container(horizontal=True, vertical_alignment="center")
with buttons:
    settings.algorithm_picker()
    with st.popover(_("Settings"), icon=":material/tune:"):
        settings.tree_settings(now)

with leaf_side, st.spinner(_("Scoring the attributes…")):
    grown = hand_grown(now)
    tree, waiting, verdicts = grown.tree, grown.waiting, judgements(now, grown)
node = selected_node("by_hand.node", tree)
if node is None:
    node = waiting if waiting is not None else grown.nodes[-1] if grown.nodes else 0

with buttons:
    empty = not grown.moves
    st.button(_("Undo split"), icon=":material/undo:", on_click=grown.undo, disabled=empty)
    st.button(_("Start again"), on_click=grown.clear, disabled=empty)

with tree_side:
    signs = {"best": BEST, "tie": _("tie")}
    badges = {
        n: signs.get(v.outcome, _("worse")) for n, v in zip(grown.nodes, verdicts, strict=True)
    }
    selectable_tree("by_hand.node", tree, Marks(selected=node, badges=badges), height=430)
    standings(now, tree)
    if not len(now.dev):
        st.caption(_("This table has no dev rows. Figure 4.5 has some, or deal some out."))
        settings.deal_button()
    conflict_warning(now)
    if controls.toggle("by_hand.reveal", _("Show the algorithm's tree")):
        tree_view(now.full_tree, "rival", height=430)

with leaf_side:
    if verdicts and node != grown.nodes[-1]:
        say = st.success if verdicts[-1].outcome in signs else st.warning
        say(verdict_words(tree, verdicts[-1]))
        st.button(
            _("See the scores behind this"),
            type="tertiary",
            icon=":material/calculate:",
            on_click=session.update,
            args=({"by_hand.node": list(tree.path(grown.nodes[-1]))},),
        )
    if verdicts and waiting is None:
        finding(
            _(
                "No leaf is left to split. Your questions were as good as the algorithm's in "
                "{good} of {moves}.",
                good=sum(verdict.outcome in signs for verdict in verdicts),
                moves=len(verdicts),
            )
        )
    leaf = explained(tree, node)
    if leaf.stop != "open" and waiting is not None:
        st.button(
            _("Go to the next mixed leaf"),
            type="primary",
            on_click=session.update,
            args=({"by_hand.node": None},),
        )
    if leaf.stop == "open":
        st.markdown(node_heading(leaf))
        question_form(now, grown, leaf)
        node_rows(leaf, rows_high=10)
    else:
        node_details(tree, node)
