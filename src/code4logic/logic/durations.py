"""Telling a length of time by its form, and writing a `Shift` as the sum that it came from."""

from decimal import Decimal

from code4logic.logic import formula as f
from code4logic.logic.units import is_duration


def is_length_of_time(term: f.Node) -> bool:
    """As `6 months` and `n * 2 weeks` are."""
    match term:
        case f.Amount(_, unit):
            return is_duration(unit)
        case f.Arithmetic("*", left, right):
            return is_length_of_time(left) != is_length_of_time(right)
        case f.Arithmetic("/", left, right):
            return is_length_of_time(left) and not is_length_of_time(right)
        case f.Arithmetic(_, left, right):
            return is_length_of_time(left) and is_length_of_time(right)
        case f.Operation(_, arguments):
            return any(map(is_length_of_time, arguments))
    return False


def unshifted(shift: f.Shift) -> f.Arithmetic:
    """`start + 6 months`, or `start + count * 1 month`."""
    length: f.Term = f.Arithmetic("*", shift.count, f.Amount(Decimal(1), shift.unit))
    if isinstance(shift.count, f.Number):
        length = f.Amount(shift.count.value, shift.unit)
    return f.Arithmetic(shift.operator, shift.start, length)
