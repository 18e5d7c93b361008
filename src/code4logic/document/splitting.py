"""Plain text and Markdown as statements that keep their line numbers."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from code4logic.document.document import MAX_CHARACTERS, MAX_STATEMENTS, Skipped, Statement
from code4logic.document.lists import Item, announces, expand, leads_in
from code4logic.document.sentences import (
    Line,
    ends_sentence,
    has_auxiliary,
    is_title,
    sentences,
    unlabelled,
    unwrap,
)
from code4logic.errors import InputError
from code4logic.logic.lexicon import FUNCTION_WORDS
from code4logic.logic.wordclass import base_form, word_class

MAX_NESTING = 12
"""Of lists and quotations."""

Piece = Statement | Skipped

_BULLET = re.compile(r"(\s*)(?:[•◦▪▫‣∙·●○■□➢►✓]\s*|[–—]\s+)")
_LETTER = re.compile(r"(\s*)(?:\(([a-z]|[ivx]{1,4})\)|([a-z]|[ivx]{1,4})[.)]|([A-Z])\))\s+")
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n(?:[ -].*\n)*)+---\n")
_MARKUP = re.compile(r"[\n*_`<>\[\]\\&|#•◦]|^\W|^\w{1,4}[.)] ")
_TAG = re.compile(
    r"<!--|</?(?:a|b|br|code|del|em|i|ins|kbd|mark|s|small|span|strong|su[bp]|u)\b", re.IGNORECASE
)
_UNREAD = {"table": "a table", "fence": "code", "code_block": "code", "html_block": "HTML"}


def split(text: str, *, markdown: bool = False) -> list[Piece]:
    """The statements of a text, not yet translated, and what is skipped, in order.

    Markdown is read in any text. Only if `markdown` is an indented block code.
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"the document is over {MAX_CHARACTERS:,} characters long: split it into parts"
        )
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    splitter = _Splitter(text)
    if _MARKUP.search(text):
        source = "\n".join(_bulleted(text if markdown else textwrap.dedent(text)))
        if front := _FRONT_MATTER.match(source):
            source = "\n" * front[0].count("\n") + source[front.end() :]
        blocks = splitter.blocks(_tree(source, markdown).children)
    else:
        blocks = splitter.paragraph([(1, text)])
    pieces = [_unasked(piece) for block in blocks for piece in splitter.pieces(block)]
    if len(pieces) > MAX_STATEMENTS:
        raise InputError(
            f"the document has over {MAX_STATEMENTS:,} statements: split it into parts"
        )
    return pieces


def is_question(text: str) -> bool:
    return text.rstrip("\"'”’)] ").endswith("?")


def _unasked(piece: Piece) -> Piece:
    if isinstance(piece, Statement) and not piece.error and is_question(piece.text):
        return Skipped(piece.text, piece.line, "question")
    return piece


@cache
def _markdown(code: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 4 * MAX_NESTING}).enable("table")
    return parser if code else parser.disable("code")


def _tree(source: str, code: bool) -> SyntaxTreeNode:
    tokens = _markdown(code).parse(source)
    for token in tokens:
        if token.level > 2 * MAX_NESTING + 1 and token.map:
            raise InputError(f"line {token.map[0] + 1}: lists nest over {MAX_NESTING} deep")
    return SyntaxTreeNode(tokens)


def _bulleted(text: str) -> Iterator[str]:
    """The lines, with the bullets and letters of plain text written as Markdown's bullets."""
    letter, indent = "", ""
    for line in text.split("\n"):
        if found := _BULLET.match(line):
            yield f"{found[1]}{'  ' * ('◦' in found[0] and not found[1])}- {line[found.end() :]}"
        elif found := _LETTER.match(line):
            mark = found[2] or found[3] or found[4]
            next_letter = len(mark) == 1 and letter and ord(mark) == ord(letter) + 1
            if letter and mark[0] in "ivx" and not next_letter:  # (i) under (a)
                yield f"{max(found[1], indent + '  ', key=len)}- {line[found.end() :]}"
            else:
                letter, indent = mark if mark == "a" or next_letter else "", found[1]
                yield f"{indent}- {line[found.end() :]}"
        else:
            letter = letter if line[:1] in ("", " ", "\t") else ""
            yield line


def _lines(block: SyntaxTreeNode) -> list[Line]:
    """The lines of a paragraph or heading, without their markup."""
    parts: list[list[str]] = [[]]
    for token in block.children[0].to_tokens()[0].children or ():
        if token.type in ("softbreak", "hardbreak"):
            parts.append([])
        elif token.type == "html_inline" and _TAG.match(token.content):
            parts[-1].append(" " if token.content.lower().startswith("<br") else "")
        elif token.type != "image":
            parts[-1].append(token.content)
    first = block.map[0] + 1 if block.map else 1
    texts = (re.sub(r"^\[[ xX]\] ", "", "".join(part)) for part in parts)
    return list(enumerate(texts, first))


class _Splitter:
    """Turns blocks into items, each with the list that it leads into, and those into pieces."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.stops = any(ends_sentence(line.rstrip()) for line in self.lines)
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
            or small.endswith("ing")
        )
        return small + text[len(word) :] if common and word[1:] == small[1:] else text

    def pieces(self, block: Item | Piece) -> Iterator[Piece]:
        if isinstance(block, Item):
            yield from expand(block, self.lower)
        else:
            yield block

    def blocks(self, nodes: Sequence[SyntaxTreeNode]) -> list[Item | Piece]:
        found: list[Item | Piece] = []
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
                own = self.paragraph(_lines(node), bold=_is_bold(node))
                if isinstance(last, Item) and _awaits_item(last):
                    last.children += [item for item in own if isinstance(item, Item)]
                    own = [piece for piece in own if not isinstance(piece, Item)]
                found += own
        return found

    def heading(self, node: SyntaxTreeNode) -> Item | Skipped | None:
        """None for sentences that only happen to stand above a line of dashes."""
        lines = _lines(node)
        text = unlabelled(" ".join(text for _, text in lines).strip())
        if node.markup in "-=" and (len(lines) > 1 or ends_sentence(text)):
            return None
        if announces(text) or announces(f"{text}:"):
            return Item(lines[0][0], text)
        return Skipped(text, lines[0][0], "heading")

    def unread(self, node: SyntaxTreeNode) -> list[Statement]:
        start, end = node.map or (0, 0)
        text = " ".join(" ".join(self.lines[start:end]).split())
        if node.type == "html_block" and not re.sub(r"<!--.*?-->|<[^<>]*>|\s", "", text):
            return []
        reason = f"{_UNREAD[node.type]} is not translated: say in sentences what it states"
        return [Statement(text, start + 1, error=reason, failure="bad input")]

    def attach(self, node: SyntaxTreeNode, found: list[Item | Piece]) -> None:
        """Add a list to the sentence before it if that leads into it, and else to `found`."""
        lead = found[-1] if found and isinstance(found[-1], Item) else None
        if lead and not leads_in(lead.text) and ends_sentence(lead.text):
            lead = None
        for bullet in node.children:
            blocks = self.blocks(bullet.children)
            if lead is None:
                found += blocks
                continue
            titles = [b for b in blocks if isinstance(b, Skipped)]
            items = [b for b in blocks if isinstance(b, Item)]
            items = items or [Item(title.line or 0, title.text) for title in titles]
            if items:
                first, *others = items
                first.rest += [(other.line, other.text) for other in others]
                first.rest += [(c.line, c.text) for other in others for c in other.children]
                lead.children.append(first)
            found += [block for block in blocks if isinstance(block, Statement)]

    def paragraph(self, lines: Sequence[Line], bold: bool = False) -> list[Item | Piece]:
        found: list[Item | Piece] = []
        lead: Item | None = None
        for run in unwrap(lines):
            number, text = run[0]
            titled = len(run) == 1 and (is_title(text) or (bold and _is_label(text)))
            if titled and self.stops and lead is None:
                found.append(Skipped(text, number, "heading"))
                continue
            for line, sentence in sentences(run):
                before, colon, after = sentence.partition(": ")
                if lead:
                    lead.children.append(Item(line, sentence))
                elif colon and announces(f"{before}:") and (";" in after or after[0].isupper()):
                    parts = re.split(r"(?<=;) (?!(?:and|or)\b)|(?<=; and) |(?<=; or) ", after)
                    lead = Item(line, f"{before}:", [Item(line, _unlettered(p)) for p in parts])
                    found.append(lead)
                    lead = lead if len(parts) == 1 else None
                else:
                    found.append(item := Item(line, sentence))
                    lead = item if sentence.endswith(":") else None
        return found


def _unlettered(text: str) -> str:
    found = _LETTER.match(text)
    return text[found.end() :] if found else text


def _is_bold(node: SyntaxTreeNode) -> bool:
    parts = [part for part in node.children[0].children if part.type != "text" or part.content]
    return len(parts) == 1 and parts[0].type == "strong"


def _is_label(text: str) -> bool:
    return not ends_sentence(text) and not has_auxiliary(text) and not text.endswith(":")


def _awaits_item(lead: Item) -> bool:
    """Whether a paragraph with no bullet is an item of the list that this announces."""
    if not announces(lead.text):
        return False
    if not lead.children:
        return lead.text.endswith(":")
    return lead.children[-1].text.endswith((";", ",", " or", " and"))


def as_heading(statement: Statement) -> Piece:
    """A statement in which the model found nothing, as a heading if it also looks like one."""
    text = statement.text
    short = len(text.split()) <= 8 and not ends_sentence(text) and not has_auxiliary(text)
    if statement.failure == "no statement" and short:
        return Skipped(text, statement.line, "heading")
    return statement
