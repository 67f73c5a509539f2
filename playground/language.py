"""The visitor's language. English stands in the code; locales/ holds the Chinese."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from core.messages import Message

LANGUAGES = {"en": "EN", "zh": "中文"}
LOCALES = Path(__file__).with_name("locales")


# Each run of the script has a thread of its own.
_this_thread = threading.local()


def language() -> str:
    return str(getattr(_this_thread, "language", "en"))


def use_language(code: str) -> None:
    _this_thread.language = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = language()
    use_language(code)
    try:
        yield
    finally:
        use_language(before)


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    with (LOCALES / f"{code}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def _(text: str, /, **values: object) -> str:
    """Translate a `str.format` template and fill it."""
    translated = catalogue(language()).get(text) or text
    return translated.format(**values) if values else translated


def say(message: Message, word: Callable[[str], str] = str) -> str:
    """A sentence from `core`, translated. Each text that it quotes goes through `word`."""

    def filled(value: object) -> object:
        if isinstance(value, Message):
            return say(value, word)
        return word(value) if isinstance(value, str) else value

    return _(message.template, **{name: filled(value) for name, value in message.values.items()})
