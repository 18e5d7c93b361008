"""The words that the convention lets a name be made of."""

import re
from functools import lru_cache

from code4logic.english.words import FUNCTION_WORDS, lemma

MEASURES = frozenset(
    """age amount area cost count date depth distance duration height length number price size
    speed temperature time value volume weight width year""".split()  # noqa: SIM905
)
"""Name a measure that the sentence gives only by an adjective or a unit."""

GLUE = frozenset({"must", "may", "can", "should", "might", "be", "by", "have", "of", "than", "to"})
"""Stand in names for what the sentence says in other words: `has to` is `Must`."""

_ENDINGS = (
    ("ies", "y"),
    ("ied", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("ying", "ie"),
    *((ending, "") for ending in ("s", "es", "ed", "ing")),
    *((ending, "e") for ending in ("ed", "ing")),
)
_ALSO_VERBS = dict(
    pair.split(":")
    for pair in """bore:bear born:bear bent:bend bound:bind bit:bite broke:break drunk:drink
    felt:feel gone:go ground:grind left:leave rung:ring rose:rise shook:shake shot:shoot swore:swear
    thought:think won:win wound:wind""".split()  # noqa: SIM905
)
"""Past forms that the lemmatiser takes for words of their own."""
_DOUBLED = re.compile(r"(.{2,}?(.))\2(?:ed|ing)")


@lru_cache(maxsize=50_000)
def forms(word: str) -> tuple[str, ...]:
    """A word in lower case, and what it may be an inflection of.

    >>> forms("leaves"), forms("wumpuses")
    (('leaves', 'leave', 'leaf'), ('wumpuses', 'wumpuse', 'wumpus'))
    """
    from simplemma import is_known

    word = word.lower()
    if word in FUNCTION_WORDS or not word.isalpha():
        return (word,)
    stems = [word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old)]
    if doubled := _DOUBLED.fullmatch(word):
        stems.append(doubled[1])
    stems = [stem for stem in stems if len(stem) > 1]
    if is_known(word, lang="en"):
        stems = [stem for stem in stems if is_known(stem, lang="en")]
    return tuple(dict.fromkeys([word, lemma(word), _ALSO_VERBS.get(word, word), *stems]))


def name_forms(word: str) -> tuple[str, ...]:
    """The forms that mean what the word does: `Small` does not say "smallest".

    >>> name_forms("smallest"), name_forms("Owls")
    (('smallest',), ('owls', 'owl'))
    """
    word = word.lower()
    return (word,) if word.endswith(("er", "est")) else forms(word)
