"""The hypothesis space: every conjunction of attribute values, and the empty concept."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from core.data.schema import Attribute
from core.messages import N_, DataError

ANY = -9
WILDCARD = "*"
EMPTY = "Ø"

# A value's code or ANY for each attribute. None is the empty concept, which accepts nothing.
Hypothesis = tuple[int, ...] | None


def hypothesis_count(sizes: Iterable[int]) -> int:
    """Each attribute takes one of its values or the wildcard; Ø adds one more hypothesis."""
    sizes = list(sizes) if isinstance(sizes, Iterable) else [sizes]
    for size in sizes:
        if not (isinstance(size, int | float | np.number) and size >= 1 and size % 1 == 0):
            raise DataError(
                N_("An attribute cannot have {size} values. Give a whole number, at least 1."),
                size=size,
            )
    return math.prod(int(size) + 1 for size in sizes) + 1


@dataclass(frozen=True)
class Space:
    """Categorical attributes, and the words for the hypotheses about them."""

    attributes: tuple[Attribute, ...]

    @property
    def sizes(self) -> list[int]:
        return [len(attribute.categories or ()) for attribute in self.attributes]

    @property
    def size(self) -> int:
        return hypothesis_count(self.sizes)

    @property
    def instances(self) -> int:
        """How many different rows the attributes can describe."""
        return math.prod(self.sizes)

    @cached_property
    def values_name_their_attribute(self) -> bool:
        """True if every value is a word that no other attribute uses, as with the melons."""
        values = [value for a in self.attributes for value in a.categories or ()]
        return len({value for value in values if isinstance(value, str)}) == len(values)

    def __iter__(self) -> Iterator[Hypothesis]:
        yield from product(*([ANY, *range(size)] for size in self.sizes))
        yield None

    def level_sizes(self) -> list[int]:
        """How many conjunctions have 0, 1, 2, … conditions: the coefficients of Π (1 + size·x)."""
        levels = [1]
        for size in self.sizes:
            levels = [a + size * b for a, b in zip([*levels, 0], [0, *levels], strict=True)]
        return levels

    def corner(self, limit: int) -> Space:
        """The space itself, or its first attributes and values, in at most `limit` hypotheses."""
        if self.size <= limit:
            return self
        kept: list[Attribute] = []
        for attribute in self.attributes:
            short = Attribute(attribute.name, (attribute.categories or ())[:3])
            if Space((*kept, short)).size > limit:
                break
            kept.append(short)
        return Space(tuple(kept))

    def spell(self, hypothesis: Hypothesis) -> tuple[Any, ...]:
        """The hypothesis as the book writes it, such as ("*", "蜷缩", "*"), or ("Ø",)."""
        if hypothesis is None:
            return (EMPTY,)
        pairs = zip(self.attributes, hypothesis, strict=True)
        return tuple(WILDCARD if code == ANY else (a.categories or ())[code] for a, code in pairs)

    def parse(self, words: Sequence[Any]) -> Hypothesis:
        """The reverse of `spell`; ValueError if the words are no hypothesis of this space."""
        if tuple(words) == (EMPTY,):
            return None
        pairs = zip(self.attributes, words, strict=True)
        return tuple(ANY if w == WILDCARD else (a.categories or ()).index(w) for a, w in pairs)


def conditions(hypothesis: Hypothesis) -> list[tuple[int, int]]:
    """The (attribute, value) pairs that a row must have."""
    return [(a, code) for a, code in enumerate(hypothesis or ()) if code != ANY]


def with_value(hypothesis: tuple[int, ...], attribute: int, code: int) -> tuple[int, ...]:
    return (*hypothesis[:attribute], code, *hypothesis[attribute + 1 :])


def accepts(hypothesis: Hypothesis, codes: np.ndarray) -> np.ndarray:
    """Which rows the hypothesis calls positive. A missing cell meets only the wildcard."""
    accepted = np.full(len(codes), hypothesis is not None)
    for attribute, code in conditions(hypothesis):
        accepted &= codes[:, attribute] == code
    return accepted


def generalise(codes: np.ndarray) -> Hypothesis:
    """The most specific hypothesis that accepts all these rows."""
    if not len(codes):
        return None
    shared = (codes == codes[0]).all(axis=0) & (codes[0] >= 0)
    return tuple(np.where(shared, codes[0], ANY).tolist())


def lattice_edges(hypotheses: Sequence[Hypothesis]) -> list[tuple[int, int]]:
    """(general, specific) positions of the hypotheses that are one step apart."""
    place = {hypothesis: i for i, hypothesis in enumerate(hypotheses)}
    edges = []
    for hypothesis, i in place.items():
        if hypothesis is None:
            continue
        parents = (with_value(hypothesis, a, ANY) for a, _ in conditions(hypothesis))
        edges += [(place[parent], i) for parent in parents if parent in place]
        if None in place and ANY not in hypothesis:
            edges.append((i, place[None]))
    return edges
