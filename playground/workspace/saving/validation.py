"""Settings as JSON, and the checks that they pass on the way back."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, get_type_hints

import msgspec

from core.data.examples import EXAMPLES
from core.measures.losses import LOSSES
from core.tree.criteria import CRITERIA
from core.tree.settings import ALGORITHMS
from playground.workspace.declared import find_control
from playground.workspace.sources import melon_field
from playground.workspace.state import Settings
from playground.workspace.table import Table

MAX_NESTING = 8

_TYPES = get_type_hints(Settings, include_extras=True)
# What the types cannot say. A rule returns something false or raises ValueError.
_RULES: dict[str, Callable[[Any], object]] = {
    "example": lambda name: name is None or name in EXAMPLES,
    "harvest": lambda harvest: harvest is None or melon_field(harvest),
    "positive": lambda value: _is_plain(value, nesting=0),
    "algorithm": lambda name: name in ALGORITHMS,
    "criterion": lambda name: not name or name in CRITERIA,
    "loss": lambda name: not name or name in LOSSES,
    "controls": lambda values: all("." in k and _is_plain(v) for k, v in values.items()),
}


def write_settings(settings: Settings) -> bytes:
    return msgspec.json.encode(settings, enc_hook=lambda numpy_value: numpy_value.tolist())


def read_settings(stored: Mapping[str, Any], table: Table) -> tuple[Settings, list[str]]:
    """The settings, and the names of those that were unusable and have their defaults instead."""
    values, unusable = {}, []
    for name in _TYPES.keys() & stored.keys():
        try:
            values[name] = _checked(name, stored[name])
        except ValueError:
            unusable.append(name)
    values["controls"] = _usable_controls(values.get("controls", {}))
    if values.get("target") not in list(table.frame.columns):
        values["target"] = table.frame.columns[-1]
        unusable.append("target")
    return Settings(**values), sorted(set(unusable))


def _checked(name: str, stored: Any) -> Any:
    value = msgspec.convert(stored, _TYPES[name])
    if name in _RULES and not _RULES[name](value):
        raise ValueError(name)
    return value


def _usable_controls(stored: Mapping[str, Any]) -> dict[str, Any]:
    """One that does not fit its declaration has its default. Another version's is kept as it is."""
    usable = {}
    for name, value in stored.items():
        declared = find_control(name)
        with suppress(ValueError):
            usable[name] = declared.checked(value) if declared else value
    return usable


def _is_plain(value: Any, nesting: int = MAX_NESTING) -> bool:
    """Not nested so deeply, nor so large a whole number, that ordinary code would overflow."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return nesting > 0 and all(_is_plain(item, nesting - 1) for item in items)
    return not isinstance(value, int) or abs(value) < 2**63
