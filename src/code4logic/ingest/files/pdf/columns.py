"""A page's lines and tables in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from code4logic.ingest.files.pdf.lines import Line, Word, lines_of
from code4logic.ingest.files.pdf.pages import Page
from code4logic.ingest.files.pdf.tables import PrintedTable, with_aligned


@dataclass(frozen=True, slots=True)
class ColumnStretch:
    """A stretch of one column."""

    items: list[Line | PrintedTable]
    shift: float
    """How far it lies to the right of the page's first column."""
    right: float


def frames_of(page: Page) -> Iterator[ColumnStretch]:
    items: list[Line | PrintedTable] = [*page.lines, *page.grids]
    if items:
        yield from _frames(sorted(items, key=lambda item: item.middle), 0, 2)


def _frames(items: list[Line | PrintedTable], shift: float, splits: int) -> Iterator[ColumnStretch]:
    """Each band of lines that a gutter parts into two columns of prose is read down each."""
    left, right = min(item.left for item in items), max(item.right for item in items)
    places = (left + (right - left) * n / 200 for n in sorted(range(60, 141), key=_off_centre))
    gutter = min(places, key=lambda x: sum(_crosses(item, x) for item in items)) if splits else left
    right = sorted(item.right for item in items)[-1 - len(items) // 10]  # a few lines overhang
    whole: list[Line | PrintedTable] = []
    start = 0
    for end in (*(n for n, item in enumerate(items) if _crosses(item, gutter)), len(items)):
        stop = start + _end_of_columns(items[start:end], gutter, gutter - left)
        sides = [_side(items[start:stop], gutter, first) for first in (True, False)]
        if splits and _are_columns(sides[0], sides[1], gutter - left):
            if whole:
                yield ColumnStretch(with_aligned(whole), shift, right)
            yield from _frames(sides[0], shift, splits - 1)
            offset = min(item.left for item in sides[1]) - min(item.left for item in sides[0])
            yield from _frames(sides[1], shift + offset, splits - 1)
            whole, start = [], stop
        whole += items[start : end + 1]
        start = end + 1
    if whole:
        yield ColumnStretch(with_aligned(whole), shift, right)


def _off_centre(step: int) -> int:
    return abs(step - 100)


def _crosses(item: Line | PrintedTable, x: float) -> bool:
    parts: Sequence[Word | PrintedTable] = item.words if isinstance(item, Line) else [item]
    return any(part.left - 3 < x < part.right + 3 for part in parts)


def _side(
    items: Sequence[Line | PrintedTable], gutter: float, first: bool
) -> list[Line | PrintedTable]:
    lines = [item for item in items if isinstance(item, Line)]
    words = [word for line in lines for word in line.words if (word.left < gutter) == first]
    grids = [
        item for item in items if isinstance(item, PrintedTable) and (item.left < gutter) == first
    ]
    found: list[Line | PrintedTable] = [*lines_of(words, items[0].page if items else 0), *grids]
    return sorted(found, key=lambda item: item.middle)


def _end_of_columns(band: Sequence[Line | PrintedTable], gutter: float, width: float) -> int:
    """A heading or a table below both columns is in neither, though it may cross no gutter."""
    below = max((n + 1 for n, item in enumerate(band) if item.right > gutter), default=len(band))
    if not 0 < below < len(band) or _wrapped(band[below:], width) > 1:
        return len(band)
    size = next((item.size for item in reversed(band[:below]) if isinstance(item, Line)), 0)
    rest = enumerate(band[below:], below)
    return next(
        (n for n, i in rest if isinstance(i, PrintedTable) or i.size > 1.1 * size), len(band)
    )


def _are_columns(
    first: Sequence[Line | PrintedTable], second: Sequence[Line | PrintedTable], width: float
) -> bool:
    """Whether sentences wrap on both sides, or at length on the first, as no table's keys do."""
    prose = any(isinstance(item, Line) and len(item.words) > 4 for item in second)
    return prose and _wrapped(first, width) >= (2 if _wrapped(second, width) else 4)


def _wrapped(side: Sequence[Line | PrintedTable], width: float) -> int:
    lines = [item for item in side if isinstance(item, Line)]
    return sum(
        a.right - a.left > 0.6 * width and len(a.words) > 3 and b.text[0].islower()
        for a, b in pairwise(lines)
    )
