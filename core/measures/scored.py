"""Where scores come from: a tree, or labels and scores pasted as text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.checks import listed
from core.data.cells import spelling_key
from core.data.dataset import Dataset
from core.data.encoding import POSITIVE_WORDS
from core.lazy import cached_property
from core.measures.confusion import ConfusionMatrix
from core.measures.outcomes import as_numbers
from core.measures.pasting import read_pasted
from core.measures.ranking import Ranking, ranking
from core.measures.thresholds import ThresholdCurve, threshold_curve
from core.messages import N_, DataError, Message
from core.tree.model import Tree

# Equal shares must tie, whatever fractional weights they were added up from.
SCORE_DECIMALS = 12
LEARNER_NAMES = ("A", "B")


@dataclass(frozen=True, eq=False)
class Scored:
    """Rows (by position in their table), how relevant each is, and its score.

    With classes, relevance is True for the positive one.
    """

    rows: np.ndarray
    relevance: np.ndarray
    scores: np.ndarray

    @cached_property
    def curve(self) -> ThresholdCurve:
        return threshold_curve(self.relevance, self.scores, positive=True)

    @cached_property
    def ranking(self) -> Ranking:
        order = ranking(self.relevance, self.scores)
        return replace(order, rows=self.rows[order.rows])


def tree_matrix(tree: Tree, data: Dataset) -> ConfusionMatrix:
    return ConfusionMatrix.of_codes(tree.schema.classes, data.targets, tree.predict_codes(data))


def mistaken_rows(tree: Tree, data: Dataset, most: int) -> Dataset:
    return data.take(np.flatnonzero(tree.predict_codes(data) != data.targets)[:most])


def graded_scores(tree: Tree, data: Dataset, grades: Sequence[float] | np.ndarray = ()) -> Scored:
    """A row's score is the mean grade of the training rows in its leaf.

    `grades` has one for each class; with True for one class alone, the score is that class's
    share. In regression the target is the grade.
    """
    if not tree.schema.classes:
        return Scored(data.rows, data.targets, tree.predict_codes(data))
    by_class = np.asarray(grades)
    scores = tree.predict_proba(data).to_numpy() @ by_class
    return Scored(data.rows, by_class[data.targets], scores.round(SCORE_DECIMALS))


@dataclass(frozen=True, eq=False)
class ScoreSheet:
    """Pasted labels, and the scores that one or two learners gave them."""

    labels: Dataset
    scores: Mapping[str, np.ndarray]
    notes: tuple[Message, ...]

    def scored(self, code: int) -> dict[str, Scored]:
        actual = self.labels.targets == code
        return {name: Scored(self.labels.rows, actual, s) for name, s in self.scores.items()}


def read_scores(text: str) -> ScoreSheet:
    """A row to a line: a label and one or two scores, in any order. A header is optional, and so
    are row numbers."""
    pasted = read_pasted(text)
    labels, count = pasted.labels, len(pasted.scores.columns)
    if count > len(LEARNER_NAMES):
        template = N_("Beside the labels there are {count} columns: {names}. Keep one or two.")
        raise DataError(template, count=count, names=listed(pasted.scores.columns))
    titles = pasted.scores.columns if pasted.has_header else LEARNER_NAMES[:count]
    scores = {t: as_numbers(c) for t, (_, c) in zip(titles, pasted.scores.items(), strict=True)}
    # Rows that all say 0 or "no" are negatives, though no other class is in sight.
    found = {spelling_key(str(word)) for word in labels.unique()}
    absent = "1" if len(found) == 1 and found.isdisjoint(POSITIVE_WORDS) else None
    data = Dataset.from_frame(
        labels.to_frame(), str(labels.name), positive=absent, task="classification"
    )
    return ScoreSheet(data, scores, pasted.notes)
