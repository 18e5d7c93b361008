"""A list as a tree of clauses about one individual, `x`, and what its lead-in makes of them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from code4logic.doubts.base import Doubt
from code4logic.doubts.layout import GuessedJoin, OpenList, UnmarkedChoice, UnmarkedList
from code4logic.english.cues import IF, Cue
from code4logic.english.glossing import as_complement, said_of_x
from code4logic.english.lead_ins import LeadIn, lead_in
from code4logic.english.list_words import Amount, Opening, bare, joint, opening
from code4logic.english.sentence import analyse
from code4logic.english.subjects import (
    PERSONAL,
    is_clause,
    is_name,
    names_for,
    opened,
    starts_with_verb,
    subject_among,
    subject_end,
    uncapitalised,
    without_concession,
)
from code4logic.english.word_classes import tag
from code4logic.english.words import COPULAS, FUNCTION_WORDS, PREPOSITIONS
from code4logic.ingest.outline import OutlineItem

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


@dataclass(frozen=True, slots=True)
class ItemGroup:
    amount: Amount
    parts: tuple["Leaf | ItemGroup", ...]
    unmarked: bool = False
    """The list does not say "all" or "any", so `amount` is a guess."""

    @property
    def groups(self) -> Iterator["ItemGroup"]:
        yield self
        for part in self.parts:
            yield from part.groups if isinstance(part, ItemGroup) else ()


@dataclass(frozen=True, slots=True)
class ListTree:
    lead: LeadIn
    items: ItemGroup
    subject: str
    """How the lead-in speaks of x."""
    names: frozenset[str]
    """All the ways in which the list may speak of x."""
    given: Leaf | None = None

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        guesses = (group.amount for group in self.items.groups if group.unmarked)
        found: list[Doubt] = [UnmarkedList() if a == "all" else UnmarkedChoice() for a in guesses]
        found += [GuessedJoin()] if self.lead.guessed else []
        found += [OpenList()] if self.lead.open else []
        return tuple(dict.fromkeys(found))

    @property
    def splitting(self) -> Amount | None:
        """The amount under which each item makes a rule by itself."""
        splits: dict[str, Amount] = {"if": "any", "kinds": "any", "only if": "all", "then": "all"}
        return splits.get(self.lead.relation)


def list_tree(sentence: OutlineItem) -> ListTree | None:
    """None if it has no list, or only introduces items that each stand alone."""
    items = sentence.items
    lead = (
        lead_in(sentence.text, sentence.tail, [_sample(item) for item in items]) if items else None
    )
    if lead is None:
        return None
    if lead.relation == "then" and len(items) == 1 and items[0].items:
        (item,) = items  # it may add a condition, so the two are read as one lead-in
        own_subject = lead.subject if is_clause(lead.opening.stem) else ""
        start = f"{lead.main.removesuffix(own_subject)} {lead.opening.stem}"
        words = f"{start} {uncapitalised(item.text)}"
        return list_tree(
            OutlineItem(item.line, " ".join(words.split()), item.items, tail=item.tail)
        )
    subject, names = _subject(lead, items)
    own = lead.opening
    if lead.relation == "then" and own.stem and not is_clause(own.stem):
        forbids = lead.subject.lower().startswith(("no ", "nobody"))
        stem = re.sub("^(?:must|shall)", "may", own.stem) if forbids else own.stem
        own = replace(own, stem=f"{subject} {stem}")
    given = _leaf(own.given, Opening(), lead, names) if own.given else None
    return ListTree(lead, _group(items, own, lead, names, None), subject, names, given)


def _sample(item: OutlineItem) -> str:
    """An item, or the first under it where it has no words but "either:" or the like."""
    own = opening(item.text)
    return _sample(item.items[0]) if item.items and not (own.stem or own.given) else item.text


def _subject(lead: LeadIn, items: list[OutlineItem]) -> tuple[str, frozenset[str]]:
    if lead.relation == "kinds" or lead.relative:
        before, after = lead.relative or ("things that", "things")
        words = before.split()[:-1]
        return "they", names_for(" ".join(words if after else words[-1:])) | {"it", "they"}
    main = lead.main.rpartition(", ")[2] or re.sub(r"^\w+ |,$", "", lead.main)
    subject = lead.subject or (main[: subject_end(main)].strip() if not lead.guessed else "")
    stem = opened(lead.opening.stem) if lead.relation != "then" else ""
    names = names_for(subject)
    usual = min(names) if len(names) == 1 else "it" if "it" in names else "they"
    usual = subject if is_name(subject) else usual
    if lead.relation == "only if" and lead.subject:
        return usual, names | {"you"}
    said = [opened(text) for text in (lead.opening.given, stem, *map(_sample, items))]
    if not subject_among(said[1], names) and any(subject_among(text, ["you"]) for text in said):
        return "you", frozenset(["you"])
    if lead.relation == "then" and lead.opening.stem:
        return usual, names
    return next(filter(None, (subject_among(text, names) for text in said)), usual), names


def _group(
    items: list[OutlineItem],
    around: Opening,
    lead: LeadIn,
    names: frozenset[str],
    outer: Amount | None,
) -> ItemGroup:
    amount = around.amount or joint([item.inline() for item in items])
    stem = analyse(around.stem)
    unmarked = amount is None and len(items) > 1 and not _goes_without_saying(lead, around)
    permits = lead.relation == "then" and not {"may", "can"}.isdisjoint(stem.lower)
    if (
        "not" in stem.lower[:4]
        or "never" in stem.lower[:4]
        or (lead.relation == "then" and analyse(lead.main).lower[:1] == ("no",))
    ):
        amount, unmarked = "any" if around.amount == "all" else "all", False
    elif permits and amount in (None, "any") and around.stem:
        amount = "all"
    amount = amount or _likelier(lead, around, outer)
    parts: list[Leaf | ItemGroup] = []
    for item in items:
        if not item.items:
            parts.append(_leaf(item.text, around, lead, names))
            continue
        own = opening(uncapitalised(re.sub(r"(?i)^(?:and|or) ", "", item.text)))
        alone = is_clause(own.stem) or own.stem in names or own.given
        words = own.stem if alone else f"{around.stem} {own.stem}".strip()
        end = " ".join(filter(None, [own.end, bare(item.tail), around.end]))
        inner = _group(item.items, Opening(words, end, own.amount), lead, names, amount)
        beside = (_leaf(own.given, around, lead, names),) if own.given else ()
        parts.append(ItemGroup("all", (*beside, inner)) if beside else inner)
    return ItemGroup(amount, tuple(parts), unmarked)


def _goes_without_saying(lead: LeadIn, around: Opening) -> bool:
    """Each duty holds, and each thing that one must do to qualify. What one must be may be one."""
    if lead.relation == "only if":
        return len(around.stem.split()) < 2 and not lead.opening.given
    return lead.relation == "then" or lead.open


def _likelier(lead: LeadIn, around: Opening, outer: Amount | None) -> Amount:
    """Any one ground loses a right or brings a duty. Items that end one phrase are alternatives."""
    if lead.relation == "then" or (lead.relation == "only if" and len(around.stem.split()) < 2):
        return "all"
    main = analyse(lead.main)
    if len(around.stem.split()) > 1 or lead.open or outer == "all":
        return "any"
    if outer or lead.relation == "only if":
        return "all"
    if lead.relation == "unless":
        return "any"
    return "any" if main.negations or main.has(Cue.NEED) else "all"


def _leaf(text: str, around: Opening, lead: LeadIn, names: Collection[str]) -> Leaf:
    text = uncapitalised(without_concession(opened(bare(text))))
    if lead.relation != "then":
        text = re.sub(rf"(?i)^(?:{IF}) ", "", text)
    unless, waived = None, False
    if (found := _EXCEPTION.search(text)) and found.start():
        stem = around.stem.split()
        if clause := found["clause"] or found["later"]:
            unless, waived = _gloss(clause, Opening(), names), lead.relation in ("then", "only if")
        elif lead.relation == "kinds" or _BE.intersection([*stem[-1:], *text.split()[:2]]):
            kind = re.sub(r"^(?:those|ones?) (?:who |that )?", "", found["kind"])
            unless = _gloss(kind, Opening(), names)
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
    return Leaf(_gloss(text, around, names), unless, waived)


def _plain(found: re.Match[str]) -> str:
    """A requirement is that something is so, and not that it must be."""
    verb = "is" if found[2] == "be" else found[2]
    return verb if not found[1] else "is not" if verb == "is" else f"do not {verb}"


def _gloss(text: str, around: Opening, names: Collection[str]) -> str:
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
