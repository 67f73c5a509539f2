"""A tree as if-then rules. Siblings that agree share a rule, and all that a path says about one
attribute is one clause."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.data.schema import Attribute
from core.messages import N_, Message
from core.text import one_line
from core.tree.answering import Answering
from core.tree.describing import condition, value_text
from core.tree.structure import Structure, check_tree

Say = Callable[[Message], str]


@dataclass(frozen=True)
class Clause:
    """A number lies in (above, at_most]. A category `equals` one value, is `among` several, or is
    none of `excluded`."""

    attribute: Attribute
    above: float | None = None
    at_most: float | None = None
    equals: Any = None
    excluded: tuple[Any, ...] = ()
    among: tuple[Any, ...] = ()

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
        if self.among:
            return f"{name} ∈ {{{', '.join(map(value_text, self.among))}}}"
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


@dataclass(frozen=True)
class Rule:
    """The rows that meet every clause get the answer of `node`. They are those of the `ends`."""

    clauses: tuple[Clause, ...]
    node: int
    ends: tuple[int, ...]


def rules(tree: Answering) -> Iterator[Rule]:
    """Depth first and without recursion. Exactly one fits a row that has no blank or new value."""
    speaker = _speakers(tree)
    waiting: list[tuple[list[int], Clauses]] = [([0], {})]
    while waiting:
        siblings, above = waiting.pop()
        node = siblings[0]
        clauses = _entering(tree, node, above) if node else above
        if len(siblings) > 1:
            attribute = tree.attribute(tree.nodes.parent[node])
            values = tuple(condition(tree, sibling).value for sibling in siblings)
            clauses = {**clauses, attribute.name: Clause(attribute, among=values)}
        if speaker[node] >= 0:
            yield Rule(tuple(clauses.values()), speaker[node], tuple(siblings))
            continue
        groups: dict[tuple, list[int]] = {}
        for child in tree.children(node):
            verdict = (tree.answer[speaker[child]],) if speaker[child] >= 0 else (None, child)
            groups.setdefault(verdict, []).append(child)
        waiting += [(group, clauses) for group in reversed(groups.values())]


def _speakers(tree: Answering) -> list[int]:
    """For each node, a leaf whose answer all the leaves below it share, or else −1."""
    speaker, answer = list(range(len(tree))), tree.answer.tolist()
    for node in reversed(np.flatnonzero(~tree.is_leaf).tolist()):
        below = [speaker[child] for child in tree.children(node)]
        agree = min(below) >= 0 and len({answer[leaf] for leaf in below}) == 1
        speaker[node] = below[0] if agree else -1
    return speaker


def conditions(rule: Rule, say: Say = str) -> str:
    return say(Message(N_(" AND "))).join(map(str, rule.clauses))


def rule_lines(tree: Answering, say: Say = str) -> Iterator[str]:
    """A line for each rule. `say` can translate the words between the user's own."""
    for rule in rules(tree):
        template = N_("IF {conditions} THEN {answer}") if rule.clauses else N_("ALWAYS {answer}")
        parts = {"conditions": conditions(rule, say), "answer": conclusion(tree, rule.node)}
        rows = support(tree, rule.ends, rule.node)
        yield one_line(f"{say(Message(template, parts))}  [{say(rows)}]")


def to_rules(tree: Answering, say: Say = str) -> str:
    """If-then rules, a line each, with the training rows that meet each one in brackets."""
    check_tree(tree)
    return "".join(f"{line}\n" for line in rule_lines(tree, say))


def conclusion(tree: Structure, node: int) -> str:
    label = tree.label(node)
    answer = value_text(label) if tree.schema.classes else f"{label:.10g}"
    return f"{tree.schema.target.name} = {answer}"


def support(tree: Answering, ends: Sequence[int], speaker: int | None = None) -> Message:
    """The whole training rows at these nodes, and how many have the answer of the `speaker`."""
    tallies = tree.whole_rows[list(ends)].sum(axis=0)
    if not (rows := int(tallies.sum())):
        if tree.nodes.weight[list(ends)].any():
            return Message(N_("only rows with blanks"))
        return Message(N_("no training rows: the parent's answer"))
    if not tree.schema.classes:
        return Message(N_("1 row") if rows == 1 else N_("{rows} rows"), {"rows": rows})
    agreeing = tallies[tree.answer[ends[0] if speaker is None else speaker]]
    return Message(N_("{part} of {rows}"), {"part": int(agreeing), "rows": rows})


def _entering(tree: Structure, node: int, clauses: Clauses) -> Clauses:
    branch, attribute = condition(tree, node), tree.attribute(tree.nodes.parent[node])
    so_far = clauses.get(attribute.name) or Clause(attribute)
    return {**clauses, attribute.name: so_far.narrowed(branch.operator, branch.value)}
