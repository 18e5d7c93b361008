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
_ADJECTIVE = re.compile(
    r"(?:un|non).{4,}|.{2,}(?:ous|ful|less|[ai]ble|ive|ical|ional|ic|ish|ed|ing|ant|(?<!m)ent|ular"
    r"|[lpvzskn]y|thy|some|proof)"
)
_VERB = re.compile(r".{3,}(?:i[sz]e|ify)")


@cache
def _tags() -> dict[str, str]:
    """Brill's lexicon, which TextBlob ships. Importing TextBlob itself would load all of NLTK."""
    text = Path(str(distribution("textblob").locate_file(_LEXICON))).read_text("utf-8")
    return dict(re.findall(r"\n([a-z]+) (\S+)", text))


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
        return (
            "verb"
            if _VERB.fullmatch(word)
            else "adjective"
            if _ADJECTIVE.fullmatch(word)
            else "noun"
        )
    if known[0] in "JR" or known in ("VBN", "VBG", "VBD"):
        return "adjective"
    if known[0] != "V":
        return "noun"
    return "verb or noun" if tag(with_s(word)) == "NNS" else "verb"


def is_verb(word: str) -> bool:
    """Whether this is a verb's base form."""
    return word_class(word).startswith("verb") and tag(word) not in ("VBZ", "NNS")


def base_form(word: str) -> str:
    """`flies` gives `fly`. A word that is no known verb stays as it is."""
    if not word.endswith("s") or word == "is":
        return word
    stems = ("have" if word == "has" else word, word[:-1], word[:-2], word[:-3] + "y")
    return next((stem for stem in stems if len(stem) > 1 and is_verb(stem)), word)
