"""Whether a formula is true in a finite structure. No solver is involved."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from code4logic.errors import Code4LogicError
from code4logic.logic import formula as f
from code4logic.logic.sorts import BY_ZERO, Sort, Sorts
from code4logic.logic.terms.arithmetic import as_step, magnitude
from code4logic.logic.walk import N, Symbol, children, free_variables, walk, with_children
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.values import OPERATIONS, Value

Arguments: TypeAlias = tuple[Value, ...]
_Scope: TypeAlias = dict[str, Value]


class Undecided(Code4LogicError):
    """The formula calculates with a variable over all numbers, so no finite check settles it."""


@dataclass(frozen=True, slots=True)
class Table:
    """A symbol's meaning: `default`, but for the arguments in `rows`."""

    rows: Mapping[Arguments, Value]
    default: Value = False


class Cell(NamedTuple):
    """A symbol's value at some arguments. With no row: at all, or at all that remain."""

    symbol: Symbol
    row: Arguments | None
    value: Value
    remaining: bool = False


class Evaluator:
    def __init__(
        self,
        individuals: Sequence[str],
        tables: Mapping[Symbol, Table],
        sorts: Sorts,
        deadline: Deadline,
    ) -> None:
        self.individuals = individuals
        self.sorts = sorts
        self.deadline = deadline
        self._tables = {(s.kind, s.name, s.arity): table for s, table in tables.items()}
        self._indexes: dict[tuple[str, int], dict[int, dict[Value, list[Arguments]]]] = {}
        self._prepared: dict[int, tuple[f.Formula, f.Formula]] = {}
        self._ranges: dict[int, Sort] = {}

    def change(self, symbol: Symbol, table: Table) -> None:
        self._tables[symbol.kind, symbol.name, symbol.arity] = table
        self._indexes.pop((symbol.name, symbol.arity), None)

    def holds(self, formula: f.Formula) -> bool:
        """For a formula without free variables."""
        if id(formula) not in self._prepared:
            binders = self.sorts.binders(formula)
            numeric = any(sort != "thing" for sort in binders)
            copy = self._with_ranges(formula, iter(binders)) if numeric else formula
            self._prepared[id(formula)] = (formula, copy)
        return self._truth(self._prepared[id(formula)][1], {})

    def _with_ranges(self, node: N, binders: Iterator[Sort]) -> N:
        """A copy in which each quantifier is an object of its own, with its sort noted."""
        sort = next(binders) if isinstance(node, f.Binder) else None
        parts = [self._with_ranges(part, binders) for part in children(node)]
        copy = with_children(node, parts)
        if sort:
            self._ranges[id(copy)] = sort
        return copy

    def _truth(self, formula: f.Formula, scope: _Scope) -> bool:
        match formula:
            case f.IsWhole(_, (amount,)):
                return Fraction(self._value(amount, scope)).denominator == 1
            case f.Atom(name, arguments):
                table = self._tables.get(("predicate", name, len(arguments)))
                row = tuple([self._value(argument, scope) for argument in arguments])
                return bool(table and table.rows.get(row, table.default))
            case f.Not(body):
                return not self._truth(body, scope)
            case f.And(parts) | f.Or(parts):
                deciding = isinstance(formula, f.Or)
                for part in parts:
                    if self._truth(part, scope) == deciding:
                        return deciding
                return not deciding
            case f.Implies(premise, conclusion):
                return not self._truth(premise, scope) or self._truth(conclusion, scope)
            case f.Iff(left, right) | f.Xor(left, right):
                same = self._truth(left, scope) == self._truth(right, scope)
                return same == isinstance(formula, f.Iff)
            case f.Comparison(sign, first, second):
                return bool(OPERATIONS[sign](self._value(first, scope), self._value(second, scope)))
            case f.Truth(value):
                return value
        return self._quantified(formula, scope)

    def _quantified(self, formula: f.ForAll | f.Exists, scope: _Scope) -> bool:
        self.deadline.check()
        name, body, deciding = formula.variable, formula.body, isinstance(formula, f.Exists)
        scope = {other: value for other, value in scope.items() if other != name}
        sort = self._ranges.get(id(formula), "thing")
        values: Iterable[Value] | None = self._guard(name, body, deciding, scope)
        if values is None:
            values = self.individuals if sort == "thing" else self._samples(body, sort, scope)
        for scope[name] in values:
            if self._truth(body, scope) == deciding:
                return deciding
        return not deciding

    def _value(self, term: f.Term, scope: _Scope) -> Value:
        match term:
            case f.Variable(name):
                return scope[name]
            case f.Constant() | f.Function():
                pass
            case f.Summand(condition, part):
                return self._value(part, scope) if self._truth(condition, scope) else Fraction(0)
            case f.Amount() | f.Sum():
                raise Undecided(f"{term} depends on the theory that it stands in")
            case f.Arithmetic() | f.Operation() | f.Shift():
                sign, left, right = as_step(term)
                first, second = self._value(left, scope), self._value(right, scope)
                if sign == "/" and not second:
                    unknown = self._tables.get((BY_ZERO.kind, BY_ZERO.name, 1), Table({}, second))
                    return unknown.rows.get((first,), unknown.default)
                return Fraction(OPERATIONS[sign](first, second))
            case _:
                return magnitude(term)
        arguments = term.arguments if isinstance(term, f.Function) else ()
        table = self._tables.get(
            ("function" if arguments else "constant", term.name, len(arguments))
        )
        if table is None:
            return self.individuals[0] if self.sorts.term(term, {}) == "thing" else Fraction(0)
        return table.rows.get(tuple([self._value(a, scope) for a in arguments]), table.default)

    def _guard(
        self, name: str, formula: f.Formula, truth: bool, scope: _Scope
    ) -> Collection[Value] | None:
        """Values outside which the variable cannot give the formula this truth, if there are such.

        This makes a rule cost as much as the facts that it matches, not a power of the domain.
        """
        signed: list[tuple[f.Formula, bool]]
        match formula:
            case f.Atom() if not isinstance(formula, f.IsWhole):
                return self._matches(name, formula, truth, scope)
            case f.Comparison(sign, left, right) if sign == ("=" if truth else "≠"):
                for one, other in ((left, right), (right, left)):
                    if one == f.Variable(name) and free_variables(other) <= scope.keys():
                        return [self._value(other, scope)]
                return None
            case f.Not(body):
                return self._guard(name, body, not truth, scope)
            case f.ForAll(inner, body) | f.Exists(inner, body) if inner != name:
                scope = {other: value for other, value in scope.items() if other != inner}
                return self._guard(name, body, truth, scope)
            case f.And(parts) | f.Or(parts):
                signed, all_needed = (
                    [(p, truth) for p in parts],
                    isinstance(formula, f.And) == truth,
                )
            case f.Implies(premise, conclusion):
                signed, all_needed = [(premise, not truth), (conclusion, truth)], not truth
            case _:
                return None
        found = [self._guard(name, part, wanted, scope) for part, wanted in signed]
        bounds = [values for values in found if values is not None]
        if all_needed:
            return min(bounds, key=len, default=None)
        return {v for values in bounds for v in values} if len(bounds) == len(found) else None

    def _matches(
        self, name: str, atom: f.Atom, truth: bool, scope: _Scope
    ) -> Collection[Value] | None:
        arity = len(atom.arguments)
        table = self._tables.get(("predicate", atom.name, arity), Table({}))
        if table.default == truth or f.Variable(name) not in atom.arguments:
            return None
        place = atom.arguments.index(f.Variable(name))
        for i, argument in enumerate(atom.arguments):
            if isinstance(argument, f.Variable) and argument.name in scope:
                indexes = self._indexes.setdefault((atom.name, arity), {})
                if i not in indexes:
                    indexes[i] = {}
                    for row in table.rows:
                        indexes[i].setdefault(row[i], []).append(row)
                return {row[place] for row in indexes[i].get(scope[argument.name], ())}
        return {row[place] for row in table.rows}

    def _samples(self, body: f.Formula, sort: Sort, scope: _Scope) -> Iterator[Value]:
        """Each number in sight, and one from each gap. Order alone cannot tell others apart."""
        seen: set[Value] = {Fraction(0), *scope.values()}
        seen.update(magnitude(n) for n in walk(body) if isinstance(n, f.Magnitude))
        for table in self._tables.values():
            seen.update([table.default], table.rows.values(), *table.rows)
        points = sorted(value for value in seen if isinstance(value, Fraction))
        if sort == "date":
            yield from {Fraction(int(point) + step) for point in points for step in range(-2, 3)}
        else:
            yield from (*points, points[0] - 1, points[-1] + 1)
            yield from ((low + high) / 2 for low, high in pairwise(points))
        if any(isinstance(node, f.Calculation) for node in walk(body)):
            raise Undecided(f"no finite check settles {body}")
