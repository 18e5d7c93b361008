"""One formula in any notation or language that code4logic writes."""

from collections.abc import Callable
from pathlib import Path

from code4logic.english.readback.clauses import to_english
from code4logic.errors import InputError
from code4logic.formats.vocabulary import read_vocabulary
from code4logic.logic.export.numbers import has_arithmetic
from code4logic.logic.export.smtlib import to_smtlib
from code4logic.logic.export.tptp import to_tptp
from code4logic.logic.export.untyped import to_nltk, to_prover9
from code4logic.logic.formula import Formula
from code4logic.logic.syntax.parser import parse
from code4logic.logic.syntax.printer import to_ascii, to_latex, to_unicode
from code4logic.logic.vocabulary import Vocabulary
from code4logic.program.writer import to_compact, to_steps

_WRITERS: dict[str, Callable[[Formula], str]] = {
    "unicode": to_unicode,
    "ascii": to_ascii,
    "latex": to_latex,
    "english": to_english,
    "code": to_compact,
    "steps": to_steps,
    "tptp": to_tptp,
    "prover9": to_prover9,
    "smtlib": to_smtlib,
    "nltk": to_nltk,
}
FORMATS = tuple(_WRITERS)


def convert(
    formula: Formula | str, to: str, *, vocabulary: Vocabulary | str | Path | None = None
) -> str:
    """Write a formula in one of `FORMATS`. English uses the glosses of a vocabulary or its file.

    >>> convert("all x.(Cat(x) -> -Bark(x))", "english")
    'No cat barks.'
    """
    if to.lower() not in _WRITERS:
        raise InputError(f"there is no format {to}: pick one of {', '.join(FORMATS)}")
    formula = parse(formula) if isinstance(formula, str) else formula
    if isinstance(vocabulary, str | Path):
        vocabulary = read_vocabulary(vocabulary)
    if vocabulary and to.lower() == "english":
        return to_english(formula, vocabulary)
    return _WRITERS[to.lower()](formula)


def conversion_warnings(formula: Formula, to: str) -> list[str]:
    """What the format cannot say."""
    if to.lower() in ("prover9", "nltk") and has_arithmetic(formula):
        return [
            f"{to} has no arithmetic, so numbers, sums and order became ordinary names: "
            "tptp and smtlib keep their meaning"
        ]
    return []
