"""A tree's questions in words."""

from dataclasses import dataclass
from typing import Any

from core.tree.forks import AT_MOST, EQUALS, WHICH
from core.tree.structure import Structure

OUTLINE_LINES = 200
_OPERATORS = {AT_MOST: ("<=", ">"), EQUALS: ("=", "!=")}
_SIGNS = {"<=": "≤", "!=": "≠"}


@dataclass(frozen=True)
class Condition:
    """What is true of the rows on a branch. The operator is "<=", ">", "=" or "!="."""

    attribute: str
    operator: str
    value: Any

    @property
    def sign(self) -> str:
        return _SIGNS.get(self.operator, self.operator)

    def __str__(self) -> str:
        return f"{self.attribute} {self.sign} {value_text(self.value)}"


def value_text(value: Any) -> str:
    """Fifteen digits hide the last-bit noise of a midpoint such as 0.38149999999999995."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def condition(tree: Structure, node: int) -> Condition:
    """The condition on the branch into a node other than the root."""
    parent, branch = tree.nodes.parent[node], tree.nodes.branch[node]
    attribute, shape = tree.attribute(parent), tree.nodes.shape[parent]
    point = float(tree.nodes.point[parent])
    if attribute.categories is None:
        return Condition(attribute.name, _OPERATORS[shape][branch], point)
    if shape == WHICH:
        return Condition(attribute.name, "=", attribute.categories[branch])
    return Condition(attribute.name, _OPERATORS[shape][branch], attribute.categories[int(point)])


def question(tree: Structure, node: int) -> str:
    """What an inner node asks, without the question mark."""
    if tree.nodes.shape[node] == WHICH:
        return tree.attribute(node).name
    return str(condition(tree, tree.children(node)[0]))


def nested(tree: Structure) -> Any:
    # Children come after their parents, so going backwards needs no recursion.
    built: list[Any] = [None] * len(tree)
    for node in reversed(range(len(tree))):
        branches = [(condition(tree, child), built[child]) for child in tree.children(node)]
        if not branches:
            built[node] = tree.label(node)
        elif tree.nodes.shape[node] == WHICH:
            built[node] = {tree.attribute(node).name: {c.value: below for c, below in branches}}
        else:
            yes = branches[0][0]
            text = f"{yes.attribute}{yes.operator}{value_text(yes.value)}"
            built[node] = {text: {c.operator: below for c, below in branches}}
    return built[0]


def outline(tree: Structure) -> str:
    """An indented line for each node, with the training weight of each leaf."""
    lines = [f"{tree.settings.algorithm.title} tree of depth {tree.depth}"]
    waiting = [0]
    while waiting and len(lines) <= OUTLINE_LINES:
        node = waiting.pop()
        line = "    " * (tree.nodes.depth[node] - 1) + str(condition(tree, node)) if node else ""
        if tree.is_leaf[node]:
            line += f" → {value_text(tree.label(node))} ({tree.nodes.weight[node]:.6g})"
        if line:
            lines.append(line)
        waiting.extend(reversed(tree.children(node)))
    return "\n".join([*lines, "…"] if waiting else lines)
