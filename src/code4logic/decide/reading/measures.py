"""Which of the amounts that a case states could be the value of a measure, and as what formula."""

import datetime
from collections.abc import Iterator
from decimal import Decimal

from code4logic.english.stated import Limits, StatedAmount
from code4logic.logic import formula as f
from code4logic.logic.units import convert, converts, is_duration, kind_of

_DAYS_IN_MONTH = (Decimal(28), Decimal("30.44"), Decimal(31))
_AMBIGUOUS = {"pounds": ("GBP", "lb"), "nights": ("days",)}
_STAND_INS = {"business days": "days", "business hours": "hours", "nights": "days"}


def limits_in(amount: StatedAmount, unit: str | None) -> Limits | None:
    """In a measure's unit. None if the amount is of another kind.

    >>> from code4logic.english.stated import amounts
    >>> [f"{sign} {value}" for sign, value in limits_in(next(amounts("two months")), "days")]
    ['≥ 56', '≤ 62']
    """
    if not amount.unit or not unit or _STAND_INS.get(unit) == amount.unit:
        return amount.limits
    if unit in _AMBIGUOUS and amount.unit != unit:
        unit = next((u for u in _AMBIGUOUS[unit] if converts(amount.unit, u)), unit)
    for own in (amount.unit, *_AMBIGUOUS.get(amount.unit, ())):
        if converts(own, unit):
            return tuple((sign, convert(value, own, unit)) for sign, value in amount.limits)
    if is_duration(amount.unit) and is_duration(unit):
        return tuple(_across_calendar(amount.limits, amount.unit, unit))
    return None


def _across_calendar(limits: Limits, own: str, unit: str) -> Iterator[tuple[f.Comparator, Decimal]]:
    """A month has from 28 to 31 days, and a longer time is nearer to the mean."""
    for sign, value in limits:
        short, mean, long = _DAYS_IN_MONTH
        if kind_of(own) == "calendar":
            months = convert(value, own, "months")
            ends = max(months * short, months * mean - 5), min(months * long, months * mean + 5)
            low, high = (convert(round(end, 0), "days", unit) for end in ends)
        else:
            days = convert(value, own, "days")
            low, high = (round(convert(days / n, "months", unit), 2) for n in (long, short))
        if sign in ("=", "≥", ">"):
            yield "≥" if sign == "=" else sign, low
        if sign in ("=", "≤", "<"):
            yield "≤" if sign == "=" else sign, high


def bounded(term: f.Term, limits: Limits) -> f.Formula:
    return f.conjoin(f.Comparison(sign, term, f.Number(value)) for sign, value in limits)


def counted_from(term: f.Term, amount: StatedAmount, today: f.Term | None) -> f.Formula | None:
    """A date so long ago or so far ahead. Where the theory has no `today`, the clock gives it."""
    if not amount.direction or not (limits := limits_in(amount, "days")):
        return None
    now, past = today or f.Date(datetime.date.today()), amount.direction == "past"
    parts = []
    for sign, value in limits:
        value = Decimal(int(value) if sign in ("≥", ">") else -int(-value // 1))
        moved = f.Arithmetic("-" if past else "+", now, f.Amount(value, "days"))
        parts.append(f.Comparison(f.MIRRORED[sign] if past else sign, term, moved))
    return f.conjoin(parts)
