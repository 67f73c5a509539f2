"""Undo and redo of whatever the visitor made, and of each change of table."""

from dataclasses import dataclass, field, replace

from playground.workspace.state import Workspace, changed_names

MAX_STEPS = 100
MAX_BYTES = 400 * 2**20


@dataclass(frozen=True)
class _Step:
    """A workspace to go back to, and the settings that the step changed."""

    workspace: Workspace
    names: frozenset[str]


@dataclass
class History:
    past: list[_Step] = field(default_factory=list)
    future: list[_Step] = field(default_factory=list)
    _run: str | None = None

    def record(self, before: Workspace, after: Workspace, run: str | None = None) -> None:
        """Steps of one `run`, such as the positions of a slider, are undone together."""
        if after.same_as(before) and after.identity == before.identity:
            return
        step = _Step(before, changed_names(before.settings, after.settings))
        if run and run == self._run:
            first = self.past.pop()
            step = _Step(first.workspace, first.names | step.names)
        self.past.append(step)
        self._run = run
        self.future.clear()
        self._trim(after)

    def undo(self, now: Workspace) -> Workspace:
        return self._move(now, self.past, self.future)

    def redo(self, now: Workspace) -> Workspace:
        return self._move(now, self.future, self.past)

    def _move(self, now: Workspace, source: list[_Step], destination: list[_Step]) -> Workspace:
        """Controls that were moved since the step stay put, unless they went with another table."""
        if not source:
            return now
        self._run = None
        step = source.pop()
        destination.append(_Step(now, step.names))
        then = step.workspace
        if then.identity != now.identity:
            return then.with_lessons_of(now).taking(step.names, then)
        # Scores that were seen cannot be unseen.
        return replace(then, settings=now.settings).taking(step.names - {"test_looks"}, then)

    def _trim(self, now: Workspace) -> None:
        """Drop the oldest steps, but never the last one, however large its table."""
        del self.past[:-MAX_STEPS]
        counted, size = set(_memory(now)), 0
        for kept, step in enumerate(reversed(self.past)):
            memory = _memory(step.workspace)
            size += sum(memory[address] for address in memory.keys() - counted)
            counted |= memory.keys()
            if kept and size > MAX_BYTES:
                del self.past[:-kept]
                return


def _memory(workspace: Workspace) -> dict[int, int]:
    texts = [value for value in workspace.settings.controls.values() if isinstance(value, str)]
    return workspace.table.memory | {id(text): len(text) for text in texts}
