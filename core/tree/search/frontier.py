"""All the open nodes of one depth."""

from dataclasses import dataclass

import numpy as np

from core.data.dataset import Dataset
from core.lazy import cached_property
from core.tree.forks import SPARE, Entries
from core.tree.search.level import Level


@dataclass(frozen=True, eq=False)
class Frontier:
    """One level, or for a large table several that each fit in the processor's cache."""

    parts: tuple[Level, ...]

    @classmethod
    def of(cls, data: Dataset) -> "Frontier":
        return cls((Level.of(data),))

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    @property
    def data(self) -> Dataset:
        return self.parts[0].data

    @property
    def matrix(self) -> np.ndarray:
        return self.parts[0].matrix

    @property
    def category_counts(self) -> np.ndarray:
        return self.parts[0].category_counts

    @cached_property
    def entries(self) -> Entries:
        if len(self.parts) == 1:
            return self.parts[0].entries
        rows, nodes, weights = zip(*(part.entries for part in self.parts), strict=True)
        weight = None if weights[0] is None else np.concatenate(weights)
        return Entries(np.concatenate(rows), np.concatenate(nodes), weight)

    def descend(self, moved: Entries, source: np.ndarray, group: np.ndarray) -> "Frontier":
        """The next depth. `group` is each new node's branch number, or -1 if it is finished."""
        groups = int(group.max()) + 1
        # Finished moved wrap round to the last group.
        group = np.append(group, [-1] * SPARE).astype(np.min_scalar_type(groups)).take(moved.node)
        below: list[Level] = []
        first = 0
        for part in self.parts:
            own = slice(*source.searchsorted([first, first + len(part)]))
            below += part.descend(moved.take(own), source[own], group[own], groups)
            first += len(part)
        return Frontier(tuple(below))
