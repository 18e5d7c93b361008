"""A claim's verdict, with all that it rests on."""

from dataclasses import dataclass, field
from typing import Any

from code4logic.decide.assuming.assumption import Assumption
from code4logic.decide.giving_way import GaveWay
from code4logic.decide.reading.results import CaseFact
from code4logic.logic.formula import Formula
from code4logic.reason.evidence.results import Judgement, Premise, Verdict
from code4logic.theory.merging import Merge
from code4logic.translate.results import Usage


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another plausible reading of one sentence, and the verdict that it gives."""

    text: str
    line: int | None
    formula: Formula
    verdict: Verdict
    rule: str | None = None

    def to_row(self) -> dict[str, Any]:
        quote = Premise(self.formula, self.text, self.line, self.rule).to_row()
        return quote | {"verdict": self.verdict}


@dataclass(frozen=True, slots=True)
class Proof:
    claim: str
    verdict: Verdict
    formula: Formula | None = None
    """The claim as the solver got it."""
    warnings: tuple[str, ...] = ()
    """Empty only if nothing that the verdict rests on is in doubt."""
    error: str | None = None
    merges: tuple[Merge, ...] = ()
    """Those that the verdict rests on."""
    evidence: Judgement = field(default=Judgement("unknown"), repr=False)
    """The premises used, and the derivation or counterexample."""
    readings: tuple[Alternative, ...] = ()
    """For `ambiguous`: the readings that disagree, the likeliest of each sentence first."""
    axioms: tuple[Premise, ...] = field(default=(), repr=False)
    """Those of `premises` that no statement gives."""
    line: int | None = None
    """Of the claim, where it comes from a file."""
    usage: Usage = field(default=Usage(), repr=False, compare=False)
    passing: bool = field(default=False, repr=False)
    """A call to the model failed, so another try may do better."""
    malformed: bool = field(default=False, repr=False)
    """The claim is a formula that does not parse."""
    notes: tuple[str, ...] = ()
    """What is worth knowing, but casts no doubt on the verdict."""
    gave_way: tuple[GaveWay, ...] = ()
    """The rules that would have applied to the claim's individuals, but for another."""
    assumptions: tuple[Assumption, ...] = ()
    """With `assume`: the unstated facts that the verdict rests on. They are among `axioms`."""
    facts: tuple[CaseFact, ...] = ()
    """For a reply that is checked for a case: what the reader took from that."""

    @property
    def premises(self) -> tuple[Premise, ...]:
        """Those behind `entailed`, `contradicted` or `inconsistent`."""
        return self.evidence.used

    def to_row(self) -> dict[str, Any]:
        """The row that `prove --json` prints."""
        own = {
            "claim": self.claim,
            "verdict": self.verdict,
            "formula": None if self.formula is None else str(self.formula),
            "warnings": list(self.warnings),
            "error": self.error,
        }
        rest = {
            "premises": [p.to_row() | {"axiom": p in self.axioms} for p in self.premises],
            "merges": [merge.to_row() for merge in self.merges],
            "readings": [reading.to_row() for reading in self.readings],
            "line": self.line,
            "notes": list(self.notes),
            "gave_way": [pair.to_row() for pair in self.gave_way],
            "facts": [fact.to_row() for fact in self.facts],
            "assumptions": [assumption.to_row() for assumption in self.assumptions],
        }
        return own | self.evidence.to_row() | own | rest
