"""The rounds of k-means (Zhou, figure 9.2), skipping the rows that cannot have changed cluster."""

from dataclasses import dataclass

import numpy as np

from core.clustering.nearest import Screen, squared_distances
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
    """Assign each row to its nearest centre and move each centre to its mean, until none moves."""
    k = len(centres)
    screen = Screen(points)
    labels, expiry = screen.assign(np.arange(len(points)), centres)
    sums, sizes = _sum_by_cluster(points, labels, k), np.bincount(labels, minlength=k)
    path, refills, drift = [centres], [], 0.0
    while True:
        centres = sums / np.maximum(sizes, 1)[:, None]
        if not sizes.all():
            refills += _refill(points, labels, centres, np.flatnonzero(sizes == 0), len(path))
        moves = np.sqrt(squared_distances(centres, path[-1]))
        converged = bool(moves.max() <= 1e-14 * screen.radius)
        path.append(centres)
        if converged or len(path) > max_rounds:
            return Run(np.array(path), labels, tuple(refills), converged)

        # By the triangle inequality, a row's margin shrinks by at most the two longest moves.
        drift += np.sort(moves)[-2:].sum()
        doubtful = np.flatnonzero(expiry <= drift)
        nearest, margins = screen.assign(doubtful, centres)
        expiry[doubtful] = margins + drift
        changed = np.flatnonzero(nearest != labels[doubtful])
        rows = doubtful[changed]
        movers, old, new = points.take(rows, axis=0), labels[rows], nearest[changed]
        sums += _sum_by_cluster(movers, new, k) - _sum_by_cluster(movers, old, k)
        sizes += np.bincount(new, minlength=k) - np.bincount(old, minlength=k)
        labels[rows] = new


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


def _sum_by_cluster(points: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    width = points.shape[1]
    cells = (labels * width)[:, None] + np.arange(width)
    return np.bincount(cells.ravel(), points.ravel(), k * width).reshape(k, width)


def _refill(
    points: np.ndarray, labels: np.ndarray, centres: np.ndarray, empty: np.ndarray, number: int
) -> list[Refill]:
    """Move the empty clusters' centres, in place, to the rows farthest from their own."""
    if (distinct := count_distinct(points, len(centres))) < len(centres):
        raise too_few_rows(len(centres), distinct)
    distances = squared_distances(points, centres[labels])
    refills = []
    for cluster in empty:
        row = int(distances.argmax())
        centres[cluster] = points[row]
        distances = np.minimum(distances, squared_distances(points, points[row]))
        refills.append(Refill(number, int(cluster), row))
    return refills
