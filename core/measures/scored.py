"""Rows with their scores, and reading them from pasted text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from core.data.cells import is_number_dtype, spelling_key, to_numbers
from core.data.dataset import Dataset
from core.data.encoding import MAX_CLASSES, POSITIVE_WORDS
from core.data.files import layout, reading, splitting
from core.data.profiling import IDENTIFIER_NAME
from core.measures.outcomes import as_numbers
from core.measures.ranking import Ranking, ranking
from core.measures.thresholds import ThresholdCurve, threshold_curve
from core.messages import N_, DataError, Message

LEARNER_NAMES = ("A", "B")
# Equal shares must tie, whatever fractional weights they were added up from.
SCORE_DECIMALS = 12

_LABEL_NAME = re.compile(
    r"y|(y_?)?(true|test)|(true_?|actual_?)?(labels?|class|target)|(ground_?)?truth|actual|gold"
    r"|(真实|实际)?(标签|标记|类别)|真实值|实际值"
)
_SCORE_NAME = re.compile(r".*(score|prob|pred|logit|分数|得分|概率|预测).*")

_ONE_ROW_A_LINE = N_("Write one row per line: its label, then one or two scores, as in “1 0.9”.")
# The reader's own remedies are its options, and a box of text has none.
_WITHOUT_OPTIONS = {
    layout.NO_TABLE: _ONE_ROW_A_LINE,
    splitting.UNEVEN: N_(
        "Line {line} has {found} cells, but the first has {expected}: {text}. Give every line a "
        "label and the same number of scores."
    ),
    reading.UNCLEAR_COMMA: N_(
        "In {value} (row {row}) the comma may be a decimal mark or may separate thousands. Write "
        "the scores with a decimal point and no comma."
    ),
    reading.POINT_ASSUMED: N_(
        "{value} was read with a point as the decimal mark and commas between thousands."
    ),
}


@dataclass(frozen=True, eq=False)
class Scored:
    """Rows (by position in their table), how relevant each is, and its score.

    With classes, relevance is True for the positive one.
    """

    rows: np.ndarray
    relevance: np.ndarray
    scores: np.ndarray

    @classmethod
    def of_class(
        cls, rows: np.ndarray, truth: np.ndarray, probabilities: np.ndarray, code: int
    ) -> Scored:
        """One class against the rest, from a column of probabilities for each."""
        return cls(rows, truth == code, probabilities[:, code].round(SCORE_DECIMALS))

    @cached_property
    def curve(self) -> ThresholdCurve:
        return threshold_curve(self.relevance, self.scores, positive=True)

    @cached_property
    def ranking(self) -> Ranking:
        order = ranking(self.relevance, self.scores)
        return replace(order, rows=self.rows[order.rows])


@dataclass(frozen=True, eq=False)
class ScoreSheet:
    """A pasted table, and which of its columns could be the labels and the scores."""

    frame: pd.DataFrame
    has_header: bool
    notes: tuple[Message, ...]

    @cached_property
    def label_columns(self) -> list[str]:
        """The likeliest first. Each leaves a column for the scores."""
        possible = [
            name
            for name in self.frame.columns
            if _could_be_labels(self.frame[name]) and set(self.number_columns) - {name}
        ]
        return sorted(possible, key=self._label_likeness, reverse=True)

    @cached_property
    def number_columns(self) -> list[str]:
        """A slip of the pen does not rule a column out: `scored` names it."""
        return [name for name in self.frame.columns if _is_mostly_numbers(self.frame[name])]

    def likely_scores(self, label: str) -> list[str]:
        """One column or two. Fractions go before whole numbers."""
        numbers = [name for name in self.number_columns if name != label]
        likely = [name for name in numbers if not self._names_rows(name)] or numbers
        return sorted(likely, key=lambda name: self.frame[name].dtype.kind == "i")[
            : len(LEARNER_NAMES)
        ]

    def labels(self, column: str) -> Dataset:
        cells = self.frame[column]
        if not is_number_dtype(cells) and to_numbers(cells).count() > len(cells) / 2:
            cells = pd.Series(as_numbers(cells), name=column).convert_dtypes()
        # Rows that all say 0 or "no" are negatives, though no other class is in sight.
        found = {spelling_key(str(word)) for word in cells.unique()}
        absent = "1" if len(found) == 1 and found.isdisjoint(POSITIVE_WORDS) else None
        return Dataset.from_frame(cells.to_frame(), column, positive=absent, task="classification")

    def scored(self, labels: Dataset, columns: Sequence[str], code: int) -> dict[str, Scored]:
        names = columns if self.has_header else LEARNER_NAMES
        return {
            name: Scored(
                labels.rows, labels.targets == code, as_numbers(self.frame[column])[labels.rows]
            )
            for name, column in zip(names, columns, strict=False)
        }

    def _names_rows(self, name: str) -> bool:
        """By its heading, or as a first column that has none or only counts the rows."""
        if IDENTIFIER_NAME.fullmatch(name):
            return True
        cells = self.frame[name]
        if len(self.frame.columns) < 3 or name != self.frame.columns[0]:
            return False
        if self.has_header and name == "Column 1":
            return True
        if cells.dtype.kind != "i" or len(cells) < 3 or not cells.is_unique:
            return False
        # Whole numbers in no order are scores, unless the scores beside them are fractions.
        beside_fractions = any(kind.kind == "f" for kind in self.frame.dtypes)
        return beside_fractions or bool((np.diff(cells) == 1).all())

    def _label_likeness(self, name: str) -> tuple[bool, ...]:
        """In order of weight. Among equals the leftmost column wins."""
        cells = self.frame[name]
        numbers, classes = to_numbers(cells).dropna(), cells.nunique()
        return (
            _is_named(name, _LABEL_NAME),
            not _is_named(name, _SCORE_NAME) and not self._names_rows(name),
            classes < len(cells),
            numbers.empty,
            classes == 2,
            bool(numbers.isin([-1, 0, 1]).all()),
        )


def read_scores(text: str) -> ScoreSheet:
    """Any table that `read_table` reads, with a column of labels and one of scores among others."""
    try:
        table = reading.read_with_notes(text + "\n")
    except DataError as error:
        message = _reworded(error.message)
        raise DataError(message.template, **message.values) from None
    sheet = ScoreSheet(table.frame, bool(table.header), tuple(map(_reworded, table.notes)))
    if len(table.frame.columns) < 2 or not sheet.number_columns:
        raise DataError(_ONE_ROW_A_LINE)
    if not sheet.label_columns:
        template = N_(
            "No column holds labels. They are words or whole numbers, of at most {limit} kinds."
        )
        raise DataError(template, limit=MAX_CLASSES)
    return sheet


def _reworded(message: Message) -> Message:
    return replace(message, template=_WITHOUT_OPTIONS.get(message.template, message.template))


def _is_mostly_numbers(cells: pd.Series) -> bool:
    return bool(2 * to_numbers(cells).count() >= len(cells))


def _could_be_labels(cells: pd.Series) -> bool:
    distinct = pd.Series(cells.dropna().unique())
    if len(distinct) > MAX_CLASSES:
        return False
    return _is_named(cells.name, _LABEL_NAME) or not (to_numbers(distinct) % 1).any()


def _is_named(name: object, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.fullmatch(spelling_key(str(name))))
