"""A statement as rules: conditions, and the one thing that they conclude."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product
from math import prod
from typing import TypeVar

from code4logic.logic.formula import (
    OPPOSITE,
    And,
    Atom,
    Binder,
    Comparison,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Node,
    Not,
    Or,
    Truth,
    Variable,
    Xor,
    conjoin,
    disjoin,
)
from code4logic.logic.walk import children, free_variables, signature, with_children
from code4logic.reason.evidence.results import Premise

N = TypeVar("N", bound=Node)

_MAX_ALTERNATIVES = 32


@dataclass(frozen=True, eq=False)
class Rule:
    """Its free variables are universal. A fact is a rule with no conditions."""

    premise: Premise
    conditions: tuple[Formula, ...]
    conclusion: Formula
    converse: bool = False
    """The "only if" half of a definition."""

    @cached_property
    def variables(self) -> frozenset[str]:
        return free_variables(conjoin([*self.conditions, self.conclusion]))

    @property
    def is_fact(self) -> bool:
        return not self.conditions and not self.variables

    @cached_property
    def concludes(self) -> frozenset[str]:
        """The predicate of a concluded literal, or else all the conclusion's names."""
        atom = self.conclusion.body if isinstance(self.conclusion, Not) else self.conclusion
        if isinstance(atom, Atom):
            return frozenset([atom.name])
        return names_in([self.conclusion]) or frozenset(s.name for s in signature(atom))

    @cached_property
    def plain(self) -> Atom | None:
        """The condition of a rule like "every A is …", which has no other."""
        match self.conditions:
            case (Atom(_, terms) as atom,) if all(isinstance(t, Variable) for t in terms):
                return atom if len(self.variables) == len(terms) else None
        return None


def names_in(formulas: Iterable[Formula]) -> frozenset[str]:
    """Of predicates and functions."""
    return frozenset(s.name for s in signature(*formulas) if s.kind != "constant")


def negate(formula: Formula) -> Formula:
    """The negation, pushed one step inwards."""
    match formula:
        case Not(body):
            return body
        case Truth(value):
            return Truth(not value)
        case Comparison(operator, left, right):
            return Comparison(OPPOSITE[operator], left, right)
        case And(parts):
            return disjoin(map(negate, parts))
        case Or(parts):
            return conjoin(map(negate, parts))
        case Implies(premise, conclusion):
            return And((premise, negate(conclusion)))
        case Iff(left, right):
            return Xor(left, right)
        case Xor(left, right):
            return Iff(left, right)
        case ForAll(variable, body):
            return Exists(variable, negate(body))
        case Exists(variable, body):
            return ForAll(variable, negate(body))
    return Not(formula)


def rules_of(premise: Premise) -> list[Rule]:
    """Rules that together say what the premise says.

    >>> from code4logic.logic.syntax.parser import parse
    >>> for rule in rules_of(Premise(parse("A ∨ B → ¬(C ∧ D)"))):
    ...     print(*rule.conditions, "⇒", rule.conclusion)
    A C ⇒ ¬D
    B C ⇒ ¬D
    """

    def split(formula: Formula, given: tuple[Formula, ...], converse: bool, room: int) -> None:
        match formula:
            case Truth(True):
                pass
            case Truth(False) if given:
                split(negate(given[-1]), given[:-1], converse, room)
            case Not(body) if not isinstance(body, Atom):
                split(negate(body), given, converse, room)
            case ForAll(_, body):
                split(body, given, converse, room)
            case And(parts):
                for part in parts:
                    split(part, given, converse, room)
            case Implies(condition, conclusion):
                ways = _alternatives(condition, room)
                for way in ways:
                    split(conclusion, (*given, *way), converse, room // len(ways))
            case Iff(left, right) if room > 1:
                if isinstance(right, Atom) and not isinstance(left, Atom):
                    left, right = right, left
                split(Implies(right, left), given, converse, room // 2)
                split(Implies(negate(right), negate(left)), given, True, room // 2)
            case Or(parts) if denied := [p.body for p in parts if isinstance(p, Not)]:
                rest = [part for part in parts if not isinstance(part, Not)]
                split(Implies(conjoin(denied), disjoin(rest)), given, converse, room)
            case _:
                rules.append(Rule(premise, tuple(dict.fromkeys(given)), formula, converse))

    rules: list[Rule] = []
    split(_standardised(premise.formula, {}, count()), (), False, _MAX_ALTERNATIVES)
    return rules


def _alternatives(condition: Formula, room: int) -> list[tuple[Formula, ...]]:
    """The ways in which a condition holds, at most `room` of them."""
    match condition:
        case Not(body) if not isinstance(body, Atom):
            return _alternatives(negate(body), room)
        case Exists(_, body):
            return _alternatives(body, room)
        case Or(parts):
            ways = [way for part in parts for way in _alternatives(part, room)]
            return ways if len(ways) <= room else [(condition,)]
        case And(parts):
            choices = [_alternatives(part, room) for part in parts]
            if prod(map(len, choices)) > room:
                return [parts]
            return [tuple(c for way in chosen for c in way) for chosen in product(*choices)]
    return [(condition,)]


def _standardised(node: N, names: Mapping[str, str], numbers: Iterator[int]) -> N:
    """With a variable of its own for each quantifier."""
    if isinstance(node, Variable):
        return Variable(names.get(node.name, node.name))  # type: ignore[return-value]
    if isinstance(node, Binder):
        names = {**names, node.variable: f"v{next(numbers)}"}
        node = replace(node, variable=names[node.variable])
    return with_children(node, [_standardised(child, names, numbers) for child in children(node)])
