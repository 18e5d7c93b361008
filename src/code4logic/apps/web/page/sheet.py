"""A document as the page shows it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from pydantic import model_validator
from starlette.exceptions import HTTPException

from code4logic.apps.web import recent
from code4logic.apps.web.limits import load_theory
from code4logic.apps.web.schema import Options
from code4logic.doubts.base import Doubt
from code4logic.doubts.drafting import Background, NoVariable
from code4logic.doubts.drawing import RivalReading
from code4logic.doubts.theory import FoundLink
from code4logic.english.readback.phrases import words_of
from code4logic.errors import InputError, ParseError
from code4logic.formats.vocabulary import entry_line
from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import Formula
from code4logic.logic.syntax.parser import parse
from code4logic.logic.vocabulary import Entry
from code4logic.logic.walk import signature
from code4logic.settings import Settings
from code4logic.theory.document import Alias, Document, Statement
from code4logic.theory.drafting.draft import is_assumed
from code4logic.theory.file.writing import declarations
from code4logic.theory.links import LINK_KEYS, RuleDirectory
from code4logic.theory.reading_back import read_back
from code4logic.theory.requirements import role_of
from code4logic.theory.updating import theory_text

Sheet = dict[str, Any]

WAITING = "its turn has not come yet"
"""The error of a statement that the model has not seen. Any reader takes it as untranslated."""

_DECLARATION = re.compile(r"(?!merge: automatic$)(?:merge|separate|disjoint|accept|assume): ")


class TheoryRequest(Options):
    theory: str = ""
    digest: str | None = None
    """In the place of a theory that the server may still have. If it has not, the page sends it."""

    @model_validator(mode="after")
    def _recalled(self) -> Self:
        if self.digest is not None:
            if (theory := recent.text_of(self.digest)) is None:
                raise HTTPException(410, "the server no longer has this theory")
            self.theory = theory
        return self


def sheet(document: Document, stored: str, settings: Settings) -> Sheet:
    """As its file reads, so that a reload changes nothing. `stored` is the file that it was."""
    theory = theory_text(document, stored)
    document = load_theory(theory, settings)
    places = {id(statement): place for place, statement in enumerate(document.statements)}
    directory = RuleDirectory(document.statements)
    return {
        "theory": theory,
        "digest": recent.digest(theory),
        "rows": [
            piece.to_row()
            if isinstance(piece, Skipped)
            else row(document, places[id(piece)], directory)
            for piece in document.pieces
        ],
        "vocabulary": [_entry(entry, document) for entry in document.vocabulary.entries],
        "domain": document.vocabulary.domain,
        "merges": [_proposal(alias) for alias in document.merges if alias.reason],
        "decisions": list(dict.fromkeys(filter(is_declaration, declarations(document)))),
        "gone": [statement.text for statement in document.orphans],
    }


def row(
    document: Document, place: int, directory: RuleDirectory | None = None
) -> dict[str, object]:
    statement = document.statements[place]
    if directory is None:
        directory = RuleDirectory(document.statements if statement.links.references else ())
    waiting, formula, role = statement.error == WAITING, statement.formula, role_of(statement)
    doubts: tuple[Doubt, ...] = (Background(),) if is_assumed(statement) else statement.doubts
    rivals = {doubt: _rival(doubt) for doubt in doubts}

    def reads(formula: Formula) -> str:
        return read_back(statement, formula, document.vocabulary)

    def in_words(doubt: Doubt) -> Doubt:
        rival = rivals.get(doubt)
        return RivalReading.about(f"“{reads(rival)}”") if rival else doubt

    doubts = tuple(in_words(doubt) for doubt in doubts if not isinstance(doubt, FoundLink))
    others = dict.fromkeys(filter(None, (*statement.readings, *rivals.values())))
    shown = replace(statement, doubts=doubts)
    slips = slips_in(formula) if formula and statement.corrected and statement.english else []
    return shown.to_row() | {
        "place": place,
        "english": statement.english,
        "assumed": is_assumed(statement),
        "reads": formula and reads(formula),
        "readings": [{"formula": str(other), "reads": reads(other)} for other in others],
        "waiting": waiting and not statement.ignored,
        "error": None if waiting else statement.error,
        "warnings": slips or list(shown.warnings),
        "grade": "probably wrong" if slips else shown.grade,
        "slipped": bool(slips),
        "role": role and role.kind,
        "links": list(_links(statement, directory)),
        "linked": statement.linked,
    }


def statement_at(document: Document, place: int) -> Statement:
    if not 0 <= place < len(document.statements):
        raise InputError(f"there is no statement {place}")
    return document.statements[place]


def slips_in(formula: Formula) -> list[str]:
    """What makes a typed formula parse, and yet apply to nobody."""
    found = []
    for symbol in signature(formula):
        if symbol.kind == "constant" and re.fullmatch(r"[u-z]\d*", symbol.name):
            found.append(f"{NoVariable.about(symbol.name)}: start with ∀{symbol.name}")
        elif symbol.kind == "predicate" and not symbol.arity and " " in symbol.name:
            found.append(f"“{symbol.name}” is English, and is taken as one name: it is no rule")
    return found


def is_declaration(line: str) -> bool:
    """Whether this line of a theory file is a decision of its user's."""
    return bool(_DECLARATION.match(line))


def note_of(entry: Entry) -> str:
    """Its unit, its sort or its values, as they stand in square brackets."""
    if entry.values:
        return ", ".join(" ".join(words_of(value)) for value in entry.values)
    note = ", ".join(filter(None, ["whole" * entry.whole, entry.unit]))
    return note or entry.result * (entry.result != "thing")


def head_of(entry: Entry) -> str:
    """The symbol with its parameters, by which the page names an entry."""
    return entry_line(replace(entry, gloss="\0")).partition(": \0")[0]


def _rival(doubt: Doubt) -> Formula | None:
    """A theory file keeps only the doubt's wording."""
    if not isinstance(doubt, RivalReading):
        return None
    with suppress(ParseError):
        return parse(str(doubt).removeprefix(RivalReading.wording.format("")))
    return None


def _entry(entry: Entry, document: Document) -> dict[str, object]:
    return {
        "symbol": head_of(entry),
        "name": entry.symbol.name,
        "kind": entry.symbol.kind,
        "gloss": entry.gloss,
        "note": note_of(entry),
        "outcome": entry.symbol.name in document.outcomes,
    }


def _links(statement: Statement, directory: RuleDirectory) -> Iterator[dict[str, object]]:
    """Each with the places of the statements that it means."""
    if statement.links.otherwise == ():
        yield {"kind": "otherwise", "reference": None, "places": []}
    for key in LINK_KEYS:
        for reference in getattr(statement.links, key) or ():
            found = directory.find(reference)
            others = [j for j in found if directory.statements[j] is not statement]
            yield {"kind": key, "reference": reference, "places": others}


def _proposal(alias: Alias) -> dict[str, object]:
    """A merge that was found, with the lines that accept it and refuse it."""
    pair = (alias.name, alias.into)
    accept, refuse = declarations(Document(merges=(Alias(*pair),), separations=(pair,)))
    return {
        "name": alias.name,
        "into": alias.into,
        "reason": alias.reason,
        "certain": alias.certain,
        "accept": accept,
        "refuse": refuse,
    }
