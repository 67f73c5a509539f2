"""How good an order is: rank loss (Zhou 2.3.3), precision at k and NDCG.

Relevance is yes/no or graded. Tied scores get the average over all the ways of ordering them.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.checks import check_whole
from core.measures.confusion import ratio
from core.measures.outcomes import are_positive, as_numbers, check_paired
from core.messages import N_, DataError
from core.text import brief

LARGEST_EXPONENT = 256


@dataclass(frozen=True, eq=False)
class Ranking:
    """Rows from the highest score down. `rows` says which they are; `places` count from 0."""

    rows: np.ndarray
    places: np.ndarray
    scores: np.ndarray
    relevance: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def ties(self) -> np.ndarray:
        """The bounds of the runs of equal scores, from 0 to the length."""
        return _runs(self.scores)

    @cached_property
    def _grades(self) -> np.ndarray:
        return np.unique(self.relevance).searchsorted(self.relevance)

    @cached_property
    def _in_best_tie_order(self) -> np.ndarray:
        """Keys that put the best grade of each tie first, so that no tied pair is an inversion."""
        return _sorted_within(self.ties, self._grades.max(initial=0) - self._grades)

    @cached_property
    def pairs(self) -> int:
        """The pairs of rows that differ in relevance. Only these have a right order."""
        return pairs_within(np.array([len(self)])) - pairs_within(np.bincount(self._grades))

    @cached_property
    def misordered(self) -> int:
        """The pairs in which the less relevant row has the higher score."""
        return _inversions(self._in_best_tie_order.astype(np.uint32))

    @cached_property
    def tied(self) -> int:
        """The pairs that differ in relevance but not in score."""
        alike = np.diff(_runs(self._in_best_tie_order))
        return pairs_within(np.diff(self.ties)) - pairs_within(alike)

    @property
    def rank_loss(self) -> float:
        return float(ratio(self.misordered + self.tied / 2, self.pairs))

    def faulty_pairs(self, most: int, tied: bool = False) -> np.ndarray:
        """The first `most` misordered (or tied) pairs, as (earlier, later) positions."""
        sizes, starts = np.diff(self.ties), self.ties[:-1]
        ends = np.repeat(self.ties[1:], sizes)
        if tied:
            # A row has a partner if the relevance changes once more before its run ends.
            changes = _runs(self.relevance)
            has_partner = np.repeat(changes[1:], np.diff(changes)) < ends
        else:
            best = np.maximum.reduceat(self.relevance, starts)
            best_below = np.append(np.maximum.accumulate(best[::-1])[::-1], -np.inf)[1:]
            has_partner = self.relevance < np.repeat(best_below, sizes)
        found: list[tuple[int, int]] = []
        for first in np.flatnonzero(has_partner)[:most].tolist():
            own, end = self.relevance[first], ends[first]
            if tied:
                later = first + np.flatnonzero(self.relevance[first:end] != own)
            else:
                later = end + np.flatnonzero(self.relevance[end:] > own)
            found += [(first, second) for second in later[: most - len(found)].tolist()]
            if len(found) == most:
                break
        return np.array(found, dtype=np.intp).reshape(-1, 2)

    def shared(self, values: np.ndarray) -> np.ndarray:
        """Each place's value, averaged over its tie."""
        sizes = np.diff(self.ties)
        return np.repeat(np.add.reduceat(values, self.ties[:-1], dtype=float) / sizes, sizes)

    def hits(self, at_least: float | None = None) -> np.ndarray:
        """The relevant rows among the top 1, 2, and so on. By default, relevant is above 0."""
        relevant = self.relevance > 0 if at_least is None else self.relevance >= at_least
        return self.shared(relevant).cumsum()

    def precisions(self, at_least: float | None = None) -> np.ndarray:
        """Precision at k for k = 1, 2, and so on."""
        return self.hits(at_least) / np.arange(1, len(self) + 1)

    def precision_at(self, k: int, at_least: float | None = None) -> float:
        return self._at(self.precisions(at_least), k)

    def gains(self, exponential: bool = False) -> Gains:
        """The gain is the relevance r, or 2^r − 1. A negative lowest r is first shifted to 0."""
        shift = abs(float(self.relevance.min(initial=0)))
        gain = self.relevance + shift
        if exponential:
            if gain.max(initial=0) > LARGEST_EXPONENT:
                template = N_("2^r − 1 needs relevance up to {most}. Use the relevance itself.")
                raise DataError(template, most=LARGEST_EXPONENT)
            gain = np.exp2(gain) - 1
        discount = 1 / np.log2(np.arange(len(self)) + 2)
        return Gains(self.shared(gain), np.sort(gain)[::-1], discount, shift)

    def ndcg(self, k: int | None = None, exponential: bool = False) -> float:
        return self._at(self.gains(exponential).ndcg, max(len(self), 1) if k is None else k)

    def _at(self, by_k: np.ndarray, k: int) -> float:
        """A k beyond the end takes the whole list."""
        check_whole(1, k=k)
        return float(by_k[:k][-1]) if len(self) else np.nan

    def sample(self, most: int) -> Ranking:
        """At most `most` rows, evenly spaced along the order, for drawing."""
        kept = np.linspace(0, len(self) - 1, min(most, len(self))).round().astype(int)
        return Ranking(self.rows[kept], self.places[kept], self.scores[kept], self.relevance[kept])

    def __repr__(self) -> str:
        return brief(self, rows=len(self), rank_loss=self.rank_loss)


@dataclass(frozen=True, eq=False)
class Gains:
    """By place: the gain found there, the gain in the ideal order, and the discount.

    `shift` was added to every relevance, because NDCG lies in [0, 1] only without negative gains.
    """

    found: np.ndarray
    ideal: np.ndarray
    discount: np.ndarray
    shift: float

    @cached_property
    def dcg(self) -> np.ndarray:
        """For k = 1, 2, and so on."""
        return (self.found * self.discount).cumsum()

    @cached_property
    def ideal_dcg(self) -> np.ndarray:
        return (self.ideal * self.discount).cumsum()

    @property
    def ndcg(self) -> np.ndarray:
        return np.asarray(ratio(self.dcg, self.ideal_dcg))


def ranking(relevance: ArrayLike, scores: ArrayLike, positive: Any = None) -> Ranking:
    """`relevance` holds numbers, higher being better, or labels of which `positive` is relevant."""
    grades = as_numbers(relevance if positive is None else are_positive(positive, relevance)[0])
    numbers = as_numbers(scores)
    check_paired(relevance, scores)
    order = np.argsort(-numbers)
    # Tied rows stay in their own order. Two plain sorts are faster than one stable one.
    order = _sorted_within(_runs(numbers[order]), order) & 0xFFFFFFFF
    return Ranking(order, np.arange(len(order)), numbers[order], grades[order])


def _runs(values: np.ndarray) -> np.ndarray:
    if not len(values):
        return np.zeros(1, dtype=np.intp)
    return np.flatnonzero(np.concatenate([[True], values[1:] != values[:-1], [True]]))


def _sorted_within(bounds: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Sorted keys with the number of the run in the high 32 bits and the code in the low ones."""
    return np.sort(np.repeat(np.arange(len(bounds) - 1), np.diff(bounds)) << 32 | codes)


def pairs_within(sizes: np.ndarray) -> int:
    return int(np.vdot(sizes, sizes - 1)) // 2


def _inversions(codes: np.ndarray) -> int:
    """The pairs whose earlier code is the larger, in one pass for each bit.

    A pair is counted at the highest bit in which its codes differ. Stable partitions keep codes
    that agree in all the higher bits together and in their order.
    """
    total = 0
    for bit in reversed(range(int(codes.max(initial=0)).bit_length())):
        is_one = (codes >> bit & 1).astype(bool)
        zeros, bounds = np.flatnonzero(~is_one), _runs(codes >> (bit + 1))
        zeros_before = zeros.searchsorted(bounds)
        ones_before_zeros = int(zeros.sum()) - pairs_within(np.array([len(zeros)]))
        in_earlier_groups = int((bounds - zeros_before)[:-1] @ np.diff(zeros_before))
        total += ones_before_zeros - in_earlier_groups
        codes = np.concatenate([codes[zeros], codes.compress(is_one)])
    return total
