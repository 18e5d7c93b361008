"""What a heading does to the statements under it. It is never a fact itself."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from code4logic.doubts.layout import LimitingHeading
from code4logic.english.cues import IF
from code4logic.english.morphology import content_lemmas
from code4logic.ingest.pieces import Passage, Skipped

_CONDITION = re.compile(
    rf"(?:{IF}|unless) (?!(?:to|and|do|does|is|are|can|may|must|should|will)\b)\w+ \w",
    re.IGNORECASE,
)
_SCOPE = re.compile(
    r"(?:(?:rules |terms |requirements )?for(?! (?:more|further|example))|during|while|before|"
    r"after|in case of|in the event of) (?P<scope>.+)|(?P<only>.+) only\)?$",
    re.IGNORECASE,
)
_PLAIN_TITLE = 7
"""The level of a title that has no marks: below all that have."""


def under_headings(
    pieces: Iterable[Passage | Skipped], levels: Mapping[int, int], lower: Callable[[str], str]
) -> Iterator[Passage | Skipped]:
    """Under "If it rains", a statement gets that condition. Under "For staff", it gets a doubt.

    `levels` are those of Markdown's headings, by line.
    """
    above: dict[int, str] = {}
    for index, piece in enumerate(pieces):
        if isinstance(piece, Skipped) and piece.reason == "heading":
            level = levels.get(piece.line or 0, _PLAIN_TITLE)
            above = {n: text for n, text in above.items() if n < level}
            if index or _CONDITION.match(piece.text):  # the title limits all alike
                above[level] = piece.text
        elif isinstance(piece, Passage) and not piece.error:
            for level in sorted(above, reverse=True):
                piece = _limited(piece, above[level].rstrip(":.… "), lower)
        yield piece


def _limited(statement: Passage, heading: str, lower: Callable[[str], str]) -> Passage:
    if _CONDITION.match(heading) and not heading.endswith("?"):
        first, *others = heading.split()
        condition = " ".join([first.capitalize(), *map(lower, others)])
        if condition.lower() in statement.text.lower():
            return statement
        return replace(statement, text=f"{condition}, {lower(statement.text)}")
    if found := _SCOPE.match(heading):
        scope = set(content_lemmas(found["scope"] or found["only"]))
        if scope and scope.isdisjoint(content_lemmas(statement.text)):
            return replace(
                statement, doubts=tuple(dict.fromkeys([*statement.doubts, LimitingHeading()]))
            )
    return statement
