"""A document as it is laid out: headings, sentences with their lists, and tables."""

import re
from dataclasses import dataclass, field
from typing import TypeAlias

PLAIN_TITLE = 7
"""The level of a title that has no marks: below all that have."""
LABEL = 8
"""The level of a run-in label."""

_MARK = re.compile(r" (•+|↳+) ")


@dataclass(frozen=True, slots=True)
class Heading:
    line: int
    text: str
    level: int = PLAIN_TITLE


@dataclass(slots=True)
class OutlineItem:
    """A sentence or an item of a list, with the list that it leads into."""

    line: int
    text: str
    items: list["OutlineItem"] = field(default_factory=list)
    rest: list["OutlineItem"] = field(default_factory=list)
    """The further sentences of its bullet."""
    tail: str = ""
    """How the sentence goes on after its list."""

    def inline(self, depth: int = 1) -> str:
        """Its own words on one line, from which `from_inline` gives the tree back.

        >>> items = [OutlineItem(2, "steals"), OutlineItem(3, "lies")]
        >>> OutlineItem(1, "Anyone who:", items, tail="is fined.").inline()
        'Anyone who: • steals • lies ↳ is fined.'
        """
        items = [f"{'•' * depth} {item.inline(depth + 1)}" for item in self.items]
        return " ".join([self.text, *items, *[f"{'↳' * depth} {self.tail}"] * bool(self.tail)])


@dataclass(frozen=True, slots=True)
class OutlineTable:
    line: int
    source: str
    """As it is written, on one line."""
    rows: tuple[tuple[int, tuple[str, ...]], ...]
    """Each with its line. The first is the header."""

    @property
    def text(self) -> str:
        """Its cells on one line, the same however they were padded."""
        rows = (" | ".join(cell.replace("|", "\\|") for cell in cells) for _, cells in self.rows)
        header, *others = (f"| {row} |" for row in rows)
        return " ".join(" ".join([header, "|---" * len(self.rows[0][1]) + "|", *others]).split())


@dataclass(frozen=True, slots=True)
class Unread:
    """Code, HTML, or a part of a file that its reader could not take apart."""

    line: int
    text: str
    what: str


Block: TypeAlias = Heading | OutlineItem | OutlineTable | Unread


def from_inline(text: str, line: int = 0) -> OutlineItem:
    """An item has one bullet more than its lead-in, and an arrow takes the lead-in up again."""
    first, *parts = _MARK.split(text)
    path = [OutlineItem(line, first)]
    for mark, words in zip(parts[::2], parts[1::2], strict=True):
        del path[len(mark) :]
        if mark[0] == "•":
            path[-1].items.append(item := OutlineItem(line, words))
            path.append(item)
        else:
            path[-1].tail = words
    return path[0]
