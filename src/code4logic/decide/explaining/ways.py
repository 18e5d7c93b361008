"""One step backwards from a fact: the ways in which it could come to hold. No solver is asked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, islice, product
from typing import NamedTuple

from code4logic.decide.checking.cases import unify
from code4logic.decide.checking.rules import Rule, negate, rules_of
from code4logic.logic import formula as f
from code4logic.logic.walk import (
    Symbol,
    children,
    free_variables,
    signature,
    substitute,
    symbol_of,
    walk,
)
from code4logic.reason.evidence.results import Premise
from code4logic.reason.reasoner import Theory

_MOST_WAYS = 200
_rules = lru_cache(maxsize=4096)(rules_of)


class Way(NamedTuple):
    """Facts that may bring another about. Their free variables stand for some individuals."""

    facts: tuple[f.Formula, ...]
    values: Mapping[str, f.Node] = {}
    """What the variables of that other fact must then be."""
    premise: Premise | None = None
    indirect: bool = False
    """The rule does not conclude the fact, but leaves no room for its opposite."""
    given: int = 0
    """How many more facts it takes, which the premises state."""


class Ways:
    def __init__(self, theory: Theory, facts: Sequence[Premise]) -> None:
        self._theory = theory
        self._facts: dict[Symbol, list[Premise]] = defaultdict(list)
        for fact in facts:
            for symbol in signature(fact.formula):
                self._facts[symbol].append(fact)
        self._stated: dict[Symbol, dict[f.Formula, None]] = {}
        self._numbers = count()

    def parts(self, formula: f.Formula) -> list[f.Formula]:
        """The conjuncts, with negations pushed inwards and a new free variable for each `∃`."""
        match formula:
            case f.Not(body) if not isinstance(body, f.Atom):
                return self.parts(negate(body))
            case f.And(parts):
                return [each for part in parts for each in self.parts(part)]
            case f.Exists(name, body):
                return self.parts(substitute(body, self._renaming([name])))
        return [formula]

    def to(self, fact: f.Formula, used: Sequence[Premise]) -> list[Way]:
        """The shortest first. `used` has the rules by which the claim has led to this fact."""
        if choices := _choices(fact):
            found: Iterable[Way] = (Way(choice) for choice in choices)
        else:
            found = self._by_rules(fact, used)
        ways = [each for way in islice(found, _MOST_WAYS) for each in self._beyond_given(way)]
        ways = [way for way in ways if not _recurs(way, substitute(fact, way.values))]
        return sorted(ways, key=lambda way: (way.indirect, len(way.facts), -way.given))

    def _by_rules(self, fact: f.Formula, used: Sequence[Premise]) -> Iterator[Way]:
        for symbol in dict.fromkeys(filter(None, map(symbol_of, _subjects(fact)))):
            for premise in self._about(symbol):
                if not _is_literal(premise.formula) and premise not in used:
                    for rule in _rules(premise):
                        if not (used and rule.plain):  # not just one kind of what is needed
                            ways = self._by_rule(fact, rule)
                            yield from (way for way in ways if not (used and way.indirect))

    def _by_rule(self, fact: f.Formula, rule: Rule) -> Iterator[Way]:
        for options in _disjunctions(rule.conclusion):
            literals = [*options, *map(negate, rule.conditions)]
            for i, literal in enumerate(literals):
                if not _may_give(literal, fact):
                    continue
                fresh = self._renaming(sorted(rule.variables))
                own, *rest = (substitute(p, fresh) for p in (literal, *_but(literals, i)))
                written = rest[len(options) - (i < len(options)) :]
                rest = [*written, *rest[: len(rest) - len(written)]]  # the conditions go first
                for values in _matches(own, fact):
                    facts = tuple(substitute(negate(other), values) for other in rest)
                    indirect = i >= len(options) or len(options) > 1
                    if facts:
                        yield Way(facts, values, rule.premise, indirect)

    def _beyond_given(self, way: Way) -> Iterator[Way]:
        """Without what the premises state. If they name whom a variable may stand for, so first."""
        facts = [part for fact in way.facts for part in self.parts(fact)]
        values: dict[str, f.Node] = {}
        for fact in facts:
            fact = substitute(fact, values)
            tied = not all(map(free_variables, children(fact)))
            if isinstance(fact, f.Atom) and free_variables(fact) and tied:
                stated = (other for other in self._like(fact) if isinstance(other, f.Atom))
                values |= next((found for other in stated for found in _matches(fact, other)), {})
        for chosen in (values, {}) if values else ({},):
            parts = dict.fromkeys(substitute(fact, chosen) for fact in facts)
            if not any(negate(part) in self._like(part) for part in parts):
                open_parts = tuple(part for part in parts if part not in self._like(part))
                older = {name: substitute(term, chosen) for name, term in way.values.items()}
                given = len(parts) - len(open_parts)
                yield way._replace(facts=open_parts, values=older | chosen, given=given)

    def _about(self, symbol: Symbol) -> list[Premise]:
        return [*self._theory.mentioning(symbol), *self._facts.get(symbol, ())]

    def _like(self, fact: f.Formula) -> Mapping[f.Formula, None]:
        """The literals that the premises state outright with this one's predicate."""
        symbol = symbol_of(_unsigned(fact))
        if symbol and symbol not in self._stated:
            parts = (part for p in self._about(symbol) for part in f.conjuncts(p.formula))
            self._stated[symbol] = dict.fromkeys(
                p for p in parts if symbol_of(_unsigned(p)) == symbol and not free_variables(p)
            )
        return self._stated[symbol] if symbol else {}

    def _renaming(self, names: Iterable[str]) -> dict[str, f.Node]:
        return {name: f.Variable(f"#{next(self._numbers)}") for name in names}


def _but(formulas: Sequence[f.Formula], place: int) -> list[f.Formula]:
    return [formula for i, formula in enumerate(formulas) if i != place]


def _unsigned(formula: f.Formula) -> f.Formula:
    return formula.body if isinstance(formula, f.Not) else formula


def _is_literal(formula: f.Formula) -> bool:
    return isinstance(_unsigned(formula), f.Atom | f.Comparison)


def _choices(formula: f.Formula) -> list[tuple[f.Formula, ...]]:
    """The ways in which a connective holds, if there are several."""
    match formula:
        case f.Or(parts):
            return [(part,) for part in parts]
        case f.Implies(premise, conclusion):
            return [(conclusion,), (negate(premise),)]
        case f.Iff(left, right):
            return [(left, right), (negate(left), negate(right))]
        case f.Xor(left, right):
            return [(left, negate(right)), (negate(left), right)]
    return []


def _disjunctions(conclusion: f.Formula) -> list[tuple[f.Formula, ...]]:
    if isinstance(conclusion, f.Xor):
        sides = (conclusion.left, conclusion.right)
        return [sides, tuple(map(negate, sides))]
    return [conclusion.parts if isinstance(conclusion, f.Or) else (conclusion,)]


def _subjects(literal: f.Formula) -> list[f.Node]:
    """What a literal is about: its atom, or the measures that it compares."""
    if not isinstance(literal, f.Comparison):
        return [atom] if isinstance(atom := _unsigned(literal), f.Atom) else []
    measures: list[f.Node] = [node for node in walk(literal) if isinstance(node, f.Function)]
    return measures or [node for node in walk(literal) if isinstance(node, f.Constant)]


def _may_give(literal: f.Formula, fact: f.Formula) -> bool:
    symbols = {symbol_of(subject) for subject in _subjects(fact)}
    return type(literal) is type(fact) and any(symbol_of(s) in symbols for s in _subjects(literal))


def _matches(literal: f.Formula, fact: f.Formula) -> Iterator[dict[str, f.Node]]:
    """Values for the variables that make both speak of the same thing."""
    variables = free_variables(literal) | free_variables(fact)
    for a, b in product(_subjects(literal), _subjects(fact)):
        if symbol_of(a) == symbol_of(b) and (values := unify(a, b, variables)) is not None:
            yield values


def _recurs(way: Way, fact: f.Formula) -> bool:
    """Whether it asks the same of someone unnamed, which explains nothing."""
    known = free_variables(fact)
    return any(_may_give(one, fact) and not free_variables(one) <= known for one in way.facts)
