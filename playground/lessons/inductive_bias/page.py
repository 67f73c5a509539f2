"""A tree asks about one feature at a time, and struggles when features act together."""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

import core
from core.induction.concepts import GOOD_ENOUGH, four_concepts, root_gains, rows_needed
from playground.figures.text import percent
from playground.language import _
from playground.lessons.inductive_bias import figures
from playground.widgets import controls, settings
from playground.widgets.charts import chart
from playground.widgets.node_arithmetic import arithmetic
from playground.widgets.node_details import explained
from playground.widgets.parts import example_button, finding, folded, try_this
from playground.widgets.tree_view import tree_view
from playground.workspace import session, sources
from playground.workspace.memo import long_run, memo
from playground.workspace.state import Workspace

REPEATS = 10
DOTS = r"\cdots"


def formula(concept: core.Concept) -> str:
    sign = r" \land " if concept.rule == "and" else r" \oplus "
    terms = [f"x_{i + 1}" for i in range(concept.relevant)]
    return f"$y = {sign.join(terms if len(terms) < 4 else [terms[0], DOTS, terms[-1]])}$"


@dataclass(frozen=True, eq=False)
class Trial:
    """ID3 on one sample. `scored` are the rows on which the root's `gains` are measured."""

    tree: core.Tree
    true_error: float
    scored: core.Dataset
    gains: pd.Series


def trial(concept: core.Concept, rows: int, seed: int, exact: bool) -> Trial:
    def run() -> Trial:
        tree = concept.tree(rows, seed)
        scored = concept.truth_table if exact else tree.train
        return Trial(tree, core.mean_loss(tree, concept.truth_table), scored, root_gains(scored))

    return memo("concept trials", (concept, rows, seed, exact), run, keep=4)


def one_rule(trials: dict[str, Trial], titles: dict[str, str]) -> None:
    with st.container(horizontal=True):
        name = controls.tabs("concepts.shown", _("Rule"), titles)
        outcome = trials[name]
        example_button(_("Make this my table"), partial(as_table, outcome.tree, titles[name]))
    tree_view(outcome.tree, "concept")
    root = explained(memo("concept stump", outcome, lambda: core.grow(outcome.scored, "id3", 1)), 0)
    if root.question:
        names = root.tree.schema.names
        features = {place: names[place] for place in root.rankings[root.scoring].possible}
        feature = controls.segments("concepts.feature", _("Attribute"), features)
        arithmetic(root, feature, root.scoring)


def card(name: str, title: str, concept: core.Concept, outcome: Trial, needed: str) -> None:
    st.markdown(f"**{title}** &nbsp; {formula(concept)}")
    chart(figures.gains_chart(name, outcome.gains, concept.relevant), f"gains {name}")
    lines = [
        _("Depth needed: **{depth}**", depth=concept.relevant),
        _("Depth that ID3 grew: **{depth}**", depth=outcome.tree.depth),
        _("Its true error: **{error}**", error=percent(outcome.true_error)),
        _("Rows to generalise: **{rows}**", rows=needed),
    ]
    st.markdown("  \n".join(lines))


def as_table(tree: core.Tree, title: str) -> Workspace:
    kinds = dict.fromkeys(tree.schema.names, "category")
    prefer = tuple(tree.schema.names[place] for place in tree.settings.prefer)
    same_tree = {"algorithm": "id3", "depth": None, "kinds": kinds, "prefer": prefer}
    return sources.all_training(sources.from_frame(tree.train.to_frame(), title, "y", **same_tree))


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        try_this(
            _(
                "A tree's bias is to ask about one feature at a time. Add distractors (**z**), "
                "which say nothing about the label, and see if it still finds the features that "
                "matter (**x**)."
            )
        )
        with settings.popover():
            exact = controls.toggle("concepts.exact", _("Gains on the whole truth table"))
            seed = controls.number("concepts.seed", _("Sample number"))
    first, second, third = st.columns(3, gap="large")
    with first:
        hint = _(
            "Features unrelated to the label, added to parity's k bits. The other rules get more, "
            "so that all have as many features."
        )
        distractors = controls.slider("concepts.distractors", _("Distractors"), help=hint)
    with second:
        hint = _("Parity is 1 when an odd number of its k bits are 1. With two bits it is XOR.")
        bits = controls.slider("concepts.bits", _("Parity bits, k"), help=hint)
    with third:
        rows = controls.slider("concepts.rows", _("Training rows"))

    session.show_aside(_("Rules on bits"))
    concepts = four_concepts(bits, distractors)
    titles = {
        "one": _("One feature"),
        "and": _("AND"),
        "xor": _("XOR"),
        "parity": _("{k}-bit parity", k=bits),
    }
    curves = {
        name: long_run(
            f"concept {name}",
            concept,
            _("Running {method}…", method=titles[name]),
            partial(concept.learning_curve, REPEATS),
            keep=8,
        )
        for name, concept in concepts.items()
    }
    trials = {name: trial(concept, rows, seed, exact) for name, concept in concepts.items()}
    needed = {
        name: f"{count:,}" if (count := rows_needed(curve)) else f"> {curve.index[-1]:,}"
        for name, curve in curves.items()
    }

    for name, column in zip(concepts, st.columns(4, border=True), strict=True):
        with column:
            card(name, titles[name], concepts[name], trials[name], needed[name])
    left, right = st.columns([2.2, 1], vertical_alignment="center")
    with left:
        chart(figures.curves_chart(curves, titles, rows), "concept curves")
    with right:
        finding(
            _(
                "Among {features} features, the tree learns one feature from about {one} rows and "
                "AND from {both}. XOR takes **{xor}** and parity **{parity}**: alone, none of "
                "their features says anything about the label, so the tree has to guess what to "
                "ask.",
                features=bits + distractors,
                one=needed["one"],
                both=needed["and"],
                xor=needed["xor"],
                parity=needed["parity"],
            )
        )
        st.caption(
            _(
                "True error is counted over all {inputs:,} possible inputs. Each curve is the "
                "mean of {repeats} samples, and has generalised once it is down to {error:.0%}. "
                "Ties between features are settled in a shuffled order.",
                inputs=len(concepts["one"].truth_table),
                repeats=REPEATS,
                error=GOOD_ENOUGH,
            )
        )

    folded(_("The trees, and the arithmetic of their gains"), one_rule, trials, titles)
