"""Which argument places, functions and variables are numbers or dates, inferred from use.

What meets a date is a date. What meets a number, an order or a sum is a number. All else is a
thing.

>>> from code4logic.logic.syntax.parser import parse
>>> sorts = infer_sorts([parse("∀x ∀n (Aged(x, n) ∧ n > 65 → Senior(x))")])
>>> sorts.arguments(Symbol("predicate", "Aged", 2))
('thing', 'number')
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Literal, TypeAlias

from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.walk import Symbol, children, signature, symbol_of

Sort: TypeAlias = Literal["thing", "number", "date"]
_Place: TypeAlias = tuple[str, str, int, int]
"""A symbol's kind, name and arity, and an argument's index or `_RESULT`."""
_Sum: TypeAlias = tuple[int, f.Arithmetic, tuple[Hashable, Hashable, Hashable]]

_RESULT = -1
_SIGNATURES = {  # left, right and result; the first that fits is the default
    "+": (("number", "number", "number"), ("date", "number", "date"), ("number", "date", "date")),
    "-": (("number", "number", "number"), ("date", "number", "date"), ("date", "date", "number")),
    "*": (("number", "number", "number"),),
}


class Sorts:
    """The sorts in some formulas, and in those of `base`.

    `clashes` has a message for the index of each formula that does not fit the earlier ones.
    """

    def __init__(self, formulas: Iterable[f.Formula], base: Sorts | None = None) -> None:
        self.clashes: dict[int, str] = {}
        self._links: dict[Hashable, Hashable] = dict(base._links) if base else {}
        self._ordered: list[Hashable] = list(base._ordered) if base else []
        self._sums: list[_Sum] = [(0, s[1], s[2]) for s in base._sums] if base else []
        self._binders: dict[f.Formula, list[Hashable]] = dict(base._binders) if base else {}
        self._places: set[_Place] = set(base._places) if base else set()
        self._undo: list[tuple[Hashable, Hashable | None]] = []
        for index, formula in enumerate(formulas):
            self._add(index, formula)
        self._numeric = self._with_defaults()

    def arguments(self, symbol: Symbol) -> tuple[Sort, ...]:
        key = (symbol.kind, symbol.name, symbol.arity)
        return tuple(self._numeric.get((*key, i), "thing") for i in range(symbol.arity))

    def result(self, symbol: Symbol) -> Sort:
        """The sort of a constant, or of a function's value."""
        return self._numeric.get((symbol.kind, symbol.name, symbol.arity, _RESULT), "thing")

    def binders(self, formula: f.Formula) -> tuple[Sort, ...]:
        """The sort of each quantifier's variable, in the order of `walk`."""
        slots = self._binders.get(formula)
        if slots is None:
            return infer_sorts([formula], self).binders(formula)
        return tuple(self._numeric.get(slot, "thing") for slot in slots)

    def term(self, term: f.Term, variables: Mapping[str, Sort]) -> Sort:
        """The sort of a term, given those of the variables in scope."""
        match term:
            case f.Variable(name):
                return variables.get(name, "thing")
            case f.Number():
                return "number"
            case f.Date():
                return "date"
            case f.Arithmetic(_, left, right):
                mixed = self.term(left, variables) != self.term(right, variables)
                return "date" if mixed else "number"
            case f.Constant(name):
                return self.result(Symbol("constant", name))
        return self.result(Symbol("function", term.name, len(term.arguments)))

    def keeps(self, base: Sorts) -> bool:
        """Whether every symbol of `base` has the same sorts here."""
        slots = (self._numeric.keys() | base._numeric.keys()) & base._places
        return all(self._numeric.get(slot) == base._numeric.get(slot) for slot in slots)

    def _add(self, index: int, formula: f.Formula) -> None:
        if formula in self._binders:
            return
        self._undo.clear()
        ordered, sums = len(self._ordered), len(self._sums)
        binders: list[Hashable] = []
        try:
            self._visit(formula, {}, binders, index)
            self._propagate(self._sums[sums:], None)
        except InputError as clash:
            self.clashes[index] = str(clash)
            del self._ordered[ordered:], self._sums[sums:]
            for slot, link in reversed(self._undo):
                if link is None:
                    del self._links[slot]
                else:
                    self._links[slot] = link
        else:
            self._binders[formula] = binders

    def _visit(
        self, node: f.Node, scope: dict[str, Hashable], binders: list[Hashable], index: int
    ) -> Hashable:
        """Record what a node requires, and return the slot for its value."""
        match node:
            case f.Variable(name):
                return scope.get(name, ("free", len(self._binders), name))
            case f.Number():
                return "number"
            case f.Date():
                return "date"
            case f.ForAll(name, body) | f.Exists(name, body):
                binders.append(object())
                return self._visit(body, scope | {name: binders[-1]}, binders, index)
        slots = [self._visit(child, scope, binders, index) for child in children(node)]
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
        elif isinstance(node, f.Arithmetic):
            self._sums.append((index, node, (slots[0], slots[1], value := object())))
            return value
        return None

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
        a, b = self._root(a), self._root(b)
        if a == b:
            return
        if isinstance(a, str) and isinstance(b, str):
            raise _clash(where)
        self._link(*((b, a) if isinstance(a, str) else (a, b)))

    def _propagate(self, sums: list[_Sum], late: dict[int, str] | None) -> None:
        """Settle each sum that has one reading left; with `late`, give the rest their default."""
        guess = False
        while sums:
            waiting = []
            for entry in sums:
                index, node, slots = entry
                roots = [self._root(slot) for slot in slots]
                fitting = [
                    signature
                    for signature in _SIGNATURES[node.operator]
                    if all(_allows(*pair, roots, signature) for pair in enumerate(roots))
                ]
                if not fitting:
                    if late is None:
                        raise _clash(node)
                    late.setdefault(index, str(_clash(node)))
                elif len(fitting) == 1 or guess:
                    for slot, sort in zip(slots, fitting[0], strict=True):
                        self._join(slot, sort, node)
                else:
                    waiting.append(entry)
            guess = len(waiting) == len(sums)
            if guess and late is None:
                return
            sums = waiting

    def _with_defaults(self) -> dict[Hashable, Sort]:
        """Every slot that is not a thing. Defaults stay out of the links, so a date may follow."""
        if not (self._ordered or self._sums or {"number", "date"} & set(self._links.values())):
            return {}
        links = dict(self._links)
        self._propagate(self._sums, self.clashes)
        for slot in self._ordered:
            if not isinstance(root := self._root(slot), str):
                self._link(root, "number")
        roots = {slot: self._root(slot) for slot in list(self._links)}
        self._links = links
        self._undo.clear()
        return {
            slot: "date" if root == "date" else "number"
            for slot, root in roots.items()
            if isinstance(root, str)
        }


def infer_sorts(formulas: Iterable[f.Formula], base: Sorts | None = None) -> Sorts:
    """The sorts in these formulas. A clash is an `InputError` that names the symbol."""
    sorts = Sorts(formulas, base)
    for message in sorts.clashes.values():
        raise InputError(message)
    return sorts


def _allows(i: int, root: Hashable, roots: list[Hashable], signature: tuple[str, ...]) -> bool:
    wanted = root if isinstance(root, str) else signature[roots.index(root)]
    return signature[i] == wanted


def _clash(where: f.Node) -> InputError:
    name = next((symbol.name for symbol in signature(where)), None)
    if name is None:
        return InputError(f"a number and a date do not fit together in {where}")
    return InputError(f"{name} is used both with a number and with a date, in {where}")
