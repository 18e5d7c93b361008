"""Checks of a formula against its sentence. They find likely faults, and prove nothing."""

from collections.abc import Sequence

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import Vagueness
from code4logic.english.cues import Cue
from code4logic.english.sentence import Sentence
from code4logic.logic.formula import Formula
from code4logic.logic.vocabulary import Entry
from code4logic.translate.checks import (
    arguments,
    bounds,
    connectives,
    junctions,
    names,
    negations,
    numbers,
    triviality,
    words,
)
from code4logic.translate.checks.alignment import Alignment
from code4logic.translate.results import Context

_CHECKS = (words, names, negations, numbers, bounds, connectives, junctions, arguments, triviality)


def find_doubts(
    sentence: Sentence,
    formula: Formula,
    context: Context = Context(),
    entries: Sequence[Entry] = (),
    required: str | None = None,
) -> list[Doubt]:
    """`entries` has the phrases that some symbols stand for, and `required` names an outcome.

    >>> from code4logic.english.sentence import analyse
    >>> from code4logic.logic.syntax.parser import parse
    >>> list(map(str, find_doubts(analyse("Una is not a rich baker."), parse("Baker(una)"))))
    ['the formula leaves out "rich"', 'the formula loses a negation: "not"']
    """
    if context.kind in ("end", "question"):  # a choice among given replies
        return []
    aligned = Alignment(sentence, formula, context, entries, required)
    return list(dict.fromkeys(doubt for kind in _CHECKS for doubt in kind.check(aligned)))


def vagueness(sentence: Sentence, formula: Formula, entries: Sequence[Entry] = ()) -> list[Doubt]:
    if not sentence.has(Cue.VAGUE):
        return []
    aligned = Alignment(sentence, formula, Context(), entries)
    vague = [
        s for s in aligned.sentence.cues(Cue.VAGUE) if s.text.lower() not in aligned.name_words
    ]
    return [Vagueness.at(span) for span in vague[:1]]
