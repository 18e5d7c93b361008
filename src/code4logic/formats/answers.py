"""A class's answers and their key, paired by question."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from code4logic.errors import InputError
from code4logic.formats.rows import Row, column_names, pick_column, read_rows
from code4logic.formats.table import name_key
from code4logic.formats.text import name_of

_QUESTION = ("question", "question id", "exercise", "problem", "item", "task", "q", "number", "id")
_ANSWER = ("answer", "formula", "response", "submission", "fol", "translation")
_KEY = ("formula", "key", "solution", "correct answer", "correct", "reference", "answer", "fol")
_LOGIC = re.compile(r"[∀∃¬∧∨→↔⊃≡~&|\\]|->|\w\(|\b[A-Z][a-z]{1,2}\b.*\bv\b")


@dataclass(frozen=True, slots=True)
class Answer:
    line: int
    fields: dict[str, object]
    """The other cells of its row, such as the student's name."""
    question: str | None
    text: str
    keys: tuple[tuple[int, str], ...]
    """The line and text of each formula that the key accepts for this question."""
    error: str | None = None


def read_answers(answers: str | Path, key: str | Path, encoding: str = "utf-8") -> list[Answer]:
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
        for label in labels:
            accepted = _accepted(key_rows, label, formula)
            if columns := [c for c in column_names(rows) if _id(c) in accepted]:
                return list(_wide(rows, columns, accepted))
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
    logical = [
        c for c in columns if 2 * sum(bool(_LOGIC.search(_cell(r, c))) for r in rows) > len(rows)
    ]
    if len(logical) != 1:
        raise InputError(
            f"cannot tell which column of {name_of(path)} holds the formulas: "
            f"call one of {', '.join(columns)} “{names[0]}”"
        )
    return logical[0]


def _accepted(rows: list[Row], label: str | None, formula: str) -> dict[str, list[tuple[int, str]]]:
    accepted: dict[str, list[tuple[int, str]]] = {}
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
    row: Row, answer: str, asked: str | None, accepted: dict[str, list[tuple[int, str]]]
) -> Answer:
    fields = {name: value for name, value in row.fields.items() if name not in (answer, asked)}
    question = _cell(row, asked)
    keys = tuple(accepted.get(_id(question), ()))
    return Answer(row.line, fields, asked and question, _cell(row, answer), keys, row.error)


def _wide(
    rows: list[Row], columns: list[str], accepted: dict[str, list[tuple[int, str]]]
) -> Iterator[Answer]:
    for row in rows:
        fields = {name: value for name, value in row.fields.items() if name not in columns}
        for column in columns:
            keys = tuple(accepted[_id(column)])
            yield Answer(row.line, fields, column, _cell(row, column), keys, row.error)
