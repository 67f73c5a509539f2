"""Computations that may take a while."""

import time
from collections.abc import Callable

import streamlit as st

from playground.workspace.memo import Result, memo

# A bar that came sooner would only flicker.
QUIET_SECONDS = 0.3
UPDATE_SECONDS = 0.1


def long_run(
    name: str, key: object, label: str, compute: Callable[..., Result], keep: int = 1
) -> Result:
    """A `memo` of `compute(progress=…)` with a spinner and, once it reports, a progress bar.

    Streamlit ends an outdated run when it next draws, so each update also lets the run give way to
    a changed control.
    """
    bar, due = st.empty(), time.monotonic() + QUIET_SECONDS

    def progress(done: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            bar.progress(done)
            due = time.monotonic() + UPDATE_SECONDS

    result = memo(name, key, lambda: compute(progress=progress), keep, busy=label)
    bar.empty()
    return result
