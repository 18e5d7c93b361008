"""Every calculation as a step on two numbers, and what each step gives.

Dates and times are numbers of days: from `EPOCH`, or for a time of day from midnight.
"""

import calendar
import datetime
import math
import operator
from collections.abc import Callable
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from typing import Literal, TypeAlias

from code4logic.logic import formula as f
from code4logic.logic.units import convert_exactly, kind_of, rounded

StepName: TypeAlias = f.Operator | f.OperationName | Literal["months"]

EPOCH = datetime.date(2000, 1, 1)
"""Day 0. A solver likes small numbers, and these should be days on the calendar."""
MIDNIGHT = datetime.datetime.combine(EPOCH, datetime.time())
CYCLE = 146_097
"""The days of 400 years, after which the calendar repeats."""

_EXACT = Context(prec=1000, traps=[Inexact])


def magnitude(literal: f.Magnitude) -> Fraction:
    """A number's exact value, or a date's or time's count of days."""
    if isinstance(literal, f.Number):
        return literal.exact or Fraction(literal.value)
    if isinstance(literal, f.Date):
        return Fraction((literal.value - EPOCH).days)
    since = literal.value - MIDNIGHT if isinstance(literal, f.DateTime) else literal.value
    return since.days + Fraction(since.seconds, 86_400)


def number_of(value: Fraction) -> f.Number:
    """The number with this value. One such as 1/3 is shown rounded, and still counts exactly."""
    try:
        return f.Number(_EXACT.divide(Decimal(value.numerator), Decimal(value.denominator)))
    except Inexact:
        return f.Number(rounded(value), exact=value)


def as_step(term: f.Calculation) -> tuple[StepName, f.Term, f.Term]:
    """A rounding's second number is its decimal places, which are always a literal."""
    match term:
        case f.Arithmetic(sign, left, right):
            return sign, left, right
        case f.Shift(sign, start, count, unit):
            base = "months" if kind_of(unit) == "calendar" else "days"
            factor = convert_exactly(Fraction(-1 if sign == "-" else 1), unit, base)
            return "months" if base == "months" else "+", start, scaled(count, factor)
    name, parts = term.name, term.arguments
    if name not in ("min", "max"):
        return name, parts[0], parts[1] if len(parts) > 1 else f.Number(Decimal(0))
    halves = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    first, second = (f.Operation(name, half) if len(half) > 1 else half[0] for half in halves)
    return name, first, second


def scaled(term: f.Term, factor: Fraction) -> f.Term:
    if factor == 1:
        return term
    if isinstance(term, f.Number):
        return number_of(magnitude(term) * factor)
    if factor.numerator == 1:
        return f.Arithmetic("/", term, number_of(1 / factor))
    return f.Arithmetic("*", term, number_of(factor))


def add_months(day: Fraction, months: Fraction) -> Fraction:
    """By the calendar, stopping at a month's last day. A part of a month is dropped.

    >>> add_months(Fraction(30), Fraction(1))  # from 31 January 2000 to 29 February
    Fraction(59, 1)
    """
    start = EPOCH + datetime.timedelta(math.floor(day) % CYCLE)
    years, month = divmod(start.month - 1 + math.floor(months), 12)
    cycles, year = divmod(start.year + years - EPOCH.year, 400)
    year += EPOCH.year
    end = datetime.date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))
    return day + (end - start).days + cycles * CYCLE


def _rounding(whole: Callable[[Fraction], int]) -> Callable[[Fraction, Fraction], Fraction]:
    def to_places(value: Fraction, places: Fraction) -> Fraction:
        scale = Fraction(10) ** int(places)
        return whole(value * scale) / scale

    return to_places


def _nearest(value: Fraction) -> int:
    """A half goes away from zero."""
    return math.floor(abs(value) + Fraction(1, 2)) * (-1 if value < 0 else 1)


STEPS: dict[StepName, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "min": min,
    "max": max,
    "round": _rounding(_nearest),
    "floor": _rounding(math.floor),
    "ceil": _rounding(math.ceil),
    "months": add_months,
}
