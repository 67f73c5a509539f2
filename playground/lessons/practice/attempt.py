"""What the visitor has typed for a question, and which questions they have solved."""

from dataclasses import dataclass
from functools import cached_property

from core import practice
from playground.workspace import session
from playground.workspace.memo import memo

# The visitor's own question n has the seed n, and these two lie outside that range.
SEEDS = {"example": 0, "last_step": 1_000_000}


@dataclass(frozen=True)
class Attempt:
    """`help` is "example", "last_step" or "own"."""

    kind: str
    help: str
    seed: int

    def control(self, word: str) -> str:
        return f"practice.{word}.{self.kind}.{self.seed}"

    @cached_property
    def question(self) -> practice.Question:
        key = self.kind, self.seed
        return memo("question", key, lambda: practice.question(*key), keep=3)

    @property
    def asked(self) -> list[str]:
        """The parts that are left to the visitor."""
        parts = list(self.question.parts)
        return {"example": [], "last_step": parts[-1:], "own": parts}[self.help]

    @property
    def typed(self) -> dict[str, str]:
        stored = session.current().get(self.control("typed"), {})
        return {part: stored.get(part, "") for part in self.asked}

    @property
    def is_solved(self) -> bool:
        return self._solves(self.typed)

    def answer(self, part: str, text: str) -> None:
        typed = self.typed | {part: text}
        changes: dict[str, object] = {self.control("typed"): typed}
        if self.help == "own" and self._solves(typed):
            changes[f"practice.solved.{self.kind}"] = sorted({*solved(self.kind), self.seed})
        session.update(changes)

    def _solves(self, typed: dict[str, str]) -> bool:
        marks = self.question.mark(typed)
        return all(marks[part].outcome == "right" for part in typed)


def solved(kind: str) -> tuple[int, ...]:
    """The numbers of the questions that were solved with no steps given."""
    return tuple(session.current().get(f"practice.solved.{kind}"))
