"""Blocks as lines of Markdown, in which the document's own text is never taken for markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from code4logic.english.boundaries import Line, ends_sentence
from code4logic.errors import InputError
from code4logic.ingest.files.blocks import (
    BULLET,
    UNKNOWN,
    Block,
    Paragraph,
    TableBlock,
    TextRun,
    UnreadBlock,
)
from code4logic.ingest.files.markers import Nesting, with_typed_marker
from code4logic.ingest.pieces import MAX_CHARACTERS

_MARKUP = re.compile(r"[\\`*_\[\]<|~]|&(?=#?\w+;)|(?<!\S)#(?=#*(?:\s|$))")
_OPENER = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[>+=:-]))")
_ORDERED = re.compile(r"\d{1,9}[.)]")
_LETTER = re.compile(r"\((?:[a-z]|[ivx]{2,4})\)|(?:[a-z]|[ivx]{2,4})[.)]")
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\u00ad\u200b\u2060\ufeff]")


def markdown_lines(blocks: Iterable[Block]) -> list[Line]:
    """Each with its place in the file."""
    lines: list[Line] = []
    nesting, margin, size = Nesting(), None, 0
    for block in blocks:
        joined = False
        if isinstance(block, Paragraph):
            runs = [replace(run, text=_UNSEEN.sub("", run.text)) for run in block.runs]
            block = with_typed_marker(replace(block, runs=runs))
            if not block.text:
                continue
            if UNKNOWN in block.text:
                block = UnreadBlock("text", [f"{block.marker} {block.text}".strip()], block.place)
        if isinstance(block, Paragraph) and not block.heading:
            joined = block.after_break and not block.marker and margin is not None
            first = margin or ""
            if not joined:
                first = "".join(" " * _width(marker) for marker in nesting.parents(block))
                margin = first + " " * _width(block.marker)
            opening, block = _opening(block)
            own = _paragraph(block, first + opening, margin or "")
        else:
            nesting, margin, own = Nesting(), None, list(_apart(block))
        lines += [(own[0][0], ""), *own] if lines and not joined else own
        size += sum(len(text) for _, text in own)
        check_length(size)
    return lines


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            f"the document is over {MAX_CHARACTERS:,} characters long: split it into parts"
        )


def _opening(paragraph: Paragraph) -> tuple[str, Paragraph]:
    """What opens an item, and the rest of it.

    Markdown counts only in plain numbers. A letter stands alone, as it would in plain text. Any
    other number follows a bullet, and is part of a label that comes next.
    """
    marker = paragraph.marker
    if not marker or marker == BULLET or _ORDERED.fullmatch(marker) or _LETTER.fullmatch(marker):
        return f"{marker} ".lstrip(), paragraph
    if capital := re.fullmatch(r"\(?([A-Z])[.)]", marker):
        return f"{capital[1]}) ", paragraph
    marker = re.sub(r"^([A-Za-z]+)\.$", r"(\1)", marker)  # or II. would be a sentence
    first = next(run for run in paragraph.runs if run.text.strip())
    return "- ", replace(paragraph, runs=[replace(first, text=f"{marker} "), *paragraph.runs])


def _width(marker: str) -> int:
    return len(marker) + 1 if _ORDERED.fullmatch(marker) else 2 * bool(marker)


def _paragraph(paragraph: Paragraph, first: str, margin: str) -> list[Line]:
    """On one line, but for a sentence that starts on another page or source line."""
    parts: list[tuple[int, list[TextRun]]] = [(paragraph.place, [])]
    before = ""
    for run in paragraph.runs:
        for text in re.split(r"(?<=[.!?]\s)(?=[A-Z])", run.text):
            starts = before[-1:].isspace() or text[:1].isspace()
            starts = starts and ends_sentence(before.rstrip()) and text.lstrip()[:1].isupper()
            if starts and run.place != parts[-1][0]:
                parts.append((run.place, []))
            parts[-1][1].append(replace(run, text=text))
            before = before[-12:] + text
    return [
        (place, (margin if index else first) + _OPENER.sub(r"\g<0>\\", _inline(runs)))
        for index, (place, runs) in enumerate(parts)
    ]


def _inline(runs: Sequence[TextRun]) -> str:
    """Emphasis is kept only at the start, where it may mark a label."""
    runs = [run for run in runs if run.text]
    text = "".join(run.text for run in runs)
    typed = groupby((run for run in runs if run.text.strip()), lambda r: (r.bold, r.italic))
    (bold, italic), group = next(typed, ((False, False), iter(())))
    length = sum(len("".join(run.text.split())) for run in group)
    text = " ".join(text.split())
    if not bold and not italic:
        return _escaped(text)
    end = [index for index, letter in enumerate(text) if letter != " "][length - 1] + 1
    label, rest = text[:end], text[end:]
    if not re.match(r"[.:,]?(?: |$)", rest):
        return _escaped(text)
    stars = "**" if bold else "*"
    return f"{stars}{_escaped(label)}{stars}{_escaped(rest)}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _apart(block: Block) -> Iterator[Line]:
    """A block that is in no list."""
    if isinstance(block, Paragraph):
        title = f"{block.marker.strip(BULLET)} {block.text}".strip()
        yield block.place, f"{'#' * min(block.heading, 6)} {_escaped(title)}"
    elif isinstance(block, TableBlock):
        for index, (place, row) in enumerate(zip(block.places, block.rows, strict=True)):
            yield place, f"| {' | '.join(map(_escaped, row))} |"
            if not index:
                yield place, "|" + " --- |" * len(row)
    else:
        lines = [" ".join(_UNSEEN.sub("", line).split()) for line in block.lines]
        longest = max(map(len, re.findall("`+", " ".join(lines))), default=0)
        fence = "`" * max(3, longest + 1)
        for line in (fence + block.kind, *filter(None, lines), fence):
            yield block.place, line
