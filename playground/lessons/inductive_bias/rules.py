"""A tree asks about one feature at a time, and struggles when features act together."""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from core.induction.concepts import GOOD_ENOUGH, four_concepts, root_gains, rows_needed
from playground.figures.text import percent
from playground.language import _
from playground.lessons.inductive_bias import rule_figures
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
    rows = outcome.scored
    stump = memo("concept stump", (rows.digest, rows.schema), lambda: core.grow(rows, "id3", 1))
    root = explained(stump, 0)
    if root.question:
        names = root.tree.schema.names
        features = {place: names[place] for place in root.rankings[root.scoring].possible}
        feature = controls.segments("concepts.feature", _("Attribute"), features)
        arithmetic(root, feature, root.scoring)


def card(name: str, title: str, concept: core.Concept, outcome: Trial) -> None:
    meanings = {
        "one": _("Yes if x1 is 1"),
        "and": _("Yes if x1 and x2 are both 1"),
        "xor": _("Yes if x1 and x2 differ"),
        "parity": _("Yes if an odd number of the x are 1"),
    }
    st.markdown(f"**{title}**  \n{meanings[name]}")
    if outcome.true_error <= GOOD_ENOUGH:
        verdict = f":green-badge[:material/check: {_('Learned')}]"
    else:
        verdict = f":red-badge[:material/close: {_('Not learned')}]"
    error = _("True error: **{error}**", error=percent(outcome.true_error))
    st.markdown(f"{verdict} {error}")
    chart(rule_figures.gains_chart(name, outcome.gains, concept.relevant), f"gains {name}")
    depths = {"needed": concept.relevant, "grown": outcome.tree.depth}
    st.caption(_("Depth needed: {needed}. Depth grown: {grown}.", **depths))


def as_table(tree: core.Tree, title: str) -> Workspace:
    kinds = dict.fromkeys(tree.schema.names, "category")
    prefer = tuple(tree.schema.names[place] for place in tree.settings.prefer)
    same_tree = {"algorithm": "id3", "depth": None, "kinds": kinds, "prefer": prefer}
    return sources.all_training(sources.from_frame(tree.train.to_frame(), title, "y", **same_tree))


def rules_view(bar: DeltaGenerator) -> None:
    session.show_aside(_("Rules on bits"))
    with settings.popover(bar):
        hint = _("Parity is 1 when an odd number of its k bits are 1. With two bits it is XOR.")
        bits = controls.slider("concepts.bits", _("Parity bits, k"), help=hint)
        exact = controls.toggle("concepts.exact", _("Gains on the whole truth table"))
        seed = controls.number("concepts.seed", _("Sample number"))
    words, first, second = st.columns([2, 1, 1], gap="large", vertical_alignment="center")
    with words:
        try_this(
            _(
                "A tree tries to learn four rules. Only the **x** features matter; the **z** are "
                "distractors. Add rows until it learns all four."
            )
        )
    with first:
        rows = controls.slider("concepts.rows", _("Training rows"))
    with second:
        hint = _(
            "Features unrelated to the label, added to parity's k bits. The other rules get more, "
            "so that all have as many features."
        )
        distractors = controls.slider("concepts.distractors", _("Distractors"), help=hint)

    concepts = four_concepts(bits, distractors)
    titles = {
        "one": _("One feature"),
        "and": _("AND"),
        "xor": _("XOR"),
        "parity": _("{k}-bit parity", k=bits),
    }
    trials = {name: trial(concept, rows, seed, exact) for name, concept in concepts.items()}
    for name, column in zip(concepts, st.columns(4, border=True), strict=True):
        with column.container(gap="xsmall"):
            card(name, titles[name], concepts[name], trials[name])
    finding(
        _(
            "**A tree bets on features that help on their own**: it asks first about the tallest "
            "bar. In XOR and parity no feature helps alone, so the x look like distractors, and "
            "the tree needs far more rows."
        )
    )
    folded(_("How many rows does each rule need?"), learning_curves, concepts, titles, rows)
    folded(_("The trees, and the arithmetic of their gains"), one_rule, trials, titles)


def learning_curves(concepts: dict[str, core.Concept], titles: dict[str, str], rows: int) -> None:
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
    needed = {
        name: f"{count:,}" if (count := rows_needed(curve)) else f"> {curve.index[-1]:,}"
        for name, curve in curves.items()
    }
    left, right = st.columns([2.2, 1], vertical_alignment="center")
    with left:
        chart(rule_figures.curves_chart(curves, titles, rows), "concept curves")
    with right:
        finding(
            _(
                "Among {features} features, the tree learns one feature from about {one} rows and "
                "AND from {both}. XOR takes **{xor}** and parity **{parity}**: alone, none of "
                "their features says anything about the label, so the tree has to guess what to "
                "ask.",
                features=len(concepts["one"].truth_table.columns),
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
