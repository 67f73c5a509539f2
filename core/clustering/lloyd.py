"""The rounds of k-means (Zhou, figure 9.2)."""

from dataclasses import dataclass

import numpy as np

from core.clustering.nearest import Clusters, squared_distances
from core.messages import N_, DataError


@dataclass(frozen=True)
class Refill:
    """In this round a cluster was left empty, so its centre jumped to the worst-served row."""

    round: int
    cluster: int
    row: int


@dataclass(frozen=True, eq=False)
class Run:
    """`path[r]` holds the centres after round r, and `path[0]` the start."""

    path: np.ndarray
    labels: np.ndarray
    refills: tuple[Refill, ...]
    converged: bool


def run_lloyd(points: np.ndarray, centres: np.ndarray, max_rounds: int) -> Run:
    """With the figure's line numbers."""
    clusters = Clusters(points, len(centres))
    path, refills, converged = [centres], [], False  # 1: the first mean vectors
    while not converged and len(path) <= max_rounds:  # 2: repeat
        clusters.join_nearest(path[-1])  # 3-8: each row joins its nearest mean vector
        means = clusters.means()  # 9-16: each cluster's mean is its new vector
        refills += _refill(clusters, means, len(path))
        converged = clusters.unmoved(path[-1], means)  # 17: until none is updated
        path.append(means)
    return Run(np.array(path), clusters.labels, tuple(refills), converged)


def too_few_rows(k: int, distinct: int) -> DataError:
    return DataError(
        N_(
            "{k} clusters need {k} different rows, but these columns have only {distinct}. "
            "Lower k or add columns."
        ),
        k=k,
        distinct=distinct,
    )


def count_distinct(points: np.ndarray, limit: int) -> int:
    """The number of different rows, counting no further than `limit`."""
    count = 0
    while len(points) and count < limit:
        points = points[(points != points[0]).any(axis=1)]
        count += 1
    return count


def _refill(clusters: Clusters, centres: np.ndarray, number: int) -> list[Refill]:
    """Move the empty clusters' centres, in place, to the rows farthest from their own."""
    if clusters.sizes.all():
        return []
    points = clusters.points
    if (distinct := count_distinct(points, len(centres))) < len(centres):
        raise too_few_rows(len(centres), distinct)
    distances = squared_distances(points, centres[clusters.labels])
    refills = []
    for cluster in np.flatnonzero(clusters.sizes == 0):
        row = int(distances.argmax())
        centres[cluster] = points[row]
        distances = np.minimum(distances, squared_distances(points, points[row]))
        refills.append(Refill(number, int(cluster), row))
    return refills
