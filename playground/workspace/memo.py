"""Computing each result once: one run does it, and any other that wants it waits."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import streamlit as st

from playground.language import _, language
from playground.workspace.limits import HEAVY_JOBS, limit
from playground.workspace.results import Entry, results
from playground.workspace.visit import this_run

# A bar that came sooner would only flicker. Work that lasts longer counts as heavy.
QUIET_SECONDS = 0.3
UPDATE_SECONDS = 0.1
# The visitor's next run may want the same work, so it goes on a little: longer, if much is done.
GRACE_SECONDS, GRACE_SHARE = 2.0, 0.3


def memo[Result](
    name: str, key: object, compute: Callable[[], Result], keep: int = 1, busy: str | None = None
) -> Result:
    """A result that all visitors share. Each holds on to their last `keep` under the name.

    `key` must equal another only if the result would, and a result must never be changed.
    `busy` is shown beside a spinner if it takes more than a moment.
    """
    return _obtain(name, key, lambda progress: compute(), keep, busy)


def worded[Result](
    name: str, key: object, compute: Callable[[], Result], busy: str | None = None
) -> Result:
    """A `memo` of text or pictures, which also depend on the language and on the table's words."""
    run = this_run()
    workspace = run.drawn or run.visit.workspace
    own = workspace.table.key, workspace.settings.target, workspace.settings.source
    whose = run.aside.example if run.aside else own
    return memo(name, (key, language(), whose), compute, busy=busy)


def long_run[Result](
    name: str, key: object, label: str | None, compute: Callable[..., Result], keep: int = 1
) -> Result:
    """A `memo` of `compute(progress=…)`, with a spinner and a progress bar unless it has no label.

    Where it reports, it waits for its turn on a busy server, and stops if nobody wants it any more.
    """
    bar = st.empty() if label and this_run().drawn else None
    return _obtain(name, key, compute, keep, label, bar)


def _obtain[Result](
    name: str,
    key: object,
    compute: Callable[..., Result],
    keep: int,
    label: str | None,
    bar: Any = None,
) -> Result:
    run = this_run()
    while True:
        entry, is_new = results.hold(run.visit.memos, name, key, keep)
        if found := entry.found:
            return found[0]
        job = _Job(entry, bar)
        # A gesture must not be interrupted, and drawing a spinner would let it be.
        spinner = st.spinner(label, show_time=True) if label and run.drawn else nullcontext()
        with job.answering_for(is_new), spinner:
            found = job.do(compute) if is_new else job.wait()
        if bar:
            bar.empty()
        # If not, whoever was at it has failed or given up.
        if found:
            return found[0]


class _Job:
    """One run's part in a result that is not there yet."""

    def __init__(self, entry: Entry, bar: Any) -> None:
        self.entry, self.bar = entry, bar
        self.began = time.monotonic()
        self.due = self.began + QUIET_SECONDS
        self.stop: BaseException | None = None

    @contextmanager
    def answering_for(self, is_new: bool) -> Iterator[None]:
        try:
            yield
        finally:
            _seats.leave()
            if is_new and not self.entry.settled.is_set():
                results.drop(self.entry)

    def do[Result](self, compute: Callable[..., Result]) -> tuple[Result]:
        results.fill(self.entry, result := compute(progress=self._report))
        if self.stop:
            raise self.stop
        return (result,)

    def wait(self) -> tuple[Any] | None:
        _seats.leave()
        while not self.entry.settled.wait(UPDATE_SECONDS):
            if time.monotonic() > self.due:
                self._show()
            self.entry.wanted_at = time.monotonic()
        return self.entry.found

    def _report(self, share_done: float) -> None:
        self.entry.share_done = share_done
        if time.monotonic() < self.due or not this_run().drawn:
            return
        while not _seats.take():
            self._go_on(_("The server is busy with other long computations. Yours is in line."))
        self._go_on()
        self.due = time.monotonic() + UPDATE_SECONDS

    def _go_on(self, text: str | None = None) -> None:
        """A run that Streamlit stops has a successor on another thread, and so may finish first."""
        if self.stop is None:
            try:
                self._show(text)
                self.entry.wanted_at = time.monotonic()
            except BaseException as stop:
                self.stop = stop
        last = self.entry.wanted_at
        grace = min(GRACE_SHARE * (last - self.began), GRACE_SECONDS)
        if self.stop and time.monotonic() > last + grace + 2 * UPDATE_SECONDS:
            raise self.stop

    def _show(self, text: str | None = None) -> None:
        """Streamlit stops an outdated run when it next draws, or reads the session's state."""
        if self.bar and self.entry.share_done is not None:
            self.bar.progress(min(self.entry.share_done, 1.0), text)
        elif this_run().drawn:
            st.session_state.get("visit")


class _Seats:
    """The threads with heavy work, in the order in which they came. Only the first few may go on.

    More would share the one interpreter, so that all finish late, and would all take memory.
    """

    def __init__(self) -> None:
        self._line: list[int] = []
        self._moved = threading.Condition()

    def take(self) -> bool:
        """Gives up after a moment, but keeps its place."""
        own = threading.get_ident()
        with self._moved:
            if own not in self._line:
                self._line.append(own)
            seats = limit(HEAVY_JOBS)
            return self._moved.wait_for(lambda: own in self._line[:seats], UPDATE_SECONDS)

    def leave(self) -> None:
        with self._moved, suppress(ValueError):
            self._line.remove(threading.get_ident())
            self._moved.notify_all()


_seats = _Seats()
