"""Each row's nearest centre: by the definition, and the fast way that k-means takes."""

import numpy as np

BLOCK_CELLS = 1 << 16


def squared_distances(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """From each point to one other point, or to its own row of `others`."""
    offsets = points - others
    return np.einsum("ij,ij->i", offsets, offsets)


def nearest_centre(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """By the definition. Ties, compared with a tolerance, go to the first centre."""
    distances = np.array([squared_distances(points, centre) for centre in centres])
    return (distances <= distances.min(axis=0) * (1 + 1e-12)).argmax(axis=0)


class Screen:
    """Ranks centres with one single-precision matrix product, and rechecks every close call.

    |x − c|² = (x, |x|², 1) · (−2c, 1, |c|²), for points near the origin.
    """

    def __init__(self, points: np.ndarray) -> None:
        self.points = points
        norms = np.einsum("ij,ij->i", points, points)
        self.radius = float(np.sqrt(norms.max())) or 1.0
        self.lifted = np.ones((len(points), points.shape[1] + 2), dtype=np.float32)
        np.divide(points, self.radius, out=self.lifted[:, :-2], casting="same_kind")
        self.lifted[:, -2] = norms / self.radius**2
        self.rounding = 2 * (points.shape[1] + 4) * np.finfo(np.float32).eps

    def assign(self, rows: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows' nearest centres, and lower bounds on how much farther the runner-up is."""
        unit = centres / self.radius
        lifted = np.column_stack([-2 * unit, np.ones(len(unit)), (unit**2).sum(axis=1)])
        lifted = lifted.astype(np.float32)
        ids = np.arange(len(centres), dtype=np.min_scalar_type(len(centres)))[:, None]
        labels = np.empty(len(rows), dtype=np.intp)
        margins = np.empty(len(rows), dtype=np.float32)
        block = max(BLOCK_CELLS // len(centres), 1024)
        for start in range(0, len(rows), block):
            part = slice(start, start + block)
            points = self.lifted.take(rows[part], axis=0)
            distances = lifted @ points.T
            best = distances.min(axis=0)
            # Several times as fast as argmin along this axis.
            labels[part] = ((distances == best) * ids).max(axis=0)
            distances.ravel()[labels[part] * len(points) + np.arange(len(points))] = np.inf
            second = distances.min(axis=0)
            # |c|² ≤ 2|x|² + 2|x − c|², so a far-off centre does not widen everyone's error.
            error = self.rounding * (3 * points[:, -2] + np.minimum(second, 4) * 2) + 1e-36
            margins[part] = np.sqrt(np.maximum(second - error, 0)) - np.sqrt(np.abs(best) + error)
        close = np.flatnonzero(margins <= 0)
        if len(close):
            labels[close] = nearest_centre(self.points[rows[close]], centres)
        return labels, margins * np.float64(self.radius)


class Clusters:
    """The rows' clusters from round to round. Only the rows that may have changed are looked at.

    By the triangle inequality, a row's margin shrinks by at most the two longest moves of a round.
    It expires when the sum of those, the drift, has caught up with it.
    """

    def __init__(self, points: np.ndarray, k: int) -> None:
        self.points, self.k, self._screen = points, k, Screen(points)
        self._centres: np.ndarray | None = None
        self._drift = 0.0

    def join_nearest(self, centres: np.ndarray) -> None:
        earlier, self._centres, k = self._centres, centres, self.k
        if earlier is None:
            self.labels, self._expiry = self._screen.assign(np.arange(len(self.points)), centres)
            self.sizes = np.bincount(self.labels, minlength=k)
            self._sums = _sum_by_cluster(self.points, self.labels, k)
            return
        self._drift += np.sort(np.sqrt(squared_distances(centres, earlier)))[-2:].sum()
        doubtful = np.flatnonzero(self._expiry <= self._drift)
        nearest, margins = self._screen.assign(doubtful, centres)
        self._expiry[doubtful] = margins + self._drift
        changed = np.flatnonzero(nearest != self.labels[doubtful])
        rows = doubtful[changed]
        movers, old, new = self.points.take(rows, axis=0), self.labels[rows], nearest[changed]
        self._sums += _sum_by_cluster(movers, new, k) - _sum_by_cluster(movers, old, k)
        self.sizes += np.bincount(new, minlength=k) - np.bincount(old, minlength=k)
        self.labels[rows] = new

    def means(self) -> np.ndarray:
        return self._sums / np.maximum(self.sizes, 1)[:, None]

    def unmoved(self, before: np.ndarray, after: np.ndarray) -> bool:
        return bool(np.sqrt(squared_distances(after, before).max()) <= 1e-14 * self._screen.radius)


def _sum_by_cluster(points: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    width = points.shape[1]
    cells = (labels * width)[:, None] + np.arange(width)
    return np.bincount(cells.ravel(), points.ravel(), k * width).reshape(k, width)
