"""Which parts of a term are counted in the unit of the whole."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from code4logic.logic import formula as f
from code4logic.logic.terms.arithmetic import magnitude
from code4logic.logic.terms.operations import may_be_operation
from code4logic.logic.units import CURRENCIES, convert_exactly, converts, is_duration, kind_of
from code4logic.logic.walk import children, walk


def carriers(term: f.Term, moves: bool) -> tuple[bool, ...]:
    """For each part of a calculation, whether it has the unit of the whole.

    A product has that of what a percentage is taken of, of a sum of money, or of an amount that
    is multiplied by a plain number. If it `moves` a date, it has that of its length of time.
    """
    match term:
        case f.Arithmetic("+" | "-") | f.Operation("min" | "max"):
            return (True,) * len(children(term))
        case f.Arithmetic("*", left, right):
            if _is_share(left) or _is_share(right):
                return _is_share(right), not _is_share(right)
            first = _carries(left, right, moves)
            return first, not first and _carries(right, left, moves)
        case f.Arithmetic("/", left, right):
            return isinstance(right, f.Number) and _carries(left, right, moves), False
        case f.Operation(_, arguments):
            return (True, False)[: len(arguments)]
        case f.Function(name, arguments) if may_be_operation(term):  # a case may yet show it one
            return carriers(f.Operation(name, arguments), moves)  # type: ignore[arg-type]
        case f.Sum() | f.Summand():
            return False, True
    return (False,) * len(children(term))


class Factor(NamedTuple):
    term: f.Term
    divides: bool
    carries: bool
    """It has the unit of the whole product."""


def factors(
    term: f.Term, moves: bool, divides: bool = False, carries: bool = True
) -> Iterator[Factor]:
    """Those of a chain of products and quotients, from left to right."""
    if not isinstance(term, f.Arithmetic) or term.operator in "+-":
        yield Factor(term, divides, carries)
        return
    left, right = carriers(term, moves)
    yield from factors(term.left, moves, divides, carries and left)
    yield from factors(term.right, moves, divides != (term.operator == "/"), carries and right)


def with_factors(term: f.Term, new: Iterator[f.Term]) -> f.Term:
    if not isinstance(term, f.Arithmetic) or term.operator in "+-":
        return next(new)
    return f.Arithmetic(term.operator, with_factors(term.left, new), with_factors(term.right, new))


def doubtful_units(
    formula: f.Formula, units: Sequence[str], result: str, divides: bool
) -> list[tuple[str, str]]:
    """Two units that may keep a product of these from being in the unit of its `result`."""
    alike = [unit for unit in units if converts(unit, result)]
    if not alike:
        cancels = divides and len(set(units)) == 1
        return [(units[0], units[-1])] if len(units) > 1 and not cancels else []
    ratio = convert_exactly(Fraction(1), alike[0], result)
    fine = ratio == 1 or (divides and len(alike) > 1) or converts_by_hand(formula, ratio)
    return [] if fine else [(result, alike[0])]


def is_money(term: f.Term) -> bool:
    return isinstance(term, f.Amount) and kind_of(term.unit.partition(" per ")[0]) in CURRENCIES


def is_rate(unit: str | None) -> bool:
    return unit is not None and " per " in unit


def converts_by_hand(formula: f.Formula, ratio: Fraction) -> bool:
    """Whether the formula has about this ratio or its inverse, as `minutes(x) / 60` does."""
    numbers = (magnitude(node) for node in walk(formula) if isinstance(node, f.Number))
    return any(abs(n / wanted - 1) < 0.01 for n in numbers for wanted in (ratio, 1 / ratio))


def _is_share(term: f.Term) -> bool:
    return isinstance(term, f.Amount) and term.unit == "%"


def _carries(factor: f.Term, other: f.Term, moves: bool) -> bool:
    if isinstance(factor, f.Arithmetic) and factor.operator in "*/":
        parts = zip((factor.left, factor.right), carriers(factor, moves), strict=True)
        return any(_carries(part, other, moves) for part, carried in parts if carried)
    if not isinstance(factor, f.Amount) or is_rate(factor.unit):
        return False
    return is_money(factor) or isinstance(other, f.Number) or (moves and is_duration(factor.unit))
