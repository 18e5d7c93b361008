"""A guess at whether a word is a verb, an adjective or a noun, to word a read-back."""

import re
from functools import cache
from importlib.resources import files
from typing import Literal, TypeAlias

WordClass: TypeAlias = Literal["verb", "verb or noun", "adjective", "noun"]

_CLASSES: tuple[WordClass, ...] = ("noun", "adjective", "verb", "verb or noun")
_ADJECTIVE = re.compile(
    r".{2,}(?:ous|ful|less|[ai]ble|ive|ical|ional|egal|ic|ish|ed|ing|ant|(?<!m)ent|ular"
    r"|[lpvzskn]y|thy|lty|some|proof)"
)
_VERB = re.compile(r".{3,}(?:ize|ify)")


@cache
def listed(heading: str) -> frozenset[str]:
    """One of the lists in `word_classes.txt`."""
    text = files("code4logic.english").joinpath("word_classes.txt").read_text("utf-8")
    return frozenset(text.partition(f"[{heading}]")[2].partition("[")[0].split())


def word_class(word: str) -> WordClass:
    for kind in _CLASSES:
        if word in listed(kind):
            return kind
    if word in listed("relation"):
        return "noun"
    if _VERB.fullmatch(word):
        return "verb"
    stem = re.sub("^(?:un|non)", "", word)
    stems = (stem, *([stem[:-2], stem[:-1], stem[:-3]] if stem.endswith("er") else []))
    known = any(len(s) > 2 and s in listed("adjective") for s in stems)
    return "adjective" if known or _ADJECTIVE.fullmatch(word) else "noun"


def is_verb(word: str) -> bool:
    return word in listed("verb") or word in listed("verb or noun")


def base_form(word: str) -> str:
    """`flies` gives `fly`. A word that is no known verb stays as it is."""
    forms = ("have" if word == "has" else word, word[:-1], word[:-2], word[:-3] + "y")
    return next((form for form in forms if is_verb(form) and word.endswith("s")), word)


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return verb + "es"
    return verb[:-1] + "ies" if verb.endswith("y") and verb[-2:-1] not in "aeou" else verb + "s"


def article(word: str) -> str:
    vowel = re.match(r"[aeio]|u(?!ni[^mn]|[srt][aeiou])|hour|hon[eo][sur]|heir", word.lower())
    return "an" if vowel and not word.startswith(("eu", "one")) else "a"
