"""The numbers that a sentence states, in digits or in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from text_to_num import text2num

from code4logic.english.words import Span

_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_MULTIPLES = {"once": "1", "twice": "2", "double": "2", "half": "0.5", "dozen": "12"}
_VAGUE = {"one", "once", "two", "double", "half", "zero"}

_PIECE = re.compile(r"(?:[0-9]+|(?<![\w.])\.[0-9]+)(?:[.,:][0-9]+)*|[^\W\d_]+")
_DECIMAL = re.compile(r"[0-9,]*(?:\.[0-9]+)?")
_NEXT = re.compile(r"[ -]((?:and )?([a-z]+))")
_TAIL = re.compile(rf"( and a half\b)?(?: ({'|'.join(_SCALES)})\b)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Numeral:
    span: Span
    value: Decimal
    """Without its sign."""
    values: frozenset[Decimal]
    """What a formula may write for it: `2 million` is 2000000, or 2 with millions as the unit."""
    pieces: frozenset[Decimal]
    """Its runs of digits, which a name or a date would hold apart."""

    @property
    def in_words(self) -> bool:
        return self.span.text[0].isalpha()

    @property
    def vague(self) -> bool:
        """Often no quantity at all, as in `no one` or `the two`."""
        return self.span.text.lower() in _VAGUE


def numerals(text: str) -> Iterator[Numeral]:
    """
    >>> [float(n.value) for n in numerals("Twenty-five pay $1,200, .5 more, or 1.5 million.")]
    [25.0, 1200.0, 0.5, 1500000.0]
    """
    position = 0
    while piece := _PIECE.search(text, position):
        position, word = piece.end(), piece[0].lower()
        if not word[0].isalpha():
            value = Decimal(word.replace(",", "")) if _DECIMAL.fullmatch(word) else Decimal(0)
        elif word in _MULTIPLES:
            value = Decimal(_MULTIPLES[word])
        elif not word.endswith("s") and (spelt := _spelt(word, text, position)):
            value, position = spelt
        else:
            continue
        tail = _TAIL.match(text, position)
        assert tail
        position = tail.end()
        value += Decimal("0.5") if tail[1] else 0
        span = Span(text[piece.start() : position], piece.start(), position)
        value *= _SCALES[tail[2].lower()] if tail[2] else 1
        scale = _SCALES.get(span.text.lower().rpartition(" ")[2], 1)
        pieces = frozenset(map(Decimal, re.findall(r"(?:^\.)?[0-9]+", span.text)))
        yield Numeral(span, value, frozenset({value, value / scale}), pieces or frozenset({value}))


def _spelt(said: str, text: str, end: int) -> tuple[Decimal, int] | None:
    """The longest number that starts with this word, and its end.

    `two hundred and five` is one number, and `two hundred and five hundred` are two.
    """
    if said == "o":  # a zero in a telephone number, but also the start of "o'clock"
        return None
    found: list[tuple[Decimal, int]] = []
    before_and = 0
    while True:
        try:
            found.append((Decimal(text2num(said, "en")), end))
        except ValueError:
            overran = before_and and said.rpartition(" ")[2] in _SCALES
            return found[before_and - 1 if overran else -1] if found else None
        if not (following := _NEXT.match(text, end)) or following[1] == "and":
            return found[-1]
        before_and = len(found) if following[1].startswith("and ") else before_and
        said, end = f"{said} {following[1]}", following.end()
