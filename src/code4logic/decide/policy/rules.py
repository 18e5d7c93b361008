"""A theory's rules, by the symbol that each concludes."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Protocol, TypeAlias

from code4logic.decide.policy.circles import circles
from code4logic.logic import formula as f
from code4logic.logic.conditionals import Conditional
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import (
    N,
    Symbol,
    children,
    free_variables,
    signature,
    symbol_of,
    walk,
)
from code4logic.reason.evidence.results import Premise
from code4logic.theory.precedence import Limit

Role: TypeAlias = Literal["grant", "block", "requirement", "value", "constraint"]
Head: TypeAlias = f.Atom | f.Function | f.Constant


class Rewriting(Protocol):
    def __call__(self, node: N, /) -> N: ...


@dataclass(frozen=True, eq=False)
class PolicyRule:
    """Its free variables are universal. A requirement's conclusion is what is required."""

    premise: Premise
    role: Role
    head: Head | None
    """What it grants, blocks, sets a requirement for or gives a value."""
    conditions: tuple[f.Formula, ...]
    limits: tuple[Limit, ...]
    conclusion: f.Formula
    axiom: bool = False

    @cached_property
    def symbol(self) -> Symbol | None:
        return symbol_of(self.head) if self.head else None

    @cached_property
    def firing(self) -> tuple[f.Formula, ...]:
        """Where it takes effect, which for a requirement is where it is not met."""
        unmet = [f.Not(self.conclusion)] if self.role == "requirement" else []
        return (*self.conditions, *unmet, *(f.Not(limit.condition) for limit in self.limits))

    @property
    def variables(self) -> frozenset[str]:
        return frozenset().union(*map(free_variables, self.parts))

    @property
    def is_fact(self) -> bool:
        return not (self.firing or free_variables(self.conclusion))

    @cached_property
    def needs(self) -> list[Symbol]:
        """The symbols on which its effect turns."""
        given = [self.conclusion] if self.role == "value" else []
        own = set(signature(*self.firing))
        return [s for s in signature(*self.firing, *given) if s != self.symbol or s in own]

    @property
    def formula(self) -> f.Formula:
        """What it says, if it is no requirement."""
        return Conditional(self.firing, self.conclusion).formula

    @property
    def parts(self) -> tuple[f.Node, ...]:
        return (*self.firing, self.conclusion, *([self.head] if self.head else []))

    def mapped(self, change: Rewriting) -> "PolicyRule":
        return replace(
            self,
            head=change(self.head) if self.head else None,
            conditions=tuple(map(change, self.conditions)),
            limits=tuple(replace(each, condition=change(each.condition)) for each in self.limits),
            conclusion=change(self.conclusion),
        )


class Policy:
    def __init__(
        self,
        rules: Sequence[PolicyRule],
        sorts: Sorts,
        marked: Collection[Symbol],
        unknowns: Collection[Symbol],
        linked: Mapping[Symbol, Symbol] | None = None,
    ) -> None:
        """Symbols that are `linked` are about the same individuals."""
        self.rules, self.sorts, self.marked = rules, sorts, marked
        self.unknowns = unknowns
        """Constants that stand for some value, as `cabin` does in `cabin = basic`."""
        self.about: dict[Symbol, list[PolicyRule]] = defaultdict(list)
        self.constraints = [rule for rule in rules if rule.role == "constraint"]
        self._by_head: dict[Hashable, list[PolicyRule]] = defaultdict(list)
        self._links: dict[Hashable, Hashable] = {
            (other, place): (symbol, place)
            for symbol, other in (linked or {}).items()
            for place in range(symbol.arity)
        }
        for rule in rules:
            self._join_places(rule)
            if rule.head and rule.symbol:
                self.about[rule.symbol].append(rule)
                named = all(map(self.is_name, children(rule.head)))
                self._by_head[rule.head if named else rule.symbol].append(rule)
        self.about = dict(self.about)

    @cached_property
    def symbols(self) -> dict[Symbol, None]:
        return dict.fromkeys(signature(*(part for rule in self.rules for part in rule.parts)))

    @cached_property
    def is_about_one(self) -> bool:
        """Whether no rule relates two individuals, so that all is said of the case at hand."""
        return all(symbol.arity < 2 for symbol in self.symbols)

    @cached_property
    def members(self) -> list[tuple[f.Node, Hashable]]:
        """The individuals that the rules themselves speak of, with their kinds."""
        found = self.kinds_in(*(part for rule in self.rules for part in rule.parts))
        compared = (pair for rule in self.rules for pair in self._compared(rule))
        return [pair for pair in dict.fromkeys([*found, *compared]) if not free_variables(pair[0])]

    def _compared(self, rule: PolicyRule) -> Iterator[tuple[f.Node, Hashable]]:
        """The `bob` of `x ≠ bob` is of the kind of `x`."""
        for node in (node for part in rule.parts for node in walk(part)):
            sides = children(node) if isinstance(node, f.Comparison) else ()
            for one, other in (sides, sides[::-1]) if sides else ():
                if isinstance(one, f.Variable) and self.is_name(other):
                    yield from ((other, kind) for a, kind in self.kinds_in(*rule.parts) if a == one)

    def upstream(self, symbols: Iterable[Symbol]) -> set[Symbol]:
        """These, and all that the rules about them need."""
        found = set(queue := list(symbols))
        for symbol in queue:
            queue += (fresh := {s for r in self.about.get(symbol, ()) for s in r.needs} - found)
            found |= fresh
        return found

    @cached_property
    def sums(self) -> list[tuple[PolicyRule, f.Formula, f.Sum]]:
        """Each count or sum, with the rule and the part of it that has it."""
        parts = ((rule, x) for rule in self.rules for x in (*rule.firing, rule.conclusion))
        return [(r, x, node) for r, x in parts for node in walk(x) if isinstance(node, f.Sum)]

    @cached_property
    def declarations(self) -> dict[Symbol, list[PolicyRule]]:
        """The axioms about a symbol that conclude nothing, such as that its value is whole."""
        found: dict[Symbol, list[PolicyRule]] = {}
        for rule in self.constraints:
            for symbol in signature(*rule.parts) if rule.axiom else ():
                found.setdefault(symbol, []).append(rule)
        return found

    @cached_property
    def circles(self) -> dict[Symbol, set[Symbol]]:
        """For each symbol that its own rules lead back to, those on the way."""
        return circles({s: {n for r in rules for n in r.needs} for s, rules in self.about.items()})

    @cached_property
    def ungranted(self) -> set[Symbol]:
        """The outcomes that have requirements and no grant, but for facts about somebody."""
        return {
            symbol
            for symbol, rules in self.about.items()
            if any(rule.role == "requirement" for rule in rules)
            and not any(rule.role == "grant" and not rule.is_fact for rule in rules)
        }

    def is_name(self, term: f.Node) -> bool:
        """Different names are different things."""
        if not isinstance(term, f.Constant):
            return False
        symbol = Symbol("constant", term.name)
        return symbol not in self.unknowns and self.sorts.result(symbol) == "thing"

    def concluding(self, head: Head, named: bool) -> list[PolicyRule]:
        """The rules that may be about this. `named`: its arguments are all names."""
        symbol = symbol_of(head)
        if not named:
            return self.about.get(symbol, []) if symbol else []
        return [*self._by_head.get(head, ()), *self._by_head.get(symbol, ())]

    def closing(self, asked: Iterable[Symbol]) -> frozenset[Symbol]:
        """The predicates that hold only where a rule says so: those asked about or marked."""
        return frozenset(
            symbol
            for symbol in (*asked, *self.marked)
            if symbol.kind == "predicate" and any(not r.axiom for r in self.about.get(symbol, ()))
        )

    @cached_property
    def outcomes(self) -> list[Symbol]:
        """Those marked, or else what is concluded and never used as a condition."""
        if self.marked:
            return list(self.marked)
        stated = [rule for rule in self.rules if not rule.axiom]
        used = {s for rule in stated for s in rule.needs if s != rule.symbol}
        concluded = (
            symbol
            for rule in stated
            if not rule.is_fact or rule.role == "value"
            for symbol in ([rule.symbol] if rule.symbol else signature(rule.conclusion))
            if not self.is_name(f.Constant(symbol.name)) or symbol.kind != "constant"
        )
        return [symbol for symbol in dict.fromkeys(concluded) if symbol not in used]

    @cached_property
    def with_rival_rules(self) -> list[Symbol]:
        """The symbols that have several values, or rules of several roles."""
        return [
            symbol
            for symbol, rules in self.about.items()
            if len(rules) > 1 and (rules[0].role == "value" or len({r.role for r in rules}) > 1)
        ]

    def kind_at(self, symbol: Symbol, place: int) -> Hashable:
        """Argument places that some variable shares hold one kind of individual."""
        return self._root((symbol, place))

    def _root(self, kind: Hashable) -> Hashable:
        while kind in self._links:
            self._links[kind] = self._links.get(self._links[kind], self._links[kind])
            kind = self._links[kind]
        return kind

    def kinds_in(self, *nodes: f.Node) -> Iterator[tuple[f.Node, Hashable]]:
        """Each argument, with the kind of its place."""
        for part in (part for node in nodes for part in walk(node)):
            if isinstance(part, f.Atom | f.Function) and (symbol := symbol_of(part)):
                for place, argument in enumerate(part.arguments):
                    yield argument, self.kind_at(symbol, place)

    def _join_places(self, rule: PolicyRule) -> None:
        first: dict[f.Node, Hashable] = {}
        for argument, kind in self.kinds_in(*rule.parts):
            if isinstance(argument, f.Variable):
                one, other = map(self._root, (first.setdefault(argument, kind), kind))
                if one != other:
                    self._links[other] = one
