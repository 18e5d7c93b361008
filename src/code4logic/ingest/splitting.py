"""A text as statements that keep their lines and numbers."""

import re
from collections.abc import Iterator, Sequence

from code4logic.errors import InputError
from code4logic.ingest.headings import Headings
from code4logic.ingest.lists import passages
from code4logic.ingest.numbering import with_numbers
from code4logic.ingest.outline import Block, Heading, OutlineItem, OutlineTable
from code4logic.ingest.pieces import MAX_CHARACTERS, MAX_STATEMENTS, Passage, Skipped
from code4logic.ingest.reading import outline
from code4logic.ingest.tables import Tables

_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile(r"[\u00ad\u200b\ufeff]|\x1b\[[\d;]*m")


def split(text: str, *, markdown: bool = False) -> list[Passage | Skipped]:
    """The statements of a text and what is skipped, in order. Only cells have a formula yet."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"the document is over {MAX_CHARACTERS:,} characters long: split it into parts"
        )
    text = re.sub(r"\r\n?", "\n", text)
    text = _SPACE.sub(" ", _INVISIBLE.sub("", text))
    pieces = []
    for piece in _pieces(outline(text, markdown=markdown)):
        pieces.append(piece)
        if len(pieces) > MAX_STATEMENTS:
            raise InputError(
                f"the document has over {MAX_STATEMENTS:,} statements: split it into parts"
            )
    return with_numbers(pieces, text)


def is_question(text: str) -> bool:
    return text.rstrip("\"'”’」』）)] ").endswith(("?", "？"))


def _pieces(blocks: Sequence[Block]) -> Iterator[Passage | Skipped]:
    headings, tables = Headings(), Tables(blocks)
    for place, block in enumerate(blocks):
        found: Sequence[Passage | Skipped | Heading]
        if isinstance(block, OutlineItem):
            found = [caption] if (caption := tables.caption_at(place)) else list(passages(block))
        elif isinstance(block, OutlineTable):
            found = tables.cells(place)
        elif isinstance(block, Heading):
            found = [block]
        else:
            error = f"{block.what} is not translated: say in sentences what it states"
            found = [Passage(block.text, block.line, error=error)]
        for piece in found:
            if isinstance(piece, Heading):
                headings.add(piece, first=not place)
                yield Skipped(piece.text, piece.line, "heading")
            elif isinstance(piece, Skipped) or piece.error:
                yield piece
            elif is_question(piece.text):
                yield Skipped(piece.text, piece.line, "question")
            else:
                yield headings.over(piece)
