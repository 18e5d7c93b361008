"""Telling `floor(price(x))` from `floor(office)`: an operation is a function of numbers."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from code4logic.logic import formula as f
from code4logic.logic.names import OPERATION_NAMES
from code4logic.logic.sorts import Sort, Sorts
from code4logic.logic.walk import N, Symbol, children, rewrite, symbol_of, walk, with_children

MAX_PLACES = 20
_MARK = "\0"
"""While sorts are inferred, each use has a name of its own: this and a number follow the name."""


def may_be_operation(node: f.Node) -> bool:
    """Whether a function has the name of an operation, and arguments that it could take."""
    if not isinstance(node, f.Function) or node.name not in OPERATION_NAMES:
        return False
    match node.name, node.arguments:
        case "min" | "max", arguments:
            return len(arguments) > 1
        case _, (_, f.Number(places)):
            return abs(places) <= MAX_PLACES and places == int(places)
    return len(node.arguments) == 1


def with_evident_operations(node: N) -> N:
    """Those that the formula or term shows by itself. Any name in it may be that of a thing."""
    if not any(map(may_be_operation, walk(node))):
        return node
    names = [part for part in walk(node) if isinstance(part, f.Constant)]
    if isinstance(node, f.Formula):
        return with_operations([node], None, names)[0]  # type: ignore[return-value]
    (equation,) = with_operations([as_equation(node)], None, names)
    return children(equation)[0]  # type: ignore[return-value]


def as_equation(term: f.Term) -> f.Formula:
    """A formula that puts a term on its left, and says nothing of it."""
    return f.Comparison("=", term, f.Variable(" "))


def with_operations(
    formulas: Sequence[f.Formula], base: Sorts | None = None, things: Iterable[f.Term] = ()
) -> list[f.Formula]:
    """With each function that is used as an operation made one.

    A rounding needs a number. `min` and `max` need a number or date among their arguments or as
    their value, and no argument that is a thing: a name or variable that some other symbol takes.
    """
    done, numbers = list(formulas), count()

    def marked(node: f.Node) -> f.Node:
        if isinstance(node, f.Function) and may_be_operation(node):
            return f.Function(f"{node.name}{_MARK}{next(numbers)}", node.arguments)
        return node

    waiting = {
        i: rewrite(x, marked) for i, x in enumerate(done) if any(map(may_be_operation, walk(x)))
    }
    if not waiting:
        return done
    named = {*things, *(a for x in done for a in _placed(x) if isinstance(a, f.Constant))}
    others = Sorts((x for i, x in enumerate(done) if i not in waiting), base)
    while True:
        sorts, before = Sorts(waiting.values(), others), dict(waiting)
        for place, (i, formula) in enumerate(before.items()):
            if place not in sorts.clashes:
                resolver = _Resolver(sorts, base, {*named, *_placed(done[i])}, formula)
                waiting[i] = resolver.resolved(formula, {})
        if waiting == before:
            return [
                rewrite(waiting[i], _unmarked) if i in waiting else x for i, x in enumerate(done)
            ]


def _placed(formula: f.Formula) -> Iterable[f.Node]:
    symbols = (n for n in walk(formula) if symbol_of(n) and not may_be_operation(n))
    return (a for node in symbols for a in children(node) if isinstance(a, f.Constant | f.Variable))


def _unmarked(node: f.Node) -> f.Node:
    if isinstance(node, f.Function) and (name := node.name.partition(_MARK)[0]) in OPERATION_NAMES:
        return f.Function(name, node.arguments)
    return node


class _Resolver:
    def __init__(
        self, sorts: Sorts, base: Sorts | None, things: set[f.Node], formula: f.Formula
    ) -> None:
        self.sorts, self.base, self.things = sorts, base, things
        self.binders = iter(sorts.binders(formula))

    def resolved(self, node: N, scope: Mapping[str, Sort]) -> N:
        if isinstance(node, f.Binder):
            scope = {**scope, node.variable: next(self.binders)}
        new = with_children(node, [self.resolved(child, scope) for child in children(node)])
        if isinstance(node, f.Function) and _unmarked(node) != node and self._fits(node, scope):
            return f.Operation(node.name.partition(_MARK)[0], children(new))  # type: ignore[arg-type, return-value]
        return new

    def _fits(self, use: f.Function, scope: Mapping[str, Sort]) -> bool:
        sorts = [self.sorts.term(argument, scope) for argument in use.arguments]
        if not use.name.startswith(("min", "max")):
            return sorts[0] == "number"
        plain = [a for a, sort in zip(use.arguments, sorts, strict=True) if sort == "thing"]
        numeric = len(plain) < len(sorts) or self.sorts.term(use, scope) != "thing"
        return numeric and not any(map(self._is_thing, plain))

    def _is_thing(self, term: f.Term) -> bool:
        if (
            self.base
            and isinstance(term, f.Constant)
            and Symbol("constant", term.name) in self.base
        ):
            return True
        return term in self.things
