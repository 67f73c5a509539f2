"""k-means on a table: where it starts, where it ends, and every round between."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import pandas as pd

from core.checks import check_choice, check_whole, seeded
from core.clustering.lloyd import Refill, Run, count_distinct, run_lloyd, too_few_rows
from core.clustering.nearest import nearest_centre, squared_distances
from core.clustering.points import Points
from core.data.sampling import sample_positions
from core.lazy import cached_property
from core.messages import N_, DataError

Seeding = Literal["k-means++", "random"]

MAX_ROUNDS = 300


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
    """Centres are in the table's units; distances and errors are scaled if the columns were."""

    points: Points
    start: tuple[int, ...]
    run: Run

    @property
    def rounds(self) -> int:
        """How many rounds ran, counting the last, in which nothing moved."""
        return len(self.run.path) - 1

    @property
    def converged(self) -> bool:
        return self.run.converged

    @property
    def labels(self) -> np.ndarray:
        """Each row's cluster, from 0."""
        return self.run.labels

    @cached_property
    def path(self) -> np.ndarray:
        """The centres at the start and after each round: (rounds + 1) × k × columns."""
        return self.points.restore(self.run.path)

    @property
    def centres(self) -> np.ndarray:
        return self.path[-1]

    @cached_property
    def error(self) -> float:
        """The sum of squared distances from rows to their centres (Zhou, equation 9.24)."""
        return _squared_error(self.points.values, self.run.path[-1], self.labels)

    def round(self, number: int) -> Round:
        """Replay a round, numbered from 1."""
        if not 1 <= number <= self.rounds:
            raise IndexError(f"The rounds are numbered from 1 to {self.rounds}.")
        values, path = self.points.values, self.run.path
        labels = nearest_centre(values, path[number - 1])
        earlier = nearest_centre(values, path[number - 2]) if number > 1 else labels
        return Round(
            number,
            self.path[number - 1],
            self.path[number],
            labels,
            labels != earlier,
            np.bincount(labels, squared_distances(values, path[number][labels]), len(self.start)),
            tuple(refill for refill in self.run.refills if refill.round == number),
        )

    def distances(self, number: int, rows: np.ndarray) -> np.ndarray:
        """From these rows to each centre, as compared in round `number`: rows × k."""
        values = self.points.values[rows]
        return np.sqrt([squared_distances(values, c) for c in self.run.path[number - 1]]).T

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
    return KMeans(points, tuple(rows), run_lloyd(points.values, points.values[rows], max_rounds))


def error_by_k(
    frame: pd.DataFrame,
    largest: int = 10,
    *,
    scale: bool = False,
    seed: int = 0,
    tries: int = 4,
    most_rows: int | None = None,
) -> pd.Series:
    """The lowest squared error found for k = 1, 2, …, up to the number of different rows.

    A table of more than `most_rows` rows is sampled, and the errors are scaled up to its size.
    """
    values = Points.from_frame(frame, scale).values
    random = seeded(seed)
    if most_rows and len(values) > most_rows:
        values = values[sample_positions(np.arange(len(values)), most_rows)]
    errors = {}
    grown = values[:1]
    for k in range(1, count_distinct(values, largest) + 1):
        drawn = [values[_draw_start(values, k, (), "k-means++", random)] for _ in range(tries)]
        runs = [run_lloyd(values, centres, MAX_ROUNDS) for centres in (grown, *drawn)]
        found = [_squared_error(values, run.path[-1], run.labels) for run in runs]
        errors[k], best = min(found), runs[np.argmin(found)]
        # One try for k + 1 starts from this answer and one more centre, so the error never rises.
        farthest = squared_distances(values, best.path[-1][best.labels]).argmax()
        grown = np.vstack([best.path[-1], values[farthest]])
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
            raise too_few_rows(k, count_distinct(values, k))
        weights = distances if seeding == "k-means++" else distances > 0
        rows.append(int(random.choice(len(values), p=weights / weights.sum())))
    return rows


def _squared_error(values: np.ndarray, centres: np.ndarray, labels: np.ndarray) -> float:
    return float(squared_distances(values, centres.take(labels, axis=0)).sum())
