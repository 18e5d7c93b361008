"""Numbers that are written across several pieces, and names that look like numbers."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from lark import Token

from code4logic.errors import ParseError
from code4logic.logic.names import OPERATION_NAMES, SUMS
from code4logic.logic.quantities import SIGN, amount_named
from code4logic.logic.syntax.scanner import Lexeme

Use: TypeAlias = Literal["argument", "equated", "calculated"]

_LEADING = re.compile(rf"-?({SIGN})?[1-9][0-9]{{0,2}}")
_GROUP = re.compile(r"[0-9]{3}(?![0-9])")
_SLASHED = re.compile(r"[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}\b|[0-9]{4}/[0-9]{1,2}/[0-9]{1,2}\b")
_NUMERIC = re.compile(r"-?[0-9][-0-9._]*(?: .*|[kKMpc]|bn|[ap]m|[eE]-?[0-9]+)?")


def joined(
    word: str, pieces: Sequence[Lexeme], at: int, head: str | None, text: str
) -> tuple[str, int] | None:
    """The word with what belongs to it from `at` on, as in `1,000` or `50 km/h`, and how many
    pieces that takes. `head` is the name among whose arguments it stands.
    """
    if not _is_glued(pieces, at):
        return None
    if pieces[at].kind == "/":
        if _SLASHED.match(text, pieces[at - 1].start):
            message = "write a date as 2024-05-14, or put spaces around / to divide"
            raise ParseError(message, text, pieces[at - 1].start)
        spellings = (f"{word}{joint}{pieces[at + 1].text}" for joint in ("/", " per "))
        return next(((spelling, 2) for spelling in spellings if amount_named(spelling)), None)
    if not (leading := _LEADING.fullmatch(word)):
        return None
    ours = head in OPERATION_NAMES or head in SUMS
    if head is not None and not (leading[1] and (leading[1] != "$" or ours)):
        return None
    end = at
    while _is_glued(pieces, end) and pieces[end].kind == "COMMA" and word[-1].isdigit():
        if "." in word or not _GROUP.match(pieces[end + 1].text):
            break
        word, end = word + pieces[end + 1].text, end + 2
    return (word, end - at) if end > at else None


def _is_glued(pieces: Sequence[Lexeme], at: int) -> bool:
    """Whether a comma or a slash stands here, with no space on either side."""
    if pieces[at].kind not in ("COMMA", "/"):
        return False
    before, mark, after = pieces[at - 1 : at + 2]
    return after.kind == "WORD" and before.end == mark.start and mark.end == after.start


def parted_numbers(tokens: Sequence[Token]) -> Iterator[str]:
    """A warning for each `1,000` that was read as two arguments."""
    for a, comma, b in zip(tokens, tokens[1:], tokens[2:], strict=False):
        glued = comma.type == "COMMA" and (a.end_pos, comma.end_pos) == (
            comma.start_pos,
            b.start_pos,
        )
        if glued and _LEADING.fullmatch(a) and _GROUP.match(b):
            yield f"{a},{b} was read as two arguments: write {a}{b} for one, or {a}, {b} for two"


def numeric_name(name: str, use: Use) -> str | None:
    """A warning, if an unquoted name looks like a number."""
    if amount_named(name):
        return (
            f"{name} is a name, unless some formula compares or calculates with its place: "
            "quote it if a name is meant"
        )
    if (
        use != "argument"
        and name[0].isdigit()
        and (use == "calculated" or _NUMERIC.fullmatch(name))
    ):
        return f"{name} was read as a name: it is no number, date or time, and has no known unit"
    return None
