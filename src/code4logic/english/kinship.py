"""Whether two words are one word in different shapes, as "smokes" and "smoker" are."""

import re
from functools import lru_cache

from code4logic.english.morphology import name_forms
from code4logic.english.spelling import american
from code4logic.english.word_classes import tag
from code4logic.english.words import FUNCTION_WORDS, equated

_SUFFIXES = """ication ation ition ion ment ance ence ancy ency ant ent al er or ist ship hood ility
ity ness ly ive ful ous ure ic ian able ing ery y""".split()  # noqa: SIM905
_OPPOSED = re.compile(r"(?:un|in|im|il|ir|non|dis)(.{3,})")


@lru_cache(maxsize=50_000)
def roots(word: str) -> frozenset[str]:
    """Words that are akin have one in common. So do the synonyms that are listed.

    >>> pairs = [("resigns", "resignation"), ("film", "movies"), ("tall", "taller")]
    >>> [bool(roots(one) & roots(other)) for one, other in pairs]
    [True, True, False]
    """
    word = american(word.lower())
    if word in FUNCTION_WORDS or tag(word) in ("JJR", "JJS"):
        return frozenset({word})
    found = {equated("synonyms").get(form, form) for form in name_forms(word)} | {word}
    found |= {
        form.removesuffix(suffix)
        for form in (word, *name_forms(word))
        for suffix in ("", *_SUFFIXES)
        if not suffix or len(form) - len(suffix) > 2 + (len(suffix) < 3)
    }
    return frozenset(re.sub(r"(?<=...)(?:[eiy]|(?<=(.))\1)$", "", form) for form in found)


def opposite(word: str) -> str | None:
    """What is left of a word without a prefix that may deny it.

    >>> opposite("unsafe"), opposite("safe")
    ('safe', None)
    """
    found = _OPPOSED.fullmatch(word.lower())
    return found[1] if found else None
