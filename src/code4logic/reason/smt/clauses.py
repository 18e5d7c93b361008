"""Formulas as SMT-LIB text for Z3, each with the facts about it that slicing needs.

Z3 never sees a user's name: symbols are `s0`, `s1`… and variables `v0`, `v1`…
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from code4logic.logic import formula as f
from code4logic.logic.sorts import Sort, Sorts
from code4logic.logic.walk import Symbol, children, symbol_of
from code4logic.reason.normal_forms import magnitude

Signed: TypeAlias = tuple[str, bool]
"""A predicate, and whether it stands positively."""
_Scope: TypeAlias = dict[str, tuple[str, Sort]]

_SORTS = {"thing": "T", "number": "Real", "date": "Int"}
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
        binders = enumerate(self.sorts.binders(formula))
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
            if sort == "number":
                text = _real(points[0] - 1)
                for low, high in pairwise([*points, points[-1] + 2]):
                    at = f"(ite (= x{i} {_real(low)}) {_real(low)} {text})"
                    text = f"(ite (> x{i} {_real(low)}) {_real((low + high) / 2)} {at})"
            arguments.append(text)
        result = "Bool" if symbol.kind == "predicate" else _SORTS[self.sorts.result(symbol)]
        return (
            f"(define-fun {name} ({' '.join(parameters)}) {result} ({name}r {' '.join(arguments)}))"
        )

    def is_name(self, symbol: Symbol) -> bool:
        """Whether the symbol names a thing."""
        return symbol.kind == "constant" and self.sorts.result(symbol) == "thing"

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
                return f"(is_int {self._term(amount, scope, clause)[0]})"
            case f.Atom(name, arguments):
                symbol = Symbol("predicate", name, len(arguments))
                text = self._application(symbol, arguments, scope, clause)
                clause.signs.update((self.names[symbol], truth) for truth in truths)
                return text
            case f.Comparison(sign, left, right):
                (first, sort), (second, _) = (self._term(t, scope, clause) for t in (left, right))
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

    def _term(self, term: f.Term, scope: _Scope, clause: Clause) -> tuple[str, Sort]:
        """Its text and sort. A date is a whole count of days, made real to be calculated with."""
        sort: Sort
        match term:
            case f.Number() | f.Date():
                return _real(magnitude(term)), self.sorts.term(term, {})
            case f.Arithmetic(sign, left, right):
                first, one = self._term(left, scope, clause)
                second, other = self._term(right, scope, clause)
                return f"({sign} {first} {second})", "number" if one == other else "date"
            case f.Variable(name):
                text, sort = scope[name]
            case _:
                symbol = symbol_of(term)
                assert symbol
                arguments = term.arguments if isinstance(term, f.Function) else ()
                text = self._application(symbol, arguments, scope, clause)
                sort = self.sorts.result(symbol)
        return f"(to_real {text})" if sort == "date" else text, sort

    def _application(
        self, symbol: Symbol, arguments: tuple[f.Term, ...], scope: _Scope, clause: Clause
    ) -> str:
        name = self.names.setdefault(symbol, f"s{len(self.names)}")
        clause.symbols[name] = symbol
        if not self.is_name(symbol):
            clause.links.add(name)
        texts = []
        for argument in arguments:
            text, sort = self._term(argument, scope, clause)
            clause.numeric |= sort != "thing"
            texts.append(f"(to_int {text})" if sort == "date" else text)
        return f"({name} {' '.join(texts)})" if texts else name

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


def _real(value: Fraction) -> str:
    text = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return f"(- {text})" if value < 0 else text
