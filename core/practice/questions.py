"""A question, its parts, and what makes one fit to be asked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from core.checks import check_choice
from core.messages import Message
from core.practice.marking import THREE_DECIMALS, Mark, Scheme, Slip, mark_parts
from core.practice.rules import Rule

# Two methods must differ by this many tolerances, or an answer could not tell them apart.
APART = 4


@dataclass(frozen=True)
class Part:
    """`labels` are those of the scheme's options."""

    label: Message
    scheme: Scheme
    labels: tuple[Message, ...] = ()

    @property
    def is_telling(self) -> bool:
        """Whether every slip leads to a value of its own, which is not a right one."""
        scheme = self.scheme
        values = [slip.value for slip in scheme.slips]
        pairs = [*combinations(values, 2), *((v, a) for v in values for a in scheme.answers)]
        return all(abs(one - other) > APART * scheme.tolerance for one, other in pairs)


@dataclass(frozen=True, eq=False, repr=False)
class Question:
    """`parts` are by name, in order. `working` holds the results that the answers came from."""

    text: Message
    table: pd.DataFrame
    parts: Mapping[str, Part]
    working: Mapping[str, Any] = field(default_factory=dict)

    @property
    def answers(self) -> dict[str, float | str]:
        """A right answer to each part."""
        return {
            name: scheme.options[int(scheme.answers[0])] if scheme.options else scheme.answers[0]
            for name, scheme in self._schemes.items()
        }

    def mark(self, answers: Mapping[str, object]) -> dict[str, Mark]:
        """A mark for every part. One that is left out is blank."""
        typed = {
            check_choice(name, self.parts): "" if answer is None else str(answer)
            for name, answer in answers.items()
        }
        return mark_parts(self._schemes, typed)

    @property
    def _schemes(self) -> dict[str, Scheme]:
        return {name: part.scheme for name, part in self.parts.items()}

    def __repr__(self) -> str:
        parts = (f"{name}: {part.label}" for name, part in self.parts.items())
        return "\n".join([str(self.text), self.table.to_string(), *parts])


@dataclass(frozen=True)
class Kind:
    """`draw` returns None if luck gave it data that does not suit. `lesson` teaches the idea."""

    title: str
    lesson: str
    draw: Callable[[np.random.Generator], Question | None]


def say(template: str, /, **values: object) -> Message:
    return Message(template, values)


def number(
    label: Message,
    answer: float | Sequence[float],
    slips: Mapping[str, float],
    follows: Rule | None = None,
    tolerance: float = THREE_DECIMALS,
) -> Part:
    """`slips` maps a hint to the value that earns it. Several answers are tied."""
    answers = tuple(map(float, np.ravel(answer)))
    return Part(label, Scheme(answers, tolerance, (), _slips(slips.items()), follows))


def count(
    label: Message,
    answer: float | Sequence[float],
    slips: Mapping[str, float],
    follows: Rule | None = None,
) -> Part:
    return number(label, answer, slips, follows, tolerance=0)


def choice(
    label: Message,
    options: Mapping[str, Message],
    right: Iterable[str],
    slips: Mapping[str, str],
    follows: Rule | None = None,
) -> Part:
    names = tuple(options)
    answers = tuple(float(names.index(name)) for name in right)
    wrong = _slips((hint, names.index(name)) for hint, name in slips.items())
    return Part(label, Scheme(answers, 0, names, wrong, follows), tuple(options.values()))


def _slips(pairs: Iterable[tuple[str, float]]) -> tuple[Slip, ...]:
    return tuple(Slip(float(value), hint) for hint, value in pairs)
