"""A guess at the subject and the object of a word, from the few words around it.

A word is given by its number in the sentence, and `mentions` are the words that name things.
"""

from collections.abc import Collection

from code4logic.english.morphology import is_content, is_known, participle_of
from code4logic.english.sentence import Sentence
from code4logic.english.word_classes import base_form, is_verb, tag
from code4logic.english.words import ARTICLES, AUXILIARIES, COPULAS, MODALS, PREPOSITIONS, PRONOUNS

_RELATIVES = frozenset({"who", "that", "which", "whom", "whose"})
_CLAUSE_OPENERS = _RELATIVES | {"and", "or", "nor", "but", "if", "then", "unless", "when"}
_DETERMINERS = ARTICLES | {"every", "some", "no", "all", "each", "any"}
_SUBJECTS = PRONOUNS | MODALS | {"who", "to", "you", "we"}
_REACH = 6
"""Words from a verb's phrase to its object, at most."""


def is_passive(sentence: Sentence, at: int) -> bool:
    lower = sentence.lower
    after_be = not {"be", "been", *COPULAS}.isdisjoint(lower[max(0, at - 2) : at])
    if "by" in lower[at + 1 : at + 4]:
        unchanged = lower[at + 1] == "by" and not lower[at].endswith("s")  # as "run" and "set" are
        return bool(participle_of(lower[at])) or (
            unchanged and not _SUBJECTS & {*lower[at - 1 : at]}
        )
    return after_be and bool(participle_of(lower[at]))


def names_a_kind(sentence: Sentence, at: int) -> bool:
    """Whether a word brings a thing in, as "a cat" does. In "it is a cat" it only describes one."""
    third, second, first = ("", "", "", *sentence.lower[:at])[-3:]
    if first in COPULAS or (first in ("a", "an") and second in COPULAS and third != "there"):
        return False
    return first in _DETERMINERS - {"the", "no"} or (tag(sentence.lower[at]) or "N")[0] == "N"


def object_of(
    sentence: Sentence, at: int, phrase: Collection[str], mentions: set[int]
) -> int | None:
    """The first mention after a verb and the rest of its `phrase`, in their own clause."""
    for place in range(at + 1, min(at + _REACH + len(phrase), len(sentence.lower))):
        word = sentence.lower[place]
        ends = word in _CLAUSE_OPENERS | AUXILIARIES and word not in phrase
        if ends or "," in sentence.gap(place):
            return None
        if place in mentions:
            return place
        if word in PRONOUNS:
            return None
    return None


def subject_of(sentence: Sentence, at: int, mentions: set[int]) -> int | None:
    """The mention just before a verb, unless that is itself the object of something."""
    lower, place = sentence.lower, at - 1
    while place >= 0 and place not in mentions and not is_content(lower[place]):
        if lower[place] in PRONOUNS | {"and", "or", "but", "then", "their", "his", "its"}:
            return None
        place -= 1
    if place not in mentions or any("," in sentence.gap(p) for p in range(place + 1, at + 1)):
        return None
    start = place
    while start and (lower[start - 1] in _DETERMINERS or start - 1 in mentions):
        start -= 1
    opens = not start or lower[start - 1] in _CLAUSE_OPENERS or "," in sentence.gap(start)
    return place if opens or sentence.is_possessive(place) else None


def named_subject(sentence: Sentence, at: int) -> str | None:
    """The name just before a verb, if it is no common word and has no article.

    >>> [named_subject(Sentence(text), 3) for text in ("Nadia does not row.", "Men do not row.")]
    ['Nadia', None]
    """
    lower, place = sentence.lower, at - 1
    while place >= 0 and (lower[place] in AUXILIARIES | ARTICLES or tag(lower[place]) == "RB"):
        place -= 1
    if place < 0 or (is_known(lower[place]) and tag(lower[place])) or lower[place].endswith("s"):
        return None
    opens = not place or lower[place - 1] in _CLAUSE_OPENERS or "," in sentence.gap(place)
    word = sentence.words[place].text
    return word if opens and word.istitle() else None


def verb_place(sentence: Sentence) -> int | None:
    """Where the verb of a short clause stands. None for a phrase such as "the old mill"."""
    lower = sentence.lower
    places = range(1, next((p for p, word in enumerate(lower) if word in _RELATIVES), len(lower)))
    if auxiliary := next((place for place in places if lower[place] in AUXILIARIES), None):
        return auxiliary
    for place in places:
        word, after_subject = lower[place], lower[place - 1] not in _DETERMINERS | PREPOSITIONS
        if (
            sentence.words[place].text.islower()
            and after_subject
            and not sentence.is_possessive(place - 1)
        ):
            plural = (
                lower[place - 1] in ("i", "we", "you", "they") or tag(lower[place - 1]) == "NNS"
            )
            if word.endswith("s") and not word.endswith("ss") and tag(word) in ("", "VBZ", "NNS"):
                if is_verb(base_form(word)) or tag(lower[place - 1])[:1] != "J":
                    return place
            elif tag(word) in ("VBD", "VBN") or word.endswith("ed") or (plural and is_verb(word)):
                return place
    return None
