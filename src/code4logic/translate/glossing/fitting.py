"""The doubts about a formula in a given vocabulary, whose glosses say more than its names do."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from code4logic.doubts.base import Doubt, quoted
from code4logic.doubts.sentence import (
    AddedWords,
    KindAsThing,
    LostWords,
    NeverTrue,
    OutsideVocabulary,
)
from code4logic.english.sentence import Sentence
from code4logic.english.word_classes import tag
from code4logic.english.words import Span, words
from code4logic.logic import formula as f
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import signature, walk
from code4logic.translate.glossing.offer import Offer
from code4logic.translate.glossing.wordings import Wording, stems


def fitted(
    found: Iterable[Doubt], offer: Offer, sentence: Sentence, written: f.Formula, forced: bool
) -> Iterator[Doubt]:
    """`forced`: the model could write no other symbol, so a word left over is one it lacked."""
    used, meant = offer.used(written), offer.in_symbols(written)
    fixed = offer.vocabulary.fixed
    outside = offer.outside(meant)
    if fixed and outside:
        yield OutsideVocabulary.about(", ".join(map(str, outside)))
    covered = stems(
        [*(word for w in used for word in w.words), *words(offer.vocabulary.domain or "")]
    )
    available = stems(word for wording in offer.wordings for word in wording.words)
    for doubt in found:
        if isinstance(doubt, LostWords):
            lost = [word for word in doubt.words if covered.isdisjoint(stems([word.text]))]
            needed = [
                w.text for w in lost if _needs_a_symbol(w) and available.isdisjoint(stems([w.text]))
            ]
            if needed and fixed and forced:
                yield OutsideVocabulary.about(quoted(needed))
            elif lost:
                yield LostWords.at(lost)
        elif isinstance(doubt, AddedWords) and not outside:
            if unheard := [w.written.name for w in used if _is_unheard(w, sentence, offer)]:
                yield AddedWords.about(quoted(unheard))
        elif not isinstance(doubt, KindAsThing):
            parts = (offer.in_symbols(p) if isinstance(p, f.Formula) else p for p in doubt.parts)
            yield replace(doubt, parts=tuple(parts))
    if _has_two_values(meant, offer):
        yield NeverTrue()


def beyond_glosses(
    found: Iterable[Doubt], formula: f.Formula, vocabulary: Vocabulary
) -> Iterator[Doubt]:
    """A word is not lost if the gloss of one of the formula's symbols has it."""
    entries = filter(None, map(vocabulary.by_symbol.get, signature(formula)))
    covered = stems(word for entry in entries for word in words(entry.gloss))
    for doubt in found:
        if not isinstance(doubt, LostWords):
            yield doubt
        elif lost := [word for word in doubt.words if covered.isdisjoint(stems([word.text]))]:
            yield LostWords.at(lost)


def _is_unheard(wording: Wording, sentence: Sentence, offer: Offer) -> bool:
    """A measure or a pronoun's thing goes by other words, but a predicate needs most of its own."""
    if wording not in offer.wordings:
        return wording.meaning != f.Truth(True)
    return isinstance(wording.written, f.Atom) and wording.share(stems(sentence.lower)) <= 0.5


def _needs_a_symbol(word: Span) -> bool:
    """An adverb mostly adds nothing that logic could say."""
    return not tag(word.text.lower()).startswith(("RB", "IN", "UH"))


def _has_two_values(formula: f.Formula, offer: Offer) -> bool:
    """Such as `cabin(x) = basic ∧ cabin(x) = economy`, for "basic economy"."""
    listed = {f.Constant(value) for entry in offer.entries for value in entry.values}
    for node in walk(formula):
        parts = node.parts if isinstance(node, f.And) else ()
        given = {
            p
            for p in parts
            if isinstance(p, f.Comparison) and p.operator == "=" and p.right in listed
        }
        if len({comparison.left for comparison in given}) < len(given):
            return True
    return False
