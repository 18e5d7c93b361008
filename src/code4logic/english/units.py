"""The numbers in a sentence with their units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from code4logic.english.numbers import Numeral
from code4logic.english.words import Span
from code4logic.logic.units import CURRENCIES, unit_at, unit_named
from code4logic.logic.vocabulary import Entry

_ARTICLE = re.compile(r"\ban?\b", re.IGNORECASE)
_MINUS = re.compile(r"(?<![\w.])[-−]$")
_RANGE = re.compile(r"\s?(?:to|and|or|[-–—]|x|×|\()\s?", re.IGNORECASE)
_PERIOD = re.compile(r" ?(?:per |a |an |each |every |/)(hour|day|night|week|month|year)\b")
_NEXT_WORD = re.compile(r"(?: |-|(?!(?:k|m|bn|st|nd|rd|th)\b))([^\W\d_]+)")


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Decimal
    unit: str | None
    next_word: str | None
    """What follows a number in digits, which may be a unit that is not known."""
    span: Span
    """The number with its sign and unit."""


def quantities(text: str, numbers: Sequence[Numeral]) -> list[Quantity]:
    """Each number that stands by itself, with its unit. The "an" of "an hour" is one too."""
    places = {found.span(): Decimal(1) for found in _ARTICLE.finditer(text)}
    articles = set(places)
    for number in numbers:
        start, end = number.span.start, number.span.end
        if not re.match(r"[\w.]", text[start - 1 : start]):
            negative = not number.in_words and _MINUS.search(text, max(0, start - 2), start)
            half = number.span.text.lower() == "half" and _ARTICLE.match(text, end + 1)
            end = half.end() if half else end
            places = {at: value for at, value in places.items() if not start < at[1] <= end}
            places[start - bool(negative), end] = -number.value if negative else number.value
    found: list[Quantity] = []
    later: tuple[int, str] | None = None
    for (start, end), value in sorted(places.items(), reverse=True):
        article = (start, end) in articles
        unit, stop = unit_at(text, end + (text[end : end + 1] == ")"))
        first = start
        if not article and (sign := _before().search(text, max(0, start - 5), start)):
            unit, stop = unit_named(sign[1]), stop if unit in CURRENCIES else end
            first = sign.start()
        if unit and (period := _PERIOD.match(text, stop)):
            unit, stop = f"{unit} per {period[1]}", period.end()
        if not unit and not article and later and _RANGE.fullmatch(text, end, later[0]):
            unit = later[1]
        word = None if text[start].isalpha() else _NEXT_WORD.match(text, end)
        if unit or not article:
            span = Span(text[first:stop], first, stop)
            found.append(Quantity(value, unit, word[1] if word else None, span))
        later = (start, unit) if unit else None
    return found[::-1]


@cache
def _before() -> re.Pattern[str]:
    return re.compile(rf"((?:US|CA?|AU?)?\$|[€£¥₹]|\b(?:{'|'.join(sorted(CURRENCIES))})) ?$")


def period_of(entry: Entry) -> str | None:
    """The period that a measure's gloss names and its unit does not, as in "x's pay a week"."""
    found = _PERIOD.search(entry.gloss) if entry.unit and " per " not in entry.unit else None
    return found[1] if found else None


def without_period(unit: str | None, period: str | None) -> str | None:
    return unit.removesuffix(f" per {period}") if unit and period else unit
