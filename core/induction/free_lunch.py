"""No free lunch (Zhou's equations 1.1 to 1.3), with every possible target written out."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

# They are equally likely. The first is the training set.
INSTANCES = 3
# Every way to label them, with 1 for positive.
TARGETS = tuple(product((1, 0), repeat=INSTANCES))
# From the label that was seen, each gives its answer for the other instances.
LEARNERS: dict[str, Callable[[int], int]] = {
    "same": lambda seen: seen,
    "opposite": lambda seen: 1 - seen,
    "positive": lambda seen: 1,
    "negative": lambda seen: 0,
}


@dataclass(frozen=True)
class Ledger:
    """`loss[answer][label]` is what one answer costs."""

    loss: tuple[tuple[int, ...], ...]

    def losses(self, learner: str) -> list[int]:
        """For each target, the loss added over the instances outside the training set."""
        return [
            sum(self.loss[LEARNERS[learner](seen)][label] for label in unseen)
            for seen, *unseen in TARGETS
        ]

    def total(self, learner: str) -> int:
        return sum(self.losses(learner))

    def off_training_error(self, learner: str) -> Fraction:
        """E_ote, added over the targets: each loss weighs as much as its instance is likely."""
        return Fraction(self.total(learner), INSTANCES)

    def answer_cost(self, answer: int) -> int:
        """Over both labels. The theorem holds exactly when this is the same for both answers."""
        return sum(self.loss[answer])

    @property
    def best(self) -> list[str]:
        least = min(map(self.total, LEARNERS))
        return [learner for learner in LEARNERS if self.total(learner) == least]
