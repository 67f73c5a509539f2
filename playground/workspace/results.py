"""Results that all visitors share, found by name and content, and bounded in bytes.

A key names everything that its result depends on, so a visitor can only be given what they could
have computed themselves.
"""

import gc
import sys
import threading
import time
import weakref
from collections import Counter, defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
import pyarrow as pa

from core.data.files.limits import MEGABYTE

MOST_BYTES = 1024 * MEGABYTE
# Of these, for what nobody has on a page any more but the next visitor may want.
SPARE_BYTES = 64 * MEGABYTE
# Anything larger may be part of several results, and is counted once. No result counts for less.
BLOCK_BYTES = 32 * 1024


@dataclass(eq=False)
class Entry:
    """`found` has the result, once there is one. It is empty again when the entry is dropped."""

    name: str
    key: object
    found: tuple[Any] | None = None
    settled: threading.Event = field(default_factory=threading.Event)
    share_done: float | None = None
    wanted_at: float = field(default_factory=time.monotonic)
    holders: int = 0
    blocks: dict[int, int] = field(default_factory=dict)


# What one visit holds, by name, oldest first.
type Shelf = dict[str, list[Entry]]


class Results:
    def __init__(self) -> None:
        self.size = self._spare_size = 0
        self._lock = threading.Lock()
        self._named: defaultdict[str, list[Entry]] = defaultdict(list)
        # Both in the order of their last use.
        self._finished: dict[Entry, None] = {}
        self._spare: dict[Entry, int] = {}
        self._block_uses: Counter[int] = Counter()
        self._left_behind: deque[Shelf] = deque()

    def release_after(self, owner: object, shelf: Shelf) -> None:
        """The collector may run while the lock is held, so it only leaves word for `tidy`."""
        weakref.finalize(owner, self._left_behind.append, shelf)

    def tidy(self) -> None:
        with suppress(IndexError):
            while True:
                self.release(self._left_behind.pop())

    def hold(self, shelf: Shelf, name: str, key: object, keep: int) -> tuple[Entry, bool]:
        """The entry, and whether it is new. Then the caller must `fill` or `drop` it."""
        with self._lock:
            own, named = shelf.setdefault(name, []), self._named[name]
            own[:] = [entry for entry in own if entry.found or not entry.settled.is_set()]
            known = next((entry for entry in own + named if entry.key == key), None)
            entry = known or Entry(name, key)
            if known is None:
                named.append(entry)
            if entry not in own:
                own.append(entry)
                entry.holders += 1
                self._spare_size -= self._spare.pop(entry, 0)
            if entry.found:
                self._finished[entry] = self._finished.pop(entry)
            while len(own) > keep:
                self._let_go(own.pop(0))
            return entry, known is None

    def fill(self, entry: Entry, result: object) -> None:
        self.tidy()
        blocks = _blocks(entry, result)
        with self._lock:
            entry.found, entry.blocks, self._finished[entry] = (result,), blocks, None
            self.size += sum(size for at, size in blocks.items() if not self._block_uses[at])
            self._block_uses.update(blocks.keys())
            entry.settled.set()
            # Its visitor has left meanwhile, and may have deleted their work.
            if not entry.holders:
                self._drop(entry)
            while self.size > MOST_BYTES:
                self._drop(next(iter(self._finished)))

    def drop(self, entry: Entry) -> None:
        with self._lock:
            self._drop(entry)

    def has(self, name: str, key: object) -> bool:
        with self._lock:
            return any(entry.found and entry.key == key for entry in self._named[name])

    def release(self, shelf: Shelf) -> None:
        with self._lock:
            while shelf:
                for entry in shelf.popitem()[1]:
                    self._let_go(entry)

    def forget_spare(self) -> None:
        """Spare results have no owner, so they all go when anyone's work is deleted."""
        self.tidy()
        with self._lock:
            for entry in list(self._spare):
                self._drop(entry)

    def _let_go(self, entry: Entry) -> None:
        entry.holders -= 1
        if entry.holders or not entry.found:
            return
        size = sum(entry.blocks.values())
        # One large table must not push out all that a class has in common.
        if size > SPARE_BYTES // 16:
            self._drop(entry)
            return
        self._spare[entry] = size
        self._spare_size += size
        while self._spare_size > SPARE_BYTES:
            self._drop(next(iter(self._spare)))

    def _drop(self, entry: Entry) -> None:
        self._named[entry.name].remove(entry)
        self._finished.pop(entry, None)
        self._spare_size -= self._spare.pop(entry, 0)
        for at, size in entry.blocks.items():
            self._block_uses[at] -= 1
            if not self._block_uses[at]:
                self.size -= size
                del self._block_uses[at]
        entry.key, entry.found, entry.blocks = None, None, {}
        entry.settled.set()


def _blocks(entry: Entry, result: object) -> dict[int, int]:
    """About how many bytes the two keep alive: each large block by its address, and the rest."""
    sizes: dict[int, int] = {}
    level = [entry.key, result]
    while level:
        fresh = {id(thing): thing for thing in level if id(thing) not in sizes}
        level = []
        for at, thing in fresh.items():
            sizes[at] = sys.getsizeof(thing) if isinstance(thing, _SIZED) else 64
            if isinstance(thing, np.ndarray):
                level.append(thing.base)
        level += gc.get_referents(*(t for t in fresh.values() if not isinstance(t, _LASTING)))
    large = {at: size for at, size in sizes.items() if size > BLOCK_BYTES}
    return large | {id(entry): max(sum(sizes.values()) - sum(large.values()), BLOCK_BYTES)}


# pandas would count its columns, which are reached anyway.
_SIZED = (str, bytes, list, tuple, dict, np.ndarray, pa.Array, pa.ChunkedArray, pa.Buffer)
_LASTING = (type, ModuleType, FunctionType)

results = Results()
