"""Everything that decides what is on screen: a table and its settings.

The annotations are also the rules for settings that come from a link or a file.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from core.data.encoding import Kind
from core.data.files.limits import MAX_ROWS
from core.data.schema import Task
from playground.workspace.declared import CONTROLS, Count, control, is_made, is_of_table
from playground.workspace.table import Table


@dataclass(frozen=True)
class Harvest:
    """How a table was drawn from the melon field."""

    size: Annotated[int, Meta(ge=1, le=MAX_ROWS)] = CONTROLS["field.size"].default
    noise: float = CONTROLS["field.noise"].default
    balance: float = CONTROLS["field.balance"].default
    target: str = CONTROLS["field.target"].default
    seed: Count = CONTROLS["field.seed"].default


@dataclass(frozen=True)
class Settings:
    """Columns and values are named in the table's own words, never in a translation."""

    target: str
    # Where the table came from: a key of EXAMPLES, the melon field, or a file of this name.
    example: str | None = None
    harvest: Harvest | None = None
    file_name: str | None = None
    # Whether the visitor has changed its cells, roles or columns since.
    edited: bool = False

    ignore: tuple[str, ...] = ()
    positive: Any = None
    task: Task | None = None
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    deals: Count = 0

    algorithm: str = "id3"
    criterion: str | None = None
    prefer: tuple[str, ...] = ()
    # (path, attribute name): ties that the visitor decided the other way.
    asked: tuple[tuple[tuple[Count, ...], str], ...] = ()
    min_leaf: Count = 0
    depth: Count | None = None
    loss: str | None = None

    # A fingerprint of each model whose test score has been opened.
    test_looks: tuple[str, ...] = ()
    # The lessons' own controls, under the names that `declared` gives them.
    controls: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Fingerprints hash the `repr` of settings, which must not change when they are restored.
        for name, value in vars(self).items():
            if isinstance(value, list):
                object.__setattr__(self, name, tuple(value))
            elif isinstance(value, np.generic):
                object.__setattr__(self, name, value.item())

    @property
    def source(self) -> tuple[str | None, Harvest | None, str | None]:
        return self.example, self.harvest, self.file_name

    @property
    def made(self) -> dict[str, Any]:
        """The controls that hold the visitor's work."""
        return {
            name: value for name, value in self.by_name().items() if value != () and is_made(name)
        }

    @property
    def is_own(self) -> bool:
        """Whether picking the table afresh would lose something that the visitor has made."""
        return bool(self.edited or self.file_name or any(map(is_of_table, self.made)))

    def by_name(self) -> dict[str, Any]:
        """Every value under the name that `Workspace.set` knows it by."""
        return {k: v for k, v in vars(self).items() if k != "controls"} | dict(self.controls)


Change = Callable[["Workspace"], "Workspace"]


@dataclass(frozen=True)
class Trail:
    """The changes made to a table since it was opened with these rows and columns."""

    rows: int
    columns: tuple[str, ...]
    changes: tuple[Change, ...] = ()

    @classmethod
    def start(cls, table: Table) -> Trail:
        return cls(len(table), tuple(table.frame.columns))


@dataclass(frozen=True)
class Origin:
    """A file's table as it was read, so that what was done since can be done to another reading.

    The table's row ids and `places` say where in the file each row and column is. `names` gives
    each column's present name. Places agree between readings of one `separator`, and roles between
    those of one `split`.
    """

    table: Table
    settings: Settings
    places: Mapping[str, int]
    names: Mapping[str, str]
    separator: str | None
    split: tuple[object, ...]


@dataclass(frozen=True)
class Workspace:
    """`identity` names one piece of work: it lasts through edits, and ends with the table.

    `reading` says how its file was read. Only the table and the settings are stored, so the trail
    of an edited table that was reopened is None.
    """

    table: Table
    settings: Settings
    identity: str = ""
    trail: Trail | None = None
    reading: Any = None
    origin: Origin | None = None

    def set(self, changes: Mapping[str, Any]) -> Workspace:
        """By declared name. None takes a control back to its default."""
        return self._put(
            {
                name: control(name).checked(value) if "." in name and value is not None else value
                for name, value in changes.items()
            }
        )

    def get(self, name: str, default: Any = None) -> Any:
        """`default` is for a control whose default depends on the data."""
        settings = self.settings
        value = settings.controls.get(name) if "." in name else getattr(settings, name)
        return next((v for v in (value, default, control(name).default) if v is not None), None)

    def taking(self, names: Iterable[str], other: Workspace) -> Workspace:
        """With the other's values under these names."""
        values = other.settings.by_name()
        return self._put({name: values.get(name) for name in names})

    def with_lessons_of(self, other: Workspace) -> Workspace:
        """With the other's values for all the controls that do not belong to a table."""
        names = [*other.settings.controls, *self.settings.controls]
        return self.taking([name for name in names if not is_of_table(name)], other)

    def after(self, former: Workspace) -> Workspace:
        """This fresh table or set-up in place of the former, whose lessons stay as they were.

        A set-up counts on the defaults of the lessons that it names, but spares what was made.
        """
        own = self.settings.controls
        set_up = {name.partition(".")[0] for name in own}
        staying = [
            name
            for name in former.settings.controls
            if not is_of_table(name) and name not in own
            if is_made(name) or name.partition(".")[0] not in set_up
        ]
        return self.taking(staying, former)

    def same_as(self, other: Workspace) -> bool:
        return (self.table.key, self.settings) == (other.table.key, other.settings)

    def _put(self, values: Mapping[str, Any]) -> Workspace:
        fields = {name: value for name, value in values.items() if "." not in name}
        controls = {**self.settings.controls, **values}
        kept = {k: v for k, v in controls.items() if "." in k and v is not None}
        return replace(self, settings=replace(self.settings, **fields, controls=kept))


def changed_names(before: Settings, after: Settings) -> frozenset[str]:
    old, new = before.by_name(), after.by_name()
    return frozenset(name for name in old | new if old.get(name) != new.get(name))
