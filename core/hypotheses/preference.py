"""Choose among conjunctions by an inductive preference, for data that none of them fits."""

from bisect import insort
from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np

from core.hypotheses.concept_examples import Examples, bitset
from core.hypotheses.space import ANY, Hypothesis, with_value

# The search is NP-hard. This many trials on a small table take about half a second.
MOST_TRIALS = 150_000
MOST_VALUES = 64


@dataclass(frozen=True)
class Preference:
    """The lowest errors + penalty × conditions wins; then the fewest conditions, or the most."""

    penalty: float = 0.0
    simplest: bool = True

    def cost(self, errors: int, conditions: int) -> float:
        return round(errors + self.penalty * conditions, 9)

    def rank(self, errors: int, conditions: int) -> tuple[float, int]:
        return self.cost(errors, conditions), conditions if self.simplest else -conditions


@dataclass(frozen=True)
class Candidate:
    hypothesis: Hypothesis
    conditions: int
    false_negatives: int
    false_positives: int

    @property
    def errors(self) -> int:
        return self.false_negatives + self.false_positives


@dataclass(frozen=True)
class Shortlist:
    """The best candidates, best first. `proven` says that nothing in the space beats the first."""

    candidates: list[Candidate]
    proven: bool


def shortlist(examples: Examples, preference: Preference, length: int = 8) -> Shortlist:
    """Best-first branch and bound, from general to specific.

    Adding a condition never wins back a rejected positive, which bounds a whole branch.
    Conjunctions that accept no positive are left out: Ø, with no conditions, does as well.
    """
    width = len(examples.space.attributes)
    positives = bitset(examples.positive)
    total = positives.bit_count()
    matching, complete = _conditions_to_try(examples)
    best: list[Candidate] = []

    def rank(candidate: Candidate) -> tuple[float, int]:
        return preference.rank(candidate.errors, candidate.conditions)

    def can_beat(rival: Candidate, parent: Candidate) -> bool:
        bounds = (
            preference.rank(parent.false_negatives, n) for n in (parent.conditions + 1, width)
        )
        return parent.conditions < width and min(bounds) < rank(rival)

    def enter(hypothesis: Hypothesis, conditions: int, accepted: int) -> Candidate:
        hits = (accepted & positives).bit_count()
        candidate = Candidate(hypothesis, conditions, total - hits, accepted.bit_count() - hits)
        if len(best) < length or rank(candidate) < rank(best[-1]):
            insort(best, candidate, key=rank)
            del best[length:]
        return candidate

    enter(None, 0, 0)
    everything, everyone = (ANY,) * width, (1 << len(examples)) - 1
    root = enter(everything, 0, everyone)
    queue = [(rank(root), everything, everyone, root)]
    seen = {everything}
    trials_left = MOST_TRIALS // (1 + len(examples) // 5000 + width // 50)
    while queue and trials_left > 0:
        _, general, accepted, parent = heappop(queue)
        if len(best) == length and not can_beat(best[-1], parent):
            continue
        trials_left -= len(matching)
        for attribute, code, matched in matching:
            if general[attribute] != ANY or not (narrowed := accepted & matched) & positives:
                continue
            hypothesis = with_value(general, attribute, code)
            if hypothesis not in seen:
                seen.add(hypothesis)
                child = enter(hypothesis, parent.conditions + 1, narrowed)
                heappush(queue, (rank(child), hypothesis, narrowed, child))
    return Shortlist(best, complete and not any(can_beat(best[0], entry[-1]) for entry in queue))


def _conditions_to_try(examples: Examples) -> tuple[list[tuple[int, int, int]], bool]:
    """(attribute, value, rows) for the values commonest among positives, and if that is all."""
    found, complete = [], True
    for attribute, column in enumerate(examples.codes.T):
        counts = np.bincount(column[examples.positive & (column >= 0)])
        commonest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
        found += [(attribute, code, bitset(column == code)) for code in commonest[:MOST_VALUES]]
        complete &= len(commonest) <= MOST_VALUES
    return found, complete
