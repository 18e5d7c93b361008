"""Runs of `ask` and `test` over a file of cases."""

import logging
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from code4logic.batch.outcomes import Item, Outcome, ResultRow
from code4logic.batch.premises import checksum
from code4logic.batch.tasks import Task, with_carried
from code4logic.decide.asking.answer import Answer
from code4logic.decide.asking.asker import Asker
from code4logic.decide.asking.testing import tested
from code4logic.errors import InputError
from code4logic.formats.records import unpacked
from code4logic.formats.rows import read_rows
from code4logic.formats.text import name_of
from code4logic.settings import Settings
from code4logic.theory.document import Document

log = logging.getLogger(__name__)


def read_cases(path: str | Path, encoding: str, own: tuple[str, ...]) -> Iterator[Item]:
    """`own` are the columns that are read, beside `case` and `question`. The rest come back."""
    columns = ("case", "question", *own)
    for place, row in enumerate(read_rows(path, encoding=encoding, expect=columns)):
        given = {name: row.fields[name] for name in columns if row.fields.get(name) is not None}
        given |= {"case": unpacked(given["case"])} if "case" in given else {}
        carried = {name: value for name, value in row.fields.items() if name not in columns}
        if not place and carried and not row.error and "case" not in row.fields:
            log.warning("warning: %s has no `case`, so its questions have no facts", name_of(path))
        yield Item(place, given, carried, row.error)


@lru_cache(maxsize=8)
def _own_asker(text: str, settings: Settings, open: bool) -> Asker:
    return Asker(text, settings, open=open)


class Asking(Task):
    """With no `base`, each row brings its policy."""

    command = "ask"

    def __init__(self, settings: Settings, base: Document | None, open: bool) -> None:
        self.settings, self._base, self._open = settings, base, open

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "asker"}

    @cached_property
    def asker(self) -> Asker:
        return Asker(self._base or Document(), self.settings, open=self._open)

    def start(self) -> None:
        super().start()
        _ = self.asker

    def choices(self) -> dict[str, object]:
        policy = checksum(self._base) if self._base else None
        return {"command": self.command, "policy": policy, "--open": self._open} | super().choices()

    def do(self, item: Item) -> Outcome:
        if item.error:
            answer = Answer.failed(str(item.given.get("question", "")), item.error)
            row = self._failed(answer)
        else:
            row, answer = self._answered(item)
        return Outcome(item.place, [with_carried(row, item.carried)], answer.passing, answer.usage)

    def failure(self, row: ResultRow) -> str:
        return "not answered"

    def _failed(self, answer: Answer) -> ResultRow:
        return answer.to_row()

    def _answered(self, item: Item) -> tuple[ResultRow, Answer]:
        try:
            answer = (self.asker if self._base else self._asker_of(item)).answer(item.given)
        except InputError as error:
            answer = Answer.failed(str(item.given.get("question", "")), str(error))
        return {"case": item.given.get("case")} | answer.to_row(), answer

    def _asker_of(self, item: Item) -> Asker:
        text = unpacked(item.given.get("policy"))
        if isinstance(text, list) and all(isinstance(line, str) for line in text):
            text = "\n".join(text)
        if not isinstance(text, str) or not text.strip():
            raise InputError("the row has no `policy` with its text, and no FILE was given")
        return _own_asker(text, self.settings, self._open)


class Examining(Asking):
    command = "test"

    def _failed(self, answer: Answer) -> ResultRow:
        return {"case": None, "expected": None, "passed": False} | answer.to_row()

    def _answered(self, item: Item) -> tuple[ResultRow, Answer]:
        return tested(self.asker, item.given)
