"""One formula's amounts as plain numbers, each in the unit of what it meets.

The terms that are compared or added form a group, which is counted in one unit. A factor, a
divisor and an argument each start a group of their own.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.durations import is_length_of_time
from code4logic.logic.sorts import DATED, Sort, Sorts
from code4logic.logic.terms.arithmetic import magnitude, number_of, scaled
from code4logic.logic.terms.factors import (
    Factor,
    carriers,
    converts_by_hand,
    doubtful_units,
    factors,
    is_money,
    is_rate,
    with_factors,
)
from code4logic.logic.terms.ledger import Ledger
from code4logic.logic.terms.operations import may_be_operation
from code4logic.logic.units import (
    FRACTION,
    convert_exactly,
    converts,
    counted_per,
    is_duration,
    kind_of,
)
from code4logic.logic.walk import N, children, free_variables, symbol_of, walk, with_children

_Scope: TypeAlias = Mapping[str, int]
"""For each variable, the `id` of its binder."""

_MIRRORED: dict[str, Any] = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}


class Pass(Enum):
    """All formulas go through one pass before any goes through the next."""

    TIE = auto()
    NOTE = auto()
    """The units that places have already, for their neighbours to prefer."""
    ADOPT = auto()
    """A place with no unit takes that of the first amount that it meets."""
    DAYS = auto()
    """One that still has none, and is a span between dates, is counted in days."""
    WRITE = auto()


class _Group(NamedTuple):
    hub: Hashable
    """A place that all the groups of one comparison are near."""
    unit: str | None = None
    named: object = None
    """What has that unit, for a message."""
    moves: bool = False
    """It is how far a date is moved."""
    alone: bool = True
    """Nothing is added in it."""


def shown(part: object) -> str:
    """A part of a formula, with its variables as the whole has them."""
    return (
        f.Printable.printer(part, free_variables(part)) if isinstance(part, f.Node) else str(part)
    )


class Converter:
    def __init__(self, formula: f.Formula, sorts: Sorts, ledger: Ledger) -> None:
        self.formula, self.sorts, self.ledger = formula, sorts, ledger
        binders = (id(node) for node in walk(formula) if isinstance(node, f.Binder))
        self._binders = dict(zip(binders, sorts.binders(formula), strict=True))
        self._places: dict[Hashable, object] = {}
        self._late: list[Hashable] = []
        """Where a place gets its unit only after an earlier formula was converted without it."""
        self._pass = Pass.TIE
        self.unit: str | None = None
        """Of the formula's last comparison."""
        self.unlike: list[tuple[object, str, object, str]] = []
        """Two measures that are compared as they stand, with their units, which do not convert."""
        self.mixed: list[tuple[object, object]] = []
        """Two units that meet in a product, where it is not known which is meant."""
        self.assumed: list[tuple[object, str]] = []
        """A measure that takes the unit of a neighbour in a product."""

    def run(self, pass_: Pass) -> f.Formula:
        """The last pass gives the formula converted, or raises `InputError`."""
        self._pass = pass_
        if pass_ is Pass.WRITE:
            self.mixed += filter(None, map(self.ledger.misfit, self._late))
        return self._node(self.formula, {}, _Group(None))

    def _node(self, node: N, scope: _Scope, group: _Group) -> N:
        """A formula, or a term whose value needs no converting."""
        if isinstance(node, f.Comparison):
            return self._comparison(node, scope)  # type: ignore[return-value]
        if isinstance(node, f.Binder):
            scope = {**scope, node.variable: id(node)}
        if symbol := symbol_of(node):
            if self._pass is not Pass.TIE and all(map(self._is_name, children(node))):
                return node
            places = [((symbol, i), part) for i, part in enumerate(children(node))]
            parts = [self._group([part], scope, at, at, node)[0][0] for at, part in places]  # type: ignore[list-item]
            return with_children(node, parts)
        if isinstance(node, f.Arithmetic | f.Shift) and self._sort(node, scope) in DATED:
            return self._moved(node, scope)  # type: ignore[return-value]
        return with_children(node, [self._node(part, scope, group) for part in children(node)])

    def _comparison(self, node: f.Comparison, scope: _Scope) -> f.Formula:
        """`a - b ≥ 6 months` is `a ≥ b + 6 months`, since months differ in length."""
        sign, hub = node.operator, self._place(id(node))
        for span, length in ((node.left, node.right), (node.right, node.left)):
            timed = is_length_of_time(length)
            if self._is_span(span, scope) and (timed or (symbol_of(length) and sign not in "=≠")):
                end, start = (self._node(part, scope, _Group(hub)) for part in children(span))
                (count,), self.unit = self._group([length], scope, hub, moves=True)
                if shift := self._shift("+", start, count, self.unit, length):  # type: ignore[arg-type]
                    return f.Comparison(sign, end, shift)  # type: ignore[arg-type]
                return f.Comparison(sign, f.Arithmetic("-", end, start), count)  # type: ignore[arg-type]
            sign = _MIRRORED.get(sign, sign)
        sides, self.unit = self._group([node.left, node.right], scope, hub)
        return with_children(node, sides)

    def _moved(self, term: f.Arithmetic | f.Shift, scope: _Scope) -> f.Term:
        hub = self._place(id(term))
        if isinstance(term, f.Shift):
            start = self._node(term.start, scope, _Group(hub))
            return with_children(term, [start, self._node(term.count, scope, _Group(hub))])
        order = 1 if self._sort(term.left, scope) in DATED else -1
        start, length = (term.left, term.right)[::order]
        if isinstance(length, f.Number) and self._sort(start, scope) == "time":
            raise InputError(f"{length} needs a unit, such as hours, in {shown(term)}")
        start = self._node(start, scope, _Group(hub))
        (count,), unit = self._group([length], scope, hub, moves=True)
        shift = self._shift(term.operator, start, count, unit, length)
        return shift or with_children(term, [start, count][::order])

    def _shift(
        self, sign: Any, start: f.Term, count: f.Term, unit: str | None, length: f.Term
    ) -> f.Shift | None:
        """None where a plain number of days does as well."""
        written = any(isinstance(part, f.Amount) for part in walk(length))
        if self._pass is not Pass.WRITE or not unit or (unit in ("days", "nights") and not written):
            return None
        if not is_duration(unit := "days" if unit == "nights" else unit):
            if written:
                raise InputError(f"the calendar cannot move a date or time by {shown(length)}")
            self.unlike.append((start, "days", length, unit))
            return None
        if isinstance(count, f.Number) and kind_of(unit) == "calendar":
            months = convert_exactly(magnitude(count), unit, "months")
            if months.denominator != 1:
                raise InputError(f"{shown(length)} is no whole number of months: give it in days")
        return f.Shift(sign, start, count, unit)

    def _group(
        self,
        terms: Sequence[f.Term],
        scope: _Scope,
        hub: Hashable,
        place: Hashable = None,
        named: object = None,
        *,
        moves: bool = False,
        wanted: Sequence[str] = (),
    ) -> tuple[list[f.Term], str | None]:
        """The terms in one unit, and that unit: the first `wanted` one that fits, if any."""
        if self._sort(terms[0], scope) in DATED:
            return [self._node(term, scope, _Group(hub)) for term in terms], None
        leaves = [leaf for term in terms for leaf in self._leaves(term, scope, moves)]
        places = {place: named} if place else {}
        places |= {at: leaf for leaf, inner in leaves if (at := self._place_of(leaf, inner))}
        amounts = [leaf for leaf, _ in leaves if isinstance(leaf, f.Amount)]
        spans = [leaf for leaf, inner in leaves if self._is_span(leaf, inner)]
        if self._pass is Pass.TIE:
            for other in places:
                self.ledger.tie(next(iter(places)), other)
                self.ledger.approach(hub, other)
        known = ((unit, name) for at, name in places.items() if (unit := self.ledger.unit(at)))
        unit, named = next(known, (None, None))
        if unit and self._pass is Pass.NOTE:
            self.ledger.prefer(hub, unit)
        if not unit and self._pass.value >= Pass.ADOPT.value:
            if spans and not places:
                unit, named = "days", spans[0]
            elif amounts:
                own = moves or any(converts(amounts[0].unit, other) for other in wanted)
                unit, named = self._adopted(amounts[0], hub, places, own)
            elif self._pass is not Pass.ADOPT and (spans or moves):
                unit, named = "days", None
            if unit and not self.ledger.numbers.isdisjoint(places):
                self._late.append(hub)
            for at in places if unit else ():
                self.ledger.count_in(at, unit or "")
        if fitting := [other for other in wanted if unit and converts(unit, other)]:
            unit = fitting[0]
        elif (
            unit
            and self._pass is Pass.WRITE
            and not converts(unit, near := self.ledger.prefer(hub, unit))
        ):
            self.mixed.append((near, unit))
        if self._pass is Pass.WRITE and self._sort(terms[0], scope) == "number":
            self.ledger.numbers.update(places)
        group = _Group(hub, unit, named, moves, len(leaves) == len(terms))
        return [self._counted(term, scope, group) for term in terms], unit

    def _adopted(
        self, amount: f.Amount, hub: Hashable, places: Mapping[Hashable, object], own: bool
    ) -> tuple[str, object]:
        if amount.unit == "%":
            return FRACTION, amount
        unit = amount.unit if own else self.ledger.prefer(hub, amount.unit)
        if not converts(amount.unit, unit):
            unit = amount.unit
        if places and unit != amount.unit:
            self.assumed.append((next(iter(places.values())), unit))
        return unit, amount

    def _leaves(self, term: f.Term, scope: _Scope, moves: bool) -> Iterator[tuple[f.Term, _Scope]]:
        """The parts that are counted in the unit of the whole."""
        carried = () if self._is_span(term, scope) else carriers(term, moves)
        if not any(carried):
            yield term, scope
        if isinstance(term, f.Sum):
            scope = {**scope, term.variable: id(term)}
        for part, carries in zip(children(term), carried, strict=False):
            yield from self._leaves(part, scope, moves) if carries else ()  # type: ignore[arg-type]

    def _counted(self, term: f.Term, scope: _Scope, group: _Group) -> f.Term:
        """The term in its group's unit."""
        if isinstance(term, f.Amount):
            return self._amount(term, group) if self._pass is Pass.WRITE else term
        if self._is_span(term, scope):
            return self._rescaled(self._node(term, scope, group), "days", group)
        if place := self._place_of(term, scope):
            return self._rescaled(self._node(term, scope, group), self.ledger.unit(place), group)
        if isinstance(term, f.Sum):
            scope = {**scope, term.variable: id(term)}
        if isinstance(term, f.Arithmetic) and term.operator in "*/":
            return self._product(term, scope, group)
        carried = carriers(term, group.moves)
        parts = [
            (self._counted if carries else self._node)(part, scope, group)  # type: ignore[arg-type]
            for part, carries in zip(children(term), carried, strict=True)
        ]
        return with_children(term, parts)

    def _product(self, term: f.Arithmetic, scope: _Scope, group: _Group) -> f.Term:
        """A factor is counted like an earlier one of its kind, or in the period of a rate.

        Beside a sum of money, the other factors say nothing of the result's unit.
        """
        parts = list(factors(term, group.moves))
        priced = any(is_money(part.term) and not part.divides for part in parts)
        rates = filter(None, (self._unit_of(part.term, scope) for part in parts))
        wanted = [each for unit in rates if is_rate(unit) and (each := counted_per(unit))]
        done: list[f.Term] = []
        units: list[str] = []
        for part in parts:
            if part.carries:
                done.append(self._counted(part.term, scope, group))
                continue
            apart = priced and (part.divides or not is_money(part.term))
            hub = self._place(id(term)) if apart else group.hub
            (side,), unit = self._group([part.term], scope, hub, wanted=(*wanted, *units))
            if not unit and self._pass is Pass.DAYS and (place := self._billed(part, parts, scope)):
                for each in wanted[:1]:
                    self.ledger.count_in(place, each)
            if unit and self._pass is Pass.WRITE:
                if unit == "%" != group.unit and not converts_by_hand(self.formula, Fraction(100)):
                    side = scaled(side, Fraction(1, 100))
                if (
                    part.divides
                    and is_duration(unit)
                    and unit not in units
                    and any(map(is_duration, units))
                ):
                    raise InputError(f"days and months do not convert, in {shown(term)}")
            done.append(side)
            units += [unit] if unit and unit not in ("%", FRACTION) else []
        if self._pass is Pass.WRITE and not priced and group.unit not in (None, "%", FRACTION):
            divides = any(part.divides and not isinstance(part.term, f.Number) for part in parts)
            self.mixed += doubtful_units(self.formula, units, group.unit or "", divides)
        return with_factors(term, iter(done))

    def _billed(self, part: Factor, parts: Sequence[Factor], scope: _Scope) -> Hashable:
        """The one factor beside a rate, which is counted in what the rate is per."""
        others = [p for p in parts if p is not part and not isinstance(p.term, f.Number)]
        return None if part.divides or len(others) != 1 else self._place_of(part.term, scope)

    def _amount(self, amount: f.Amount, group: _Group) -> f.Number:
        unit, into = amount.unit, group.unit or amount.unit
        if unit == "pounds" and into != unit:
            unit = "lb" if converts("lb", into) else "GBP"
        if not converts(unit, into):
            met = shown(group.named or "a date or time")
            met += "" if isinstance(group.named, f.Amount) else f", which is counted in {into}"
            raise InputError(f"{amount} meets {met}: the units do not convert")
        if not group.alone and convert_exactly(Fraction(0), unit, into):
            raise InputError(f"{amount} may be a temperature or a difference: give it in {into}")
        return number_of(convert_exactly(Fraction(amount.value), unit, into))

    def _rescaled(self, term: f.Term, unit: str | None, group: _Group) -> f.Term:
        if self._pass is not Pass.WRITE or not unit or not group.unit or unit == group.unit:
            return term
        if not converts(unit, group.unit):
            if {unit, group.unit} != {"days", "nights"}:
                self.unlike.append((group.named, group.unit, term, unit))
            return term
        zero, one = (convert_exactly(Fraction(n), unit, group.unit) for n in (0, 1))
        term = scaled(term, one - zero)
        return f.Arithmetic("+", term, number_of(zero)) if zero else term

    def _unit_of(self, term: f.Term, scope: _Scope) -> str | None:
        place = self._place_of(term, scope)
        return (
            term.unit if isinstance(term, f.Amount) else self.ledger.unit(place) if place else None
        )

    def _place_of(self, term: f.Term, scope: _Scope) -> Hashable:
        if isinstance(term, f.Variable):
            return self._place(scope.get(term.name, term.name))
        return None if may_be_operation(term) else symbol_of(term)

    def _is_name(self, term: f.Node) -> bool:
        return isinstance(term, f.Constant) and self.sorts.term(term, {}) == "thing"

    def _place(self, key: Hashable) -> Hashable:
        return self._places.setdefault(key, object())

    def _sort(self, term: f.Term, scope: _Scope) -> Sort:
        return self.sorts.term(term, {name: self._binders[at] for name, at in scope.items()})

    def _is_span(self, term: f.Term, scope: _Scope) -> bool:
        """Whether it is the difference of two dates or times."""
        minus = isinstance(term, f.Arithmetic) and term.operator == "-"
        return minus and self._sort(children(term)[1], scope) in DATED  # type: ignore[arg-type]
