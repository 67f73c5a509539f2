"""The unpruned, the pre-pruned and the post-pruned tree, side by side."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

import core
from core.tree.pruning import Pruning
from playground.figures.folding import visible_nodes
from playground.figures.text import number, percent
from playground.figures.tree import Marks
from playground.language import _
from playground.widgets.pruned_trees import book_score_text, pruning_titles
from playground.widgets.tree_view import tree_view
from playground.workspace import session
from playground.workspace.memo import memo
from playground.workspace.study import Study

PAGE_WIDTH = 1190


@dataclass(frozen=True)
class Comparison:
    now: Study
    prunings: dict[str, Pruning]

    @property
    def unpruned(self) -> core.Tree:
        return self.prunings["pre"].unpruned

    @property
    def trees(self) -> dict[str, core.Tree]:
        return {"none": self.unpruned} | {name: p.tree for name, p in self.prunings.items()}

    @property
    def key(self) -> tuple:
        return (self.now.tree_key, self.unpruned.depth, self.now.loss)

    def losses(self, role: str, rows: core.Dataset) -> dict[str, float]:
        def compute() -> dict[str, float]:
            return {name: core.mean_loss(t, rows, self.now.loss) for name, t in self.trees.items()}

        return memo(f"pruning {role}", self.key, compute, busy=_("Scoring the trees…"))

    def true_scores(self, field: core.MelonField) -> dict[str, str]:
        def compute() -> list[float]:
            return [field.expected_loss(tree, self.now.loss) for tree in self.trees.values()]

        losses = zip(self.trees, memo("pruning truth", (self.key, field), compute), strict=True)
        return {k: percent(1 - v) if self.now.schema.classes else number(v) for k, v in losses}


def three_trees(comparison: Comparison) -> None:
    now, trees = comparison.now, comparison.trees
    losses = comparison.losses("dev", now.dev)
    label = _("Dev accuracy") if now.loss == "zero_one" else _("Dev error")
    widths = [_width(tree) for tree in trees.values()]
    for column, (name, tree) in zip(st.columns(widths), trees.items(), strict=True):
        with column:
            size = _("Leaves: {count:,}", count=int(tree.is_leaf.sum()))
            st.markdown(
                f"**{pruning_titles()[name]}** &nbsp; :gray[{size}]  \n"
                f"{label} **{book_score_text(losses[name], len(now.dev), now.loss)}**"
            )
            _clickable_tree(comparison, name, tree, PAGE_WIDTH * _width(tree) // sum(widths))


def _width(tree: core.Tree) -> int:
    """Its share of the page: roughly how many boxes stand side by side, and a margin."""
    return int(np.clip(np.bincount(tree.nodes.depth).max() + min(tree.depth, 4) // 2, 5, 10)) + 2


def _clickable_tree(comparison: Comparison, name: str, tree: core.Tree, width: int) -> None:
    unpruned, method = comparison.unpruned, "pre" if name == "pre" else "post"
    log = comparison.prunings[method].log

    def original(node: int) -> int:
        return unpruned.node_at(tree.path(node)) or 0

    def clicked(node: int) -> None:
        for step in np.flatnonzero(log["node"] == original(node)).tolist():
            open_decision(method, step)

    leaves = [node for node in visible_nodes(tree) if tree.is_leaf[node] and name != "none"]
    badge = _("stop") if name == "pre" else _("cut")
    badges = {node: badge for node in leaves if not unpruned.is_leaf[original(node)]}
    tree_view(tree, f"pruning {name}", Marks(badges=badges), 410, clicked, width)


def open_decision(method: str, step: int) -> None:
    session.update({"pruning.method": method, "pruning.step": int(step) + 1})
