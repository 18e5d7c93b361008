"""One rule's conditions, said of the individuals that another rule is about."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from code4logic.logic import formula as f
from code4logic.logic.conditionals import Conditional
from code4logic.logic.walk import (
    Symbol,
    children,
    free_variables,
    signature,
    substitute,
    symbol_of,
    unused_name,
    walk,
)

_Applied = f.Atom | f.Function


@dataclass(frozen=True, eq=False)
class RulePart:
    """One thing that a statement concludes. An exemption may conclude nothing."""

    written: Conditional
    outcome: Symbol | None = None
    """That for which the statement is a requirement."""

    @cached_property
    def _required(self) -> list[f.Atom]:
        atoms = (c for c in self.written.conditions if isinstance(c, f.Atom))
        return [atom for atom in atoms if self.outcome and symbol_of(atom) == self.outcome]

    @cached_property
    def conditions(self) -> tuple[f.Formula, ...]:
        """Without the outcome of a requirement."""
        return tuple(c for c in self.written.conditions if c not in self._required)

    @cached_property
    def subjects(self) -> Sequence[_Applied]:
        """What it decides: `fee(x)` in `fee(x) = 2 * rate(x)`."""
        return self._required or list(_subjects(self.written.conclusion))

    @cached_property
    def about(self) -> frozenset[Symbol]:
        return frozenset(filter(None, map(symbol_of, self.subjects)))

    @cached_property
    def variables(self) -> frozenset[str]:
        return free_variables(self._whole)

    @cached_property
    def applied(self) -> list[_Applied]:
        """Its atoms and functions of its own variables, those with the most arguments first."""
        found = dict.fromkeys(n for n in walk(self._whole) if isinstance(n, _Applied))
        own = [n for n in found if n.arguments and free_variables(n) <= self.variables]
        return sorted(own, key=lambda node: -len(node.arguments))

    @property
    def _whole(self) -> f.Formula:
        return f.conjoin([*self.written.conditions, self.written.conclusion])


def _subjects(node: f.Node) -> Iterator[_Applied]:
    match node:
        case f.Atom() | f.Function():
            yield node
        case f.Comparison(_, left, right):
            sides = [right, left] if isinstance(right, f.Function) else [left, right]
            sides = [left] if isinstance(left, f.Function) else sides
            yield from [s for side in sides for s in _subjects(side)][:1]
        case f.Iff(left, right):
            defined = right if isinstance(right, f.Atom) and not isinstance(left, f.Atom) else left
            yield from _subjects(defined)
        case f.ForAll(name) | f.Exists(name) | f.Sum(name):
            yield from _subjects(substitute(children(node)[-1], {name: _INNER}))
        case _:
            for child in children(node):
                yield from _subjects(child)


_INNER = f.Variable("")
"""Stands in a subject for a variable that the conclusion itself binds."""


class Matching:
    """The terms of the `lower` part for which the variables of the `upper` one stand."""

    def __init__(self, upper: RulePart, lower: RulePart) -> None:
        self._upper, self._lower = upper, lower
        self._values: dict[str, f.Node] = {}
        self._equal: list[tuple[f.Node, f.Node]] = []
        if subjects := list(_alike(upper.subjects, lower.subjects)):
            self._unify(*subjects[0])
            return
        constants: list[tuple[f.Node, f.Node]] = []
        for pair in _alike(upper.applied, lower.applied):
            self._unify(*pair)
            constants += [
                (a, b)
                for a, b in self._equal
                if isinstance(b, f.Variable) and not free_variables(a)
            ]
            self._equal = []
        if not self._values:
            self._equal = list({own: (term, own) for term, own in reversed(constants)}.values())
        if not (self._values or self._equal):
            self._values = {name: f.Variable(name) for name in upper.variables & lower.variables}

    @property
    def unrelated(self) -> bool:
        """Both are about individuals, and nothing says that they are the same."""
        both = self._upper.variables and self._lower.variables
        return bool(both) and not (
            self._values or self._equal or self._upper.about & self._lower.about
        )

    def _unify(self, upper: f.Node, lower: f.Node) -> None:
        for a, b in zip(children(upper), children(lower), strict=True):
            if _INNER.name in free_variables(a) | free_variables(b):
                continue
            if isinstance(a, f.Variable) and a.name not in self._values:
                self._values[a.name] = b
            elif isinstance(a, f.Function) and symbol_of(a) == symbol_of(b):
                self._unify(a, b)
            elif not (_is_amount(a) and _is_amount(b)) and not self._is_value(a, b):
                self._equal.append((a, b))

    def _is_value(self, upper: f.Node, lower: f.Node) -> bool:
        return free_variables(upper) <= self._values.keys() and (
            substitute(upper, self._values) == lower
        )

    def said(self, conditions: Iterable[f.Formula]) -> f.Formula:
        """That the upper part's conditions hold for the lower one's individuals."""
        values, taken = dict(self._values), set(self._lower.variables)
        others = []
        for name in sorted(self._upper.variables - values.keys()):
            others.append(unused := unused_name(name, taken))
            taken.add(unused)
            values[name] = f.Variable(unused)
        values = {name: term for name, term in values.items() if term != f.Variable(name)}
        parts: list[f.Formula] = [
            f.Comparison("=", own, substitute(term, values))  # type: ignore[arg-type]
            for term, own in self._equal
        ]
        parts += [substitute(c, values) if values else c for c in conditions]
        whole = f.conjoin(parts)
        for name in reversed(others):
            whole = f.Exists(name, whole) if name in free_variables(whole) else whole
        return whole


def _is_amount(term: f.Node) -> bool:
    """In `Pay(x, 30)` and `Pay(x, 50)`, it is what the rules differ on, and no individual."""
    return isinstance(term, f.Calculation) or not (signature(term) or free_variables(term))


def _alike(
    upper: Sequence[_Applied], lower: Sequence[_Applied]
) -> Iterator[tuple[_Applied, _Applied]]:
    """Pairs with one symbol. Each is used once, and with its very twin if it has one."""
    left = list(lower)
    for node in upper:
        alike = [other for other in left if symbol_of(other) == symbol_of(node)]
        alike = [node] if node in alike else [other for other in alike if other not in upper]
        if alike:
            left.remove(alike[0])
            yield node, alike[0]
