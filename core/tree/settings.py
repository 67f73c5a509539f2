"""The algorithms as rows of a table, and everything else that decides a tree."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from numbers import Integral

from core.checks import check_choice
from core.data.schema import Schema
from core.messages import N_, DataError
from core.tree.criteria import CRITERIA

# The branch numbers that lead from the root to a node.
Path = tuple[int, ...]
# Experiments that grow many trees stop here, unless told otherwise.
DEEPEST = 12


@dataclass(frozen=True)
class Algorithm:
    title: str
    criterion: str
    multiway: bool
    by_gain_ratio: bool = False
    # CIML stops only when no yes/no feature is left, even if the rest cannot part the rows.
    asks_every_feature: bool = False


ALGORITHMS = {
    "id3": Algorithm("ID3", "entropy", multiway=True),
    "c4.5": Algorithm("C4.5", "entropy", multiway=True, by_gain_ratio=True),
    "cart": Algorithm("CART", "gini", multiway=False),
    "ciml": Algorithm("CIML", "majority", multiway=False, asks_every_feature=True),
}


@dataclass(frozen=True)
class Question:
    """An attribute's position, and a threshold or category code. None takes the best one.

    With `if_tied` it is asked only while the attribute shares first place.
    """

    attribute: int
    point: float | None = None
    if_tied: bool = False


@dataclass(frozen=True)
class TreeSettings:
    """A `TreeLearner` in terms of one table: `prefer` holds attribute positions."""

    algorithm: Algorithm
    max_depth: int | None = None
    prefer: tuple[int, ...] = ()
    min_leaf: float = 0
    asked: Mapping[Path, Question] = field(default_factory=dict)
    only_asked: bool = False

    def priority(self, attribute_count: int) -> list[int]:
        """Attribute positions in the order in which they win ties."""
        return list(dict.fromkeys([*self.prefer, *range(attribute_count)]))


def find_algorithm(name: str, schema: Schema, criterion: str | None = None) -> Algorithm:
    """A row of the table. Regression keeps the row's split shape and scores by squared error."""
    algorithm = ALGORITHMS[name]
    suitable = suitable_criteria(schema)
    if criterion is None:
        criterion = algorithm.criterion if algorithm.criterion in suitable else suitable[0]
    return replace(algorithm, criterion=check_choice(criterion, suitable))


def suitable_criteria(schema: Schema) -> list[str]:
    return [name for name in CRITERIA if (name == "squared") == (schema.task == "regression")]


def check_depth(depth: int | None) -> int | None:
    if depth is not None and (not isinstance(depth, Integral) or depth < 0):
        raise DataError(N_("A depth is a whole number from 0, not {depth}."), depth=depth)
    return depth
