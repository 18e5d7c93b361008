"""The bullets and numbers of list items: counting them out, finding them, and nesting by them."""

import re
from dataclasses import dataclass, replace

from code4logic.ingest.files.blocks import BULLET, Paragraph

_GLYPH = "[•◦▪▫‣∙·●○■□❖➢➤►▸⁃\ue000-\uf8ff]"
_NAME = r"(?:\d{1,3}|[a-z]|[ivx]{2,5})"
_TYPED = re.compile(
    rf"(?P<bullet>{_GLYPH} ?|[-–—*] )(?=\S)"
    rf"|(?:\({_NAME}\)|{_NAME}[.)]|\([A-Z]\)|[A-Z]\)|\d{{1,3}}(?:\.\d{{1,3}})+\.) (?=\S)"
    r"|\d{1,3}(?:\.\d{1,3})+ (?=[A-Z“\"](?:[a-z ]|[A-Z]{2}))"
)
_NUMERALS = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)
_SLACK = 8
"""Points by which the markers of one list may be out of line, as ix and viii are."""


def counted(number: int, style: str) -> str:
    """A number in one of the styles 1, a, A, i and I.

    >>> [counted(14, style) for style in "1aAiI"]
    ['14', 'n', 'N', 'xiv', 'XIV']
    """
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    name = ""
    if style in "aA":
        while number:
            number, letter = divmod(number - 1, 26)
            name = chr(ord("a") + letter) + name
    for value, numeral in _NUMERALS:
        times, number = divmod(number, value)
        name += numeral * times
    return name.upper() if style.isupper() else name


def typed_marker(text: str) -> str:
    """The bullet or number that a text starts with, as it is written."""
    found = _TYPED.match(text)
    return found[0].rstrip() if found else ""


def with_typed_marker(paragraph: Paragraph) -> Paragraph:
    """With a bullet or number that was typed as text made its marker."""
    marker = typed_marker(paragraph.text)
    if not marker or paragraph.heading or paragraph.marker not in ("", BULLET):
        return paragraph
    runs, left = [], len(marker)
    for run in paragraph.runs:
        text = run.text.lstrip() if left else run.text
        runs.append(replace(run, text=text[left:]))
        left = max(0, left - len(text))
    return replace(paragraph, runs=runs, marker=marker if len(marker) > 1 else BULLET)


@dataclass(frozen=True, slots=True)
class _OpenItem:
    marker: str
    kind: str
    indent: float
    leads_in: bool


class Nesting:
    """The items that are open, judged by their indents and then by the kinds of their markers."""

    def __init__(self) -> None:
        self.items: list[_OpenItem] = []

    def parents(self, paragraph: Paragraph) -> list[str]:
        """The markers of the items that the next paragraph lies within."""
        items, marker, indent = self.items, paragraph.marker, paragraph.indent
        if not marker:
            self.items = [item for item in items if item.indent + _SLACK < indent]
            return [item.marker for item in self.items]
        items = [item for item in items if item.indent - _SLACK <= indent]
        beside = [item for item in items if indent <= item.indent + _SLACK]
        kind = _kind(marker, beside)
        same = [item for item in beside if item.kind == kind]
        if same:
            items = items[: items.index(same[-1])]
        elif beside and not (beside[-1].leads_in or _rank(kind) > _rank(beside[-1].kind) > 0):
            items = items[: items.index(beside[0])]
        self.items = [*items, _OpenItem(marker, kind, indent, paragraph.text.endswith(":"))]
        return [item.marker for item in items]


def _kind(marker: str, beside: list[_OpenItem]) -> str:
    """The first marker of its series, such as (a) for (c), and for (i) after (h)."""
    name = marker.strip("().")
    if re.fullmatch("[ivx]+", name):
        letters = [item.marker.strip("().") for item in beside if "a" in item.kind]
        follows = len(name) == 1 and chr(ord(name) - 1) in letters
        return marker.replace(name, "a" if follows else "i")
    return re.sub(r"\d+", "1", re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", marker)))


def _rank(kind: str) -> int:
    """How deep a kind of number lies by custom, or 0 for any other marker."""
    order = ("1", "1.1", "1.1.1", "1.1.1.1", "(1)", "a", "i")
    name = kind if kind == "(1)" else kind.strip("().")
    return order.index(name) + 1 if name in order else 0
