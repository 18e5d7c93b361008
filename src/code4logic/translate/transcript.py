"""A document as the tuned model sees it: each piece so far, with its program."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from code4logic.logic.formula import Atom
from code4logic.logic.walk import Symbol, signature

Kind: TypeAlias = Literal["heading", "sentence", "lead", "item", "end", "question"]
"""A list is its `lead`, each `item`, and an `end`, which repeats the lead and asks for the join."""

ITEMS = Atom("Items")
"""Stands for the list in the program of its lead-in."""
EXCEPTED = Atom("Excepted")
"""What a sentence concludes of those whom it exempts from an earlier rule."""
ALL, ANY = Atom("All"), Atom("Any")
MARKS = frozenset(signature(ITEMS, EXCEPTED, ALL, ANY))
"""They are no symbols of the theory."""

WINDOW = 2600
"""Characters. Up to here a transcript only grows, so that the engine reads each piece once."""
_KEPT = 800
"""Characters of the latest pieces, with which it then starts again."""


@dataclass(frozen=True, slots=True)
class Turn:
    kind: Kind
    text: str
    program: str | None = None
    symbols: tuple[Symbol, ...] = ()

    @property
    def size(self) -> int:
        return 25 + len(self.text) + len(self.program or "")


def followed(earlier: Sequence[Turn], turn: Turn) -> tuple[Turn, ...]:
    """With one more piece. A new start keeps the heading, and the lead-in of an open list."""
    turns = (*earlier, turn) if turn.size <= WINDOW // 2 else tuple(earlier)
    if sum(turn.size for turn in turns) <= WINDOW:
        return turns
    start, room = len(turns) - 1, _KEPT - turns[-1].size
    while (room := room - turns[start - 1].size) > 0:
        start -= 1
    above = [t for t in turns[:start] if t.kind == "heading"][-1:]
    lead = open_list(turns[:start])[:1] if turns[start].kind in ("item", "end") else ()
    return (*above, *lead, *turns[start:])


def open_list(earlier: Sequence[Turn]) -> tuple[Turn, ...]:
    """The last lead-in and what follows it."""
    leads = [place for place, turn in enumerate(earlier) if turn.kind == "lead"]
    return tuple(earlier[leads[-1] :]) if leads else ()
