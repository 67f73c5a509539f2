"""Feed in the examples one at a time and record what each leaves standing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.hypotheses.concept_examples import Examples
from core.hypotheses.space import Hypothesis
from core.hypotheses.versions import VersionSpace, examples_until_empty
from core.messages import DataError

SINGLE_STEPS = 24
STRIDES = 6
MOST_GENERAL = 64


@dataclass(frozen=True)
class Step:
    """`size` is None if it is too hard to count. `general` stops at MOST_GENERAL members."""

    survivors: VersionSpace
    size: int | None
    general: list[Hypothesis]

    @property
    def seen(self) -> int:
        return len(self.survivors.examples)

    @property
    def general_is_complete(self) -> bool:
        return len(self.general) < MOST_GENERAL


def eliminate(examples: Examples) -> list[Step]:
    """From no example to the last, or to the one that leaves nothing.

    A long table goes one row at a time at first, and then in growing strides.
    """
    end = examples_until_empty(examples) or len(examples)
    counts = list(range(min(end, SINGLE_STEPS) + 1))
    if end > SINGLE_STEPS:
        strides = np.geomspace(SINGLE_STEPS, end, STRIDES).round().astype(int).tolist()
        counts = sorted({*counts, *strides, end - 1})
    steps: list[Step] = []
    for count in counts:
        survivors = VersionSpace(examples.first(count))
        before = steps[-1] if steps else None
        # More negatives only make a hopeless count harder.
        hopeless = (
            before and before.size is None and before.survivors.specific == survivors.specific
        )
        size = None if hopeless and survivors else _size(survivors)
        searchable = size is not None or survivors.specific is not None
        steps.append(Step(survivors, size, survivors.general(MOST_GENERAL) if searchable else []))
    return steps


def first_mistakes(examples: Examples, hypotheses: Sequence[Hypothesis]) -> dict[Hypothesis, int]:
    """For each hypothesis that falls, the position of the example that rules it out."""
    mistakes = {hypothesis: examples.mistakes(hypothesis) for hypothesis in hypotheses}
    return {hypothesis: int(wrong[0]) for hypothesis, wrong in mistakes.items() if len(wrong)}


def _size(survivors: VersionSpace) -> int | None:
    try:
        return survivors.size
    except DataError:
        return None
