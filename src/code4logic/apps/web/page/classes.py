"""A class's exercises: one attempt against its key, or a whole answer sheet."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import Field

from code4logic.apps.web.page.uploads import Upload, Warnings
from code4logic.apps.web.policies import Allowance, PastAllowance
from code4logic.apps.web.schema import Asked, Options
from code4logic.errors import InputError
from code4logic.formats.vocabulary import read_vocabulary
from code4logic.formats.writers import write_rows
from code4logic.logic.vocabulary import NO_VOCABULARY, Vocabulary
from code4logic.marking.compare import compare
from code4logic.marking.marks import for_table, mark, name_sides
from code4logic.settings import Settings
from code4logic.stopping import check_stop

MAX_EXERCISES = 200


class Keyed(Options):
    symbols: str = ""
    """A symbolisation key."""

    @contextmanager
    def keyed(self, settings: Settings) -> Iterator[Settings]:
        """With the key as the vocabulary, if there is one."""
        if not self.symbols.strip():
            yield settings
            return
        with TemporaryDirectory() as folder:
            (path := Path(folder, "key")).write_bytes(self.symbols.encode(errors="replace"))
            try:
                yield replace(settings, vocabulary=path)
            except InputError as error:
                raise InputError(str(error).replace(str(path), "the symbolisation key")) from None

    def vocabulary(self) -> Vocabulary:
        with self.keyed(Settings()) as settings:
            return read_vocabulary(settings.vocabulary) if settings.vocabulary else NO_VOCABULARY


class TriedAnswer(Keyed):
    answer: str
    key: str


class Exercise(Asked):
    question: str
    sentence: str
    formula: str


class AnswerSheet(Upload, Keyed):
    exercises: list[Exercise] = Field(min_length=1, max_length=MAX_EXERCISES)


def check_key(asked: Keyed, settings: Settings) -> int:
    """How many symbols it has."""
    return len(asked.vocabulary().entries)


def compare_attempt(asked: TriedAnswer, settings: Settings) -> dict[str, Any]:
    with asked.keyed(settings) as keyed:
        row = compare(asked.answer, asked.key, keyed).to_row()
    return row | {"warnings": [name_sides(warning) for warning in row["warnings"]]}


def marks_of(asked: AnswerSheet, settings: Settings) -> dict[str, Any]:
    """The rows of `compare --input`, each with whose answer it is, and the same as CSV."""
    rows: list[dict[str, Any]] = []
    students: list[list[str]] = []
    with asked.keyed(settings) as keyed, asked.stored() as answers, Warnings() as warnings:
        write_rows(key := answers.with_name("exercises.jsonl"), map(dict, asked.exercises))

        def collect() -> None:
            for marked in mark(answers, key, keyed):
                rows.append(marked.to_row())
                students.append(marked.answer.who)
                check_stop()

        try:
            Allowance(settings).run(collect)
        except PastAllowance as error:
            warnings.append(f"only the first {len(rows):,} answers are marked: {error}")
        write_rows(table := answers.with_name("marks.csv"), map(for_table, rows))
        return {
            "rows": [row | {"who": who} for row, who in zip(rows, students, strict=True)],
            "csv": table.read_bytes().decode(),
            "warnings": [warning.replace(str(answers), asked.name) for warning in warnings],
        }
