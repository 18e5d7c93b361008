"""The values that terms take, and what the comparators and operators do with them."""

import datetime
import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.sorts import Sort
from code4logic.logic.terms.arithmetic import EPOCH, MIDNIGHT, STEPS, number_of

Value: TypeAlias = str | Fraction | bool
"""A thing by its label, a number, a date or time as its count of days, or a truth value."""

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
    **STEPS,  # type: ignore[dict-item]
}

MAX_CALCULATED = 4_000
"""Digits. Python turns no more than 4,300 into text or back."""
_TOO_LARGE = 10**MAX_CALCULATED


def printable(value: Fraction) -> Fraction:
    if max(abs(value.numerator), value.denominator) >= _TOO_LARGE:
        raise InputError(f"a calculated number may have at most {MAX_CALCULATED:,} digits")
    return value


def literal(value: Fraction, sort: Sort) -> f.Magnitude | None:
    """The literal that has this value, unless it is such as 1/3, or a day off the calendar."""
    printable(value)
    if sort in ("number", "thing"):
        number = number_of(value)
        return None if number.exact else number
    try:
        since = datetime.timedelta(seconds=round(value * 86_400))
        if sort == "date" and value.denominator == 1:
            return f.Date(EPOCH + since)
        if (value * 86_400).denominator != 1:
            return None
        if sort == "time":
            return f.TimeOfDay(since) if 0 <= value <= 1 else None
        return f.DateTime(MIDNIGHT + since)
    except OverflowError:
        return None


def show(value: Value, sort: Sort) -> str:
    if not isinstance(value, Fraction):
        return str(value)
    if known := literal(value, sort):
        return str(known)
    whole = Fraction(math.floor(value * 86_400), 86_400)
    if sort in ("datetime", "time") and whole != value:
        return f"{show(whole, sort)} + {show((value - whole) * 86_400, 'number')} * 1 second"
    if sort == "time":
        days, rest = divmod(value, 1)
        return f"{literal(rest, sort)} {'+-'[days < 0]} {f.Amount(Decimal(abs(days)), 'days')}"
    return str(value)
