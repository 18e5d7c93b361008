"""The tables of a page: those that rules draw, and those that only line up."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from code4logic.english.boundaries import ends_sentence
from code4logic.ingest.files.pdf.lines import Drawn, Line, Word, lines_of

MAX_RULES = 2_000
"""A page with more is a drawing, and finding their crossings would take minutes."""

Square = list[Line]
"""A cell's lines. A merged cell is one list, which stands in each square that it covers."""


@dataclass(slots=True)
class PrintedTable:
    rows: list[list[Square]]
    page: int
    left: float
    right: float
    middle: float
    """Of its first line."""
    sure: bool = True
    """Whether it is certain which words share a cell."""


def is_rule(shape: Drawn) -> bool:
    """Not the shading of a cell, or a picture."""
    thin, long = sorted((shape["width"], shape["height"]))
    boxed = shape["object_type"] == "rect" and shape["stroke"]
    return bool(long > 3 and (thin < 3 or boxed))


def ruled(
    page: Any, rules: Sequence[Drawn], words: list[Word]
) -> tuple[list[PrintedTable], list[Word]]:
    """The tables, and the words that are in none."""
    if not 4 <= len(rules) <= MAX_RULES:
        return [], words
    kept = set(map(id, rules))
    grids: list[PrintedTable] = []
    for table in page.filter(lambda drawn: id(drawn) in kept).find_tables():
        xs, ys = (sorted({c[n] for c in table.cells} | {table.bbox[n + 2]}) for n in (0, 1))
        if len(xs) < 3 or any(_overruns(rule, table.bbox) for rule in rules):
            continue
        squares: list[list[Square]] = [[[] for _ in xs[1:]] for _ in ys[1:]]
        for left, top, right, bottom in table.cells:
            cell: Square = []
            for row in squares[ys.index(top) : bisect(ys, bottom - 1)]:
                for column in range(xs.index(left), min(bisect(xs, right - 1), len(row))):
                    row[column] = cell
        held: dict[int, tuple[Square, list[Word]]] = {}
        outside = []
        for word in words:
            x, y = bisect(xs, (word.left + word.right) / 2), bisect(ys, word.middle)
            if 0 < x < len(xs) and 0 < y < len(ys):
                held.setdefault(id(cell := squares[y - 1][x - 1]), (cell, []))[1].append(word)
            else:
                outside.append(word)
        for cell, own in held.values():
            cell += lines_of(own, page.page_number)
        if held and not any(map(_is_stacked, squares)):
            grids.append(PrintedTable(squares, page.page_number, xs[0], xs[-1], ys[0]))
            words = outside
    return grids, words


def _overruns(rule: Drawn, box: tuple[float, float, float, float]) -> bool:
    """Whether a rule leaves the closed cells, as in a table with no outer border."""
    left, top, right, bottom = box
    if rule["height"] < 3 and top - 3 < rule["top"] < bottom + 3:
        meets = rule["x0"] < right + 3 and rule["x1"] > left - 3
        return bool(meets and (rule["x0"] < left - 12 or rule["x1"] > right + 12))
    meets = rule["top"] < bottom + 3 and rule["bottom"] > top - 3 and left - 3 < rule["x0"] < right
    beyond = rule["top"] < top - 8 or rule["bottom"] > bottom + 8
    return bool(rule["width"] < 3 and meets and beyond)


def _is_stacked(row: Sequence[Square]) -> bool:
    """Whether a ruled row is several rows with no rules between them: a column of numbers is."""
    counts = {len(cell) for cell in row}
    numbers = any(all(_is_figure(line) for line in cell) for cell in row)
    return numbers and min(counts) > 1


def _is_figure(line: Line) -> bool:
    return len(line.words) < 3 and any(map(str.isdigit, line.text))


def with_aligned(items: Sequence[Line | PrintedTable]) -> list[Line | PrintedTable]:
    """With each run of lines that share their wide gaps as a table."""
    found: list[Line | PrintedTable] = []
    index = 0
    while index < len(items):
        seed = items[index]
        index += 1
        if not isinstance(seed, Line) or not seed.gaps:
            found.append(seed)
            continue
        below = _sharing(seed, (items[n] for n in range(index, len(items))))
        above = _sharing(seed, reversed(found))
        run = [*reversed(above), seed, *below]
        if len(run) < 2 or (grid := _aligned(run)) is None:
            found.append(seed)
            continue
        del found[len(found) - len(above) :]
        index += len(below)
        while found and isinstance(line := found[-1], Line) and _adjoins(line, run[0]):
            run.insert(0, line)
            grid.rows.insert(0, [[line]])
            grid.sure = False
            found.pop()
        while index < len(items) and isinstance(line := items[index], Line):
            if not _adjoins(line, run[-1]):
                break
            run.append(line)
            grid.rows.append([[line]])
            grid.sure = False
            index += 1
        found.append(grid)
    return found


def _adjoins(line: Line, row: Line) -> bool:
    """Whether a line that fits no columns is still a row, so that the table is not understood."""
    return bool(line.gaps) and abs(line.middle - row.middle) < 2 * row.size


def _sharing(seed: Line, others: Iterable[Line | PrintedTable]) -> list[Line]:
    """The lines next to one that leave its gaps open, up to the last that belongs to a table."""
    run, gaps = [seed], seed.gaps
    for line in others:
        if not isinstance(line, Line) or abs(line.middle - run[-1].middle) > 3.2 * seed.size:
            break
        narrowed = [_free(gap, line) for gap in gaps]
        starts = {round(right) for _, right in seed.gaps}
        lined_up = any(round(word.left) + n in starts for word in line.words for n in (-1, 0, 1))
        least = 0.15 if lined_up else 0.6
        if any(right - left < least * seed.size for left, right in narrowed):
            break
        step = abs(line.middle - run[-1].middle)
        alone = line.right <= gaps[0][1] and step > 1.45 * seed.size
        if alone and (line.size > 1.1 * seed.size or ends_sentence(line.text) or line.marker):
            break
        if line.has_leader or (not line.gaps and _is_apart(line, run)):
            break
        run.append(line)
        gaps = narrowed
    while len(run) > 1 and run[-1].right <= gaps[0][1] and not _wraps(run[-2], run[-1]):
        run.pop()
    return run[1:]


def _is_apart(line: Line, run: Sequence[Line]) -> bool:
    """Whether a line below a table is larger than its lines, or further off than they are."""
    steps = [b.middle - a.middle for a, b in pairwise(run[-4:])]
    step = line.middle - run[-1].middle
    return step > 0 and (line.size > 1.1 * run[0].size or step > 1.3 * max(steps, default=step))


def _wraps(before: Line, line: Line) -> bool:
    return 0 < line.middle - before.middle < 1.45 * line.size and line.text[0].islower()


def _free(gap: tuple[float, float], line: Line) -> tuple[float, float]:
    """The widest part of a gap that a line leaves blank."""
    edges = [gap[0], *(edge for word in line.words for edge in (word.left, word.right)), gap[1]]
    pairs = zip(edges[::2], edges[1::2], strict=True)
    return max(((max(a, gap[0]), min(b, gap[1])) for a, b in pairs), key=lambda g: g[1] - g[0])


def _aligned(run: Sequence[Line]) -> PrintedTable | None:
    """Columns part where every line is blank, and some line has a wide gap."""
    wide = [gap for line in run for gap in line.gaps]
    words = sorted((word for line in run for word in line.words), key=lambda word: word.left)
    cuts: list[float] = []
    reach = words[0].right
    for word in words:
        blank = word.left - reach > 0.15 * word.size
        if blank and any(a <= reach and word.left <= b for a, b in wide):
            cuts.append((reach + word.left) / 2)
        reach = max(reach, word.right)
    cells = [_cut(line, cuts) for line in run]
    cuts = [cut for n, cut in enumerate(cuts) if sum(bool(row[n + 1]) for row in cells) > 1]
    cells = [_cut(line, cuts) for line in run]
    if not cuts or _is_prose(run):
        return None
    rows = _rows(run, cells)
    sure = len(rows) > 1 and all(
        row[0] and any(row[1:]) and not _holds_rows(row) for row in rows[1:]
    )
    sure = sure and not any(line.gaps for row in rows for cell in row for line in cell)
    return PrintedTable(
        rows if sure else cells, run[0].page, words[0].left, reach, run[0].middle, sure
    )


def _is_prose(run: Sequence[Line]) -> bool:
    """Whether the gaps may be spaces in justified text, which line up by chance."""
    widest = max((b - a) / line.size for line in run for a, b in line.gaps)
    few = sum(bool(line.gaps) for line in run) < 2
    flows = all(len(line.words) > 2 * len(line.gaps) + 4 for line in run[:-1])
    return flows and (widest < 2 or few)


def _cut(line: Line, cuts: Sequence[float]) -> list[Square]:
    columns: list[list[Word]] = [[] for _ in range(len(cuts) + 1)]
    for word in line.words:
        columns[bisect(cuts, word.left)].append(word)
    return [[Line(words, line.page)] if words else [] for words in columns]


def _rows(run: Sequence[Line], cells: list[list[Square]]) -> list[list[Square]]:
    """Each line is a row, unless cells wrap. Then only wider spacing can show where rows start."""
    small = [bool(row[0]) and row[0][0].text[0].islower() for row in cells[1:]]
    if all(row[0] and any(row[1:]) for row in cells[1:]) and (all(small) or not any(small)):
        return cells
    steps = [b.middle - a.middle for a, b in pairwise(run)]
    tight = max(min(steps), run[0].size) + 1
    rows = [cells[0]]
    for step, row in zip(steps, cells[1:], strict=True):
        if step > tight:
            rows.append(row)
        else:
            rows[-1] = [a + b for a, b in zip(rows[-1], row, strict=True)]
    return rows


def _holds_rows(row: Sequence[Square]) -> bool:
    """Whether lines that were taken for one row start afresh in two cells."""
    return sum(any(not line.text[0].islower() for line in cell[1:]) for cell in row) > 1
