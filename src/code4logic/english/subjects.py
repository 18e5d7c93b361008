"""Whether some words are a clause, and what its subject is."""

import re
from collections.abc import Collection

from code4logic.english.morphology import without_s
from code4logic.english.sentence import Sentence, analyse
from code4logic.english.word_classes import base_form, is_verb, tag
from code4logic.english.words import (
    ARTICLES,
    AUXILIARIES,
    FUNCTION_WORDS,
    INDEFINITES,
    PREPOSITIONS,
)

PERSONAL = frozenset({"you", "they", "it", "he", "she", "we", "i"})
POSSESSIVES = {"your": "you", "their": "they", "its": "it", "his": "he", "her": "she", "my": "i"}
_DETERMINERS = ARTICLES | {*POSSESSIVES, "our", "any", "all", "every", "each", "no", "this"}
_SUBORDINATE = frozenset({"who", "that", "which", "whose", "whom", "if", "when", "while", "where"})
_OPENERS = frozenset({"unless", "once", "although", "because", "whenever", "however", "otherwise"})
_BEFORE_VERB = frozenset({"to", "and", "or", "but"})
_SHORT = {"re": " are", "ve": " have", "ll": " will", "m": " am", "s": " is"}
_ASIDE = re.compile(
    r" ?\([^()]*\)|(?: [-–—] |,? (?=for example|for instance|e\.g\.|such as )|, like |\. (?=[A-Z]))"
    r".*"
)
_RELATIVE_SUBJECT = re.compile(
    r"(?i)(?:(?!(?:is|are|must|may|can) )\S+ ){1,3}(?:who|that|which) (?:[^\s,]+ )+?"
    r"(?=(?:must|may|shall|can|needs? to)\b)"
)
_EVEN_IF = re.compile(r"(?i)^even (?:if|when) [^,]+, |,? \(?even (?:if|when) [^,;.()]+[,)]?")


def opened(text: str) -> str:
    """Without contractions, and with one pronoun for "he or she"."""
    text = re.sub(r"(?i)\b(he|his|him)(?: or |/)(?:she|her)\b", r"\1", text)
    text = re.sub(r"(?i)\b(?:(c)an|(w)on)['’]t\b", lambda m: "cannot" if m[1] else "will not", text)
    text = re.sub(r"(?i)(?<=\w)n['’]t\b", " not", text)
    short = rf"(?i)\b({'|'.join(PERSONAL)}|who|there)['’](re|ve|ll|m|s)\b"
    return re.sub(short, lambda found: found[1] + _SHORT[found[2].lower()], text)


def without_asides(text: str) -> str:
    """Without what stands in brackets, gives examples, or follows a dash or a full stop."""
    return _ASIDE.sub("", text).strip(" ,") or text


def without_concession(text: str) -> str:
    """
    >>> without_concession("Even if it rains, staff must come.")
    'Staff must come.'
    """
    rest = _EVEN_IF.sub("", text).strip()
    return rest[:1].upper() + rest[1:] if rest != text and len(rest.split()) > 1 else text


def uncapitalised(text: str) -> str:
    """With a small first letter, unless the first word may be part of a name."""
    first, _, rest = text.partition(" ")
    small = first.lower()
    known = tag(re.split(r"\W", small)[0]) or small in FUNCTION_WORDS
    later = [word for word in rest.split() if word not in FUNCTION_WORDS][:1] or ["A"]
    noun = small not in FUNCTION_WORDS and not starts_with_verb(small)
    named = noun and later[0][0].isupper() and (bool(rest) or tag(small) == "NN")
    plain = known and not named and first[1:] == small[1:] and first != "I"
    return small + text[len(first) :] if plain else text


def starts_with_verb(text: str) -> bool:
    words = [w for w in analyse(text).lower[:3] if tag(w) != "RB" or w == "not"] or [""]
    first, second = (*words, "")[:2]
    if first in AUXILIARIES or first == "be":
        return True
    takes_object = second in _DETERMINERS and first not in FUNCTION_WORDS and tag(first) != "VBG"
    return takes_object or (is_verb(base_form(first)) and tag(first) != "NNS" and second != "of")


def subject_end(text: str) -> int | None:
    """Where the verb of a clause starts. None for a phrase, or a clause with no subject.

    >>> [subject_end(t) for t in ("Gold members get tea", "goods sold to staff", "wear a hat")]
    [13, None, None]
    """
    sentence = analyse(text)
    lower = sentence.lower
    if not lower or lower[0] in AUXILIARIES | PREPOSITIONS | _SUBORDINATE | _OPENERS:
        return None
    if lower[0] in PERSONAL | {"there"} and len(lower) > 1 and lower[1] not in ("or", "and"):
        return sentence.words[1].start
    if starts_with_verb(text) and (tag(lower[0]) == "RB" or AUXILIARIES.isdisjoint(lower[1:3])):
        return None
    if tag(lower[0]) in ("VBN", "VBD") and PREPOSITIONS.intersection(lower[1:2]):
        return None
    if relative := _RELATIVE_SUBJECT.match(text):
        return relative.end()
    places = range(1, next((p for p, w in enumerate(lower) if w in _SUBORDINATE), len(lower)))
    places = range(1, next((p for p in places if lower[p] in PERSONAL), places.stop))
    found = [p for p in places if lower[p] in AUXILIARIES and lower[p - 1] not in _BEFORE_VERB]
    found = [p for p in found if sentence.words[p].text.islower()]
    found = found or [p for p in places if _is_finite(sentence, p)]
    if not found:
        return None
    return sentence.words[found[0] - (found[0] > 1 and tag(lower[found[0] - 1]) == "RB")].start


def _is_finite(sentence: Sentence, at: int) -> bool:
    before, word, after = (*sentence.lower, "")[at - 1 : at + 2]
    if not sentence.words[at].text.islower() or sentence.gap(at) != " " or word in FUNCTION_WORDS:
        return False
    if before in _DETERMINERS | PREPOSITIONS | {"and", "or"} or tag(before) in ("JJ", "CD"):
        return False
    has_object = after in _DETERMINERS or after[:1].isdigit()
    definite = sentence.lower[0] in _DETERMINERS and at <= 3
    goes_on = definite and bool(after) and after not in FUNCTION_WORDS
    if tag(word) in ("VBD", "VBN"):
        return has_object or goes_on or (tag(word) == "VBD" and not word.endswith("ed"))
    if word.endswith("s") and not word.endswith("ss"):
        ends = definite and not after and (sentence.text.endswith(".") or at == 2)
        verb = base_form(word) != word
        return tag(word) == "VBZ" or has_object or goes_on or (ends and verb)
    plural = tag(before) == "NNS" or before in ("staff", "people") or without_s(before) != before
    return plural and word != "like" and (is_verb(word) or (has_object and tag(word) == "NN"))


def is_clause(text: str) -> bool:
    """Whether it has a subject and a verb of its own, perhaps after an opening phrase."""
    text = opened(without_asides(text))
    opening, comma, rest = text.partition(", ")
    fronted = comma and opening.lower().partition(" ")[0] in PREPOSITIONS | _SUBORDINATE | _OPENERS

    mains = (rest, rest.rpartition(", ")[2]) if fronted else (text,)
    return any(subject_end(main) is not None for main in mains)


def is_plural(subject: str) -> bool:
    head = head_of(subject.lower().split())[1]
    return head in ("you", "they", "we", "staff", "people") or without_s(head) != head


def head_of(words: list[str]) -> tuple[int, str]:
    """The noun that a phrase is about, and its place."""
    ends = PREPOSITIONS | _SUBORDINATE
    later = (p for p in range(1, len(words)) if words[p] in ends or _is_modifier(words, p))
    at = next(later, len(words)) - 1
    return at, words[at] if words else ""


def _is_modifier(words: list[str], at: int) -> bool:
    return tag(words[at]) in ("VBG", "VBN", "VBD") and tag(words[at - 1]) == "NNS"


def names_for(subject: str) -> frozenset[str]:
    """The words by which a later clause may speak of this subject.

    >>> sorted(names_for("a small boat") - PERSONAL)
    ['a small boat', 'the boat', 'the small boat', 'this boat']
    """
    words = [word for word in subject.lower().split() if word not in _DETERMINERS - {"your"}]
    if not words or words[0] in ("you", "your", "we", "i"):
        return frozenset(["you" if not words or words[0] == "your" else words[0]])
    at, head = head_of(words)
    nouns = {f"the {without_s(head)}", f"this {head}", f"the {' '.join(words[: at + 1])}"}
    nouns.add(subject.lower())
    person = is_plural(subject) or head in INDEFINITES
    return frozenset({"they", "he", "she", *nouns, *["it"] * (not person)})


def subject_among(clause: str, names: Collection[str]) -> str | None:
    """Which of these names a clause opens with, as its subject or as the subject's owner."""
    first = re.match(r"\w*", clause.lower())
    if first and POSSESSIVES.get(first[0]) in names:
        return POSSESSIVES[first[0]]
    fitting = (n for n in names if re.match(rf"(?i){re.escape(n)}(?![\w-])", clause))
    return max(fitting, key=len, default=None)


def is_name(subject: str) -> bool:
    return subject.istitle() and not tag(subject.split()[0].lower()) and not is_plural(subject)
