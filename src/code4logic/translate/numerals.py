"""The numbers that a sentence states, in digits or in words."""

import re
from dataclasses import dataclass
from decimal import Decimal

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_VALUES = (
    {word: Decimal(i) for i, word in enumerate(_SMALL)}
    | {word: Decimal(20 + 10 * i) for i, word in enumerate(_TENS)}
    | {"once": Decimal(1), "twice": Decimal(2), "double": Decimal(2), "half": Decimal("0.5")}
)
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_VAGUE = {"one", "once", "two", "double", "half", "zero"}

_WORD = "|".join([*_VALUES, *_SCALES])
_NUMERAL = re.compile(
    rf"(?:[0-9]+(?:[.,:][0-9]+)*|\b(?:{_WORD})\b(?:[ -](?:{_WORD})\b)*)"
    rf"(?: (?:{'|'.join(_SCALES)})\b)?"
)


@dataclass(frozen=True, slots=True)
class Numeral:
    written: str
    values: frozenset[Decimal]
    """What a formula may write for it: `2 million` is 2000000, or 2 with millions as the unit."""
    pieces: frozenset[Decimal]
    """Its runs of digits, which a name or a date would hold apart."""

    @property
    def in_words(self) -> bool:
        return not self.written[0].isdigit()

    @property
    def vague(self) -> bool:
        """Often no quantity at all, as in `no one` or `the two`."""
        return self.written in _VAGUE


def numbers_in(text: str) -> list[Numeral]:
    """
    >>> [int(max(n.values)) for n in numbers_in("Twenty-five pay $1,200, or 1.5 million.")]
    [25, 1200, 1500000]
    """
    return [_numeral(found) for found in _NUMERAL.findall(text.lower())]


def _numeral(written: str) -> Numeral:
    total, part, values = Decimal(0), Decimal(0), set()
    for word in re.split("[ -]", written):
        if word in _SCALES:
            values.add(part)
            part = (part or Decimal(1)) * _SCALES[word]
            if _SCALES[word] >= 1000:
                total, part = total + part, Decimal(0)
        elif word in _VALUES:
            part += _VALUES[word]
        elif re.fullmatch(r"[0-9,]+(?:\.[0-9]+)?", word):
            part += Decimal(word.replace(",", ""))
    pieces = {Decimal(digits) for digits in re.findall("[0-9]+", written)}
    return Numeral(written, frozenset({*values, total + part}), frozenset(pieces or {total + part}))
