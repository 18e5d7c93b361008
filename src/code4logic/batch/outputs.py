"""The output file. It is made from the journal, and left alone if anything else has changed it."""

import os
from pathlib import Path
from typing import BinaryIO, Protocol

from code4logic.batch.journal import Journal
from code4logic.batch.outcomes import Outcome
from code4logic.files import file_checksum, writing
from code4logic.formats.controls import escape_controls
from code4logic.formats.writers import json_line, output_format, write_rows

_WRITING = "writing"


class Output(Protocol):
    def is_intact(self, finished: bool) -> bool:
        """Whether the file holds nothing but what the journal's run put there."""

    def open(self, intact: bool) -> None:
        """Start on the file. Of an intact one, keep what this run would write again."""

    def add(self, outcome: Outcome) -> None:
        """Takes every outcome from the first on, in order."""

    def save(self) -> None: ...

    def close(self) -> None: ...


def output_for(path: Path, journal: Journal) -> Output:
    return _Lines(path, journal) if output_format(path) == "jsonl" else _Whole(path, journal)


def _encoded(outcome: Outcome) -> bytes:
    return "".join(map(json_line, outcome.rows)).encode()


def _next_line(file: BinaryIO) -> bytes:
    """A file of release 0.1 may hold raw what `json_line` escapes."""
    line = file.readline().decode(errors="surrogateescape")
    return escape_controls(line).encode(errors="surrogateescape")


class _Lines:
    """JSON Lines, which grow as the run goes on."""

    def __init__(self, path: Path, journal: Journal) -> None:
        self._path = path
        self._journal = journal
        self._file: BinaryIO | None = None
        self._kept = 0
        self._kept_bytes = 0

    def is_intact(self, finished: bool) -> bool:
        with self._path.open("rb") as file:
            for outcome in self._journal.outcomes():
                wanted = _encoded(outcome)
                found = b"".join(_next_line(file) for _ in outcome.rows)
                if found != wanted:
                    whole = found[: found.rfind(b"\n") + 1]
                    torn = wanted.startswith(whole) and not found.endswith(b"\n")
                    return wanted.startswith(found) or (torn and outcome.place > 0)
                if outcome.place == self._kept and not outcome.passing:
                    self._kept, self._kept_bytes = self._kept + 1, file.tell()
            matched, rest = file.tell() > 0, file.readline()
        # After a power cut, the file may have rows that the journal has lost.
        return not rest or (matched and not (finished and rest.endswith(b"\n")))

    def open(self, intact: bool) -> None:
        if not intact:
            self._kept = self._kept_bytes = 0
        with writing(self._path):
            self._file = self._path.open("ab", buffering=0)
            if self._file.tell() > self._kept_bytes:
                self._file.truncate(self._kept_bytes)

    def add(self, outcome: Outcome) -> None:
        if self._file and outcome.place >= self._kept:
            rest = _encoded(outcome)
            with writing(self._path):
                while rest:
                    rest = rest[self._file.write(rest) :]

    def save(self) -> None:
        if self._file and self._path.is_file():
            with writing(self._path):
                os.fsync(self._file.fileno())

    def close(self) -> None:
        if self._file:
            self._file.close()


class _Whole:
    """A table or a JSON array, which is written at one go."""

    def __init__(self, path: Path, journal: Journal) -> None:
        self._path = path
        self._journal = journal

    def is_intact(self, finished: bool) -> bool:
        return self._journal.recall("written") in (_WRITING, file_checksum(self._path))

    def open(self, intact: bool) -> None:
        if not intact:
            self.save()

    def add(self, outcome: Outcome) -> None:
        """It is in the journal already."""

    def save(self) -> None:
        self._journal.remember("written", _WRITING)
        write_rows(self._path, (row for found in self._journal.outcomes() for row in found.rows))
        self._journal.remember("written", file_checksum(self._path))

    def close(self) -> None:
        """Nothing is held open."""
