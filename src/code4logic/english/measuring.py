"""A condition that bounds one amount, as that amount and its bound."""

import re
from dataclasses import dataclass
from decimal import Decimal

from code4logic.english.sentence import analyse
from code4logic.english.word_classes import tag
from code4logic.english.words import INDEFINITES, MODALS
from code4logic.logic.formula import Comparator
from code4logic.logic.units import is_duration

_DENIED: dict[Comparator, Comparator] = {">": "≤", "<": "≥"}
_NO_AMOUNT = re.compile(r"(?i)within|up to|after|before|prior|beyond|m(?:ax|in)imum|exceed")
"""These may give a time limit, or leave no sentence when they are taken out."""
_NAMED = re.compile(r"x(?: (?:has|is)(?: an?)? ((?:\w+ ){0,2}\w+) of|'s (\w+(?: \w+)?) (?:is|are))")
_SOME = INDEFINITES | {"a", "an", "that"}
_LOGICAL = frozenset(
    """all and any both but each either every except if or unless when where which while who
    whose""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class BoundedAmount:
    gloss: str
    unit: str | None
    operator: Comparator
    value: Decimal


def bounded_amount(gloss: str) -> BoundedAmount | None:
    """None unless x has just one such amount. One who "has a child under 5" may have several.

    >>> found = bounded_amount("x has worked here for at least 2 years")
    >>> found.gloss, found.operator, int(found.value)
    ('the time that x has worked here for', '≥', 2)
    """
    sentence = analyse(gloss)
    if len(sentence.bounds) != 1 or len(sentence.numbers) != 1 or not re.match(r"x\b", gloss):
        return None
    (bound,), (number,) = sentence.bounds, sentence.numbers
    quantity = next((q for q in sentence.quantities if q.span.covers(number.span)), None)
    if not quantity or bound.number != number or _NO_AMOUNT.search(bound.words.text):
        return None
    first, second = sorted((bound.words, quantity.span), key=lambda span: span.start)
    before, after = gloss[: first.start].split(), gloss[second.end :].split()
    operator, between = bound.operator, gloss[first.end : second.start].split()
    if before[-1] in ("no", "not") and bound.words.text.endswith("than") and operator in _DENIED:
        operator, before = _DENIED[operator], before[:-1]
    said = _amount(before, between + after, quantity.unit)
    return BoundedAmount(*said, operator, quantity.value) if said else None


def _amount(before: list[str], after: list[str], unit: str | None) -> tuple[str, str | None] | None:
    """Its gloss and unit, from the words on each side of the bound."""
    rest = analyse(" ".join(before + after))
    if rest.negations or (_LOGICAL | MODALS).intersection(rest.lower):
        return None
    if re.search(r"[^\w\s'’-]|(?<!\w)['’-]", rest.text):
        return None
    if re.fullmatch(r"x is(?: old| aged| of age)?", rest.text) and unit in (None, "years"):
        return "the age of x", "years"
    if unit and (named := _NAMED.fullmatch(rest.text)):
        return f"the {named[1] or named[2]} of x", unit
    plural = before[0] == "x" and "for" not in before and "NNS" in map(tag, before[2:])
    if plural or _SOME.intersection(before):
        return None
    if unit is None:
        counts = len(before) == 2 and before[1] != "is" and after and tag(after[0]) == "NNS"
        return (
            (" ".join(["the number of", after[0], "that", *before, *after[1:]]), None)
            if counts
            else None
        )
    base, per, period = unit.partition(" per ")
    what = "time" if is_duration(base) else "amount"
    return " ".join([f"the {what}{per}{period} that", *before, *after]), unit
