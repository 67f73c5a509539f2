"""Giving back the memory of visitors who have left.

Streamlit keeps a session in case its line was only cut, and notices that it has expired only when
another one comes.
"""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Callable

import pyarrow as pa
import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.app_session import AppSession

from playground.workspace.results import results

# How a browser closes the socket of a tab that is closed or reloaded. A cut line has other codes.
GOODBYES = (1000, 1001)
# A reload has taken its visit over by then.
RELOAD_SECONDS = 20
# A collection stalls everyone for a moment, so those who leave together share one.
COLLECTION_SECONDS = 3

_timers: dict[str, asyncio.TimerHandle] = {}


def see_off(session_id: str, close_code: int | None) -> None:
    # A second early, while Streamlit can still find it.
    patience = st.get_option("server.disconnectedSessionTTL") - 1
    seconds = RELOAD_SECONDS if close_code in GOODBYES else patience
    if session := get_instance().get_app_session(session_id):
        _later(session_id, seconds, lambda: _close(session))


def _later(name: str, seconds: float, act: Callable[[], None]) -> None:
    """In place of whatever was due under that name."""

    def due() -> None:
        del _timers[name]
        act()

    if name in _timers:
        _timers[name].cancel()
    _timers[name] = asyncio.get_running_loop().call_later(seconds, due)


def _close(session: AppSession) -> None:
    runtime = get_instance()
    if runtime.is_active_session(session.id):
        return
    # Streamlit's own loop goes on referring to the last session that it has served.
    session.session_state.clear()
    runtime.close_session(session.id)
    if "collection" not in _timers:
        _later("collection", COLLECTION_SECONDS, _collect)


def _collect() -> None:
    # A visit and its gestures' handlers refer to each other, and so do some results.
    gc.collect()
    results.tidy()
    gc.collect()
    pa.default_memory_pool().release_unused()
    # glibc keeps what each thread has freed.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
