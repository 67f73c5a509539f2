"""Why a node asks what it asks."""

import streamlit as st

import core
from core import Tree
from core.tree.describing import question
from core.tree.explaining.explanation import RATIO, Explanation
from core.tree.settings import Path
from playground.books import misprints
from playground.figures import node_scores
from playground.figures.text import markdown_text
from playground.language import _
from playground.widgets import controls, inputs
from playground.widgets.node_arithmetic import arithmetic, branches, node_key, score_sheet
from playground.widgets.node_rows import node_rows
from playground.widgets.node_words import (
    ITEMS_LISTED,
    listing,
    node_heading,
    question_words,
    scoring_titles,
    why,
    why_pruned,
)
from playground.widgets.translating import translated
from playground.workspace import session
from playground.workspace.memo import memo
from playground.workspace.study import study

HISTOGRAMS_SHOWN = 12


def explained(tree: Tree, node: int) -> Explanation:
    key, busy = node_key(tree, node), _("Scoring the attributes…")
    return memo("explanation", key, lambda: core.explain(tree, node), keep=2, busy=busy)


def open_node(path: Path) -> None:
    session.visit().scratch["open node"] = session.current().identity, path


def node_dialog(tree: Tree, pruned: Tree | None = None) -> None:
    """The node that `open_node` was given, until it is closed. `pruned` is what is on the page."""
    scratch = session.visit().scratch
    made_on, path = scratch.get("open node", (None, ()))
    node = tree.node_at(path) if made_on == session.current().identity else None
    if node is None:
        scratch.pop("open node", None)
        return
    dialog = st.dialog(
        _("Inside this node"), width="large", on_dismiss=lambda: scratch.pop("open node", None)
    )(node_details)
    # Pruning renumbers the nodes, and a question's scores belong to the tree as it was grown.
    leaf = pruned.node_at(path) if pruned else None
    if pruned and leaf is not None and pruned.is_leaf[leaf] and not tree.is_leaf[node]:
        dialog(pruned, leaf, why_pruned(pruned, leaf, question(translated(tree), node)))
    else:
        dialog(tree, node)


def node_details(tree: Tree, node: int, sentence: str | None = None) -> None:
    """For a dialog, or a column beside the tree. At most one a page.

    `sentence` says why the node is as it is, where the tree alone cannot tell.
    """
    details = explained(tree, node)
    st.markdown(node_heading(details))
    with st.spinner(_("Scoring the attributes…")):
        sentence = sentence or why(details)
    tie = details.question and len(details.tied) > 1
    (st.warning if tie else st.info)(sentence, icon=":material/balance:" if tie else None)
    for note in misprints.node_notes(study(), tree).get(node, ()):
        st.caption(f"{node_scores.FOOTNOTE} {_(note)}")

    views = {"scores": _("Scores"), "histograms": _("Histograms"), "rows": _("Rows")}
    view = "rows"
    if details.rankings:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            view = controls.tabs("node.view", _("Show"), views)
            if not tree.settings.only_asked:
                _other_choices(details)
    if view == "scores":
        _scores(details)
    elif view == "histograms":
        _histograms(details)
    elif len(details.rows):
        node_rows(details)


def _other_choices(node: Explanation) -> None:
    """Buttons that decide a tie the other way, or hand the decision back to the rules."""
    if node.question is None:
        return
    tree = node.tree
    path = tree.path(node.node)
    others = [other for other in node.tied if other.attribute != node.question.attribute]
    for other in others[:ITEMS_LISTED]:
        label = _("Ask {question} instead", question=question_words(tree, other))
        name = tree.schema.names[other.attribute]
        choice = None if other == node.tied[0] else name
        inputs.button(label, _decide_tie, path, choice, icon=":material/swap_horiz:")


def _decide_tie(path: Path, name: str | None) -> None:
    # Choices further down were made for rows that will no longer go there.
    asked = [(p, n) for p, n in session.current().settings.asked if p[: len(path)] != path]
    session.update({"asked": (*asked, (path, name)) if name else tuple(asked)})


def _scores(node: Explanation) -> None:
    now, names = study(), node.tree.schema.names
    here = list(node.tree.path(node.node))
    ranking, listed = node.rankings[node.scoring], node_scores.listed_attributes(node)
    opened = (node.question or node.tied[0]).attribute, node.scoring
    match now.workspace.get("node.opened"):
        case [[*path], str(name), str(scoring)] if path == here and scoring in node.rankings:
            by_name = {names[attribute]: attribute for attribute in listed}
            opened = by_name.get(name, opened[0]), scoring

    def pick(cell: str) -> None:
        attribute, scoring = cell.split()
        session.update({"node.opened": [here, names[int(attribute)], scoring]})

    notes = misprints.score_notes(now, node)
    schema = translated(node.tree.schema)
    score_sheet(
        "scores", node_scores.score_table(node, schema, scoring_titles(), opened, notes), pick
    )
    if opened[1] == "gini" and (node.known_shares < 1).any():
        _gini_drops(node, listed)
    legend = [_("Click a score for its formula"), f"{node_scores.BEST} " + _("Best")]
    if RATIO in node.rankings and node.rankings[RATIO].below_average[listed].any():
        average = node_scores.score_text(node.rankings[RATIO].average_gain, RATIO)
        text = _("Gain below the average of {gain}, so C4.5 passes it over", gain=average)
        legend.append(f"{node_scores.BELOW_AVERAGE} {text}")
    if unlisted := len(ranking.possible) - len(listed):
        legend.append(_("Weaker attributes not shown: {count:,}", count=unlisted))
    if unable := sorted(set(range(len(names))) - set(ranking.possible)):
        words = listing([markdown_text(schema.names[attribute]) for attribute in unable])
        legend.append(_("Cannot split these rows: {names}", names=words))
    footnotes = [f"{node_scores.FOOTNOTE} {_(note)}" for note in notes.values()]
    st.caption("  \n".join([" · ".join(legend), *footnotes]))
    arithmetic(node, *opened)


def _gini_drops(node: Explanation, listed: list[int]) -> None:
    """Equation 4.12 with the Gini value in place of the entropy (exercise 4.9)."""
    names, drops = translated(node.tree.schema).names, node.rankings["gini"].gains
    scores = [
        f"{markdown_text(names[a])} **{node_scores.score_text(max(drops[a], 0), 'gini')}**"
        for a in listed
    ]
    st.markdown(_("ρ × Gini drop, where the highest wins: {scores}.", scores=listing(scores)))


def _histograms(node: Explanation) -> None:
    scoring = "majority" if "majority" in node.rankings else "squared"
    ranking, listed = node.rankings[scoring], node_scores.listed_attributes(node)
    whole = node.weights.sum()
    drawn = []
    for attribute in listed[:HISTOGRAMS_SHOWN]:
        remark = node_scores.score_text(ranking.scores[attribute], scoring)
        if scoring == "majority":
            remark += f" / {node_scores.score_text(whole, scoring)}"
        remark += f" {node_scores.BEST}" * (attribute in ranking.winners)
        stump = node.split(ranking.questions[attribute]).stump
        drawn.append(branches(stump, stump.attribute(0).name, remark))
    score_sheet("histograms", f'<div class="histograms">{"".join(drawn)}</div>')
    if scoring == "majority":
        st.caption(
            _("CIML's score: guess the majority on each branch, and count the rows you get right.")
        )
    else:
        st.caption(_("The score is the squared error left when each branch answers with its mean."))
    if len(listed) > len(drawn):
        count = len(ranking.possible) - len(drawn)
        st.caption(_("Weaker attributes not shown: {count:,}", count=count))
