"""All that one tab holds, and the run of the script that is drawing it.

A gesture stops the run under way and starts another, on another thread. Streamlit stops a run
inside its own calls, so gestures are handled without any, and are never left half done.
"""

import logging
import threading
from collections import Counter, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from core.messages import N_, DataError, Message
from playground.language import use_language
from playground.workspace.door import Door, Slot
from playground.workspace.history import History
from playground.workspace.results import Shelf, results
from playground.workspace.saving.autosave import Autosave
from playground.workspace.saving.store import Saved, new_secret
from playground.workspace.state import Workspace

NOTICES_KEPT = 5
TOO_LATE = N_("The page had changed before one of your edits arrived, so it was not applied.")
OTHER_TABLE = N_("One change was made on the table that you had before, and was not applied.")
FAILED = N_("Something went wrong with your last change, and it was not applied.")

# By the id of their doors.
visits: WeakValueDictionary[str, Visit] = WeakValueDictionary()


@dataclass(eq=False)
class Visit:
    """`offer` and `problem` stay until they are dismissed; `notices` pass, and have ids.

    `scratch` is for what is worth keeping between runs but not storing, such as an uploaded file.
    `next_lesson` is where a gesture has asked to go. A newcomer is invited to the story.
    """

    workspace: Workspace
    autosave: Autosave
    language: str = "en"
    door: Door = field(default_factory=Door)
    history: History = field(default_factory=History)
    scratch: dict[str, Any] = field(default_factory=dict)
    memos: Shelf = field(default_factory=dict)
    notices: deque[tuple[str, Message]] = field(default_factory=lambda: deque(maxlen=NOTICES_KEPT))
    offer: Saved | None = None
    problem: Message | None = None
    next_lesson: str | None = None
    erasures: int = 0
    is_newcomer: bool = False
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        visits[self.door.id] = self
        results.release_after(self, self.memos)

    def tell(self, template: str, **values: Any) -> None:
        self.notices.append((new_secret(), Message(template, values)))

    def erase(self, fresh: Workspace) -> None:
        """Forget all that the visitor has made, here as in the store."""
        self.workspace, self.autosave = fresh, Autosave(self.autosave.browser, kept=fresh)
        self.history, self.scratch = History(), {}
        results.release(self.memos)
        results.forget_spare()
        self.offer = self.problem = None
        self.erasures += 1
        self.notices.clear()
        self.door.forget_slots()

    def begin_run(self) -> Run:
        """Handle the gestures that have arrived, and make this thread the one that draws."""
        with self._lock:
            _this_thread.run = run = Run(self)
            for slot, value in self.door.gestures():
                use_language(self.language)
                self._handle(slot, value)
                run.follows_gesture = True
            use_language(self.language)
            run.drawn = self.workspace
        return run

    def _handle(self, slot: Slot | None, value: Any) -> None:
        if slot is None:
            return self.tell(TOO_LATE)
        if slot.table not in (None, self.workspace.identity):
            return self.tell(OTHER_TABLE)
        try:
            slot.act(value)
        except DataError as error:
            self.tell(error.message.template, **error.message.values)
        except Exception:
            logging.getLogger(__name__).exception("A gesture failed")
            self.tell(FAILED)
        return None


@dataclass(frozen=True)
class Aside:
    """Data that a page shows in place of the visitor's table. Setting `back` shows theirs."""

    title: str
    example: str | None = None
    back: Mapping[str, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Run:
    """`drawn` is the workspace that this run shows. It is None while gestures are handled.

    The page tells the frame around it what it has shown; `names` counts its controls.
    `unfinished` is slow work that it has put off, and after which it is to be drawn again.
    """

    visit: Visit
    drawn: Workspace | None = None
    lesson: str = ""
    aside: Aside | None = None
    follows_gesture: bool = False
    grows_own_tree: bool = False
    unfinished: Callable[[], object] | None = None
    names: Counter[str] = field(default_factory=Counter)
    _places: set[object] = field(default_factory=set)

    def enter(self, lesson: str) -> None:
        visit = self.visit
        if visit.scratch.get("lesson") != lesson:
            visit.scratch.pop("open node", None)
        self.lesson = visit.scratch["lesson"] = lesson
        self.grows_own_tree, visit.next_lesson = False, None

    def listen(
        self, name: str, act: Callable[[Any], None], meaning: object, any_table: bool, shown: object
    ) -> str:
        visit = self.visit
        self.names[name] += 1
        self._places.add(place := (self.lesson, name, self.names[name]))
        table = None if any_table or not self.drawn else self.drawn.identity
        with visit._lock:
            # What an overtaken run still draws never reaches the browser.
            door = visit.door if visit.workspace is self.drawn else Door()
            return door.slot(place, act, meaning, table, shown)

    def finish(self) -> None:
        with self.visit._lock:
            self.visit.door.retire_all_but(self._places)


_this_thread = threading.local()


def this_run() -> Run:
    run: Run = _this_thread.run
    return run
