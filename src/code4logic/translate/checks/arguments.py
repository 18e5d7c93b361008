"""Whether a relation's first two arguments are in the order of its subject and its object."""

from collections.abc import Iterator

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import SwappedArguments
from code4logic.english.morphology import is_content
from code4logic.english.roles import is_passive, names_a_kind, object_of, subject_of
from code4logic.english.sentence import Sentence
from code4logic.english.words import COPULAS, INDEFINITES, PREPOSITIONS
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.walk import symbol_of
from code4logic.translate.checks.alignment import Alignment


def check(aligned: Alignment) -> Iterator[Doubt]:
    relations = [atom for atom in aligned.all(f.Atom) if len(set(atom.arguments[:2])) == 2]
    relations = [atom for atom in relations if not _is_settled(aligned, atom)]
    mentions = _mentions(aligned) if relations else {}
    for atom in relations:
        first, second, *rest = atom.arguments
        if f.Atom(atom.name, (second, first, *rest)) in relations:
            continue
        a, b = (mentions.get(term) or aligned.own_places(term) for term in (first, second))
        votes = {
            at: _order(aligned.sentence, atom, at, a - b, b - a) for at in _heads(aligned, atom)
        }
        if votes and max(votes.values()) <= 0 > min(votes.values()):
            at = min(votes, key=votes.__getitem__)
            yield SwappedArguments.at(aligned.sentence.words[at], atom)


def _is_settled(aligned: Alignment, atom: f.Atom) -> bool:
    """A phrase has its own order. An earlier `In(x, club)` may be said with no "in" at all."""
    symbol = symbol_of(atom)
    small = symbol in aligned.reused and PREPOSITIONS.issuperset(lower_words(atom.name))
    return symbol in aligned.phrases or (small and isinstance(atom.arguments[0], f.Variable))


def _heads(aligned: Alignment, atom: f.Atom) -> set[int]:
    """Where the first word of a relation's name stands."""
    words = lower_words(atom.name)
    content = [word for word in words if is_content(word)]
    plain = [word for word in words if word in PREPOSITIONS or word in ("have", "has")]
    return next(filter(None, map(aligned.word_places, content or plain)), set())


def _mentions(aligned: Alignment) -> dict[f.Term, set[int]]:
    """The words for each variable: its noun, or else in turn the words such as "someone"."""
    sentence = aligned.sentence
    mentions: dict[f.Term, set[int]] = {}
    bare: list[f.Variable] = []
    for node in aligned.nodes:
        if isinstance(node, f.ForAll | f.Exists):
            variable = f.Variable(node.variable)
            own = (aligned.own_places(a) for a in aligned.all(f.Atom) if a.arguments == (variable,))
            nouns = (p for p in own if p and names_a_kind(sentence, min(p)))
            mentions[variable] = set().union(*nouns)
            bare += [] if mentions[variable] else [variable]
    indefinites = [at for at, word in enumerate(sentence.lower) if word in INDEFINITES]
    if len(bare) == len(indefinites):
        mentions |= {variable: {at} for variable, at in zip(bare, indefinites, strict=True)}
    return mentions


def _order(sentence: Sentence, atom: f.Atom, at: int, first: set[int], second: set[int]) -> int:
    """1 if the words around this one put the first argument first, -1 if the second, or else 0."""
    name = lower_words(atom.name)
    if name[-1:] == ("of",) and "of" not in sentence.lower[at : at + len(name) + 1]:
        owner = subject_of(sentence, at, first | second)  # "Ivo's aunt", or "Ivo has an aunt"
        told = owner is not None and COPULAS.isdisjoint(sentence.lower[owner:at])
        return (1 if owner in second else -1) if told else 0
    agent_follows = "by" in sentence.lower[at + 1 : at + 4]
    passive = is_passive(sentence, at) and (sentence.lower[at] not in name or agent_follows)
    turned = passive != ("by" in name[1:][-1:]) and not ("by" in name and agent_follows)
    if (place := object_of(sentence, at, name, first | second)) is not None:
        if passive and turned and "by" not in sentence.lower[at + 1 : place]:
            return 0
        return 1 if (place in second) != turned else -1
    if turned or len(atom.arguments) > 2:
        return 0
    if (place := subject_of(sentence, at, first | second)) is None:
        return 0
    return 1 if (place in first) != sentence.is_possessive(place) else -1
