"""Snapshots of workspaces in one SQLite file, which docs/saved-work.md describes.

All visitors share one connection and take turns at it. A large table goes in, comes out and is
deleted in many short turns, so nobody waits long. A snapshot is written after all its pieces.
"""

import json
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary, WeakValueDictionary

import msgspec
import platformdirs
import pyarrow as pa

from core.messages import N_, DataError
from playground.workspace.model import Workspace
from playground.workspace.pieces import Piece, name_of, put_together, take_apart
from playground.workspace.table import Table
from playground.workspace.validation import read_settings, write_settings

VERSION = 1
FILE_NAME = "work.sqlite"
BYTES_A_TURN = 2**20
PIECES_A_TURN = 32

_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS pieces (name TEXT PRIMARY KEY, size INTEGER, data BLOB);
CREATE TABLE IF NOT EXISTS holdings (owner TEXT, piece TEXT, PRIMARY KEY (owner, piece))
    WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS holders ON holdings (piece);
CREATE TABLE IF NOT EXISTS snapshots (
    link TEXT PRIMARY KEY, owner TEXT, contents TEXT, settings TEXT, digest TEXT,
    source TEXT, rows INTEGER, saved REAL, UNIQUE (owner, contents, digest)
);
CREATE INDEX IF NOT EXISTS latest ON snapshots (owner, source, saved);
PRAGMA user_version = {VERSION};
COMMIT;
"""

# What a full, read-only, locked or damaged file raises.
STORE_ERRORS = (sqlite3.Error, OSError)


@dataclass(frozen=True)
class Saved:
    """Enough of a snapshot to offer it. `time` is in seconds since 1970."""

    link: str
    example: str | None
    from_field: bool
    file_name: str | None
    rows: int
    time: float


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        self._owner_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._names: WeakKeyDictionary[Table, str] = WeakKeyDictionary()
        # A class that opens one link shares one table in memory.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()

    def save(self, owner: str, workspace: Workspace, link: str, replacing: bool = False) -> str:
        """Returns `link`, or the link that this owner already has for the same workspace."""
        table, settings = workspace.table, write_settings(workspace.settings)
        example, harvest, file_name = workspace.settings.source
        source = json.dumps([example, harvest is not None, file_name], ensure_ascii=False)
        with self._alone(owner):
            contents = self._names.get(table, "")
            known = "SELECT 1 FROM snapshots WHERE owner = ? AND contents = ? LIMIT 1"
            if not self._ask(known, owner, contents):
                contents = self._names[table] = self._save_table(owner, table)
            row = (link, owner, contents, settings.decode(), name_of(settings), source, len(table))
            with self._transaction() as database:
                if replacing:
                    database.execute("DELETE FROM snapshots WHERE (link, owner) = (?, ?)", row[:2])
                [(link,)] = database.execute(
                    "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT "
                    "(owner, contents, digest) DO UPDATE SET saved = excluded.saved RETURNING link",
                    (*row, time.time()),
                )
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
        except (KeyError, TypeError, ValueError, OSError) as error:
            template = N_("The work behind this link is damaged and cannot be opened.")
            raise DataError(template) from error
        self._names[table] = contents
        # A setting that this version cannot use is no reason to withhold the table.
        return Workspace(table, read_settings(stored, table)[0])

    def recent(self, owner: str, count: int) -> list[Saved]:
        """The owner's last snapshot of each table, newest first."""
        rows = self._ask(
            "SELECT link, source, rows, max(saved) AS time FROM snapshots WHERE owner = ? "
            "GROUP BY source ORDER BY time DESC LIMIT ?",
            owner,
            count,
        )
        return [Saved(*(link, *json.loads(source), *more)) for link, source, *more in rows]

    def forget(self, owner: str) -> None:
        """Erase the owner's snapshots, and every piece that nobody else holds."""
        with self._alone(owner):
            self._ask("DELETE FROM snapshots WHERE owner = ?", owner)
            held = [name for (name,) in self._ask(_HELD, owner)]
            for names in _in_turns(held):
                with self._transaction() as database:
                    database.execute(_RELEASE, (owner, names))
                    database.execute(_ERASE, (names,))
            # The write-ahead log still has the old pages.
            [(busy, *_)] = self._ask("PRAGMA wal_checkpoint(TRUNCATE)")
            if busy:
                raise sqlite3.OperationalError("database is locked")

    def hand_over(self, owner: str, heir: str) -> None:
        with self._alone(heir), self._transaction() as database:
            database.execute(_SHARE, (heir, owner))
            database.execute(_HAND_OVER, (heir, owner))
        self.forget(owner)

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
        names = json.dumps(list(pieces))
        self._ask("INSERT OR IGNORE INTO holdings SELECT ?, value FROM json_each(?)", owner, names)
        rows = [
            (name, len(pieces[name]), pa.compress(pieces[name], "zstd", asbytes=True))
            for (name,) in self._ask(_MISSING, names)
        ]
        if rows:
            places = ", ".join(["(?, ?, ?)"] * len(rows))
            values = [value for row in rows for value in row]
            self._ask(f"INSERT OR IGNORE INTO pieces VALUES {places}", *values)

    def _fetch(self, wanted: Sequence[str]) -> list[bytes]:
        pieces = {}
        for names in _in_turns(wanted):
            for size, packed in self._ask(_PIECES, names):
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


_AMONG = "IN (SELECT value FROM json_each(?))"
_HELD = "SELECT piece FROM holdings WHERE owner = ?"
_MISSING = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT name FROM pieces)"
_PIECES = f"SELECT size, data FROM pieces WHERE name {_AMONG}"
_SHARE = "INSERT OR IGNORE INTO holdings SELECT ?, piece FROM holdings WHERE owner = ?"
_HAND_OVER = "UPDATE OR IGNORE snapshots SET owner = ? WHERE owner = ?"
_RELEASE = f"DELETE FROM holdings WHERE owner = ? AND piece {_AMONG}"
_ERASE = f"DELETE FROM pieces WHERE name {_AMONG} AND name NOT IN (SELECT piece FROM holdings)"

_stores: dict[Path, Store] = {}


def store() -> Store:
    folder = os.environ.get("WATERMELON_DATA_DIR") or platformdirs.user_data_dir(
        "watermelon-playground", appauthor=False
    )
    path = Path(folder, FILE_NAME)
    return _stores.get(path) or _stores.setdefault(path, Store(path))


def new_secret() -> str:
    return secrets.token_hex(16)


def _in_turns(names: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(names), PIECES_A_TURN):
        yield json.dumps(names[start : start + PIECES_A_TURN])


def _connect(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    database = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
    try:
        [(version,)] = database.execute("PRAGMA user_version")
        if version > VERSION:
            raise sqlite3.DatabaseError(f"file format {version} is newer than {VERSION}")
        if version == 0:
            database.executescript(_SCHEMA)
        # With a write-ahead log, NORMAL survives a crash without waiting for the disk each time.
        database.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;")
    except sqlite3.Error:
        database.close()
        raise
    return database
