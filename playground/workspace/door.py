"""The one way in for gestures: each is acted on once, in order, with the meaning it was made with.

Whatever a page draws that can be touched gets a slot here, and the browser reports to the slot's
token. A token stands for one meaning, so a gesture that crosses a redraw still finds its own.
"""

import itertools
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

# The browser may still show a slot this long after the server has drawn its successor.
LINGER_SECONDS = 30
# For a slot whose reports do not have to match anything that is drawn.
ANY = object()


@dataclass(frozen=True)
class Report:
    """An event, such as a click, or else the state of a widget, which the browser keeps repeating.

    The events that our own scripts send have rising numbers, and are repeated until answered.
    """

    token: str
    value: Any = None
    is_state: bool = False
    number: int = 0
    sender: str = ""


@dataclass
class Slot:
    """`shown` is the state that the widget has in the browser. `table` is None for any table."""

    token: str
    meaning: object
    table: str | None
    shown: object
    act: Callable[[Any], None]
    retired_at: float | None = None


@dataclass
class Door:
    """Anyone may add to `inbox`. The rest is for the thread that holds its visit's lock.

    `answered` is the number of the last event handled, and `seen` the same for each sender.
    """

    id: str = field(default_factory=lambda: secrets.token_hex(8))
    inbox: deque[Report] = field(default_factory=deque)
    answered: int = 0
    seen: dict[str, int] = field(default_factory=dict)
    _slots: dict[str, Slot] = field(default_factory=dict)
    _live: dict[object, Slot] = field(default_factory=dict)
    _serials: Iterator[int] = field(default_factory=itertools.count)

    def slot(
        self,
        place: object,
        act: Callable[[Any], None],
        meaning: object,
        table: str | None,
        shown: object,
    ) -> str:
        """The token for a place on the page. It is a new one if the browser's is out of date.

        Values are never pushed into a widget: that would race with the visitor's hand.
        """
        old = self._live.get(place)
        if (
            old
            and (old.meaning, old.table) == (meaning, table)
            and (shown is ANY or shown == old.shown)
        ):
            old.act = act
            return old.token
        if old:
            old.retired_at = time.monotonic()
        token = f"{self.id}-{next(self._serials)}"
        self._live[place] = self._slots[token] = Slot(token, meaning, table, shown, act)
        return token

    def retire_all_but(self, places: set[object]) -> None:
        now = time.monotonic()
        for place in self._live.keys() - places:
            self._live.pop(place).retired_at = now
        for token, slot in list(self._slots.items()):
            if slot.retired_at is not None and now - slot.retired_at > LINGER_SECONDS:
                del self._slots[token]

    def gestures(self) -> Iterator[tuple[Slot | None, Any]]:
        """Empties the inbox of repeats and hands out the rest. None is a slot that has expired."""
        while self.inbox:
            report = self.inbox.popleft()
            slot = self._slots.get(report.token)
            if report.is_state:
                if slot is None or slot.shown == report.value:
                    continue
                slot.shown = report.value
            elif report.number:
                if report.number <= self.answered:
                    continue
                self.answered = self.seen[report.sender] = report.number
            yield slot, report.value

    def forget_slots(self) -> None:
        self._slots, self._live = {}, {}
