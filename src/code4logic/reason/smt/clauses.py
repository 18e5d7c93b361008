"""Formulas as SMT-LIB text for Z3, each with the facts about it that slicing needs.

Z3 never sees a user's name: symbols are `s0`, `s1`… and variables `v0`, `v1`…
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.sorts import BY_ZERO, Sort, Sorts
from code4logic.logic.terms.arithmetic import as_step, magnitude
from code4logic.logic.terms.smt import real, step_text
from code4logic.logic.walk import Symbol, children, symbol_of

Signed: TypeAlias = tuple[str, bool]
"""A predicate, and whether it stands positively."""
_Scope: TypeAlias = dict[str, tuple[str, Sort]]

IN_MINUTES = frozenset({"datetime", "time"})
"""Z3 holds a symbol's value of these sorts in minutes, so that it picks round times."""
REALS = IN_MINUTES | {"number"}

_SORTS = {"thing": "T", "date": "Int", **dict.fromkeys(REALS, "Real")}
_SIGNS = {"≠": "distinct", "≤": "<=", "≥": ">="}
_CONNECTIVES = {f.Not: "not", f.And: "and", f.Or: "or", f.Implies: "=>", f.Iff: "=", f.Xor: "xor"}
_MOST_ESCAPES = 16


@dataclass(eq=False, slots=True)
class Clause:
    """One closed formula, encoded."""

    formula: f.Formula
    text: str = ""
    symbols: dict[str, Symbol] = field(default_factory=dict)
    links: set[str] = field(default_factory=set)
    """Its symbols, but for the names of things."""
    signs: set[Signed] = field(default_factory=set)
    escapes: list[frozenset[Signed]] = field(default_factory=list)
    """It is true once a member of each set has that truth value everywhere."""
    equates: bool = False
    """It can force two things to be one, and so limit how many there are."""
    numeric: bool = False
    """It quantifies over numbers or dates, or passes one as an argument."""


class Encoder:
    def __init__(self, sorts: Sorts, base: "Encoder | None" = None) -> None:
        """With `base`, its clauses stay valid, provided that `sorts` keeps its sorts."""
        self.sorts = sorts
        self.names: dict[Symbol, str] = dict(base.names) if base else {}

    def encode(self, formula: f.Formula, truth: bool = True) -> Clause:
        """The formula, or its negation."""
        clause = Clause(formula if truth else f.Not(formula))
        binders = self._binders(formula)
        clause.text = self._formula(clause.formula, (True,), {}, binders, clause)
        clause.escapes = self._escapes(formula, truth)
        return clause

    def declaration(self, name: str, symbol: Symbol) -> str:
        result = "Bool" if symbol.kind == "predicate" else _SORTS[self.sorts.result(symbol)]
        arguments = " ".join(_SORTS[sort] for sort in self.sorts.arguments(symbol))
        return f"(declare-fun {name} ({arguments}) {result})"

    def step_function(self, name: str, symbol: Symbol, points: Sequence[Fraction]) -> str:
        """Define a symbol by its namesake with `r` appended, at one number for each gap."""
        parameters, arguments = [], []
        for i, sort in enumerate(self.sorts.arguments(symbol)):
            parameters.append(f"(x{i} {_SORTS[sort]})")
            text = f"x{i}"
            if sort in REALS:
                text = real(points[0] - 1)
                for low, high in pairwise([*points, points[-1] + 2]):
                    at = f"(ite (= x{i} {real(low)}) {real(low)} {text})"
                    text = f"(ite (> x{i} {real(low)}) {real((low + high) / 2)} {at})"
            arguments.append(text)
        result = "Bool" if symbol.kind == "predicate" else _SORTS[self.sorts.result(symbol)]
        return (
            f"(define-fun {name} ({' '.join(parameters)}) {result} ({name}r {' '.join(arguments)}))"
        )

    def is_name(self, symbol: Symbol) -> bool:
        """Whether the symbol names a thing."""
        return symbol.kind == "constant" and self.sorts.result(symbol) == "thing"

    def _binders(self, formula: f.Formula) -> Iterator[tuple[int, Sort]]:
        """Looked up only at the first quantifier, since for a new formula that takes long."""
        yield from enumerate(self.sorts.binders(formula))

    def _formula(
        self,
        node: f.Formula,
        truths: tuple[bool, ...],
        scope: _Scope,
        binders: Iterator[tuple[int, Sort]],
        clause: Clause,
    ) -> str:
        match node:
            case f.Truth(value):
                return str(value).lower()
            case f.IsWhole(_, (amount,)):
                return f"(is_int {self._term(amount, scope, binders, clause)})"
            case f.Atom(name, arguments):
                symbol = Symbol("predicate", name, len(arguments))
                text = self._application(node, scope, binders, clause)
                clause.signs.update((self.names[symbol], truth) for truth in truths)
                return text
            case f.Comparison(sign, left, right):
                first, second = (self._term(t, scope, binders, clause) for t in (left, right))
                sort = self.sorts.term(left, {name: sort for name, (_, sort) in scope.items()})
                clause.equates |= sort == "thing" and (sign == "=") in truths
                return f"({_SIGNS.get(sign, sign)} {first} {second})"
            case f.ForAll(name, body) | f.Exists(name, body):
                number, sort = next(binders)
                clause.numeric |= sort != "thing"
                inner = self._formula(
                    body, truths, scope | {name: (f"v{number}", sort)}, binders, clause
                )
                kind = "forall" if isinstance(node, f.ForAll) else "exists"
                return f"({kind} ((v{number} {_SORTS[sort]})) {inner})"
        if isinstance(node, f.Iff | f.Xor):
            truths = (True, False)
        parts = []
        for i, part in enumerate(children(node)):
            flips = i == 0 and isinstance(node, f.Not | f.Implies)
            signs = tuple(truth != flips for truth in truths)
            parts.append(self._formula(part, signs, scope, binders, clause))  # type: ignore[arg-type]
        return f"({_CONNECTIVES[type(node)]} {' '.join(parts)})"

    def _term(
        self, term: f.Term, scope: _Scope, binders: Iterator[tuple[int, Sort]], clause: Clause
    ) -> str:
        """A date is a whole count of days, made real to be calculated with."""
        match term:
            case f.Variable(name):
                text, sort = scope[name]
            case f.Constant() | f.Function():
                text = self._application(term, scope, binders, clause)
                sort = self.sorts.term(term, {})
                text = f"(/ {text} 1440.0)" if sort in IN_MINUTES else text
            case f.Summand(condition, part):
                holds = self._formula(condition, (True, False), scope, binders, clause)
                return f"(ite {holds} {self._term(part, scope, binders, clause)} 0.0)"
            case f.Amount() | f.Sum():
                raise InputError(f"{term} was not brought into the terms of its theory")
            case f.Arithmetic() | f.Operation() | f.Shift():
                sign, left, right = as_step(term)
                first, second = (self._term(side, scope, binders, clause) for side in (left, right))
                if sign != "/" or (isinstance(right, f.Number) and right.value):
                    return step_text(sign, first, second, right)
                unknown, clause.numeric = self._use(BY_ZERO, clause), True
                quotient = f"(ite (= ?b 0.0) ({unknown} ?a) (/ ?a ?b))"
                return f"(let ((?a {first}) (?b {second})) {quotient})"
            case _:
                return real(magnitude(term))
        return f"(to_real {text})" if sort == "date" else text

    def _application(
        self,
        node: f.Atom | f.Function | f.Constant,
        scope: _Scope,
        binders: Iterator[tuple[int, Sort]],
        clause: Clause,
    ) -> str:
        symbol = symbol_of(node)
        assert symbol
        name, texts = self._use(symbol, clause), []
        for argument, sort in zip(children(node), self.sorts.arguments(symbol), strict=True):
            text = self._term(argument, scope, binders, clause)  # type: ignore[arg-type]
            clause.numeric |= sort != "thing"
            texts.append(f"(to_int {text})" if sort == "date" else text)
        return f"({name} {' '.join(texts)})" if texts else name

    def _use(self, symbol: Symbol, clause: Clause) -> str:
        name = self.names.setdefault(symbol, f"s{len(self.names)}")
        clause.symbols[name] = symbol
        if not self.is_name(symbol):
            clause.links.add(name)
        return name

    def _escapes(self, node: f.Formula, truth: bool) -> list[frozenset[Signed]]:
        match node:
            case f.Atom(name, arguments) if not isinstance(node, f.IsWhole):
                return [frozenset({(self.names[Symbol("predicate", name, len(arguments))], truth)})]
            case f.Not(body):
                return self._escapes(body, not truth)
            case f.ForAll(_, body) | f.Exists(_, body):
                return self._escapes(body, truth)
            case f.And(parts) | f.Or(parts):
                each = [self._escapes(part, truth) for part in parts]
                all_needed = isinstance(node, f.And) == truth
            case f.Implies(premise, conclusion):
                each = [self._escapes(premise, not truth), self._escapes(conclusion, truth)]
                all_needed = not truth
            case _:
                return [frozenset()]
        if all_needed:
            return [escape for escapes in each for escape in escapes]
        common = frozenset().union(*(escapes[0] for escapes in each if len(escapes) == 1))
        combined = [common]
        for escapes in each:
            if len(escapes) > 1 and len(combined) * len(escapes) <= _MOST_ESCAPES:
                combined = [a | b for a in combined for b in escapes]
        return combined
