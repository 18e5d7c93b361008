"""Whether a formula's names say what the words of its sentence do, no more and no less."""

import re
from collections.abc import Iterator

from code4logic.doubts.base import Doubt, quoted
from code4logic.doubts.sentence import (
    AddedWords,
    ChangedArity,
    KindAsThing,
    LostLogic,
    LostWords,
    UnboundVariable,
    UnresolvedPronoun,
)
from code4logic.english.cues import Cue
from code4logic.english.measures import MEASURES, MEASURING
from code4logic.english.morphology import forms, name_forms
from code4logic.english.sentence import Sentence
from code4logic.english.words import FUNCTION_WORDS, GENERIC, PRONOUNS, Span, listed
from code4logic.logic.formula import Comparison, Constant, Date, ForAll, Not, Number
from code4logic.logic.names import lower_words
from code4logic.translate.checks.alignment import Alignment

_MODAL_NAMES = {
    Cue.DUTY: {"must", "may", "allowed", "shall", "required", "obliged"},
    Cue.PERMISSION: {"may", "might", "can", "allowed", "permitted", "allow", "permit"},
}
_UNIT = re.compile(
    r"(?: an?\b)?[ -]?(?:(?:square|cubic|working|business|calendar|degrees) )?°?[^\W\d]+"
    r"(?:(?:/| per | an? )[^\W\d]+)?"
)
"""What follows a number, and may be its unit or what it counts."""


def check(aligned: Alignment) -> Iterator[Doubt]:
    if lost := lost_words(aligned):
        yield LostWords.at(lost)
    if added := added_words(aligned):
        yield AddedWords.about(quoted(added))
    yield from _modals(aligned)
    yield from _constants(aligned)
    for symbol in aligned.symbols:
        known = aligned.context.symbols
        earlier = [s for s in known if (s.kind, s.name) == (symbol.kind, symbol.name)]
        if earlier and symbol not in earlier:
            yield ChangedArity.about(symbol, earlier[0])


def lost_words(aligned: Alignment) -> list[Span]:
    sentence = aligned.sentence
    named = {form for word in aligned.name_words for form in forms(word)}
    named |= (
        FUNCTION_WORDS | GENERIC | listed("fillers") | {s.name.lower() for s in aligned.symbols}
    )
    unnamed = [*sentence.cues(Cue.UNNAMED), *(number.span for number in sentence.numbers)]
    if measured := aligned.has(Number, Date, Comparison):
        named |= MEASURING
        units = (_UNIT.match(sentence.text, number.span.end) for number in sentence.numbers)
        unnamed += map(Span.of, filter(None, units))
    if aligned.has(Not):
        named |= {"non"}
    if any(isinstance(node.body, ForAll) for node in aligned.all(ForAll)):  # letters as variables
        unnamed += [word for word in sentence.words if re.fullmatch("[A-Z]", word.text)]
    spellings = forms if measured else name_forms
    return [
        word
        for word in sentence.words
        if named.isdisjoint(spellings(word.text)) and not any(s.covers(word) for s in unnamed)
    ]


def added_words(aligned: Alignment) -> list[str]:
    context = aligned.context
    said = {*aligned.sentence.places, *aligned.before.places, *FUNCTION_WORDS, *GENERIC}
    said |= set(re.findall(r"\w+", f"{aligned.sentence.text} {aligned.before.text}".lower()))
    added = []
    for symbol in aligned.symbols:
        if symbol.name.lower() in said or (context.before and symbol in context.symbols):
            continue
        allowed = said | MEASURES | {"allowed"} if symbol.kind == "function" else said
        words = lower_words(symbol.name)
        added += [word for word in words if not word.isdigit() and allowed.isdisjoint(forms(word))]
    return added


def _modals(aligned: Alignment) -> Iterator[Doubt]:
    sentence, named = aligned.sentence, aligned.name_words
    for cue, names in _MODAL_NAMES.items():
        said = [
            span
            for span in sentence.cues(cue, outside=Cue.PRECONDITION)
            if not ("have" in named and sentence.within(span, Cue.PREREQUISITE))
        ]
        if said and named.isdisjoint(names):
            yield LostLogic.at(said[0])
    added = named & {"must", "may", "can"}
    if added and not (sentence.has(Cue.MODAL) or aligned.before.has(Cue.MODAL)):
        yield AddedWords.about(quoted([min(added)]))


def _constants(aligned: Alignment) -> Iterator[Doubt]:
    sentence = aligned.sentence
    for name in dict.fromkeys(node.name for node in aligned.all(Constant)):
        if name in ("x", "y", "z") and name not in sentence.text.lower().split():
            yield UnboundVariable.about(name)
        if name in PRONOUNS - {"it"}:
            yield UnresolvedPronoun.at(_mentions(sentence, (name,)), name)
        mentions = [m for m in _mentions(sentence, lower_words(name)) if m.start]
        articles = {sentence.lower[sentence.place(mention.start) - 1] for mention in mentions}
        if articles and articles <= {"a", "an"}:
            yield KindAsThing.at(mentions, name)


def _mentions(sentence: Sentence, words: tuple[str, ...]) -> list[Span]:
    """Where these words stand in lower case, and do not begin a label such as `plan B`."""
    pattern = rf"\b{re.escape(' '.join(words))}\b(?! [A-Z\d])"
    return list(map(Span.of, re.finditer(pattern, sentence.text))) if words else []
