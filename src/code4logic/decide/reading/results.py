"""What a reader takes from a case, and from what is asked or claimed about it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from code4logic.english.questions import as_answered
from code4logic.logic import formula as f
from code4logic.logic.walk import signature
from code4logic.theory.document import Statement
from code4logic.translate.results import Usage


@dataclass(slots=True)
class GivenCase:
    facts: list[Statement] = field(default_factory=list)
    """Those that need no reader: formulas, and answers to the theory's own questions."""
    english: list[str] = field(default_factory=list)
    replies: list[tuple[str, str]] = field(default_factory=list)
    """Answered questions whose facts are not known yet."""
    unsure: set[tuple[str, ...]] = field(default_factory=set)
    """The gist of each question that was answered with "I don't know", and so stays open."""

    @property
    def names(self) -> list[f.Constant]:
        formulas = (fact.formula for fact in self.facts if fact.formula is not None)
        return [f.Constant(s.name) for s in signature(*formulas) if s.kind == "constant"]

    @property
    def told(self) -> str:
        """What is left for a reader, a line each."""
        return self.told_without(())

    def told_without(self, replies: Collection[tuple[str, str]]) -> str:
        left = (as_answered(*pair) for pair in self.replies if pair not in replies)
        return "\n".join([*self.english, *left])


@dataclass(frozen=True, slots=True)
class ReadFact:
    formula: f.Formula
    words: str
    """Those of the case that it came from. Empty where a model gave words that are not there."""
    inferred: bool = True
    """A model concluded it. Otherwise the case states it in the theory's own words."""
    confidence: float = 1


@dataclass(frozen=True, slots=True)
class ReadClaim:
    """What a question asks, or a sentence of a reply says."""

    node: f.Node
    supposed: tuple[f.Formula, ...] = ()
    """The case that a general statement speaks of."""
    inferred: bool = True
    limit: f.Comparison | None = None
    """What is asked for is the number in this bound, on which the `node` turns."""


@dataclass(frozen=True, slots=True)
class CaseFact:
    """A fact that was taken from the case."""

    formula: f.Formula
    english: str
    words: str
    """Those of the case that it came from, or the formula itself if it was given as one."""
    used: bool = False
    """The answer rests on it. With `inconsistent`, it is one of the facts that clash."""
    inferred: bool = False
    """A model concluded it from the words, which do not state it."""
    questions: tuple[str, ...] = ()
    """Of one that was inferred. A line of the case that answers these takes its place."""

    def to_row(self) -> dict[str, Any]:
        said = {"fact": str(self.formula), "english": self.english, "words": self.words}
        return said | {"used": self.used, "inferred": self.inferred, "questions": [*self.questions]}


class CaseReading(Protocol):
    """One case, with the questions or sentences that go with it. Raises `CallError`."""

    usage: Usage
    warnings: list[str]

    def claims(self, text: str) -> list[ReadClaim]:
        """Empty where the theory has no words for it."""

    def facts(self, wanted: Sequence[f.Node], text: str) -> list[ReadFact]:
        """What the case says of these open conditions and measures, which `text` turns on."""
