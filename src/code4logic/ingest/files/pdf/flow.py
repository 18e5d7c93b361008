"""Lines joined again into paragraphs, and the parts of a table into one, across pages."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from code4logic.english.boundaries import dangles, ends_sentence
from code4logic.ingest.files.blocks import BULLET, Block, Paragraph, TextRun, UnreadBlock
from code4logic.ingest.files.grids import GridCell, GridRow, table_blocks, unread_table
from code4logic.ingest.files.pdf.columns import ColumnStretch
from code4logic.ingest.files.pdf.hyphens import Spelling
from code4logic.ingest.files.pdf.lines import Line
from code4logic.ingest.files.pdf.tables import PrintedTable, Square


@dataclass(slots=True)
class _PrintedParagraph:
    lines: list[Line]
    frame: ColumnStretch
    """That of its last line."""
    indent: float
    after_break: bool
    leads_in: bool = False
    """Whether a list item comes next."""


class Flow:
    """Knows the document's usual size, line spacing and spellings."""

    def __init__(self, frames: Sequence[ColumnStretch], body: float) -> None:
        self.body = body
        lines = [item for frame in frames for item in frame.items if isinstance(item, Line)]
        self.spelling = Spelling([line.text for line in lines])
        families = Counter(word.family for line in lines for word in line.words)
        self.family = max(families, key=families.__getitem__, default="")
        self.typed = sum(line.is_fixed_width for line in lines) > 0.8 * len(lines)
        steps = Counter(
            round((b.middle - a.middle) / b.size, 1)
            for a, b in pairwise(lines)
            if b.text[0].islower() and not b.marker and not ends_sentence(a.text)
        )
        self.leading = max((s for s in steps if 0.9 < s < 2.7), key=steps.__getitem__, default=1.2)

    def blocks(self, frames: Iterable[ColumnStretch]) -> list[Block]:
        parts: list[_PrintedParagraph | list[PrintedTable]] = []
        for frame in frames:
            for index, item in enumerate(frame.items):
                last = parts[-1] if parts else None
                if isinstance(item, PrintedTable):
                    if isinstance(last, list) and not index and _continues(last[-1], item):
                        last.append(item)
                    else:
                        parts.append([item])
                elif isinstance(last, _PrintedParagraph) and self.goes_on(last, item, frame):
                    last.lines.append(item)
                    if not last.lines[0].marker:
                        last.indent = min(last.indent, item.left - frame.shift)
                    last.frame = frame
                else:
                    close = isinstance(last, _PrintedParagraph) and self.breaks(last, item, frame)
                    if isinstance(last, _PrintedParagraph):
                        last.leads_in = bool(item.marker)
                    parts.append(_PrintedParagraph([item], frame, item.left - frame.shift, close))
        passages = [part for part in parts if isinstance(part, _PrintedParagraph)]
        sizes = sorted({p.lines[0].size for p in passages if self.is_heading(p)}, reverse=True)
        found: list[Block] = []
        for part in parts:
            if isinstance(part, list):
                found += self.table(part)
            elif part.lines[-1].has_leader or all(map(self.is_code, part.lines)):
                kind = "table" if part.lines[-1].has_leader else "code"
                lines = [re.sub(r"(?:\. ?){5,}", "… ", line.text) for line in part.lines]
                if found and isinstance(found[-1], UnreadBlock) and found[-1].kind == kind:
                    found[-1].lines.extend(lines)
                else:
                    found.append(UnreadBlock(kind, lines, part.lines[0].page))
            else:
                level = sizes.index(part.lines[0].size) + 1 if self.is_heading(part) else 0
                found.append(self.paragraph(part, level))
        return found

    def is_code(self, line: Line) -> bool:
        return line.is_fixed_width and not self.typed

    def is_close(self, passage: _PrintedParagraph, line: Line, frame: ColumnStretch) -> bool:
        last = passage.lines[-1]
        near = line.middle - last.middle < (self.leading + 0.2) * line.size
        return abs(last.size - line.size) < 0.6 and (near or frame is not passage.frame)

    def breaks(self, passage: _PrintedParagraph, line: Line, frame: ColumnStretch) -> bool:
        """Whether a line is set right under the last, which may then be no paragraph's end."""
        last = passage.lines[-1]
        under = frame is passage.frame and abs(line.left - last.body[0].left) < 2
        return under and self.is_close(passage, line, frame) and not _is_bold(last)

    def goes_on(self, passage: _PrintedParagraph, line: Line, frame: ColumnStretch) -> bool:
        last = passage.lines[-1]
        if not self.is_close(passage, line, frame) or last.has_leader:
            return False
        room = passage.frame.right - last.right
        full = room < line.words[0].right - line.left + line.size
        ended = ends_sentence(last.text) or last.text.endswith(":")
        start = last.left if len(passage.lines) > 1 else last.body[0].left
        offset = line.left - frame.shift - (start - passage.frame.shift)
        if line.marker:  # which may be a number that a sentence mentions
            listed = ended or last.text.endswith((";", ",", " and", " or"))
            return full and not listed and abs(offset) < 2 and len(line.marker) > 1
        if _is_bold(last) != _is_bold(line) and not line.text[0].islower():
            return False
        if ended:
            return full and frame is passage.frame and -2 < offset < 2
        hanging = offset > -2 or len(passage.lines) == 1
        return dangles(last.text) or (full or (line.text[0].islower() and hanging))

    def is_heading(self, passage: _PrintedParagraph) -> bool:
        lines = passage.lines
        text = " ".join(line.text for line in lines)
        if len(lines) > 3 or len(text.split()) > 20 or len(lines[0].marker) == 1:
            return False
        if lines[0].size > 1.1 * self.body:
            return not text.endswith(".") or all(map(_is_bold, lines))
        line = lines[0]
        if text.endswith((".", ",", ";")) or len(lines) > 1 or self.is_code(line):
            return False
        if text.endswith(":") and (passage.leads_in or len(line.words) > 4):
            return False
        other = all(word.family != self.family for word in line.body)
        other = other and line.size > 0.95 * self.body and not line.marker
        return other or (_is_bold(line) and not line.marker.endswith(")"))

    def paragraph(self, passage: _PrintedParagraph, heading: int) -> Paragraph:
        first = passage.lines[0]
        own = len(first.body) < len(first.words)
        marker = (first.marker if len(first.marker) > 1 else BULLET) if own else ""
        runs = self.runs([Line(first.body, first.page), *passage.lines[1:]])
        return Paragraph(runs, marker, passage.indent, heading, passage.after_break)

    def runs(self, lines: Sequence[Line]) -> list[TextRun]:
        runs: list[TextRun] = []
        for line in lines:
            for index, word in enumerate(line.words):
                if runs and not index:
                    ending = self.spelling.ending(runs[-1].text.rstrip(), word.text)
                    runs[-1] = replace(runs[-1], text=ending)
                runs.append(TextRun(f"{word.text} ", line.page, word.bold, word.italic))
        return runs

    def table(self, grids: Sequence[PrintedTable]) -> list[Block]:
        """A header that is printed again on a later page is left out there."""
        rows: list[GridRow] = []
        lines = (line for grid in grids for row in grid.rows for cell in row for line in cell)
        sure = all(grid.sure for grid in grids) and not all(map(self.is_code, lines))
        for grid in grids:
            cells = {id(square): self.cell(square) for row in grid.rows for square in row}
            own = [GridRow([cells[id(square)] for square in row], grid.page) for row in grid.rows]
            for earlier in rows:
                if not own or _texts(own[0]) != _texts(earlier):
                    break
                del own[0]
            sure = sure and not (rows and own and _is_cut(rows[-1], own[0]))
            rows += own
        return table_blocks(rows) if sure else [unread_table(rows)]

    def cell(self, lines: Square) -> GridCell:
        starts = [n for n, line in enumerate(lines) if not n or line.marker]
        parts = pairwise([*starts, len(lines)])
        return GridCell([Paragraph(self.runs(lines[start:end])) for start, end in parts])


def _is_bold(line: Line) -> bool:
    return all(word.bold for word in line.body)


def _texts(row: GridRow) -> list[str]:
    return [cell.text for cell in row.cells]


def _continues(before: PrintedTable, grid: PrintedTable) -> bool:
    """Whether a table at the top of a page or column is the rest of the one before."""
    lines = [[line for cell in g.rows[0] for line in cell] for g in (before, grid)]
    own_header = bool(lines[1]) and all(map(_is_bold, lines[1]))
    repeated = [line.text for line in lines[0]] == [line.text for line in lines[1]]
    return len(before.rows[0]) == len(grid.rows[0]) and (repeated or not own_header)


def _is_cut(before: GridRow, row: GridRow) -> bool:
    """Whether the first row of a page may be the rest of the last row of the page before."""
    pairs = zip(_texts(before), _texts(row), strict=False)
    return not row.cells[0].blocks or any(
        bool(above) != bool(text) or (text[:1].islower() and not above[:1].islower())
        for above, text in pairs
        if above
    )
