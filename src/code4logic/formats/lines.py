"""Plain text and Markdown, as one row for each line that says something."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, pairwise
from typing import Any

from code4logic.formats.table import Row

_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_MARKERS = re.compile(r"(?:>\s*|(?:[-*+•]|\d{1,9}[.)])(?:\s+|$)(?:\[[ xX]\]\s+)?)*")
_NOT_PROSE = re.compile(r"#{1,6}(\s.*)?|[-=*_|:\s]*|\[[^\]]+\]:\s+\S+.*")
_UNDERLINE = re.compile(r"=+|--+|(?=.*\|)(?=.*-)[-|:\s]+")
_INLINE = re.compile(r"[*_`\[\\&<]")


def opening(lines: Iterator[str]) -> tuple[list[str], str]:
    """The lines up to the first that is not blank, and that line stripped."""
    head = []
    for line in lines:
        head.append(line)
        if line.strip():
            return head, line.strip()
    return head, ""


def unfenced(lines: Iterator[str]) -> Iterator[str]:
    """A file pasted from a chat has a code fence around it. The fence's lines become empty."""
    first = next(lines, "")
    if not re.fullmatch(r"```\w*\s*", first):
        return chain([first] if first else [], lines)
    return chain(["\n"], ("\n" if line.strip() == "```" else line for line in lines))


def text_rows(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if text := line.strip().lstrip("\ufeff"):
            yield Row(number, {"text": text})


def markdown_rows(lines: Iterable[str]) -> Iterator[Row]:
    """Without front matter, headings, rules, code blocks, comments, list markers or emphasis."""
    closer: str | None = None  # what ends the block that is being passed over
    stripped = chain((line.strip() for line in lines), [""])
    for number, (line, below) in enumerate(pairwise(stripped), 1):
        text = line[_MARKERS.match(line).end() :]  # type: ignore[union-attr]
        if closer:
            if text.startswith(closer) or (closer == "-->" and closer in line):
                closer = None
        elif number == 1 and line == "---" and re.match(r"[\w-]+:", below):
            closer = "---"
        elif fence := _FENCE.match(text):
            closer = fence[0]
        elif line.startswith("<!--") and "-->" not in line:
            closer = "-->"
        elif _NOT_PROSE.fullmatch(text) or (text == line and _UNDERLINE.fullmatch(below)):
            continue
        elif text := _plain(text.strip("| ")):
            yield Row(number, {"text": text})


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def _plain(text: str) -> str:
    if not _INLINE.search(text):
        return text
    return "".join(
        token.content
        for token in _parser().parseInline(text)[0].children
        if token.type != "image" and not token.content.startswith("<!--")
    ).strip()
