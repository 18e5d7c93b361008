"""A fact that no premise's formula gives, and that the inference model finds plausible."""

from dataclasses import dataclass
from typing import Any

from code4logic.reason.evidence.results import Premise, cite


@dataclass(frozen=True, slots=True)
class Assumption:
    premise: Premise
    """The fact, in words and as the solver gets it."""
    plausibility: float
    source: Premise | None = None
    """The premise whose English it was read from. None for a fact of everyday knowledge."""

    @property
    def warning(self) -> str:
        ground = f"reads it into {cite([self.source])}" if self.source else "finds it plausible"
        return f'the verdict assumes "{self.premise.text}": a model {ground}'

    def to_row(self) -> dict[str, Any]:
        return {
            "text": self.premise.text,
            "formula": str(self.premise.formula),
            "plausibility": round(self.plausibility, 3),
            "source": self.source.to_row() if self.source else None,
        }
