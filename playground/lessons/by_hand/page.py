"""The visitor chooses each question, and learns how it compares with the algorithm's."""

import streamlit as st

from core.messages import N_
from core.tree.explaining.hand_choice import Judgement
from playground.figures.node_scores import BEST
from playground.figures.tree import Marks
from playground.language import _
from playground.lessons.by_hand.moves import HandGrown, hand_grown, judgements, take_back
from playground.lessons.by_hand.panels import question_form, standings
from playground.widgets import controls, inputs, settings
from playground.widgets.node_details import explained, node_details
from playground.widgets.node_rows import conflict_warning, node_rows
from playground.widgets.node_words import node_heading, verdict_words
from playground.widgets.parts import finding, roles_button, try_this
from playground.widgets.preset_buttons import figure_buttons
from playground.widgets.tree_view import selected_node, tree_view
from playground.workspace import session
from playground.workspace.study import Study, study

GOOD = ("best", "tie")
HELPED = N_("The algorithm chose this question for you.")


def show() -> None:
    now = study()
    tree_side, leaf_side = st.columns(2, gap="medium")

    with tree_side:
        figure_buttons("by_hand", only_trees=True)
        try_this(_("Click a leaf, then choose the question that best splits its rows."))
        buttons = st.container(horizontal=True, vertical_alignment="center")
    with buttons:
        settings.algorithm_picker()
        with settings.popover():
            settings.tree_settings(now)

    with leaf_side, st.spinner(_("Scoring the attributes…")):
        grown = hand_grown(now)
        verdicts = judgements(now, grown)
    node = selected_node("by_hand.node", grown.tree)
    if node is None:
        node = grown.waiting if grown.waiting is not None else grown.nodes[-1] if grown.nodes else 0

    with buttons:
        empty = not grown.moves
        inputs.button(
            _("Undo split"), lambda: take_back(study()), icon=":material/undo:", disabled=empty
        )
        controls.button(
            _("Start again"), {grown.control: None, "by_hand.node": None}, disabled=empty
        )

    made = zip(grown.nodes, grown.moves, verdicts, strict=True)
    own = {split: verdict for split, move, verdict in made if not move.helped}
    with tree_side:
        tree_panel(now, grown, own, node)
    with leaf_side:
        if grown.moves:
            last_move(grown, own, node)
        leaf_panel(grown, verdicts, node)


def tree_panel(now: Study, grown: HandGrown, own: dict[int, Judgement], node: int) -> None:
    """`own` has the nodes whose questions the visitor chose unaided."""
    signs = {"best": BEST, "tie": _("tie")}
    badges = {n: signs.get(verdict.outcome, _("worse")) for n, verdict in own.items()}
    badges = dict.fromkeys(grown.nodes, _("helped")) | badges

    def select(leaf: int) -> None:
        session.update({"by_hand.node": grown.tree.path(leaf)})

    tree_view(grown.tree, "by_hand.node", Marks(selected=node, badges=badges), 430, select)
    standings(now, grown.tree)
    if not len(now.dev):
        st.caption(_("This table has no dev rows. Open figure 4.5, or split some off."))
        roles_button()
    conflict_warning(now)
    if controls.toggle("by_hand.reveal", _("Show the algorithm's tree")):
        tree_view(now.full_tree, "rival", height=430)


def last_move(grown: HandGrown, own: dict[int, Judgement], node: int) -> None:
    if node != grown.nodes[-1]:
        if verdict := own.get(grown.nodes[-1]):
            say = st.success if verdict.outcome in GOOD else st.warning
            say(verdict_words(grown.tree, verdict))
        else:
            st.info(_(HELPED))
        scores = {"by_hand.node": grown.moves[-1].path}
        controls.button(
            _("See the scores behind this"), scores, type="tertiary", icon=":material/calculate:"
        )
    if grown.waiting is None:
        finding(
            _(
                "No leaf is left to split. Your questions were as good as the algorithm's in "
                "{good} of {moves}.",
                good=sum(verdict.outcome in GOOD for verdict in own.values()),
                moves=len(own),
            )
            if own
            else _("No leaf is left to split. Start again, and choose the questions yourself.")
        )


def leaf_panel(grown: HandGrown, verdicts: list[Judgement], node: int) -> None:
    tree, leaf = grown.tree, explained(grown.tree, node)
    if leaf.stop != "open" and grown.waiting is not None:
        controls.button(_("Go to the next mixed leaf"), {"by_hand.node": None}, type="primary")
    if leaf.stop == "open":
        st.markdown(node_heading(leaf))
        question_form(grown, leaf)
        node_rows(leaf, rows_high=10)
    elif node in grown.nodes and grown.moves[turn := grown.nodes.index(node)].helped:
        node_details(tree, node, f"{_(HELPED)} {verdict_words(tree, verdicts[turn])}")
    else:
        node_details(tree, node)
