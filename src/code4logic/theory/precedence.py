"""Which rule gives way to which, and where."""

from dataclasses import dataclass
from typing import Literal

from code4logic.logic.conditionals import Conditional
from code4logic.logic.formula import Formula
from code4logic.reason.evidence.results import Premise


@dataclass(frozen=True, slots=True)
class Limit:
    """A rule does not apply where `condition` holds, whose free variables are that rule's."""

    premise: Premise
    """The statement whose condition it is."""
    condition: Formula
    kind: Literal["override", "exemption", "otherwise"]


@dataclass(frozen=True, slots=True)
class LimitedRule:
    """One part of a statement as it was written, with all that it gives way to."""

    written: Conditional
    limits: tuple[Limit, ...]
