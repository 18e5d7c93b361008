"""What the user changes in a theory. Each step takes a theory file's text and gives the next."""

from dataclasses import replace
from itertools import count
from typing import Any, Literal

from code4logic.apps.web import recent
from code4logic.apps.web.limits import load_theory
from code4logic.apps.web.page.meanings import Meaning, with_meaning
from code4logic.apps.web.page.sheet import (
    WAITING,
    Sheet,
    TheoryRequest,
    is_declaration,
    row,
    statement_at,
)
from code4logic.apps.web.page.texts import settled_sheet
from code4logic.doubts.theory import FoundLink
from code4logic.errors import InputError
from code4logic.formats.controls import escape_controls
from code4logic.logic.formula import Formula
from code4logic.logic.syntax.misreadings import is_textbook
from code4logic.logic.syntax.parser import read
from code4logic.logic.walk import signature
from code4logic.settings import Settings
from code4logic.theory.document import Document, Reference, Role, Statement
from code4logic.theory.drafting.draft import is_assumed, unwritten
from code4logic.theory.file.writing import piece_lines
from code4logic.theory.formula_text import stored_statement
from code4logic.theory.links import LinkKey, RuleDirectory, idle_links, sentence_name
from code4logic.theory.units import units_of


class Edit(TheoryRequest):
    statement: int | None = None
    formula: str | None = None
    confirm: bool = False
    ignored: bool | None = None
    retry: bool = False
    """Have the model translate it anew."""
    link: LinkKey | None = None
    target: int | None = None
    """The statement to link it to. Without one, the link that has `reference` is removed."""
    reference: Reference | None = None
    role: Literal["grant", "block", "requirement", ""] | None = None
    meaning: Meaning | None = None
    domain: str | None = None
    declare: list[str] | None = None
    """Lines of a theory file. A bare formula is assumed."""
    retract: str | None = None


def edit(asked: Edit, settings: Settings) -> Sheet:
    """The whole sheet, or only a patch for a page that gave the theory by its digest."""
    theory = asked.theory
    if asked.declare or asked.retract:
        lines = [line for line in theory.split("\n") if line.split("  #")[0] != asked.retract]
        lines += [t if is_declaration(t) else f"assume: {t}" for t in asked.declare or ()]
        theory = "\n".join(lines)
    document = old = load_theory(theory, settings)
    if (place := asked.statement) is not None:
        new = _changed(statement_at(old, place), asked, old, settings)
        document = replace(
            old, statements=(*old.statements[:place], new, *old.statements[place + 1 :])
        )
        alone = asked.digest and theory == asked.theory
        if alone and (patch := _patch(theory, old, document, place, settings)):
            return patch
    if asked.meaning:
        document = with_meaning(document, asked.meaning)
    if asked.domain is not None:
        domain = " ".join(asked.domain.split()) or None
        document = replace(document, vocabulary=replace(document.vocabulary, domain=domain))
    return settled_sheet(
        document, theory, settings, search=_merges(document) or bool(asked.retract)
    )


def settle_edits(asked: TheoryRequest, settings: Settings) -> Sheet:
    """Brings the vocabulary and the merges in line with formulas that were patched in."""
    document = load_theory(asked.theory, settings)
    return settled_sheet(document, asked.theory, settings, search=_merges(document))


def _merges(document: Document) -> bool:
    """Whether to look for merges again. Names that a person or a large model chose have none."""
    return not document.settled or any(alias.reason for alias in document.merges)


def _patch(
    theory: str, old: Document, new: Document, place: int, settings: Settings
) -> Sheet | None:
    """Replaces just the statement's own lines, as an editor would, where that is enough.

    So it costs little more in a long document. `unsettled` asks for `settle_edits` later.
    """
    was, now = old.statements[place], new.statements[place]
    if now.formula is None or now.rule != was.rule or now.links.role != was.links.role:
        return None
    if now.links.exempts or is_textbook(str(now.formula), now.formula):
        return None  # these are read by what else the file has
    if now.links.references and (now.links != was.links or was.ignored):
        idle_links(new)  # refuses a circle
    before, after = (
        "\n" + escape_controls("\n".join(piece_lines(s, old.vocabulary))) + "\n\n"
        for s in (was, now)
    )
    if (theory := theory + "\n").count(before) != 1:
        return None
    digest = recent.remember(theory.replace(before, after)[:-1], settings.notation, new)
    said = [(s.ignored, s.formula and set(signature(s.formula)), units_of(s)) for s in (was, now)]
    patch = {"before": before, "after": after, "digest": digest, "row": row(new, place)}
    return patch | {"unsettled": said[0] != said[1]}


def _changed(
    statement: Statement, asked: Edit, document: Document, settings: Settings
) -> Statement:
    if asked.ignored is not None:
        statement = replace(statement, ignored=asked.ignored)
    if asked.retry and statement.english:
        statement = replace(unwritten(statement), links=statement.links, linked=statement.linked)
        statement = replace(statement, error=WAITING, failure="call failed")
    if asked.role is not None:
        role = Role(asked.role) if asked.role else None
        statement = replace(statement, links=replace(statement.links, role=role))
    if asked.link:
        statement = _linked(statement, asked.link, asked, document)
    if asked.confirm and is_assumed(statement):
        taken = {s.rule for s in document.statements}
        name = next(name for n in count(1) if (name := f"confirmed {n}") not in taken)
        return replace(statement, rule=name, doubts=())
    if asked.confirm:
        doubted = any(not isinstance(doubt, FoundLink) for doubt in statement.doubts)
        statement = replace(statement, doubts=(), linked=statement.linked and "corrected")
        return (
            _corrected(statement, statement.formula) if doubted and statement.formula else statement
        )
    if asked.formula is None:
        return statement
    formula = read(asked.formula, notation=settings.notation).formula
    if not statement.english and statement.line:  # in a text of formulas, the text changes too
        statement = replace(statement, text=" ".join(asked.formula.split()))
    elif statement.handwritten and statement.text == str(statement.formula or ""):
        statement = replace(statement, text=str(formula))
    return _corrected(statement, formula)


def _corrected(statement: Statement, formula: Formula) -> Statement:
    """With this formula as its user's, just as its lines will read."""
    doubts = stored_statement(str(formula), "standard", lambda _: True).doubts
    statement = replace(statement, formula=formula, doubts=doubts, corrected=True)
    return replace(statement, error=None, failure=None, readings=(), units=units_of(statement))


def _linked(statement: Statement, key: LinkKey, asked: Edit, document: Document) -> Statement:
    listed: tuple[Reference, ...] = getattr(statement.links, key) or ()
    if asked.target is None:
        listed = tuple(reference for reference in listed if reference != asked.reference)
    else:
        listed = tuple(dict.fromkeys((*listed, _reference(document, asked.target))))
    changes: dict[str, Any] = {key: listed or (None if key == "otherwise" else ())}
    doubts = tuple(doubt for doubt in statement.doubts if not isinstance(doubt, FoundLink))
    links, linked = replace(statement.links, **changes), statement.linked and "corrected"
    return replace(statement, links=links, linked=linked, doubts=doubts)


def _reference(document: Document, place: int) -> Reference:
    """One that means just this statement, if there is any."""
    target, directory = statement_at(document, place), RuleDirectory(document.statements)
    options: list[Reference] = [option for option in (target.rule, target.line) if option]
    if target.line:
        options.append(sentence_name(target.line, directory.find(target.line).index(place) + 1))
    if not options:
        raise InputError("that statement has neither a line nor a name to refer to it by")
    return min(options, key=lambda option: len(directory.find(option)))
