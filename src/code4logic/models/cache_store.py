"""The SQLite file of replies. Whatever goes wrong with it costs a warning, never a run."""

import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

from code4logic.errors import InputError
from code4logic.models.storage import cache_folder

log = logging.getLogger(__name__)

VERSION = 1
LOCK_WAIT = 3.0
"""Seconds to wait for another process that is writing."""
REST = 20.0
"""Seconds for which a file that has failed is left alone."""
MAX_UNSAVED = 20_000


def replies_file() -> Path:
    return cache_folder() / "replies.sqlite"


def _connect(path: Path, table: str = "replies") -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        database = sqlite3.connect(path, timeout=LOCK_WAIT, check_same_thread=False)
        try:
            _prepare(database, table)
        except sqlite3.Error as error:
            database.close()
            # SQLite does not wait for the lock when it changes the journal mode.
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return database


def _prepare(database: sqlite3.Connection, table: str) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise sqlite3.NotSupportedError("a newer code4logic wrote it, so upgrade")
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    for name in ("replies", table):
        database.execute(f"CREATE TABLE IF NOT EXISTS {name} (key BLOB PRIMARY KEY, reply TEXT)")
    if version < VERSION:
        database.execute(f"PRAGMA user_version = {VERSION}")


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _parts(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm")]


class Store:
    """Text by key. What cannot be saved now stays in memory, and goes with the next write."""

    def __init__(self, path: Path, table: Literal["replies", "batches"] = "replies") -> None:
        self._path, self._table = path, table
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._unsaved: dict[bytes, str] = {}
        self._rest_until = 0.0
        self._warned = False

    def get(self, key: bytes) -> str | None:
        with self._lock:
            if key in self._unsaved or (self._resting and not self._database):
                return self._unsaved.get(key)
            try:
                query = f"SELECT reply FROM {self._table} WHERE key = ?"
                found = self._open().execute(query, (key,)).fetchall()
            except (sqlite3.Error, OSError) as error:
                self._failed(error)
                return None
            return found[0][0] if found else None

    def put(self, key: bytes, text: str) -> None:
        with self._lock:
            if len(self._unsaved) >= MAX_UNSAVED:
                del self._unsaved[next(iter(self._unsaved))]
            self._unsaved[key] = text
            if not self._resting:
                self._save()

    def close(self) -> None:
        with self._lock:
            if self._unsaved:
                self._save()
            self._disconnect()

    @property
    def saved(self) -> bool:
        return not self._unsaved

    @property
    def _resting(self) -> bool:
        return time.monotonic() < self._rest_until

    def _open(self) -> sqlite3.Connection:
        self._database = self._database or _connect(self._path, self._table)
        return self._database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _save(self) -> None:
        try:
            with self._open() as database:
                query = f"REPLACE INTO {self._table} VALUES (?, ?)"
                database.executemany(query, self._unsaved.items())
        except (sqlite3.Error, OSError) as error:
            self._failed(error)
        else:
            self._unsaved.clear()

    def _failed(self, error: Exception) -> None:
        if _is_damage(error):
            self._disconnect()
            with suppress(OSError):
                for part in _parts(self._path):
                    part.unlink(missing_ok=True)
                log.warning("The cache %s was damaged, and starts afresh.", self._path)
                return
        self._rest_until = time.monotonic() + REST
        if not self._warned:
            log.warning("Replies are not being saved in %s: %s.", self._path, str(error))
        self._warned = True


def size_on_disk(path: Path) -> int:
    return sum(part.stat().st_size for part in _parts(path) if part.is_file())


def count_replies(path: Path) -> int:
    if not path.exists():
        return 0
    try:
        with closing(_connect(path)) as database:
            return int(database.execute("SELECT count(*) FROM replies").fetchone()[0])
    except sqlite3.Error as error:
        hint = "; `code4logic cache clear` starts it afresh" if _is_damage(error) else ""
        raise InputError(f"cannot read the cache {path}: {error}{hint}") from None


def clear_replies(path: Path) -> int:
    """How many there were. The file stays, since other processes may have it open."""
    if not path.exists():
        return 0
    try:
        with closing(_connect(path, "batches")) as database:
            with database:
                database.execute("DELETE FROM batches")
                removed = database.execute("DELETE FROM replies").rowcount
            database.execute("VACUUM")
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        if not _is_damage(error):
            raise InputError(f"cannot clear the cache {path}: {error}") from None
        for part in _parts(path):
            part.unlink(missing_ok=True)
        return 0
    return removed
