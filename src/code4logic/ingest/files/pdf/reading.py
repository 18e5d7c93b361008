"""A PDF file's text layer as blocks, one page in memory at a time."""

import logging
import re
import zlib
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfpage import PDFPage

from code4logic.errors import InputError
from code4logic.ingest.files.blocks import UNKNOWN, Block, UnreadBlock, under_notes
from code4logic.ingest.files.pdf.columns import ColumnStretch, frames_of
from code4logic.ingest.files.pdf.flow import Flow
from code4logic.ingest.files.pdf.lines import Drawn, drawn_bullets, lines_of, words_of
from code4logic.ingest.files.pdf.pages import (
    Page,
    body_size,
    drop_running_lines,
    part_footnotes,
)
from code4logic.ingest.files.pdf.tables import is_rule, ruled
from code4logic.ingest.files.writing import check_length

MAX_PAGES = 1_000
MAX_UNPACKED = 100_000_000
"""Bytes in all the compressed streams but pictures."""

for _library in ("pdfminer", "pdfplumber"):  # they warn of each odd font and colour
    logging.getLogger(_library).addHandler(logging.NullHandler())


def blocks_of(path: Path) -> list[Block]:
    data = path.read_bytes()
    _check_streams(data)
    pages = list(_pages(data))
    body = body_size(pages)
    drop_running_lines(pages, body)
    _check_text(pages)
    for page in pages:
        part_footnotes(page, body)
    frames = [frame for page in pages for frame in frames_of(page)]
    flow = Flow(frames, body)
    noted = [page for page in pages if page.notes]
    notes = flow.blocks(ColumnStretch([*p.notes], 0, max(n.right for n in p.notes)) for p in noted)
    turned = {page.turned: page.number for page in reversed(pages) if page.turned}
    return [
        *flow.blocks(frames),
        *under_notes(notes, noted[0].number if noted else 0),
        *(UnreadBlock("text", [text], page) for text, page in reversed(turned.items())),
    ]


def _check_streams(data: bytes) -> None:
    """pdfminer unpacks a stream whole, however large."""
    left, start = MAX_UNPACKED, 0
    for found in re.finditer(rb"(?<!end)stream\r?\n", data):
        if found.start() < start:
            continue
        header = data[max(start, found.start() - 500) : found.start()].rpartition(b"obj")[2]
        start = data.find(b"endstream", found.end()) % (len(data) + 1)
        if not re.search(rb"/Subtype\s*/Image", header):
            try:
                left -= len(zlib.decompressobj().decompress(data[found.end() : start], left + 1))
            except zlib.error:
                continue
        if left < 0:
            raise InputError(f"it unpacks to over {MAX_UNPACKED:,} bytes: split it into parts")


def _pages(data: bytes) -> Iterator[Page]:
    characters = 0
    for source in _loaded(data):
        characters += len(source.chars)
        check_length(characters)
        yield _page(source)
        source.close()


def _loaded(data: bytes) -> Iterator[Any]:
    try:
        file = pdfplumber.open(BytesIO(data))
        if any(True for _ in islice(PDFPage.create_pages(file.doc), MAX_PAGES, None)):
            raise InputError(f"it has over {MAX_PAGES:,} pages: split it into parts")
        for page in file.pages:
            _ = page.objects
            yield page
    except InputError:
        raise
    except Exception as error:  # pdfminer meets damage with errors of every kind
        if any(isinstance(cause, PDFEncryptionError) for cause in error.args):
            raise InputError("it is locked with a password: save a copy without one") from None
        raise InputError("it is damaged: export it as PDF again") from None


def _page(source: Any) -> Page:
    shapes = [*source.lines, *source.rects, *source.curves]
    rules = list(filter(is_rule, shapes))
    turned = [character for character in source.chars if not _is_level(character)]
    words = words_of(filter(_is_level, source.chars), rules)
    grids, words = ruled(source, rules, words + drawn_bullets(shapes, words))
    for grid in grids:  # whose header may be set upright
        grid.sure = not any(
            not c["upright"] and grid.left < c["x0"] < grid.right and c["top"] > grid.middle
            for c in turned
        )
    covered = sum(image["width"] * image["height"] for image in source.images)
    return Page(
        source.page_number,
        float(source.height) or 1,
        lines_of(words, source.page_number),
        grids,
        covered > 0.3 * source.width * source.height or len(source.curves) > 200,
        "".join(character["text"] for character in turned).strip(),
    )


def _is_level(character: Drawn) -> bool:
    across, up = character["matrix"][:2]
    return bool(abs(up) < 0.2 * across)


def _check_text(pages: Sequence[Page]) -> None:
    """A scanner's stamp in the margin is no text layer."""
    scanned = [
        page.number
        for page in pages
        if page.pictured
        and not page.grids
        and not any(0.08 < line.middle / page.height < 0.92 for line in page.lines)
    ]
    advice = "with no text layer: add one with OCR"
    if scanned and len(scanned) == len(pages):
        raise InputError(f"it is scanned, {advice}")
    if scanned:
        which = "page {} is" if len(scanned) == 1 else "pages {} are"
        raise InputError(
            f"{which.format(_ranges(scanned))} scanned, {advice}, or remove such pages"
        )
    text = "".join(line.text for page in pages for line in page.lines)
    if not text and not any(page.grids for page in pages):
        turned = any(page.turned for page in pages)
        raise InputError("its pages lie sideways: rotate them" if turned else "it has no text")
    if text.count(UNKNOWN) > len(text) / 3:
        raise InputError("its fonts do not say which letters they draw: add a text layer with OCR")


def _ranges(numbers: Sequence[int]) -> str:
    """
    >>> _ranges([2, 3, 4, 7])
    '2 to 4, 7'
    """
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
