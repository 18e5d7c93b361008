"""The values that terms take, and what the comparators and operators do with them."""

import datetime
import operator
from collections.abc import Callable
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from typing import Any, TypeAlias

from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.sorts import Sort
from code4logic.reason.normal_forms import EPOCH

Value: TypeAlias = str | Fraction | bool
"""A thing by its label, a number, a date as its count of days, or a truth value."""

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}

MAX_CALCULATED = 4_000
"""Digits. Python turns no more than 4,300 into text or back."""
_TOO_LARGE = 10**MAX_CALCULATED


def printable(value: Fraction) -> Fraction:
    if max(abs(value.numerator), value.denominator) >= _TOO_LARGE:
        raise InputError(f"a calculated number may have at most {MAX_CALCULATED:,} digits")
    return value


def literal(value: Fraction, sort: Sort) -> f.Number | f.Date | None:
    """The literal that has this value, unless it is such as 1/3, or a day off the calendar."""
    printable(value)
    try:
        if sort == "date":
            return f.Date(EPOCH + datetime.timedelta(int(value)))
        exact = Context(prec=1000, traps=[Inexact])
        return f.Number(exact.divide(Decimal(value.numerator), Decimal(value.denominator)))
    except (Inexact, ValueError, OverflowError):
        return None


def show(value: Value, sort: Sort) -> str:
    return str(literal(value, sort) or value) if isinstance(value, Fraction) else str(value)
