"""The numbers that a sentence states, in digits or in words."""

import re
from dataclasses import dataclass
from decimal import Decimal

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_CARDINALS = {word: Decimal(i) for i, word in enumerate(_SMALL)} | {
    word: Decimal(20 + 10 * i) for i, word in enumerate(_TENS)
}
_MULTIPLES = {"once": Decimal(1), "twice": Decimal(2), "double": Decimal(2), "half": Decimal("0.5")}
_VALUES = _CARDINALS | _MULTIPLES
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_VAGUE = {"one", "once", "two", "double", "half", "zero"}

_WORD = rf"(?:{'|'.join([*_CARDINALS, *SCALES])})\b"
_FEW = rf"(?:(?:{'|'.join(_CARDINALS)})[ -]){{0,2}}"
_JOINT = (
    rf"[ -]|(?<=hundred) and (?!{_FEW}hundred)|(?<=thousand) and (?!{_FEW}(?:hundred|thousand))"
)
IN_WORDS = rf"{_WORD}(?:(?:{_JOINT}){_WORD}){{0,15}}"
"""`two hundred and five` is one number, and `two hundred and five hundred` are two."""

_NUMERAL = re.compile(
    rf"(?:[0-9]+(?:[.,:][0-9]+)*|\b{IN_WORDS}|\b(?:{'|'.join(_MULTIPLES)})\b)"
    rf"(?: and a half\b)?(?: (?:{'|'.join(SCALES)})\b)?"
)


@dataclass(frozen=True, slots=True)
class Numeral:
    written: str
    value: Decimal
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
    >>> [int(n.value) for n in numbers_in("Twenty-five pay $1,200, or 1.5 million.")]
    [25, 1200, 1500000]
    """
    return [_numeral(found) for found in _NUMERAL.findall(text.lower())]


def _numeral(written: str) -> Numeral:
    total, part, values = Decimal(0), Decimal(0), set()
    for word in re.split("[ -]", written):
        if word in SCALES:
            values.add(part)
            part = (part or Decimal(1)) * SCALES[word]
            if SCALES[word] >= 1000:
                total, part = total + part, Decimal(0)
        elif word in _VALUES:
            part += _VALUES[word]
        elif re.fullmatch(r"[0-9,]+(?:\.[0-9]+)?", word):
            part += Decimal(word.replace(",", ""))
    value = total + part
    pieces = {Decimal(digits) for digits in re.findall("[0-9]+", written)}
    return Numeral(written, value, frozenset({*values, value}), frozenset(pieces or {value}))
