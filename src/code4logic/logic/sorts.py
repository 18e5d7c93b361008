"""Which argument places, functions and variables are numbers or dates, inferred from use.

What meets a date is a date, and so is what a length of time is added to. A date that meets a
`DateTime`, or is moved by hours, is a `datetime`. What meets a time of day is a `time`. What meets
a number, an order or a sum is a number. All else is a thing.

>>> from code4logic.logic.syntax.parser import parse
>>> sorts = infer_sorts([parse("∀x ∀n (Aged(x, n) ∧ n > 65 → Senior(x))")])
>>> sorts.arguments(Symbol("predicate", "Aged", 2))
('thing', 'number')
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal, TypeAlias

from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.durations import is_length_of_time
from code4logic.logic.sort_rules import (
    MOVED,
    NOUNS,
    NUMBERS,
    Signatures,
    allows,
    signatures_of,
    sort_clash,
    within_day,
)
from code4logic.logic.units import kind_of
from code4logic.logic.walk import Symbol, children, symbol_of

Sort: TypeAlias = Literal["thing", "number", "date", "datetime", "time"]
_Place: TypeAlias = tuple[str, str, int, int]
"""A symbol's kind, name and arity, and an argument's index or `_RESULT`."""
_Sum: TypeAlias = tuple[int, f.Node, tuple[Hashable, Hashable, Hashable], Signatures]

DATED: frozenset[Sort] = frozenset({"date", "datetime", "time"})
BY_ZERO = Symbol("function", "\0/", 1)
"""What a number gives when it is divided by zero. No formula can speak of it."""

_RESULT = -1
_LITERALS: dict[type, Sort] = {
    f.Number: "number",
    f.Amount: "number",
    f.Date: "date",
    f.DateTime: "datetime",
    f.TimeOfDay: "time",
}


class Sorts:
    """The sorts in some formulas, and in those of `base`.

    `clashes` has a message for the index of each formula that does not fit the earlier ones.
    """

    def __init__(self, formulas: Iterable[f.Formula], base: Sorts | None = None) -> None:
        self.clashes: dict[int, str] = {}
        self._links: dict[Hashable, Hashable] = dict(base._links) if base else {}
        self._ordered: list[Hashable] = list(base._ordered) if base else []
        self._sums: list[_Sum] = [(0, *s[1:]) for s in base._sums] if base else []
        self._binders: dict[f.Formula, list[Hashable]] = dict(base._binders) if base else {}
        self._places: set[_Place] = set(base._places) if base else set()
        self._ties: list[tuple[Hashable, Hashable]] = list(base._ties) if base else []
        """Slots that pass on a time of day to each other, if both are dates."""
        self._timed: list[Hashable] = list(base._timed) if base else []
        self._counted: list[tuple[int, f.Sum, Hashable]] = []
        self._undo: list[tuple[Hashable, Hashable | None]] = []
        for index, formula in enumerate(formulas):
            self._add(index, formula)
        carried = self._carried_over(base) if base else None
        self._numeric: dict[Hashable, Sort] = self._with_defaults() if carried is None else carried

    def __contains__(self, symbol: Symbol) -> bool:
        return (symbol.kind, symbol.name, symbol.arity, _RESULT) in self._places

    def arguments(self, symbol: Symbol) -> tuple[Sort, ...]:
        key = (symbol.kind, symbol.name, symbol.arity)
        return tuple(self._numeric.get((*key, i), "thing") for i in range(symbol.arity))

    def result(self, symbol: Symbol) -> Sort:
        """The sort of a constant, or of a function's value."""
        return self._numeric.get((symbol.kind, symbol.name, symbol.arity, _RESULT), "thing")

    def binders(self, formula: f.Formula) -> tuple[Sort, ...]:
        """The sort of each quantifier's or sum's variable, in the order of `walk`."""
        slots = self._binders.get(formula)
        if slots is None:
            return infer_sorts([formula], self).binders(formula)
        return tuple(self._numeric.get(slot, "thing") for slot in slots)

    def term(self, term: f.Term, variables: Mapping[str, Sort]) -> Sort:
        """The sort of a term, given those of the variables in scope."""
        match term:
            case f.Variable(name):
                return variables.get(name, "thing")
            case f.Constant(name):
                return self.result(Symbol("constant", name))
            case f.Function(name, arguments):
                return self.result(Symbol("function", name, len(arguments)))
            case f.Arithmetic("+" | "-", left, right):
                one, other = self.term(left, variables), self.term(right, variables)
                if one in ("number", "thing"):
                    return "number" if other == "thing" else other
                return one if other in ("number", "thing") else "number"
            case f.Shift(_, start, _, unit):
                sort = self.term(start, variables)
                return "datetime" if sort == "date" and within_day(unit) else sort
            case f.Operation("min" | "max", arguments):
                sorts = [self.term(argument, variables) for argument in arguments]
                known = (sort for sort in sorts if sort != "thing")
                return "datetime" if "datetime" in sorts else next(known, "number")
        return _LITERALS.get(type(term), "number")

    def keeps(self, base: Sorts) -> bool:
        """Whether every symbol of `base` has the same sorts here."""
        slots = (self._numeric.keys() | base._numeric.keys()) & base._places
        return all(self._numeric.get(slot) == base._numeric.get(slot) for slot in slots)

    def _add(self, index: int, formula: f.Formula) -> None:
        if formula in self._binders:
            return
        self._undo.clear()
        lists: tuple[list[Any], ...] = (
            self._ordered,
            self._sums,
            self._ties,
            self._timed,
            self._counted,
        )
        lengths = [len(notes) for notes in lists]
        binders: list[Hashable] = []
        try:
            self._visit(formula, {}, binders, index)
            self._propagate(self._sums[lengths[1] :], None)
        except InputError as clash:
            self.clashes[index] = str(clash)
            for notes, length in zip(lists, lengths, strict=True):
                del notes[length:]
            for slot, link in reversed(self._undo):
                if link is None:
                    del self._links[slot]
                else:
                    self._links[slot] = link
        else:
            self._binders[formula] = binders

    def _visit(
        self,
        node: f.Node,
        scope: dict[str, Hashable],
        binders: list[Hashable],
        index: int,
        timed: bool = False,
    ) -> Hashable:
        """Record what a node requires, and return the slot for its value.

        It is `timed` if it is compared with a length of time, or divided by one.
        """
        match node:
            case f.Variable(name):
                return scope.get(name, ("free", len(self._binders), name))
            case f.ForAll(name) | f.Exists(name) | f.Sum(name):
                binders.append(object())
                scope = scope | {name: binders[-1]}
        parts = children(node)
        measures = isinstance(node, f.Comparison) or getattr(node, "operator", None) == "/"
        lengths = measures and any(map(is_length_of_time, parts))
        slots = [self._visit(child, scope, binders, index, lengths) for child in parts]
        if symbol := symbol_of(node):
            places = [(symbol.kind, symbol.name, symbol.arity, i) for i in range(-1, len(slots))]
            self._places.update(places)
            for place, slot in zip(places[1:], slots, strict=True):
                self._join(place, slot, node)
            return places[0]
        if isinstance(node, f.Comparison):
            self._join(slots[0], slots[1], node)
            if node.operator not in "=≠":
                self._ordered.append(slots[0])
        elif isinstance(node, f.IsWhole):
            self._join(slots[0], "number", node)
        elif isinstance(node, f.Sum):
            self._counted.append((index, node, scope[node.variable]))
        return self._value(node, slots, index, timed) if isinstance(node, f.Term) else None

    def _value(self, term: f.Term, slots: list[Hashable], index: int, timed: bool) -> Hashable:
        """The slot for a term that is no symbol or variable, given those of its parts."""
        value = object()
        match term:
            case f.DateTime():
                self._join(value, "date", term)
                self._timed.append(value)
            case f.Arithmetic() | f.Shift():
                if isinstance(term, f.Arithmetic):
                    signatures, length = signatures_of(term, timed), term.right
                    unit = length.unit if isinstance(length, f.Amount) else ""
                else:
                    unit = term.unit
                    signatures = MOVED if kind_of(unit) == "time" else MOVED[:1]
                self._sums.append((index, term, (slots[0], slots[1], value), signatures))
                self._ties += [(slot, value) for slot in slots]
                self._timed += [value] * within_day(unit)
                if term.operator == "/":
                    for place in (_RESULT, 0):
                        self._join((BY_ZERO.kind, BY_ZERO.name, 1, place), "number", term)
            case f.Operation("min" | "max"):
                for slot in slots:
                    self._join(value, slot, term)
                self._ordered.append(value)
            case f.Operation() | f.Sum() | f.Summand():
                for slot in filter(None, slots):
                    self._join(slot, "number", term)
                return "number"
            case _:
                return _LITERALS[type(term)]
        return value

    def _root(self, slot: Hashable) -> Hashable:
        path = []
        while slot in self._links:
            path.append(slot)
            slot = self._links[slot]
        for step in path[:-1]:
            self._link(step, slot)
        return slot

    def _link(self, slot: Hashable, target: Hashable) -> None:
        self._undo.append((slot, self._links.get(slot)))
        self._links[slot] = target

    def _join(self, a: Hashable, b: Hashable, where: f.Node) -> None:
        self._ties.append((a, b))
        a, b = self._root(a), self._root(b)
        if a == b:
            return
        if isinstance(a, str) and isinstance(b, str):
            raise sort_clash(where, (a, b))
        self._link(*((b, a) if isinstance(a, str) else (a, b)))

    def _propagate(self, sums: list[_Sum], late: dict[int, str] | None) -> None:
        """Settle each sum that has one reading left; with `late`, give the rest their default."""
        guess = False
        while sums:
            waiting = []
            if guess:  # a sum whose default is no number has a reason for that
                sums = sorted(sums, key=lambda entry: entry[3][0] == NUMBERS[0])
            for entry in sums:
                index, node, slots, signatures = entry
                roots = [self._root(slot) for slot in slots]
                fitting = [
                    signature
                    for signature in signatures
                    if all(allows(*pair, roots, signature) for pair in enumerate(roots))
                ]
                if not fitting:
                    if late is None:
                        raise sort_clash(node, roots)
                    late.setdefault(index, str(sort_clash(node, roots)))
                elif len(fitting) == 1 or guess:
                    for slot, sort in zip(slots, fitting[0], strict=True):
                        self._join(slot, sort, node)
                else:
                    waiting.append(entry)
            guess = len(waiting) == len(sums)
            if guess and late is None:
                return
            sums = waiting

    def _carried_over(self, base: Sorts) -> dict[Hashable, Sort] | None:
        """As `_with_defaults`, where the new formulas only use the base's symbols as it does."""
        if self.clashes or base.clashes or self._counted:
            return None
        if len(self._sums) > len(base._sums) or len(self._timed) > len(base._timed):
            return None
        tied: dict[Hashable, list[Hashable]] = {}
        for a, b in self._ties[len(base._ties) :]:
            tied.setdefault(a, []).append(b)
            tied.setdefault(b, []).append(a)
        found: dict[Hashable, Any] = {
            slot: slot if isinstance(slot, str) else base._numeric.get(slot, "thing")
            for slot in tied
            if isinstance(slot, str) or slot in base._places or slot in base._links
        }
        for slot in (queue := list(found)):
            for other in tied[slot]:
                queue += [other] * (other not in found)
                if found.setdefault(other, found[slot]) != found[slot]:
                    return None
        if any(found.get(slot, "thing") == "thing" for slot in self._ordered[len(base._ordered) :]):
            return None
        new = ((slot, sort) for slot, sort in found.items() if sort not in ("thing", slot))
        return base._numeric | dict(new)

    def _with_defaults(self) -> dict[Hashable, Sort]:
        """Every slot that is not a thing. Defaults stay out of the links, so a date may follow."""
        if not (self._ordered or self._sums or NOUNS.keys() & self._links.values()):
            return {}
        links = dict(self._links)
        self._propagate(self._sums, self.clashes)
        for slot in self._ordered:
            if not isinstance(root := self._root(slot), str):
                self._link(root, "number")
        roots = {slot: self._root(slot) for slot in list(self._links)}
        self._links = links
        self._undo.clear()
        sorts: dict[Hashable, Any] = {s: root for s, root in roots.items() if isinstance(root, str)}
        for index, sum_, slot in self._counted:
            if slot in sorts:
                message = f"{sum_.variable} ranges over individuals, and is no number or date"
                self.clashes.setdefault(index, f"{message}, in {sum_}")
        return sorts | dict.fromkeys(self._with_times(sorts), "datetime") if self._timed else sorts

    def _with_times(self, sorts: Mapping[Hashable, Sort]) -> set[Hashable]:
        """The dates that need not be whole days."""
        tied: dict[Hashable, list[Hashable]] = {}
        for a, b in self._ties:
            if sorts.get(a) == "date" == sorts.get(b):
                tied.setdefault(a, []).append(b)
                tied.setdefault(b, []).append(a)
        reached = [slot for slot in self._timed if sorts.get(slot) == "date"]
        for slot in reached:
            reached += tied.pop(slot, ())
        return set(reached)


def infer_sorts(formulas: Iterable[f.Formula], base: Sorts | None = None) -> Sorts:
    """The sorts in these formulas. A clash is an `InputError` that names the symbol."""
    sorts = Sorts(formulas, base)
    for message in sorts.clashes.values():
        raise InputError(message)
    return sorts
