"""The visitor's tree after pruning, and the words that the book reports it in."""

import math
from dataclasses import replace

import core
from core.tree.describing import value_text
from core.tree.exporting.rules import clauses_at
from core.tree.pruning import Method, Pruning
from playground.figures.text import loss_title, number, percent
from playground.language import _
from playground.workspace.memo import memo
from playground.workspace.study import Study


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


def book_score_text(mean: float, rows: int, loss: str) -> str:
    """As the book does it: accuracy for classes, with the count behind it."""
    if loss != "zero_one":
        return number(mean)
    return f"{round((1 - mean) * rows):,}/{rows:,} = {percent(1 - mean)}"


def book_score_title(loss: str) -> str:
    return _("Accuracy") if loss == "zero_one" else loss_title(loss)


def place_text(tree: core.Tree, node: int) -> str:
    return " ∧ ".join(map(str, clauses_at(tree, node))) or _("the root node")


def class_text(now: Study, label: object) -> str:
    """An answer as the leaves spell it."""
    if not now.schema.classes and isinstance(label, float):
        return number(label)
    return now.words.leaves.get(str(label), value_text(label))


def spread_sample(rows: core.Dataset, most: int) -> core.Dataset:
    return rows.take(range(0, len(rows), math.ceil(len(rows) / most)))
