"""Unpruned, pre-pruned and post-pruned trees side by side (Zhou 4.3)."""

import pandas as pd
import streamlit as st

from core.data.sampling import sample_rows
from playground.books.presets import PRESETS
from playground.figures.text import role_titles
from playground.language import _
from playground.lessons.pruning.comparison import Comparison, three_trees
from playground.lessons.pruning.decision_log import decisions
from playground.widgets import controls, settings
from playground.widgets.field import harvest_offer
from playground.widgets.parts import does_not_suit, finding, roles_button, try_this
from playground.widgets.pruned_trees import (
    book_score_text,
    book_score_title,
    pruned,
    pruning_titles,
)
from playground.widgets.sealing import test_is_open
from playground.widgets.tree_view import depth_slider
from playground.workspace.study import Study, study

TRAIN_ROWS_SCORED = 10_000


def show() -> None:
    now = study()
    examples = {_("Open the book's melons"): PRESETS["4.5"].make, **harvest_offer()}
    if not len(now.dev):
        does_not_suit(
            _("Pruning needs dev rows. Give some rows the role “dev”."), examples, offer_roles=True
        )

    with st.container(horizontal=True, vertical_alignment="center"):
        try_this(_("Click a node, or a line of the log, to see why it was cut or kept."))
        st.space("stretch")
        settings.algorithm_picker()
        with settings.popover():
            settings.tree_settings(now)
            limited = controls.toggle("pruning.limited", _("Limit the depth first"))
    if limited:
        depth_slider(now)

    tree = now.tree if limited else now.full_tree
    if len(tree) == 1:
        does_not_suit(_("This tree is a single leaf, so there is nothing to prune."), examples)
    comparison = Comparison(
        now, {"pre": pruned(now, tree, "pre"), "post": pruned(now, tree, "post")}
    )
    three_trees(comparison)

    dev = comparison.losses("dev", now.dev)
    leaves = {name: int(one.is_leaf.sum()) for name, one in comparison.trees.items()}
    scores = {name: book_score_text(loss, len(now.dev), now.loss) for name, loss in dev.items()}
    sentence = _(
        "With {all:,} leaves the tree scores {none} on the dev rows. Pre-pruning keeps {early:,} "
        "and scores {pre}; post-pruning keeps {late:,} and scores {post}.",
        all=leaves["none"],
        early=leaves["pre"],
        late=leaves["post"],
        **scores,
    )
    if dev["pre"] > dev["post"]:
        sentence += " " + _("Pre-pruning looks only one split ahead, so it can stop too soon.")
    left, right = st.columns([1.15, 1])
    with left:
        finding(sentence)
    warning = _(
        "The pruned trees' dev scores are optimistic: those very rows chose the cuts. Only rows "
        "that played no part, the test set, give an honest score."
    )
    true = comparison.true_scores(now.field) if now.field else {}
    if true:
        warning += " " + _("Over the whole field they score {pre} and {post}.", **true)
    right.warning(warning, icon=":material/visibility:")

    left, right = st.columns([1.15, 1])
    decisions(comparison, left, right)

    with left:
        other_rows(comparison, true)
        use_buttons(now, limited)


def other_rows(comparison: Comparison, true: dict[str, str]) -> None:
    now = comparison.now
    st.markdown("**" + _("Does the gain hold on other rows?") + "**")
    sets = {"train": sample_rows(now.train, TRAIN_ROWS_SCORED), "dev": now.dev}
    if not len(now.test):
        st.caption(
            _("This table has no test rows. Split some off, or harvest melons from the field.")
        )
    elif test_is_open(now, comparison.trees.values(), "pruning"):
        sets["test"] = now.test
    table = {book_score_title(now.loss): list(pruning_titles().values())}
    for role, rows in sets.items():
        losses = comparison.losses(role, rows).values()
        table[role_titles()[role]] = [book_score_text(loss, len(rows), now.loss) for loss in losses]
    if true:
        table[_("Whole field")] = list(true.values())
    st.dataframe(pd.DataFrame(table), hide_index=True, row_height=28)
    if len(sets["train"]) < len(now.train):
        st.caption(_("The training scores use a sample of the rows."))


def use_buttons(now: Study, limited: bool) -> None:
    with st.container(horizontal=True):
        for name, label in (
            ("pre", _("Use the pre-pruned tree")),
            ("post", _("Use the post-pruned tree")),
        ):
            depth = now.settings.depth if limited else None
            chosen = {"using.model": "slider", "using.pruning": name, "depth": depth}
            controls.button(label, chosen, "using", icon=":material/park:")
        hint = _("CART's cost-complexity pruning gives a tree of as few leaves as you ask for.")
        extras = {"icon": ":material/content_cut:", "help": hint}
        controls.button(_("Prune to a few leaves"), {"recipe.view": "final"}, "recipe", **extras)
        if not len(now.test):
            roles_button()
