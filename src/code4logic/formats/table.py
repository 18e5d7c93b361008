"""From the cells of a table, as people lay them out, to rows with named fields."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from textwrap import shorten
from typing import TypeAlias

from code4logic.english.boundaries import ends_sentence

Warn: TypeAlias = Callable[[str], None]

HEAD = 50
"""How many rows are looked at to find the header."""

LOGIC = re.compile(r"[∀∃¬∧∨→↔⊃≡~&|\\]|->|\w\(|\b[A-Z][a-z]{1,2}\b.{0,80}\bv\b")
"""What a formula has, and prose has not."""

_ONE_WORD = re.compile(r"[^\W\d][\w-]{2,}")
_TWO_WORDS = re.compile(r"[^\W\d]{3} [^\W\d]{3}")
_USUAL_NAMES = ("id", "name", "timestamp")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """Counted from 1: the line of a file, the row of a sheet, or the place in a JSON array."""
    fields: dict[str, object]
    error: str | None = None
    """Why the row could not be read. It names the line."""


@dataclass(frozen=True, slots=True)
class RawRow:
    """A row that is not empty, before its cells have names."""

    line: int
    cells: list[str]
    error: str | None = None

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def name_key(name: str) -> str:
    """Column names match whatever their letter case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_\ufeff-]+", "", name).casefold().removesuffix(":")


def matches(record: RawRow, expect: Sequence[str]) -> int:
    return len({name_key(cell) for cell in record.filled} & {name_key(name) for name in expect})


def _is_label(cell: str, expect: Sequence[str]) -> bool:
    words = cell.casefold().split()
    if LOGIC.search(cell) or (len(words) > 1 and ends_sentence(cell)):
        return False
    return len(words) < 3 or (len(words) < 6 and any(name in words for name in expect))


def _is_data(record: RawRow, below: Sequence[RawRow], expect: Sequence[str]) -> bool:
    """It holds a sentence or a formula, or an id that is shaped like the one under it."""
    under = below[0].cells if below else []
    return not all(_is_label(cell, expect) for cell in record.filled) or any(
        re.search(r"\d", cell) and re.sub(r"\d+", "0", cell) == re.sub(r"\d+", "0", other)
        for cell, other in zip(record.cells, under, strict=False)
    )


def _is_named(record: RawRow, expect: Sequence[str]) -> bool:
    """Some expected names may be data too, as a question's number, letter or sentence may."""
    words = [name for name in expect if re.fullmatch(r"[^\W\d]{2,}([ -][^\W\d]+)?", name)]
    return matches(record, words) > 0


def _heads(record: RawRow, below: Sequence[RawRow], expect: Sequence[str]) -> bool:
    """Though it looks like data, it has words over formulas, or names that the next row lacks."""
    for place, cell in enumerate(record.cells):
        under = [text for other in below for text in other.cells[place : place + 1] if text]
        formulas = [t for t in under if LOGIC.search(t) and not _TWO_WORDS.search(t)]
        words = _TWO_WORDS.search(cell) or (_ONE_WORD.search(cell) and not LOGIC.search(cell))
        if words and 2 * len(formulas) > len(under):
            return True
    return bool(below) and matches(record, expect) > matches(below[0], expect)


def find_header(head: Sequence[RawRow], expect: Sequence[str]) -> int | None:
    """The place of the header among the first rows. What stands above it is a title."""
    width = max(Counter(len(r.filled) for r in head).items(), key=lambda n: (n[1], n[0]))[0]
    wide = [i for i, record in enumerate(head) if len(record.filled) >= max(width, 2)]
    labels = [i for i in range(len(head)) if not _is_data(head[i], head[i + 1 :], expect)]
    named = [i for i in range(len(head)) if _is_named(head[i], expect)]
    usual = [i for i in wide[:1] if matches(head[i], _USUAL_NAMES)]
    if likely := [i for i in wide if i in named + usual and (i in labels or i == wide[0])]:
        return max(likely, key=lambda i: (i in named, matches(head[i], expect)))
    if wide and (width > 1 or wide[0] == 0):
        first = wide[0]
        if first in labels or (not named and _heads(head[first], head[first + 1 :], expect)):
            return first
    # A header that names fewer columns than there are, or the header of a single column.
    above = range(wide[0] if width > 1 else min(len(head), 6))
    if likely := [i for i in above if i in named]:
        return likely[-1]
    for i in (i for i in above if i in labels):
        record = head[i]
        if width > 1 and not record.cells[0] and len(record.filled) == width - 1:
            return i
        words = record.filled[0].casefold().split()
        apart = i == 0 or record.line > head[i - 1].line + 1
        label = _ONE_WORD.fullmatch(record.filled[0]) or (len(words) == 2 and {*words} & {*expect})
        if width == 1 and apart and label and not any(ends_sentence(r.filled[0]) for r in head[:i]):
            return i
    return None


def _report_guesses(top: Sequence[RawRow], expect: Sequence[str], warn: Warn) -> None:
    """`top` is the rows that are not read as data: any title, and the header."""

    def quoted(record: RawRow) -> str:
        return f"line {record.line} ({shorten(', '.join(record.filled), 60, placeholder='…')!r})"

    *title, header = top
    if title:
        others = f", like all else above line {header.line}," if title[1:] else ""
        warn(f"{quoted(title[0])}{others} is taken for a title, and left out")
    if not _is_named(header, (*expect, *_USUAL_NAMES)):
        warn(f"{quoted(header)} is taken for the header: if it is data, put a header above it")


def _overflows(cells: Sequence[str], width: int) -> bool:
    """Empty cells past the header do no harm, unless a comma in brackets has pushed them there."""
    cut = (cell.count("(") > cell.count(")") for cell in cells)
    stray = (cell.count("(") < cell.count(")") for cell in cells)
    return any(cells[width:]) or (len(cells) > width and any(cut) and any(stray))


def _names(header: Sequence[str], used: set[int], expect: Sequence[str]) -> list[str | None]:
    """None stands for a column with no name and nothing in it."""
    spelling = {name_key(name): name for name in reversed(expect)}
    names: list[str | None] = []
    seen: Counter[str] = Counter()
    for place, cell in zip_longest(range(max(len(header), max(used, default=0) + 1)), header):
        name = spelling.get(name_key(cell), cell) if cell else f"column {place + 1}"
        seen[name] += 1
        numbered = name if seen[name] == 1 else f"{name} ({seen[name]})"
        names.append(numbered if cell or place in used else None)
    return names


def table_rows(
    records: Iterable[RawRow], expect: Sequence[str], warn: Warn, *, ragged: bool = False
) -> Iterator[Row]:
    """With `ragged`, cells beyond the header are kept. Without it they are a misplaced comma."""
    records = iter(records)
    head = list(islice(records, HEAD))
    if not head:
        return
    place = find_header(head, expect)
    if place is not None:
        _report_guesses(head[: place + 1], expect, warn)
    header = [] if place is None else head[place].cells
    body = head if place is None else head[place + 1 :]
    used = {i for record in body for i, cell in enumerate(record.cells) if cell}
    if header and not ragged:
        used = {i for i in used if i < len(header)}
    names = _names(header, used, expect)
    if place is None and len(used) == 1:
        names = [name and "text" for name in names]
    width = len(header) or Counter(len(r.cells) for r in head).most_common(1)[0][0]
    for record in chain(body, records):
        if record.cells == header:
            continue  # files joined end to end repeat it
        error = record.error
        if not ragged and not error and _overflows(record.cells, width):
            error = (
                f"line {record.line} has {len(record.cells)} cells where the table has {width}: "
                "put quotes around a cell that holds the separator"
            )
        fields: dict[str, object] = {
            name or f"column {i + 1}": cell or ""
            for i, (name, cell) in enumerate(zip_longest(names, record.cells))
            if name or (cell and not error)
        }
        yield Row(record.line, fields, error)
