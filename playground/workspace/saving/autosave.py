"""Saving one tab's workspace after every change, and carrying on when that fails."""

import hashlib
import sqlite3
import time
from dataclasses import dataclass

from core.messages import N_, Message
from playground.workspace.saving.store import (
    STORE_ERRORS,
    NewerStore,
    ShareUsedUp,
    new_secret,
    store,
)
from playground.workspace.state import Workspace, changed_names

# Changes of one control that follow each other this closely are one gesture.
GESTURE_SECONDS = 0.4
# Failing attempts may use one part in this many of the visitor's time.
PATIENCE = 20
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@dataclass
class Autosave:
    """`browser` is the secret in the browser's cookie. `link` names `kept`, if that is stored."""

    browser: str
    kept: Workspace | None = None
    link: str | None = None
    failure: Message | None = None
    _retry_at: float = 0
    _last_change: tuple[frozenset[str], float] = (frozenset(), 0)
    _mid_gesture: bool = False

    @property
    def owner(self) -> str:
        """The file holds only a hash, so that it cannot be used to pass for a browser."""
        return hashlib.sha256(self.browser.encode()).hexdigest()[:32]

    def keep(self, workspace: Workspace, insist: bool = False) -> None:
        began = time.monotonic()
        unchanged = self.kept is not None and workspace.same_as(self.kept)
        if not insist and (unchanged or began < self._retry_at):
            return
        names: frozenset[str] = frozenset()
        if self.kept and self.kept.table is workspace.table:
            names = changed_names(self.kept.settings, workspace.settings)
        last_names, last_time = self._last_change
        goes_on = bool(names) and names == last_names and began - last_time < GESTURE_SECONDS
        # Nobody copies the address in the middle of a drag, so those positions share a snapshot.
        replacing = goes_on and self._mid_gesture
        wanted = self.link if replacing and self.link else new_secret()
        try:
            self.link = store().save(self.owner, workspace, wanted, replacing)
        except STORE_ERRORS as error:
            self.kept, self.link, self.failure = None, None, reason(error)
            self._retry_at = began + PATIENCE * (time.monotonic() - began)
        else:
            self.kept, self.failure, self._retry_at = workspace, None, 0
            self._last_change = (names, began)
            self._mid_gesture = goes_on and self.link == wanted


def reason(error: Exception) -> Message:
    """What is wrong with the store, with the system's own words but not the server's paths."""
    if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
        template = N_("its file is damaged, and must be moved aside: {words}")
    elif isinstance(error, ShareUsedUp):
        template = N_(
            "this browser has used up its {words} MB here; what is stored stays until you delete "
            "it under Your table"
        )
    elif isinstance(error, NewerStore):
        template = N_("its file was written by a newer playground: {words}")
    else:
        template = N_("its disk may be full, read-only or busy: {words}")
    return Message(template, {"words": getattr(error, "strerror", None) or str(error)})
