"""The name of a symbol that stands for a whole phrase."""

import re
import zlib
from unicodedata import normalize

from code4logic.english.morphology import is_content, lemma, without_s
from code4logic.english.sentence import analyse
from code4logic.english.subjects import without_asides
from code4logic.english.word_classes import base_form, tag
from code4logic.english.words import ARTICLES, COPULAS

_IDLE = ARTICLES | {"x", "y", "s", "their", "his", "her", "its", "also", "among"}
_MAX_WORDS = 8


def predicate_name(gloss: str) -> str:
    """A long phrase is cut short, and ends in a number that tells it from others.

    >>> predicate_name("x is a company director"), predicate_name("x gets Pension Credit")
    ('CompanyDirector', 'GetPensionCredit')
    """
    words = [
        word for word in analyse(normalize("NFC", without_asides(gloss))).lower if word not in _IDLE
    ]
    if len(words) > 1 and words[0] in COPULAS | {"does"}:
        del words[0]
    elif words and gloss.startswith("x "):
        words[0] = lemma(words[0]) if tag(words[0]) == "VBD" else base_form(words[0])
    words = [{"cannot": "canNot"}.get(word) or without_s(word) for word in words] or ["item"]
    if len(words) > _MAX_WORDS or without_asides(gloss) != gloss:
        words[1:] = [word for word in words[1:] if is_content(word) or word == "not"]
        words[4 : max(4, len(words) - 3)] = []
        words.append(str(zlib.crc32(gloss.lower().encode()) % 10_000))
    name = "".join(word[0].upper() + word[1:] for word in words)
    return name if name[0].isalpha() else f"Is{name}"


def measure_name(gloss: str) -> str:
    """
    >>> measure_name("the time that x has worked here for"), measure_name("x's weekly rent")
    ('timeWorkedHere', 'weeklyRent')
    """
    words = re.sub(r"number of | that x(?:'s| has| is)?| of x$| for$", "", gloss)
    words = " ".join(word for word in analyse(words).lower if word not in _IDLE)
    name = term_name(words if len(words.split()) <= _MAX_WORDS else predicate_name(words))
    return name if name[0].isalpha() else f"the{name}"


def term_name(phrase: str) -> str:
    """
    >>> term_name("Total Spend Limit"), term_name("Zone A"), term_name("A+"), term_name("1st bag")
    ('totalSpendLimit', 'zoneA', 'aPlus', 'bag1')
    """
    phrase = re.sub(r"^(\d+)(?:st|nd|rd|th) (.+)", r"\2 \1", phrase)  # no name starts with a digit
    phrase = re.sub(r"(?<=\w)[-−](?!\w)", " minus ", phrase.replace("+", " plus "))
    words = list(analyse(normalize("NFC", phrase)).lower) or ["value"]
    first, *others = words[words[0] == "the" and len(words) > 1 :]
    return first + "".join(word.capitalize() for word in others)
