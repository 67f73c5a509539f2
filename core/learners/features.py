"""Rows as points, for the learners that need a number in every cell.

Everything here is measured on the training rows of one fit, so held-out rows cannot sway it.
"""

from dataclasses import dataclass

import numpy as np

from core.data.dataset import Dataset, check_training
from core.data.schema import MISSING, Schema
from core.learners.scaling import Scale
from core.messages import N_, DataError, Message

# A new value counts as at most this many training ranges away, so that its powers stay finite.
FARTHEST = 1e9
MOST_CLASSES = 100


@dataclass(frozen=True, eq=False)
class Features:
    """A number is scaled to its training range, and each word seen in training is a 0/1 column.

    A blank takes its columns' training means, and a word not seen in training is all zeros.
    `parts` has a `Scale` or the codes of the words for each attribute.
    """

    parts: tuple[Scale | np.ndarray, ...]
    means: tuple[np.ndarray, ...]

    @classmethod
    def of(cls, train: Dataset) -> Features:
        parts: list[Scale | np.ndarray] = []
        means = []
        for attribute, column in zip(train.schema.attributes, train.columns, strict=True):
            if attribute.is_numeric:
                parts.append(scale := Scale.of(column, "min_max"))
                known = scale(column[~np.isnan(column)])
                means.append(np.array([known.sum() / max(len(known), 1)]))
            else:
                codes, counts = np.unique(column[column >= 0], return_counts=True)
                parts.append(codes)
                means.append(counts / max(counts.sum(), 1))
        return cls(tuple(parts), tuple(means))

    @property
    def is_number(self) -> np.ndarray:
        """For each column of `points`."""
        numeric = np.array([isinstance(part, Scale) for part in self.parts], dtype=bool)
        return numeric.repeat([len(mean) for mean in self.means])

    def names(self, schema: Schema) -> list[str]:
        """For each column of `points`. A word's column is written as [attribute = word]."""
        names = []
        for part, attribute in zip(self.parts, schema.attributes, strict=True):
            if isinstance(part, Scale):
                names.append(attribute.name)
            else:
                names += [f"[{attribute.name} = {word}]" for word in attribute.decode(part)]
        return names

    def origins_and_units(self) -> np.ndarray:
        """(2, columns): a point is (the table's value − origin) / unit."""
        pairs = [(p.origin, p.unit) if isinstance(p, Scale) else (0.0, 1.0) for p in self.parts]
        return np.repeat(pairs, [len(mean) for mean in self.means], axis=0).T

    def points(self, columns: tuple[np.ndarray, ...], count: int) -> np.ndarray:
        """(rows, columns). Without any column there is one of zeros, so that a fit still works."""
        blocks = []
        for part, mean, column in zip(self.parts, self.means, columns, strict=True):
            if isinstance(part, Scale):
                block, blank = part(column).clip(-FARTHEST, FARTHEST)[:, None], np.isnan(column)
            else:
                block, blank = column[:, None] == part, column == MISSING
            blocks.append(np.where(blank[:, None], mean, block))
        return np.hstack(blocks) if any(map(len, self.means)) else np.zeros((count, 1))


def column_counts(train: Dataset) -> list[int]:
    """How many columns each attribute becomes."""
    return [
        1 if attribute.is_numeric else np.count_nonzero(np.bincount(column[column >= 0]))
        for attribute, column in zip(train.schema.attributes, train.columns, strict=True)
    ]


def check_size(train: Dataset, learner: str, most_columns: int, most_cells: int) -> None:
    """Refuse a table that would take `learner`, which is its title, more than a few seconds."""
    check_rows(train, learner, most_cells // check_width(train, learner, most_columns))


def check_width(train: Dataset, learner: str, most_columns: int) -> int:
    """Returns how many columns the points have."""
    check_training(train)
    counts, title = column_counts(train), Message(learner)
    if (classes := len(train.schema.classes)) > MOST_CLASSES:
        template = N_(
            "{learner}: the target has {count:,} classes, and at most {most:,} can be handled. "
            "Choose another target, or use a decision tree."
        )
        raise DataError(template, learner=title, count=classes, most=MOST_CLASSES)
    if (width := int(sum(counts))) > most_columns:
        template = N_(
            "{learner}: with a column for each word, this table has {count:,} columns, and at most "
            "{most:,} can be handled. Leave out some attributes, such as {name}."
        )
        widest = train.schema.names[int(np.argmax(counts))]
        raise DataError(template, learner=title, count=width, most=most_columns, name=widest)
    return max(width, 1)


def check_rows(train: Dataset, learner: str, most: int) -> None:
    if len(train) > most:
        template = N_(
            "{learner}: {count:,} training rows would take too long. With these attributes, use at "
            "most {most:,}."
        )
        raise DataError(template, learner=Message(learner), count=len(train), most=most)
