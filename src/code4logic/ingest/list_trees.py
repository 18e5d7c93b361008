"""A list as a tree of clauses about one individual, `x`, and what its lead-in makes of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from code4logic.doubts.base import Doubt
from code4logic.doubts.layout import GuessedJoin, OpenList, UnmarkedChoice, UnmarkedList
from code4logic.doubts.structure import MixedList
from code4logic.english.cues import Cue
from code4logic.english.lead_ins import LeadIn, further_need, lead_in
from code4logic.english.list_words import Amount, Opening, bare, counted, joints, opening
from code4logic.english.sentence import analyse
from code4logic.english.subjects import (
    PERSONAL,
    is_clause,
    is_name,
    names_for,
    opened,
    subject_among,
    subject_end,
    uncapitalised,
)
from code4logic.ingest.list_items import Leaf, gloss_of, leaf_of
from code4logic.ingest.outline import OutlineItem


@dataclass(frozen=True, slots=True)
class ItemGroup:
    amount: Amount
    parts: tuple["Leaf | ItemGroup", ...]
    unmarked: bool = False
    """The list does not say "all" or "any", so `amount` is a guess."""
    other: "ItemGroup | None" = None
    """Its other reading, where that groups the same items in another way."""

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
    proviso: Leaf | None = None

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        found: list[Doubt] = [
            MixedList() if g.other else UnmarkedList() if g.amount == "all" else UnmarkedChoice()
            for g in self.items.groups
            if g.unmarked
        ]
        found += [GuessedJoin()] if self.lead.guessed or self.lead.unsure else []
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
    given = leaf_of(own.given, Opening(), lead, names) if own.given else None
    proviso = Leaf(gloss_of(lead.proviso, Opening(), names)) if lead.proviso else None
    return ListTree(lead, _group(items, own, lead, names, None), subject, names, given, proviso)


def requirement_tree(sentence: OutlineItem, earlier: str) -> ListTree | None:
    """For "You must also …", where that adds to what the `earlier` rule asks of the same people.

    A sentence with no list does so only if it says what they must be or have.
    """
    who, what = further_need(sentence.text) or ("", "")
    if not who or not (who.lower() in PERSONAL - {"we"} or who.lower() in earlier.lower()):
        return None
    if not sentence.items:
        if not re.match(r"(?:not )?(?:be|have|hold|live)\b", what):
            return None
        sentence, what = replace(sentence, items=[OutlineItem(sentence.line, what)]), ""
    tree = list_tree(replace(sentence, text=f"To qualify, {uncapitalised(who)} must {what}:"))
    return tree and replace(tree, lead=replace(tree.lead, main=""))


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
    if re.fullmatch(r"(?i)(?:an?|any) [\w-]+", stem):  # "If a member:" says who is meant
        same = names & names_for(stem) - PERSONAL
        return usual if same else stem.lower(), names_for(stem) | (names if same else frozenset())
    if "we" in names and re.search(r"(?i)\byour?\b", lead.main):
        return "you", frozenset(["you"])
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
    said = around.amount and counted(around.amount, len(items))
    between = joints([item.inline() for item in items])
    mixed = not said and {"all", "any"} <= set(between)
    amount = said or (None if mixed else next(filter(None, between), None))
    stem = analyse(around.stem)
    unmarked = amount is None and len(items) > 1 and not _goes_without_saying(lead, around)
    permits = lead.relation == "then" and not {"may", "can"}.isdisjoint(stem.lower)
    denied = not {"not", "never"}.isdisjoint(stem.lower[:4]) and "because" not in stem.lower
    if denied or (lead.relation == "then" and analyse(lead.main).lower[:1] == ("no",)):
        condition = lead.relation in ("if", "unless")
        unmarked = condition and said is None and amount != "any" and len(items) > 1
        amount = "any" if said == "all" or (condition and amount == "all") else "all"
    elif permits and amount in (None, "any") and around.stem:
        amount = "all"
    amount = amount or _likelier(lead, around, outer)
    parts: list[Leaf | ItemGroup] = []
    for item in items:
        if not item.items:
            parts.append(leaf_of(item.text, around, lead, names))
            continue
        own = opening(uncapitalised(re.sub(r"(?i)^(?:and|or) ", "", item.text)))
        alone = is_clause(own.stem) or own.stem in names or own.given
        words = own.stem if alone else f"{around.stem} {own.stem}".strip()
        end = " ".join(filter(None, [own.end, bare(item.tail), around.end]))
        inner = _group(item.items, Opening(words, end, own.amount), lead, names, amount)
        beside = (leaf_of(own.given, around, lead, names),) if own.given else ()
        parts.append(
            ItemGroup("any" if own.instead else "all", (*beside, inner)) if beside else inner
        )
    if mixed and unmarked:
        return replace(_runs(parts, between, "all"), other=_runs(parts, between, "any"))
    return ItemGroup(amount, tuple(parts), unmarked)


def _runs(parts: list[Leaf | ItemGroup], between: list[Amount | None], loose: Amount) -> ItemGroup:
    """For items with both "and" and "or" between them, where the `loose` word binds last."""
    runs = [[parts[0]]]
    for part, word in zip(parts[1:], between, strict=True):
        runs += [[]] if word in (loose, None) else []
        runs[-1].append(part)
    tight: Amount = "any" if loose == "all" else "all"
    return ItemGroup(loose, tuple(ItemGroup(tight, tuple(run)) for run in runs), unmarked=True)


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
