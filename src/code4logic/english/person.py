"""Who a text speaks of: the "you" of a policy is the "I" of a case."""

import re

from code4logic.english.word_classes import is_verb, tag
from code4logic.english.words import AUXILIARIES, PREPOSITIONS

_SPEAKER = re.compile(r"\b(?:I|(?i:i(?=['’ ])|me|my|mine|myself|we|our|ours)|us)\b")
_YOU = re.compile(
    r"\b(?:(?P<before>are|were) (?=you\b(?! are| were)))?you(?:(?P<own>rself|rs|r)\b"
    r"|(?P<short>['’]re)\b|(?P<between>(?: \w+ly| also| still| now)?) (?P<after>are|were)"
    r"(?P<denied>n['’]t)?\b|\b)",
    re.IGNORECASE,
)
_OWN = {"r": "my", "rs": "mine", "rself": "myself"}
_BE = {"are": "am", "were": "was"}
_BEFORE_CLAUSE = frozenset(
    """if when unless that because while where whether before after until since than as
    but""".split()  # noqa: SIM905
)


def has_speaker(text: str) -> bool:
    """Whether it is written in the first person."""
    return bool(_SPEAKER.search(text))


def in_first_person(text: str) -> str:
    """What is said to somebody, as they would say it of themselves.

    >>> in_first_person("You aren't sure that your son lives with you, or whom you paid.")
    'I am not sure that my son lives with me, or whom I paid.'
    """
    turned = _YOU.sub(_turned, text)
    return turned[:1].upper() + turned[1:] if text[:1].isupper() else turned


def _turned(found: re.Match[str]) -> str:
    if found["own"]:
        return _OWN[found["own"].lower()]
    if found["short"]:
        return "I'm"
    if found["after"]:
        return f"I{found['between']} {_BE[found['after'].lower()]}{' not' * bool(found['denied'])}"
    if found["before"]:
        return f"{_BE[found['before'].lower()]} I"
    before = found.string[max(0, found.start() - 40) : found.start()].lower().split()
    after = found.string[found.end() : found.end() + 40].lower()
    return "I" if _is_subject(before[-1] if before else "", after) else "me"


def _is_subject(before: str, after: str) -> bool:
    if not before.isalpha() or before in _BEFORE_CLAUSE | AUXILIARIES or after[:1] in ("'", "’"):
        return True
    if before in PREPOSITIONS or not (following := re.match(r" (\w+?)(?:n['’]t)?\b", after)):
        return False
    word = following[1]
    finite = word in AUXILIARIES or is_verb(word) or tag(word) in ("VBD", "VBN", "VBP")
    return finite or before in ("and", "or")
