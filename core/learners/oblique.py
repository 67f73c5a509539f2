"""The multivariate, or oblique, tree of Zhou 4.5: each test weighs all the attributes at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.checks import check_whole
from core.data.dataset import Dataset
from core.data.schema import Schema
from core.learner import Learner
from core.learners.features import check_size
from core.learners.oblique_split import best_test
from core.learners.point_model import PointModel, target_values, training_points
from core.messages import N_
from core.text import one_line
from core.tree.settings import DEEPEST

TITLE = N_("Oblique tree")
MOST_COLUMNS, MOST_CELLS = 100, 500_000

# From a node's number and the positions of its rows: w and t of "w · x ≤ t", or None for a leaf.
Ask = Callable[[int, np.ndarray], tuple[np.ndarray, float] | None]


class Rule(NamedTuple):
    """Σ weight × attribute ≤ threshold, in the table's own units."""

    weights: Mapping[str, float]
    threshold: float

    def parts(self) -> list[str]:
        """Each term with its sign, and then the threshold."""
        terms = [
            f"{'−' if weight < 0 else '+'} {abs(weight):.4g} × {one_line(name)}"
            for name, weight in self.weights.items()
        ]
        first = terms[0][2:] if terms[0][0] == "+" else f"−{terms[0][2:]}"
        return [first, *terms[1:], f"≤ {self.threshold:.4g}".replace(" -", " −")]


class Node(NamedTuple):
    """Points with `weights` · x ≤ `threshold` go to the node `yes`, the others to the next one."""

    depth: int
    rows: np.ndarray
    value: np.ndarray
    weights: np.ndarray | None = None
    threshold: float = 0.0
    yes: int = 0


@dataclass(frozen=True)
class ObliqueLearner(Learner):
    """The knob is the `depth`.

    At each node, logistic regression of the commonest class against the rest gives a direction,
    which is cut where the information gain is highest. For numbers, least squares does both.
    """

    depth: int = DEEPEST

    def __post_init__(self) -> None:
        check_whole(0, depth=self.depth)

    def capacities(self, reached: int = 1) -> pd.Index:
        return pd.RangeIndex(self.depth + 1, name="depth")

    def at(self, depth: int) -> ObliqueLearner:
        return replace(self, depth=depth)

    def check(self, train: Dataset) -> None:
        check_size(train, TITLE, MOST_COLUMNS, MOST_CELLS)

    def fit(self, train: Dataset) -> ObliqueTree:
        self.check(train)
        (features, points), targets = training_points(train), target_values(train)

        def ask(node: int, rows: np.ndarray) -> tuple[np.ndarray, float] | None:
            if (train.targets[rows] == train.targets[rows[0]]).all():
                return None
            return best_test(points[rows], targets[rows], bool(train.schema.classes))

        nodes = grow_nodes(points, targets, self.depth, ask)
        return ObliqueTree(train.schema, train, self, features, nodes)


def with_rules(train: Dataset, rules: Mapping[int, Rule]) -> ObliqueTree:
    """The tree that asks these at the nodes so numbered. Its leaves answer as their rows do."""
    features, points = training_points(train)
    origin, unit = features.origins_and_units()

    def ask(node: int, rows: np.ndarray) -> tuple[np.ndarray, float] | None:
        if node not in rules:
            return None
        weights = np.array([rules[node].weights[name] for name in features.names(train.schema)])
        return weights * unit, rules[node].threshold - weights @ origin

    nodes = grow_nodes(points, target_values(train), len(rules), ask)
    return ObliqueTree(train.schema, train, ObliqueLearner(nodes[-1].depth), features, nodes)


def grow_nodes(points: np.ndarray, targets: np.ndarray, depth: int, ask: Ask) -> tuple[Node, ...]:
    """Breadth-first, with the mean of its rows' `targets` at every node."""
    nodes = [Node(0, np.arange(len(points)), targets.mean(axis=0))]
    for place, node in enumerate(nodes):
        if node.depth < depth and (test := ask(place, node.rows)):
            nodes[place] = node._replace(weights=test[0], threshold=test[1], yes=len(nodes))
            passes = points[node.rows] @ test[0] <= test[1]
            for rows in (node.rows[passes], node.rows[~passes]):
                value = targets[rows].mean(axis=0) if len(rows) else node.value
                nodes.append(Node(node.depth + 1, rows, value))
    return tuple(nodes)


@dataclass(frozen=True, eq=False, repr=False)
class ObliqueTree(PointModel):
    """What an `ObliqueLearner` fits. Node 0 is the root, and it prints as an outline."""

    learner: ObliqueLearner
    nodes: tuple[Node, ...]

    def asks(self, node: Node) -> bool:
        return node.weights is not None and node.depth < self.learner.depth

    @property
    def depth(self) -> int:
        """How deep it has grown, which may be less than its learner allows."""
        return min(self.nodes[-1].depth, self.learner.depth)

    @property
    def reached(self) -> tuple[Node, ...]:
        """The nodes that the depth leaves in."""
        return tuple(node for node in self.nodes if node.depth <= self.learner.depth)

    @property
    def leaves(self) -> list[int]:
        return [place for place, node in enumerate(self.reached) if not self.asks(node)]

    @property
    def answer(self) -> np.ndarray:
        """A class code or a number for each node."""
        return self.decide(np.array([node.value for node in self.nodes]))

    def rule(self, node: Node, schema: Schema | None = None) -> Rule:
        """The test at a node that `asks`. A translated `schema` gives it other words."""
        origin, unit = self.features.origins_and_units()
        weights = node.weights / unit
        pairs = zip(self.features.names(schema or self.schema), weights.tolist(), strict=True)
        used = {name: weight for name, weight in pairs if weight}
        return Rule(used, float(node.threshold + weights @ origin))

    def __repr__(self) -> str:
        labels = self.schema.target.decode(self.answer)

        def lines(place: int, branch: str) -> Iterator[str]:
            node = self.nodes[place]
            start = "  " * node.depth + branch
            if not self.asks(node):
                yield f"{start}{one_line(labels[place])} ({len(node.rows)})"
                return
            yield f"{start}{' '.join(self.rule(node).parts())}?"
            yield from lines(node.yes, "yes: ")
            yield from lines(node.yes + 1, "no: ")

        return "\n".join(lines(0, ""))

    def sizes(self) -> pd.Series:
        tests = np.array([node.depth for node in self.nodes if self.asks(node)])
        return pd.Series([1 + (tests < depth).sum() for depth in self.capacities], name="leaves")

    def values(self, points: np.ndarray, capacities: pd.Index) -> Iterable[np.ndarray]:
        reached, waiting = np.zeros(len(points), dtype=np.intp), [(0, np.arange(len(points)))]
        value = np.array([node.value for node in self.nodes])
        for depth in range(capacities[-1] + 1):
            if depth in capacities:
                yield value[reached]
            tier, waiting = waiting, []
            for place, rows in tier:
                if len(rows) and self.asks(node := self.nodes[place]):
                    passes = points[rows] @ node.weights <= node.threshold
                    reached[rows] = node.yes + ~passes
                    waiting += [(node.yes, rows[passes]), (node.yes + 1, rows[~passes])]
