"""What two versions of a policy decide differently."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from code4logic.decide.asking.answer import Plain
from code4logic.decide.asking.asker import Asker, PolicySource
from code4logic.decide.asking.testing import expectation, in_sentences
from code4logic.decide.caveats import premise_doubts
from code4logic.decide.checking.loading import load_new_version, load_policy
from code4logic.decide.policy.deciding import GaveUp
from code4logic.decide.policy.differences import Versions, Witnessed
from code4logic.english.words import series
from code4logic.errors import InputError
from code4logic.logic.formula import Amount, Comparison, Formula, Number, conjoin
from code4logic.logic.quantities import amount_named
from code4logic.logic.units import FRACTION
from code4logic.logic.walk import Symbol, case_variants, signature
from code4logic.reason.evidence.results import Premise, cite
from code4logic.settings import Settings
from code4logic.theory.document import Alias, Document
from code4logic.translate.results import Translate

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Change:
    """An outcome with a case that is now decided differently, or with why that is not known."""

    outcome: str | None
    case: str | None = None
    before: Plain = None
    after: Plain = None
    question: str | None = None
    english: str | None = None
    """The case and the question in words."""
    old: tuple[Premise, ...] = ()
    """The statements responsible, in each version."""
    new: tuple[Premise, ...] = ()
    warnings: tuple[str, ...] = ()
    error: str | None = None
    unit: str | None = None

    def to_row(self) -> dict[str, Any]:
        """The row that `diff --json` prints."""
        names = ("outcome", "case", "before", "after", "question", "english", "unit", "error")
        statements = {
            "old": [*map(Premise.to_row, self.old)],
            "new": [*map(Premise.to_row, self.new)],
        }
        own = {name: getattr(self, name) for name in names}
        return own | {"statements": statements, "warnings": list(self.warnings)}


def diff(
    old: PolicySource,
    new: PolicySource,
    settings: Settings = Settings(),
    *,
    translate: Translate | None = None,
) -> list[Change]:
    """One change for each outcome that some case decides differently. Sources are as for `ask`.

    >>> (change,) = diff(["∀x (age(x) > 65 → Free(x))"], ["∀x (age(x) ≥ 65 → Free(x))"])
    >>> change.case, change.before, change.after
    ('age(a) = 65', 'no', 'yes')
    """
    first = old if isinstance(old, Document) else load_policy(old, settings, translate)
    second = new if isinstance(new, Document) else load_new_version(new, first, settings, translate)
    before = Asker(first, settings, translate)
    return list(_changes(before, Asker(_spelt_alike(second, before), settings, translate)))


def _spelt_alike(new: Document, old: Asker) -> Document:
    """With the old version's letter case, and its units where the new one declares none."""
    formulas = (s.formula for s in (*new.statements, *new.added) if s.formula is not None)
    variants = case_variants([*old.prepared.symbols, *signature(*formulas)])
    merges = (Alias(symbol.name, name) for symbol, name in variants.items() if not new.exact)
    declared = {name.casefold() for name, _ in new.declared_units}
    counted = ((s.name, old.prepared.unit_of(s)) for s in old.prepared.symbols)
    units = ((name, unit) for name, unit in counted if unit and name.casefold() not in declared)
    return replace(new, merges=(*new.merges, *merges), units=(*new.units, *units))


def _changes(old: Asker, new: Asker) -> Iterator[Change]:
    for name, asker in (("the old version", old), ("the new version", new)):
        for statement in asker.prepared.untranslated:
            yield Change(
                None, error=f"{statement.place} of {name} was not translated: {statement.error}"
            )
        for premise, why in asker.left_out:
            yield Change(None, error=f"{cite([premise])} of {name} is left out: {why}")
        if blamed := asker.contradiction():
            yield Change(None, error=f"{name} contradicts itself, whatever the case: {blamed}")
    for symbol in old.prepared.symbols:
        one, other = (asker.prepared.unit_of(symbol) for asker in (old, new))
        if one and other and one != other:
            error = f"{symbol} is counted in {one} and then in {other}: give both versions one unit"
            yield Change(None, error=error)
            return
    versions = Versions(old.decider, new.decider)
    if old.policy.marked or new.policy.marked or not versions.outcomes:
        compared = series((symbol.name for symbol in versions.outcomes), most=12)
        log.info("the outcomes compared: %s", compared or "none, so mark some with `outcome:`")
    for symbol in versions.outcomes:
        try:
            if found := versions.difference(symbol):
                yield _change(symbol, found, versions, old, new)
        except (GaveUp, InputError) as error:
            yield Change(symbol.name, error=str(error))


def _change(symbol: Symbol, found: Witnessed, versions: Versions, old: Asker, new: Asker) -> Change:
    gone, come = versions.responsible(symbol, found)
    speaker = new if new.document.vocabulary else old
    story = [in_sentences(speaker, found.case), speaker.question_for(found.question)]
    return Change(
        symbol.name,
        str(conjoin(_with_unit(fact, old) for fact in found.case)) if found.case else "",
        expectation(found.before) if symbol in old.prepared.symbols else "unknown",
        expectation(found.after) if symbol in new.prepared.symbols else "unknown",
        str(found.question),
        " ".join(filter(None, story)),
        tuple(gone),
        tuple(come),
        (*premise_doubts(old.prepared, gone), *premise_doubts(new.prepared, come)),
        unit=old.unit_of(found.question),
    )


def _with_unit(fact: Formula, old: Asker) -> Formula:
    """Asked by itself, the new version may count the same measure in another unit."""
    match fact:
        case Comparison("=", measure, Number(value) as number) if not number.exact:
            if (unit := old.unit_of(measure)) and amount_named(f"1 {unit}") and unit != FRACTION:
                return Comparison("=", measure, Amount(value, unit))
    return fact
