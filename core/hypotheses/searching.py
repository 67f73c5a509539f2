"""Count and find the conjunctions that reject every negative example, without listing the space.

`choices[a]` holds the values that attribute a may take besides the wildcard. Sets of negative
examples are bitsets, and a conjunction is consistent when the set that it accepts is empty.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from core.hypotheses.concept_examples import bitset
from core.hypotheses.space import ANY, with_value
from core.messages import N_, DataError

Choices = Sequence[Sequence[int]]

MOST_TABULATED = 24
# Counting is #P-hard, so some wide tables must be refused. This is about a second of work.
MOST_STEPS = 3_000_000


def count_consistent(negatives: np.ndarray, choices: Choices) -> int:
    open_attributes = [a for a, values in enumerate(choices) if values]
    if len(open_attributes) <= MOST_TABULATED and all(len(values) <= 1 for values in choices):
        values = [choices[a][0] for a in open_attributes]
        return _count_subsets(negatives[:, open_attributes] == values)
    return _count_by_merging(negatives, choices)


def list_consistent(negatives: np.ndarray, choices: Choices) -> Iterator[tuple[int, ...]]:
    """Every consistent conjunction, one at a time, with wildcards before values."""
    matching = _matching(negatives, choices)
    everyone = (1 << len(negatives)) - 1
    # The negatives that no choice from attribute a onwards can reject mark a dead end.
    stubborn = [everyone]
    for by_value in reversed(matching):
        stubborn.insert(0, stubborn[0])
        for matched in by_value.values():
            stubborn[0] &= matched
    stack: list[tuple[tuple[int, ...], int]] = [((), everyone)]
    while stack:
        start, accepted = stack.pop()
        if accepted & stubborn[len(start)]:
            continue
        if len(start) == len(choices):
            yield start
            continue
        options = [(ANY, everyone), *matching[len(start)].items()]
        stack += [((*start, code), accepted & matched) for code, matched in reversed(options)]


def list_most_general(negatives: np.ndarray, choices: Choices) -> Iterator[tuple[int, ...]]:
    """The consistent conjunctions that can spare no condition: minimal hitting sets, by MMCS."""
    matching = _matching(negatives, choices)

    def extend(
        hypothesis: tuple[int, ...],
        accepted: int,
        rejected_by_one: list[int],
        candidates: list[tuple[int, int]],
    ) -> Iterator[tuple[int, ...]]:
        if not accepted:
            yield hypothesis
            return
        negative = accepted & -accepted
        remaining = [(a, code) for a, code in candidates if matching[a][code] & negative]
        for a, code in candidates:
            matched = matching[a][code]
            if matched & negative:
                continue
            # A condition is needed only while some negative is rejected by it alone.
            needed = [rows & matched for rows in rejected_by_one]
            if all(needed):
                yield from extend(
                    with_value(hypothesis, a, code),
                    accepted & matched,
                    [*needed, accepted & ~matched],
                    [other for other in remaining if other[0] != a],
                )
            remaining.append((a, code))

    candidates = [(a, code) for a, values in enumerate(choices) for code in values]
    return extend((ANY,) * len(choices), (1 << len(negatives)) - 1, [], candidates)


def _matching(negatives: np.ndarray, choices: Choices) -> list[dict[int, int]]:
    """For each attribute and value, the negatives that have it."""
    return [
        {code: bitset(column == code) for code in values}
        for column, values in zip(negatives.T, choices, strict=True)
    ]


def _count_subsets(met: np.ndarray) -> int:
    """Subsets of the conditions (columns) that no negative (row) meets in full, at a bit each."""
    width = met.shape[1]
    flags = np.zeros(1 << width, dtype=bool)
    flags[met @ (1 << np.arange(width))] = True
    refuted = bitset(flags)
    # Dropping a condition from a refuted subset leaves it refuted.
    lacking = (1 << (1 << width)) - 1
    for condition in reversed(range(width)):
        stride = 1 << condition
        lacking = lacking >> stride if condition == width - 1 else lacking ^ (lacking << stride)
        refuted |= (refuted >> stride) & lacking
    return (1 << width) - refuted.bit_count()


def _count_by_merging(negatives: np.ndarray, choices: Choices) -> int:
    """Decide one attribute after another, merging beginnings that accept the same negatives."""
    ways = {(1 << len(negatives)) - 1: 1}
    consistent = steps = 0
    cost = 1 + len(negatives) // 500
    for a, values in enumerate(choices):
        steps += len(ways) * (len(values) + 1) * cost
        if steps > MOST_STEPS:
            raise DataError(
                N_(
                    "{rows} negative examples on {attributes} attributes leave too many "
                    "combinations to count exactly. Use fewer attributes or more positive examples."
                ),
                rows=len(negatives),
                attributes=len(choices),
            )
        merged = defaultdict(int, ways)
        for code in values:
            matched = bitset(negatives[:, a] == code)
            for accepted, count in ways.items():
                merged[accepted & matched] += count
        consistent += merged.pop(0, 0) * math.prod(len(later) + 1 for later in choices[a + 1 :])
        ways = merged
    return consistent + ways.get(0, 0)
