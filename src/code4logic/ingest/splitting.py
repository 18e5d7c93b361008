"""Plain text and Markdown as statements that keep their line numbers."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from code4logic.english.boundaries import (
    Line,
    ends_sentence,
    has_auxiliary,
    is_title,
    sentences,
    unlabelled,
    unwrap,
)
from code4logic.english.numbers import numerals
from code4logic.english.word_classes import base_form, word_class
from code4logic.english.words import FUNCTION_WORDS, MODALS
from code4logic.errors import InputError
from code4logic.ingest.headings import under_headings
from code4logic.ingest.lists import ListItem, announces, expand, lacks_main_clause, leads_in
from code4logic.ingest.numbering import with_numbers
from code4logic.ingest.pieces import MAX_CHARACTERS, MAX_STATEMENTS, Passage, Skipped
from code4logic.ingest.plain_text import as_markdown, unlettered

MAX_NESTING = 12
"""Of lists and quotations."""

_Piece = Passage | Skipped

_MARKUP = re.compile(r"[\n*_`<>\[\]\\&|#•◦~]|^\W|^\w{1,4}[.)] ")
_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile(r"[\u00ad\u200b\ufeff]|\x1b\[[\d;]*m")
_STRIKE = re.compile(r"</?(?:del|s|strike)>", re.IGNORECASE)
_TAG = re.compile(
    r"<!--|</?(?:a|b|br|code|em|i|ins|kbd|mark|small|span|strong|su[bp]|u)\b", re.IGNORECASE
)
_GAP = re.compile(r"\S(?: {2,}| ?\t)\s*\S")
_CONDITIONS = re.compile(r"(?<!and )(?<!& )\b(?:conditions|criteria|grounds|reasons)\b", re.I)
_UNREAD = {"table": "a table", "fence": "code", "code_block": "code", "html_block": "HTML"}


def split(text: str, *, markdown: bool = False) -> list[_Piece]:
    """The statements of a text, not yet translated, and what is skipped, in order.

    Markdown is read in any text. Only if `markdown` is an indented block code.
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"the document is over {MAX_CHARACTERS:,} characters long: split it into parts"
        )
    text = re.sub(r"\r\n?", "\n", text)
    text = _SPACE.sub(" ", _INVISIBLE.sub("", text))
    splitter = _Splitter(text)
    if _MARKUP.search(text):
        blocks = splitter.marked_up(text if markdown else textwrap.dedent(text), markdown)
    else:
        blocks = splitter.paragraph([(1, text)])
    found = (_unasked(piece) for block in blocks for piece in splitter.pieces(block))
    pieces = list(under_headings(found, splitter.levels, splitter.lower))
    if len(pieces) > MAX_STATEMENTS:
        raise InputError(
            f"the document has over {MAX_STATEMENTS:,} statements: split it into parts"
        )
    return with_numbers(pieces, text)


def is_question(text: str) -> bool:
    return text.rstrip("\"'”’)] ").endswith("?")


def _unasked(piece: _Piece) -> _Piece:
    if isinstance(piece, Passage) and not piece.error and is_question(piece.text):
        return Skipped(piece.text, piece.line, "question")
    return piece


@cache
def _markdown(code: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 4 * MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    return parser if code else parser.disable("code")


class _Splitter:
    """Turns blocks into items, each with the list that it leads into, and those into pieces."""

    def __init__(self, text: str) -> None:
        self.source: list[Line] = []
        self.levels: dict[int, int] = {}
        self.stops = any(ends_sentence(line.rstrip()) for line in text.split("\n"))
        self.common = set(re.findall(r"(?<![\w'’])[a-z][a-z-]*", text))

    def lower(self, text: str) -> str:
        """With a small first letter, unless the first word may be a name."""
        word = text.partition(" ")[0].rstrip(",")
        small = word.lower()
        common = (
            small in FUNCTION_WORDS
            or small in self.common
            or has_auxiliary(small)
            or word_class(base_form(small)) != "noun"
            or base_form(small) != small
            or small.endswith("ing")
            or any(numerals(small))
        )
        return small + text[len(word) :] if common and word[1:] == small[1:] else text

    def pieces(self, block: ListItem | _Piece) -> Iterator[_Piece]:
        if isinstance(block, ListItem):
            yield from expand(block, self.lower)
        else:
            yield block

    def marked_up(self, text: str, code: bool) -> list[ListItem | _Piece]:
        self.source = as_markdown(text)
        tokens = _markdown(code).parse("\n".join(line for _, line in self.source))
        for token in tokens:
            if token.level > 2 * MAX_NESTING + 1 and token.map:
                line = self.source[token.map[0]][0]
                raise InputError(f"line {line}: lists nest over {MAX_NESTING} deep")
        return self.blocks(SyntaxTreeNode(tokens).children)

    def lines(self, block: SyntaxTreeNode) -> list[Line]:
        """Of a paragraph or heading, without their markup, and without what is struck out."""
        parts: list[list[str]] = [[]]
        struck = False
        for token in block.children[0].to_tokens()[0].children or ():
            if token.type in ("softbreak", "hardbreak"):
                parts.append([])
            elif token.tag == "s" or _STRIKE.fullmatch(token.content):
                struck = token.type != "s_close" and not token.content.startswith("</")
            elif token.type == "html_inline" and _TAG.match(token.content):
                parts[-1].append(" " if token.content.lower().startswith("<br") else "")
            elif token.type != "image" and not struck:
                parts[-1].append(token.content)
        start, end = block.map or (0, 0)
        texts = (re.sub(r"^\[[ xX]\] ", "", "".join(part)) for part in parts)
        return [(self.source[min(start + n, end - 1)][0], text) for n, text in enumerate(texts)]

    def blocks(self, nodes: Sequence[SyntaxTreeNode]) -> list[ListItem | _Piece]:
        found: list[ListItem | _Piece] = []
        for node in nodes:
            last = found[-1] if found else None
            if node.type in ("bullet_list", "ordered_list"):
                self.attach(node, found)
            elif node.type == "blockquote":
                found += self.blocks(node.children)
            elif node.type in _UNREAD:
                found += self.unread(node)
            elif node.type == "heading" and (title := self.heading(node)):
                found.append(title)
            elif node.type in ("paragraph", "heading"):
                own = self.paragraph(self.lines(node), _bold_start(node))
                listed = node.previous_sibling and node.previous_sibling.type.endswith("_list")
                if listed and own and isinstance(last, ListItem) and _closes(last, own[0]):
                    last.tail = self.lower(own.pop(0).text)
                if isinstance(last, ListItem) and _awaits_item(last, own, bool(listed)):
                    last.children += [item for item in own if isinstance(item, ListItem)]
                    own = [piece for piece in own if not isinstance(piece, ListItem)]
                found += own
        return found

    def heading(self, node: SyntaxTreeNode) -> ListItem | Skipped | None:
        """None for sentences that only happen to stand above a line of dashes."""
        lines = self.lines(node)
        text = unlabelled(" ".join(text for _, text in lines).strip())
        if node.markup in "-=" and (len(lines) > 1 or ends_sentence(text)):
            return None
        if announces(text) or announces(f"{text}:"):
            return ListItem(lines[0][0], text)
        self.levels[lines[0][0]] = int(node.tag[1])
        return Skipped(text, lines[0][0], "heading")

    def unread(self, node: SyntaxTreeNode) -> list[Passage]:
        start, end = node.map or (0, 0)
        lines = self.source[start:end]
        text = " ".join(text for _, text in lines)
        if node.type == "html_block" and not re.sub(r"<!--.*?-->|<[^<>]*>|\s", "", text):
            return []
        return [_unread(lines, _UNREAD[node.type])]

    def attach(self, node: SyntaxTreeNode, found: list[ListItem | _Piece]) -> None:
        """Add a list to the sentence before it if that leads into it, and else to `found`."""
        lead = found[-1] if found and isinstance(found[-1], ListItem) else None
        if lead and not leads_in(lead.text) and ends_sentence(lead.text):
            lead = None
        bullets = [self.blocks(bullet.children) for bullet in node.children]
        if found and isinstance(title := found[-1], Skipped) and _titles(title.text, bullets):
            found.append(lead := ListItem(title.line or 0, f"{title.text.rstrip(':')}:"))
        for blocks in bullets:
            if lead is None:
                found += blocks
                continue
            titles = [b for b in blocks if isinstance(b, Skipped)]
            items = [b for b in blocks if isinstance(b, ListItem)]
            items = items or [ListItem(title.line or 0, title.text) for title in titles]
            if items:
                first, *others = items
                first.rest += [(other.line, other.text) for other in others]
                first.rest += [(c.line, c.text) for other in others for c in other.children]
                lead.children.append(first)
            found += [block for block in blocks if isinstance(block, Passage)]

    def paragraph(self, lines: Sequence[Line], bold: str = "") -> list[ListItem | _Piece]:
        """`bold` is what it starts with in bold type."""
        found: list[ListItem | _Piece] = []
        start = 0
        for in_columns, group in groupby(range(len(lines)), lambda n: _has_columns(lines[n][1])):
            first, *others = group
            if in_columns and others:
                found += self.prose(lines[start:first], bold)
                start = others[-1] + 1
                found.append(_unread(lines[first:start], _UNREAD["table"]))
        return found + self.prose(lines[start:], bold)

    def prose(self, lines: Sequence[Line], bold: str) -> list[ListItem | _Piece]:
        found: list[ListItem | _Piece] = []
        lead: ListItem | None = None
        for run in unwrap(lines):
            number, text = run[0]
            titled = len(run) == 1 and (is_title(text) or (text == bold and _is_label(text)))
            if titled and self.stops and lead is None:
                found.append(Skipped(text, number, "heading"))
                continue
            if bold and (rest := _after_label(text, bold)):
                found.append(Skipped(bold.rstrip(".:"), number, "heading"))
                run[0] = (number, rest)
            for line, sentence in sentences(run):
                before, colon, after = sentence.partition(": ")
                if lead:
                    lead.children.append(ListItem(line, sentence))
                elif colon and announces(f"{before}:") and (";" in after or after[0].isupper()):
                    parts = re.split(r"(?<=;) (?!(?:and|or)\b)|(?<=; and) |(?<=; or) ", after)
                    lead = ListItem(
                        line, f"{before}:", [ListItem(line, unlettered(p)) for p in parts]
                    )
                    found.append(lead)
                    lead = lead if len(parts) == 1 else None
                else:
                    found.append(item := ListItem(line, sentence))
                    lead = item if sentence.endswith(":") else None
        return found


def _unread(lines: Sequence[Line], what: str) -> Passage:
    text = " ".join(word for _, line in lines for word in line.split())
    reason = f"{what} is not translated: say in sentences what it states"
    return Passage(text, lines[0][0], error=reason)


def _has_columns(line: str) -> bool:
    text = unlabelled(line.strip())
    cells = _GAP.findall(text)
    return bool(cells) and len(text.split()) <= 4 * (len(cells) + 1) and not ends_sentence(text)


def _bold_start(node: SyntaxTreeNode) -> str:
    parts = [part for part in node.children[0].children if part.type != "text" or part.content]
    if not parts or parts[0].type != "strong":
        return ""
    return unlabelled(" ".join("".join(part.content for part in parts[0].walk()).split()))


def _after_label(text: str, bold: str) -> str:
    """The sentence after a run-in heading. A label before a colon may be its subject, and stays."""
    label = bold.rstrip(".:")
    found = re.match(rf"{re.escape(label)}([.:]) (?=[A-Z])", text)
    if not found or len(label.split()) > 4 or has_auxiliary(label):
        return ""
    rest = text[found.end() :]
    if found[1] == ":":
        return rest if label.lower().rstrip("s") in rest.lower() else ""
    return rest if is_title(label) else ""


def _titles(heading: str, bullets: Sequence[Sequence[ListItem | _Piece]]) -> bool:
    """Whether a heading is the lead-in of a list, whose items would be lost or false without it."""
    if len(bullets) < 2 or not all(bullets) or "contents" in heading.lower():
        return False
    if any(len(blocks) > 1 for blocks in bullets):
        return False
    items = [blocks[0] for blocks in bullets]
    if _CONDITIONS.search(heading):
        return all(MODALS.isdisjoint(item.text.split()) for item in items)
    if any(ends_sentence(item.text) for item in items[:-1]):
        return False
    names = any(isinstance(item, Skipped) for item in items)
    return names or all(item.text[:1].islower() for item in items)


def _closes(lead: ListItem, following: ListItem | _Piece) -> bool:
    """Whether the sentence that leads into a list goes on after it."""
    if not lead.children or not isinstance(following, ListItem) or following.children:
        return False
    unfinished = not ends_sentence(lead.children[-1].text) and lead.text[0].isupper()
    return lacks_main_clause(lead.text) or (unfinished and following.text[0].islower())


def _is_label(text: str) -> bool:
    return not ends_sentence(text) and not has_auxiliary(text) and not text.endswith(":")


def _awaits_item(lead: ListItem, paragraph: Sequence[ListItem | _Piece], bulleted: bool) -> bool:
    """Whether a paragraph with no bullet is an item of the list that this announces."""
    if lead.tail or not announces(lead.text):
        return False
    if not lead.children:
        return lead.text.endswith(":")
    before = lead.children[-1].text
    if before.endswith((";", ",", " or", " and")):
        return True
    if bulleted or len(paragraph) != 1:
        return False
    words = paragraph[0].text.split()
    return words[:1] == before.split()[:1] and MODALS.isdisjoint(words)
