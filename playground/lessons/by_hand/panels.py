"""Choosing a question for a leaf, and how the visitor's tree stands beside the algorithm's."""

import pandas as pd
import streamlit as st

import core
from core import Question, Tree
from core.tree.explaining.explanation import Explanation
from core.tree.explaining.replay import after_splits, split_order
from playground.figures.text import loss_text, loss_titles, markdown_text
from playground.language import _
from playground.lessons.by_hand.moves import HandGrown, play
from playground.widgets import controls, inputs
from playground.widgets.node_arithmetic import branches, candidates_of, point_picker, score_sheet
from playground.widgets.translating import translated
from playground.workspace.memo import memo
from playground.workspace.study import Study

ATTRIBUTES_AS_BUTTONS = 8


def question_form(grown: HandGrown, leaf: Explanation) -> None:
    """Shows where a question would send the rows, but not its score."""
    names = leaf.tree.schema.names
    possible = {names[a]: a for a in leaf.rankings[leaf.scoring].possible}
    if len(possible) <= ATTRIBUTES_AS_BUTTONS:
        labels = {name: markdown_text(translated(name)) for name in possible}
        attribute = possible[controls.segments("by_hand.attribute", _("Ask about"), labels)]
    else:
        labels = {name: translated(name) for name in possible}
        attribute = possible[controls.select("by_hand.attribute", _("Ask about"), labels)]
    question = Question(attribute)
    if leaf.has_points(attribute):
        candidates = candidates_of(leaf, attribute, leaf.criterion(leaf.scoring))
        middle = Question(attribute, float(candidates.index[len(candidates) // 2]))
        question = point_picker("by_hand.point", leaf, middle, candidates)
    score_sheet("preview", branches(leaf.split(question).stump))
    with st.container(horizontal=True):
        inputs.button(
            _("Split on {question}", question=markdown_text(translated(names[attribute]))),
            play,
            grown.control,
            grown.move(leaf.node, question),
            name="split",
            type="primary",
            icon=":material/account_tree:",
        )
        best = grown.move(leaf.node, leaf.tied[0], helped=True)
        inputs.button(_("Let the algorithm choose"), play, grown.control, best, name="best split")


def standings(study: Study, mine: Tree) -> None:
    full, made = study.full_tree, len(split_order(mine))
    titles = loss_titles()
    sets = {titles["train"]: study.train, titles["dev"]: study.dev}

    def line(tree: Tree) -> list[str]:
        losses = [core.mean_loss(tree, rows, study.loss) for rows in sets.values()]
        texts = ["–" if pd.isna(loss) else loss_text(loss, study.loss) for loss in losses]
        return [f"{len(split_order(tree)):,}", *texts]

    title, key = full.settings.algorithm.title, (study.tree_key, study.loss)
    grown = memo("standing", key, lambda: line(full), busy=_("Scoring the rows…"))
    lines = {
        "**" + _("Your tree") + "**": [f"**{text}**" for text in line(mine)],
        _("{algorithm}, after as many splits", algorithm=title): line(after_splits(full, made)),
        _("{algorithm}, fully grown", algorithm=title): grown,
    }
    st.table(pd.DataFrame.from_dict(lines, orient="index", columns=[_("Splits"), *sets]))
