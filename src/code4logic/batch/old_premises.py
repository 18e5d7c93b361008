"""Whether a journal of release 0.1 is about these premises.

It knows them by a checksum of their text as a theory file of version 1, with its read-backs.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal

from code4logic.doubts.base import worded
from code4logic.doubts.notation import ProverNotation
from code4logic.english.readback.clauses import to_english
from code4logic.ingest.pieces import Skipped
from code4logic.settings import Settings
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.file.format import digest, flat
from code4logic.theory.file.writing import declarations, units_text
from code4logic.theory.formula_text import is_plainly_formula, uncommented
from code4logic.theory.preparing import prepare
from code4logic.theory.units import units_of

_HEAD = """\
code4logic theory 1
# Edit a formula, or write `ignore` under a statement. Translating again keeps your changes.
# You can also add lines like these, without the #:
#   merge: physician = doctor      separate: bank, shore      disjoint: Gold, Silver
#   unit: weight in kg             accept: FINDING-ID         assume: FORMULA"""
_GONE = "# The text no longer has these statements, so they are not used."


def compared(document: Document, checksum: str) -> Literal["same", "other", "unknown"]:
    """Unknown where a read-back of that release may be all that differs."""
    linked = any(statement.links or statement.handwritten for statement in document.statements)
    if document.chosen_vocabulary or linked:
        return "other"
    stored = _text(document)
    fresh = replace(
        document,
        units=document.declared_units,
        statements=tuple(map(_unless_stale, document.statements)),
        orphans=tuple(map(_unless_stale, document.orphans)),
    )
    texts = {stored, _text(fresh)}
    if checksum in (hashlib.sha256(ascii(text).encode()).hexdigest() for text in texts):
        return "same"
    read = [s.version_1_reads for s in (*document.statements, *document.orphans) if s.formula]
    return "other" if len(texts) == 1 and all(read) else "unknown"


def has_cited(document: Document, settings: Settings, rows: Iterable[tuple[Any, Any]]) -> bool:
    """Whether it has each premise that a row cites, other than those of the row's own problem."""
    present = [premise.to_row() for premise in prepare(document, settings).premises]
    known = {(row["line"], row["text"], row["formula"]) for row in present}
    for problem, row in rows:
        own = _facts(problem)
        for cited in row["premises"]:
            line, text = cited["line"], cited["text"]
            if cited["axiom"] or (line, text, cited["formula"]) in known or flat(text) in own:
                continue
            # A sentence of the problem's own has a line only where the document has no statements.
            if (line and document.statements) or is_plainly_formula(text, settings.notation):
                return False
    return True


def _facts(problem: dict[str, Any]) -> set[str]:
    facts = problem.get("premises", problem.get("premise")) or ""
    texts = map(str, facts) if isinstance(facts, list) else str(facts).splitlines()
    return {flat(form) for text in texts for form in (text, uncommented(text))}


def _unless_stale(statement: Statement) -> Statement:
    """Under a formula that its user wrote, the file may have the read-back of an earlier one."""
    return replace(statement, version_1_reads=None) if statement.corrected else statement


def _text(document: Document) -> str:
    source = [f"source: {flat(document.source)} ({document.digest})"] if document.source else []
    blocks = [[_HEAD, *source], list(declarations(document))]
    pieces: list[Piece] = [*document.statements, *document.skipped]
    for piece in sorted(pieces, key=lambda piece: piece.line or 0):
        place = f"{f' {piece.line}' if piece.line else ''}: {flat(piece.text)}"
        if isinstance(piece, Skipped):
            blocks.append([piece.reason + place])
        else:
            blocks.append([f"line{place}", *_fields(piece)])
    if document.orphans:
        blocks += [[_GONE], *([f"gone: {flat(s.text)}", *_fields(s)] for s in document.orphans)]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _fields(statement: Statement) -> Iterator[str]:
    if (formula := statement.formula) is not None:
        yield f"  formula: {formula}"
        yield f"  reads:   {flat(statement.version_1_reads or to_english(formula))}"
        if units := units_of(statement):
            yield f"  units:   {flat(units_text(units))}"
        yield from (f"  or:      {reading}" for reading in statement.readings)
    doubts = (doubt for doubt in statement.doubts if not isinstance(doubt, ProverNotation))
    yield from (f"  warning: {flat(warning)}" for warning in worded(doubts))
    if statement.error:
        yield f"  error:   [{statement.failure or 'bad reply'}] {flat(statement.error)}"
    if formula is not None:
        mark = "corrected" if statement.corrected else digest(str(formula))
        yield f"  model:   {mark if statement.english else 'none'}"
    if statement.ignored:
        yield "  ignore"
