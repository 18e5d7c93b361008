"""The words that bound one amount by another, such as "at least" and "or younger"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from code4logic.english.measures import LESS, MORE
from code4logic.english.numbers import Numeral
from code4logic.english.words import AUXILIARIES, Span
from code4logic.logic.formula import Comparator

_MORE, _LESS = ("|".join(sorted(words)) for words in (MORE, LESS))
_ABOVE = r"over|above|after|beyond|upwards?"
_BELOW = r"under|below|before|prior to"
_OR_EQUAL = r"(?:equals?(?: to)?|on|at),? or (?:is |are )?|(?:meets?|reach(?:es)?) or "
_LEADING = re.compile(
    rf"""\b(?:(?P<least>at[ ]least|minimum)
    |(?P<most>at[ ]most|up[ ]to(?:[ ]and[ ]including)?|within|maximum)
    |(?P<equal>{_OR_EQUAL.replace(" ", "[ ]")})?
    (?:(?P<more>{_ABOVE}|exceed\w*|in[ ]excess[ ]of|(?:{_MORE})(?:[ ]\w+){{0,2}}?[ ]than)
    |(?:{_BELOW.replace(" ", "[ ]")}|(?:{_LESS})(?:[ ]\w+){{0,2}}?[ ]than))
    (?P<or_equal>,?[ ]or[ ](?:is[ ]|are[ ])?equals?(?:[ ]to)?)?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_TRAILING = re.compile(
    rf"[^\s,;]*(?: [^\s,;]+){{0,3}}? ((?:or|and) (?:({_ABOVE}|up|better|{_MORE})|{_BELOW}|{_LESS})"
    r"|at (?:the )?(?:(least)|most))\b(?! than| \W?\d)",
    re.IGNORECASE,
)
_TO_NUMBER = re.compile(r"(?: (?!(?:and|or|if|at|with\w*|for)\b)[^\s,;]+){0,4}? \W{0,3}")
_DEFINITE = re.compile(
    r"(?:\b(?:the|this|that|its|his|her|their|your|our)|['’]s)(?: [\w-]+)? m(?:ax|in)imum$",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(?:[^\s,]* ){1,3}(?:(and)|to|through) \W?|\s?[-–]\s?")


@dataclass(frozen=True, slots=True)
class Bound:
    """What comes before these words stands in this order to the number, or to what follows."""

    words: Span
    operator: Comparator
    number: Numeral | None
    exact: bool = True
    """The words say whether the limit itself is in. Those of a range do not."""
    named: bool = False
    """The words only name an amount, as in "the maximum salary ($191,900)"."""


def bounds(text: str, numbers: Sequence[Numeral]) -> Iterator[Bound]:
    """A negation before the words is no part of a bound.

    >>> from code4logic.english.numbers import numerals
    >>> text = "It is no heavier than 2 kg, 5 m or shorter, and at or above the line."
    >>> [(b.words.text, b.operator) for b in bounds(text, list(numerals(text)))]
    [('or shorter', '≤'), ('heavier than', '>'), ('at or above', '≥')]
    """
    trailing: list[Span] = []
    for number, following in zip_longest(numbers, numbers[1:]):
        found = _TRAILING.match(text, number.span.end)
        if found and not (following and following.span.start <= found.end() + 1):
            trailing.append(Span(found[1], *found.span(1)))
            yield Bound(trailing[-1], "≥" if found[2] or found[3] else "≤", number)
        elif following and (joint := _RANGE.fullmatch(text, number.span.end, following.span.start)):
            opening = text[max(0, number.span.start - 30) : number.span.start].lower()
            spaced = joint[0] != "-" and joint[0].count(" ") <= 2
            if "between" in opening or (not joint[1] and (spaced or "from" in opening)):
                span = Span(
                    text[number.span.start : following.span.end],
                    number.span.start,
                    following.span.end,
                )
                yield from (Bound(span, "≥", number, False), Bound(span, "≤", following, False))
    for found in _LEADING.finditer(text):
        if any(span.start <= found.start() < span.end for span in trailing):
            continue
        included = found["equal"] or found["or_equal"]
        above: Comparator = "≥" if included or found["least"] else ">"
        below: Comparator = "≤" if included or found["most"] else "<"
        later = next((n for n in numbers if n.span.start >= found.end()), None)
        near = later and _TO_NUMBER.fullmatch(text, found.end(), later.span.start)
        operator = above if found["least"] or found["more"] else below
        number = later if near else None
        between = text[found.end() : number.span.start] if number else ""
        definite = _DEFINITE.search(text, max(0, found.start() - 40), found.end())
        named = bool(definite) and AUXILIARIES.isdisjoint(between.split()) and ":" not in between
        yield Bound(Span.of(found), operator, number, named=named)
