"""What the cells and headers of a table say: amounts, bands, ticks and names."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from code4logic.english.measures import MEASURES
from code4logic.english.morphology import lemma
from code4logic.english.sentence import analyse
from code4logic.logic.formula import Comparator
from code4logic.logic.units import unit_at, unit_named

_BLANK = re.compile(r"(?i)n/?a\.?|not applicable|tb[acd]|[-–—\s]*")
_YES = re.compile(r"(?i)(?:yes|y|true|included|allowed|permitted|required|[✓✔✅☑])\ufe0f?\.?")
_NO = re.compile(
    r"(?i)(?:no|n|false|not (?:included|allowed|permitted|required|available)|[✗✘✕✖×❌☒])\ufe0f?\.?"
)
_ANY = re.compile(r"(?i)any|all|\*")
_NOTHING = re.compile(r"(?i)free(?: of charge)?|none|nil|no (?:charge|fee)")
_SIGN = r"(?:(?:US|CA?|AU?)?\$|[€£¥₹]|[A-Z]{3} ?)?"
_NUMBER = re.compile(rf"(?:(?<![\w.])[-−])?{_SIGN}(\d{{1,3}}(?:,\d{{3}})+|\d+)(\.\d+)?")
_PERIOD = re.compile(r" ?(?:per |an? |/ ?)(hour|day|night|week|month|year)\b")
_FORMS: tuple[tuple[str, tuple[Comparator, ...]], ...] = (
    (r"#", ("=",)),
    (r"(?:over|above|more than|greater than|older than|>) ?#", (">",)),
    (r"(?:under|below|less than|fewer than|younger than|<) ?#", ("<",)),
    (r"(?:at least|from|min(?:imum|\.)?|≥|>=) ?#", ("≥",)),
    (r"# ?(?:\+|(?:or|and) (?:more|over|above|up|older))", ("≥",)),
    (r"(?:up to(?: and including)?|at most|within|max(?:imum|\.)?|≤|<=) ?#", ("≤",)),
    (r"# (?:or|and) (?:less|fewer|under|below|younger)", ("≤",)),
    (r"(?:from )?# ?(?:to|through|up to|[-–—]) ?#|between # and #", ("≥", "≤")),
    (r"(?:over|above|more than|>) ?#,? (?:and |but )?(?:up to|to|not over|[-–—]|≤) ?#", (">", "≤")),
    (r"(?:from |at least )?#,? (?:to|but|and) (?:under|below|less than|<) ?#", ("≥", "<")),
)  # fmt: skip
_MEASURES = MEASURES | frozenset(
    """allowance bonus cap charge deposit discount fare fee fine hour interest leave limit max
    maximum min minimum notice pay payment penalty period point premium quota rate refund salary
    storage surcharge tax total wage""".split()  # noqa: SIM905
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
    if limits := _limits(text):
        return CellContent(text, "number", limits)
    zero = (BandLimit("=", Decimal(0), None),) if _NOTHING.fullmatch(text) else ()
    sentence = analyse(text)
    amounts = any(q.unit for q in sentence.quantities) or sentence.bounds or text[0].isdigit()
    plain = 0 < len(text.split()) <= MAX_WORDS and sentence.words and not amounts
    return CellContent(text, "name" if plain else "prose", zero)


def _limits(text: str) -> tuple[BandLimit, ...]:
    """Each number is taken out with its unit, and what is left must be one of the forms."""
    shape, position = "", 0
    amounts: list[tuple[Decimal, str | None]] = []
    while found := _NUMBER.search(text, position):
        plus = text[found.end() : found.end() + 1] == "+"
        unit, end = unit_at(text, found.end() + plus)
        end = end if unit else found.end() + plus
        unit = unit or unit_named(text[found.start() : found.start(1)].strip("-− "))
        if period := unit and _PERIOD.match(text, end):
            unit, end = f"{unit} per {period[1]}", period.end()
        value = Decimal(found[1].replace(",", "") + (found[2] or ""))
        amounts.append((-value if found[0][0] in "-−" and not amounts else value, unit))
        sign = "-" * (found[0][0] in "-−" and len(amounts) > 1)
        shape, position = f"{shape}{text[position : found.start()]}{sign}#{'+' * plus}", end
    counted = r"(?<=[#+]) (?:old|of age|(?!(?:plus|times|less)\b)[a-z]+s(?= or | and |$))"
    shape = re.sub(counted, "", (shape + text[position:]).lower())
    usual = next((unit for _, unit in reversed(amounts) if unit), None)
    for form, operators in _FORMS:
        if re.fullmatch(form, shape) and len(operators) == len(amounts):
            pairs = zip(operators, amounts, strict=True)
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
    return bool(unit) or not _MEASURES.isdisjoint(map(lemma, analyse(words).lower))
