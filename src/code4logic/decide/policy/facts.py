"""The facts of a world, and the rules as they apply to each."""

from dataclasses import dataclass, field

from code4logic.decide.policy.rules import PolicyRule
from code4logic.decide.policy.universe import Binding
from code4logic.logic import formula as f
from code4logic.reason.evidence.results import Premise


@dataclass(eq=False, slots=True)
class Application:
    """A rule, applied to certain individuals."""

    rule: PolicyRule
    binding: Binding
    condition: f.Formula
    ground: f.Formula
    """The condition, without quantifiers."""
    fires: f.Atom
    """Holds just where the condition does, if the rule's switch is on."""
    effect: f.Formula
    yields: list[tuple[Premise, f.Formula]]
    """Each rule above it, and where it gives way to that one."""


@dataclass(eq=False, slots=True)
class Fact:
    """Something that holds or not, or has a value."""

    node: f.Node
    meaning: f.Node
    """The node, or the quantified formula for which it stands."""
    closed: bool = False
    unnamed: bool = False
    """It is about a witness, so that nobody can be asked it."""
    applications: list[Application] = field(default_factory=list)
    instances: list[f.Formula] = field(default_factory=list)


def alike(one: f.Node, other: f.Node) -> f.Formula:
    if isinstance(one, f.Formula) and isinstance(other, f.Formula):
        return f.Iff(one, other)
    assert isinstance(one, f.Term) and isinstance(other, f.Term)
    return f.Comparison("=", one, other)
