"""The layout of plain text, written as Markdown: its bullets, lists and tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from code4logic.english.boundaries import Line, dangles, ends_sentence, unlabelled
from code4logic.english.subjects import is_clause
from code4logic.english.words import AUXILIARIES
from code4logic.ingest.columns import with_tables

_BULLET = re.compile(r"(\s*)(?:[•◦▪▫‣∙·●○■□➢►✓\uf0b7]\s*|[–—]\s+|\(\d{1,2}\)\s+(?=[a-z]))")
_STARS = re.compile(r"(\*{2,6}) (?!.*\1)")
"""An item of a list within a list, as wikis write it."""
_LETTER = re.compile(
    r"(\s*)(?:[-*+•] +)?(?:\(([a-z]|[ivx]{1,4})\)|([a-z]|[ivx]{1,4})[.)]|([A-Z])\))\s+"
)
_ITEM = re.compile(r"(\s*)(?:[-*+]|\d{1,9}[.)])\s")
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n(?:[ -].*\n)*)+---\n")
_FOOTNOTE = re.compile(r"\[\^[\w-]{1,20}\]:?")
_CLOSERS = AUXILIARIES | {"unless", "provided", "without", "except", "if", "when", "until"}
_SHORT = 60
"""A line shorter than this was not broken for want of room."""


def as_markdown(text: str) -> list[Line]:
    """The lines, each with the number that it has in the text."""
    front = _FRONT_MATTER.match(text)
    start = front[0].count("\n") if front else 0
    lines = _with_joints(list(_bulleted(_FOOTNOTE.sub("", text).split("\n")[start:])))
    laid: list[Line] = []
    depth, shift, before = None, 0, ""
    for index, line in enumerate(lines):
        number, indent = start + index + 1, len(line) - len(line.lstrip())
        if _ITEM.match(line):
            if depth is None and before and indent >= 4:  # too deep for Markdown to see a list
                shift = indent
            depth = indent if depth is None else min(depth, indent)
        elif depth is not None and line.strip() and indent <= depth:
            following = "".join(lines[index + 1 : index + 2])
            if not before or _ends_list(before, line.strip(), following):
                laid.append((number, ""))
                depth, shift = None, 0
        laid.append((number, line[min(shift, indent) :]))
        before = line.strip()
    return list(with_tables(laid))


def _with_joints(lines: list[str]) -> list[str]:
    """An "or" on a line of its own between two items ends the first of them."""
    filled = [place for place, line in enumerate(lines) if line.strip()]
    for above, place, below in zip(filled, filled[1:], filled[2:], strict=False):
        word = lines[place].strip(" \t*_-–—,:").lower()
        one, other = _ITEM.match(lines[above]), _ITEM.match(lines[below])
        if word in ("and", "or") and one and other and one[1] == other[1]:
            lines[above], lines[place] = f"{lines[above].rstrip('. ')} {word}", ""
    return lines


def unlettered(text: str) -> str:
    found = _LETTER.match(text)
    return text[found.end() :] if found else text


def first_numerals(lines: Sequence[str]) -> set[int]:
    """The places of those with an (i) before a (ii), which is no letter even after an (h)."""
    marks = [(n, m[2] or m[3]) for n, line in enumerate(lines) if (m := _LETTER.match(line))]
    return {n for (n, mark), (_, then) in pairwise(marks) if (mark, then) == ("i", "ii")}


def _ends_list(before: str, line: str, following: str) -> bool:
    """Whether a line with no indent is past the list, where Markdown would add it to an item."""
    if dangles(before):
        return False
    if unlabelled(line) != line:
        return True
    if line[0].isupper():
        return ends_sentence(before) or (len(before) < _SHORT and not before.endswith(","))
    word = line.split()[0].rstrip(",")
    closes = word == "then" or (word in _CLOSERS and (len(before) < _SHORT or before[-1] in ",;"))
    goes_on = word in ("and", "but") or is_clause(line)
    closes = closes or (goes_on and before[-1] in ",;" and len(before) < _SHORT)
    return closes and not _ITEM.match(following)


def _bulleted(lines: Sequence[str]) -> Iterator[str]:
    """With the bullets and letters of plain text written as Markdown's bullets."""
    letter, indent = "", ""
    numerals = first_numerals(lines)
    for index, line in enumerate(lines):
        if (found := _BULLET.match(line)) and not _LETTER.match(line):
            yield f"{found[1]}{'  ' * ('◦' in found[0] and not found[1])}- {line[found.end() :]}"
        elif found := _STARS.match(line):
            yield f"{'  ' * (len(found[1]) - 1)}* {line[found.end() :]}"
        elif found := _LETTER.match(line):
            mark = found[2] or found[3] or found[4]
            next_letter = len(mark) == 1 and letter and ord(mark) == ord(letter) + 1
            if letter and mark[0] in "ivx" and (index in numerals or not next_letter):  # (a)(i)
                yield f"{max(found[1], indent + '  ', key=len)}- {line[found.end() :]}"
            else:
                letter, indent = mark if mark == "a" or next_letter else "", found[1]
                yield f"{indent}- {line[found.end() :]}"
        else:
            letter = letter if line[:1] in ("", " ", "\t") else ""
            yield line
