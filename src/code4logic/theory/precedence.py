"""Which rule gives way to which, and where."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from code4logic.logic.conditionals import Conditional
from code4logic.logic.formula import Formula, Not, Truth
from code4logic.reason.evidence.results import Premise

LimitKind: TypeAlias = Literal["override", "exemption", "otherwise"]


@dataclass(frozen=True, slots=True)
class Limit:
    """A rule does not apply where `condition` holds, whose free variables are that rule's."""

    premise: Premise
    """The statement whose condition it is."""
    condition: Formula
    kind: LimitKind


@dataclass(frozen=True, slots=True)
class LimitedRule:
    """One part of a statement as it was written, with all that it gives way to."""

    written: Conditional
    limits: tuple[Limit, ...]


def unless(condition: Formula) -> Formula:
    """The condition that a limit adds to its rule."""
    if isinstance(condition, Truth):
        return Truth(not condition.value)
    return condition.body if isinstance(condition, Not) else Not(condition)
