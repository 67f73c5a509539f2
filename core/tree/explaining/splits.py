"""One question put to one node's rows: its branches, and the parts of its scores."""

from dataclasses import dataclass, replace

import numpy as np

from core.data.schema import Schema
from core.tolerance import TINY
from core.tree.criteria import CRITERIA, gain, intrinsic_value
from core.tree.describing import Condition
from core.tree.forks import AT_MOST, EQUALS, WHICH, Entries, Forks
from core.tree.model import Tree
from core.tree.nodes import Nodes
from core.tree.search.level import Level
from core.tree.settings import Question, TreeSettings


@dataclass(frozen=True, eq=False)
class Split:
    """`stump` holds the rows that have an answer, and below them each branch that some row takes.

    `whole` is the node with all its rows, and `branch` is each row's, negative if it has none.
    """

    question: Question
    stump: Tree
    whole: Nodes
    branch: np.ndarray

    @classmethod
    def of(cls, level: Level, question: Question, settings: TreeSettings) -> Split:
        """`level` comes from `Level.of`. Without a point, each category gets a branch."""
        data, entries = level.data, level.entries
        numeric = data.schema.attributes[question.attribute].is_numeric
        shape = AT_MOST if numeric else WHICH if question.point is None else EQUALS
        asks = {"shape": shape, "attribute": question.attribute, "point": question.point or 0}
        columns = {name: np.array([value]) for name, value in asks.items()}
        whole = Nodes.root(data, entries)
        branch = replace(whole, **columns).branches_taken(level.matrix, entries)
        known = entries.take(branch >= 0)
        taken, child = np.unique(branch[branch >= 0], return_inverse=True)
        root = replace(Nodes.root(data, known), **columns)
        forks = Forks(np.zeros_like(taken), taken, 1)
        branches = Nodes.below(root, forks, data, Entries(known.row, child, known.weight))
        stump = Tree(data.schema, Nodes.join([root, branches]), data, settings)
        return cls(question, stump, whole, branch)

    @property
    def known_share(self) -> float:
        """ρ in Zhou's equation 4.9."""
        return float(self.stump.nodes.weight[0] / self.whole.weight[0])

    def gain(self, criterion: str) -> float:
        """ρ × the gain on the known rows (equation 4.12), as `Scores.gain` has it."""
        mixed, sizes = impurities(self.stump.nodes, criterion), self.stump.nodes.weight[1:]
        fall = self.known_share * float(gain(mixed[0], mixed[1:], sizes))
        if criterion == "squared":
            fall /= float(self.whole.impurity[0]) or 1
        return fall if fall >= TINY else 0.0

    @property
    def intrinsic_value(self) -> float:
        return abs(float(intrinsic_value(self.stump.nodes.weight[1:])))


def impurities(nodes: Nodes, criterion: str) -> np.ndarray:
    """Each node's, by the criterion's formula. In regression the nodes keep their variance."""
    if criterion == "squared":
        return nodes.impurity
    return np.where(nodes.impurity > 0, CRITERIA[criterion].impurity(nodes.value.T), 0)


def group_scores(nodes: Nodes, criterion: str) -> np.ndarray:
    """As `impurities`, except that CIML counts the rows that the majority gets right."""
    if criterion == "majority":
        return nodes.value.max(axis=1) * nodes.weight
    return impurities(nodes, criterion)


def mistakes(nodes: Nodes) -> np.ndarray:
    """The weight of each node's rows that its majority class gets wrong."""
    return (nodes.weight - group_scores(nodes, "majority")).round(9)


def question_at(tree: Tree, node: int) -> Question | None:
    """What a node asks; None at a leaf."""
    if tree.is_leaf[node]:
        return None
    point = None if tree.nodes.shape[node] == WHICH else float(tree.nodes.point[node])
    return Question(int(tree.nodes.attribute[node]), point)


def yes_condition(schema: Schema, question: Question) -> Condition | None:
    """What a yes/no question asks; None if each category gets a branch."""
    attribute = schema.attributes[question.attribute]
    if question.point is None:
        return None
    if attribute.categories is None:
        return Condition(attribute.name, "<=", float(question.point))
    return Condition(attribute.name, "=", attribute.categories[int(question.point)])


def question_text(schema: Schema, question: Question) -> str:
    return str(yes_condition(schema, question) or schema.names[question.attribute])
