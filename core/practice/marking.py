"""Mark typed answers against schemes. A scheme is plain data, so marking needs no generator."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

from core.messages import N_
from core.practice.rules import Rule
from core.practice.typed import read_number
from core.tolerance import TOLERANCE

# Three decimals, and the rounding that working to three decimals gathers on the way.
THREE_DECIMALS = 0.0015
TWO_DECIMALS = 0.005

CARRIED = N_("This follows correctly from an earlier mistake, so it costs nothing more.")
UNREADABLE = N_("This cannot be read, so it is not marked. Type a number such as 0.381 or 3/7.")
NO_SUCH_OPTION = N_("This is none of the options, so it is not marked.")
UNKNOWN_SLIP = N_("That is not it. Check your counts, then each step of the arithmetic.")
ROUNDED = N_("Close, but rounded too far. Keep three decimals.")
PERCENT = N_("That is a hundred times too large. A percentage needs its % sign.")

type Outcome = Literal["right", "carried", "wrong", "unreadable", "blank"]


class Slip(msgspec.Struct, frozen=True):
    """What a known mistake leads to, and what to tell whoever made it."""

    value: float
    hint: str


class Scheme(msgspec.Struct, frozen=True, omit_defaults=True):
    """There are several `answers` if there is a tie. With `options`, a value is a position.

    A count has no `tolerance`. `follows` works the answer out from earlier parts.
    """

    answers: Annotated[tuple[float, ...], msgspec.Meta(min_length=1)]
    tolerance: float = 0
    options: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()
    follows: Rule | None = None

    def __post_init__(self) -> None:
        if self.options and not set(self.answers) <= set(range(len(self.options))):
            raise ValueError("An answer is none of the options.")

    def read(self, typed: str) -> float | None:
        if self.options:
            return self.options.index(typed) if typed in self.options else None
        return read_number(typed, whole=not self.tolerance)

    def near(self, value: float, *targets: float) -> bool:
        return any(abs(value - target) <= self.tolerance + TOLERANCE for target in targets)


@dataclass(frozen=True)
class Mark:
    """`hint` is empty for an answer that is plainly right, or blank."""

    outcome: Outcome
    hint: str = ""

    @property
    def right(self) -> bool | None:
        """None if there was nothing to judge. A correctly carried error counts as right."""
        return None if self.outcome in ("unreadable", "blank") else self.outcome != "wrong"


def mark_parts(schemes: Mapping[str, Scheme], typed: Mapping[str, str]) -> dict[str, Mark]:
    """In order, so that each part can be marked again with the student's own earlier answers."""
    marks: dict[str, Mark] = {}
    known: dict[str, float] = {}
    for name, scheme in schemes.items():
        text = typed.get(name, "").strip()
        value = scheme.read(text) if text else None
        if not text:
            marks[name] = Mark("blank")
        elif value is None:
            marks[name] = Mark("unreadable", NO_SUCH_OPTION if scheme.options else UNREADABLE)
        elif scheme.near(value, *scheme.answers):
            marks[name] = Mark("right")
        else:
            marks[name] = _followed(scheme, value, known, marks) or _wrong(scheme, value)
        known[name] = scheme.answers[0] if value is None else value
    return marks


def _followed(
    scheme: Scheme, value: float, known: Mapping[str, float], marks: Mapping[str, Mark]
) -> Mark | None:
    if not (scheme.follows and scheme.near(value, *scheme.follows.outcomes(known))):
        return None
    earlier = {*scheme.follows.names()}
    # The same number in every box satisfies many rules, and shows no working.
    boxes = [known[name] for name in earlier] + ([] if scheme.options else [value])
    if len(boxes) > 2 and len(set(boxes)) == 1:
        return None
    if any(marks[name].outcome in ("wrong", "carried") for name in earlier):
        return Mark("carried", CARRIED)
    # Rounding an earlier answer may move a number, but does not excuse a decision.
    return None if scheme.options else Mark("right")


def _wrong(scheme: Scheme, value: float) -> Mark:
    hints = [slip.hint for slip in scheme.slips if scheme.near(value, slip.value)]
    if scheme.tolerance:
        is_close = any(abs(value - answer) <= TWO_DECIMALS for answer in scheme.answers)
        hints += [ROUNDED] * (is_close and value == round(value, 2))
        hints += [PERCENT] * scheme.near(value / 100, *scheme.answers)
    return Mark("wrong", hints[0] if hints else UNKNOWN_SLIP)
