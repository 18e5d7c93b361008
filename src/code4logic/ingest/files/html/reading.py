"""What a reader sees of a page's main text, as blocks."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from bs4 import Tag
from bs4.dammit import EncodingDetector
from bs4.element import NavigableString, PreformattedString

from code4logic.errors import InputError
from code4logic.formats.text import read_text
from code4logic.ingest.files.blocks import (
    BULLET,
    UNKNOWN,
    Block,
    Paragraph,
    TextRun,
    UnreadBlock,
    raised,
)
from code4logic.ingest.files.grids import GridCell, GridRow, check_size, table_blocks
from code4logic.ingest.files.html.tree import BLOCKS, HtmlStyles, parsed
from code4logic.ingest.files.markers import counted

_UNSEEN = frozenset(
    """annotation audio canvas del iframe nav noscript s script select strike style svg template
    textarea title video""".split()  # noqa: SIM905
)
_FURNITURE = ("navigation", "banner", "contentinfo", "search", "doc-noteref", "doc-backlink")
_COUNTERS = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_COUNTERS |= {"lower-roman": "i", "upper-roman": "I", "decimal": "1", "none": ""}
_POINTS = {"pt": 1, "px": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "em": 12, "rem": 12}
_STEP = 30
"""Points by which a browser indents a list."""


def decoded(path: Path, encoding: str) -> str:
    """In the encoding that the page declares, unless the user names one."""
    if encoding == "utf-8":
        declared = EncodingDetector.find_declared_encoding(path.read_bytes()[:4096], is_html=True)
        with suppress(LookupError):
            encoding = codecs.lookup(declared or encoding).name
        encoding = "cp1252" if encoding in ("iso8859-1", "ascii") else encoding  # as browsers do
    return read_text(path, encoding)


def blocks_of(text: str) -> list[Block]:
    if "\0" in text:
        raise InputError("the page has NUL characters: remove them, or try --encoding utf-16")
    page = parsed(text)
    reader = _HtmlReader(HtmlStyles(page))
    mains = page.find_all("main") or page.find_all(role="main")
    return reader.inside(mains[0] if len(mains) == 1 else page, _Setting())


@dataclass(frozen=True, slots=True)
class _Setting:
    """What text inherits from the elements around it."""

    bold: bool = False
    italic: bool = False
    raised: bool = False
    heading: int = 0
    indent: float = 0


class _HtmlReader:
    def __init__(self, styles: HtmlStyles) -> None:
        self.styles = styles
        self.blocks: list[Block] = []
        self.open: Paragraph | None = None
        self.item: Paragraph | None = None
        """A list item whose text is yet to come."""
        self.broken = False
        self.line = 1

    def inside(self, tag: Tag, setting: _Setting) -> list[Block]:
        reader = _HtmlReader(self.styles)
        reader.line = tag.sourceline or 1
        reader.children(tag, setting)
        return reader.blocks

    def children(self, tag: Tag, setting: _Setting) -> None:
        step = -1 if tag.has_attr("reversed") else 1
        first = len(tag.find_all("li", recursive=False)) if step < 0 else 1
        number = _whole(tag, "start", first)
        for child in tag.children:
            if isinstance(child, NavigableString):
                if not isinstance(child, PreformattedString):
                    self.text(child, setting)
                self.line += child.count("\n")
            elif isinstance(child, Tag) and self.shows(child):
                self.line = child.sourceline or self.line
                if child.name == "li":
                    number = _whole(child, "value", number)
                    marker = self.marker(tag, child, number)
                    self.item = Paragraph(marker=marker, indent=setting.indent - _STEP / 2)
                    number += step
                self.element(child, setting)
                self.item = None if child.name == "li" else self.item

    def shows(self, tag: Tag) -> bool:
        style = self.styles.of(tag)
        link = str(tag.get("href", "")).startswith("#")
        return not (
            tag.name in _UNSEEN
            or tag.get("hidden") not in (None, "until-found")
            or tag.get("role") in _FURNITURE
            or style.get("display") == "none"
            or style.get("visibility") == "hidden"
            or "line-through" in style.get("text-decoration-line", style.get("text-decoration", ""))
            or (link and not any(map(str.isalnum, tag.get_text())))  # a heading's anchor
            or (link and (tag.sup is not None or (tag.parent or tag).name == "sup"))
        )

    def marker(self, parent: Tag, item: Tag, number: int) -> str:
        counter = str(item.get("type") or parent.get("type") or "1") if parent.name == "ol" else ""
        for style in (self.styles.of(parent), self.styles.of(item)):
            for word in style.get("list-style-type", style.get("list-style", "")).split():
                counter = _COUNTERS.get(word, counter)
        return f"{counted(number, counter)}." if counter else BULLET

    def element(self, tag: Tag, setting: _Setting) -> None:
        name = tag.name
        if name == "br" and setting.heading:
            self.text(" ", setting)
        elif name == "br":
            self.open, self.broken = None, self.open is not None
        elif name == "img" and (cell := tag.find_parent("td")) and not cell.get_text().strip():
            self.text(str(tag.get("alt") or ""), setting)  # a tick is often a picture
        elif name == "math" and tag.find(("mfrac", "msup", "msqrt", "mroot")):
            self.text(f"{tag.get_text(' ')} {UNKNOWN}", setting)
        elif name not in BLOCKS:
            self.children(tag, self.within(tag, setting))
        else:
            self.open, self.broken = None, False
            if name == "table" and tag.get("role") not in ("presentation", "none"):
                self.table(tag)
            elif name == "pre":
                if tag.get_text().strip():
                    self.blocks.append(UnreadBlock("code", tag.get_text().splitlines(), self.line))
            else:
                self.children(tag, self.within(tag, setting))
            self.open, self.broken = None, False

    def within(self, tag: Tag, setting: _Setting) -> _Setting:
        name, style = tag.name, self.styles.of(tag)
        bold = setting.bold or name in ("b", "strong", "dt", "summary")
        if weight := style.get("font-weight"):
            bold = weight in ("bold", "bolder", "600", "700", "800", "900")
        heading = int(name[1]) if re.fullmatch("h[1-6]", name) else setting.heading
        if tag.get("role") == "heading":
            heading = max(1, _whole(tag, "aria-level", 2))
        indent = setting.indent + _STEP * (name in ("ul", "ol", "menu", "dd"))
        margin = re.fullmatch(r"(\d*\.?\d+)([a-z]+)", style.get("margin-left", ""))
        if margin and name == "p":
            indent += float(margin[1]) * _POINTS.get(margin[2], 0)
        italic = setting.italic or name in ("i", "em") or style.get("font-style") == "italic"
        above = setting.raised or name == "sup" or style.get("vertical-align") == "super"
        return _Setting(bold, italic, above, heading, indent)

    def text(self, text: str, setting: _Setting) -> None:
        if self.open is None:
            if not text.strip():
                return
            self.open = self.item or Paragraph(indent=setting.indent, after_break=self.broken)
            self.open.heading, self.item = setting.heading, None
            self.blocks.append(self.open)
        for line, part in enumerate(text.split("\n"), self.line):
            part = " " * (line > self.line) + (raised(part) if setting.raised else part)
            self.open.runs.append(TextRun(part, line, setting.bold, setting.italic))

    def table(self, table: Tag) -> None:
        rows: list[GridRow] = []
        reaching: dict[
            int, tuple[GridCell, int]
        ] = {}  # by column, a cell and the row that it ends at
        for row in self.rows(table):
            tags = self.parts(row, ("td", "th"))
            squares = {n: cell for n, (cell, end) in reaching.items() if end > len(rows)}
            column = 0
            for tag in tags:
                cell = GridCell(self.inside(tag, _Setting()))
                while column in squares:
                    column += 1
                span = max(1, _whole(tag, "colspan", 1))
                span = 1 if len(tags) == 1 and not squares else span  # widened below
                check_size(len(rows), column + span)
                for n in range(column, column + span):
                    squares[n] = cell
                    reaching[n] = (cell, len(rows) + (_whole(tag, "rowspan", 1) or 10**9))
            cells = [squares.get(n) or GridCell() for n in range(max(squares, default=-1) + 1)]
            named = all(tag.name == "th" or not tag.get_text().strip() for tag in tags)
            header = named or (row.parent or row).name == "thead"
            rows.append(GridRow(cells, row.sourceline or self.line, header))
        width = max((len(row.cells) for row in rows), default=0)
        check_size(len(rows), width)
        rows = [replace(r, cells=r.cells * width) if len(r.cells) == 1 else r for r in rows]
        self.blocks += table_blocks(rows)

    def rows(self, table: Tag) -> list[Tag]:
        """With the foot last."""
        rows = self.parts(table, ("tr",))
        return sorted(rows, key=lambda row: (row.parent or row).name == "tfoot")

    def parts(self, tag: Tag, names: tuple[str, ...]) -> list[Tag]:
        """A table's rows or a row's cells. A caption or stray text is read before the table."""
        found: list[Tag] = []
        for child in tag.children:
            if isinstance(child, Tag) and self.shows(child):
                if child.name in names:
                    found.append(child)
                elif child.name != "table" and child.find(names):
                    found += self.parts(child, names)
                else:
                    self.line = child.sourceline or self.line
                    self.element(child, _Setting())
            elif type(child) is NavigableString:
                self.text(child, _Setting())
        self.open = None
        return found


def _whole(tag: Tag, attribute: str, default: int) -> int:
    found = re.match(r"\s*(-?\d{1,9})", str(tag.get(attribute, "")))
    return int(found[1]) if found else default
