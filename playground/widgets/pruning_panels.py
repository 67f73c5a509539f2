"""The three trees of the pruning lesson, the logs, and one decision opened up."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from core.evaluation.capacity import row_losses
from core.tree.describing import condition, question, value_text
from core.tree.exporting.rules import clauses_at
from core.tree.pruning import Method, Pruning, trial_rows
from playground.figures import theme
from playground.figures.folding import BRANCHES, visible_nodes
from playground.figures.text import loss_text, loss_title, markdown_text, number, percent
from playground.figures.tree import Marks
from playground.language import _, language
from playground.widgets import controls, inputs
from playground.widgets.tree_view import tree_view
from playground.workspace import session
from playground.workspace.memo import memo
from playground.workspace.study import Study

LOG_LINES = 300
ROWS_LISTED = 500
ROW_HEIGHT = 28
# A longer path would be too small to read.
DEEPEST_DRAWN = 8


def pruning_titles() -> dict[str, str]:
    return {"none": _("Unpruned"), "pre": _("Pre-pruned"), "post": _("Post-pruned")}


def pruned(now: Study, tree: core.Tree, method: Method) -> Pruning:
    """`tree` is the visitor's, whole or cut."""
    key = (now.tree_key, tree.depth, now.loss)
    found = memo(
        f"{method}-pruning",
        key,
        lambda: core.prune(tree, now.dev, method, now.loss),
        busy=_("Pruning…"),
    )
    return replace(found, unpruned=tree)


def score_text(mean: float, rows: int, loss: str) -> str:
    """As the book does it: accuracy for classes, with the count behind it."""
    if loss != "zero_one":
        return number(mean)
    return f"{round((1 - mean) * rows):,}/{rows:,} = {percent(1 - mean)}"


def score_title(loss: str) -> str:
    return _("Accuracy") if loss == "zero_one" else loss_title(loss)


def place_text(tree: core.Tree, node: int) -> str:
    return " ∧ ".join(map(str, clauses_at(tree, node))) or _("the root node")


def class_text(now: Study, label: object) -> str:
    """An answer as the leaves spell it."""
    if not now.schema.classes and isinstance(label, float):
        return number(label)
    return now.words.leaves.get(str(label), value_text(label))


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
        def measure() -> dict[str, float]:
            return {name: core.mean_loss(t, rows, self.now.loss) for name, t in self.trees.items()}

        return memo(f"pruning {role}", self.key, measure, busy=_("Scoring the trees…"))

    def true_scores(self, field: core.MelonField) -> dict[str, str]:
        def measure() -> list[float]:
            trees = map(self.now.untranslated, self.trees.values())
            return [field.expected_loss(tree, self.now.loss) for tree in trees]

        losses = zip(self.trees, memo("pruning truth", (self.key, field), measure), strict=True)
        return {k: percent(1 - v) if self.now.schema.classes else number(v) for k, v in losses}


def three_trees(comparison: Comparison) -> None:
    now, trees = comparison.now, comparison.trees
    losses = comparison.losses("dev", now.dev)
    label = _("Dev accuracy") if now.loss == "zero_one" else _("Dev loss")
    widths = [max(_width(tree), 5) + 2 for tree in trees.values()]
    for column, (name, tree) in zip(st.columns(widths), trees.items(), strict=True):
        with column:
            size = _("Leaves: {count:,}", count=int(tree.is_leaf.sum()))
            st.markdown(
                f"**{pruning_titles()[name]}** &nbsp; :gray[{size}]  \n"
                f"{label} **{score_text(losses[name], len(now.dev), now.loss)}**"
            )
            _clickable_tree(comparison, name, tree)


def _width(tree: core.Tree) -> int:
    """Roughly how many boxes stand side by side."""
    return int(np.bincount(tree.nodes.depth[visible_nodes(tree)]).max()) + min(tree.depth, 4) // 2


def _clickable_tree(comparison: Comparison, name: str, tree: core.Tree) -> None:
    unpruned, method = comparison.unpruned, "pre" if name == "pre" else "post"
    log = comparison.prunings[method].log

    def original(node: int) -> int:
        return unpruned.node_at(tree.path(node)) or 0

    def open_decision(node: int) -> None:
        for step in np.flatnonzero(log["node"] == original(node)).tolist():
            _choose(method, step)

    leaves = [node for node in visible_nodes(tree) if tree.is_leaf[node] and name != "none"]
    badge = _("stop") if name == "pre" else _("cut")
    badges = {node: badge for node in leaves if not unpruned.is_leaf[original(node)]}
    tree_view(tree, f"pruning {name}", Marks(badges=badges), 410, open_decision, across=5)


def _choose(method: str, step: int) -> None:
    session.update({"pruning.method": method, "pruning.step": int(step) + 1})


def _method_titles() -> dict[str, str]:
    return {"pre": _("Pre-pruning"), "post": _("Post-pruning")}


def _outcome(pruning: Pruning, made: bool) -> str:
    if pruning.method == "pre":
        return _("Split") if made else _("Stop")
    return _("Cut") if made else _("Keep")


def decisions(comparison: Comparison, logs: DeltaGenerator, opened: DeltaGenerator) -> None:
    """Both logs, beside the decision that the visitor has opened."""
    with opened:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            method = controls.segments("pruning.method", _("Open a decision"), _method_titles())
            pruning = comparison.prunings[method]
            label, first_change = _("Decision number"), int(pruning.log["made"].argmax()) + 1
            last = len(pruning.log)
            step = controls.number("pruning.step", label, first_change, (1, last), width=150) - 1
        _decision(comparison, pruning, step)
    with logs:
        rules = {
            "pre": _("From the root down, split only if the dev score gets better."),
            "post": _("From the deepest nodes up, cut only if the dev score gets better."),
        }
        for name, title in _method_titles().items():
            st.markdown(f"**{title}** &nbsp; :gray[{rules[name]}]")
            _log(comparison, comparison.prunings[name], step if name == method else None)


def _last_step(tree: core.Tree, node: int) -> str:
    return f"… {condition(tree, node)}" if tree.nodes.depth[node] > 1 else place_text(tree, node)


def _log_table(now: Study, pruning: Pruning, lines: pd.DataFrame) -> pd.DataFrame:
    tree, rows = pruning.unpruned, len(now.dev)
    columns = {
        "#": lines.index + 1,
        _("Node"): [_last_step(tree, node) for node in lines["node"]],
        _("Question"): [question(tree, node) for node in lines["node"]],
        _("Before"): [score_text(loss, rows, now.loss) for loss in lines["before"]],
        _("If split") if pruning.method == "pre" else _("If cut"): [
            score_text(loss, rows, now.loss) for loss in lines["after"]
        ],
        _("Decision"): [_outcome(pruning, made) for made in lines["made"]],
    }
    return pd.DataFrame(columns)


def _log(comparison: Comparison, pruning: Pruning, opened: int | None) -> None:
    log, key = pruning.log, f"log:{pruning.method}"
    lines = log.loc[(log["after"] - log["before"]).abs().nlargest(LOG_LINES).index].sort_index()
    table = memo(
        key, (comparison.key, language()), lambda: _log_table(comparison.now, pruning, lines)
    )

    lit = np.where(lines.index == opened, f"background-color: {theme.tint(theme.DEV, 0.2)}", "")
    inputs.clickable_rows(
        key,
        table.style.apply(lambda _column: lit.tolist()),
        lambda row: _choose(pruning.method, lines.index[row]),
        comparison.key,
        hide_index=True,
        row_height=ROW_HEIGHT,
        height="content" if len(table) <= 8 else 270,
        column_config={"#": {"width": 40 + 12 * (len(log) > 999)}},
    )
    if len(log) > len(lines):
        st.caption(
            _(
                "Of {count:,} decisions, these {shown} had the most at stake. "
                "Any other opens by its number.",
                count=len(log),
                shown=len(lines),
            )
        )


def _decision(comparison: Comparison, pruning: Pruning, step: int) -> None:
    now, (node, before, after, made) = comparison.now, next(pruning.log[step:].itertuples(False))
    as_leaf, as_split = pruning.trial(step)
    here = as_split.node_at(pruning.unpruned.path(node)) or 0
    leaf_loss, split_loss = (before, after) if pruning.method == "pre" else (after, before)
    sentence = _(
        "At {place}: with the leaf {answer} the whole tree scores {leaf}, and with the question "
        "{question} it scores {split}.",
        place=markdown_text(place_text(as_split, here)),
        answer=markdown_text(class_text(now, as_split.label(here))),
        question=markdown_text(question(as_split, here)),
        leaf=score_text(leaf_loss, len(now.dev), now.loss),
        split=score_text(split_loss, len(now.dev), now.loss),
    )
    level = " " + _("An equal score changes nothing.") if before == after else ""
    st.markdown(f"**{_outcome(pruning, made)}** &nbsp; {sentence}{level}")

    def listed() -> tuple[pd.DataFrame, int]:
        rows, weights = trial_rows(pruning, step, now.dev)
        shown = rows.take(range(min(len(rows), ROWS_LISTED)))
        table = {_("Dev row"): shown.rows + 1, _("Weight"): weights[:ROWS_LISTED].round(3)}
        table[_("Actual")] = np.array([class_text(now, label) for label in shown.labels.tolist()])
        for title, tree in ((_("With the leaf"), as_leaf), (_("With the question"), as_split)):
            table[title] = np.array(_judged_answers(now, tree, shown))
        unneeded = [_("Weight")] if (weights == 1).all() else []
        return pd.DataFrame(table).drop(columns=unneeded), len(rows)

    table, count = memo("trial", (comparison.key, pruning.method, step, language()), listed)
    if count:
        st.dataframe(
            table, hide_index=True, row_height=ROW_HEIGHT, height="content" if count <= 5 else 190
        )
    if count > len(table):
        st.caption(_("The first {shown:,} of {count:,} rows.", shown=len(table), count=count))
    if not count:
        st.caption(_("No dev row reaches this node, so the score cannot change."))
    if as_split.nodes.depth[here] <= DEEPEST_DRAWN:
        lit = [*as_split.lineage(here), *as_split.children(here)[:BRANCHES]]
        tree_view(as_split, "pruning trial", Marks(selected=here, lit=lit), 420)


def _judged_answers(now: Study, tree: core.Tree, rows: core.Dataset) -> list[str]:
    answers = [class_text(now, label) for label in tree.predict(rows).tolist()]
    pairs = zip(answers, row_losses(tree, rows, now.loss), strict=True)
    if now.schema.classes:
        return [f"{'✗' if loss else '✓'} {answer}" for answer, loss in pairs]
    return [_("{answer} (loss {loss})", answer=a, loss=loss_text(v, now.loss)) for a, v in pairs]
