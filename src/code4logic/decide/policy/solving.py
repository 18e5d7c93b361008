"""A world in a solver: once, or twice, so that two cases can be set against each other."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import cast

from code4logic.decide.policy.bearing import forcing
from code4logic.decide.policy.facts import Fact, alike
from code4logic.decide.policy.rules import Head
from code4logic.decide.policy.world import CaseWorld
from code4logic.logic import formula as f
from code4logic.logic.sorts import Sorts
from code4logic.logic.terms.arithmetic import MIDNIGHT, number_of
from code4logic.logic.walk import N, Symbol, close, rewrite, signature, symbol_of
from code4logic.reason.evidence.values import Value, literal
from code4logic.reason.smt.ground import GroundSolver, Workspace

Valuation = Callable[[f.Node], Value]

_USUAL_DAYS: tuple[tuple[f.Comparator, f.Date], ...] = (
    ("≥", f.Date(date(2020, 1, 1))),
    ("<", f.Date(date(2030, 1, 1))),
)
_PRIME = "\1"


def primed(node: N, changes: Callable[[f.Node], bool]) -> N:
    """With another symbol, of its own, for each part that `changes`."""

    def prime(part: f.Node) -> f.Node:
        if isinstance(part, Head) and symbol_of(part) and changes(part):
            return replace(part, name=part.name + _PRIME)
        return part

    return rewrite(node, prime)


def unprimed(node: N) -> N:
    def plain(part: f.Node) -> f.Node:
        if isinstance(part, Head):
            return replace(part, name=part.name.removesuffix(_PRIME))
        return part

    return rewrite(node, plain)


def applied(symbol: Symbol, arguments: Iterable[f.Node] | None = None) -> f.Node:
    """The symbol at these arguments, or else at variables."""
    variables = (f.Variable(f"x{i}") for i in range(symbol.arity))
    terms = tuple(
        t for t in (variables if arguments is None else arguments) if isinstance(t, f.Term)
    )
    if symbol.kind == "predicate":
        return f.Atom(symbol.name, terms)
    return f.Function(symbol.name, terms) if terms else f.Constant(symbol.name)


def same_sorts(symbols: Iterable[Symbol]) -> list[f.Formula]:
    """Formulas from which each primed symbol is seen to have the sorts of its original."""
    nodes = (applied(s) for s in symbols if s.arity or s.kind != "predicate")
    return [close(alike(node, primed(node, lambda part: True))) for node in nodes]


class Solved:
    def __init__(self, world: CaseWorld, workspace: Workspace, sorts: Sorts) -> None:
        self.world, self.solver = world, GroundSolver(workspace, sorts)
        self._given = 0

    def catch_up(self) -> None:
        """Call this outside any scope of the solver, once the world has met all that is needed."""
        self.world.complete()
        self._add(self.world.formulas[self._given :])
        self._given = len(self.world.formulas)
        self.solver.keep_apart(list(self.world.names))

    def _add(self, formulas: list[f.Formula]) -> None:
        self.solver.add(formulas)

    def as_term(self, term: f.Term, model: Valuation) -> f.Term | None:
        """Its value as a literal or a name. None for a thing that has no name."""
        value = model(term)
        if not isinstance(value, Fraction):
            return next((name for name in self.world.names if model(name) == value), None)
        sort = self.solver.sorts.term(term, {})
        if known := literal(value, sort):
            return known
        if sort in ("number", "thing"):
            return number_of(value)
        days, clock = divmod(value, 1)
        if sort == "time" and (known := literal(Fraction(clock), sort)):
            return f.Shift("+" if days > 0 else "-", known, number_of(abs(Fraction(days))), "days")
        start = f.TimeOfDay(MIDNIGHT - MIDNIGHT) if sort == "time" else f.DateTime(MIDNIGHT)
        return f.Shift("+", start, number_of(value), "days")

    def wishes(self, facts: Iterable[Fact]) -> Iterator[f.Formula]:
        """For a case such as a person would write: no outcomes, and round values from zero up."""
        yield from map(f.Not, (self.world.claims or {}).values())
        sorts = {
            fact.node: self.solver.sorts.term(fact.node, {})
            for fact in facts
            if isinstance(fact.node, f.Term)
        }
        zero, midnight = number_of(Fraction(0)), f.TimeOfDay(MIDNIGHT - MIDNIGHT)
        starts: Mapping[str, f.Term] = {"time": midnight, "datetime": f.DateTime(MIDNIGHT)}
        for term, sort in sorts.items():
            amount = f.Arithmetic("-", term, starts[sort]) if sort in starts else term
            if sort in ("number", "time"):
                yield f.Comparison("≥", amount, zero)
            if sort in ("date", "datetime"):
                yield from (f.Comparison(sign, term, day) for sign, day in _USUAL_DAYS)
            if sort == "time":
                yield f.Comparison("<", amount, number_of(Fraction(1)))
            for scale in (1440,) if sort in starts else (100, 1) if sort == "number" else ():
                yield f.IsWhole("whole", (f.Arithmetic("*", number_of(Fraction(scale)), amount),))


class Twins(Solved):
    """Each symbol but a name has a second copy, which is under the same rules."""

    def __init__(self, world: CaseWorld, workspace: Workspace, sorts: Sorts) -> None:
        super().__init__(world, workspace, sorts)
        self._known: set[Symbol] = set()
        self._seconds: dict[f.Node, f.Node] = {}

    def second(self, node: N) -> N:
        if node not in self._seconds:
            self._learn([node])
            self._seconds[node] = self._copy(node)
        return cast(N, self._seconds[node])

    def agreement(self, facts: Iterable[Fact]) -> dict[Fact, f.Formula]:
        """For each fact that a case may give: both give it alike, unless a rule decides it."""
        return {
            fact: f.disjoin([forced, self._copy(forced), alike(fact.node, self.second(fact.node))])
            for fact, forced in forcing(self.world, facts).items()
            if not (fact.closed or fact.unnamed)
        }

    def _copy(self, node: N) -> N:
        return primed(node, lambda part: not self.world.is_name(part))

    def _learn(self, nodes: Sequence[f.Node]) -> None:
        new = [symbol for symbol in signature(*nodes) if symbol not in self._known]
        self._known.update(new)
        if likenesses := same_sorts(new):
            formulas = [node for node in nodes if isinstance(node, f.Formula)]
            self.solver.learn_sorts([*formulas, *likenesses])

    def _add(self, formulas: list[f.Formula]) -> None:
        self._learn(formulas)
        self.solver.add([*formulas, *map(self._copy, formulas)])
