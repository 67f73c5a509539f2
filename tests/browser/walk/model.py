"""What the workspace should be, in lists and dictionaries."""

import itertools
from dataclasses import dataclass, field, replace

import pandas as pd

from playground.workspace.declared import is_made, is_of_table

_serials = itertools.count()


@dataclass(eq=False)
class Expected:
    """A setting that is known by its label on screen, or only to be among `values`.

    The next check learns which it is.
    """

    values: list | None = None
    label: str | None = None
    learnt: list = field(default_factory=list)

    def fits(self, value):
        if not self.learnt and (self.values is None or value in self.values):
            self.learnt.append(value)
        return self.learnt == [value]


@dataclass(frozen=True)
class State:
    """`rows` maps a serial of the model's own to a row's cells, of which the last is its role."""

    identity: int
    columns: tuple
    rows: dict
    settings: dict

    @classmethod
    def of(cls, frame, roles, settings):
        lines = zip(frame.to_numpy(object).tolist(), roles, strict=True)
        rows = {next(_serials): (*map(plain, cells), int(role)) for cells, role in lines}
        return cls(next(_serials), tuple(frame.columns), rows, without_defaults(settings))

    @classmethod
    def of_workspace(cls, workspace):
        return cls.of(workspace.table.frame, workspace.table.roles, workspace.settings.by_name())


def plain(cell):
    """A number is the same however it is written."""
    if pd.isna(cell) or cell == "":
        return None
    try:
        return float(cell)
    except ValueError:
        return cell


def without_defaults(settings):
    return {name: value for name, value in settings.items() if value is not None}


class Model:
    """`past` and `future` hold a state and the settings that its step changed.

    They go back only as far as the model knows: `is_whole` says that the app's go no further.
    """

    def __init__(self, state, is_whole=False):
        self.now, self.past, self.future, self.is_whole = state, [], [], is_whole

    def set(self, changes):
        state = replace(self.now, settings=without_defaults(self.now.settings | changes))
        if any(map(is_made, changes)):
            self._step(state)
        self.now = state

    def write(self, cells):
        """{(row serial, column position): value}. An unknown serial adds a training row."""
        rows = dict(self.now.rows)
        for (serial, column), value in cells.items():
            row = list(rows.get(serial, [None] * len(self.now.columns) + [0]))
            row[column] = value
            rows[serial] = tuple(row)
        self._edit(rows)

    def delete(self, serials):
        self._edit({k: row for k, row in self.now.rows.items() if k not in serials})

    def new_row(self):
        return next(_serials)

    def load(self, fresh):
        lessons = {k: v for k, v in self.now.settings.items() if not is_of_table(k)}
        self._step(replace(fresh, settings=lessons | fresh.settings))

    def undo(self):
        self._move(self.past, self.future)

    def redo(self):
        self._move(self.future, self.past)

    def _edit(self, rows):
        self._step(replace(self.now, rows=rows, settings=self.now.settings | {"edited": True}))

    def _step(self, state):
        old, new = self.now.settings, state.settings
        self.past.append((self.now, {name for name in old | new if old.get(name) != new.get(name)}))
        self.now, self.future = state, []

    def _move(self, source, destination):
        if not source:
            return
        then, names = source.pop()
        destination.append((self.now, names))
        if then.identity != self.now.identity:
            names = names | set(filter(is_of_table, then.settings | self.now.settings))
        restored = {name: then.settings.get(name) for name in names}
        self.now = replace(then, settings=without_defaults(self.now.settings | restored))
