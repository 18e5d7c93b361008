"""What `check` reports."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from code4logic.english.readback.clauses import to_clause
from code4logic.english.words import series
from code4logic.logic.formula import Formula, conjuncts
from code4logic.logic.vocabulary import Vocabulary
from code4logic.reason.evidence.results import Premise
from code4logic.theory.document import Statement
from code4logic.theory.merging import Merge

Kind: TypeAlias = Literal[
    "contradiction",
    "conflict",
    "overlap",
    "untranslated",
    "timeout",
    "notation",
    "gap",
    "never-fires",
    "redundant",
]
"""In the order of a report. An overlap is a conflict that disjoint classes would settle."""
_HARMLESS = ("notation", "gap", "never-fires", "redundant")

MAX_NAMED = 12
"""Of the names or places in one message. The rest are counted."""


@dataclass(frozen=True, slots=True)
class QuotedStatement:
    """A statement that a finding rests on. An axiom has no line."""

    text: str
    line: int | None
    formula: Formula | None
    rule: str | None = None
    page: int | None = None

    @classmethod
    def of(cls, source: Premise | Statement) -> "QuotedStatement":
        return cls(source.text, source.line, source.formula, source.rule, source.page)

    def to_row(self) -> dict[str, object]:
        formula = None if self.formula is None else str(self.formula)
        row = {"line": self.line, "rule": self.rule, "text": self.text, "formula": formula}
        return {**row, **({"page": self.page} if self.page else {})}


@dataclass(frozen=True, slots=True)
class OverrideFix:
    """A line for the theory file, by which the more specific of two rules wins."""

    add: str
    under: QuotedStatement
    overridden: int = 1
    """How many statements the line names, since several may share a number and a line."""

    def to_row(self) -> dict[str, object]:
        return {"add": self.add, "under": self.under.to_row()}


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    id: str
    """The same wherever the statements stand. A theory file accepts a finding by its id."""
    message: str
    statements: tuple[QuotedStatement, ...] = ()
    case: str | None = None
    """In words, a case in which the rules conflict."""
    fix: tuple[str, ...] = ()
    """For an overlap: the lines to add to the theory file if the classes are disjoint."""
    warnings: tuple[str, ...] = ()
    """Doubts about the translations that the finding rests on."""
    merges: tuple[Merge, ...] = ()
    accepted: bool = False
    overrides: tuple[OverrideFix, ...] = ()
    """For a conflict between a rule and its exception: what to add, and under which statement."""

    @property
    def failing(self) -> bool:
        """Whether it makes `check` exit 1."""
        return not self.accepted and self.kind not in _HARMLESS

    @property
    def lines(self) -> list[int]:
        return sorted({quote.line for quote in self.statements if quote.line is not None})

    def to_row(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "id": self.id,
            "message": self.message,
            "lines": self.lines,
            "statements": [quote.to_row() for quote in self.statements],
            "case": self.case,
            "fix": list(self.fix),
            "overrides": [fix.to_row() for fix in self.overrides],
            "warnings": list(self.warnings),
            "merges": [merge.to_row() for merge in self.merges],
            "accepted": self.accepted,
            "failing": self.failing,
        }


def finding_id(kind: Kind, texts: Iterable[str]) -> str:
    """Stored in users' theory files, so it must never change for the same texts.

    >>> finding_id("conflict", ["Owls  hoot.", "Owls do not hoot."])
    'conflict-f0e96693'
    """
    joined = "\n".join(sorted({" ".join(text.split()) for text in texts}))
    return f"{kind}-{hashlib.sha256(joined.encode('utf-8', 'replace')).hexdigest()[:8]}"


def in_words(case: Formula, vocabulary: Vocabulary) -> str:
    """A conjunction as a list of clauses, such as `x is a pupil and x is tall`."""
    clauses = []
    for part in conjuncts(case):
        clause = to_clause(part, vocabulary)
        clauses.append(f"({clause})" if " or " in clause and part is not case else clause)
    return series(clauses)
