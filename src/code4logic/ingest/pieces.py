"""What a text is split into."""

from dataclasses import dataclass

from code4logic.doubts.base import Doubt
from code4logic.logic.formula import Formula
from code4logic.logic.vocabulary import Entry

MAX_CHARACTERS = 2_000_000
"""Of English in one document."""
MAX_STATEMENTS = 20_000


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence to translate, or with an `error` a part of the text that cannot be read."""

    text: str
    line: int | None = None
    doubts: tuple[Doubt, ...] = ()
    error: str | None = None
    rule: str | None = None
    """The document's own number for it."""
    block: tuple[str, ...] = ()
    """Its headings, and then the whole list or table that it is part of, or else its own text."""
    formula: Formula | None = None
    """That of a table's cell, which needs no model."""
    entries: tuple[Entry, ...] = ()
    units: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Skipped:
    """A part of the text that states nothing, such as a heading or a question."""

    text: str
    line: int | None
    reason: str

    def to_row(self) -> dict[str, object]:
        return {"line": self.line, "text": self.text, "reason": self.reason}
