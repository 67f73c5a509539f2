"""The logs of both prunings, and one decision opened up."""

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from core.evaluation.capacity import row_losses
from core.tree.describing import condition, question
from core.tree.pruning import Pruning, trial_rows
from playground.figures import theme
from playground.figures.text import loss_text, markdown_text
from playground.figures.tree import Marks
from playground.language import _
from playground.lessons.pruning.comparison import Comparison, open_decision
from playground.widgets import controls, inputs
from playground.widgets.parts import first_rows_note
from playground.widgets.pruned_trees import book_score_text, place_text
from playground.widgets.translating import answer_name, answer_names, translated
from playground.widgets.tree_view import tree_view
from playground.workspace.memo import worded
from playground.workspace.study import Study

LOG_LINES = 300
ROWS_LISTED = 500
ROW_HEIGHT = 28
BRANCHES_LIT = 12
# A longer path would be too small to read.
DEEPEST_DRAWN = 8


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
    return (
        f"… {condition(translated(tree), node)}"
        if tree.nodes.depth[node] > 1
        else place_text(tree, node)
    )


def _log_table(now: Study, pruning: Pruning, lines: pd.DataFrame) -> pd.DataFrame:
    tree, rows = pruning.unpruned, len(now.dev)
    columns = {
        "#": lines.index + 1,
        _("Node"): [_last_step(tree, node) for node in lines["node"]],
        _("Question"): [question(translated(tree), node) for node in lines["node"]],
        _("Before"): [book_score_text(loss, rows, now.loss) for loss in lines["before"]],
        _("If split") if pruning.method == "pre" else _("If cut"): [
            book_score_text(loss, rows, now.loss) for loss in lines["after"]
        ],
        _("Decision"): [_outcome(pruning, made) for made in lines["made"]],
    }
    return pd.DataFrame(columns)


def _log(comparison: Comparison, pruning: Pruning, opened: int | None) -> None:
    log, key = pruning.log, f"log:{pruning.method}"
    lines = log.loc[(log["after"] - log["before"]).abs().nlargest(LOG_LINES).index].sort_index()
    table = worded(key, comparison.key, lambda: _log_table(comparison.now, pruning, lines))

    lit = np.where(lines.index == opened, f"background-color: {theme.tint(theme.DEV, 0.2)}", "")
    inputs.clickable_rows(
        key,
        table.style.apply(lambda _column: lit.tolist()),
        lambda row: open_decision(pruning.method, lines.index[row]),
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
        answer=markdown_text(answer_name(now.schema, as_split.label(here))),
        question=markdown_text(question(translated(as_split), here)),
        leaf=book_score_text(leaf_loss, len(now.dev), now.loss),
        split=book_score_text(split_loss, len(now.dev), now.loss),
    )
    level = " " + _("An equal score changes nothing.") if before == after else ""
    st.markdown(f"**{_outcome(pruning, made)}** &nbsp; {sentence}{level}")

    def listed() -> tuple[pd.DataFrame, int]:
        rows, weights = trial_rows(pruning, step, now.dev)
        shown = rows.take(range(min(len(rows), ROWS_LISTED)))
        table = {_("Dev row"): shown.rows + 1, _("Weight"): weights[:ROWS_LISTED].round(3)}
        table[_("Actual")] = np.array(answer_names(now.schema, shown.labels.tolist()))
        for title, tree in ((_("With the leaf"), as_leaf), (_("With the question"), as_split)):
            table[title] = np.array(_judged_answers(now, tree, shown))
        unneeded = [_("Weight")] if (weights == 1).all() else []
        return pd.DataFrame(table).drop(columns=unneeded), len(rows)

    table, count = worded("trial", (comparison.key, pruning.method, step), listed)
    if count:
        st.dataframe(
            table, hide_index=True, row_height=ROW_HEIGHT, height="content" if count <= 5 else 190
        )
    first_rows_note(len(table), count)
    if not count:
        st.caption(_("No dev row reaches this node, so the score cannot change."))
    if as_split.nodes.depth[here] <= DEEPEST_DRAWN:
        lit = [*as_split.lineage(here), *as_split.children(here)[:BRANCHES_LIT]]
        tree_view(as_split, "pruning trial", Marks(selected=here, lit=lit), 420)


def _judged_answers(now: Study, tree: core.Tree, rows: core.Dataset) -> list[str]:
    answers = answer_names(now.schema, tree.predict(rows).tolist())
    pairs = zip(answers, row_losses(tree, rows, now.loss), strict=True)
    if now.schema.classes:
        return [f"{'✗' if loss else '✓'} {answer}" for answer, loss in pairs]
    return [_("{answer} (loss {loss})", answer=a, loss=loss_text(v, now.loss)) for a, v in pairs]
