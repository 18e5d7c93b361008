"""The answer to a question, with all that it rests on and all that is missing."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from code4logic.decide.policy.ruling import AnswerWord, Extent, Ruling
from code4logic.decide.reading.results import CaseFact
from code4logic.english.readback.phrases import words_of
from code4logic.english.words import series
from code4logic.logic import formula as f
from code4logic.logic.terms.arithmetic import magnitude
from code4logic.reason.evidence.results import Premise
from code4logic.translate.results import Usage

Plain: TypeAlias = int | float | str | None

_EXACT_FLOATS = 2**1000


def plain(value: f.Term | None) -> Plain:
    """As JSON has it: a number, or else a name, a date or a time as text."""
    if isinstance(value, f.Number):
        amount = magnitude(value)
        return (
            int(amount) if amount.denominator == 1 or abs(amount) > _EXACT_FLOATS else float(amount)
        )
    if value is None:
        return None
    return value.name if isinstance(value, f.Constant) else str(value)


@dataclass(frozen=True, slots=True)
class Answer:
    question: str
    ruling: Ruling = field(repr=False)
    formula: f.Node | None = None
    """The question as the solver got it: a formula or a term."""
    unit: str | None = None
    missing: tuple[str, ...] = ()
    """With `depends`: a question for each fact that could change it, the most decisive first."""
    readings: tuple[CaseFact, ...] = ()
    warnings: tuple[str, ...] = ()
    axioms: frozenset[Premise] = field(default=frozenset(), repr=False)
    usage: Usage = field(default=Usage(), repr=False, compare=False)
    passing: bool = field(default=False, repr=False)
    """A call to the model failed, so another try may do better."""
    malformed: bool = field(default=False, repr=False)
    """The question or the case could not be read."""

    @classmethod
    def failed(cls, question: str, error: str, **more: Any) -> "Answer":
        return cls(question, Ruling("unknown", error=error), **more)

    @property
    def answer(self) -> AnswerWord:
        return self.ruling.answer

    @property
    def value(self) -> Plain:
        return plain(self.ruling.value)

    @property
    def range(self) -> list[Plain] | None:
        """Of a value that is not fixed: its two ends, None where there is none, or its names."""
        if not (extent := self.ruling.extent):
            return None
        return [*map(plain, extent.names or (extent.low, extent.high))]

    @property
    def premises(self) -> tuple[Premise, ...]:
        return tuple(premise for premise, _ in self.ruling.rules)

    @property
    def error(self) -> str | None:
        return self.ruling.error

    def to_row(self) -> dict[str, Any]:
        """The row that `ask --json` prints."""
        ruling = self.ruling
        return {
            "question": self.question,
            "answer": self.answer,
            "value": self.value,
            "missing": list(self.missing),
            "readings": [fact.to_row() for fact in self.readings],
            "premises": [
                premise.to_row() | {"effect": effect, "axiom": premise in self.axioms}
                for premise, effect in ruling.rules
            ],
            "warnings": list(self.warnings),
            "error": self.error,
            "unit": self.unit,
            "range": self.range,
            "range_in_words": ruling.extent and _in_words(ruling.extent, self.unit),
            "formula": self.formula and str(self.formula),
            "missing_formulas": list(map(str, ruling.missing)),
            "gave_way": [{"rule": a.to_row(), "to": b.to_row()} for a, b in ruling.gave_way],
            "assumed": ruling.assumed,
        }


def _in_words(extent: Extent, unit: str | None) -> str:
    if extent.names:
        return series((" ".join(words_of(name.name)) for name in extent.names), "or")
    words = (("more than", "at least"), ("less than", "at most"))
    ends = zip((extent.low, extent.high), extent.reached, words, strict=True)
    said = [
        f"{word[reached]} {end}{f' {unit}' if unit else ''}" for end, reached, word in ends if end
    ]
    return " and ".join(said) or "no bound is known"
