"""Runs take turns. Side by side they would fight for the one interpreter, and all finish late."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Most pages take less. A slower one goes on beside the next, and so holds nobody up for longer.
TURN_SECONDS = 0.1


class Turns:
    def __init__(self) -> None:
        self._next_in_line = threading.Lock()
        self._over, self._ends_at = threading.Event(), 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._next_in_line:
            self._over.wait(max(self._ends_at - time.monotonic(), 0))
            self._over = over = threading.Event()
            self._ends_at = time.monotonic() + TURN_SECONDS
        try:
            yield
        finally:
            over.set()


turns = Turns()
