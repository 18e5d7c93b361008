"""The instances of some rules that could ever fire, found by clingo.

Clingo gets each rule without its negative conditions, and reports every match through `@note`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import clingo

from code4logic.logic.sorts import Sort
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.values import OPERATIONS
from code4logic.reason.rules.rulebook import CompiledRule, Numbering, Pattern
from code4logic.stopping import stoppable

Fact: TypeAlias = tuple[int, ...]
"""A relation and its arguments, each by number."""

MOST_INSTANCES = 2_000_000
_MOST_BITS = 10_000
_OPERATIONS = OPERATIONS | {
    "whole": lambda a, _: a.denominator == 1,
    "fractional": lambda a, _: a.denominator != 1,
}
_SIGNS = list(_OPERATIONS)
_DOMAINS: tuple[Sort, ...] = ("thing", "number", "date", "time")


class GroundingTooLarge(Exception):
    """The rules derive more than fits in memory. The message says what."""


@dataclass(frozen=True, slots=True, eq=False)
class Instance:
    head: Fact
    positive: tuple[Fact, ...]
    negative: tuple[Fact, ...]
    source: int | None
    """The premise that it comes from."""


class Grounder:
    """After an exception from `ground`, it is of no further use."""

    def __init__(self, vocabulary: Numbering) -> None:
        self._vocabulary = vocabulary
        self._control = clingo.Control(["--warn=none"])
        self._parts = 0
        self._deadline = Deadline()
        self._matches: dict[tuple[int, ...], None] = {}
        self._domains: dict[Sort, list[int]] = {}

    def ground(
        self, rules: Sequence[tuple[CompiledRule, int | None]], deadline: Deadline
    ) -> list[Instance]:
        """The first call fixes the individuals and numbers. Later rules build on the earlier."""
        self._deadline, self._matches = deadline, {}
        first = not self._parts
        self._parts += 1
        variables = [_variables(rule) for rule, _ in rules]
        lines = [f"{sort}({i})." for i, (sort, _) in enumerate(self._vocabulary.data) if first]
        for i, (rule, _) in enumerate(rules):
            lines += self._statements(i, rule, variables[i])
        stoppable(lambda: self._run("\n".join(lines)), check=deadline.check)
        if first:
            for sort in _DOMAINS:
                atoms = self._control.symbolic_atoms.by_signature(sort, 1)
                self._domains[sort] = [atom.symbol.arguments[0].number for atom in atoms]
        instances = []
        for i, *values in self._matches:
            deadline.check()
            instances.append(
                self._instance(*rules[i], dict(zip(variables[i], values, strict=True)))
            )
        return instances

    def _run(self, program: str) -> None:
        """Clingo cannot be interrupted while it grounds, but for when it calls back."""
        self._control.add(f"part{self._parts}", [], program)
        self._deadline.check()
        self._control.ground([(f"part{self._parts}", [])], context=self)

    def note(self, *values: clingo.Symbol) -> clingo.Symbol:
        self._deadline.check()
        self._matches[tuple([value.number for value in values])] = None
        if len(self._matches) > MOST_INSTANCES:
            raise GroundingTooLarge(f"the rules have more than {MOST_INSTANCES:,} instances")
        return values[0]

    def operate(
        self, sign: clingo.Symbol, left: clingo.Symbol, right: clingo.Symbol
    ) -> clingo.Symbol | list[clingo.Symbol]:
        """1 or 0 for a comparison, the number of a result, or nothing for a division by zero."""
        self._deadline.check()
        (one, a), (other, b) = (self._vocabulary.data[side.number] for side in (left, right))
        name = _SIGNS[sign.number]
        if name == "/" and not b:
            return []
        value = _OPERATIONS[name](a, b)
        if not isinstance(value, Fraction):
            return clingo.Number(int(value))
        if max(value.numerator.bit_length(), value.denominator.bit_length()) > _MOST_BITS:
            raise GroundingTooLarge("the rules derive ever longer numbers")
        sort = other if one == "number" else "number" if name == "-" and one == other else one
        return clingo.Number(self._vocabulary.datum((sort, value)))

    def _statements(self, i: int, rule: CompiledRule, variables: list[str]) -> Iterator[str]:
        sorts = self._vocabulary.variables
        body = [_atom(pattern) for pattern in rule.positive]
        body += [f"{sorts[name]}({name})" for name in _unbound(rule, variables)]
        body += [f"{v}=@operate({_SIGNS.index(sign)},{a},{b})" for v, sign, a, b in rule.sums]
        for sign, a, b in rule.tests:
            native = {"=": f"{a}={b}", "≠": f"{a}!={b}"}
            body.append(native.get(sign, f"@operate({_SIGNS.index(sign)},{a},{b})=1"))
        name, values = f"m{self._parts}_{i}", ",".join(["I", *variables])
        match = f"{name}({','.join([str(i), *variables])})"
        yield f"{match} :- {', '.join(body) or '#true'}."
        # Clingo calls a function as soon as its arguments are bound, even if the body then fails.
        # So only a whole match binds those of `note`, the rule's number among them.
        yield f"noted(@note({values})) :- {name}({values})."
        yield f"{_atom(rule.head)} :- {match}."
        if self._parts == 1:  # a number that is derived joins those that variables range over
            for argument in rule.head[1]:
                if sorts.get(argument, "thing") != "thing":
                    yield f"{sorts[argument]}({argument}) :- {match}."

    def _instance(self, rule: CompiledRule, source: int | None, values: dict[str, int]) -> Instance:
        def fact(pattern: Pattern) -> Fact:
            return (pattern[0], *[values[a] if a in values else int(a) for a in pattern[1]])

        positive = [fact(pattern) for pattern in rule.positive]
        if rule.every:
            pattern, name = rule.every
            for value in self._domains[self._vocabulary.variables[name]]:
                values[name] = value
                positive.append(fact(pattern))
        return Instance(fact(rule.head), tuple(positive), tuple(map(fact, rule.negative)), source)


def _atom(pattern: Pattern) -> str:
    return f"r{pattern[0]}({','.join(pattern[1])})" if pattern[1] else f"r{pattern[0]}"


def _named(arguments: Iterable[str]) -> list[str]:
    return [argument for argument in arguments if argument.startswith("V")]


def _variables(rule: CompiledRule) -> list[str]:
    """In order of creation, so that a quantified variable comes before what is computed from it."""
    groups = [p[1] for p in (rule.head, *rule.positive, *rule.negative)] + rule.tests + rule.sums
    return sorted({name for group in groups for name in _named(group)}, key=lambda v: int(v[1:]))


def _unbound(rule: CompiledRule, variables: list[str]) -> Iterator[str]:
    """The variables to which no condition gives a value. They range over all that is named."""
    bound = {name for pattern in rule.positive for name in pattern[1]}
    flows = [(value, _named((a, b))) for value, _, a, b in rule.sums]
    for sign, a, b in rule.tests:
        flows += [(a, _named([b])), (b, _named([a]))] if sign == "=" else []
    for name in variables:
        while new := {to for to, needs in flows if to not in bound and bound.issuperset(needs)}:
            bound |= new
        if name not in bound:
            bound.add(name)
            yield name
