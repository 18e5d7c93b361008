"""Follows a reply through a grammar, to say what may come next."""

import codecs
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from code4logic.errors import CallError
from code4logic.models.decoding.gbnf import (
    LAST,
    Alternatives,
    CharacterSet,
    Element,
    RuleName,
    read_gbnf,
)

_DONE = 0
_MAX_STACKS = 1_000_000
"""A grammar that has a rule begin with itself would have no end of them."""


def _by_start(options: Alternatives) -> tuple[dict[str, Alternatives], Alternatives]:
    """Those that begin with text, by and without its first character, and then the others."""
    texts, others = defaultdict(list), []
    for option in options:
        if option and isinstance(text := option[0], str) and text:
            texts[text[0]].append([text[1:], *option[1:]])
        else:
            others.append(option)
    return texts, others


class _Stacks:
    """A stack is what remains to be matched, and is known by its number."""

    def __init__(self, grammar: str) -> None:
        self.rules = {name: _by_start(options) for name, options in read_gbnf(grammar).items()}
        self.cells: list[tuple[Element, int]] = [("", _DONE)]
        self._numbers: dict[tuple[Element, int], int] = {}
        self._junctions: dict[frozenset[int], _Junction] = {}

    def pushed(self, elements: Iterable[Element], stack: int) -> int:
        for element in reversed([one for one in elements if one != ""]):
            cell = (element, stack)
            if (stack := self._numbers.setdefault(cell, len(self.cells))) == len(self.cells):
                self.cells.append(cell)
        if len(self.cells) > _MAX_STACKS:
            raise CallError("the grammar allows too many readings of the reply", passing=False)
        return stack

    def junction(self, stacks: Iterable[int]) -> "_Junction":
        if (key := frozenset(stacks)) not in self._junctions:
            self._junctions[key] = _Junction(self, key)
        return self._junctions[key]


class _Junction:
    """All the ways in which a text can go on."""

    def __init__(self, table: _Stacks, stacks: frozenset[int]) -> None:
        self._table = table
        self._texts: list[tuple[dict[str, Alternatives], int]] = []
        """What follows each character, and the stack below that."""
        self.sets: list[tuple[CharacterSet, int]] = []
        self._next: dict[str, _Junction | None] = {}
        seen, pending = set(stacks), list(stacks)
        while pending:
            top, below = table.cells[pending.pop()]
            if isinstance(top, RuleName):
                texts, others = table.rules[top.name]
                self._texts.append((texts, below))
                found = {table.pushed(option, below) for option in others} - seen
                seen |= found
                pending += found
            elif isinstance(top, CharacterSet):
                self.sets.append((top, below))
            elif top:
                self._texts.append(({top[0]: [[top[1:]]]}, below))
        self.complete = _DONE in seen
        self.characters = set[str]().union(*(texts for texts, _ in self._texts))

    def after(self, character: str) -> "_Junction | None":
        if character not in self._next:
            code, table = ord(character), self._table
            stacks = [
                table.pushed(rest, below)
                for texts, below in self._texts
                for rest in texts.get(character, ())
            ]
            stacks += [below for allowed, below in self.sets if allowed.meets(code, code)]
            self._next[character] = table.junction(stacks) if stacks else None
        return self._next[character]

    def may_begin(self, start: bytes) -> bool:
        """Whether a character that may come next begins with these bytes."""
        size = 2 + (start[0] >= 0xE0) + (start[0] >= 0xF0)
        low = start[0] & 0x7F >> size
        for byte in start[1:].ljust(size - 1, b"\0"):
            low = low << 6 | byte & 0x3F
        high = min(low + 64 ** (size - len(start)) - 1, LAST)
        low = max(low, (0x80, 0x800, 0x10000)[size - 2])
        return any(low <= ord(first) <= high for first in self.characters) or any(
            allowed.meets(low, high) for allowed, _ in self.sets
        )


class GrammarPlace(NamedTuple):
    junction: _Junction
    pending: bytes = b""
    """A token may end inside a character."""

    @classmethod
    def start(cls, grammar: str) -> "GrammarPlace":
        table = _Stacks(grammar)
        return cls(table.junction([table.pushed([RuleName("root")], _DONE)]))

    def after(self, piece: bytes) -> "GrammarPlace | None":
        """None if the grammar does not allow the piece. An empty one is the end of the reply."""
        if not piece:
            return self if self.junction.complete and not self.pending else None
        piece, junction = self.pending + piece, self.junction
        try:
            text, used = codecs.utf_8_decode(piece, "strict", False)
        except UnicodeDecodeError:
            return None
        for character in text:
            if (following := junction.after(character)) is None:
                return None
            junction = following
        rest = piece[used:]
        return GrammarPlace(junction, rest) if not rest or junction.may_begin(rest) else None

    def forced(self) -> str:
        """The text that must come next."""
        text, here = "", self.junction
        while len(here.characters) == 1 and not (here.sets or here.complete or self.pending):
            (character,) = here.characters
            text, here = text + character, here.after(character) or here
            if len(text) >= 80:  # a rule may force the same text for ever
                break
        return text
