"""Whether a formula has a sentence's condition where its conclusion should be."""

import re
from collections import Counter

from code4logic.english import cues
from code4logic.english.morphology import forms
from code4logic.english.words import FUNCTION_WORDS, words
from code4logic.logic.formula import ForAll, Formula, Implies, Not
from code4logic.logic.walk import signature, walk

_IF = r"if|when|whenever|provided that|(?:as|so) long as"
_CUE = re.compile(
    rf"\b(?:{_IF}|only|unless|iff|necessary|sufficient|vice versa|conversely|otherwise)\b", re.I
)
_ONLY_IF = re.compile(r"\bonly (?=(?:if|when)\b)", re.IGNORECASE)
_SHAPES = [
    re.compile(shape, re.IGNORECASE)
    for shape in (
        r"(?P<given>.+) only (?:if|when) (?P<then>.+)",
        rf"(?:{_IF}) (?P<given>.+?)(?:,? then |, )(?P<then>.+)",
        rf"(?P<then>.+)(?<! even)(?<! as)(?<!,) (?:{_IF}) (?P<given>.+)",
        r"(?P<then>.+) (?:is|are) (?:a )?necessary (?:condition )?(?:for|to|of) (?P<given>.+)",
        r"(?P<given>.+) (?:is|are) (?:a )?sufficient (?:condition )?(?:for|to|of) (?P<then>.+)",
        r"only (?!if|when)(?P<then>\w+)(?: .+)? (?P<given>\w+)\W*",
    )
]


def is_turned_round(text: str, formula: Formula) -> bool:
    """Says so only of a sentence with one cue, whose two sides have words of their own.

    >>> from code4logic.logic.syntax.parser import parse
    >>> text = "Bo sings only if Al hums."
    >>> [is_turned_round(text, parse(f)) for f in ("Hum(al) → Sing(bo)", "Sing(bo) → Hum(al)")]
    [True, False]
    """
    while isinstance(formula, ForAll):
        formula = formula.body
    if not isinstance(formula, Implies) or len(_CUE.findall(_ONLY_IF.sub("", text))) != 1:
        return False
    sides = next(filter(None, (shape.fullmatch(text) for shape in _SHAPES)), None)
    kinds = Counter(map(type, walk(formula)))
    contraposed = kinds[Not] != len(cues.NEGATION.findall(text))
    if sides is None or contraposed or kinds[Implies] > 1:
        return False
    given, then = _own(_content(sides["given"]), _content(sides["then"]))
    left, right = _own(_named(formula.premise), _named(formula.conclusion))
    return bool(given & right and then & left and not then & right)


def _content(text: str) -> set[str]:
    return {form for word in words(text) for form in forms(word)} - FUNCTION_WORDS


def _named(formula: Formula) -> set[str]:
    return _content(" ".join(symbol.name for symbol in signature(formula)))


def _own(a: set[str], b: set[str]) -> tuple[set[str], set[str]]:
    return a - b, b - a
