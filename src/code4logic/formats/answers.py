"""A class's answers and their key, paired by question."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import TypeAlias

from code4logic.errors import InputError
from code4logic.formats.rows import Row, column_names, pick_column, read_rows
from code4logic.formats.table import LOGIC, name_key
from code4logic.formats.text import name_of

log = logging.getLogger(__name__)

_QUESTION = ("question", "question id", "exercise", "problem", "item", "task", "q", "number", "id")
_ANSWER = ("answer", "formula", "response", "submission", "fol", "translation")
_KEY = ("formula", "key", "solution", "correct answer", "correct", "reference", "answer", "fol")
_NOT_WHO = ("timestamp", "score", "totalscore")
_NUMBERED = re.compile(
    r"(?:q|question|ex|exercise|problem|task)?[.\s(#]*(\d+(?:\.\d+)*[a-z]?)(?:[\s.:)]|$)"
)
_PHRASE_END = re.compile(r"""[.:?!()\[\]"“”\n–—]|\s[-'‘]""")

Accepted: TypeAlias = list[tuple[int, str]]


@dataclass(frozen=True, slots=True)
class StudentAnswer:
    line: int
    fields: dict[str, object]
    """The other cells of its row, such as the student's name."""
    question: str | None
    text: str
    keys: tuple[tuple[int, str], ...]
    """The line and text of each formula that the key accepts for this question."""
    error: str | None = None

    @property
    def who(self) -> list[str]:
        """The first two of those cells that may say whose answer it is."""
        cells = self.fields.items()
        return [str(cell) for name, cell in cells if cell and name_key(name) not in _NOT_WHO][:2]


def read_answers(
    answers: str | Path, key: str | Path, encoding: str = "utf-8"
) -> list[StudentAnswer]:
    """The answers have a row for each answer, or a row a student and a column a question."""
    key_rows = _rows(key, encoding, (*_QUESTION, *_KEY))
    for row in key_rows:
        if row.error:
            raise InputError(f"{name_of(key)}: {row.error}")
    formula = _formula_column(key_rows, _KEY, key)
    labels = [column for column in column_names(key_rows) if column != formula]
    named = pick_column(labels, _QUESTION)
    labels.sort(key=lambda column: column != named)
    questions = [_cell(row, labels[0]) for row in key_rows if labels]
    rows = _rows(answers, encoding, (*_QUESTION, *_ANSWER, "student", *filter(None, questions)))

    if not pick_column(column_names(rows), _QUESTION[:-1]):
        columns = _question_columns(column_names(rows), key_rows, labels, formula)
        if columns:
            marked = {line for accepted in columns.values() for line, _ in accepted}
            missed = [str(r.line) for r in key_rows if _cell(r, formula) and r.line not in marked]
            if missed:
                message = "warning: no column of %s is headed by the question on line %s of the key"
                log.warning(message, name_of(answers), ", ".join(missed))
            for column in _logical(rows):
                if column not in columns:
                    log.warning("warning: the key lacks the question %r: it is not marked", column)
            return list(_wide(rows, columns))
        if len(logical := _logical(rows)) > 1 and not pick_column(column_names(rows), _ANSWER):
            raise InputError(
                f"cannot tell which column of {name_of(answers)} answers which question: "
                f"{name_of(key)} has no question or sentence “{logical[0]}”"
            )
    answer = _formula_column(rows, _ANSWER, answers)
    if shared := _shared_columns(rows, answer, key_rows, labels):
        accepted = _accepted(key_rows, shared[1], formula)
        return [_answer(row, answer, shared[0], accepted) for row in rows]
    asked = pick_column(column_names(rows), _QUESTION[:-1])
    several = asked and len({_cell(row, asked) for row in rows}) > 1
    if (len(key_rows) > 1 and len(set(questions)) != 1) or several or (asked and named):
        raise InputError(
            f"cannot tell which question each row of {name_of(answers)} answers: "
            f"give it and {name_of(key)} a column called question, with the same labels"
        )
    return [_answer(row, answer, None, _accepted(key_rows, None, formula)) for row in rows]


def _rows(path: str | Path, encoding: str, expect: Sequence[str]) -> list[Row]:
    rows = list(read_rows(path, encoding=encoding, expect=expect))
    if not rows:
        raise InputError(f"{name_of(path)} has no rows")
    return rows


def _cell(row: Row, column: str | None) -> str:
    value = row.fields.get(column or "")
    return "" if value is None else str(value).strip()


def _id(label: str) -> str:
    """`Q1`, `question 1`, `01` and a spreadsheet's `1.0` are one question."""
    key = name_key(unicodedata.normalize("NFKC", label))
    number = re.fullmatch(r"(?:q|question|exercise|ex\.?)?0*([0-9]+)(?:\.0|[.)])?", key)
    return number[1] if number else key


def _formula_column(rows: list[Row], names: Sequence[str], path: str | Path) -> str:
    columns = column_names(rows)
    if named := pick_column(columns, names):
        if f"{named} (2)" not in columns:
            return named
    elif len(columns) == 1:
        return columns[0]
    logical = _logical(rows)
    if len(logical) != 1:
        raise InputError(
            f"cannot tell which column of {name_of(path)} holds the formulas: "
            f"call one of {', '.join(columns)} “{names[0]}”"
        )
    return logical[0]


def _logical(rows: list[Row]) -> list[str]:
    """The columns that mostly hold formulas."""
    return [
        column
        for column in column_names(rows)
        if 2 * sum(bool(LOGIC.search(_cell(row, column))) for row in rows) > len(rows)
    ]


def _accepted(rows: list[Row], label: str | None, formula: str) -> dict[str, Accepted]:
    accepted: dict[str, Accepted] = {}
    for row in rows:
        if _cell(row, formula) and (_cell(row, label) or label is None):
            accepted.setdefault(_id(_cell(row, label)), []).append((row.line, _cell(row, formula)))
    return accepted


def _shared_columns(
    rows: list[Row], answer: str, key_rows: list[Row], labels: list[str]
) -> tuple[str, str] | None:
    """The column of the answers, and of the key, that name the question."""
    columns = [column for column in column_names(rows) if column != answer]
    if asked := pick_column(columns, _QUESTION[:-1]):
        columns = [asked]
    ranked = []
    for label in labels:
        known = {_id(_cell(row, label)) for row in key_rows} - {""}
        for column in columns:
            if count := sum(_id(_cell(row, column)) in known for row in rows):
                ranked.append(((name_key(column) == name_key(label), count), column, label))
    best = [pair for pair in ranked if pair[0] == max(ranked)[0]]
    return best[0][1:] if len({column for _, column, _ in best}) == 1 else None


def _answer(
    row: Row, answer: str, asked: str | None, accepted: dict[str, Accepted]
) -> StudentAnswer:
    fields = {name: value for name, value in row.fields.items() if name not in (answer, asked)}
    question = _cell(row, asked)
    keys = tuple(accepted.get(_id(question), ()))
    return StudentAnswer(row.line, fields, asked and question, _cell(row, answer), keys, row.error)


def _phrases(text: str) -> str:
    """A sentence is found in a heading only as a whole: “Rex barks” is not in “If Rex barks”."""
    phrases = (re.sub(r"\W", "", part).casefold() for part in _PHRASE_END.split(text))
    return f"|{'|'.join(filter(None, phrases))}|"


def _question_columns(
    columns: list[str], key_rows: list[Row], labels: list[str], formula: str
) -> dict[str, Accepted]:
    """The columns that are headed by a question's label, or else its sentence, or its number."""
    # A quiz adds “Q1 [Score]” and “Q1 [Feedback]” to “Q1”.
    columns = [c for c in columns if not c.endswith("]") or c.rpartition(" [")[0] not in columns]
    named = pick_column(labels, _QUESTION)
    accepted = {label: _accepted(key_rows, label, formula) for label in labels}

    def by_id(ids: dict[str, str]) -> dict[str, Accepted]:
        each = ({c: a[i] for c, i in ids.items() if i in a} for a in accepted.values())
        return next(filter(None, each), {})

    sentences: dict[str, set[tuple[str, str]]] = {}
    for label, row in product(labels, key_rows):
        if " " in (text := _cell(row, label)) and _cell(row, formula):
            by = named if named and _cell(row, named) else label
            sentences.setdefault(_phrases(text), set()).add((by, _id(_cell(row, by))))
    by_sentence = {}
    for column in columns:
        heading = _phrases(column)
        if quoted := [s for s, asking in sentences.items() if s in heading and len(asking) == 1]:
            ((by, question),) = sentences[max(quoted, key=len)]
            by_sentence[column] = accepted[by][question]
    exact = {c: by_sentence.get(c, keys) for c, keys in by_id({c: _id(c) for c in columns}).items()}
    numbers = {c: _id(number[1]) for c in columns if (number := _NUMBERED.match(c.casefold()))}
    found: dict[str, Accepted] = {}
    for matched in (exact, by_sentence, by_id(numbers)):
        taken = {key for keys in found.values() for key in keys}
        found = {c: keys for c, keys in matched.items() if taken.isdisjoint(keys)} | found
    return {column: found[column] for column in columns if column in found}


def _wide(rows: list[Row], columns: dict[str, Accepted]) -> Iterator[StudentAnswer]:
    for row in rows:
        fields = {name: value for name, value in row.fields.items() if name not in columns}
        for column, keys in columns.items():
            yield StudentAnswer(
                row.line, fields, column, _cell(row, column), tuple(keys), row.error
            )
