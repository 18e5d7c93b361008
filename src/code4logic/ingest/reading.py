"""Plain text and Markdown as an outline that keeps its line numbers."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from code4logic.english.boundaries import Line, ends_sentence, unlabelled
from code4logic.english.exceptions import exception_cue
from code4logic.english.list_words import announces, lacks_main_clause, leads_in
from code4logic.english.subjects import is_clause, uncapitalised
from code4logic.english.words import MODALS
from code4logic.errors import InputError
from code4logic.ingest.outline import Block, Heading, OutlineItem, OutlineTable, Unread
from code4logic.ingest.paragraphs import paragraph
from code4logic.ingest.plain_text import as_markdown

MAX_NESTING = 12
"""Of lists and quotations."""

_MARKUP = re.compile(r"[\n*_`<>\[\]\\&|#•◦~]|^\W|^\w{1,4}[.)] ")
_STRIKE = re.compile(r"</?(?:del|s|strike)>", re.IGNORECASE)
_TAG = re.compile(
    r"<!--|</?(?:a|b|br|code|em|i|ins|kbd|mark|small|span|strong|su[bp]|u)\b", re.IGNORECASE
)
_CONDITIONS = re.compile(r"(?<!and )(?<!& )\b(?:conditions|criteria|grounds|reasons)\b", re.I)
_UNREAD = {"fence": "code", "code_block": "code", "html_block": "HTML"}
_FENCES = {"table": "a table that is no plain grid", "text": "text that is not plain prose"}


def outline(text: str, *, markdown: bool = False) -> list[Block]:
    """Markdown is read in any text. Only if `markdown` is an indented block code."""
    reader = _MarkdownReader(text)
    if not _MARKUP.search(text):
        return paragraph([(1, text)], "", reader.stops)
    return reader.marked_up(text if markdown else textwrap.dedent(text), markdown)


@cache
def _markdown(code: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 4 * MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    return parser if code else parser.disable("code")


class _MarkdownReader:
    """Turns blocks into items, each with the list that it leads into, and those into pieces."""

    def __init__(self, text: str) -> None:
        self.source: list[Line] = []
        self.stops = any(ends_sentence(line.rstrip()) for line in text.split("\n"))

    def marked_up(self, text: str, code: bool) -> list[Block]:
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
        start, end = block.map or (0, 1)
        texts = (re.sub(r"^\[[ xX]\] ", "", "".join(part)) for part in parts)
        return [(self.source[min(start + n, end - 1)][0], text) for n, text in enumerate(texts)]

    def blocks(self, nodes: Sequence[SyntaxTreeNode]) -> list[Block]:
        found: list[Block] = []
        for node in nodes:
            last = found[-1] if found else None
            if node.type in ("bullet_list", "ordered_list"):
                self.attach(node, found)
            elif node.type == "blockquote":
                found += self.blocks(node.children)
            elif node.type == "table":
                found.append(self.table(node))
            elif node.type in _UNREAD:
                found += self.unread(node)
            elif node.type == "heading" and (title := self.heading(node)):
                found.append(title)
            elif node.type in ("paragraph", "heading"):
                own = paragraph(self.lines(node), _bold_start(node), self.stops)
                listed = node.previous_sibling and node.previous_sibling.type.endswith("_list")
                if own and (cue := exception_cue(own[0].text)) and cue.kind == "exempts":
                    last = None  # it speaks of the whole list, so it is no part of it
                if listed and own and isinstance(last, OutlineItem) and _closes(last, own[0]):
                    last.tail = uncapitalised(own.pop(0).text)
                if isinstance(last, OutlineItem) and _awaits_item(last, own, bool(listed)):
                    last.items += [item for item in own if isinstance(item, OutlineItem)]
                    own = [piece for piece in own if not isinstance(piece, OutlineItem)]
                found += own
        return found

    def heading(self, node: SyntaxTreeNode) -> OutlineItem | Heading | None:
        """None for sentences that only happen to stand above a line of dashes."""
        lines = self.lines(node)
        text = unlabelled(" ".join(text for _, text in lines).strip())
        if node.markup in "-=" and (len(lines) > 1 or ends_sentence(text)):
            return None
        if announces(text) or announces(f"{text}:"):
            return OutlineItem(lines[0][0], text)
        return Heading(lines[0][0], text, int(node.tag[1]))

    def unread(self, node: SyntaxTreeNode) -> list[Unread]:
        start, end = node.map or (0, 0)
        lines = self.source[start:end]
        text = " ".join(text for _, text in lines)
        if node.type == "html_block" and not re.sub(r"<!--.*?-->|<[^<>]*>|\s", "", text):
            return []
        what = _FENCES.get(node.info.strip(), _UNREAD[node.type])
        return [Unread(lines[0][0], " ".join(text.split()), what)]

    def table(self, node: SyntaxTreeNode) -> OutlineTable:
        start, end = node.map or (0, 0)
        rows = []
        for row in (row for part in node.children for row in part.children):
            line, source = self.source[(row.map or (start, end))[0]]
            cells = [" ".join(" ".join(t for _, t in self.lines(c)).split()) for c in row.children]
            written = re.split(r"(?<!\\)\|", source.strip(" >").removeprefix("|"))
            rows.append((line, (*cells, *filter(str.strip, written[len(cells) :]))))
        said = (words for _, words in self.source[start:end])
        return OutlineTable(rows[0][0], " ".join(" ".join(said).split()), tuple(rows))

    def attach(self, node: SyntaxTreeNode, found: list[Block]) -> None:
        """Add a list to the sentence before it if that leads into it, and else to `found`."""
        lead = found[-1] if found and isinstance(found[-1], OutlineItem) else None
        if lead and not leads_in(lead.text) and ends_sentence(lead.text):
            lead = None
        bullets = [self.blocks(bullet.children) for bullet in node.children]
        if found and isinstance(title := found[-1], Heading) and _titles(title.text, bullets):
            found.append(lead := OutlineItem(title.line, f"{title.text.rstrip(':')}:"))
        for blocks in bullets:
            if lead is None:
                found += blocks
                continue
            titles = [OutlineItem(b.line, b.text) for b in blocks if isinstance(b, Heading)]
            if items := [b for b in blocks if isinstance(b, OutlineItem)] or titles:
                items[0].rest += items[1:]
                lead.items.append(items[0])
            found += [block for block in blocks if isinstance(block, OutlineTable | Unread)]


def _bold_start(node: SyntaxTreeNode) -> str:
    parts = [part for part in node.children[0].children if part.type != "text" or part.content]
    if not parts or parts[0].type not in ("strong", "em"):
        return ""
    return unlabelled(" ".join("".join(part.content for part in parts[0].walk()).split()))


def _titles(heading: str, bullets: Sequence[Sequence[Block]]) -> bool:
    """Whether a heading is the lead-in of a list, whose items would be lost or false without it."""
    if len(bullets) < 2 or not all(bullets) or "contents" in heading.lower():
        return False
    if any(len(blocks) > 1 for blocks in bullets):
        return False
    items = [blocks[0] for blocks in bullets]
    if _CONDITIONS.search(heading):
        return all(MODALS.isdisjoint(item.text.split()) for item in items)
    if any(ends_sentence(item.text) or is_clause(item.text) for item in items[:-1]):
        return False
    names = any(isinstance(item, Heading) for item in items)
    return names or all(item.text[:1].islower() for item in items)


def _closes(lead: OutlineItem, following: Block) -> bool:
    """Whether the sentence that leads into a list goes on after it."""
    if not lead.items or not isinstance(following, OutlineItem) or following.items:
        return False
    unfinished = not ends_sentence(lead.items[-1].text) and lead.text[0].isupper()
    return lacks_main_clause(lead.text) or (unfinished and following.text[0].islower())


def _awaits_item(lead: OutlineItem, paragraph: Sequence[Block], bulleted: bool) -> bool:
    """Whether a paragraph with no bullet is an item of the list that this announces."""
    if lead.tail or not announces(lead.text) or lead.text in (b.text for b in paragraph):
        return False
    if not lead.items:
        return lead.text.endswith(":")
    before = lead.items[-1].text
    if before.endswith((";", ",", " or", " and")):
        return True
    if bulleted or len(paragraph) != 1:
        return False
    words = paragraph[0].text.split()
    return words[:1] == before.split()[:1] and MODALS.isdisjoint(words)
