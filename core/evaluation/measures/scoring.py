"""Where scores come from: a tree, or labels and scores pasted as text."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core.data.cells import spelling_key, to_numbers
from core.data.dataset import Dataset
from core.data.encoding import POSITIVE_WORDS
from core.data.files.reading import read_with_notes
from core.evaluation.measures.confusion import ConfusionMatrix
from core.evaluation.measures.outcomes import as_numbers
from core.evaluation.measures.ranking import Ranking, ranking
from core.evaluation.measures.thresholds import ThresholdCurve, threshold_curve
from core.lazy import cached_property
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
    """A row to a line: a label and one or two scores, in any order. A header is optional."""
    if not text.strip():
        raise DataError(_ONE_ROW_A_LINE)
    text = unicodedata.normalize("NFKC", text) + "\n"
    # Every row has a score, so only a first line without any number can be a header.
    reading = read_with_notes(text, header=0)
    if to_numbers(reading.frame.iloc[0].astype("str")).isna().all():
        reading = read_with_notes(text)
    frame = reading.frame
    if len(frame.columns) > 2 and len(frame) > 2:
        numbering = list(range(1, len(frame) + 1))
        frame = frame.iloc[:, 1:] if frame.iloc[:, 0].tolist() == numbering else frame
    label = str(max(frame.items(), key=lambda column: _label_likeness(column[1]))[0])
    names = [name for name in frame.columns if name != label]
    if not 1 <= len(names) <= len(LEARNER_NAMES):
        raise DataError(_ONE_ROW_A_LINE)
    shown = names if reading.header else LEARNER_NAMES
    scores = {title: as_numbers(frame[name]) for title, name in zip(shown, names, strict=False)}
    # Rows that all say 0 or "no" are negatives, though no other class is in sight.
    found = [spelling_key(str(word)) for word in frame[label].unique()]
    absent = "1" if len(found) == 1 and found[0] not in POSITIVE_WORDS else None
    labels = Dataset.from_frame(frame[[label]], label, positive=absent, task="classification")
    return ScoreSheet(labels, scores, reading.notes if reading.header else ())


_ONE_ROW_A_LINE = N_("Write one row to a line: its label, then one or two scores, as in “1 0.9”.")


def _label_likeness(cells: pd.Series) -> tuple[bool, bool]:
    numbers = to_numbers(cells).dropna()
    return numbers.empty, bool(numbers.isin([-1, 0, 1]).all())
