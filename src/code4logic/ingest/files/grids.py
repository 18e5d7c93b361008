"""A table's cells as a plain grid under one header row, or else as a whole that is not read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from code4logic.errors import InputError
from code4logic.ingest.files.blocks import (
    UNKNOWN,
    Block,
    Paragraph,
    TableBlock,
    UnreadBlock,
    text_of,
)
from code4logic.ingest.files.markers import typed_marker, with_typed_marker

MAX_CELLS = 200_000
MAX_COLUMNS = 100


@dataclass(slots=True, eq=False)
class GridCell:
    """A merged cell is one object, which stands in each square that it covers."""

    blocks: list[Block] = field(default_factory=list)

    @property
    def text(self) -> str:
        return text_of(self.blocks)


@dataclass(slots=True)
class GridRow:
    cells: list[GridCell]
    place: int = 0
    header: bool = False

    @property
    def filled(self) -> list[GridCell]:
        return [cell for cell in dict.fromkeys(self.cells) if cell.blocks]


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(f"a table has over {MAX_COLUMNS} columns or {MAX_CELLS:,} cells")


def table_blocks(rows: Sequence[GridRow]) -> list[Block]:
    """A row across the top is a caption, and one across the foot a note."""
    rows = _squared(rows)
    cells = _cells(rows)
    blocks = [block for cell in cells for block in cell.blocks]
    if all(len(row.filled) < 2 for row in rows) or _lays_out(rows, blocks):
        return blocks
    if clauses := _clauses(rows):
        return clauses
    divided = [index for index, row in enumerate(rows) if len(set(row.cells)) > 1]
    start, end = divided[0], divided[-1] + 1
    if len(divided) < end - start or not all(map(_is_plain, _cells(rows[start:end]))):
        return [unread_table(rows)]
    depth = _header_depth(rows[start:end])
    if start + depth == end:
        return [unread_table(rows)]
    head, body = rows[start : start + depth], rows[start + depth : end]
    columns = zip(*(row.cells for row in head), strict=True)
    header = [" ".join(filter(None, dict.fromkeys(c.text for c in column))) for column in columns]
    table = TableBlock(
        [header, *([cell.text for cell in row.cells] for row in body)],
        [head[0].place, *(row.place for row in body)],
    )
    before, after = ([b for c in _cells(r) for b in c.blocks] for r in (rows[:start], rows[end:]))
    return [*before, table, *after]


def unread_table(rows: Sequence[GridRow]) -> UnreadBlock:
    lines = [" | ".join(cell.text for cell in dict.fromkeys(row.cells)) for row in rows]
    return UnreadBlock("table", lines, rows[0].place)


def _cells(rows: Sequence[GridRow]) -> list[GridCell]:
    return list(dict.fromkeys(cell for row in rows for cell in row.filled))


def _squared(rows: Sequence[GridRow]) -> list[GridRow]:
    """Of one length, with no empty row or column, and no column that only repeats the last."""
    rows = [row for row in rows if row.filled]
    width = max((len(row.cells) for row in rows), default=0)
    check_size(len(rows), width)
    grid = [row.cells + [GridCell() for _ in range(width - len(row.cells))] for row in rows]
    kept = [
        n
        for n in range(width)
        if any(cells[n].blocks and (not n or cells[n] is not cells[n - 1]) for cells in grid)
    ]
    return [replace(r, cells=[cells[n] for n in kept]) for r, cells in zip(rows, grid, strict=True)]


def _lays_out(rows: Sequence[GridRow], blocks: Sequence[Block]) -> bool:
    """Whether the table only places sections of text side by side."""
    below = (block for cell in _cells(rows) for block in cell.blocks[:-1])
    titled = any(isinstance(block, Paragraph) and block.heading for block in below)
    return titled and not any(row.header for row in rows) and len(blocks) > 2 * len(rows)


def _clauses(rows: Sequence[GridRow]) -> list[Block]:
    """The list that a table is, if each row is a clause number beside its text."""
    blocks: list[Block] = []
    for row in rows:
        if len(row.filled) != 2:
            return []
        number, (first, *rest) = row.filled[0], row.filled[1].blocks
        if not isinstance(first, Paragraph) or typed_marker(f"{number.text} The") != number.text:
            return []
        indent = 36.0 * row.cells.index(number)
        runs = [replace(first.runs[0], text=f"{number.text} "), *first.runs]
        blocks.append(with_typed_marker(Paragraph(runs, indent=indent)))
        blocks += [
            replace(b, indent=b.indent + indent + 18) if isinstance(b, Paragraph) else b
            for b in rest
        ]
    return blocks


def _is_plain(cell: GridCell) -> bool:
    """Whether a cell loses nothing on one line, as a list or a table within it would."""
    paragraphs = [block for block in cell.blocks if isinstance(block, Paragraph)]
    items = sum(bool(block.marker or typed_marker(block.text)) for block in paragraphs)
    return len(paragraphs) == len(cell.blocks) and items < 2 and UNKNOWN not in cell.text


def _header_depth(rows: Sequence[GridRow]) -> int:
    """The rows that are marked as the header, and those that divide a cell of it."""
    marked = next((index for index, row in enumerate(rows) if not row.header), 1)
    depth = max(marked, 1)
    while depth < len(rows) - 1 and _divides(rows[depth - 1].cells, rows[depth].cells):
        depth += 1
    return depth


def _divides(upper: Sequence[GridCell], lower: Sequence[GridCell]) -> bool:
    """Whether a row names the parts of a merged cell above it, and has no key of its own."""
    pairs = zip(pairwise(upper), pairwise(lower), strict=True)
    parts = any(a is b and c is not d for (a, b), (c, d) in pairs)
    return parts and (lower[0] is upper[0] or not lower[0].blocks or not upper[0].blocks)
