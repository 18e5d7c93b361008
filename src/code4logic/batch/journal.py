"""The record of a run, and each outcome from the moment it is there.

Outcomes arrive in any order and leave in the order of the input. Waiting here, and not in memory,
they survive a kill, and a stalled item holds up no other.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from code4logic.batch.outcomes import Outcome
from code4logic.errors import InputError

VERSION = 1
_APPLICATION = int.from_bytes(b"c4lr")
_TABLES = (
    "CREATE TABLE record (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE outcomes (place INTEGER PRIMARY KEY, passing INTEGER NOT NULL, rows TEXT)",
)


def journal_path(output: Path) -> Path:
    """Beside the output, and the same whichever link leads to that."""
    real = output.resolve()
    return real.with_name(f"{real.name}.run")


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def recall(self, name: str) -> Any:
        """A part of the record, or None."""
        query = "SELECT value FROM record WHERE name = ?"
        found = self._database.execute(query, (name,)).fetchone()
        return found and json.loads(found[0])

    def remember(self, name: str, value: object) -> None:
        self._database.execute("REPLACE INTO record VALUES (?, ?)", (name, json.dumps(value)))

    def restart(self, **record: object) -> None:
        """Forget all, and begin another run."""
        with self._database:
            self._database.execute("BEGIN")
            self._database.execute("DELETE FROM outcomes")
            self._database.execute("DELETE FROM record")
            for name, value in record.items():
                self.remember(name, value)

    def add(self, outcome: Outcome) -> None:
        values = (outcome.place, outcome.passing, json.dumps(outcome.rows))
        self._database.execute("REPLACE INTO outcomes VALUES (?, ?, ?)", values)

    def get(self, place: int) -> Outcome | None:
        query = "SELECT rows, passing FROM outcomes WHERE place = ?"
        found = self._database.execute(query, (place,)).fetchone()
        return Outcome(place, json.loads(found[0]), bool(found[1])) if found else None

    def outcomes(self) -> Iterator[Outcome]:
        """In order, up to the first that is missing."""
        place = 0
        while outcome := self.get(place):
            yield outcome
            place += 1

    def places(self, *, passing: bool) -> Iterator[int]:
        query = "SELECT place FROM outcomes WHERE passing = ?"
        return (place for (place,) in self._database.execute(query, (passing,)))

    def count_settled(self) -> int:
        """How many items need no other try."""
        query = "SELECT count(*) FROM outcomes WHERE NOT passing"
        return int(self._database.execute(query).fetchone()[0])


@contextmanager
def open_journal(output: Path | None) -> Iterator[Journal]:
    """The journal of this output, locked against other runs. With no output, a temporary one."""
    path = "" if output is None else journal_path(output)
    try:
        with closing(sqlite3.connect(path, timeout=0.5, isolation_level=None)) as database:
            _prepare(database, path)
            yield Journal(database)
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorname", "").split("_")[:2]:
            case [_, "BUSY"]:
                raise InputError(f"another run is writing {output}") from None
            case [_, "NOTADB" | "CORRUPT"]:
                raise _no_record(path) from None
        raise InputError(f"cannot write {path or 'a temporary file'}: {error}") from None


def _prepare(database: sqlite3.Connection, path: Path | str) -> None:
    # The lock is held until the connection closes or the process dies.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    database.execute("BEGIN EXCLUSIVE")
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if not database.execute("SELECT 1 FROM sqlite_master").fetchall():
        database.execute(f"PRAGMA application_id = {_APPLICATION}")
        database.execute(f"PRAGMA user_version = {VERSION}")
        for table in _TABLES:
            database.execute(table)
    elif application != _APPLICATION:
        raise _no_record(path)
    elif version > VERSION:
        raise InputError(f"{path} was written by a newer code4logic: upgrade to resume that run")
    database.execute("COMMIT")
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")


def _no_record(path: Path | str) -> InputError:
    return InputError(f"{path} is not a readable run record: move it away, or name another output")
