"""The amounts, dates and times that somebody states of their own case."""

import datetime
import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from code4logic.english.morphology import is_content
from code4logic.english.sentence import Sentence, analyse
from code4logic.english.units import Quantity
from code4logic.english.words import Span
from code4logic.logic import formula as f
from code4logic.logic.units import is_duration

Limits: TypeAlias = tuple[tuple[f.Comparator, Decimal], ...]
Direction: TypeAlias = Literal["past", "future"]

_RELATIVE = re.compile(
    r"\b(?:(?P<today>today|tonight|this (?:morning|afternoon|evening))"
    r"|(?P<day>yesterday|last night|tomorrow)"
    r"|(?<!the )(?P<side>last|next) (?P<period>week|month|year)"
    r"|(?P<vague>a couple of|a few|several) (?P<unit>minute|hour|day|week|month|year)s)\b",
    re.IGNORECASE,
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\b(?:\d{{4}}-\d\d-\d\d|(?:(\d\d?)(?:st|nd|rd|th)?(?: of)? ({_MONTH})"
    rf"|({_MONTH}) (\d\d?)(?:st|nd|rd|th)?)\b(?:,? (\d{{4}}))?"
    rf"|(?P<month>{_MONTH})(?: of)? (?P<year>\d{{4}})\b)",
    re.IGNORECASE,
)
_CLOCK = re.compile(
    r"\b(\d\d?)(?:[:.](\d\d))? ?(?:([ap])\.?m\b\.?|(?:o'clock )?in the (morning|afternoon|evening))"
    r"|\b(\d\d?):(\d\d)\b",
    re.IGNORECASE,
)
_SIDE = re.compile(r"\b(?P<on>(?:on|at|in) or )?(?P<word>before|after|by) $", re.IGNORECASE)
_COUNTED = re.compile(
    r"(?:the|x's) (?:number of )?(?:(?!for |of |in )[\w-]+ ){0,2}"
    r"(minutes|hours|days|weeks|months|years)\b(?! (?:an?|per) )"
)
_WEEKDAY = re.compile(r"\b(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?\b")
_DAYS_IN = {"week": 7, "month": 31, "year": 366}


@dataclass(frozen=True, slots=True)
class StatedAmount:
    words: Span
    limits: Limits
    """All hold of it: one `=`, or its bounds."""
    unit: str | None = None
    noun: tuple[str, ...] = ()
    """The words after a number with no unit, which may say what it counts."""
    direction: Direction | None = None
    """It is a length of time that is counted from now."""


@dataclass(frozen=True, slots=True)
class StatedMoment:
    words: Span
    limits: tuple[tuple[f.Comparator, f.Date | f.TimeOfDay], ...]
    """All hold of it. A date with no year has none."""


def moments(text: str) -> Iterator[StatedMoment]:
    """
    >>> for found in moments("I left on 3rd March 2024 by 4.30 pm, and was born in May 1979."):
    ...     print([f"{sign} {value}" for sign, value in found.limits])
    ['= 2024-03-03']
    ['≥ 1979-05-01', '≤ 1979-05-31']
    ['≤ 16:30']
    """
    for found in _DATE.finditer(text):
        day, month = found[1] or found[4], found[2] or found[3] or found["month"]
        with suppress(ValueError):
            if not month:
                yield _moment(found, *[f.Date(datetime.date.fromisoformat(found[0]))] * 2)
            elif month[0].isupper():
                year = found[5] or found["year"]
                said = f"{day or 1} {month[:3]} {year or 2000}"
                first = datetime.datetime.strptime(said, "%d %b %Y").date()
                last = first if day else first.replace(day=monthrange(first.year, first.month)[1])
                dated = _moment(found, f.Date(first), f.Date(last))
                yield dated if year else StatedMoment(dated.words, ())
    for found in _CLOCK.finditer(text):
        hours, minutes = int(found[1] or found[5]), int(found[2] or found[6] or 0)
        if found[1] and hours <= 12:
            hours = hours % 12 + 12 * ((found[3] or found[4]).lower() not in ("a", "morning"))
        if hours < 24 and minutes < 60:
            time = f.TimeOfDay(datetime.timedelta(hours=hours, minutes=minutes))
            yield _moment(found, time, time)


def _moment(
    found: re.Match[str], first: f.Date | f.TimeOfDay, last: f.Date | f.TimeOfDay
) -> StatedMoment:
    """With the words before it that make it a bound. A month has a first and a last day."""
    side = _SIDE.search(found.string, max(0, found.start() - 20), found.start())
    if not side:
        span = Span.of(found)
        return StatedMoment(span, (("=", first),) if first == last else (("≥", first), ("≤", last)))
    span = Span(found.string[side.start() : found.end()], side.start(), found.end())
    if side["word"].lower() == "after":
        return StatedMoment(span, (("≥", first) if side["on"] else (">", last),))
    included = side["on"] or side["word"].lower() == "by"
    return StatedMoment(span, (("≤", last) if included else ("<", first),))


def counted_in(gloss: str) -> str | None:
    """The unit of time that a measure is named by.

    >>> counted_in("the number of days that x is late"), counted_in("x's pay for two days")
    ('days', None)
    """
    found = _COUNTED.match(gloss)
    return found[1] if found else None


def dates_an_event(amount: StatedAmount, words: str) -> bool:
    """Whether it says when something other than a birth took place, and so is no age."""
    return bool(amount.direction) and "born" not in analyse(words).lower


def on_other_day(case: str, condition: str) -> bool:
    """Whether each names just one day of the week, and not the same one.

    >>> on_other_day("I came on Tuesday.", "you park on Sundays")
    True
    """
    told, wanted = (set(_WEEKDAY.findall(text)) for text in (case, condition))
    return len(told) == len(wanted) == 1 and told != wanted and not analyse(condition).may_negate


def amounts(text: str) -> Iterator[StatedAmount]:
    """A time that is only roughly given has the bounds that it is sure to lie within.

    >>> for found in amounts("I came last week, am not over 30 and have two old cats."):
    ...     print([f"{sign} {value}" for sign, value in found.limits], found.unit, found.noun)
    ['≤ 30'] None ()
    ['= 2'] None ('old', 'cats')
    ['≥ 1', '≤ 14'] days ()
    """
    sentence = analyse(text)
    relative = list(_relative(text))
    taken = [*(found.words for found in moments(text)), *(found.words for found in relative)]
    times = {sentence.place(span.start) for span in taken}
    for quantity in sentence.quantities:
        span = quantity.span
        if not any(other.start < span.end and span.start < other.end for other in taken):
            yield from _amount(sentence, quantity, times)
    yield from relative


def _amount(sentence: Sentence, quantity: Quantity, times: set[int]) -> Iterator[StatedAmount]:
    """`times` are the places at which a time begins, which is no noun for a number before it."""
    span, text = quantity.span, sentence.text
    start, end = span.start, span.end
    own = [b for b in sentence.bounds if b.number and span.covers(b.number.span) and b.exact]
    sign: f.Comparator = own[0].operator if own else "="
    if own:
        start, end = min(start, own[0].words.start), max(end, own[0].words.end)
    first, after = sentence.place(start), sentence.place(end)
    noun: list[str] = []
    for place in range(after, min(after + 3, len(sentence.lower))) if not quantity.unit else ():
        word = sentence.lower[place]
        if place in times or not is_content(word) or sentence.gap(place).strip(" -"):
            break
        noun.append(word)
    if span.text.lower() in ("one", "half", "once", "double") and not noun:
        return
    if text[span.start - 1 : span.start] == "/" or re.match(r"[/x]\d", text[span.end :][:2]):
        return  # a fraction, a date or 24/7
    if span.text.lower().startswith(("a ", "an ")) and text[:start].rstrip()[-1:].isdigit():
        return  # the period of a rate
    denial = next((n for n in sentence.negations if 0 < first - sentence.place(n.start) <= 2), None)
    if denial and (denial.text.lower(), span.text.lower()) == ("no", "one"):
        return
    if denial:
        sign, start = f.OPPOSITE[sign], denial.start
    direction = _direction(sentence, first, after) if is_duration(quantity.unit) else None
    words = Span(text[start:end], start, end)
    yield StatedAmount(words, ((sign, quantity.value),), quantity.unit, tuple(noun), direction)


def _direction(sentence: Sentence, first: int, after: int) -> Direction | None:
    if sentence.lower[after : after + 1] in (("ago",), ("back",)):
        return "past"
    ahead = sentence.lower[after : after + 2] == ("from", "now")
    return "future" if ahead or sentence.lower[first - 1 : first] == ("in",) else None


def _relative(text: str) -> Iterator[StatedAmount]:
    sentence = analyse(text)
    for found in _RELATIVE.finditer(text):
        span, unit = Span.of(found), "days"
        ahead = found[0].lower().startswith(("next", "tomorrow"))
        direction: Direction | None = "future" if ahead else "past"
        if found["vague"]:
            low, high = 2, 3 if "couple" in found["vague"] else 10
            unit = f"{found['unit'].lower()}s"
            direction = _direction(sentence, sentence.place(span.start), sentence.place(span.end))
        elif found["period"]:
            low, high = 1, 2 * _DAYS_IN[found["period"].lower()]
        else:
            low, high, unit = (1, 48, "hours") if found["day"] else (0, 24, "hours")
        yield StatedAmount(span, (("≥", Decimal(low)), ("≤", Decimal(high))), unit, (), direction)
