"""k-means on a table: where it starts, where it ends, and every round between."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, get_args

import numpy as np
import pandas as pd

from core.checks import check_choice, check_whole, seeded
from core.clustering.nearest import Clusters, nearest_centre, squared_distances
from core.clustering.points import Points
from core.data.sampling import sample_positions
from core.messages import N_, DataError

Seeding = Literal["k-means++", "random"]

MAX_ROUNDS = 300
TRIES = 4


def run_lloyd(points: Points, centres: np.ndarray, max_rounds: int) -> KMeans:
    """Zhou's figure 9.2, with its line numbers."""
    clusters = Clusters(points.values, len(centres))
    path, refills, converged = [centres], [], False  # 1: the first mean vectors
    while not converged and len(path) <= max_rounds:  # 2: repeat
        clusters.join_nearest(path[-1])  # 3-8: each row joins its nearest mean vector
        means = clusters.means()  # 9-16: each cluster's mean is its new vector
        refills += _refill(clusters, means, len(path))
        converged = clusters.unmoved(path[-1], means)  # 17: until none is updated
        path.append(means)
    return KMeans(points, np.array(path), clusters.labels, tuple(refills), converged)


@dataclass(frozen=True)
class Refill:
    """In this round a cluster was left empty, so its centre jumped to the worst-served row."""

    round: int
    cluster: int
    row: int


@dataclass(frozen=True, eq=False)
class Round:
    """Rows join the nearest of the centres `before`, which then move to `after`."""

    number: int
    before: np.ndarray
    after: np.ndarray
    labels: np.ndarray
    switched: np.ndarray
    errors: np.ndarray
    refills: tuple[Refill, ...]

    @property
    def error(self) -> float:
        """`errors` has each cluster's part of this."""
        return float(self.errors.sum())

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels, minlength=len(self.after))


@dataclass(frozen=True, eq=False, repr=False)
class KMeans:
    """Centres are in the table's units; distances and errors are scaled if the columns were.

    `labels` has each row's cluster, from 0, and `start` the rows that were the first centres.
    """

    points: Points
    scaled_path: np.ndarray
    labels: np.ndarray
    refills: tuple[Refill, ...]
    converged: bool
    start: tuple[int, ...] = ()

    @property
    def rounds(self) -> int:
        """How many rounds ran, counting the last, in which nothing moved."""
        return len(self.scaled_path) - 1

    @cached_property
    def path(self) -> np.ndarray:
        """The centres at the start and after each round: (rounds + 1) × k × columns."""
        return self.scaled_path * self.points.unit + self.points.origin

    @property
    def centres(self) -> np.ndarray:
        return self.path[-1]

    @cached_property
    def error(self) -> float:
        """The sum of squared distances from rows to their centres (Zhou, equation 9.24)."""
        own_centres = self.scaled_path[-1].take(self.labels, axis=0)
        return float(squared_distances(self.points.values, own_centres).sum())

    def round(self, number: int) -> Round:
        """Replay a round, numbered from 1."""
        if not 1 <= number <= self.rounds:
            raise IndexError(f"The rounds are numbered from 1 to {self.rounds}.")
        values, path = self.points.values, self.scaled_path
        labels = nearest_centre(values, path[number - 1])
        earlier = nearest_centre(values, path[number - 2]) if number > 1 else labels
        return Round(
            number,
            self.path[number - 1],
            self.path[number],
            labels,
            labels != earlier,
            np.bincount(labels, squared_distances(values, path[number][labels]), len(path[0])),
            tuple(refill for refill in self.refills if refill.round == number),
        )

    def distances(self, number: int, rows: np.ndarray) -> np.ndarray:
        """From these rows to each centre, as compared in round `number`: rows × k."""
        values = self.points.values[rows]
        return np.sqrt([squared_distances(values, c) for c in self.scaled_path[number - 1]]).T

    def __repr__(self) -> str:
        centres = pd.DataFrame(self.centres, columns=self.points.names)
        return f"<KMeans: {self.rounds} rounds, squared error {self.error:.6g}>\n{centres}"


def k_means(
    frame: pd.DataFrame,
    k: int | None = None,
    start: Sequence[int] = (),
    *,
    seeding: Seeding = "k-means++",
    scale: bool = False,
    seed: int = 0,
    max_rounds: int = MAX_ROUNDS,
) -> KMeans:
    """Cluster on every column, with the first centres on the rows at the positions `start`.

    If k calls for more, they are drawn by `seeding`. `scale` divides each column by its standard
    deviation first.
    """
    points = Points.from_frame(frame, scale)
    check_whole(1, max_rounds=max_rounds)
    k = len(start) if k is None else k
    if not isinstance(k, int | np.integer) or k < max(len(start), 1):
        raise DataError(
            N_("Give the number of clusters k: a whole number, at least {least}."),
            least=max(len(start), 1),
        )
    for row in start:
        if not (isinstance(row, int | np.integer) and 0 <= row < len(frame)):
            raise DataError(
                N_("No row is at position {position}. Start from positions 0 to {last}."),
                position=row,
                last=len(frame) - 1,
            )
    rows = _draw_start(points.values, k, start, seeding, seeded(seed))
    return replace(run_lloyd(points, points.values[rows], max_rounds), start=tuple(rows))


def error_by_k(
    frame: pd.DataFrame, largest: int = 10, *, scale: bool = False, most_rows: int | None = None
) -> pd.Series:
    """The lowest squared error found for k = 1, 2, …, up to the number of different rows.

    A table of more than `most_rows` rows is sampled, and the errors are scaled up to its size.
    """
    points, random = Points.from_frame(frame, scale), seeded(0)
    values = points.values
    if most_rows and len(values) > most_rows:
        values = values[sample_positions(np.arange(len(values)), most_rows)]
        points = replace(points, values=values)
    errors = {}
    grown = values[:1]
    for k in range(1, _count_distinct(values, largest) + 1):
        drawn = [values[_draw_start(values, k, (), "k-means++", random)] for _ in range(TRIES)]
        runs = [run_lloyd(points, centres, MAX_ROUNDS) for centres in (grown, *drawn)]
        best = min(runs, key=lambda run: run.error)
        errors[k] = best.error
        # One try for k + 1 starts from this answer and one more centre, so the error never rises.
        farthest = squared_distances(values, best.scaled_path[-1][best.labels]).argmax()
        grown = np.vstack([best.scaled_path[-1], values[farthest]])
    return pd.Series(errors, name="error").rename_axis("k") * (len(frame) / len(values))


def _draw_start(
    values: np.ndarray, k: int, given: Sequence[int], seeding: str, random: np.random.Generator
) -> list[int]:
    """Add different rows up to k. k-means++ favours each by its squared distance from the rest."""
    check_choice(seeding, get_args(Seeding))
    rows = [*map(int, given)] or [int(random.integers(len(values)))]
    distances, measured = np.full(len(values), np.inf), 0
    while len(rows) < k:
        for row in rows[measured:]:
            distances = np.minimum(distances, squared_distances(values, values[row]))
        measured = len(rows)
        if not distances.any():
            raise _too_few_rows(k, _count_distinct(values, k))
        weights = distances if seeding == "k-means++" else distances > 0
        rows.append(int(random.choice(len(values), p=weights / weights.sum())))
    return rows


def _too_few_rows(k: int, distinct: int) -> DataError:
    return DataError(
        N_(
            "{k} clusters need {k} different rows, but these columns have only {distinct}. "
            "Lower k or add columns."
        ),
        k=k,
        distinct=distinct,
    )


def _count_distinct(points: np.ndarray, limit: int) -> int:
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
    if (distinct := _count_distinct(points, len(centres))) < len(centres):
        raise _too_few_rows(len(centres), distinct)
    distances = squared_distances(points, centres[clusters.labels])
    refills = []
    for cluster in np.flatnonzero(clusters.sizes == 0):
        row = int(distances.argmax())
        centres[cluster] = points[row]
        distances = np.minimum(distances, squared_distances(points, points[row]))
        refills.append(Refill(number, int(cluster), row))
    return refills
