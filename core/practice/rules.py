"""How one answer follows from earlier ones, as data that a homework's key can hold."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping

import msgspec

# A number, the name of an earlier part, or a rule. An option counts as its position.
type Term = float | str | Rule

# Keys name these, so none may change its meaning.
OPERATIONS: dict[str, Callable[..., float]] = {
    "+": lambda *terms: sum(terms),
    "-": operator.sub,
    "*": lambda *factors: math.prod(factors),
    "/": operator.truediv,
    "^": math.pow,
    "log2": math.log2,
    "<=": lambda left, right: float(left <= right),
    "pick": lambda place, *values: dict(enumerate(values))[place],
}
# Has several outcomes if there is a tie, and so stands only at the top of a rule.
LEAST = "least"


class Rule(msgspec.Struct, frozen=True, array_like=True):
    operation: str
    terms: tuple[Term, ...]

    def __post_init__(self) -> None:
        if self.operation not in (*OPERATIONS, LEAST):
            raise ValueError(self.operation)

    def names(self) -> Iterator[str]:
        """The parts that it follows from."""
        for term in self.terms:
            if isinstance(term, Rule):
                yield from term.names()
            elif isinstance(term, str):
                yield term

    def outcomes(self, known: Mapping[str, float]) -> list[float]:
        """There are none if these answers lead nowhere, as with 0/0."""
        try:
            if self.operation != LEAST:
                return [_value(self, known)]
            values = [_value(term, known) for term in self.terms]
        except ArithmeticError, LookupError, TypeError, ValueError:
            return []
        return [place for place, value in enumerate(values) if value == min(values)]


def rule(operation: str, *terms: Term) -> Rule:
    return Rule(operation, tuple(t if isinstance(t, str | Rule) else float(t) for t in terms))


def _value(term: Term, known: Mapping[str, float]) -> float:
    if isinstance(term, Rule):
        return OPERATIONS[term.operation](*(_value(inner, known) for inner in term.terms))
    return known[term] if isinstance(term, str) else term
