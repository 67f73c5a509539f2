"""One question put to one node's rows: its branches, and the parts of its scores."""

from dataclasses import dataclass, replace

import numpy as np

from core.data.schema import Attribute, Schema
from core.tree.criteria import CRITERIA, TINY
from core.tree.describing import Condition
from core.tree.forks import AT_MOST, EQUALS, WHICH, Entries, Forks, Questions, answers
from core.tree.model import Tree
from core.tree.nodes import Nodes
from core.tree.search.attributes import Scores, score_attributes
from core.tree.search.level import Level
from core.tree.settings import Algorithm, Question, TreeSettings


@dataclass(frozen=True, eq=False)
class Split:
    """`stump` holds the rows that have an answer, and below them each branch that some row takes.

    `level` is the node with the answers as its only attribute, so the grower's own search can
    score a question that it would never have chosen.
    """

    question: Question
    stump: Tree
    level: Level

    @classmethod
    def of(cls, level: Level, question: Question, settings: TreeSettings) -> "Split":
        """`level` comes from `Level.of`. Without a point, each category gets a branch."""
        data, entries = level.data, level.entries
        numeric = data.schema.attributes[question.attribute].is_numeric
        shape = AT_MOST if numeric else WHICH if question.point is None else EQUALS
        asks = Questions(*(np.array([v]) for v in (shape, question.attribute, question.point or 0)))
        answer = answers(level.matrix, entries, asks)
        known = entries.take(answer >= 0)
        taken, child = np.unique(answer[answer >= 0], return_inverse=True)
        root = replace(
            Nodes.root(data, known), shape=asks.shape, attribute=asks.attribute, point=asks.point
        )
        forks = Forks(np.zeros_like(taken), taken, 1)
        branches = Nodes.below(root, forks, data, Entries(known.row, child, known.weight))
        stump = Tree(data.schema, Nodes.join([root, branches]), data, settings)

        attribute = Attribute("answer", tuple(range(taken[-1] + 1)))
        answered = replace(
            data,
            schema=replace(data.schema, attributes=(attribute,)),
            columns=(answer.astype(np.int32),),
        )
        return cls(question, stump, Level.of(answered, entries.weight))

    @property
    def known_share(self) -> float:
        """ρ in Zhou's equation 4.9."""
        return float(self.stump.nodes.weight[0] / self.level.node_weights[0])

    def gain(self, criterion: str) -> float:
        """As in `Scores.gain`; zero if all the rows take one branch."""
        gain = float(self._scores(criterion).gain.item())
        return gain if gain >= TINY else 0.0

    @property
    def intrinsic_value(self) -> float:
        return float(self._scores(self.stump.settings.algorithm.criterion).intrinsic_value.item())

    def _scores(self, criterion: str) -> Scores:
        return score_attributes(self.level, Algorithm("", criterion, True, by_gain_ratio=True))


def group_scores(nodes: Nodes, criterion: str) -> np.ndarray:
    """Each node's entropy, Gini value, majority count or variance."""
    if criterion in ("gini", "squared"):
        return nodes.impurity
    purity = CRITERIA[criterion].purity_of(nodes.value.T * nodes.weight, nodes.weight)
    if criterion == "majority":
        return purity
    return np.where(nodes.impurity > 0, -purity / np.where(nodes.weight > 0, nodes.weight, 1), 0)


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
