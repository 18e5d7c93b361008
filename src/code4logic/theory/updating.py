"""Translating a text into its theory file, with all that the user has changed there kept."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from code4logic.errors import InputError
from code4logic.files import check_writable, write_atomically
from code4logic.formats.controls import escape_controls
from code4logic.formats.text import name_of
from code4logic.logic.units import kind_of
from code4logic.logic.walk import Symbol, rename, signature
from code4logic.settings import Settings
from code4logic.theory.carrying import carry_over
from code4logic.theory.document import Alias, Document, Links, Piece, Statement
from code4logic.theory.drafting import drafted, wants_whole
from code4logic.theory.drafting.draft import (
    doubting_background,
    is_assumed,
    sets_no_rule,
    unread,
    with_pieces,
)
from code4logic.theory.drafting.finishing import laid_out
from code4logic.theory.drafting.inspecting import Critic
from code4logic.theory.file.comments import with_comments
from code4logic.theory.file.format import digest, is_theory, require_header
from code4logic.theory.file.reading import loads
from code4logic.theory.file.writing import dumps
from code4logic.theory.links import is_place
from code4logic.theory.preparing import prepare
from code4logic.theory.revising import load_revision
from code4logic.theory.sources import Source, file_pieces, naming, read_file, untranslated_pieces
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.theory.symbols import doubting_outside, for_translating, with_entries
from code4logic.theory.translating import is_pending, translate_statements
from code4logic.theory.units import units_of
from code4logic.translate.results import Translate


def translate_to_theory(
    source: Path,
    output: Path | None,
    settings: Settings,
    translate: Translate | None = None,
    *,
    watch: Callable[[Piece], object] = lambda piece: None,
    afresh: bool = False,
    critic: Critic | None = None,
) -> Document:
    """Only statements that `output` does not have yet go to the model. `watch` sees every piece.

    With `afresh`, all go to the model but those that the user has corrected or ignored, and an
    `output` that is no theory file is replaced.
    """
    if output:
        check_writable(output, [source, *settings.examples, *filter(None, [settings.vocabulary])])
    text = read_file(source, settings)
    if is_theory(text):
        raise InputError(f"{name_of(source)} is a theory file: translate the text that it is from")
    with naming(source):
        pieces = file_pieces(text, source, settings)
    stored = _stored(output, settings)
    old = for_translating(
        _read(stored, output, settings, afresh) if output else Document(), settings
    )
    if translate is None and any(map(is_pending, unread(pieces))) and wants_whole(settings):
        document = drafted(carried(pieces, old, afresh=afresh), settings, critic, read=pieces)[0]
        for piece in filter(_is_shown, document.pieces):
            watch(piece)
        document = settle(document, settings, search=not document.settled)
    else:
        document, done = carried(pieces, old, whole=False, afresh=afresh), []
        index, vocabulary = SymbolIndex(), old.chosen_vocabulary
        index.know(old.vocabulary)
        for piece in translate_statements(
            document.pieces, settings, translate, index, vocabulary=vocabulary, rules=True
        ):
            if _is_shown(piece):
                watch(piece)
            done.append(piece)
        document = settle(with_pieces(document, done), settings)
    if output:
        origin = None if str(source) == "-" else _relative(source, output)
        document = replace(document, source=origin, digest=digest(text) if origin else None)
        store(output, theory_text(document, stored), stored, settings)
    return document


def _is_shown(piece: Piece) -> bool:
    return not (isinstance(piece, Statement) and piece.handwritten) or is_assumed(piece)


def carried(
    pieces: Sequence[Piece], old: Document, *, whole: bool = True, afresh: bool = False
) -> Document:
    """A text's pieces, with all that its earlier theory has for them and around them."""
    if afresh:
        statements = (
            Statement(s.text, s.line, failure="call failed") if sets_no_rule(s) else s
            for s in old.statements
        )
        old = replace(old, statements=tuple(statements))
    elif whole:  # nothing will find these links anew
        statements = (replace(s, linked=None) if s.linked == "found" else s for s in old.statements)
        old = replace(old, statements=tuple(statements))
    pieces = laid_out(unread(pieces) if whole else pieces, old, whole)
    pieces, orphans = carry_over(pieces, old, afresh)
    orphans = tuple(s for s in orphans if (s.rule and not is_place(s.rule)) or not sets_no_rule(s))
    return doubting_background(replace(with_pieces(old, pieces), orphans=orphans))


def load_new_version(
    source: Source,
    old: Document,
    settings: Settings,
    translate: Translate | None = None,
    critic: Critic | None = None,
) -> Document:
    """As `load_revision`, but a large model gets what has changed in one program."""
    pieces = untranslated_pieces(source, settings) or ()
    if translate is None and old.english and any(map(is_pending, pieces)) and wants_whole(settings):
        return drafted(carried(pieces, old), settings, critic, read=pieces)[0]
    return load_revision(source, old, settings, translate)


def theory_text(document: Document, stored: str) -> str:
    """With the comments of the text that it replaces."""
    return with_comments(escape_controls(dumps(document)), stored if is_theory(stored) else "")


def store(output: Path, text: str, stored: str, settings: Settings) -> None:
    if _stored(output, settings) != stored:
        raise InputError(f"{output} was edited during the translation: run this again")
    write_atomically(output, text)


def settle(document: Document, settings: Settings, *, search: bool = True) -> Document:
    """With its merges, vocabulary and units written down, so that it always means the same.

    A model that chose the whole vocabulary has said which names mean the same, and needs no
    `search` for more.
    """
    own = tuple(alias for alias in document.merges if alias.reason is None or not search)
    document = _without_stale_units(replace(document, merges=own, settled=not search))
    unlinked = tuple(replace(s, links=Links()) if s.links else s for s in document.statements)
    prepared = prepare(replace(document, statements=unlinked, outcomes=()), settings)
    declared = {alias.name.casefold() for alias in own}
    found = dict.fromkeys(
        Alias(merge.symbol.name, merge.into, merge.reason, merge.certain)
        for merge in prepared.merges
        if merge.symbol.name.casefold() not in declared
    )
    said = [s.formula for s in (*document.statements, *document.added) if not s.ignored]
    formulas = [rename(formula, prepared.names) for formula in said if formula is not None]
    counted = {measure.casefold(): (measure, unit) for measure, unit in document.declared_units}
    for symbol in signature(*formulas):
        if unit := prepared.scales.unit_of(symbol.name):
            counted.setdefault(symbol.name.casefold(), (symbol.name, unit))
    document = replace(document, merges=(*own, *found), settled=True)
    return doubting_outside(_without_listed_values(with_entries(document, formulas, counted)))


def _without_listed_values(document: Document) -> Document:
    """A value that stands in a list of the user's needs no entry made from its name."""
    vocabulary, made = document.vocabulary, document.untouched
    lists = (e.values for e in vocabulary.entries if e.symbol not in made and not vocabulary.fixed)
    listed = made.intersection(Symbol("constant", value) for values in lists for value in values)
    entries = tuple(entry for entry in vocabulary.entries if entry.symbol not in listed)
    return replace(
        document, vocabulary=replace(vocabulary, entries=entries), untouched=made - listed
    )


def _without_stale_units(document: Document) -> Document:
    """A unit goes once the text gives its measure only in another kind, unless it was chosen."""
    used = [pair for s in document.statements if not s.ignored for pair in units_of(s)]
    kinds = {(measure.casefold(), kind_of(unit)) for measure, unit in used}
    measures = {measure for measure, _ in kinds}

    def is_stale(measure: str, unit: str) -> bool:
        return measure.casefold() in measures and (measure.casefold(), kind_of(unit)) not in kinds

    vocabulary = document.vocabulary
    loose = () if vocabulary.fixed else document.untouched
    entries = tuple(
        replace(e, unit=None)
        if e.symbol in loose and e.unit and is_stale(e.symbol.name, e.unit)
        else e
        for e in vocabulary.entries
    )
    units = tuple(pair for pair in document.units if not is_stale(*pair))
    return replace(document, vocabulary=replace(vocabulary, entries=entries), units=units)


def _stored(output: Path | None, settings: Settings) -> str:
    return read_file(output, settings) if output and output.is_file() else ""


def _read(stored: str, output: Path, settings: Settings, replaceable: bool) -> Document:
    with naming(output):
        if is_theory(stored):
            return loads(stored, settings.notation)
        require_header(stored)
    if stored.strip() and not replaceable:
        raise InputError(
            f"{output} exists and was not written by translate: "
            "name another output, or replace it with --force"
        )
    return Document()


def _relative(source: Path, output: Path) -> str:
    try:
        return Path(os.path.relpath(source.resolve(), output.resolve().parent)).as_posix()
    except ValueError:  # on another drive
        return source.resolve().as_posix()
