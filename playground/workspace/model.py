"""Everything that decides what is on screen: a table and its settings.

The annotations are also the rules for settings that come from a link or a file.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from core.data.encoding import Kind
from core.data.files.limits import MAX_ROWS
from core.data.schema import Task
from playground.workspace.table import Table

Count = Annotated[int, Meta(ge=0, le=2**53)]


@dataclass(frozen=True)
class Harvest:
    """How a table was drawn from the melon field."""

    size: Annotated[int, Meta(ge=1, le=MAX_ROWS)] = 1000
    noise: float = 0.15
    balance: float = 0.5
    target: str = "ripe"
    seed: Count = 0


@dataclass(frozen=True)
class Settings:
    """Columns and values are named in the table's own words, never in a translation."""

    target: str
    # Where the table came from: a key of EXAMPLES, the melon field, or a file of this name.
    example: str | None = None
    harvest: Harvest | None = None
    file_name: str | None = None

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
    # The lessons' own controls, as JSON values under names such as "loss.outlier".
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

    def by_name(self) -> dict[str, Any]:
        """Every value under the name that `Workspace.set` knows it by."""
        return {k: v for k, v in vars(self).items() if k != "controls"} | dict(self.controls)


@dataclass(frozen=True)
class Workspace:
    table: Table
    settings: Settings

    def set(self, changes: Mapping[str, Any]) -> "Workspace":
        """A name with a dot is a lesson's control; any other is a field of `Settings`."""
        controls = {name: value for name, value in changes.items() if "." in name}
        named = {name: value for name, value in changes.items() if name not in controls}
        merged = {**self.settings.controls, **controls}
        named.setdefault("controls", {k: v for k, v in merged.items() if v is not None})
        return replace(self, settings=replace(self.settings, **named))

    def get(self, name: str, default: Any = None) -> Any:
        settings = self.settings
        value = settings.controls.get(name) if "." in name else getattr(settings, name)
        return default if value is None else value

    def same_as(self, other: "Workspace") -> bool:
        return (self.table.key, self.settings) == (other.table.key, other.settings)


def changed_names(before: Settings, after: Settings) -> frozenset[str]:
    old, new = before.by_name(), after.by_name()
    return frozenset(name for name in old | new if old.get(name) != new.get(name))
