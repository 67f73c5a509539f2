"""How a tree gets from its nodes' shares to an answer, and the rows that stand behind it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.data.schema import Schema, is_missing
from core.tolerance import TOLERANCE
from core.tree.routing import descend
from core.tree.structure import Structure, decide


@dataclass(frozen=True)
class Decision:
    """By default the likeliest class is the answer.

    With a `threshold`, the class of the code `flagged` is the answer if and only if its probability
    reaches that. With `weights`, each class's probability is first multiplied by its own.
    """

    threshold: float | None = None
    flagged: int = 0
    weights: tuple[float, ...] = ()

    def answers(self, schema: Schema, values: np.ndarray) -> np.ndarray:
        weighed = values * self.weights if self.weights else values
        if self.threshold is None:
            return decide(schema, weighed)
        others = np.where(np.arange(values.shape[1]) == self.flagged, -1.0, weighed)
        is_flagged = values[:, self.flagged] >= self.threshold - TOLERANCE
        return np.where(is_flagged, self.flagged, decide(schema, others))


LIKELIEST = Decision()


@dataclass(frozen=True, eq=False, repr=False)
class Answering(Structure):
    """The books' trees leave these three fields alone.

    `observed` holds the training rows' own shares or means, if the nodes' values were smoothed.
    `tallies` holds `whole_rows` for a tree that has come without its training rows.
    """

    decision: Decision = LIKELIEST
    observed: np.ndarray | None = None
    tallies: np.ndarray | None = None

    @cached_property
    def answer(self) -> np.ndarray:
        return self.decide(self.nodes.value)

    def decide(self, values: np.ndarray) -> np.ndarray:
        """Class codes or numbers, from (rows, classes) probabilities or (rows, 1) numbers."""
        return self.decision.answers(self.schema, values)

    @property
    def unsmoothed(self) -> np.ndarray:
        return self.nodes.value if self.observed is None else self.observed

    @cached_property
    def counts(self) -> np.ndarray:
        return (self.unsmoothed * self.nodes.weight[:, None]).round(9)

    @cached_property
    def asked_places(self) -> list[int]:
        """The positions of the attributes that some node asks about."""
        return np.unique(self.nodes.attribute[~self.is_leaf]).tolist()

    @property
    def has_rows(self) -> bool:
        return self.tallies is None

    @cached_property
    def whole_rows(self) -> np.ndarray:
        """(nodes, classes or 1) counts of the training rows that meet every condition on the way.

        A row with a blank meets no condition on that attribute, so a filter finds the same rows.
        """
        if self.tallies is not None:
            return self.tallies
        train, width = self.train, self.nodes.value.shape[1]
        if not any(is_missing(train.columns[place]).any() for place in self.asked_places):
            weights = self.counts if self.schema.classes else self.nodes.weight[:, None]
            return weights.round().astype(np.intp)
        tallies = np.zeros((len(self), width), dtype=np.intp)
        for entries in descend(self, train.columns, len(train), training=True):
            whole = entries.take(np.flatnonzero(entries.weights > 1 - TOLERANCE))
            column = train.targets[whole.row] if self.schema.classes else 0
            np.add.at(tallies, (whole.node, column), 1)
        return tallies
