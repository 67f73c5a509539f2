"""Two experiments of the book's: the row numbers as an attribute, and the criteria compared."""

from functools import partial

import pandas as pd
import streamlit as st

from core.tree.explaining.explanation import RATIO
from core.tree.explaining.replay import compare_criteria
from playground.books import presets
from playground.figures.node_scores import score_text
from playground.figures.text import markdown_text, percent
from playground.language import _
from playground.widgets import controls, inputs
from playground.widgets.node_details import explained
from playground.widgets.node_words import question_words, scoring_titles
from playground.widgets.translating import translated
from playground.workspace import session
from playground.workspace.memo import long_run
from playground.workspace.study import Study


def identifier_toggle(study: Study) -> None:
    if name := presets.identifier(study.workspace):

        def switch(used: bool) -> None:
            session.change(partial(presets.with_identifier, used=used))

        label = _("Put {column} back in", column=markdown_text(translated(name)))
        inputs.toggle("identifier", label, name not in study.settings.ignore, switch)


def identifier_finding(study: Study) -> None:
    """What the row numbers do to information gain and to the gain ratio at the root."""
    name = presets.identifier(study.workspace)
    if name is None or name not in study.schema.names:
        return
    root, attribute = explained(study.full_tree, 0), study.schema.index(name)
    gains, ratios = root.rankings.get("entropy"), root.rankings.get(RATIO)
    if not (gains and ratios and attribute in gains.winners) or root.has_points(attribute):
        return
    if len(pd.unique(study.train.columns[attribute])) < len(study.train):
        return
    sentence = _(
        "**Gain is fooled.** {column} gives each row a branch of its own, so its gain of {gain} "
        "cannot be beaten, yet it says nothing about a new row. The gain ratio divides by "
        "IV = {value}, which leaves {ratio}.",
        column=markdown_text(translated(name)),
        gain=score_text(gains.scores[attribute], RATIO),
        value=score_text(root.split(gains.questions[attribute]).intrinsic_value, RATIO),
        ratio=score_text(ratios.scores[attribute], RATIO),
    )
    winner = ratios.winners[0]
    if winner == attribute:
        ending = _(
            "On these rows that is not enough: it wins by gain ratio too. "
            "The penalty grows with the number of rows: try figure 4.4."
        )
    else:
        ending = _(
            "So {question} wins instead, with {ratio}.",
            question=question_words(study.full_tree, ratios.questions[winner]),
            ratio=score_text(ratios.scores[winner], RATIO),
        )
    st.info(f"{sentence} {ending}", icon=":material/tag:")


def criteria_comparison(study: Study) -> None:
    if not study.schema.classes or not controls.toggle(
        "growing.compare", _("Compare the criteria")
    ):
        return
    tree, label = study.full_tree, _("Growing a tree by each criterion…")
    table = long_run("criteria", study.tree_key, label, partial(compare_criteria, tree, study.dev))
    lines = {
        _("First question"): [question_words(tree, q) if q else "–" for q in table["root"]],
        _("Splits"): table["splits"],
        _("Depth"): table["depth"].astype(str) + table["stopped"].map({True: "+", False: ""}),
        _("Splits with a tie"): table["ties"],
        _("Splits that fix no error"): table["idle"],
        _("Train error"): table["train"].map(percent),
    }
    if len(study.dev):
        lines[_("Dev error")] = table["dev"].map(percent)
    st.table(pd.DataFrame(lines).astype(str).rename(index=scoring_titles()).T)
    if table["stopped"].any():
        st.caption(_("A tree with + was stopped at that depth, and measured as it stood."))
    st.caption(
        _(
            "The majority-vote count picks the split with the lowest train error. It cannot see a "
            "branch grow purer until its majority flips, so it often ties and chooses blindly."
        )
    )
