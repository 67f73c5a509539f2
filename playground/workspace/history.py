"""Undo and redo of edits, imports, deals and resets."""

from dataclasses import dataclass, field, replace

from playground.workspace.model import Workspace, changed_names

MAX_STEPS = 100
MAX_BYTES = 400 * 2**20


@dataclass(frozen=True)
class _Step:
    """A workspace to go back to, and which of its settings to bring along. None is all of them."""

    workspace: Workspace
    names: frozenset[str] | None


@dataclass
class History:
    past: list[_Step] = field(default_factory=list)
    future: list[_Step] = field(default_factory=list)
    # Every look at a test set, by the table's source. Seen scores cannot be unseen.
    _looks: dict[tuple, tuple[str, ...]] = field(default_factory=dict)
    _tables_seen: set[str] = field(default_factory=set)
    # The key of the table that the last turn of a field's dial made.
    _retuned: str | None = None

    def with_earlier_looks(self, now: Workspace, loaded: Workspace) -> Workspace:
        """Loading a table again does not make its test rows unseen."""
        self._count_looks(now)
        self._tables_seen.add(now.table.key)
        if loaded.table.key in self._tables_seen:
            return loaded.set({"test_looks": self._count_looks(loaded)})
        self._tables_seen.add(loaded.table.key)
        return loaded

    def record(self, before: Workspace, after: Workspace) -> None:
        if after.same_as(before):
            return
        self._count_looks(before)
        retuning = _is_retuning(before, after)
        if not (retuning and self._retuned == before.table.key):
            self.past.append(_Step(before, _names_to_restore(before, after)))
        self._retuned = after.table.key if retuning else None
        self.future.clear()
        self._trim(after)

    def undo(self, now: Workspace) -> Workspace:
        return self._move(now, self.past, self.future)

    def redo(self, now: Workspace) -> Workspace:
        return self._move(now, self.future, self.past)

    def _move(self, now: Workspace, source: list[_Step], destination: list[_Step]) -> Workspace:
        if not source:
            return now
        self._count_looks(now)
        self._retuned = None
        step = source.pop()
        destination.append(_Step(now, step.names))
        then = step.workspace
        if step.names is not None:
            then = replace(now, table=then.table).set({name: then.get(name) for name in step.names})
        return then.set({"test_looks": self._count_looks(then)})

    def _count_looks(self, workspace: Workspace) -> tuple[str, ...]:
        settings = workspace.settings
        looks = (*self._looks.get(settings.source, ()), *settings.test_looks)
        if looks:
            self._looks[settings.source] = tuple(dict.fromkeys(looks))
        return self._looks.get(settings.source, ())

    def _trim(self, now: Workspace) -> None:
        """Drop the oldest steps, but never the last one, however large its table."""
        del self.past[:-MAX_STEPS]
        counted, size = set(now.table.memory), 0
        for kept, step in enumerate(reversed(self.past)):
            memory = step.workspace.table.memory
            size += sum(memory[address] for address in memory.keys() - counted)
            counted |= memory.keys()
            if kept and size > MAX_BYTES:
                del self.past[:-kept]
                return


def _names_to_restore(before: Workspace, after: Workspace) -> frozenset[str] | None:
    """Within one table, sliders that were moved after a step stay put when it is undone."""
    same_source = before.settings.source == after.settings.source
    if same_source and before.table.frame.columns.equals(after.table.frame.columns):
        return changed_names(before.settings, after.settings)
    return None


def _is_retuning(before: Workspace, after: Workspace) -> bool:
    """The field's sliders harvest afresh at each position; a run of them is one step."""
    old, new = before.settings.harvest, after.settings.harvest
    return bool(old and new and old != new and (old.seed, old.target) == (new.seed, new.target))
