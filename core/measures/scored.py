"""Rows with their scores, and reading them from pasted text."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.checks import listed
from core.data.cells import spelling_key
from core.data.dataset import Dataset
from core.data.encoding import POSITIVE_WORDS
from core.lazy import cached_property
from core.measures.outcomes import as_numbers
from core.measures.pasting import read_pasted
from core.measures.ranking import Ranking, ranking
from core.measures.thresholds import ThresholdCurve, threshold_curve
from core.messages import N_, DataError, Message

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
