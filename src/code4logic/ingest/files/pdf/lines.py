"""A page's characters as words, and its words as lines. Distances are in points, downwards."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from code4logic.ingest.files.blocks import UNKNOWN, raised
from code4logic.ingest.files.markers import typed_marker

Drawn = dict[str, Any]
"""A character or a shape, as pdfplumber describes it."""

WIDE = 0.9
"""A gap that is wider than this many ems is no space between words."""

_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi(?!um)|cmbx|cmb\d|sfbx|-bd")
_ITALIC = re.compile(r"(?i)ital|oblique|cmti|cmsl|sfti|-(?:bold)?it$")
_FIXED = re.compile(r"(?i)mono(?!type)|monl|courier|consol|menlo|cmtt|sftt")
_LEADER = re.compile(r"(?:\. ?){5}\s*\S+$")
_SYMBOLS = {"\uf0a3": "≤", "\uf0b3": "≥", "\uf0b4": "×", "\uf0b1": "±", "\uf0b0": "°"}


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    middle: float
    size: float
    font: str = ""

    @property
    def bold(self) -> bool:
        return bool(_BOLD.search(self.font))

    @property
    def italic(self) -> bool:
        return bool(_ITALIC.search(self.font))

    @property
    def family(self) -> str:
        """The start of its name, such as Arial for ABCDEF+Arial-BoldMT. TeX's fonts are one."""
        return re.sub(r"^[A-Z]{6}\+|^CM.*", "", self.font)[:5]


@dataclass(slots=True)
class Line:
    words: list[Word]
    page: int
    middle: float = field(init=False)
    size: float = field(init=False)

    def __post_init__(self) -> None:
        sizes: Counter[float] = Counter()
        for word in self.words:
            sizes[word.size] += len(word.text)
        self.size = sizes.most_common(1)[0][0]
        self.middle = next(word.middle for word in self.words if word.size == self.size)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def is_fixed_width(self) -> bool:
        return all(_FIXED.search(word.font) for word in self.words)

    @property
    def has_leader(self) -> bool:
        """Whether dots lead to its last word, as in a table of contents."""
        return bool(_LEADER.search(self.text[-40:]))

    @property
    def marker(self) -> str:
        """A number that stands well apart is one whatever follows it."""
        first, apart = self.words[0], self.words[1:] and self.words[1].left - self.words[0].right
        loose = apart and apart > 0.6 * self.size and not self.words[1].text[0].isdigit()
        return typed_marker(f"{first.text} The" if loose else self.text)

    @property
    def body(self) -> list[Word]:
        """The words after the marker."""
        return self.words[self.marker == self.words[0].text :]

    @property
    def gaps(self) -> list[tuple[float, float]]:
        """Those that are wide."""
        pairs = pairwise([] if self.has_leader else self.body)
        return [(a.right, b.left) for a, b in pairs if b.left - a.right > WIDE * self.size]


def words_of(characters: Iterable[Drawn], rules: Iterable[Drawn]) -> list[Word]:
    """Without what a rule strikes out, and without what is printed twice to look bold."""
    strokes: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for rule in rules:
        if rule["height"] < 2 < rule["width"]:
            strokes[round((rule["top"] + rule["bottom"]) / 2)].append((rule["x0"], rule["x1"]))
    words: list[Word] = []
    last: Word | None = None
    seen, spaced = set(), False
    for drawn in characters:
        text, left, right = _text(drawn), drawn["x0"], drawn["x1"]
        size = max(round(drawn["size"], 1), 1)
        middle = (drawn["top"] + drawn["bottom"]) / 2
        band = range(round(middle - 0.15 * size), round(middle + 0.15 * size) + 1)
        struck = size < 100 and any(
            a < (left + right) / 2 < b for y in band for a, b in strokes.get(y, ())
        )
        if struck or not text.strip():
            spaced = True
        elif (key := (text, round(left), round(middle))) not in seen or right == left:
            seen.add(key)
            reach = last.size if last else 0
            gap = (0.02 if spaced else 0.14) * max(size, reach)  # a soft hyphen is a bare space
            level = last is not None and abs(middle - last.middle) < 0.7 * reach
            spaced = False
            if last and level and -0.7 * size < left - last.right < gap:
                above = size < 0.85 * reach and middle < last.middle - 0.1 * reach
                last.text += raised(text) if above else text
                last.right = max(right, last.right)
                if size > 1.15 * reach and last.text[: -len(text)].isdigit():  # a note's mark
                    last.text = raised(last.text[: -len(text)]) + text
                    last.middle, last.size = middle, size
            else:
                words.append(last := Word(text, left, right, middle, size, drawn["fontname"]))
    return words


def _text(character: Drawn) -> str:
    text: str = character["text"]
    if text.startswith("(cid:") or text == "\0":
        return UNKNOWN
    if "symbol" in str(character["fontname"]).lower():
        return _SYMBOLS.get(text, text)
    return unicodedata.normalize("NFKC", text) if "\ufb00" <= text <= "\ufb06" else text


def lines_of(words: Iterable[Word], page: int) -> list[Line]:
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.middle):
        if rows and word.middle - rows[-1][0].middle < 0.45 * max(word.size, rows[-1][0].size):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [Line(_bulleted(sorted(row, key=lambda word: word.left)), page) for row in rows]


def _bulleted(words: list[Word]) -> list[Word]:
    """A lone sign in a font of its own before a line is a bullet, as Word's o in Courier is."""
    first = words[0]
    if len(words) > 1 and first.text in ("o", "§", "Ø", "ü", UNKNOWN):
        apart = words[1].left - first.right > 0.4 * first.size
        if apart and first.font != words[1].font:
            first.text = "•"
    return words


def drawn_bullets(shapes: Iterable[Drawn], words: Sequence[Word]) -> list[Word]:
    """The dots and squares that a browser draws before list items."""
    by_height: dict[int, list[Word]] = defaultdict(list)
    for word in words:
        by_height[round(word.middle / 8)].append(word)
    found: dict[int, Word] = {}
    for shape in shapes:
        if 1.5 < shape["width"] < 8 and abs(shape["width"] - shape["height"]) < 1:
            middle = (shape["top"] + shape["bottom"]) / 2
            near = (w for step in (-1, 0, 1) for w in by_height[round(middle / 8) + step])
            beside = [
                word
                for word in near
                if abs(word.middle - middle) < 0.4 * word.size
                and word.right > shape["x0"] - word.size
            ]
            first = min(beside, key=lambda word: word.left, default=None)
            if first and 0 < first.left - shape["x1"] < 1.5 * first.size:
                found[id(first)] = Word("•", shape["x0"], shape["x1"], first.middle, first.size)
    return list(found.values())
