"""A page's elements as a browser nests them, and the styles that change what a reader sees."""

import re
import warnings
from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag

from code4logic.errors import InputError
from code4logic.ingest.files.blocks import MAX_DEPTH

MAX_TAGS = 500_000

BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol p pre
    section summary table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
)
_CELLS = {"td", "th", "caption", "colgroup"}
_SECTIONS = {"thead", "tbody", "tfoot"}
_ENDS = {
    "li": ({"li"}, {"ul", "ol", "menu", "table"}),
    "option": ({"option"}, {"select"}),
    "body": ({"head"}, {"html"}),
    "tr": (_CELLS | {"tr"}, {"table"}),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl", "table"})),
    **dict.fromkeys(("td", "th"), (_CELLS, {"table"})),
    **dict.fromkeys(_SECTIONS, (_CELLS | _SECTIONS | {"tr"}, {"table"})),
}
"""The open elements that a start tag ends, and those beyond which it ends none."""


class _Soup(BeautifulSoup):
    """Supplies the end tags that HTML lets a page leave out, which Python's parser does not."""

    def handle_starttag(self, name: str, *arguments: Any, **keywords: Any) -> Tag | None:
        if name in BLOCKS:
            self.end_open({"p"}, {"table", "button"})
        if name in _ENDS:
            self.end_open(*_ENDS[name])
        if len(self.tagStack) > MAX_DEPTH:
            raise InputError(f"line {keywords['sourceline']}: elements nest over {MAX_DEPTH} deep")
        return super().handle_starttag(name, *arguments, **keywords)

    def end_open(self, names: set[str], bounds: set[str]) -> None:
        for tag in self.tagStack[::-1]:
            if tag.name in bounds:
                return
            if tag.name in names:
                self.handle_endtag(tag.name)


def parsed(text: str) -> BeautifulSoup:
    if text.count("<") > MAX_TAGS:
        raise InputError(f"the page has over {MAX_TAGS:,} tags: split it into parts")
    # Beautiful Soup lists each of these that is not closed, and searches the list at every end tag.
    text = re.sub(r"(?i)<((?:br|hr|img|input|col|wbr)(?:\s[^<>]*)?)(?<!/)>", r"<\1 />", text)
    with warnings.catch_warnings(action="ignore"):  # that it looks like XML, or like a file name
        try:
            return _Soup(text, "html.parser")
        except ParserRejectedMarkup:
            raise InputError("the page is damaged: its markup does not parse") from None


class HtmlStyles:
    """An element's own style, and what the page's plain rules give to its classes."""

    def __init__(self, page: BeautifulSoup) -> None:
        self.rules: dict[str, dict[str, str]] = {}
        for sheet in page.find_all("style"):
            if sheet.get("media") == "print":
                continue
            depth, selectors = 0, ""
            css = re.sub(r"(?s)/\*.*?(?:\*/|$)|<!--|-->", "", sheet.get_text())
            for text, brace in re.findall(r"([^{}]*)([{}]|$)", css):
                if brace == "}" and depth == 1:
                    for selector in selectors.rpartition(";")[2].split(","):
                        self.rules.setdefault(selector.strip(), {}).update(_declared(text))
                selectors = text if brace == "{" else ""
                depth = depth + 1 if brace == "{" else max(0, depth - 1)

    def of(self, tag: Tag) -> dict[str, str]:
        style: dict[str, str] = {}
        for name in tag.get_attribute_list("class"):
            style |= self.rules.get(f".{name}", {}) | self.rules.get(f"{tag.name}.{name}", {})
        return style | _declared(str(tag.get("style", "")))


def _declared(text: str) -> dict[str, str]:
    pairs = (part.lower().replace("!important", "").partition(":") for part in text.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}
