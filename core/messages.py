"""Sentences for users, kept apart from their values so that the app can translate them."""

from collections.abc import Mapping
from dataclasses import dataclass, field


def N_(text: str) -> str:
    """Mark English text for the translation catalogue without translating it yet."""
    return text


@dataclass(frozen=True)
class Message:
    """An English `str.format` template and the values that fill it."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.template.format(**self.values)


class DataError(ValueError):
    """The data cannot be used. The message names the column, row, value and remedy."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.message = Message(template, values)
        super().__init__(template)

    def __str__(self) -> str:
        return str(self.message)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"
