"""Doubts about a check as a whole: shaky translations, and declarations that do nothing."""

from collections.abc import Iterator, Sequence

from code4logic.decide.findings import MAX_NAMED, Finding
from code4logic.english.words import series
from code4logic.logic.walk import signature
from code4logic.theory.axioms.declared import misuses
from code4logic.theory.document import Document
from code4logic.theory.links import idle_links


def overall_warnings(document: Document, findings: Sequence[Finding]) -> Iterator[str]:
    """None of these fails the check. A misspelt name in a theory file shows here."""
    yield from document.warnings
    statements = [s for s in (*document.statements, *document.added) if not s.ignored]
    doubtful = dict.fromkeys(s.place for s in statements if s.warnings and s.formula is not None)
    if doubtful:
        places = series(doubtful, most=MAX_NAMED)
        yield f"a conflict may be missed, since the formula is in doubt at {places}"
    for statement in statements:
        for doubt in misuses(statement.formula, document.vocabulary) if statement.formula else ():
            yield f"{statement.place}: {doubt}"
    yield from (f"{statement.place}: {doubt}" for statement, doubt in idle_links(document))
    ids = {finding.id for finding in findings}
    for name in document.accepted:
        if name.casefold() not in ids:
            yield f"`accept: {name}` matches no finding"
    formulas = (s.formula for s in statements if s.formula is not None)
    names = {symbol.name.casefold(): symbol.name for symbol in signature(*formulas)}
    known = set(names)
    pairs = [*document.separations, *((alias.name, alias.into) for alias in document.merges)]
    decided = {frozenset(map(str.casefold, pair)) for pair in pairs}
    for key, can in names.items() if document.english else ():
        may = names.get(f"may{key[3:]}") if key.startswith("can") else None
        if may and frozenset((key, may.casefold())) not in decided:
            yield f"{can} is not {may}: if both are permission, add `merge: {can} = {may}`"
    for alias in document.merges:
        if alias.reason is None and known.isdisjoint(map(str.casefold, (alias.name, alias.into))):
            yield f"`merge` names {alias.name} and {alias.into}, and no formula has either"
    known |= {name.casefold() for alias in document.merges for name in (alias.name, alias.into)}
    named = {"disjoint": document.disjoint, "unit": [(name,) for name, _ in document.units]}
    for key, groups in named.items():
        if missing := [name for group in groups for name in group if name.casefold() not in known]:
            unknown = series(dict.fromkeys(missing), most=MAX_NAMED)
            yield f"`{key}` names {unknown}, which no formula has"
