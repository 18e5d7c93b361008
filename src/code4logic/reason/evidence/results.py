"""Verdicts, and the evidence that comes with them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from code4logic.english.words import series
from code4logic.logic.formula import Formula
from code4logic.reason.evidence.situation import Situation
from code4logic.settings import Logic
from code4logic.settings import Verdict as Verdict

_TITLED = re.compile(
    r"(?i)§|(?:article|section|clause|premise|fact|requirement|table|page|paragraph|line) "
)
"""A rule's name that needs no "rule" before it."""


@dataclass(frozen=True, slots=True)
class Premise:
    """A formula, and where it came from."""

    formula: Formula
    text: str = ""
    line: int | None = None
    rule: str | None = None
    """The document's own number for it, or the name that the theory file gives it."""
    error: str | None = field(default=None, kw_only=True, repr=False)
    """Why no logic can use it, as where its units do not convert."""
    page: int | None = field(default=None, kw_only=True, repr=False)
    """Where it comes from a PDF file."""

    def to_row(self) -> dict[str, Any]:
        row = {
            "line": self.line,
            "rule": self.rule,
            "text": self.text,
            "formula": str(self.formula),
        }
        return row | ({"page": self.page} if self.page else {})


@dataclass(frozen=True, slots=True)
class Step:
    """One step of a derivation. Without a premise, the fact holds because nothing derives it."""

    fact: Formula
    premise: Premise | None = None
    needs: tuple[int, ...] = ()
    """The earlier steps that this one uses, counted from 1."""

    def to_row(self) -> dict[str, Any]:
        return {
            "fact": str(self.fact),
            "line": self.premise.line if self.premise else None,
            "rule": str(self.premise.formula) if self.premise else None,
            "rule_name": self.premise.rule if self.premise else None,
            "from": list(self.needs),
        }


@dataclass(frozen=True, slots=True)
class Judgement:
    """What a theory says of one claim."""

    verdict: Verdict
    warnings: tuple[str, ...] = ()
    error: str | None = None
    used: tuple[Premise, ...] = ()
    """The premises behind `entailed`, `contradicted` or `inconsistent`."""
    derivation: tuple[Step, ...] = ()
    counterexample: Situation | None = None
    """For `neutral`: a situation that the premises allow, in which the claim is false."""
    example: Situation | None = None
    """For `neutral`: one in which it is true."""
    minimal: bool = True
    """False if there was no time to show that each premise in `used` is needed."""

    def to_row(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "warnings": list(self.warnings),
            "error": self.error,
            "premises": [premise.to_row() for premise in self.used],
            "minimal": self.minimal,
            "derivation": [step.to_row() for step in self.derivation],
            "counterexample": self.counterexample.to_row() if self.counterexample else None,
            "example": self.example.to_row() if self.example else None,
        }


def place_of(rule: str | None, line: int | None = None, page: int | None = None) -> str | None:
    """How a message names a statement: by its rule's name if it has one, or else by its line.

    >>> place_of("3.2", 14), place_of("§ 5", 14), place_of(None, 14)
    ('rule 3.2', '§ 5', 'line 14')
    >>> place_of("3.2", 14, page=2), place_of("page 2", 14, page=2)
    ('rule 3.2, page 2', 'page 2')
    """
    if page and rule and not rule.startswith("page "):
        return f"{place_of(rule)}, page {page}"
    if rule:
        return rule if _TITLED.match(rule) else f"rule {rule}"
    return None if line is None else f"line {line}"


def cite(premises: Iterable[Premise]) -> str:
    """Premises in a phrase: `rule 3.2 and line 5`."""
    names = [place_of(p.rule, p.line) or f'"{p.text or p.formula}"' for p in premises]
    return series(dict.fromkeys(names), most=6)


def with_missing(judgement: Judgement, logic: Logic, reasons: Sequence[str]) -> Judgement:
    """What is left of a verdict when premises are missing, each for one of these reasons."""
    if not reasons:
        return judgement
    warnings = (*judgement.warnings, *reasons)
    proved = logic == "classical" and judgement.verdict in ("entailed", "contradicted")
    if proved or judgement.verdict == "inconsistent":
        return replace(judgement, warnings=warnings)
    more = f" (and {len(reasons) - 1} more)" if len(reasons) > 1 else ""
    return Judgement("unknown", warnings, judgement.error or reasons[0] + more)
