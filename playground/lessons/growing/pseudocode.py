"""Both books' algorithms in our own words, and the lines that one node's call runs."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from core import Tree
from core.tree.describing import condition, value_text
from core.tree.explaining.calls import Trace
from core.tree.explaining.explanation import Explanation
from core.tree.explaining.hand_choice import judge
from core.tree.explaining.schedule import waiting_nodes
from core.tree.forks import WHICH
from playground.figures.node_scores import score_text
from playground.figures.text import number, shorten
from playground.language import _
from playground.widgets.node_words import ITEMS_LISTED, listing, scoring_titles
from playground.widgets.translating import answer_name, translated

LONGEST_WORDS = 28
BRANCHES_NAMED = 4


class Line(NamedTuple):
    """`number` is the book's. Its lines that only close a block are left out."""

    number: str
    indent: int
    text: str


@dataclass(frozen=True)
class Listing:
    """Plain text. `lit` and `notes` go by line number, and the heading's number is ""."""

    lines: list[Line]
    lit: Collection[str] = ("",)
    notes: Mapping[str, str] = field(default_factory=dict)
    remark: str = ""


def zhou(node: Explanation, has_begun: bool) -> Listing:
    """Figure 4.2. It also returns at line 12, which would skip the values that are left."""
    majority = _("D's majority class") if node.tree.schema.classes else _("D's mean")
    lines = [
        Line("", 0, _("TreeGenerate(rows D, attributes A)")),
        Line("1", 0, _("make a node")),
        Line("2", 0, _("if all of D has the same label:")),
        Line("3", 1, _("return a leaf with that label")),
        Line("5", 0, _("if A is empty, or D's rows are alike on A:")),
        Line("6", 1, _("return a leaf with {answer}", answer=majority)),
        Line("8", 0, _("a* ← the best attribute in A")),
        Line("9", 0, _("for each value v of a*:")),
        Line("10", 1, _("add a branch; Dᵥ ← the rows with a* = v")),
        Line("11", 1, _("if Dᵥ is empty:")),
        Line("12", 2, _("end it in a leaf with {answer}", answer=majority)),
        Line("13", 1, _("else:")),
        Line("14", 2, _("continue it with TreeGenerate(Dᵥ, A − a*)")),
    ]
    if not has_begun:
        return Listing(lines)
    tree, here = translated(node.tree), node.node
    if node.stop == "empty":
        notes = {"10": branch_words(tree, here), "11": _("yes"), "12": _answer(node)}
        return Listing(lines, ("11", "12"), notes)
    if node.stop == "pure":
        return Listing(lines, ("2", "3"), {"2": _("yes"), "3": _answer(node)})
    if node.stop:
        return Listing(lines, ("5", "6"), {"2": _("no"), "5": _stop(node), "6": _answer(node)})
    notes = {"2": _("no"), "5": _("no"), "8": _best(node), "9": _values(tree, here)}
    notes |= {"10": _sizes(tree, here), "14": _kept(tree, here)}
    return Listing(lines, ("8", "9", "10", "14"), notes)


def ciml(node: Explanation, has_begun: bool) -> Listing:
    """Algorithm 1. Its sides are taken from left to right as they are drawn."""
    is_classes, algorithm = node.tree.schema.classes, node.tree.settings.algorithm
    guess = _("guess ← the commonest label") if is_classes else _("guess ← the mean label")
    lines = [
        Line("", 0, _("DecisionTreeTrain(rows, features)")),
        Line("1", 0, guess),
        Line("2", 0, _("if the rows all have the same label:")),
        Line("3", 1, _("return Leaf(guess)")),
        Line("4", 0, _("if no feature is left:")),
        Line("5", 1, _("return Leaf(guess)")),
        Line("7", 0, _("for each feature, split the rows by its answer:")),
        Line("10", 1, _("score ← rows that each side's majority gets right")),
        Line("13", 0, _("f ← the top scorer")),
        Line("14", 0, _("split the rows by f into two sides")),
        Line("16", 0, _("left ← DecisionTreeTrain(one side, features − f)")),
        Line("17", 0, _("right ← DecisionTreeTrain(the other, features − f)")),
        Line("18", 0, _("return Node(f, left, right)")),
    ]
    remark = ""
    if algorithm.multiway:
        remark = _("This tree has a branch for each value, so line 17 may run more than once.")
    if node.scoring != "majority":
        measure = scoring_titles()[node.scoring]
        remark = f"{_('The score in use: {measure}.', measure=measure)} {remark}".strip()
    if not has_begun:
        return Listing(lines, remark=remark)
    tree, here, notes = translated(node.tree), node.node, {"1": _answer(node), "2": _("no")}
    if node.stop in ("pure", "empty"):
        # The book leaves an empty side open. It has no two labels that differ.
        notes["2"] = _("no rows: the parent's guess stands") if node.stop == "empty" else _("yes")
        return Listing(lines, ("2", "3"), notes | {"3": _answer(node)}, remark)
    if node.stop:
        return Listing(lines, ("4", "5"), notes | {"4": _stop(node), "5": _answer(node)}, remark)
    notes |= {"4": _("no"), "13": _best(node), "14": _sizes(tree, here), "16": _kept(tree, here)}
    return Listing(lines, ("7", "10", "13", "14", "16", "17", "18"), notes, remark)


def loop(order: str, trace: Trace, step: int, node: Explanation) -> Listing:
    """Figure 4.2 without recursion, at the step that takes this node (exercises 4.7 and 4.8)."""
    take = _("take out the oldest") if order == "queue" else _("take out the newest")
    lines = [
        Line("1", 0, _("let the root wait; while any node waits:")),
        Line("2", 1, take),
        Line("3", 1, _("if it is empty, pure or alike on A: make a leaf")),
        Line("4", 1, _("else if it stands at MaxDepth: make a leaf")),
        Line("5", 1, _("else if its branches would pass MaxNode: make a leaf")),
        Line("6", 1, _("else split it, and let its children wait")),
    ]
    tree, waiting = translated(trace.tree), waiting_nodes(trace, step)

    def name(node: int) -> str:
        return branch_words(tree, node) if node else _("Root node")

    remark = _(
        "Now waiting ({count:,}): {nodes}",
        count=len(waiting),
        nodes=listing([*map(name, waiting[: ITEMS_LISTED + 1])]) or "–",
    )
    if not step:
        return Listing(lines, ("1",), remark=remark)
    ending = {None: "6", "open": "5", "depth": "4"}.get(node.stop, "3")
    notes = {"2": name(trace.node(step)), ending: _answer(node) if node.stop else _best(node)}
    return Listing(lines, ("2", ending), notes, remark)


def branch_words(tree: Tree, node: int) -> str:
    """The condition on the branch into a node."""
    way = condition(tree, node)
    value = f"{way.value:.6g}" if way.operator in ("<=", ">") else value_text(way.value)
    return f"{shorten(way.attribute, LONGEST_WORDS)} {way.sign} {shorten(value, LONGEST_WORDS)}"


def _answer(node: Explanation) -> str:
    return shorten(answer_name(node.tree.schema, node.tree.label(node.node)), LONGEST_WORDS)


def _stop(node: Explanation) -> str:
    """The books know only one reason to stop at mixed rows; the grower's others go here too."""
    reasons = {
        "light": _("less than one whole row is left"),
        "min_leaf": _("a leaf would be too small"),
    }
    return reasons.get(node.stop or "", _("yes"))


def _best(node: Explanation) -> str:
    assert node.question
    tree, verdict = translated(node.tree), judge(node, node.question)
    wording = shorten(tree.attribute(node.node).name, LONGEST_WORDS)
    if tree.nodes.shape[node.node] != WHICH:
        wording = branch_words(tree, tree.children(node.node)[0])
    words = _(
        "{question}: {measure} {score}",
        question=wording,
        measure=scoring_titles()[verdict.scoring],
        score=score_text(verdict.score, verdict.scoring),
    )
    return f"{words} · {_('tie')}" if tree.nodes.tied[node.node] else words


def _values(tree: Tree, node: int) -> str:
    if tree.nodes.shape[node] != WHICH:
        return listing([_("yes"), _("no")])
    return _by_branch(tree, node, lambda child: value_text(condition(tree, child).value))


def _sizes(tree: Tree, node: int) -> str:
    sizes = _by_branch(tree, node, lambda child: number(tree.nodes.weight[child], 2))
    return _("rows: {count}", count=sizes)


def _by_branch(tree: Tree, node: int, words: Callable[[int], str]) -> str:
    children = tree.children(node)
    named = [shorten(words(child), LONGEST_WORDS) for child in children[:BRANCHES_NAMED]]
    return listing(named + ["…"] * (len(children) > len(named)))


def _kept(tree: Tree, node: int) -> str:
    """An attribute that is cut in two is not used up (Zhou 4.4.1)."""
    return "" if tree.nodes.shape[node] == WHICH else _("it may be asked again")
