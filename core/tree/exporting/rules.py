"""A tree as if-then rules, with all that a path says about one attribute merged."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from core.data.schema import Attribute
from core.messages import N_, Message
from core.text import one_line
from core.tree.describing import condition, value_text
from core.tree.structure import Structure, check_tree

Say = Callable[[Message], str]


@dataclass(frozen=True)
class Clause:
    """A number lies in (above, at_most]. A category `equals` one value or is none of `excluded`."""

    attribute: Attribute
    above: float | None = None
    at_most: float | None = None
    equals: Any = None
    excluded: tuple[Any, ...] = ()

    def narrowed(self, operator: str, value: Any) -> Clause:
        if operator == "<=":
            return replace(self, at_most=value)
        if operator == ">":
            return replace(self, above=value)
        if operator == "=":
            return replace(self, equals=value)
        excluded, categories = (*self.excluded, value), self.attribute.categories or ()
        if len(excluded) == len(categories) - 1:
            return replace(self, equals=next(c for c in categories if c not in excluded))
        return replace(self, excluded=excluded)

    def __str__(self) -> str:
        name = self.attribute.name
        if self.equals is not None:
            return f"{name} = {value_text(self.equals)}"
        if len(self.excluded) == 1:
            return f"{name} ≠ {value_text(self.excluded[0])}"
        if self.excluded:
            return f"{name} ∉ {{{', '.join(map(value_text, self.excluded))}}}"
        if self.at_most is None:
            return f"{name} > {value_text(self.above)}"
        start = "" if self.above is None else f"{value_text(self.above)} < "
        return f"{start}{name} ≤ {value_text(self.at_most)}"


Clauses = Mapping[str, Clause]


def clauses_at(tree: Structure, node: int) -> list[Clause]:
    """What is true of the rows at a node, in the order in which it was first asked."""
    clauses: Clauses = {}
    for below in tree.lineage(node)[1:]:
        clauses = _entering(tree, below, clauses)
    return list(clauses.values())


def rule_lines(tree: Structure, say: Say = str) -> Iterator[str]:
    """A line for each leaf. `say` can translate the words between the user's own."""
    joint = say(Message(N_(" AND ")))
    # Depth first and without recursion.
    waiting: list[tuple[int, Clauses]] = [(0, {})]
    while waiting:
        node, above = waiting.pop()
        clauses = _entering(tree, node, above) if node else above
        waiting += [(child, clauses) for child in reversed(tree.children(node))]
        if tree.is_leaf[node]:
            template = N_("IF {conditions} THEN {answer}") if clauses else N_("ALWAYS {answer}")
            parts = {
                "conditions": joint.join(map(str, clauses.values())),
                "answer": conclusion(tree, node),
            }
            yield one_line(f"{say(Message(template, parts))}  [{say(support(tree, node))}]")


def to_rules(tree: Structure, say: Say = str) -> str:
    """An if-then rule for each leaf, a line each."""
    check_tree(tree)
    return "".join(f"{line}\n" for line in rule_lines(tree, say))


def conclusion(tree: Structure, node: int) -> str:
    label = tree.label(node)
    answer = value_text(label) if tree.schema.classes else f"{label:.10g}"
    return f"{tree.schema.target.name} = {answer}"


def support(tree: Structure, node: int) -> Message:
    """The training weight behind a node's answer."""
    weight = tree.nodes.weight[node]
    if not weight:
        return Message(N_("no training rows: the parent's answer"))
    if not tree.schema.classes:
        rows = _amount(weight)
        return Message(N_("1 row") if rows == "1" else N_("mean of {rows} rows"), {"rows": rows})
    agreeing = tree.counts[node, tree.answer[node]]
    return Message(N_("{part} of {rows}"), {"part": _amount(agreeing), "rows": _amount(weight)})


def _amount(weight: float) -> str:
    return f"{round(weight, 3):.12g}"


def _entering(tree: Structure, node: int, clauses: Clauses) -> Clauses:
    branch, attribute = condition(tree, node), tree.attribute(tree.nodes.parent[node])
    so_far = clauses.get(attribute.name) or Clause(attribute)
    return {**clauses, attribute.name: so_far.narrowed(branch.operator, branch.value)}
