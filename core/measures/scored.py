"""Rows with their scores, and reading them from pasted text."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from core.checks import listed
from core.data.cells import is_number_dtype, spelling_key, to_numbers
from core.data.dataset import Dataset
from core.data.encoding import MAX_CLASSES, POSITIVE_WORDS
from core.data.files import dialects, layout, reading, splitting
from core.data.profiling import IDENTIFIER_NAME
from core.measures.outcomes import as_numbers
from core.measures.ranking import Ranking, ranking
from core.measures.thresholds import ThresholdCurve, threshold_curve
from core.messages import N_, DataError, Message

LEARNER_NAMES = ("A", "B")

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
    are row numbers. Where the columns could be taken in another way, a note says how they were."""
    table = _read(unicodedata.normalize("NFKC", text) + "\n")
    frame, notes = table.frame, [*map(_reworded, table.notes if table.header else ())]
    if row_names := _row_names(frame, bool(table.header)):
        frame = frame.drop(columns=row_names)
        notes.append(Message(N_("Set aside as row names: {names}."), {"names": listed(row_names)}))
    if len(frame.columns) < 2:
        raise DataError(_ONE_ROW_A_LINE)

    labels = _labels(frame, notes)
    label, count = str(labels.name), len(frame.columns) - 1
    rest = frame.drop(columns=label)
    if count > len(LEARNER_NAMES):
        template = N_("Beside the labels there are {count} columns: {names}. Keep one or two.")
        raise DataError(template, count=count, names=listed(rest.columns))
    titles = rest.columns if table.header else LEARNER_NAMES[:count]
    scores = {t: as_numbers(c) for t, (_, c) in zip(titles, rest.items(), strict=True)}
    # Rows that all say 0 or "no" are negatives, though no other class is in sight.
    found = {spelling_key(str(word)) for word in labels.unique()}
    absent = "1" if len(found) == 1 and found.isdisjoint(POSITIVE_WORDS) else None
    data = Dataset.from_frame(labels.to_frame(), label, positive=absent, task="classification")
    return ScoreSheet(data, scores, tuple(notes))


def _labels(frame: pd.DataFrame, notes: list[Message]) -> pd.Series:
    possible = [cells for _, cells in frame.items() if _could_be_labels(cells)]
    if not possible:
        raise DataError(
            N_(
                "No column holds labels. They are words or whole numbers, of at most {limit} kinds."
            ),
            limit=MAX_CLASSES,
        )
    labels = max(possible, key=_label_likeness)
    label = str(labels.name)
    if len(possible) > 1 and not _is_named(label, _LABEL_NAME):
        template = N_(
            "The labels were taken from {column}. To take them from another, head it “label”."
        )
        notes.append(Message(template, {"column": label}))
    if not is_number_dtype(labels) and to_numbers(labels).count() > len(labels) / 2:
        labels = pd.Series(as_numbers(labels), name=label).convert_dtypes()
    return labels


def _read(text: str) -> reading.Reading:
    try:
        separated = dialects.separate(text.encode(errors="replace"), None)
        # Every row has a score, so only a first line without any number can be a header.
        # pandas is the exception: over its index it leaves a gap, and may number its columns.
        first = pd.Series(splitting.first_cells(separated), dtype="str")
        is_header = to_numbers(first).isna().all() or (len(first) > 2 and not first[0])
        header = None if is_header else 0
        return reading.read_with_notes(text, separator=separated.separator, header=header)
    except DataError as error:
        message = _reworded(error.message)
        raise DataError(message.template, **message.values) from None


def _reworded(message: Message) -> Message:
    return replace(message, template=_WITHOUT_OPTIONS.get(message.template, message.template))


def _row_names(frame: pd.DataFrame, has_header: bool) -> list[str]:
    """Columns that are headed as such, and leading ones whose cells tell the rows apart."""
    found = [name for name in frame.columns if IDENTIFIER_NAME.fullmatch(name)]
    rest = frame.drop(columns=found)
    if len(rest.columns) > 2:
        first = rest.iloc[:, 0]
        is_unnamed = has_header and first.name == "Column 1"
        if is_unnamed or _tells_rows_apart(first, rest.iloc[:, 1:]):
            found.insert(0, str(first.name))
    return found


def _tells_rows_apart(cells: pd.Series, others: pd.DataFrame) -> bool:
    if _is_named(cells.name, _LABEL_NAME) or _is_named(cells.name, _SCORE_NAME):
        return False
    if len(cells) < 3 or not cells.is_unique:
        return False
    if not any(_could_be_labels(column) for _, column in others.items()):
        return False
    if not is_number_dtype(cells):
        return bool(to_numbers(cells).isna().all())
    # Whole numbers in no order are scores, unless the scores beside them are fractions.
    beside_fractions = any(column.dtype.kind == "f" for _, column in others.items())
    return cells.dtype.kind == "i" and bool(beside_fractions or (np.diff(cells) == 1).all())


def _could_be_labels(cells: pd.Series) -> bool:
    distinct = pd.Series(cells.dropna().unique())
    if len(distinct) > MAX_CLASSES:
        return False
    return _is_named(cells.name, _LABEL_NAME) or not (to_numbers(distinct) % 1).any()


def _label_likeness(cells: pd.Series) -> tuple[bool, ...]:
    """In order of weight. Among equals the leftmost column wins."""
    numbers, classes = to_numbers(cells).dropna(), cells.nunique()
    return (
        _is_named(cells.name, _LABEL_NAME),
        not _is_named(cells.name, _SCORE_NAME),
        numbers.empty,
        classes == 2,
        bool(numbers.isin([-1, 0, 1]).all()),
        classes < len(cells),
    )


def _is_named(name: object, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.fullmatch(spelling_key(str(name))))
