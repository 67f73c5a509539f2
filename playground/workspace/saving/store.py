"""Snapshots of workspaces in one SQLite file, which docs/formats.md describes.

All visitors share one connection and take turns at it. A large table goes in, comes out and is
deleted in many short turns, so nobody waits long. A snapshot is written after all its pieces.
"""

import json
import math
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from weakref import WeakKeyDictionary, WeakValueDictionary

import msgspec
import platformdirs
import pyarrow as pa

from core.data.files.limits import MEGABYTE
from core.messages import N_, DataError
from playground.workspace.limits import STORAGE_MB, limit
from playground.workspace.saving.pieces import Piece, name_of, put_together, take_apart
from playground.workspace.saving.validation import read_settings, write_settings
from playground.workspace.state import Settings, Workspace
from playground.workspace.table import Table

FILE_NAME = "work.sqlite"
BYTES_A_TURN = 2**20
PIECES_A_TURN = 32
# A longer control, such as pasted scores, is a piece, which all its snapshots share.
LONGEST_CONTROL = 2000

# Each takes the file to the next version. The SQL is plain enough for any SQLite since 3.8.2.
_MIGRATIONS = (
    (
        "CREATE TABLE pieces (name TEXT PRIMARY KEY, size INTEGER, data BLOB)",
        "CREATE TABLE holdings (owner TEXT, piece TEXT, PRIMARY KEY (owner, piece)) WITHOUT ROWID",
        "CREATE INDEX holders ON holdings (piece)",
        "CREATE TABLE snapshots (link TEXT PRIMARY KEY, owner TEXT, contents TEXT, settings TEXT,"
        " digest TEXT, source TEXT, rows INTEGER, saved REAL, UNIQUE (owner, contents, digest))",
    ),
    (
        "CREATE TABLE works (owner TEXT, work TEXT, link TEXT, made TEXT, saved REAL,"
        " PRIMARY KEY (owner, work)) WITHOUT ROWID",
        "CREATE TABLE looks (owner TEXT, test_rows TEXT, model TEXT,"
        " PRIMARY KEY (owner, test_rows, model)) WITHOUT ROWID",
        "INSERT INTO works SELECT owner, source, link, link, max(saved) FROM snapshots"
        " GROUP BY owner, source",
        "DROP INDEX IF EXISTS latest",
    ),
)
VERSION = len(_MIGRATIONS)

# What a full, read-only, locked or damaged file raises.
STORE_ERRORS = (sqlite3.Error, OSError)


class NewerStore(sqlite3.DatabaseError):
    pass


class ShareUsedUp(sqlite3.DatabaseError):
    """One browser has stored all that it may, which is the first argument, in MB."""


@dataclass(frozen=True)
class Saved:
    """Enough of a piece of work to offer it. `time` is in seconds since 1970."""

    link: str
    identity: str
    example: str | None
    from_field: bool
    file_name: str | None
    rows: int
    time: float
    has_own_table: bool


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        self._owner_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._used: dict[str, float] = {}
        self._names: WeakKeyDictionary[Table, str] = WeakKeyDictionary()
        # A class that opens one link shares one table in memory.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()

    def save(self, owner: str, workspace: Workspace, link: str, replacing: bool = False) -> str:
        """Returns `link`, or the link that this owner already has for the same workspace."""
        table, (settings, long_controls) = workspace.table, _packed(workspace.settings)
        example, harvest, file_name = workspace.settings.source
        source = json.dumps([example, harvest is not None, file_name], ensure_ascii=False)
        with self._alone(owner):
            self._check_share(owner, len(settings))
            contents = self._names.get(table, "")
            known = "SELECT 1 FROM snapshots WHERE owner = ? AND contents = ? LIMIT 1"
            if not self._ask(known, owner, contents):
                contents = self._names[table] = self._save_table(owner, table)
                self._tables.setdefault(contents, table)
            for name, data in long_controls.items():
                self._hold(owner, {name: data})
            digest, made, now = name_of(settings), _made(workspace, contents), time.time()
            with self._transaction() as database:
                if replacing:
                    database.execute(_UNSAVE, (link, owner, workspace.identity))
                row = (link, owner, contents, settings.decode(), digest, source, len(table), now)
                database.execute(f"INSERT OR IGNORE INTO snapshots VALUES {_places(row)}", row)
                [(link,)] = database.execute(_LINK, (owner, contents, digest))
                work = (owner, workspace.identity, link, made, now)
                database.execute(f"INSERT OR REPLACE INTO works VALUES {_places(work)}", work)
        return link

    def load(self, link: str) -> Workspace:
        found = self._ask("SELECT contents, settings FROM snapshots WHERE link = ?", link)
        if not found:
            raise DataError(
                N_(
                    "This link leads to no saved work. It may be incomplete, come from another "
                    "server, or its work may have been deleted. Ask for the link again."
                )
            )
        [(contents, settings)] = found
        try:
            table = self._tables.get(contents)
            if table is None:
                table = self._tables[contents] = put_together(contents, self._fetch)
            stored = msgspec.json.decode(settings, type=dict)
            for name, piece in stored.pop("long_controls", {}).items():
                stored["controls"][name] = msgspec.json.decode(self._fetch([piece])[0])
        except (KeyError, TypeError, ValueError, OSError) as error:
            template = N_("The work behind this link is damaged and cannot be opened.")
            raise DataError(template) from error
        self._names[table] = contents
        # A setting that this version cannot use is no reason to withhold the table.
        return Workspace(table, read_settings(stored, table)[0])

    def recent(self, owner: str, count: int) -> list[Saved]:
        """Where each of the owner's pieces of work stands, newest first.

        Of those in which the visitor has made the same things, or nothing, only the newest counts.
        """
        found = []
        for link, work, source, rows, made, saved in self._ask(_RECENT, owner, count):
            example, from_field, name = json.loads(source)
            is_own = not made.startswith("/")
            found.append(Saved(link, work, example, from_field, name, rows, saved, is_own))
        return found

    def looks(self, owner: str, test_rows: str) -> list[str]:
        found = "SELECT model FROM looks WHERE owner = ? AND test_rows = ?"
        return [model for (model,) in self._ask(found, owner, test_rows)]

    def add_looks(self, owner: str, test_rows: str, models: Sequence[str]) -> None:
        rows = [(owner, test_rows, model) for model in models]
        with self._transaction() as database:
            database.executemany("INSERT OR IGNORE INTO looks VALUES (?, ?, ?)", rows)

    def forget(self, owner: str) -> None:
        """Erase the owner's snapshots, and every piece that nobody else holds."""
        with self._alone(owner):
            with self._transaction() as database:
                for table in ("snapshots", "works", "looks"):
                    database.execute(f"DELETE FROM {table} WHERE owner = ?", (owner,))
            held = [name for (name,) in self._ask(_HELD, owner)]
            for names in _in_turns(held):
                with self._transaction() as database:
                    database.executemany(_RELEASE, [(owner, name) for name in names])
                    database.executemany(_ERASE, [(name, name) for name in names])
            # The write-ahead log still has the old pages.
            [(busy, *_)] = self._ask("PRAGMA wal_checkpoint(TRUNCATE)")
            if busy:
                raise sqlite3.OperationalError("database is locked")

    def _check_share(self, owner: str, more: int) -> None:
        """The last table may overshoot. Counted afresh only when a running sum says too much."""
        if not (most := limit(STORAGE_MB)):
            return
        if self._used.get(owner, math.inf) > most * MEGABYTE:
            [(self._used[owner],)] = self._ask(_USED, owner)
        if self._used[owner] > most * MEGABYTE:
            raise ShareUsedUp(most)
        self._used[owner] += more

    def _save_table(self, owner: str, table: Table) -> str:
        batch: list[Piece] = []
        for piece in take_apart(table):
            if len(batch) == PIECES_A_TURN or sum(len(data) for _, data in batch) > BYTES_A_TURN:
                self._hold(owner, dict(batch))
                batch = []
            batch.append(piece)
        self._hold(owner, dict(batch))
        return batch[-1][0]

    def _hold(self, owner: str, pieces: dict[str, bytes]) -> None:
        # Claimed before it is looked for, so that another's deletion cannot take it meanwhile.
        with self._transaction() as database:
            claims = [(owner, name) for name in pieces]
            database.executemany("INSERT OR IGNORE INTO holdings VALUES (?, ?)", claims)
        if owner in self._used:
            self._used[owner] += sum(map(len, pieces.values()))
        present = self._ask(f"SELECT name FROM pieces WHERE name IN {_places(pieces)}", *pieces)
        rows = [
            (name, len(data), pa.compress(data, "zstd", asbytes=True))
            for name, data in pieces.items()
            if (name,) not in present
        ]
        if rows:
            with self._transaction() as database:
                database.executemany("INSERT OR IGNORE INTO pieces VALUES (?, ?, ?)", rows)

    def _fetch(self, wanted: Sequence[str]) -> list[bytes]:
        pieces = {}
        for names in _in_turns(wanted):
            found = f"SELECT size, data FROM pieces WHERE name IN {_places(names)}"
            for size, packed in self._ask(found, *names):
                data = pa.decompress(packed, size, "zstd", asbytes=True)
                # Named afresh, so that a damaged piece is a missing one.
                pieces[name_of(data)] = data
        return [pieces[name] for name in wanted]

    def _alone(self, owner: str) -> threading.Lock:
        """Keeps one tab from deleting the pieces that another is halfway through saving."""
        with self._lock:
            return self._owner_locks.setdefault(owner, threading.Lock())

    def _ask(self, statement: str, *values: object) -> list[tuple]:
        with self._lock:
            return self._database().execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._database() as database:
            database.execute("BEGIN IMMEDIATE")
            yield database

    def _database(self) -> sqlite3.Connection:
        # A connection to a file that has been removed would go on saving into nothing.
        if self._connection and not self.path.exists():
            self._connection.close()
            self._connection = None
        self._connection = self._connection or _connect(self.path)
        return self._connection


_HELD = "SELECT piece FROM holdings WHERE owner = ?"
_USED = """
    SELECT (SELECT total(length(data)) FROM holdings JOIN pieces ON name = piece WHERE owner = ?1)
    + (SELECT total(length(CAST(settings AS BLOB))) FROM snapshots WHERE owner = ?1)
"""
_RELEASE = "DELETE FROM holdings WHERE owner = ? AND piece = ?"
_ERASE = "DELETE FROM pieces WHERE name = ? AND NOT EXISTS (SELECT 1 FROM holdings WHERE piece = ?)"
_LINK = "SELECT link FROM snapshots WHERE owner = ? AND contents = ? AND digest = ?"
_UNSAVE = """
    DELETE FROM snapshots WHERE link = ?1 AND owner = ?2
    AND NOT EXISTS (SELECT 1 FROM works WHERE owner = ?2 AND link = ?1 AND work != ?3)
"""
_RECENT = """
    SELECT link, work, source, rows, made, max(works.saved) AS time
    FROM works JOIN snapshots USING (link) WHERE works.owner = ?
    GROUP BY made ORDER BY time DESC LIMIT ?
"""

_stores: dict[Path, Store] = {}


def store() -> Store:
    folder = os.environ.get("WATERMELON_DATA_DIR") or platformdirs.user_data_dir(
        "watermelon-playground", appauthor=False
    )
    path = Path(folder, FILE_NAME)
    return _stores.get(path) or _stores.setdefault(path, Store(path))


def new_secret() -> str:
    return secrets.token_hex(16)


def _packed(settings: Settings) -> tuple[bytes, dict[str, bytes]]:
    """The settings as JSON, and the pieces that it names in place of its long controls."""
    texts = {name: msgspec.json.encode(value) for name, value in settings.controls.items()}
    names = {name: name_of(text) for name, text in texts.items() if len(text) > LONGEST_CONTROL}
    short = {name: value for name, value in settings.controls.items() if name not in names}
    stored = msgspec.json.decode(write_settings(replace(settings, controls=short)))
    if names:
        stored["long_controls"] = names
    return msgspec.json.encode(stored), {piece: texts[name] for name, piece in names.items()}


def _made(workspace: Workspace, contents: str) -> str:
    """Names what the visitor has made: a table of their own, if any, and then the rest."""
    made = name_of(msgspec.json.encode(workspace.settings.made, order="sorted"))
    return f"{contents if workspace.settings.is_own else ''}/{made}"


def _places(values: Sized) -> str:
    return f"({', '.join('?' * len(values))})"


def _in_turns(names: Sequence[str]) -> Iterator[Sequence[str]]:
    for start in range(0, len(names), PIECES_A_TURN):
        yield names[start : start + PIECES_A_TURN]


def _connect(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    database = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
    try:
        _migrate(database)
        # With a write-ahead log, NORMAL survives a crash without waiting for the disk each time.
        database.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _migrate(database: sqlite3.Connection) -> None:
    [(version,)] = database.execute("PRAGMA user_version")
    if version > VERSION:
        raise NewerStore(f"format {version}, not {VERSION}")
    if version == VERSION:
        return
    database.executescript("PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL;")
    with database:
        database.execute("BEGIN IMMEDIATE")
        # Another server on the same file may have been quicker.
        [(version,)] = database.execute("PRAGMA user_version")
        for statement in chain(*_MIGRATIONS[version:]):
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {VERSION}")
