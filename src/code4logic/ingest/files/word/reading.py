"""A Word file's text as it stands once every tracked change is accepted."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from docx.oxml.parser import parse_xml
from docx.package import Package

from code4logic.errors import InputError
from code4logic.ingest.files.blocks import (
    UNKNOWN,
    Block,
    Paragraph,
    TextRun,
    UnreadBlock,
    raised,
    under_notes,
)
from code4logic.ingest.files.grids import GridCell, GridRow, check_size, table_blocks
from code4logic.ingest.files.word.numbering import ListCounters
from code4logic.ingest.files.word.styles import Element, W, WordStyles, is_on, value, whole

MAX_UNPACKED = 200_000_000
"""Bytes in the whole archive, pictures included."""
MAX_XML = 50_000_000

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_GONE = {f"{W}del", f"{W}moveFrom", f"{W}pPr", f"{W}sdtPr", _FALLBACK}
_CHARACTERS = {"tab": "\t", "ptab": " ", "noBreakHyphen": "-", "cr": "\n", "br": "\n"}
_SYMBOLS = {
    "Symbol": {0xA3: "≤", 0xB3: "≥", 0xB4: "×", 0xB1: "±", 0xB0: "°", 0xB7: "•"},
    "Wingdings": {0xFC: "✓", 0xFE: "✓", 0xFB: "✗", 0xFD: "✗", 0xA7: "•", 0x9F: "•"},
}


def blocks_of(path: Path) -> list[Block]:
    parts = _parts(path)
    body = parts["document"].find(f"{W}body")
    if body is None:
        raise InputError("it is not an ordinary Word document: save it from Word as .docx")
    reader = _WordReader(parts)
    blocks = reader.blocks(body)
    notes = [block for note in list(reader.cited) for block in reader.blocks(note)]
    return blocks + under_notes(notes)


def _parts(path: Path) -> dict[str, Element]:
    """The XML of the document and of the parts that it needs."""
    try:
        with zipfile.ZipFile(path) as archive:
            _check_archive(archive.infolist())
        main = Package.open(str(path)).main_document_part
        parts = {"document": main} | {
            link.reltype.rpartition("/")[2]: link.target_part
            for link in main.rels.values()
            if link.reltype.endswith(("/styles", "/numbering", "/footnotes", "/endnotes"))
        }
        return {
            name: part.element if hasattr(part, "element") else parse_xml(part.blob)
            for name, part in parts.items()
        }
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib, lxml and python-docx each have their own
        if "depth" in str(error).lower():
            raise InputError("its elements nest over 256 deep") from None
        raise InputError("it is damaged, or is not a Word file: save it again as .docx") from None


def _check_archive(members: Sequence[zipfile.ZipInfo]) -> None:
    """zipfile unpacks no more of a member than the size that is listed for it."""
    if any(member.flag_bits & 1 for member in members):
        raise InputError("it is locked with a password: save a copy without one")
    xml = [member for member in members if member.filename.endswith((".xml", ".rels"))]
    for counted, limit, what in ((members, MAX_UNPACKED, ""), (xml, MAX_XML, " of XML")):
        if sum(member.file_size for member in counted) > limit:
            raise InputError(f"it unpacks to over {limit:,} bytes{what}: split it into parts")


def _found(parent: Element, *names: str) -> Iterator[Element]:
    """The outermost elements of these kinds, through links, insertions and content controls."""
    for child in parent:
        if child.tag in names:
            yield child
        elif child.tag not in _GONE and not is_on([child], "sdtPr/showingPlcHdr"):
            yield from _found(child, *names)


class _WordReader:
    def __init__(self, parts: dict[str, Element]) -> None:
        self.styles = WordStyles(parts.get("styles", parts["document"]))
        self.numbering = ListCounters(parts.get("numbering"), self.styles)
        self.notes = {
            (f"{kind}Reference", note.get(f"{W}id")): note
            for kind in ("footnote", "endnote")
            for note in parts.get(f"{kind}s", ())
        }
        self.cited: dict[Element, None] = {}

    def blocks(self, parent: Element) -> list[Block]:
        found: list[Block] = []
        runs: list[TextRun] = []
        boxes: list[Element] = []
        for element in _found(parent, f"{W}p", f"{W}tbl", f"{W}altChunk"):
            if element.tag == f"{W}tbl":
                found += self.table(element)
            elif element.tag == f"{W}altChunk":
                found.append(
                    UnreadBlock("text", ["an embedded file: save the document in Word"], 0)
                )
            else:
                styles = self.styles.chain(value([element], "pPr/pStyle"))
                runs += self.runs(element, styles, boxes)
                mark = (value([element], f"pPr/rPr/{gone}") for gone in ("del", "moveFrom"))
                if any(mark) and getattr(element.getnext(), "tag", "") == f"{W}p":
                    continue  # its end is deleted, so it runs on into the next
                found += self.paragraphs(element, styles, runs)
                found += [block for box in boxes for block in self.blocks(box)]
                runs, boxes = [], []
        return found

    def paragraphs(
        self, element: Element, styles: Sequence[Element], runs: Sequence[TextRun]
    ) -> list[Paragraph]:
        """One for each line that a line break starts."""
        number = self.numbering.count(element, styles)
        names = [(value([style], "name") or "").lower() for style in styles]
        if any(re.fullmatch(r"toc (?:\d|heading)", name) for name in names):
            return []
        titles = (re.fullmatch(r"heading (\d)|title", name) for name in names)
        heading = next((int(title[1] or 1) for title in titles if title), 0)
        outline = value([element, *styles], "pPr/outlineLvl")
        heading = (whole(outline) + 1) % 10 if outline else heading
        holders = [element, *([number.level] if number else []), *styles]
        left = value(holders, "pPr/ind", "left") or value(holders, "pPr/ind", "start")
        indent = whole(left, 360 * (number.depth + 1) if number else 0)
        if not number or number.marker:
            indent -= whole(value(holders, "pPr/ind", "hanging"))
        first = Paragraph([], number.marker if number else "", indent / 20, heading)
        lines = [first]
        for run in runs:
            if run.text == "\n" and not heading and lines[-1].text:
                lines.append(Paragraph(indent=whole(left) / 20, after_break=True))
            elif run.text == "\t" and not lines[-1].text:
                lines[-1].indent += 36
            else:
                lines[-1].runs.append(run)
        if heading and number and first.text.endswith((".", ":", ";")) and " " in first.text:
            first.heading = 0 if len(first.text.split()) > 5 else heading  # a clause, so styled
        return [line for line in lines if line.text]

    def runs(
        self, element: Element, styles: Sequence[Element], boxes: list[Element]
    ) -> list[TextRun]:
        """Adds the paragraph's text boxes to `boxes`."""
        runs: list[TextRun] = []
        for run in _found(element, f"{W}r", f"{_MATH}oMath"):
            if run.tag != f"{W}r":
                text = " ".join(part.text or "" for part in run.iter(f"{_MATH}t"))
                built = any(part.tag != f"{_MATH}r" for part in run)  # as a fraction is
                runs.append(TextRun(text + UNKNOWN * built))
                continue
            holders = [run, *self.styles.chain(value([run], "rPr/rStyle")), *styles]
            if any(is_on(holders, f"rPr/{name}") for name in ("strike", "dstrike", "vanish")):
                continue
            typed = TextRun("", 0, is_on(holders, "rPr/b"), is_on(holders, "rPr/i"))
            above = value(holders, "rPr/vertAlign") == "superscript"
            for part in run:
                text = self.text(part)
                runs.append(replace(typed, text=raised(text) if above else text))
            boxes += _found(run, f"{W}txbxContent")
        return runs

    def text(self, part: Element) -> str:
        name = str(part.tag).removeprefix(W)
        if name == "t":
            return re.sub(r"\s", " ", part.text or "")
        if name == "sym":
            code = re.fullmatch(r"(?i)(?:f0|00)?([\da-f]{2})", part.get(f"{W}char", ""))
            symbols = _SYMBOLS.get(part.get(f"{W}font"), {})
            return symbols.get(int(code[1], 16), UNKNOWN) if code else UNKNOWN
        if (key := (name, part.get(f"{W}id"))) in self.notes:
            self.cited[self.notes[key]] = None
        return " " if part.get(f"{W}type") in ("page", "column") else _CHARACTERS.get(name, "")

    def table(self, table: Element) -> list[Block]:
        rows: list[GridRow] = []
        for row in _found(table, f"{W}tr"):
            if value([row], "trPr/del"):
                continue
            before = whole(value([row], "trPr/gridBefore"))
            check_size(len(rows), before)
            cells = [GridCell() for _ in range(before)]
            for element in _found(row, f"{W}tc"):
                above = rows[-1].cells[len(cells) :] if rows else []
                if above and value([element], "tcPr/vMerge") in ("on", "continue"):
                    cell = above[0]
                elif cells and value([element], "tcPr/hMerge") in ("on", "continue"):
                    cell = cells[-1]
                else:
                    cell = GridCell()
                cell.blocks += self.blocks(element)
                span = max(1, whole(value([element], "tcPr/gridSpan")))
                check_size(len(rows), len(cells) + span)
                cells += [cell] * span
            rows.append(GridRow(cells, header=is_on([row], "trPr/tblHeader")))
        return table_blocks(rows)
