"""A guess at whether a word is a verb, an adjective or a noun, with no sentence around it."""

import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Literal, TypeAlias

from code4logic.english.morphology import with_s
from code4logic.english.words import listed

WordClass: TypeAlias = Literal["verb", "verb or noun", "adjective", "noun"]

_LEXICON = "textblob/en/en-lexicon.txt"
_CLASSES: tuple[WordClass, ...] = ("noun", "adjective", "verb", "verb or noun")
_SUFFIX = (
    r"ous|ful|less|[ai]ble|ive|ical|ional|ic|ish|ed|ing|ant|(?<!m)ent|ular"
    r"|[lpvzskn]y|thy|some|proof"
)
_ADJECTIVE = re.compile(rf"(?:un|non).{{4,}}|.{{2,}}(?:{_SUFFIX})")
_RELATIONAL = re.compile(r"i[nm].+|.+(?:al|[ao]ry|ior|[ai]te|ine|ern|um|th|[^i]st)")
"""Shapes that bear the lexicon out where it says adjective, though they alone would not show it."""
_VERB = re.compile(r".{3,}(?:i[sz]e|ify)")
_DERIVED = {"er": "JJR", "est": "JJS", "ly": "RB", "ness": "NN", "ity": "NN", "ish": "JJ", "ed": ""}
"""The endings that a true adjective takes, with the tag that each gives if that matters."""


def _lexicon() -> str:
    """Brill's lexicon, which TextBlob ships. Importing TextBlob itself would load all of NLTK."""
    return Path(str(distribution("textblob").locate_file(_LEXICON))).read_text("utf-8")


@cache
def _tags() -> dict[str, str]:
    return dict(re.findall(r"\n([a-z]+) (\S+)", _lexicon()))


@cache
def _plurals() -> frozenset[str]:
    """Some were met only at the start of a sentence."""
    return frozenset(map(str.lower, re.findall(r"\n([A-Za-z]+) NNS", _lexicon())))


def tag(word: str) -> str:
    """The commonest Penn Treebank tag of a word in lower case, or "" if it is not known."""
    return _tags().get(word, "")


@lru_cache(maxsize=50_000)
def word_class(word: str) -> WordClass:
    """A participle or an adverb counts as an adjective.

    >>> [word_class(word) for word in ("obey", "plan", "stolen", "harp", "glompish")]
    ['verb', 'verb or noun', 'adjective', 'noun', 'adjective']
    """
    if word in listed("relation"):
        return "noun"
    if kind := next((kind for kind in _CLASSES if word in listed(kind)), None):
        return kind
    if not (known := tag(word)):
        if _VERB.fullmatch(word):
            return "verb"
        return "adjective" if _ADJECTIVE.fullmatch(word) and not _is_unlisted_noun(word) else "noun"
    if known == "JJ" and _is_mistagged_noun(word):
        return "noun"
    if known[0] in "JR" or known in ("VBN", "VBG", "VBD"):
        return "adjective"
    if known[0] != "V":
        return "noun"
    return "verb or noun" if tag(with_s(word)) == "NNS" else "verb"


def _is_unlisted_noun(word: str) -> bool:
    """It only ends like an adjective, if it has a plural, as "guppy", or is a compound noun."""
    if with_s(word) in _plurals():
        stem = re.sub("(?:[ai]ble|ing)$", "", word)
        return stem == word or not (tag(stem) or tag(stem + "e"))
    return any(
        tag(word[:at]) == "NN" and with_s(head) in _plurals() and not re.fullmatch(_SUFFIX, head)
        for at in range(4, len(word) - 2)
        if tag(head := word[at:])
    )


def _is_mistagged_noun(word: str) -> bool:
    """Like "ostrich", met once before another noun: it has a plural, and no adjective's forms."""
    if _ADJECTIVE.fullmatch(word) or _RELATIONAL.fullmatch(word):
        return False
    stems = (word, word.removesuffix("e"), word + word[-1], word[:-1] + "i")
    found = ((tag(stem + ending), kind) for stem in stems for ending, kind in _DERIVED.items())
    derived = any(known and known.startswith(kind) for known, kind in found)
    return not derived and with_s(word) in _plurals()


def is_verb(word: str) -> bool:
    """Whether this is a verb's base form."""
    return word_class(word).startswith("verb") and tag(word) not in ("VBZ", "NNS")


def base_form(word: str) -> str:
    """`flies` gives `fly`. A word that is no known verb stays as it is."""
    if not word.endswith("s") or word == "is":
        return word
    stems = ("have" if word == "has" else word, word[:-1], word[:-2], word[:-3] + "y")
    return next((stem for stem in stems if len(stem) > 1 and is_verb(stem)), word)
