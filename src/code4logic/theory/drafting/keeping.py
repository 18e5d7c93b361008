"""What a model may do to the statements that were translated before, and are the user's now."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from code4logic.doubts.drafting import ChangedFormula
from code4logic.logic.formula import conjoin, conjuncts
from code4logic.program.whole import RuleLine
from code4logic.theory.document import Links, Reference, Statement
from code4logic.theory.drafting.draft import Draft, Slot, is_fixed, redirected


def as_links(slot: Slot, lines: Sequence[RuleLine]) -> list[RuleLine] | None:
    """The lines as mere links, if they only say again what the piece has."""
    rules = slot.ids()
    if not any(line.source for line in lines) and not any(s.formula for s in rules.values()):
        return []
    said = {
        formula: own
        for own, part in rules.items()
        if part.formula is not None
        for formula in (part.formula, *conjuncts(part.formula))
    }
    links = []
    for line in lines:
        if line.formula is None or line.formula not in said:
            return None
        exempts = line.exempts if rules[own := said[line.formula]].links.exempts else ()
        links.append(replace(line, id=own, exempts=exempts, required_for=None))
    return links


def without_kept(draft: Draft, slot: Slot, given: Links, had: Links) -> Links:
    """With no new link between two rules that were there, since the user may have deleted it."""
    there = {own for name in had.references for own in draft.meant(name)}

    def allowed(names: Iterable[Reference]) -> Iterator[Reference]:
        for name in names:
            other = draft.slot_of(str(name))
            if not other or other.id not in draft.kept or there.issuperset(draft.meant(name)):
                yield name

    return redirected(Statement("", links=given), allowed).links if slot.id in draft.kept else given


def with_kept_links(draft: Draft, slot: Slot, old: dict[str, Statement]) -> dict[str, Statement]:
    """The rules of a piece that the model has written anew, though its sentence is the same.

    Each that has changed says so, and one that takes another's place has that one's links.
    """
    parts, formulas = dict(slot.parts), draft.kept.get(slot.id)
    for letter, part in slot.parts.items() if formulas else ():
        if part is (was := old.get(letter)) or part.formula is None or is_fixed(part):
            continue
        if was and old.keys() == parts.keys() and not (was.links.exempts or part.links.exempts):
            links = without_kept(draft, slot, part.links, was.links)
            part = replace(part, links=union(links, replace(was.links, role=None)))
        if formulas and part.formula not in formulas:
            part = replace(part, doubts=(*part.doubts, ChangedFormula.about(conjoin(formulas))))
        parts[letter] = part
    return parts


def union(one: Links, other: Links) -> Links:
    otherwise = (*(one.otherwise or ()), *(other.otherwise or ()))
    return Links(
        (*one.overrides, *other.overrides),
        (*one.exempts, *other.exempts),
        None if one.otherwise is None and other.otherwise is None else otherwise,
        one.role or other.role,
    )
