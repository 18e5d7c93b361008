"""What the checks and the solver have to say about a draft."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from code4logic.doubts import theory as of_theory
from code4logic.doubts.base import Doubt
from code4logic.doubts.drafting import LostLink, NoVariable, UndefinedSymbol, Unusable
from code4logic.doubts.sentence import AlwaysTrue, ShiftedBound
from code4logic.errors import InputError
from code4logic.logic.conditionals import conditionals
from code4logic.logic.formula import Constant, Not
from code4logic.logic.names import OPERATION_NAMES
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import Symbol, signature, symbol_of, walk
from code4logic.program.whole import ID
from code4logic.reason.reasoner import compile_theory
from code4logic.settings import Settings
from code4logic.theory.document import Document, Links, Statement
from code4logic.theory.drafting.applying import Objection
from code4logic.theory.drafting.draft import Draft
from code4logic.theory.preparing import Prepared, prepare
from code4logic.theory.translating import is_pending

Critic: TypeAlias = Callable[[Document, Settings], Iterable[Objection]]
"""Finds more faults, in a document whose statements have their ids as their names."""

_MENDABLE = (
    *(of_theory.InconvertibleUnits, of_theory.UnlikeUnits, of_theory.UnfitRole),
    *(of_theory.UndeclaredArity, of_theory.UnlistedValue, of_theory.WrongSort, ShiftedBound),
)
"""Those that go back to the model, beside the grave ones."""
_OF_NAMES = (UndefinedSymbol, NoVariable)


def untangled(draft: Draft, settings: Settings) -> Prepared:
    """The draft for the solver. Links that form a cycle are taken out of it, with a doubt."""
    while True:
        try:
            return prepare(draft.working(), settings)
        except InputError as error:
            named = (draft.slots.get(own) for own, _ in ID.findall(str(error)))
            slots = [s for s in named if s and any(p.links.ranks for p in s.parts.values())]
            if not slots:
                raise
            slot = max(slots, key=lambda slot: slot.fresh)
            for letter, part in slot.parts.items():
                doubts = (*part.doubts, LostLink.about("the rules would give way in a cycle"))
                links = Links(role=part.links.role)
                ignored = part.ignored or bool(part.links.exempts)  # a condition is no fact
                slot.parts[letter] = replace(part, links=links, doubts=doubts, ignored=ignored)


def objections(draft: Draft, settings: Settings, critic: Critic | None) -> list[Objection]:
    """Without those about what the model has not touched, or has called the text's own fault."""
    prepared = untangled(draft, settings)
    found = [*_of_statements(draft, prepared), *_of_outcomes(prepared)]
    if prepared.premises:
        theory = compile_theory(prepared.premises, settings)
        found += [Objection((p.rule,), why) for p, why in theory.rejected if p.rule]
        if (judgement := theory.consistency()).verdict == "inconsistent":
            ids = tuple(premise.rule for premise in judgement.used if premise.rule)
            found.append(Objection(ids, "these cannot all be true", conflict=True))
        elif critic:
            found += critic(prepared.document, settings)

    def stands(objection: Objection) -> bool:
        ids = draft.pieces_of(objection.ids)
        if objection.conflict and any(group <= ids for group in draft.conflicts if group):
            return False
        return not objection.ids or any(draft.slots[i].fresh or draft.slots[i].pending for i in ids)

    return list(dict.fromkeys(filter(stands, found)))


def lasting_doubts(draft: Draft, settings: Settings) -> dict[str, list[Doubt]]:
    """By id, what is still wrong with the model's rules as they stand among the others."""
    return {
        own: [
            *(doubt for doubt in doubts if isinstance(doubt, (*_MENDABLE, *_OF_NAMES))),
            *[Unusable.about(error)] * bool(error),
        ]
        for own, part, doubts, error in _inspected(draft, untangled(draft, settings))
        if (slot := draft.slot_of(own)) and slot.fresh
    }


def _inspected(
    draft: Draft, prepared: Prepared
) -> Iterator[tuple[str, Statement, tuple[Doubt, ...], str | None]]:
    """Each rule and claim, with its doubts and any reason why the solver cannot have it."""
    claims = [replace(claim, rule=own) for own, claim in draft.statements("c")]
    whole = prepared.extend(claims, search=False)
    doubts = {premise.rule: found for premise, found in whole.doubts.items()}
    errors = {premise.rule: premise.error for premise in whole.premises}
    for own, part in draft.statements("sac"):
        yield own, part, (*doubts.get(own, part.doubts), *_of_names(draft, part)), errors.get(own)


def _of_statements(draft: Draft, prepared: Prepared) -> Iterator[Objection]:
    for own, part, doubts, error in _inspected(draft, prepared):
        if is_pending(part):
            yield Objection((own,), "it has no line yet")
        elif part.failure == "outside vocabulary" and part.code:
            yield Objection((own,), str(part.error))
        elif error:
            yield Objection((own,), error)
        for doubt in doubts:
            grave = doubt.grave and not isinstance(doubt, AlwaysTrue | of_theory.DoubtfulLimit)
            if grave or isinstance(doubt, (*_MENDABLE, *_OF_NAMES)):
                yield Objection((own,), str(doubt))


def _of_names(draft: Draft, statement: Statement) -> Iterator[Doubt]:
    """A symbol with no gloss may be a slip for one that has. Only a thing's name needs none."""
    if (formula := statement.formula) is None:
        return
    vocabulary, symbols = draft.base.vocabulary, signature(formula)
    entries = [entry for symbol in symbols if (entry := vocabulary.by_symbol.get(symbol))]
    new = [s for s in symbols if s not in vocabulary.by_symbol and s not in draft.known]
    sorts = Sorts([formula], Sorts(entry.sample for entry in entries)) if new else Sorts([])
    for symbol in new:
        if symbol.kind == "constant" and sorts.result(symbol) == "thing":
            if _is_meant_for_all(symbol, statement, draft):
                yield NoVariable.about(symbol)
        elif symbol.name not in OPERATION_NAMES:
            yield UndefinedSymbol.about(symbol)


def _is_meant_for_all(name: Symbol, statement: Statement, draft: Draft) -> bool:
    """It is a gloss's parameter, or a letter that the sentence lacks, in an argument's place."""
    vocabulary = draft.base.vocabulary
    holders = [
        vocabulary.by_symbol.get(symbol)
        for node in (walk(statement.formula) if statement.formula else ())
        if Constant(name.name) in getattr(node, "arguments", ()) and (symbol := symbol_of(node))
    ]
    if not holders or name.name in vocabulary.values:
        return False
    said = re.findall(r"[a-z]+", statement.text.lower())
    letter = bool(re.fullmatch("[A-Za-z]", name.name)) and name.name.lower() not in said
    ruling = bool(draft.base.outcomes) and letter
    return ruling or any(name.name in entry.parameters for entry in holders if entry)


def _of_outcomes(prepared: Prepared) -> Iterator[Objection]:
    granted, blocked = set(prepared.requirements.values()), {}
    for premise in prepared.sources:
        for part in conditionals(premise.formula, prepared.requirements.get(premise)):
            if not isinstance(part.conclusion, Not):
                granted.update(signature(part.conclusion))
            elif part.conditions and premise.rule and premise not in prepared.requirements:
                blocked[symbol_of(part.conclusion.body)] = premise.rule
    for outcome in prepared.outcomes:
        if outcome in blocked and outcome not in granted:
            text = f"{outcome.name} has only blocks, so it never holds: use require, or add a grant"
            yield Objection((blocked[outcome],), text)
