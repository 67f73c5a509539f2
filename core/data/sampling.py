"""Fewer rows, for drawing and for slow work."""

import numpy as np

from core.data.dataset import Dataset


def sample_rows(data: Dataset, most: int, newest: int = 0) -> Dataset:
    """At most this many random rows, in their order, among them the last `newest`."""
    return data if len(data) <= most else data.take(sample_positions(data.rows, most, newest))


def sample_positions(rows: np.ndarray, most: int, newest: int = 0) -> np.ndarray:
    """Each row number has its own fixed luck, so the sample hardly changes when a row is added."""
    luck = np.random.default_rng(0).random(rows.max(initial=0) + 1)[rows]
    luck[max(len(rows) - newest, 0) :] = -1
    return np.sort(luck.argpartition(min(most, len(rows)) - 1)[:most])
