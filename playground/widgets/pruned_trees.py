"""The visitor's tree after pruning, and the words that the book reports it in."""

import core
from core.tree.exporting.rules import clauses_at
from core.tree.pruning import Method, Pruning
from playground.figures.text import loss_title, number, percent
from playground.language import _
from playground.widgets.translating import translated
from playground.workspace.memo import memo
from playground.workspace.study import Study


def pruning_titles() -> dict[str, str]:
    return {"none": _("Unpruned"), "pre": _("Pre-pruned"), "post": _("Post-pruned")}


def pruned(now: Study, tree: core.Tree, method: Method) -> Pruning:
    """`tree` is the visitor's, whole or cut."""
    key = (now.tree_key, tree.depth, now.loss)
    return memo(
        f"{method}-pruning",
        key,
        lambda: core.prune(tree, now.dev, method, now.loss),
        busy=_("Pruning…"),
    )


def book_score_text(mean: float, rows: int, loss: str) -> str:
    """As the book does it: accuracy for classes, with the count behind it."""
    if loss != "zero_one":
        return number(mean)
    return f"{round((1 - mean) * rows):,}/{rows:,} = {percent(1 - mean)}"


def book_score_title(loss: str) -> str:
    return _("Accuracy") if loss == "zero_one" else loss_title(loss)


def place_text(tree: core.Tree, node: int) -> str:
    return " ∧ ".join(map(str, clauses_at(translated(tree), node))) or _("the root node")
