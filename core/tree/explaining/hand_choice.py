"""How a question chosen by hand compares with the algorithm's."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from core.checks import check_kind
from core.messages import N_, DataError
from core.tolerance import TOLERANCE
from core.tree.explaining.explanation import RATIO, Explanation
from core.tree.explaining.splits import Split, question_text
from core.tree.settings import Question

# The last two befall a question whose gain ratio is high enough, but which C4.5 never weighs.
Outcome = Literal["best", "tie", "worse", "below_average", "poor_threshold"]


@dataclass(frozen=True)
class Judgement:
    """`score` and `target` are in `scoring`. `rival` is the question that reaches `target`: the
    algorithm's choice, or in a tie one that is as good."""

    question: Question
    outcome: Outcome
    scoring: str
    score: float
    target: float
    rival: Question

    @property
    def gap(self) -> float:
        return 0.0 if self.outcome in ("best", "tie") else abs(self.target - self.score)


def judge(node: Explanation, question: Question) -> Judgement:
    """A question without a point gets the attribute's best threshold or category."""
    check_kind(node, Explanation, "core.explain")
    check_kind(question, Question, "core.Question")
    split = _checked_split(node, question)
    scoring, criterion = node.scoring, node.criterion(node.scoring)
    ranking, chosen, attribute = node.rankings[scoring], node.tied[0], question.attribute
    score, target = node.score(split, scoring), float(ranking.scores[chosen.attribute])
    verdict = partial(Judgement, split.question)
    gain = split.gain(criterion)
    best_of_attribute = gain >= ranking.gains[attribute] - TOLERANCE

    if best_of_attribute and attribute in ranking.winners:
        if attribute != chosen.attribute or not _part_alike(split, node.split(chosen)):
            return verdict("tie", scoring, score, target, chosen)
        if len(node.tied) > 1:
            return verdict("tie", scoring, score, target, node.tied[1])
        return verdict("best", scoring, score, target, chosen)
    if scoring != RATIO or score < target - TOLERANCE:
        return verdict("worse", scoring, score, target, chosen)
    if best_of_attribute:
        return verdict("below_average", criterion, gain, ranking.average_gain, chosen)
    better = ranking.questions[attribute]
    target = node.score(node.split(better), criterion)
    return verdict("poor_threshold", criterion, node.score(split, criterion), target, better)


def _checked_split(node: Explanation, question: Question) -> Split:
    ranking, attribute = node.rankings.get(node.scoring), question.attribute
    if ranking is None or attribute not in ranking.possible:
        raise DataError(N_("That attribute cannot split the rows of this node. Choose another."))
    if question.point is None or not node.has_points(attribute):
        return node.split(ranking.questions[attribute])
    split = node.split(question)
    branches = split.stump.nodes.weight[1:]
    if len(branches) < 2 or branches.min() < node.tree.settings.min_leaf - TOLERANCE:
        raise DataError(
            N_("That question leaves too few rows on one side. Try {question}."),
            question=question_text(node.tree.schema, ranking.questions[attribute]),
        )
    return split


def _part_alike(one: Split, other: Split) -> bool:
    """Whether two questions about one attribute make the same groups, in either order."""
    same = (one.branch == other.branch)[one.branch >= 0]
    return bool(same.all() or not same.any())
