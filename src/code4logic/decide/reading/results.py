"""What a reader takes from a case, and from what is asked or claimed about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from code4logic.logic import formula as f
from code4logic.translate.results import Usage


@dataclass(frozen=True, slots=True)
class ReadFact:
    formula: f.Formula
    words: str
    """Those of the case that it came from. Empty for what is presumed of whoever asks."""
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


class CaseReading(Protocol):
    """One case, with the questions or sentences that go with it. Raises `CallError`."""

    usage: Usage
    warnings: list[str]

    def claims(self, text: str) -> list[ReadClaim]:
        """Empty where the theory has no words for it."""

    def facts(self, wanted: Sequence[f.Node], text: str) -> list[ReadFact]:
        """What the case says of these open conditions and measures, which `text` turns on."""
