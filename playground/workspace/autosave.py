"""Saving one tab's workspace after every change, and carrying on when that fails."""

import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass

from playground.workspace.model import Workspace, changed_names
from playground.workspace.store import STORE_ERRORS, new_secret, store

# Changes of one control that follow each other this closely are one gesture.
GESTURE_SECONDS = 0.4
# Failing attempts may use one part in this many of the visitor's time.
PATIENCE = 20


@dataclass
class Autosave:
    """`browser` is the secret in the browser's cookie. `link` names `kept`, if that is stored."""

    browser: str
    kept: Workspace | None = None
    link: str | None = None
    failure: str | None = None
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

    def join(self, browser: str) -> None:
        """Take on another tab's cookie, bringing the saved work, so that one deletion covers it."""
        former, self.browser = self.owner, browser
        if former == self.owner:
            return
        with suppress(*STORE_ERRORS):
            store().hand_over(former, self.owner)
        if self.kept and self.link:
            self.keep(self.kept, insist=True)


def reason(error: Exception) -> str:
    """The system's own words, without the server's paths."""
    return getattr(error, "strerror", None) or str(error)
