"""What a name says by itself, as a verb phrase or a noun phrase."""

import re
from collections.abc import Sequence
from itertools import groupby

from code4logic.english.morphology import article, with_s
from code4logic.english.word_classes import base_form, is_verb, word_class
from code4logic.english.words import FUNCTION_WORDS, PREPOSITIONS, listed
from code4logic.logic.formula import (
    Atom,
)
from code4logic.logic.names import split_words

NEGATED_MODALS = {"must": "need not", "may": "is not allowed to", "can": "cannot"} | {
    "should": "is not expected to",
    "might": "could not",
}
_GIVING = {"give", "send", "offer", "lend", "sell", "show", "tell", "teach", "owe", "pay", "hand"}
_GIVING |= {"introduce", "recommend", "pass", "bring", "grant", "promise", "prefer", "serve"}
_ADVERBS = {"fast", "well", "hard", "late", "early", "abroad", "again", "together", "first"}
_ADVERBS |= {"twice", "today", "tomorrow", "here", "overnight", "outdoors", "indoors", "alone"}
_MASS = {"staff", "equipment", "furniture", "luggage", "baggage", "software", "alcohol", "cash"}
"""Nouns that take no article even where they say what something is."""
_MODIFIER = re.compile(r"(?:full|part|high|low|long|short|fixed) (?:time|risk|priority|term|haul)")


def words_of(name: str) -> list[str]:
    """The words of a name. One that has a sign in it, such as `C++`, stays whole."""
    words = split_words(name)
    if not words or any(not (c.isalnum() or c in "_- ") for c in name):
        return [name]
    return [word if word.isupper() else word.lower() for word in words]


def noun_of(atom: Atom) -> str | None:
    """The kind of thing, where `∀x (Order(x) → …)` can be read as “every order”."""
    words = words_of(atom.name)
    if len(atom.arguments) != 1 or len(atom.name) == 1 or not _is_noun_phrase(words):
        return None
    first = words[0]
    if first in (*NEGATED_MODALS, "is", "are", "be") or first != base_form(first):
        return None
    if word_class(first) == "verb or noun" and any(
        word in PREPOSITIONS or word in listed("no article") for word in words[1:]
    ):
        return None
    return None if word_class(first) == "verb" or first == "complete" else " ".join(words)


def verb_phrase(name: str, objects: Sequence[str], holds: bool) -> str:
    """What a predicate says of its first argument, given the words for the others."""
    words = words_of(name)
    copula = len(words) > 1 and words[0] in ("is", "are", "be")
    words = words[copula:]
    first, be = base_form(words[0]), "is" if holds else "is not"
    if len(name) == 1:
        related = f"-related to {' and '.join(objects)}" if objects else ""
        return f"{be} {name}{related}"
    if first in NEGATED_MODALS and len(words) > 1:
        verb = 3 if words[1] == "be" else 2
        head = [first if holds else NEGATED_MODALS[first], *words[1:verb]]
        head += _with_articles(words[verb:], words[:verb][-1])
    elif not copula and _starts_with_verb(words, bool(objects)):
        inflected = not is_verb(first) and first.endswith("s") and not first.endswith("ss")
        said = first if inflected else with_s(first)
        base = first.removesuffix("s") if inflected else first
        head = [said if holds else f"does not {base}", *_with_articles(words[1:], first)]
    elif _is_noun_phrase(words):
        relation = bool(objects) and words[-1] not in PREPOSITIONS
        mass = len(words) == 1 and words[0] in _MASS
        head = [be, *[article(words[0])] * (not mass), *words, *["of"] * relation]
    else:
        head = [be, words[0], *_with_articles(words[1:], words[0], adjective=True)]
    return " ".join(_with_objects(head, objects, giving=bool(_GIVING & {first, *words})))


def _starts_with_verb(words: list[str], has_objects: bool) -> bool:
    first = base_form(words[0])
    kind = word_class(first)
    if first == "complete" and len(words) > 1:
        return True
    if first in PREPOSITIONS or "than" in words or kind == "verb":
        return kind == "verb"
    if kind == "verb or noun":
        agent = words[-1].endswith(("er", "or", "ist")) and words[-1] not in listed("no article")
        compound = agent and words[-1] not in PREPOSITIONS and not has_objects
        alone = len(words) == 1 and not has_objects
        return first != words[0] or not (compound or alone or words[-1] == "of")
    if not has_objects or words[-1] == "of" or words[-1] in listed("relation"):
        return False
    if kind == "adjective":  # `Open(una, gate)`, but not `Married(una, ivo)`
        return len(words) == 1 and first in (
            "open",
            "clean",
            "complete",
            "empty",
            "free",
            "fit",
            "present",
        )
    return kind == "noun" and first not in listed("relation") and len(words) <= 2


def _is_noun_phrase(words: list[str]) -> bool:
    if words[0] in PREPOSITIONS or "than" in words or _MODIFIER.fullmatch(" ".join(words)):
        return False
    head = next((words[i - 1] for i, word in enumerate(words) if word in PREPOSITIONS), words[-1])
    return word_class(head) != "adjective" and head not in _ADVERBS and head != "subject"


def _with_articles(words: list[str], before: str, adjective: bool = False) -> list[str]:
    """Names leave articles out: `RestOnArch` rests on an arch."""
    out: list[str] = []
    for joining, group in groupby(words, lambda word: word in PREPOSITIONS):
        run = list(group)
        if not joining and before == "to" and (is_verb(run[0]) or run[0] == "be"):
            out.append(run.pop(0))
        if run and not joining and (out or not adjective) and _is_countable(run):
            out.append(article(run[0]))
        out += run
        before = out[-1]
    return out


def _is_countable(words: list[str]) -> bool:
    last = words[-1]
    if any(word in FUNCTION_WORDS or not word.islower() for word in words) or last in _ADVERBS:
        return False
    uncounted = last in listed("no article") or last.endswith(("s", "ity", "ism", "fish"))
    return not uncounted and word_class(last) != "adjective"


def _with_objects(head: list[str], objects: Sequence[str], giving: bool) -> list[str]:
    if not objects:
        return head
    last = head[-1]
    adverb = last in _ADVERBS or (last.endswith("ly") and word_class(last) == "adjective")
    if adverb and len(head) > 1 and head[0] not in ("is", "is not"):
        return [*_with_objects(head[:-1], objects, giving), last]
    if len(objects) == 2 and last not in ("between", "of"):
        if last in PREPOSITIONS and head[0] not in ("is", "is not"):
            return [*head[:-1], objects[0], last, objects[1]]
        return [*head, objects[0], "to" if giving else "with", objects[1]]
    return [*head, " and ".join(objects)]


def name_phrase(name: str, arguments: Sequence[str]) -> str:
    """A constant, or a function of these arguments."""
    if arguments:
        return f"the {' '.join(words_of(name)).removesuffix(' of')} of {' and '.join(arguments)}"
    if re.match("your[A-Z]", name):
        return " ".join(words_of(name))
    said = " ".join(word[0].upper() + word[1:] for word in words_of(name))
    return re.sub(r"\b([A-Z]) (?=[0-9])", r"\1", said)
