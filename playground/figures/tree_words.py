"""What is written on a tree's nodes."""

from collections.abc import Sequence
from dataclasses import dataclass

from core import Tree
from core.data.schema import Attribute, Schema
from core.tree.describing import condition, value_text
from core.tree.forks import AT_MOST, WHICH
from playground.figures.text import number, shorten
from playground.language import _

LONGEST_LABEL = 32
# Blanks make weights fractional, which matters only in a light node.
WHOLE_COUNTS_FROM = 20


@dataclass(frozen=True)
class Labels:
    """`answer` is on the branch into the node, and `leaf` is what the node says as a leaf.

    `way_in`, `whole_leaf` and `size` are for the hover text, in which nothing is shortened.
    """

    answer: str
    question: str
    leaf: str
    detail: str
    way_in: str
    whole_leaf: str
    size: str

    def description(self, as_leaf: bool) -> str:
        return f"{self.way_in}{self.whole_leaf if as_leaf else self.question} · {self.size}"


def class_order(schema: Schema) -> list[int]:
    """The positive class comes first."""
    return sorted(range(len(schema.classes)), key=lambda code: code != schema.positive)


def node_labels(tree: Tree, node: int, class_names: Sequence[str]) -> Labels:
    schema, weight = tree.schema, float(tree.nodes.weight[node])
    leaf = class_names[tree.answer[node]] if schema.classes else number(tree.label(node))
    decimals, size = 2 if weight < WHOLE_COUNTS_FROM else 0, f"n = {number(weight, 2)}"
    if not weight:
        detail, size = _("no rows"), _("No training row comes here, so the parent answers.")
    elif 2 <= len(schema.classes) <= 3:
        counts = tree.counts[node].tolist()
        detail = " : ".join(number(counts[code], decimals) for code in class_order(schema))
    else:
        detail = f"n = {number(weight, decimals)}"
    return Labels(
        _answer(tree, node) if node else "",
        "" if tree.is_leaf[node] else _question(tree, node),
        _value(leaf, schema.target),
        detail,
        f"{condition(tree, node)} → " if node else "",
        leaf if schema.classes else value_text(tree.label(node)),
        size,
    )


def _value(text: str, column: Attribute) -> str:
    return shorten(text, LONGEST_LABEL, column.categories or ())


def _question(tree: Tree, node: int) -> str:
    attribute = tree.attribute(node)
    name = shorten(attribute.name, LONGEST_LABEL, (a.name for a in tree.schema.attributes))
    if tree.nodes.shape[node] == WHICH:
        return name if name.endswith(("?", "？")) else _("{question}?", question=name)
    yes = condition(tree, tree.children(node)[0])
    value = value_text(yes.value)
    if tree.nodes.shape[node] == AT_MOST and len(value) > 12:
        value = f"{yes.value:.6g}"
    return _("{question}?", question=f"{name} {yes.sign} {_value(value, attribute)}")


def _answer(tree: Tree, node: int) -> str:
    parent = tree.nodes.parent[node]
    if tree.nodes.shape[parent] == WHICH:
        return _value(value_text(condition(tree, node).value), tree.attribute(parent))
    return _("no") if tree.nodes.branch[node] else _("yes")
