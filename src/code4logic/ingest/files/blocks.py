"""What every reader gives: paragraphs, tables and parts that cannot be read, in order."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

MAX_DEPTH = 100
"""Of elements within one another."""

BULLET = "-"
UNKNOWN = "\ufffd"
"""Stands for a character that the file draws and does not name."""

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, slots=True)
class TextRun:
    """Text in one type. Its `place` is its page or source line."""

    text: str
    place: int = 0
    bold: bool = False
    italic: bool = False


@dataclass(slots=True)
class Paragraph:
    runs: list[TextRun] = field(default_factory=list)
    marker: str = ""
    """`BULLET`, or the number as the reader sees it."""
    indent: float = 0
    """Where its marker or else its text starts, in points."""
    heading: int = 0
    after_break: bool = False
    """Whether only a line break parts it from the paragraph before."""

    @property
    def text(self) -> str:
        return plain(self.runs)

    @property
    def place(self) -> int:
        return next((run.place for run in self.runs if run.text.strip()), 0)


@dataclass(frozen=True, slots=True)
class TableBlock:
    rows: list[list[str]]
    """All of one length, and the header first."""
    places: list[int]


@dataclass(frozen=True, slots=True)
class UnreadBlock:
    """A part that is reported whole. Its `kind` names the fenced block."""

    kind: str
    lines: list[str]
    place: int


Block = Paragraph | TableBlock | UnreadBlock


def plain(runs: Iterable[TextRun]) -> str:
    return " ".join("".join(run.text for run in runs).split())


def text_of(blocks: Iterable[Block]) -> str:
    """All that they say, on one line."""
    parts: list[str] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            parts += [block.marker, block.text]
        elif isinstance(block, TableBlock):
            parts += [" | ".join(row) + ";" for row in block.rows]
        else:
            parts += block.lines
    return " ".join(filter(None, parts))


def raised(text: str) -> str:
    """Superscript text, so that a note's mark does not turn $50 into $501."""
    return text.translate(_RAISED) if re.fullmatch(r"[\d,\s]+", text) else text


def under_notes(notes: list[Block], place: int = 0) -> list[Block]:
    """Footnotes as a last section, where they part no list from its lead-in."""
    return [Paragraph([TextRun("Notes", place)], heading=1), *notes] if notes else []
