"""The `vocabulary:` section of a theory file, whose lines are those of a symbolisation key."""

import difflib
import re
from collections.abc import Collection

from code4logic.errors import InputError
from code4logic.formats.vocabulary import ENTRY_COMMENT, parse_vocabulary
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import Symbol
from code4logic.theory.file.format import DECLARATIONS, OPENER, RULE, checksum
from code4logic.theory.formula_text import is_plainly_formula

_COMMANDS = ("merge", "found", "separate", "disjoint", "accept", "assume", "checksums", "formula")
"""Keys that are no entries however they are indented. `source` and `line` may name things."""


class VocabularySection:
    """It reaches from `vocabulary:` to the next statement, and may hold declarations."""

    def __init__(self, checksums: Collection[str]) -> None:
        self._checksums = checksums
        self._indent: int | None = None
        self._fixed = False
        self._lines: list[tuple[int, str]] = []

    def begin(self, line: str, value: str) -> None:
        if value.lower() not in ("", "fixed"):
            raise InputError("write `vocabulary:` or `vocabulary: fixed`, and the entries below it")
        self._indent = _indent(line)
        self._fixed |= bool(value)

    def end(self) -> None:
        self._indent = None

    def takes(self, number: int, line: str, key: str) -> bool:
        """Keeps the line if it is an entry. `key` is what stands before its colon."""
        if self._indent is None or key in _COMMANDS or _is_other(line.strip()):
            return False
        if _indent(line) <= self._indent and not _lost_its_indent(line.strip(), key):
            return False
        self._lines.append((number, ENTRY_COMMENT.sub("", line.strip()).strip()))
        return True

    def read(self) -> tuple[Vocabulary, frozenset[Symbol]]:
        """With the symbols whose entries are untouched. An entry of the user's replaces those."""
        entries: dict[Symbol, Entry] = {}
        own = []
        for number, line in self._lines:
            entries |= parse_vocabulary([(number, line)]).by_symbol
            own += [] if checksum(line) in self._checksums else [(number, line)]
        edited = parse_vocabulary(own)
        entries |= edited.by_symbol
        vocabulary = Vocabulary(tuple(entries.values()), edited.domain, self._fixed)
        return vocabulary, frozenset(entries.keys() - edited.by_symbol.keys())


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_other(line: str) -> bool:
    return bool(re.match(r"(?i)(?:line|heading|question|blank|rule) +\d|unit *:\s*\S+ in ", line))


def _lost_its_indent(line: str, key: str) -> bool:
    """Neither a line of another kind, nor a typo for one, nor a stray formula."""
    if ":" not in line:
        return not is_plainly_formula(line, "standard")
    if RULE.match(line):
        return False
    if re.search('["(]', key):
        return True
    return not (
        OPENER.fullmatch(key)
        or difflib.get_close_matches(key, [*DECLARATIONS, "vocabulary"], 1, 0.82)
    )
