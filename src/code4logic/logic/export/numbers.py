"""Numbers, dates and times in exports."""

from collections.abc import Sequence
from fractions import Fraction

from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.names import literal_text
from code4logic.logic.terms.arithmetic import EPOCH, magnitude, number_of
from code4logic.logic.terms.counting import has_sums
from code4logic.logic.walk import walk

FIRST_DAY = EPOCH.toordinal()
"""The number that an export gives to `EPOCH`, since 0001-01-01 is its day 1."""


def has_arithmetic(formula: f.Formula) -> bool:
    """Whether some of the formula's meaning is lost where numbers are only names."""
    return any(
        isinstance(node, f.Magnitude | f.Amount | f.Calculation | f.IsWhole)
        or (isinstance(node, f.Comparison) and node.operator not in "=≠")
        for node in walk(formula)
    )


def refuse_sums(formulas: Sequence[f.Formula], language: str) -> None:
    if has_sums(*formulas):
        raise InputError(f"{language} cannot say a count or a sum over the named individuals")


def real_texts(term: f.Magnitude) -> list[str]:
    """With a decimal point: the number, or where it has no end, a numerator and a denominator."""
    value = magnitude(term) + FIRST_DAY * isinstance(term, f.Date | f.DateTime)
    parts = map(Fraction, value.as_integer_ratio()) if number_of(value).exact else [value]
    texts = (literal_text(number_of(part)) for part in parts)
    return [text if "." in text else f"{text}.0" for text in texts]
