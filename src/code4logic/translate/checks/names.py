"""Whether a formula's symbols have the modals of its sentence, and are said of the right things."""

import re
from collections.abc import Iterator

from code4logic.doubts.base import Doubt, quoted
from code4logic.doubts.sentence import (
    AddedWords,
    ChangedArity,
    KindAsThing,
    LostLogic,
    SaidOfAll,
    UnboundVariable,
    UnresolvedPronoun,
)
from code4logic.english.cues import Cue
from code4logic.english.roles import named_subject
from code4logic.english.sentence import Sentence
from code4logic.english.words import GENERIC, INDEFINITES, PRONOUNS, Span
from code4logic.logic.formula import Atom, Constant, ForAll, Function, Implies, Or, Variable
from code4logic.logic.names import lower_words
from code4logic.logic.walk import symbol_of
from code4logic.translate.checks.alignment import Alignment

_MODAL_NAMES = {
    Cue.DUTY: {"must", "may", "allowed", "shall", "required", "obliged"},
    Cue.PERMISSION: {"may", "might", "can", "allowed", "permitted", "allow", "permit"},
}


def check(aligned: Alignment) -> Iterator[Doubt]:
    yield from _modals(aligned)
    yield from _constants(aligned)
    yield from _bare_phrases(aligned)
    known = (*aligned.context.symbols, *aligned.context.shown)
    for symbol in aligned.symbols:
        earlier = [s for s in known if (s.kind, s.name) == (symbol.kind, symbol.name)]
        if earlier and symbol not in earlier:
            yield ChangedArity.about(symbol, earlier[0])


def _modals(aligned: Alignment) -> Iterator[Doubt]:
    """A requirement states a duty as a fact, and an earlier outcome keeps the modal that it had."""
    sentence, named = aligned.sentence, aligned.name_words
    settled = any(s in aligned.reused or s.kind == "function" for s in aligned.outcomes)
    settled = settled or bool(aligned.required) or aligned.context.kind == "lead"
    for cue, names in () if settled else _MODAL_NAMES.items():
        said = [
            span
            for span in sentence.cues(cue, outside=Cue.PRECONDITION)
            if not ("have" in named and sentence.within(span, Cue.PREREQUISITE))
            and not (aligned.has(Or) and sentence.within(span, Cue.POSSIBILITY))
            and not (aligned.phrases and sentence.text[span.start :].startswith("shall be "))
        ]
        if said and named.isdisjoint(names):
            yield LostLogic.at(said[0])
    added = aligned.coined_words & {"must", "may", "can"}
    sources = (aligned.whole, aligned.before)
    if added and not aligned.leads and not any(source.has(Cue.MODAL) for source in sources):
        yield AddedWords.about(quoted([min(added)]))


def _bare_phrases(aligned: Alignment) -> Iterator[Doubt]:
    """A phrase that is applied to nobody is said of all, which is right only in a rule."""
    if not aligned.phrases or not isinstance(aligned.formula, ForAll):
        return
    sentence, everything = aligned.sentence, Variable(aligned.formula.variable)
    uses = (
        n for n in aligned.nodes if isinstance(n, Atom | Function) and everything in n.arguments
    )
    bare = [symbol for symbol in map(symbol_of, uses) if symbol]
    if not aligned.phrases.keys() >= set(bare):
        return
    general = sentence.has(Cue.UNIVERSAL, Cue.RELATIVE) or not INDEFINITES.isdisjoint(
        sentence.lower
    )
    mixed = len(aligned.phrases) < len(aligned.symbols) and not general
    for symbol in bare:
        gloss, start = aligned.phrases[symbol].gloss, min(aligned.symbol_places(symbol), default=0)
        subject = named_subject(sentence, start) if gloss.startswith("x") else None
        if mixed or (subject and subject.lower() not in aligned.name_words):
            yield SaidOfAll.about(quoted([gloss]))
            return


def _constants(aligned: Alignment) -> Iterator[Doubt]:
    sentence = aligned.sentence
    for name in dict.fromkeys(node.name for node in aligned.all(Constant)):
        if name in ("x", "y", "z") and name not in sentence.text.lower().split():
            yield UnboundVariable.about(name)
        if name in PRONOUNS - {"it"}:
            yield UnresolvedPronoun.at(_mentions(sentence, (name,)), name)
        mentions = [m for m in _mentions(sentence, lower_words(name)) if m.start]
        articles = {sentence.lower[sentence.place(mention.start) - 1] for mention in mentions}
        supposed = aligned.has(Implies) and name in GENERIC  # "if a person …, the person …"
        if articles & {"a", "an"} and (supposed or articles <= {"a", "an"}):
            yield KindAsThing.at(mentions, name)


def _mentions(sentence: Sentence, words: tuple[str, ...]) -> list[Span]:
    """Where these words stand in lower case, and do not begin a label such as `plan B`."""
    pattern = rf"\b{re.escape(' '.join(words))}\b(?! [A-Z\d])"
    return list(map(Span.of, re.finditer(pattern, sentence.text))) if words else []
