"""A gloss made from a name, and one fitted into a sentence: its subject, noun and denial."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from code4logic.english.morphology import lemma
from code4logic.english.readback.phrases import NEGATED_MODALS, name_phrase, verb_phrase, words_of
from code4logic.english.roles import verb_place
from code4logic.english.sentence import analyse
from code4logic.english.word_classes import tag
from code4logic.english.words import (
    ARTICLES,
    AUXILIARIES,
    COPULAS,
    FUNCTION_WORDS,
    INDEFINITES,
    PREPOSITIONS,
)
from code4logic.logic.vocabulary import Entry
from code4logic.logic.walk import Symbol

_QUANTIFIERS = (INDEFINITES - {"person", "people", "thing", "things"}) | {"all", "every", "some"}
_SCOPE_TAKERS = _QUANTIFIERS | {"and", "or", "but", "if", "unless", "only", "each", "any"}
"""Beside one of these, a "not" could be read in two ways."""


def default_gloss(symbol: Symbol, parameters: Sequence[str]) -> str:
    """What the name alone says. An entry with this gloss changes no read-back.

    >>> default_gloss(Symbol("predicate", "LiveIn", 2), "xy")
    'x lives in y'
    """
    if symbol.kind != "predicate":
        return name_phrase(symbol.name, parameters)
    if not parameters:
        return f"“{' '.join(words_of(symbol.name))}” is true"
    return f"{parameters[0]} {verb_phrase(symbol.name, parameters[1:], True)}"


def default_entry(symbol: Symbol) -> Entry:
    letters = ("xyzwvu"[n] if n < 6 else f"x{n + 1}" for n in range(symbol.arity))
    return Entry(symbol, parameters := tuple(letters), default_gloss(symbol, parameters))


def mid_sentence(entry: Entry) -> Entry:
    """Without the capital that a gloss has only because it opens a line of the key."""
    first = entry.gloss.partition(" ")[0]
    common = first.lower() in FUNCTION_WORDS or (
        entry.symbol.kind == "predicate" and tag(first.lower()) == "NNS"
    )
    if not common or first == "I" or first in entry.parameters or not first.istitle():
        return entry
    return replace(entry, gloss=entry.gloss[0].lower() + entry.gloss[1:])


@lru_cache(maxsize=4096)
def subject_place(entry: Entry) -> int | None:
    """Which argument the rest of the gloss is said of: none in "x and y are twins"."""
    first, _, rest = entry.gloss.partition(" ")
    following = rest.partition(" ")[0]
    joins = following in FUNCTION_WORDS - AUXILIARIES - {"never", "always", "only", "also"}
    return entry.parameters.index(first) if first in entry.parameters and not joins else None


def kind_named(entry: Entry) -> str | None:
    """The "spy" of "x is a spy"."""
    found = re.fullmatch(r"\S+ is an? ([^,;]+)", entry.gloss)
    if not found or len(entry.parameters) != 1 or subject_place(entry) is None:
        return None
    joining = (FUNCTION_WORDS - PREPOSITIONS - ARTICLES) | {*entry.parameters}
    return found[1] if joining.isdisjoint(analyse(found[1]).lower) else None


def is_negative(entry: Entry) -> bool:
    return bool(analyse(entry.gloss).negations)


@lru_cache(maxsize=4096)
def denied(entry: Entry) -> Entry | None:
    """With "not" at its verb, where that says the opposite and nothing else."""
    sentence = analyse(entry.gloss)
    at = verb_place(sentence) if subject_place(entry) is None else 1
    if at is None or at >= len(sentence.words) or is_negative(entry):
        return None
    if _SCOPE_TAKERS.intersection(sentence.lower) or sentence.lower[0] in ("a", "an"):
        return None
    word, verb, rest = sentence.words[at], sentence.lower[at], sentence.lower[at + 1 :]
    perfect = verb in ("has", "have", "had") and any(tag(w) in ("VBN", "VBD") for w in rest[:1])
    if verb in COPULAS or perfect or verb in ("am", "will"):
        said = f"{verb} not"
    elif verb in NEGATED_MODALS and subject_place(entry) is not None:
        said = NEGATED_MODALS[verb]
    elif verb.endswith("s") and tag(verb) in ("VBZ", "NNS", "") and lemma(verb) != verb:
        said = f"does not {_base(verb)}"
    elif verb in ("has", "does"):
        said = f"does not {'have' if verb == 'has' else 'do'}"
    elif tag(verb) in ("VBD", "VBN") and lemma(verb) != verb:
        said = f"did not {lemma(verb)}"
    else:
        return None
    return replace(entry, gloss=entry.gloss[: word.start] + said + entry.gloss[word.end :])


def _base(verb: str) -> str:
    """The lemma of "lives" or "leaves" may be the noun's."""
    return verb[:-1] if verb.endswith("ves") else lemma(verb)
