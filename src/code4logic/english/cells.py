"""What the cells and headers of a table say: amounts, bands, ticks and names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from code4logic.english.measures import LESS, MEASURES, MORE
from code4logic.english.morphology import lemma
from code4logic.english.sentence import analyse
from code4logic.logic.formula import Comparator
from code4logic.logic.units import kind_of, unit_at, unit_named

_BLANK = re.compile(r"(?i)n/?a\.?|not applicable|tb[acd]|[-–—\s]*")
_YES = re.compile(r"(?i)(?:yes|y|true|included|allowed|permitted|required|[✓✔✅☑√•●])\ufe0f?\.?")
_NO = re.compile(
    r"(?i)(?:no|n|false|not (?:included|allowed|permitted|required|available)|[✗✘✕✖×❌☒])\ufe0f?\.?"
)
_ANY = re.compile(r"(?i)any|all|\*")
_NOTHING = re.compile(r"(?i)free(?: of charge)?|none|nil|no (?:charge|fee|cost|refund|discount)")
_SIGN = r"(?:(?:US|CA?|AU?)?\$|[€£¥₹]|[A-Z]{3} ?)?"
_NUMBER = re.compile(rf"(?:(?<![\w.])[-−])?{_SIGN}(\d{{1,3}}(?:,\d{{3}})+|\d+)(\.\d+)?")
_SCALES = {"k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "billion": 9}
_SCALE = re.compile(rf"(?i) ?({'|'.join(_SCALES)})\b")
_BASIS = re.compile(
    r"(?i)(?P<amount>.*\d.*?) (?P<basis>(?:per|each|of|off|before|after|prior|from|in)\b"
    r"(?: (?!(?:and|or|if|unless|only|when|but|not|plus|except)\b)[a-z'’-]+){0,4})"
)
_NO_COUNT = r"(?:plus|times|less|(?:up|on|down)wards|millions|thousands)\b"
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th) [^\W\d]+")
_PERIOD = re.compile(r" ?(?:per |an? |/ ?)(hour|day|night|week|month|year)\b")
_MORE, _LESS = ("|".join(sorted(words)) for words in (MORE, LESS))
_OVER = rf"(?:over|above|exceeding|in excess of|(?:{_MORE}) than|>)"
_UNDER = rf"(?:under|below|(?:{_LESS}) than|<)"
_FROM = rf"(?:at least|from|min(?:imum|\.)?|not? {_UNDER}|≥|>=)"
_UP_TO = rf"(?:up to(?: and including)?|at most|within|max(?:imum|\.)?|not? {_OVER}|≤|<=)"
_OR_MORE = rf"(?:\+|plus|(?:or|and) (?:over|above|up|{_MORE}))"
_START = rf"(?:{_FROM} ?)?#(?: ?{_OR_MORE})?"
_TO = r" ?(?:to|through|[-–—]) ?"
_THEN = r",? (?:(?:to|but|and|[-–—]) )?"
_FORMS: tuple[tuple[str, tuple[Comparator, ...]], ...] = (
    (r"#", ("=",)),
    (rf"{_OVER} ?#", (">",)),
    (rf"{_UNDER} ?#", ("<",)),
    (rf"{_FROM} ?#|# ?{_OR_MORE}", ("≥",)),
    (rf"{_UP_TO} ?#|# (?:or|and) (?:under|below|{_LESS})", ("≤",)),
    (rf"{_START}(?:{_TO}|{_THEN}{_UP_TO} ?)#|between # and #", ("≥", "≤")),
    (rf"{_OVER} ?#(?:{_TO}|{_THEN}{_UP_TO} ?)#", (">", "≤")),
    (rf"{_START}{_THEN}{_UNDER} ?#", ("≥", "<")),
    (rf"{_OVER} ?#{_THEN}{_UNDER} ?#", (">", "<")),
)  # fmt: skip
_HEADER_BOUND = re.compile(rf"(?i)(?:but )?({_UP_TO}|{_FROM}|{_OVER}|{_UNDER}|to)(?: (.+))?")
_TRAILING_BOUND = re.compile(rf"(?i)(.+?) \(?({_UP_TO}|{_FROM}|{_OVER}|{_UNDER}|to)\)?")
_MEASURES = MEASURES | frozenset(
    """allowance bonus cap charge deposit discount fare fee fine hour interest leave limit max
    maximum min minimum notice pay payment penalty period point quota rate refund salary storage
    surcharge tax total wage""".split()  # noqa: SIM905
)
MAX_WORDS = 6
"""Of a name in a cell. What is longer is prose."""


@dataclass(frozen=True, slots=True)
class BandLimit:
    operator: Comparator
    value: Decimal
    unit: str | None


@dataclass(frozen=True, slots=True)
class CellContent:
    text: str
    kind: Literal["blank", "any", "truth", "number", "name", "prose"]
    limits: tuple[BandLimit, ...] = ()
    """For a number or a band. A word such as "free" has them too, in case it is among numbers."""
    truth: bool = False
    basis: str = ""
    """What its amount is counted by or from, as "per bag" or "before departure"."""

    @property
    def is_band(self) -> bool:
        return any(limit.operator != "=" for limit in self.limits)


def read_cell(text: str) -> CellContent:
    """
    >>> [(x.operator, int(x.value), x.unit) for x in read_cell("5 to 10 kg").limits]
    [('≥', 5, 'kg'), ('≤', 10, 'kg')]
    """
    if _BLANK.fullmatch(text):
        return CellContent(text, "blank")
    if _YES.fullmatch(text) or _NO.fullmatch(text):
        return CellContent(text, "truth", truth=bool(_YES.fullmatch(text)))
    if _ANY.fullmatch(text):
        return CellContent(text, "any")
    if len(text) > 200:
        return CellContent(text, "prose")
    amount = _without_conversion(text)
    if limits := _limits(amount):
        return CellContent(text, "number", limits)
    if (based := _BASIS.fullmatch(amount)) and (limits := _limits(based["amount"])):
        return CellContent(text, "number", limits, basis=based["basis"].lower())
    if _ORDINAL.fullmatch(text):
        return CellContent(text, "name")
    zero = (BandLimit("=", Decimal(0), None),) if _NOTHING.fullmatch(text) else ()
    sentence = analyse(text)
    amounts = any(q.unit for q in sentence.quantities) or sentence.bounds or text[0].isdigit()
    plain = 0 < len(text.split()) <= MAX_WORDS and sentence.words and not amounts
    return CellContent(text, "name" if plain else "prose", zero)


def with_crosses(cells: Iterable[CellContent]) -> dict[str, CellContent]:
    """Beside ticks a letter x is a no. Where it is the only mark, it is a yes."""
    marks = {cell for cell in cells if cell.kind != "blank"}
    crosses = {cell for cell in marks if cell.text in ("x", "X")}
    truths = {cell.truth for cell in marks if cell.kind == "truth"}
    if not truths and crosses != marks:
        return {}
    return {
        cell.text: CellContent(cell.text, "truth", truth=True not in truths) for cell in crosses
    }


def _without_conversion(text: str) -> str:
    """The "23 kg" of "23 kg (50 lb)"."""
    found = re.fullmatch(r"([^()]+?) ?\(([^()]+)\)", text)
    one, other = (_limits(found[1]), _limits(found[2])) if found else ((), ())
    if not (found and one and other and one[0].unit and other[0].unit):
        return text
    same = one[0].unit != other[0].unit and kind_of(one[0].unit) == kind_of(other[0].unit)
    return found[1] if same else text


def _limits(text: str) -> tuple[BandLimit, ...]:
    """Each number is taken out with its unit, and what is left must be one of the forms."""
    shape, position = "", 0
    amounts: list[tuple[Decimal, str | None]] = []
    while found := _NUMBER.search(text, position):
        money = unit_named(text[found.start() : found.start(1)].strip("-− "))
        scale = _SCALE.match(text, found.end())
        scale = scale if scale and (money or scale[1].lower() != "m") else None  # or it is metres
        stop = (scale or found).end()
        plus = text[stop : stop + 1] == "+"
        unit, end = unit_at(text, stop + plus)
        if unit == "seconds" and re.match(r"(?i)(?:under|over)[ -]\d+s$", text):  # "under 18s"
            unit = "years"
        if money and unit and not unit.isupper():
            return ()
        unit, end = unit or money, end if unit else stop + plus
        if period := unit and _PERIOD.match(text, end):
            unit, end = f"{unit} per {period[1]}", period.end()
        value = Decimal(found[1].replace(",", "") + (found[2] or ""))
        if scale and amounts and 0 < amounts[0][0] < value:  # "£5-10k" may scale both, or one
            return ()
        value *= 10 ** _SCALES[scale[1].lower()] if scale else 1
        amounts.append((-value if found[0][0] in "-−" and not amounts else value, unit))
        sign = "-" * (found[0][0] in "-−" and len(amounts) > 1)
        shape, position = f"{shape}{text[position : found.start()]}{sign}#{'+' * plus}", end
    counted = rf"(?<=[#+]) (?:old|of age|(?!{_NO_COUNT})[a-z]+s(?= or | and |$))"
    shape = re.sub(rf"^age[ds]? |{counted}", "", (shape + text[position:]).lower())
    usual = next((unit for _, unit in reversed(amounts) if unit), None)
    for form, operators in _FORMS:
        if re.fullmatch(form, shape) and len(operators) == len(amounts):
            alike = len({unit or usual for _, unit in amounts}) == 1
            ends = sorted(amounts, key=lambda end: end[0]) if alike else amounts  # "56-29 days"
            if ends != amounts and operators != ("≥", "≤"):
                return ()
            pairs = zip(operators, ends, strict=True)
            return tuple(BandLimit(sign, value, unit or usual) for sign, (value, unit) in pairs)
    return ()


def header_unit(text: str) -> tuple[str, str | None]:
    """A header's words, and the unit that it gives.

    >>> header_unit("Weight (kg)"), header_unit("Fee in £"), header_unit("Fee (adults)")
    (('Weight', 'kg'), ('Fee', 'GBP'), ('Fee (adults)', None))
    """
    found = re.fullmatch(
        r"(.+?)(?: ?[(\[](?:in )?([^()\[\]]+)[)\]]|(?:,| in| /) (.+)| ([$€£%]))", text
    )
    spelling = found and (found[2] or found[3] or found[4])
    unit = unit_named(spelling.replace("/", " per ")) or unit_named(spelling) if spelling else None
    return (found[1], unit) if found and unit else (text, None)


def names_a_measure(header: str) -> bool:
    words, unit = header_unit(header)
    lemmas = list(map(lemma, analyse(words).lower))
    return bool(unit) or not _MEASURES.isdisjoint(lemmas) or "premium" in lemmas[1:]


def header_bound(header: str) -> tuple[str, str] | None:
    """The words of a header that bound each number below it, and the others.

    >>> header_bound("Minimum order"), header_bound("Weight to (kg)"), header_bound("Fee")
    (('minimum', 'order'), ('up to', 'Weight (kg)'), None)
    """
    words, unit = header_unit(header)
    if found := _HEADER_BOUND.fullmatch(words):
        bound, rest = found[1].lower(), found[2] or ""
    elif found := _TRAILING_BOUND.fullmatch(words):
        bound, rest = found[2].lower(), found[1]
    else:
        return None
    return "up to" if bound == "to" else bound, f"{rest} ({unit})" if unit else rest
