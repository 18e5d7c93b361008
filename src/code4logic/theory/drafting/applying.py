"""A program's lines, taken into a draft."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace

from code4logic.doubts.drafting import Background, ConflictInText, KeptRule, LostLink, NoRule
from code4logic.doubts.sentence import AlwaysTrue
from code4logic.logic.conditionals import conditionals
from code4logic.logic.formula import Not
from code4logic.logic.walk import signature
from code4logic.program.whole import Program, RuleLine
from code4logic.theory.document import Links, Role, Statement
from code4logic.theory.drafting.defining import defined, in_declared_units
from code4logic.theory.drafting.draft import ASSUMED, LETTERS, Draft, Slot, is_fixed, unwritten
from code4logic.theory.drafting.keeping import as_links, union, with_kept_links, without_kept
from code4logic.theory.drafting.wording import word_doubts
from code4logic.theory.requirements import required_outcome, stated_role
from code4logic.theory.symbols import doubting_outside
from code4logic.theory.translating import is_pending
from code4logic.translate.results import Failure


@dataclass(frozen=True, slots=True)
class Objection:
    """Something to tell the model about its program."""

    ids: tuple[str, ...]
    text: str
    conflict: bool = False
    """The statements cannot hold together, which may be the text's own fault."""
    final: bool = False
    """Nothing that the model could reply would help, so it is worth no call."""


_UNSEEN = "your new line for it came without its text, and is not used: give it again if it is due"
_OWNERS = "it and the rules that you link it to are unchanged, so their links stay as they were"


def apply(
    draft: Draft,
    program: Program,
    shown: Container[str] | None = None,
    *,
    repair: bool = False,
    correction: bool = False,
) -> list[Objection]:
    """Gives what could not be taken in.

    Only the pieces whose text was `shown` get other formulas, and a `repair` cannot drop a rule.
    A `correction` is the user's wish: it may change anything, and that counts as the user's.
    """
    found, links = list[Objection](), list(program.links)
    draft.languages += [name for name in program.languages if name.lower() not in ("english", "en")]
    faults = [*program.faults, *defined(draft, program, correction)]
    lines: dict[str, list[RuleLine]] = {}
    unable = (RuleLine(own, "", error=why) for own, why in program.unable.items())
    for line in (*(RuleLine(own, "") for own in program.skipped), *unable, *program.rules):
        name = line.piece
        if name[0] == "a" and name not in draft.slots and line.source:
            draft.slots[name] = Slot(name, _background(draft))
        if name in draft.slots and name[0] != "g":
            lines.setdefault(name, []).append(line)
        else:
            faults.append(f"there is no {name}")
    for name, own in lines.items():
        slot, old = draft.slots[name], draft.slots[name].parts
        unseen = shown is not None and name not in shown and name[0] != "a"
        if correction:
            _rewrite(draft, slot, own, repair, correction)
        elif (unseen or name in draft.kept) and (same := as_links(slot, own)) is not None:
            links += same
        elif unseen:
            changeable = not (slot.pending or all(map(is_fixed, old.values())))
            found += [Objection((name,), _UNSEEN)] * changeable
        else:
            _rewrite(draft, slot, own, repair, correction)
            slot.parts = with_kept_links(draft, slot, old)
    for line in links:
        faults += [] if draft.meant(line.id) else [f"there is no {line.id}"]
        for slot, letter in _parts(draft, line.id):
            part, given = slot.parts[letter], _links(line)
            allowed = given if correction else without_kept(draft, slot, given, part.links)
            found += [Objection((slot.id,), _OWNERS, final=True)] * (allowed != given)
            slot.parts[letter] = replace(part, links=union(part.links, allowed))
    for ids, why in program.conflicts.items():
        draft.conflicts.append(draft.pieces_of(ids))
        for slot, letter in (pair for own in ids for pair in _parts(draft, own)):
            part = slot.parts[letter]
            slot.parts[letter] = replace(part, doubts=(*part.doubts, ConflictInText.about(why)))
    broken = (Objection((r.id,), r.error) for r in program.rules if r.error)
    return [*(Objection((), fault) for fault in faults), *broken, *found]


def _parts(draft: Draft, name: str) -> Iterator[tuple[Slot, str]]:
    if slot := draft.slot_of(name):
        letters = dict(zip(slot.ids(), slot.parts, strict=True))
        yield from ((slot, letters[own]) for own in draft.meant(name))


def _background(draft: Draft) -> Statement:
    taken = {getattr(slot.piece, "rule", None) for slot in draft.slots.values()}
    names = (f"{ASSUMED} {n}" for n in range(1, len(taken) + 2))
    return Statement("", english=False, rule=next(name for name in names if name not in taken))


def _rewrite(
    draft: Draft, slot: Slot, lines: list[RuleLine], repair: bool, correction: bool
) -> None:
    """Lines with the piece's own id replace all of its rules, and one with a letter only that."""
    old, written = slot.parts, [line for line in lines if line.source]
    fixed = {letter: part for letter, part in old.items() if is_fixed(part) and not correction}
    had = {letter for letter, part in old.items() if part.formula is not None}
    if (fixed == old and (old or not written)) or (had and any(line.error for line in written)):
        return
    plain = [line for line in written or lines if line.id == slot.id]
    new = {line.id.removeprefix(slot.id): line for line in lines if line.id != slot.id}
    free = (letter for letter in LETTERS if letter not in new and letter not in fixed)
    new |= dict(zip(free, plain, strict=False))
    parts = {letter: part for letter, part in old.items() if not (plain or is_pending(part))}
    parts |= {k: _statement(draft, slot, line, old.get(k), correction) for k, line in new.items()}
    if repair and slot.id[0] != "a":
        for letter in had:
            gone = parts[letter].formula is None if letter in parts else not written
            if gone and not any(isinstance(d, AlwaysTrue) for d in old[letter].doubts):
                parts[letter] = replace(old[letter], doubts=(*old[letter].doubts, KeptRule()))
    parts = dict(sorted((parts | fixed).items()))
    if slot.id[0] == "a":
        slot.parts = {letter: part for letter, part in parts.items() if part.formula is not None}
    else:
        used = {letter: p for letter, p in parts.items() if not p.ignored or letter in fixed}
        slot.parts = used or dict(list(parts.items())[:1])
    slot.fresh = True
    if not correction:
        slot.parts = word_doubts(slot.parts, draft.base.vocabulary, english=not draft.languages)


def _statement(
    draft: Draft, slot: Slot, line: RuleLine, was: Statement | None, correction: bool
) -> Statement:
    like = was or slot.piece
    bare = unwritten(like) if isinstance(like, Statement) else Statement(like.text, like.line)
    bare = replace(bare, code=line.source or None)
    if line.formula is None:
        if line.error is None and slot.id[0] != "c":
            return replace(bare, ignored=True, doubts=() if correction else (NoRule(),))
        fixed = draft.base.vocabulary.fixed and not line.source
        failure: Failure = "outside vocabulary" if fixed else "bad reply"
        error = line.error or "the text states nothing that could be true or false"
        return replace(bare, error=error, failure=failure if line.error else "no statement")
    links = _links(line) if slot.id[0] == "s" else Links()
    lost = [own for own in links.references if not draft.slot_of(str(own))]
    statement = replace(
        bare,
        text=" ".join(line.english.split()) if slot.id[0] == "a" and line.english else bare.text,
        formula=line.formula,
        links=union(was.links, links) if was and is_pending(was) else links,
        doubts=(
            *[Background()] * (slot.id[0] == "a"),
            *(LostLink.about(f"there is no {own}") for own in lost),
        ),
        corrected=correction,
    )
    if outside := _outside(draft, statement, claim=slot.id[0] == "c"):
        return replace(bare, error=outside, failure="outside vocabulary")
    return _with_role(in_declared_units(statement, draft.base.vocabulary), draft)


def _outside(draft: Draft, statement: Statement, claim: bool) -> str | None:
    """A claim may name individuals that a fixed vocabulary lacks."""
    vocabulary = draft.base.vocabulary
    if claim:
        entries = (e for e in vocabulary.entries if e.symbol.kind != "constant" or e.unit)
        vocabulary = replace(vocabulary, entries=tuple(entries))
    alone = replace(draft.base, statements=(replace(statement, doubts=()),), vocabulary=vocabulary)
    return next(iter(doubting_outside(alone).statements[0].warnings), None)


def _with_role(statement: Statement, draft: Draft) -> Statement:
    """What the model wrote as a plain rule is not taken for a requirement from its shape alone."""
    if statement.links.role or statement.links.exempts or not statement.formula:
        return statement
    outcomes = [s for s in signature(statement.formula) if s.name in draft.base.outcomes]
    stated, parts = stated_role(statement), conditionals(statement.formula)
    if not outcomes or (stated and stated.outcome in draft.base.outcomes):
        return statement
    if not required_outcome(parts, stated, outcomes):
        return statement
    role = Role("block" if all(isinstance(part.conclusion, Not) for part in parts) else "grant")
    return replace(statement, links=replace(statement.links, role=role))


def _links(line: RuleLine) -> Links:
    role = Role("requirement", line.required_for) if line.required_for else None
    return Links(line.overrides, line.exempts, line.otherwise, role)
