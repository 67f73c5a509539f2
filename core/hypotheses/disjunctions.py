"""How many concepts conjunctions express once they are joined by "or" (Zhou's exercise 1.2)."""

import math
from itertools import accumulate, product

import numpy as np
import pandas as pd

from core.data.schema import Attribute
from core.hypotheses.space import Space, accepts
from core.learner import Progress
from core.messages import N_, DataError

# A concept is the set of instances that it accepts, held in the bits of one 64-bit number.
MOST_INSTANCES = 64
# For one k. The space of table 1.1 needs 4.1 million.
MOST_UNIONS = 5_000_000


def disjunction_counts(space: Space, progress: Progress = lambda done: None) -> pd.DataFrame:
    """For at most k = 1, 2, … conjunctions: the distinct `concepts`, and the `formulas`.

    Both count Ø. The rows end when every concept is reached, or sooner if the next k would take
    more than MOST_UNIONS unions.
    """
    if space.instances > MOST_INSTANCES:
        raise DataError(
            N_(
                "These attributes describe more than {most} different rows, which is too many to "
                "list their concepts. Use fewer attributes or values."
            ),
            most=MOST_INSTANCES,
        )
    conjunctions, everything = _conjunctions(space), 2**space.instances
    reached = newest = np.zeros(1, dtype=np.uint64)
    concepts = []
    while len(reached) < everything and len(newest) * len(conjunctions) <= MOST_UNIONS:
        # Only a concept that needed k − 1 conjunctions can lead to one that needs k.
        unions = np.sort(newest[:, None] | conjunctions, axis=None)
        distinct = unions[np.append(True, unions[1:] != unions[:-1])]
        newest = np.setdiff1d(distinct, reached, assume_unique=True)
        reached = np.append(reached, newest)
        concepts.append(len(reached))
        progress(len(reached) / everything)
    ways = (math.comb(space.size - 1, k) for k in range(len(concepts) + 1))
    counts = {"concepts": concepts, "formulas": [*accumulate(ways)][1:]}
    return pd.DataFrame(counts, pd.RangeIndex(1, len(concepts) + 1, name="k"), dtype=object)


def _conjunctions(space: Space) -> np.ndarray:
    # An attribute with one value would double the conjunctions, and add no concept.
    sizes = [size for size in space.sizes if size > 1] or [1]
    instances = np.array([*product(*map(range, sizes))])
    hypotheses = Space(tuple(Attribute("", tuple(range(size))) for size in sizes))
    accepted = np.array([accepts(h, instances) for h in hypotheses if h is not None])
    return accepted @ (np.uint64(1) << np.arange(len(instances), dtype=np.uint64))
