"""The words of a text, each with its place, and the lists that words are looked up in."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from code4logic.logic.names import split_words

PREPOSITIONS = frozenset(
    """about above across after against along alongside among around as at away back before behind
    below beneath beside between beyond by despite down during for from in inside into near of off
    on onto out outside over past per since than through throughout to together toward towards
    under until up upon via with within without""".split()  # noqa: SIM905
)
MODALS = frozenset({"must", "may", "can", "should", "might", "shall", "could", "would", "will"})
COPULAS = frozenset({"is", "are", "was", "were"})
AUXILIARIES = MODALS | COPULAS | {"has", "have", "had", "do", "does", "did", "cannot"}
ARTICLES = frozenset({"a", "an", "the"})
GENERIC = frozenset({"person", "people", "thing"})
"""Nouns that any individual answers to, so that they need no predicate."""
PRONOUNS = frozenset({"he", "she", "it", "they", "him", "her", "them"})
INDEFINITES = frozenset(
    [
        f"{start}{end}"
        for start in ("every", "some", "any", "no")
        for end in ("one", "body", "thing")
    ]
) | {"whoever", "whatever", "none", "those", "things", *GENERIC}
FUNCTION_WORDS = (
    PREPOSITIONS
    | MODALS
    | frozenset(
        """a all also although always an and another any anybody anyone anything be because both
        but cannot do each either else every everybody everyone everything except have he her hers
        herself him himself his i if it its itself me my neither never no nobody none nor not
        nothing one only or other otherwise our s she so some somebody someone something such t
        that the their them themselves then there these they this those though too unless us we
        what whatever when whenever where whereas wherever whether which whichever while who
        whoever whom whose yet you your yourself""".split()  # noqa: SIM905
    )
)

_WORD = re.compile(
    r"([^\W_]+?)(?:(n['’]t|(?<=\bcan)not)|(?-i:['’](?:s|re|ve|ll|d|m)))?(?![^\W_])", re.IGNORECASE
)
_BEFORE_NOT = {"ca": "can", "can": "can", "wo": "will", "sha": "shall"}


@dataclass(frozen=True, slots=True)
class Span:
    """Some words of a text, and their offsets in it."""

    text: str
    start: int
    end: int

    @classmethod
    def of(cls, found: re.Match[str]) -> "Span":
        return cls(found[0], *found.span())

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


def word_spans(text: str) -> Iterator[Span]:
    """The words in their own letter case, with contractions opened."""
    for found in _WORD.finditer(text):
        stem, position = found[1], found.start()
        if found[2] and stem.lower() in _BEFORE_NOT:
            yield Span(_BEFORE_NOT[stem.lower()], *found.span(1))
        else:
            for word in split_words(stem):
                position = text.index(word, position) + len(word)
                yield Span(word, position - len(word), position)
        if found[2]:
            yield Span("not", *found.span(2))


def words(text: str) -> list[str]:
    """
    >>> words("Una's well-fed cat can't open Door9.")
    ['Una', 'well', 'fed', 'cat', 'can', 'not', 'open', 'Door', '9']
    """
    return [span.text for span in word_spans(text)]


@cache
def listed(title: str) -> frozenset[str]:
    """One of the lists in `lists.txt`."""
    text = files("code4logic.english").joinpath("lists.txt").read_text("utf-8")
    return frozenset(re.split(r"\n[\[#]", text.split(f"\n[{title}]\n")[1])[0].split())


@cache
def equated(title: str) -> Mapping[str, str]:
    """Each form in a list of groups, with the form that it stands for."""
    groups = [entry.split("=") for entry in sorted(listed(title))]
    return {form: group[0] for group in groups for form in group}


def series(items: Iterable[str], word: str = "and", *, most: int = 0, comma: str = "") -> str:
    """`a, b and c`. Past `most` items, the rest are counted. `comma` follows the `b`."""
    said = list(items)
    if 0 < most < len(said):
        said[most - 1 :] = [f"{len(said) - most + 1} more"]
    if len(said) < 2:
        return "".join(said)
    return f"{', '.join(said[:-1])}{comma if len(said) > 2 else ''} {word} {said[-1]}"
