"""The run folder: what was run, every item as it is answered, and the figures.

run.json       the format's version, the settings, the model and the data's checksums
items.jsonl    a row for each item and repeat; of two rows for the same, the later counts
stories.jsonl  the translation of each story's premises or policy, with prompts and replies
summary.json, report.md
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from code4logic.errors import InputError
from code4logic.evaluate.metrics.scoring import ScoredItem
from code4logic.evaluate.metrics.summary import Figures, grouped, summarise
from code4logic.evaluate.runs.report import failure_report
from code4logic.files import write_atomically
from code4logic.formats.controls import to_json
from code4logic.formats.text import read_text

VERSION = 1

_LOCK = ".lock"
_BULKY = ("prompt",)


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def manifest(self) -> dict[str, Any]:
        file = self.path / "run.json"
        if not file.is_file():
            raise InputError(f"{self.path} is not a run folder: it has no run.json")
        try:
            manifest = dict(json.loads(read_text(file)))
            if manifest["version"] > VERSION:
                raise InputError(f"{self.path} was written by a newer code4logic: upgrade it")
            return manifest | {"run": dict(manifest["run"])}
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{file} is damaged, or was not written by code4logic") from None

    @contextmanager
    def claimed(self, run: Mapping[str, object]) -> Iterator[None]:
        """Hold the folder for a run. It must be new, empty, or of a run that equals this one."""
        self.path.mkdir(parents=True, exist_ok=True)
        if any(file.name != _LOCK for file in self.path.iterdir()):
            self.manifest()
        lock = FileLock(self.path / _LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise InputError(f"another run is writing to {self.path}") from None
        try:
            self._start(json.loads(json.dumps(run)))
            yield
        finally:
            lock.release()

    def _start(self, run: Mapping[str, object]) -> None:
        if not (self.path / "run.json").exists():
            self._write("run.json", {"version": VERSION, "run": run})
            return
        held = {"vocabulary": None, "assume": False} | self.manifest()["run"]
        changes = [f"{k} was {held[k]}, not {run[k]}" for k in run if held.get(k, run[k]) != run[k]]
        if changes:
            raise InputError(
                f"{self.path} holds a run with other settings ({'; '.join(changes)}): "
                "choose another --output"
            )
        for name in ("items.jsonl", "stories.jsonl"):
            self._drop_torn_row(self.path / name)

    def items(self) -> dict[tuple[int, int], ScoredItem]:
        """By id and repeat, without their prompts."""
        found: dict[tuple[int, int], ScoredItem] = {}
        if not (file := self.path / "items.jsonl").exists():
            return found
        with file.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    item = json.loads(line)
                    found[item["id"], item["repeat"]] = brief(item)
                except (ValueError, LookupError, TypeError):
                    if line.strip() and line.endswith(b"\n"):
                        raise InputError(f"{file} is damaged at line {number}") from None
        return found

    def append(self, name: str, rows: Iterable[Mapping[str, object]]) -> None:
        with (self.path / name).open("a", encoding="utf-8") as file:
            file.writelines(to_json(row) + "\n" for row in rows)

    def report(self, items: Sequence[ScoredItem]) -> None:
        """Write the figures of everything that the folder holds."""
        complete = in_every_repeat(items)
        summary = self.heading() | summarise(complete)
        self._write("summary.json", summary)
        write_atomically(self.path / "report.md", failure_report(summary, complete))

    def heading(self) -> Figures:
        run = self.manifest()["run"]
        return {"task": run.get("task"), "model": run.get("identity")}

    def _write(self, name: str, value: object) -> None:
        write_atomically(self.path / name, to_json(value, indent=1) + "\n")

    @staticmethod
    def _drop_torn_row(file: Path) -> None:
        """A run that was killed may have left half a line."""
        if file.exists():
            with file.open("r+b") as lines:
                lines.truncate(sum(len(line) for line in lines if line.endswith(b"\n")))


def brief(item: ScoredItem) -> ScoredItem:
    """Without what is only of use on disk."""
    return {field: value for field, value in item.items() if field not in _BULKY}


def in_every_repeat(items: Sequence[ScoredItem]) -> list[ScoredItem]:
    """The items that are as far along as any, so that repeats are of the same sample."""
    groups = grouped(items, "id").values()
    most = max(map(len, groups))
    return [item for group in groups if len(group) == most for item in group]
