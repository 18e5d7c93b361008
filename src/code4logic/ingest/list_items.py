"""One item of a list as a clause about `x`, with any exception of its own."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from code4logic.english.cues import IF
from code4logic.english.glossing import as_complement, object_of, said_of_x, with_antecedent
from code4logic.english.lead_ins import LeadIn
from code4logic.english.list_words import Opening, bare
from code4logic.english.sentence import analyse
from code4logic.english.subjects import (
    PERSONAL,
    is_clause,
    opened,
    starts_with_verb,
    subject_among,
    uncapitalised,
    without_concession,
)
from code4logic.english.word_classes import tag
from code4logic.english.words import COPULAS, FUNCTION_WORDS, PREPOSITIONS

_BE = COPULAS | {"be", "am"}
_MUST = re.compile(r"\b(?:must|shall|needs? to|ha(?:ve|s) to) (?:also )?(not )?(\w+)")
_EXCEPTION = re.compile(
    r"[,;]? [-–—(]? ?(?:(?:unless|(?:except|but not) (?:if|when|where)) (?P<clause>[^()]+)"
    r"|(?:except(?: for)?|but not|other than|excluding) (?P<kind>[^()]+))\)?$"
    r"|\. (?:This|That) does not (?:apply|count) (?:if|when) (?P<later>.+)$"
)


@dataclass(frozen=True, slots=True)
class Leaf:
    gloss: str
    unless: str | None = None
    """Its own exception."""
    waived: bool = False
    """Where the exception holds, the item need not. Otherwise the item does not count there."""


def leaf_of(text: str, around: Opening, lead: LeadIn, names: Collection[str]) -> Leaf:
    text = uncapitalised(without_concession(opened(bare(text))))
    if lead.relation != "then":
        text = re.sub(rf"(?i)^(?:{IF}) ", "", text)
    unless, waived = None, False
    if (found := _EXCEPTION.search(text)) and found.start():
        stem = around.stem.split()
        if clause := found["clause"] or found["later"]:
            unless, waived = (
                gloss_of(clause, Opening(), names),
                lead.relation in ("then", "only if"),
            )
        elif lead.relation == "kinds" or _BE.intersection([*stem[-1:], *text.split()[:2]]):
            kind = re.sub(r"^(?:those|ones?) (?:who |that )?", "", found["kind"])
            unless = gloss_of(kind, Opening(), names)
        text = text[: found.start()] if unless else text
    if lead.relation == "only if":
        text = _MUST.sub(_plain, text, count=1)
        text = (
            re.sub("^not ", "do not ", re.sub("^not be ", "are not ", text))
            if around.stem == "you"
            else text
        )
    if lead.relation == "kinds":
        return Leaf(f"x is {as_complement(text)}", unless)
    gloss = gloss_of(text, around, names)
    thing = None if "it" in names else object_of(lead.main)
    return Leaf(with_antecedent(gloss, thing) if thing else gloss, unless, waived)


def _plain(found: re.Match[str]) -> str:
    """A requirement is that something is so, and not that it must be."""
    verb = "is" if found[2] == "be" else found[2]
    return verb if not found[1] else "is not" if verb == "is" else f"do not {verb}"


def gloss_of(text: str, around: Opening, names: Collection[str]) -> str:
    """The item, with the words of the lead-in that it completes."""
    stem, first = around.stem.split(), text.partition(" ")[0].lower()
    name = subject_among(around.stem, names)
    if name and stem[0].lower() not in ("your", "their", "its", "his", "her"):
        stem = ["you", *stem[len(name.split()) :]]
    definite = not stem and (first in ("the", "your", "their", "its") or subject_among(text, names))
    if definite or (is_clause(text) and stem in ([], ["you"])) or first in PERSONAL - {"it"}:
        return said_of_x(f"{text} {around.end}".strip(), names)
    stem = stem or ["you"]
    repeats = (FUNCTION_WORDS & {first}, PREPOSITIONS - {"to", "of"}, _BE | {"have", "has"})
    if any(stem[-1] in words and first in words for words in repeats) and not analyse(text).bounds:
        stem = stem[:-1] or ["you"]
    past = tag(first) in ("VBD", "VBN") and bool(around.stem) and not around.amount
    if stem == ["you"] and not (starts_with_verb(text) or past or _is_verb_after(around, first)):
        stem.append("are")
    text = as_complement(text) if stem[-1] in _BE else text
    clause = " ".join([*stem, text, around.end]).strip()
    if stem[0] == "you" and "you" not in names:
        return said_of_x(f"they{clause[3:]}", {"they", *names})
    return said_of_x(clause, names)


def _is_verb_after(around: Opening, word: str) -> bool:
    """After "if you:", a word such as "care" can only be a verb."""
    return bool(around.stem) and not around.amount and tag(word) in ("NN", "NNS")
