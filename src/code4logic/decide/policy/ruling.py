"""What a policy says to one question about one case."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from code4logic.logic import formula as f
from code4logic.reason.evidence.results import Premise

AnswerWord: TypeAlias = Literal["yes", "no", "value", "depends", "inconsistent", "unknown"]
Effect: TypeAlias = Literal["applies", "does not apply", "is met", "is not met"]


@dataclass(frozen=True, slots=True)
class Extent:
    """The values that a term can have: those between two ends, or else some names."""

    low: f.Term | None = None
    high: f.Term | None = None
    reached: tuple[bool, bool] = (True, True)
    names: tuple[f.Constant, ...] = ()


@dataclass(frozen=True, slots=True)
class Ruling:
    answer: AnswerWord
    value: f.Term | None = None
    extent: Extent | None = None
    missing: tuple[f.Node, ...] = ()
    """Formulas that may hold or not, and terms whose values are open."""
    rules: tuple[tuple[Premise, Effect | None], ...] = ()
    """Those that the answer rests on, or with `depends` those that need the missing facts."""
    facts: tuple[int, ...] = ()
    """The places of those facts of the case that it rests on."""
    gave_way: tuple[tuple[Premise, Premise], ...] = ()
    assumed: bool = False
    """Read classically, the rules would not give this answer."""
    unruled: bool = False
    """For some ways of completing the case, no rule says anything to the question."""
    counts_nobody: bool = False
    """A count or sum that it turns on has no named individual to range over."""
    cut_short: bool = False
    """The rules were not applied to all the others that they might have been."""
    error: str | None = None
    gave_up: bool = False

    @property
    def outcome(self) -> object:
        """Equal where two rulings give the same answer."""
        return self.answer, self.value
