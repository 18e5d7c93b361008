"""Marks a class. Only an answer that was shown to differ from the key is wrong."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

from code4logic.errors import InputError, ParseError
from code4logic.formats.answers import StudentAnswer, read_answers
from code4logic.logic.syntax.parser import Reading, StrayVariableError
from code4logic.marking.compare import (
    Relation,
    compare_readings,
    counterexample_lines,
    read_strictly,
    vocabulary_of,
)
from code4logic.marking.mistakes import ADVICE, Mistake
from code4logic.settings import Settings

Grade: TypeAlias = Literal["correct", "wrong", "unparsable", "timeout", "blank", "unchecked"]


@dataclass(frozen=True, slots=True)
class Mark:
    answer: StudentAnswer
    grade: Grade
    comparison: Relation | None = None
    error: InputError | None = None

    @property
    def mistake(self) -> Mistake | None:
        if isinstance(self.error, StrayVariableError):
            return "stray variable"
        return self.comparison.mistake if self.comparison else None

    def to_row(self) -> dict[str, Any]:
        compared = self.comparison.to_row() if self.comparison else {}
        row = {
            "question": self.answer.question,
            "answer": self.answer.text,
            "mark": self.grade,
            "relation": compared.get("relation"),
            "mistake": self.mistake,
            "advice": self.mistake and ADVICE[self.mistake],
            "counterexample": compared.get("counterexample"),
            "formula": compared.get("a"),
            "key": compared.get("b"),
            "warnings": [name_sides(warning) for warning in compared.get("warnings", ())],
            "error": self.error and str(self.error),
            "line": self.answer.line,
        }
        kept = self.answer.fields.items()
        return {f"input_{name}" if name in row else name: value for name, value in kept} | row


def for_table(row: Mapping[str, Any]) -> dict[str, Any]:
    """A mark's row, with its counterexample in words."""
    lines = counterexample_lines(row, "the answer", "the key")
    return {**row, "counterexample": "\n".join(lines)}


def name_sides(warning: str) -> str:
    """In a class, A is the answer and B is the key."""
    if warning.startswith("A uses "):
        return "the answer" + warning[1:].replace(", which B lacks", ", which the key lacks", 1)
    side, _, rest = warning.partition(": ")
    return {"A": rest, "B": f"in the key, {rest}"}.get(side, warning)


def mark(answers: str | Path, key: str | Path, settings: Settings = Settings()) -> Iterator[Mark]:
    """A mark for each answer, in order. It is correct if it matches any key of its question."""
    vocabulary = vocabulary_of(settings)

    @cache
    def compared(answer: Reading, accepted: Reading) -> Relation:
        return compare_readings(answer, accepted, settings, vocabulary)

    @cache
    def read_key(line: int, text: str) -> Reading:
        try:
            return read_strictly(text, settings)
        except ParseError as error:
            raise InputError(f"line {line} of the key does not parse: {error}") from None

    def marked(answer: StudentAnswer) -> Mark:
        if answer.error:
            raise InputError(answer.error)
        if not answer.text:
            return Mark(answer, "blank")
        if not answer.keys:
            raise InputError(f"the key has no formula for question {answer.question or '(none)'}")
        keys = [read_key(*accepted) for accepted in answer.keys]
        reading = read_strictly(answer.text, settings)
        best = min((compared(reading, accepted) for accepted in keys), key=_distance)
        grade: Grade = "wrong" if best.differ else "timeout"
        return Mark(answer, "correct" if best.relation == "equivalent" else grade, best)

    for answer in read_answers(answers, key, settings.encoding):
        try:
            yield marked(answer)
        except ParseError as error:
            yield Mark(answer, "unparsable", error=error)
        except InputError as error:
            yield Mark(answer, "unchecked", error=error)


def _distance(found: Relation) -> tuple[bool, ...]:
    """Of several keys, the one that is kindest to the answer, and then the most telling."""
    return (found.relation != "equivalent", found.differ, not found.mistake, bool(found.warnings))
