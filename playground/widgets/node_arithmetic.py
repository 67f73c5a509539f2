"""One score opened: its branches, its formula, and the other thresholds it could have had."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from core import Question, Tree
from core.tree.explaining.explanation import RATIO, Explanation
from core.tree.explaining.splits import question_at
from playground.browser import component
from playground.figures import node_scores
from playground.figures.node_formulas import formula
from playground.language import _
from playground.widgets import inputs
from playground.widgets.charts import chart
from playground.widgets.node_words import question_words, scoring_titles
from playground.widgets.translating import class_names, translated
from playground.workspace import session
from playground.workspace.memo import memo

POINTS_ON_A_SLIDER = 200


def node_key(tree: Tree, node: int) -> tuple:
    """Stays the same while the node's rows and question do, whatever happens elsewhere."""
    way = tuple(question_at(tree, above) for above in tree.lineage(node))
    return tree.train.digest, tree.schema, tree.settings, way, tree.path(node)


def candidates_of(node: Explanation, attribute: int, criterion: str) -> pd.Series:
    key = (node_key(node.tree, node.node), attribute, criterion)
    return memo("candidates", key, lambda: node.candidates(attribute, criterion), keep=2)


def point_picker(name: str, node: Explanation, start: Question, candidates: pd.Series) -> Question:
    """Choose among an attribute's thresholds or categories. Another `start` resets the choice."""
    schema, points = translated(node.tree.schema), candidates.index.to_numpy()
    context = f"{node.tree.path(node.node)} {start.attribute} {start.point} {len(points)}"
    picked_for, wanted = session.current().get(name, (None, None))
    wanted = wanted if picked_for == context else start.point or 0
    # Halved, so that the farthest points do not overflow.
    point = float(points[abs(points / 2 - wanted / 2).argmin()])

    def choose(value: float) -> None:
        session.update({name: (context, value)})

    if len(points) == 1:
        return Question(start.attribute, point)
    is_numeric = schema.attributes[start.attribute].is_numeric
    if is_numeric and len(points) > POINTS_ON_A_SLIDER:
        label = _("Threshold (the nearest of {count:,} candidates is taken)", count=len(points))
        span = None, None, node_scores.threshold_step(points)
        inputs.number(name, label, point, choose, span, format="%g")
    else:
        options = node_scores.point_texts(schema, start.attribute, [*map(float, points)])
        if is_numeric:
            inputs.steps(name, _("Threshold"), options, point, choose)
        else:
            inputs.select(name, _("Category"), options, point, choose)
    return Question(start.attribute, point)


def branches(stump: Tree, heading: str = "", remark: str = "") -> str:
    """The histogram of a question, for a `score_sheet`."""
    return node_scores.histogram(
        translated(stump), class_names(stump.schema), translated(heading), remark
    )


def arithmetic(node: Explanation, attribute: int, scoring: str) -> None:
    criterion, titles = node.criterion(scoring), scoring_titles()
    question = best = node.rankings[scoring].questions[attribute]
    heading = st.empty()
    if best.point is not None:
        own = node.question
        by_hand = node.tree.settings.only_asked and own and own.attribute == attribute
        candidates = candidates_of(node, attribute, criterion)
        numeric = node.tree.schema.attributes[attribute].is_numeric
        picture = st.container()
        question = point_picker("node.point", node, own if own and by_hand else best, candidates)
        if numeric and question.point is not None:
            with picture:
                name = translated(node.tree.schema.names[attribute])
                points = best.point, question.point
                chart(
                    node_scores.threshold_chart(candidates, *points, name, titles[criterion]),
                    "sweep",
                )
                if len(candidates) > node_scores.THRESHOLDS_DRAWN:
                    st.caption(_("The line is a sample of the candidates; all were scored."))
                if scoring == RATIO:
                    st.caption(_("The threshold is chosen by gain; only then is the ratio taken."))
    heading.markdown(f"**{titles[scoring]}** · {question_words(node.tree, question)}")
    split = node.split(question)
    score_sheet("branches", branches(split.stump))
    st.latex(formula(node, split, scoring))
    if node.known_shares[attribute] < 1:
        st.caption(
            _(
                "$D$ is the node, and $\\tilde D$ its rows that have a value. The others go down "
                "every branch, with their weight shared out in proportion."
            )
        )


def score_sheet(name: str, markup: str, on_pick: Callable[[str], None] | None = None) -> None:
    """`markup` is trusted. `on_pick` gets the `data-pick` of a clicked button."""
    token = on_pick and session.listen(f"sheet {name}", on_pick, markup)
    component("sheet", f"sheet:{name}", {"markup": markup, "token": token})
