"""A page's text, and what is no part of its flow: running heads, page numbers and footnotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from code4logic.ingest.files.blocks import raised
from code4logic.ingest.files.pdf.lines import Line
from code4logic.ingest.files.pdf.tables import PrintedTable

_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")
_MARK = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\d{1,3}(?= ?[A-Z])|[*†‡]")


@dataclass(slots=True)
class Page:
    number: int
    height: float
    lines: list[Line]
    grids: list[PrintedTable]
    pictured: bool
    """Whether pictures or outlines fill much of it."""
    turned: str
    """Text that is not level."""
    notes: list[Line] = field(default_factory=list)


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
            if 0.13 < line.middle / page.height < 0.8:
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
            line.words = [word for word in line.words if word.text]
            _unmark(page.lines, raised(mark[0]))
    page.notes = [line for line in page.notes if line.words]


def _unmark(lines: Sequence[Line], mark: str) -> None:
    for word in (word for line in lines for word in line.words):
        word.text = re.sub(rf"(?<=[^⁰¹²³⁴-⁹]){re.escape(mark)}(?![⁰¹²³⁴-⁹])", "", word.text)
