"""Compare clusters with labels that the algorithm never saw (Zhou 9.2)."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.measures.confusion import ratio
from core.measures.ranking import pairs_within


@dataclass(frozen=True, eq=False)
class Agreement:
    """Rows counted by cluster (index) and class (columns), and the book's four counts of pairs.

    a: same cluster and class; b: same cluster only; c: same class only; d: neither.
    """

    counts: pd.DataFrame
    a: int
    b: int
    c: int
    d: int

    @property
    def rows(self) -> int:
        return int(self.counts.to_numpy().sum())

    @property
    def majorities(self) -> list[int]:
        """For each cluster, the rows of its commonest class."""
        return self.counts.max(axis=1).tolist()

    @property
    def purity(self) -> float:
        return sum(self.majorities) / self.rows

    @property
    def baseline_purity(self) -> float:
        """The purity of putting every row in one cluster."""
        return self.counts.sum().max() / self.rows

    @property
    def jaccard(self) -> float:
        return ratio(self.a, self.a + self.b + self.c)

    @property
    def fowlkes_mallows(self) -> float:
        return ratio(self.a, math.sqrt((self.a + self.b) * (self.a + self.c)))

    @property
    def rand(self) -> float:
        return ratio(self.a + self.d, self.a + self.b + self.c + self.d)


def agreement(clusters: ArrayLike, labels: ArrayLike) -> Agreement:
    """Pairs are counted from the table of counts, never one by one."""
    rows = pd.DataFrame({"cluster": np.asarray(clusters), "label": np.asarray(labels)})
    counts = rows.groupby(["cluster", "label"]).size().unstack(fill_value=0)
    table = counts.to_numpy()
    a = pairs_within(table)
    b, c = pairs_within(table.sum(axis=1)) - a, pairs_within(table.sum(axis=0)) - a
    return Agreement(counts, a, b, c, pairs_within(table.sum()) - a - b - c)


def explained_share(clusters: np.ndarray, targets: np.ndarray) -> float:
    """For a numeric target: the share of its variance that lies between the clusters."""
    means = pd.Series(targets).groupby(clusters).transform("mean").to_numpy()
    return ratio(float(means.var()), float(targets.var())) if np.ptp(targets) else math.nan
