"""Results kept between reruns, for one visitor only."""

import time
from collections.abc import Callable
from contextlib import nullcontext

import streamlit as st

from playground.language import language
from playground.workspace.visit import this_run

# A bar that came sooner would only flicker.
QUIET_SECONDS = 0.3
UPDATE_SECONDS = 0.1


def memo[Result](
    name: str, key: object, compute: Callable[[], Result], keep: int = 1, busy: str | None = None
) -> Result:
    """The last `keep` results under a name. `key` must equal an old key only if the result would.

    `busy` is shown beside a spinner if `compute` takes more than a moment.
    Nothing is shared between visitors or outlives their session, so memory is bounded.
    """
    run = this_run()
    kept: list[tuple[object, Result]] = run.visit.memos.setdefault(name, [])
    for old_key, result in kept:
        if old_key == key:
            return result
    del kept[: max(len(kept) - keep + 1, 0)]
    # A gesture must not be interrupted, and drawing a spinner would let it be.
    with st.spinner(busy, show_time=True) if busy and run.drawn else nullcontext():
        result = compute()
    kept.append((key, result))
    return result


def worded[Result](
    name: str, key: object, compute: Callable[[], Result], busy: str | None = None
) -> Result:
    """A `memo` of text or pictures, which are made again in another language."""
    return memo(name, (key, language()), compute, busy=busy)


def long_run[Result](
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
