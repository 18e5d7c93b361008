"""The checks of a formula against its sentence that still tell where names are the model's own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from code4logic.doubts.base import Doubt
from code4logic.doubts.drafting import GroupedDigits
from code4logic.doubts.sentence import AlwaysTrue, LostNumber, NeverTrue, ShiftedBound, TurnedBound
from code4logic.english.sentence import analyse
from code4logic.logic import formula as f
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import rewrite, signature, walk
from code4logic.theory.document import Statement
from code4logic.theory.drafting.draft import is_fixed
from code4logic.translate.checks import bounds, numbers, triviality
from code4logic.translate.checks.alignment import Alignment

_KINDS = (AlwaysTrue, NeverTrue, LostNumber, ShiftedBound, TurnedBound, GroupedDigits)
_DOTTED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?!\d)")


def word_doubts(
    parts: dict[str, Statement], vocabulary: Vocabulary, english: bool
) -> dict[str, Statement]:
    """The rules of one sentence with their doubts. A lost number is noted at the first."""
    whole = f.conjoin(part.formula for part in parts.values() if part.formula is not None)
    complete = not any(part.error for part in parts.values())
    checked = dict(parts)
    for letter, part in parts.items():
        if part.formula is None or is_fixed(part):
            continue
        aligned = Alignment(analyse(part.text), rewrite(part.formula, _as_number))
        doubts = [doubt for doubt in part.doubts if not isinstance(doubt, _KINDS)]
        doubts += triviality.check(aligned) if aligned.formula == part.formula else ()
        if english and part.english:
            doubts += _wrong_bounds(aligned)
            doubts += _lost_numbers(part.text, whole, vocabulary) if complete else ()
            complete = False
        elif part.english:
            values = {node.value for node in walk(aligned.formula) if isinstance(node, f.Number)}
            dotted = dict.fromkeys(_DOTTED.findall(part.text))
            doubts += (GroupedDigits.about(n) for n in dotted if Decimal(n) in values)
        checked[letter] = replace(part, doubts=tuple(doubts))
    return checked


def _as_number(node: f.Node) -> f.Node:
    return f.Number(node.value) if isinstance(node, f.Amount) else node


def _wrong_bounds(aligned: Alignment) -> Iterator[Doubt]:
    """A rule may speak of the far side of a bound, as a block or the next tier does."""
    for doubt in bounds.check(aligned):
        if isinstance(doubt, TurnedBound | ShiftedBound):
            comparison = doubt.parts[0]
            assert isinstance(comparison, f.Comparison)
            said = bounds.bounds_for(aligned, comparison)
            if all(b.number and f.OPPOSITE[comparison.operator] != sign for b, sign in said):
                yield doubt


def _lost_numbers(text: str, formula: f.Formula, vocabulary: Vocabulary) -> Iterator[Doubt]:
    """Only a number with a bound counts, and not one that a gloss has."""
    sentence = analyse(text)
    entries = filter(None, map(vocabulary.by_symbol.get, signature(formula)))
    glossed = set(re.findall(r"\w+", " ".join(entry.gloss for entry in entries).lower()))
    bounded = {bound.number.span for bound in sentence.bounds if bound.number}
    for doubt in numbers.check(Alignment(sentence, formula)):
        spans = [span for span in doubt.words if span in bounded]
        spans = [s for s in spans if not glossed.issuperset(re.findall(r"\w+", s.text.lower()))]
        if isinstance(doubt, LostNumber) and spans:
            yield LostNumber.at(spans)
