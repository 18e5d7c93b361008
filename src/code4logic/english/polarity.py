"""A statement and its denial."""

import re

from code4logic.english.morphology import lemma
from code4logic.english.sentence import analyse
from code4logic.english.words import ARTICLES, FUNCTION_WORDS

_DENIED = re.compile(
    r"((?:\S+ ){1,4}?)(am|is|are|was|were|ha(?:ve|s|d)|do(?:es)?|did)(?: not| no(?! \w+ than"
    r"| longer| one)|n['’]t)( .+)"
)
_IN_SUBJECT = ARTICLES | {"i", "you", "we", "he", "she", "it", "they", "there", "my", "your"}


def affirmed(statement: str) -> str | None:
    """What a statement denies, if it is that one denial and no more.

    >>> [affirmed(s) for s in ("I have no fines.", "Tom isn't here.", "I am not ill and I work.")]
    ['I have fines.', 'Tom is here.', None]
    """
    found = _DENIED.fullmatch(statement)
    if not found or len(analyse(statement).negations) != 1:
        return None
    subject, verb, rest = found.groups()
    plain = FUNCTION_WORDS.isdisjoint({*analyse(subject).lower} - _IN_SUBJECT)
    joined = re.search(
        r"[,;]|\b(?:and|but|if|unless|because|or (?:I|you|am|is|are|have|has))\b", rest
    )
    return f"{subject}{verb}{rest}" if plain and not joined else None


def denial(statement: str) -> str:
    """
    >>> denial("The parcel came."), denial("I live here.")
    ('It is not true that the parcel came.', 'I do not live here.')
    """
    first, space, rest = statement.partition(" ")
    verb, _, after = rest.partition(" ")
    if first == "I" and verb in ("am", "was"):
        return f"I {verb} not {after}"
    if first == "I" and verb == lemma(verb) and verb not in FUNCTION_WORDS:
        return f"I do not {rest}"
    common = first != "I" and first.lower() in FUNCTION_WORDS
    return f"It is not true that {first.lower() if common else first}{space}{rest}"
