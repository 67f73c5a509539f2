"""The visitor's language. English stands in the code; locales/ holds the Chinese."""

import threading
from functools import cache
from pathlib import Path

import streamlit as st
from babel.messages.pofile import read_po

from core.messages import Message

LANGUAGES = {"en": "EN", "zh": "中文"}
LOCALES = Path(__file__).with_name("locales")


# A page asks for the language a thousand times, and session state is slow to read.
_this_run = threading.local()


def language() -> str:
    return str(getattr(_this_run, "language", None) or st.session_state.get("language", "en"))


def settle_language() -> None:
    """Take the language from the address or else the browser, and keep it in the address.

    The first run leaves the address alone, or a bare visit would cost an extra press of Back.
    """
    _this_run.language = st.session_state.get("language")
    if _this_run.language is None:
        wanted = (st.query_params.get("lang") or st.context.locale or "en")[:2].lower()
        st.session_state["language"] = wanted if wanted in LANGUAGES else "en"
    elif st.query_params.get("lang") != language():
        st.query_params["lang"] = language()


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


def say(message: Message) -> str:
    """A sentence from `core`, translated, as plain text."""
    values = {k: say(v) if isinstance(v, Message) else v for k, v in message.values.items()}
    return _(message.template, **values)
