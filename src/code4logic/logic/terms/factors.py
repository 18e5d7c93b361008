"""Which parts of a term are counted in the unit of the whole."""

from fractions import Fraction

from code4logic.logic import formula as f
from code4logic.logic.terms.arithmetic import magnitude
from code4logic.logic.terms.operations import may_be_operation
from code4logic.logic.units import CURRENCIES, is_duration, kind_of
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
    money = kind_of(factor.unit) in CURRENCIES
    return money or isinstance(other, f.Number) or (moves and is_duration(factor.unit))
