"""Everything that decides what is on screen: a table and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from core.data.encoding import Kind
from core.data.schema import Task
from playground.workspace.table import Table


@dataclass(frozen=True)
class Harvest:
    """How a table was drawn from the melon field."""

    size: int = 1000
    noise: float = 0.15
    balance: float = 0.5
    target: str = "ripe"
    seed: int = 0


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
    deals: int = 0

    algorithm: str = "id3"
    criterion: str | None = None
    prefer: tuple[str, ...] = ()
    # (path, attribute name): ties that the visitor decided the other way.
    asked: tuple[tuple[tuple[int, ...], str], ...] = ()
    min_leaf: int = 0
    depth: int | None = None
    loss: str | None = None

    # A fingerprint of each model whose test score has been opened.
    test_looks: tuple[str, ...] = ()
    # The lessons' own controls, as JSON values under names such as "loss.outlier".
    controls: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Workspace:
    table: Table
    settings: Settings

    def set(self, changes: Mapping[str, Any]) -> "Workspace":
        """A name with a dot is a lesson's control; any other is a field of `Settings`."""
        controls = {name: value for name, value in changes.items() if "." in name}
        named = {name: value for name, value in changes.items() if name not in controls}
        named.setdefault("controls", {**self.settings.controls, **controls})
        return replace(self, settings=replace(self.settings, **named))

    def get(self, name: str, default: Any = None) -> Any:
        settings = self.settings
        value = settings.controls.get(name) if "." in name else getattr(settings, name)
        return default if value is None else value
