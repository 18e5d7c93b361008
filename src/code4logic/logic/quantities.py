"""How amounts and times are spelled: `30 kg`, `$600`, `30%`, `16:00`, `2024-05-14T16:00`."""

import datetime
import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from code4logic.logic.formula import Amount, DateTime, Number, TimeOfDay
from code4logic.logic.names import DATE, MAX_DIGITS, literal_text
from code4logic.logic.units import is_duration, unit_named

SIGN = r"(?:(?:US|CA?|AU?)?\$|[€£¥₹])"
TIME = rf"(?:{DATE}[T ])?[0-9]{{1,2}}:[0-9]{{2}}(?::[0-9]{{2}})?"

_AMOUNT = re.compile(rf"(-?)({SIGN}?)([0-9]{{1,{MAX_DIGITS}}}(?:\.[0-9]+)?)( ?)([^0-9. -].*)?")
_TIME = re.compile(TIME)
_SIGNS = {"USD": "$", "GBP": "£", "EUR": "€", "JPY": "¥", "INR": "₹"}
_GLUED = frozenset("gmlh")
"""Any other single letter makes a name with the digits before it, as in `12A` or `1980s`."""


@lru_cache(maxsize=100_000)
def amount_named(text: str) -> Amount | None:
    """The amount that is spelled so, if any.

    >>> print(amount_named("1.50 kilograms"), amount_named("15 USD per hour"), amount_named("12A"))
    1.5 kg $15 per hour None
    """
    if not (found := _AMOUNT.fullmatch(text)) or len(found[3]) > MAX_DIGITS + 1:
        return None
    minus, sign, digits, space, rest = found.groups("")
    if not sign and not space and len(rest) == 1 and rest.isalpha() and rest not in _GLUED:
        return None
    unit = unit_named(rest) if rest else None
    if sign and (unit or "").partition(" per ")[0] not in _worth(sign):
        unit = unit_named(f"{sign} {rest}".strip())
    return Amount(Decimal(minus + digits), unit) if unit else None


def _worth(sign: str) -> tuple[str | None, ...]:
    """The currencies whose code may follow an amount with this sign, as in `$25 CAD`."""
    return ("USD", "CAD", "AUD") if sign == "$" else (unit_named(sign),)


def is_time(text: str) -> bool:
    return bool(_TIME.fullmatch(text))


def time_named(text: str) -> DateTime | TimeOfDay:
    """The value of a text that `is_time`. If it has none, a ValueError says why."""
    day, _, clock = text.replace(" ", "T").rpartition("T")
    hours, minutes, seconds, *_ = (*map(int, clock.split(":")), 0)
    since = datetime.timedelta(hours=hours, minutes=minutes, seconds=seconds)
    try:
        if minutes > 59 or seconds > 59 or since > datetime.timedelta(1):
            raise ValueError
        return DateTime(datetime.datetime.fromisoformat(day) + since) if day else TimeOfDay(since)
    except (ValueError, OverflowError):
        raise ValueError(f"there is no such time as {text}") from None


def quantity_named(text: str) -> Amount | DateTime | TimeOfDay | None:
    """The amount or the time that is spelled so, if any."""
    with suppress(ValueError):
        return time_named(text) if is_time(text) else amount_named(text)
    return None


def quantity_text(term: Amount | DateTime | TimeOfDay) -> str:
    """The one spelling of an amount or a time."""
    if isinstance(term, DateTime):
        return term.value.isoformat(timespec="seconds" if term.value.second else "minutes")
    if isinstance(term, TimeOfDay):
        minutes, seconds = divmod(int(term.value.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}" + f":{seconds:02}" * bool(seconds)
    digits = literal_text(Number(term.value))
    name, per, period = term.unit.partition(" per ")
    if name in _SIGNS:
        return "-" * (term.value < 0) + _SIGNS[name] + digits.lstrip("-") + per + period
    if term.value == 1 and is_duration(name) and len(name) > 2:
        name = name.removesuffix("s")
    return digits + " " * (name != "%") + name + per + period
