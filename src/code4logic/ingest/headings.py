"""What a heading does to the statements under it. It is never a fact itself."""

import re
from dataclasses import replace

from code4logic.doubts.layout import LimitingHeading
from code4logic.english.cues import IF
from code4logic.english.morphology import content_lemmas
from code4logic.english.subjects import is_clause
from code4logic.ingest.outline import LABEL, Heading, OutlineItem, from_inline
from code4logic.ingest.pieces import Passage

_CONDITION = re.compile(
    rf"(?:{IF}|unless) (?!(?:to|and|do|does|is|are|can|may|must|should|will)\b)(\w\S* \w.*)",
    re.IGNORECASE,
)
_SCOPE = re.compile(
    r"(?:(?:rules |terms |requirements )?for(?! (?:more|further|example))|during|while|before|"
    r"after|in case of|in the event of|the following .*?appl(?:y|ies) (?:to|in|at|for|during)) "
    r"(?P<scope>.+)|(?P<only>.+) only\)?$",
    re.IGNORECASE,
)


class Headings:
    """Those above the place that a reader has come to."""

    def __init__(self) -> None:
        self._above: dict[int, str] = {}
        self._last = ""

    def add(self, heading: Heading, first: bool) -> None:
        self._above = {n: text for n, text in self._above.items() if n < heading.level}
        self._last = heading.text
        limits = not first or _CONDITION.match(heading.text)  # the title limits all alike
        if (limits or heading.text.endswith(":")) and heading.level != LABEL:
            self._above[heading.level] = heading.text.rstrip(":.… ")

    def over(self, passage: Passage) -> Passage:
        """ "If it rains" leads into the statement as into an item. "For staff" gives it a doubt."""
        block = (*self._above.values(), self._last, *(passage.block or [passage.text]))
        for level in sorted(self._above, reverse=True):
            passage = _limited(passage, self._above[level])
        return replace(passage, block=block)


def _limited(passage: Passage, heading: str) -> Passage:
    doubted = replace(passage, doubts=tuple(dict.fromkeys([*passage.doubts, LimitingHeading()])))
    if (found := _CONDITION.match(heading)) and not heading.endswith("?"):
        topic = heading.lower().startswith("when ")  # as in "When you can claim"
        repeated = topic and set(content_lemmas(heading)) <= set(content_lemmas(passage.text))
        if repeated or heading.lower() in passage.text.lower():
            return passage
        if topic or passage.formula or not is_clause(found[1].lower() + "."):
            return doubted
        return replace(
            passage, text=OutlineItem(0, f"{heading}:", [from_inline(passage.text)]).inline()
        )
    if found := _SCOPE.match(heading):
        scope = set(content_lemmas(found["scope"] or found["only"]))
        if scope and scope.isdisjoint(content_lemmas(passage.text)):
            return doubted
    return passage
