"""The version space: the hypotheses that agree with every example (Zhou 1.3)."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from core.data.dataset import Dataset
from core.hypotheses.concept_examples import Examples
from core.hypotheses.searching import Choices, count_consistent, list_consistent, list_most_general
from core.hypotheses.space import ANY, Hypothesis, accepts, conditions, generalise


def version_space(data: Dataset) -> VersionSpace:
    """The conjunctions that accept the rows of the positive class and reject all others."""
    return VersionSpace(Examples.from_dataset(data))


@dataclass(frozen=True, eq=False, repr=False)
class VersionSpace(Set):
    """A set of tuples such as ("*", "蜷缩", "*"), made only when they are asked for."""

    examples: Examples

    @cached_property
    def specific(self) -> Hypothesis:
        """What the positive examples share. Every member is this with conditions dropped."""
        return generalise(self.examples.codes[self.examples.positive])

    @cached_property
    def size(self) -> int:
        """The number of members, which can be too large for `len`."""
        if not self:
            return 0
        return count_consistent(self._negatives, self._choices) + (self.specific is None)

    def general(self, limit: int | None = None) -> list[Hypothesis]:
        """Members that can spare no condition, as codes; there can be very many."""
        if not self:
            return []
        found = islice(list_most_general(self._negatives, self._choices), limit)
        return [*sorted(found, key=lambda h: (len(conditions(h)), conditions(h)))] or [None]

    def members(self) -> Iterator[Hypothesis]:
        """Every member, as codes."""
        yield from list_consistent(self._negatives, self._choices)
        if self.specific is None:
            yield None

    def votes_for(self, codes: Sequence[int]) -> int:
        """How many members accept a new row; the others reject it."""
        if not self:
            return 0
        pairs = zip(codes, self._choices, strict=True)
        return count_consistent(self._negatives, [[c] if c in own else [] for c, own in pairs])

    def disputed(self) -> tuple[int, ...] | None:
        """A row on which the members disagree, if one lies beside a most general member."""
        sizes = self.examples.space.sizes
        for general in self.general(limit=8):
            if general is None:
                continue
            own = self.specific or general
            row = tuple(
                code if code != ANY else (max(shared, -1) + 1) % size
                for code, shared, size in zip(general, own, sizes, strict=True)
            )
            if not accepts(self.specific, np.array([row]))[0]:
                return row
        return None

    def __bool__(self) -> bool:
        return not accepts(self.specific, self._negatives).any()

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return map(self.examples.space.spell, self.members())

    def __contains__(self, words: Any) -> bool:
        try:
            hypothesis = self.examples.space.parse(words)
        except TypeError, ValueError:
            return False
        return not len(self.examples.mistakes(hypothesis))

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, islice(self, 8))) + (", …" if self.size > 8 else "")
        return f"<VersionSpace of {self.size:,}: {shown or 'no conjunction fits'}>"

    @classmethod
    def _from_iterable(cls, members: Any) -> Any:
        """`Set` builds the results of `&`, `|` and `-` with this."""
        return set(members)

    @cached_property
    def _negatives(self) -> np.ndarray:
        return self.examples.codes[~self.examples.positive]

    @cached_property
    def _choices(self) -> Choices:
        if self.specific is None:
            return [range(size) for size in self.examples.space.sizes]
        return [[] if code == ANY else [code] for code in self.specific]


def examples_until_empty(examples: Examples) -> int | None:
    """How many examples, fed in order, leave no hypothesis; None if some survive them all."""
    if VersionSpace(examples):
        return None
    counts = range(len(examples))
    return bisect_left(counts, True, key=lambda count: not VersionSpace(examples.first(count)))


def find_conflict(examples: Examples) -> Examples:
    """A few positives, then a negative, that no conjunction fits. None of them can be spared.

    The version space of `examples` must be empty.
    """
    positives = np.flatnonzero(examples.positive)
    codes = examples.codes[positives]
    trapped = accepts(generalise(codes), examples.codes) & ~examples.positive
    negative = np.flatnonzero(trapped)[0]
    row = examples.codes[negative]
    anchor = int(((codes != row) & (codes >= 0)).sum(axis=1).argmin())
    chosen = [anchor]
    # Greedy set cover: each further positive forces wildcards where the negative still differs.
    differing = (codes[anchor] != row) & (codes[anchor] >= 0)
    while differing.any():
        freed = (codes != codes[anchor]) & differing
        chosen.append(int(freed.sum(axis=1).argmax()))
        differing &= ~freed[chosen[-1]]
    for spare in list(chosen):
        others = [position for position in chosen if position != spare]
        if accepts(generalise(codes[others]), row[None])[0]:
            chosen = others
    return examples.take(np.append(np.sort(positives[chosen]), negative))
