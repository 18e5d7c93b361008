"""The text of the pages in reading order, without what only the pages bring: heads and numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from code4logic.ingest.files.blocks import raised
from code4logic.ingest.files.pdf.lines import Line, Word, lines_of
from code4logic.ingest.files.pdf.tables import Grid, with_aligned

_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")
_MARK = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\d{1,3}(?= ?[A-Z])|[*†‡]")


@dataclass(slots=True)
class Page:
    number: int
    height: float
    lines: list[Line]
    grids: list[Grid]
    pictured: bool
    """Whether pictures or outlines fill much of it."""
    turned: str
    """Text that is not level."""
    notes: list[Line] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Frame:
    """A stretch of one column."""

    items: list[Line | Grid]
    shift: float
    """How far it lies to the right of the page's first column."""
    right: float


def body_size(pages: Sequence[Page]) -> float:
    """The size of most of the text outside tables."""
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines):
        sizes[line.size] += len(line.text)
    return max(sizes, key=lambda size: sizes[size], default=0)


def drop_running_lines(pages: Sequence[Page], body: float) -> None:
    """Page numbers, and lines in the margin that recur but for a number that counts the pages."""
    outer = [(page, line) for page in pages for line in _outer(page)]
    seen: dict[object, set[int]] = defaultdict(set)
    for _, line in outer:
        for key in _keys(line):
            seen[key].add(line.page)
    for page, line in outer:
        recurs = max(len(seen[key]) for key in _keys(line))
        edge = min(line.middle, page.height - line.middle) < 30 and line.size < body
        least = 2 if line.size <= body and not line.marker else max(2, 0.6 * len(pages))
        if recurs >= least or edge or _NUMBER.fullmatch(line.text):
            page.lines = [other for other in page.lines if other is not line]


def _outer(page: Page) -> Iterator[Line]:
    """Up to three lines at the top and at the foot that a gap sets off from the rest."""
    for lines in (page.lines, page.lines[::-1]):
        for count, line in enumerate(lines[:3], 1):
            if 0.13 < line.middle / page.height < 0.85:
                break
            following = lines[count : count + 1]
            if not following or abs(following[0].middle - line.middle) > 1.7 * line.size:
                yield from lines[:count]


def _keys(line: Line) -> Iterator[object]:
    height, text = round(line.middle / 4), line.text
    yield height, text
    for number in re.finditer(r"\d{1,4}", text):
        if re.search(r"(?i)page|\|", text) or line.gaps:
            yield height, text[: number.start()], text[number.end() :], int(number[0]) - line.page
    for word in (line.words[0], line.words[-1]):
        if line.gaps and re.fullmatch(r"\d{1,4}", word.text):  # beside a chapter's name
            yield height, int(word.text) - line.page


def part_footnotes(page: Page, body: float) -> None:
    """Moves the small lines at the foot of a page, from the first that has a mark, to its notes."""
    start = index = len(page.lines)
    while index and page.lines[index - 1].size < 0.93 * body:
        index -= 1
        if _MARK.match(page.lines[index].text) and page.lines[index].middle > page.height / 2:
            start = index
    page.lines, page.notes = page.lines[:start], page.lines[start:]
    for line in page.notes:
        if mark := _MARK.match(line.text):
            first = line.words[0]
            first.text = first.text[mark.end() :]
            line.words = line.words[not first.text and len(line.words) > 1 :]
            _unmark(page.lines, raised(mark[0]))


def _unmark(lines: Sequence[Line], mark: str) -> None:
    for word in (word for line in lines for word in line.words):
        word.text = re.sub(rf"(?<=[^⁰¹²³⁴-⁹]){re.escape(mark)}(?![⁰¹²³⁴-⁹])", "", word.text)


def frames_of(page: Page) -> Iterator[Frame]:
    items: list[Line | Grid] = [*page.lines, *page.grids]
    if items:
        yield from _frames(sorted(items, key=lambda item: item.middle), 0, 2)


def _frames(items: list[Line | Grid], shift: float, splits: int) -> Iterator[Frame]:
    """Each band of lines that a gutter parts into two columns of prose is read down each."""
    left, right = min(item.left for item in items), max(item.right for item in items)
    places = (left + (right - left) * n / 200 for n in sorted(range(60, 141), key=_off_centre))
    gutter = min(places, key=lambda x: sum(_crosses(item, x) for item in items)) if splits else left
    whole: list[Line | Grid] = []
    start = 0
    for end in (*(n for n, item in enumerate(items) if _crosses(item, gutter)), len(items)):
        sides = [_side(items[start:end], gutter, first) for first in (True, False)]
        if splits and _are_columns(sides[0], sides[1], gutter - left):
            if whole:
                yield Frame(with_aligned(whole), shift, right)
            yield from _frames(sides[0], shift, splits - 1)
            offset = min(item.left for item in sides[1]) - min(item.left for item in sides[0])
            yield from _frames(sides[1], shift + offset, splits - 1)
            whole, start = [], end
        whole += items[start : end + 1]
        start = end + 1
    if whole:
        yield Frame(with_aligned(whole), shift, right)


def _off_centre(step: int) -> int:
    return abs(step - 100)


def _crosses(item: Line | Grid, x: float) -> bool:
    parts: Sequence[Word | Grid] = item.words if isinstance(item, Line) else [item]
    return any(part.left - 3 < x < part.right + 3 for part in parts)


def _side(items: Sequence[Line | Grid], gutter: float, first: bool) -> list[Line | Grid]:
    lines = [item for item in items if isinstance(item, Line)]
    words = [word for line in lines for word in line.words if (word.left < gutter) == first]
    grids = [item for item in items if isinstance(item, Grid) and (item.left < gutter) == first]
    found: list[Line | Grid] = [*lines_of(words, items[0].page if items else 0), *grids]
    return sorted(found, key=lambda item: item.middle)


def _are_columns(first: Sequence[Line | Grid], second: Sequence[Line | Grid], width: float) -> bool:
    """Whether sentences wrap on both sides, or at length on the first, as no table's keys do."""

    def wrapped(side: Sequence[Line | Grid]) -> int:
        lines = [item for item in side if isinstance(item, Line)]
        return sum(
            a.right - a.left > 0.6 * width and len(a.words) > 3 and b.text[0].islower()
            for a, b in pairwise(lines)
        )

    prose = any(isinstance(item, Line) and len(item.words) > 4 for item in second)
    return prose and wrapped(first) >= (2 if wrapped(second) else 4)
