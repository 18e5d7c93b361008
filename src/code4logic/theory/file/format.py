"""What reading and writing a `.fol` file agree on: its first line, its keys and its marks."""

import hashlib
import re

from code4logic.doubts.base import Doubt, Remark
from code4logic.doubts.kinds import kinds
from code4logic.errors import InputError
from code4logic.theory.document import Links

VERSION = 2

HEADER = re.compile(r"code4logic theory(?: version)? +(\S+)", re.IGNORECASE)
OPENER = re.compile(r"(line|gone|heading|question|blank) *(\d{0,9})")
RULE = re.compile(r"rule\s+([^:#]+?)\s*:(.*)", re.IGNORECASE)
"""The first line of a hand-written statement."""
RULE_COMMENT = re.compile(r"(?:^|\s)#(?!\d).*")
LINK_FIELDS = ("rule", "overrides", "exempts", "otherwise", "role")
FIELDS = (
    *("formula", "reads", "units", "or", "warning", "grade", "error", "ignore", "model"),
    *("page", "linked", *LINK_FIELDS),
)
DECLARATIONS = (
    *("source", "merge", "found", "separate", "disjoint"),
    *("unit", "accept", "assume", "outcome"),
)
KEYS = (*FIELDS, *DECLARATIONS, "vocabulary", "checksums")

HELP = """\
# Edit a formula, or write `ignore` under a statement. Translating again keeps your changes.
# You can also add lines like these, without the #:
#   merge: physician = doctor      separate: bank, shore      disjoint: Gold, Silver
#   unit: weight in kg             accept: FINDING-ID         assume: FORMULA"""
FOUND = "# To refuse a merge, change `found` to `separate`. To confirm it, change it to `merge`."
GONE = "# The text no longer has these statements, so they are not used."
CHECKSUMS = "# By these, code4logic tells the lines that it wrote from yours."
OWN_COMMENTS = frozenset([*HELP.split("\n"), FOUND, GONE, CHECKSUMS])

_TAGGED = re.compile(r"\[([a-z-]+)\] +(.*)")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def checksum(line: str) -> str:
    """Of an entry or a formula, however it is spaced."""
    return digest(flat(line))[:6]


def number_checksum(rule: str, text: str) -> str:
    """By this, a name that is the document's own number is told from one that the user gave."""
    return checksum(f"{rule}: {text}")


def links_checksum(links: Links) -> str:
    """By this, the links that were found in the English are told from the user's."""
    return checksum(repr((links.overrides, links.exempts, links.otherwise)))


def flat(text: str) -> str:
    return " ".join(text.split())


def is_key(word: str) -> bool:
    """Whether a line that starts with this word and a colon has a meaning of its own."""
    return word.lower() in KEYS or bool(OPENER.fullmatch(word.lower()) or RULE.match(f"{word}:"))


def is_theory(text: str) -> bool:
    """Whether the text has the first line of a theory file."""
    first = re.search(r"^[ \t\ufeff]*([^#\s].*)", text, re.MULTILINE)
    return bool(first and HEADER.match(first[1]))


def require_header(text: str) -> None:
    """For a text that is not `is_theory`: refuses it if only its first line is amiss."""
    if re.search(r"^[ \t]*(?:formula|assume|line \d+) *:", text, re.MULTILINE):
        raise InputError(f"line 1: a theory file must start with `code4logic theory {VERSION}`")


def doubt_text(doubt: Doubt) -> str:
    """As it follows `warning:`. A remark needs its kind only where it looks like another."""
    text = flat(str(doubt))
    plain = isinstance(doubt, Remark) and isinstance(stored_doubt(text), Remark)
    return text if plain else f"[{doubt.kind}] {text}"


def stored_doubt(text: str) -> Doubt:
    """A doubt of the kind that the text names, which is worded as the text has it."""
    found = _TAGGED.fullmatch(text)
    return (
        kinds()[found[1]](stored=found[2]) if found and found[1] in kinds() else Remark.about(text)
    )
