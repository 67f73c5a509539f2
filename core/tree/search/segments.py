"""Sums and searches within consecutive runs of an array's last axis."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.tolerance import TOLERANCE


def add_up(keys: np.ndarray, values: np.ndarray | None, size: int) -> np.ndarray:
    """Like `bincount` over all the lines of keys, but faster, and it takes `paired` values."""
    sums = np.zeros(size, dtype=float if values is None else values.dtype)
    for line in keys if keys.ndim > 1 and values is not None else [keys.ravel()]:
        np.add.at(sums, line, 1.0 if values is None else values)
    return sums


def gather(values: np.ndarray, places: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    """`values.flat[places]`, a third quicker for checking nothing. No place may be negative."""
    return values.take(places, out=out, mode="clip")


def across_lines(numbers: np.ndarray, lines: int, step: int) -> np.ndarray:
    """Numbers within each line, as numbers that run on through a block with `step` to a line."""
    return numbers if lines == 1 else numbers + np.arange(0, lines * step, step)[:, None]


def paired(first: np.ndarray, second: np.ndarray | None) -> np.ndarray:
    """Complex numbers, so that one pass adds up both parts. None stands for ones."""
    both = np.empty(len(first), dtype=complex)
    both.real, both.imag = first, 1 if second is None else second
    return both


@dataclass(frozen=True)
class Segments:
    """`sizes[i]` neighbouring positions belong to segment i. No segment is empty."""

    sizes: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray) -> Segments:
        """One segment for each run of equal keys."""
        edges = np.ones(len(keys) + 1, dtype=bool)
        np.not_equal(keys[1:], keys[:-1], out=edges[1:-1])
        places = np.flatnonzero(edges)
        return cls(places[1:] - places[:-1])

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def lasts(self) -> np.ndarray:
        return self.sizes.cumsum() - 1

    @cached_property
    def length(self) -> int:
        return int(self.lasts[-1]) + 1 if len(self) else 0

    @cached_property
    def starts(self) -> np.ndarray:
        return self.lasts - self.sizes + 1

    @cached_property
    def owner(self) -> np.ndarray:
        """The segment of each position."""
        return np.arange(len(self)).repeat(self.sizes)

    @cached_property
    def within(self) -> np.ndarray:
        """Each position's distance from the start of its segment."""
        return np.arange(self.length) - self.spread(self.starts)

    @cached_property
    def reversed(self) -> Segments:
        return Segments(self.sizes[::-1])

    def in_parts(self, most: int) -> list[tuple[slice, Segments]]:
        """Runs of whole segments, as even as may be, with the positions that each one covers."""
        length = self.length
        if length <= most:
            return [(slice(0, length), self)]
        runs = Segments.of((self.starts + self.sizes // 2) * -(-length // most) // length)
        return [
            (
                slice(self.starts[first], self.lasts[last] + 1),
                Segments(self.sizes[first : last + 1]),
            )
            for first, last in zip(runs.starts, runs.lasts, strict=True)
        ]

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Give every position the value of its segment."""
        # Repeating pays per segment and gathering per position.
        if len(self) * 16 < self.length:
            return values.repeat(self.sizes, axis=-1)
        return values.take(self.owner, axis=-1, mode="clip")

    def sum(self, values: np.ndarray) -> np.ndarray:
        return self._reduce(np.add, values, 0)

    def _reduce(self, combine: np.ufunc, values: np.ndarray, neutral: float) -> np.ndarray:
        # As in `spread`, one way pays per segment and the other per position.
        if len(self) * 8 < values.shape[-1] or len(self) < 256:
            return combine.reduceat(values, self.starts, axis=-1)
        result = np.full((*values.shape[:-1], len(self)), neutral, dtype=values.dtype)
        totals, lines = result.reshape(-1, len(self)), values.reshape(-1, self.length)
        for total, line in zip(totals, lines, strict=True):
            combine.at(total, self.owner, line)
        return result

    def running(self, integers: np.ndarray) -> np.ndarray:
        """The sum up to and including each position, written over the input."""
        integers[..., self.starts[1:]] -= self.sum(integers)[..., :-1]
        return integers.cumsum(axis=-1, out=integers)

    def remaining(self, integers: np.ndarray) -> np.ndarray:
        """The sum after each position, written over the input."""
        integers[..., self.starts] -= self.sum(integers)
        return np.negative(integers.cumsum(axis=-1, out=integers), out=integers)

    def rises(self, values: np.ndarray) -> np.ndarray:
        """Each value less the one before it in its segment, if any."""
        result = np.empty_like(values)
        np.subtract(values[..., 1:], values[..., :-1], out=result[..., 1:])
        result[..., self.starts] = values[..., self.starts]
        return result

    def falls(self, values: np.ndarray) -> np.ndarray:
        """Each value less the one after it in its segment, if any."""
        result = np.empty_like(values)
        np.subtract(values[..., :-1], values[..., 1:], out=result[..., :-1])
        result[..., self.lasts] = values[..., self.lasts]
        return result

    def running_maximum(self, values: np.ndarray) -> np.ndarray:
        """The largest value up to each position. None may exceed the size of its segment."""
        offsets = self.spread(self.starts)
        return np.maximum.accumulate(values + offsets, axis=-1) - offsets

    def remaining_maximum(self, values: np.ndarray) -> np.ndarray:
        later = np.empty(values.shape)
        later[..., 1:] = values[..., :0:-1]
        later[..., self.reversed.starts] = 0
        return self.reversed.running_maximum(later)[..., ::-1]

    def best(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each segment's highest score, and the first position within tolerance of it."""
        highest = self._reduce(np.maximum, scores, -np.inf)
        good = (scores >= self.spread(highest - TOLERANCE)).ravel().nonzero()[0]
        offsets = np.arange(0, scores.size, self.length).reshape(*scores.shape[:-1], 1)
        if len(good) > highest.size:
            good = good.take(good.searchsorted(self.starts + offsets))
        return highest, good.reshape(highest.shape) - offsets


class EvenSegments:
    """Stands in for `Segments` that are all of one size: each is a column of the last two axes."""

    def spread(self, values: np.ndarray) -> np.ndarray:
        return values[..., None, :]

    def sum(self, values: np.ndarray) -> np.ndarray:
        return values.sum(axis=-2)

    def best(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        highest = scores.max(axis=0)
        # Several times as fast as `argmax`, which takes one short column at a time.
        earliness = np.arange(len(scores), 0, -1, dtype=np.min_scalar_type(len(scores)))
        earliest = ((scores >= highest - TOLERANCE) * earliness[:, None]).max(axis=0)
        return highest, len(scores) - earliest
