"""Translating a text into its theory file, with all that the user has changed there kept."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from code4logic.errors import InputError
from code4logic.files import check_writable, write_atomically
from code4logic.formats.controls import escape_controls
from code4logic.formats.text import name_of
from code4logic.logic.units import kind_of
from code4logic.logic.walk import rename, signature
from code4logic.settings import Settings
from code4logic.theory.carrying import carry_over
from code4logic.theory.document import Alias, Document, Links, Piece, Statement
from code4logic.theory.file.comments import with_comments
from code4logic.theory.file.format import digest, is_theory, require_header
from code4logic.theory.file.reading import loads
from code4logic.theory.file.writing import dumps
from code4logic.theory.loading import assemble
from code4logic.theory.preparing import prepare
from code4logic.theory.sources import file_pieces, naming, read_file
from code4logic.theory.symbols import doubting_outside, for_translating, with_entries
from code4logic.theory.translating import translate_statements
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
    pieces, orphans = carry_over(pieces, old, afresh)
    done = []
    for piece in translate_statements(
        pieces, settings, translate, vocabulary=old.chosen_vocabulary
    ):
        if not (isinstance(piece, Statement) and piece.handwritten):
            watch(piece)
        done.append(piece)
    new = assemble(done)
    document = replace(old, statements=new.statements, skipped=new.skipped, orphans=orphans)
    document = settle(document, settings)
    if output:
        origin = None if str(source) == "-" else _relative(source, output)
        document = replace(document, source=origin, digest=digest(text) if origin else None)
        if _stored(output, settings) != stored:
            raise InputError(f"{output} was edited during the translation: run this again")
        own = stored if is_theory(stored) else ""
        write_atomically(output, with_comments(escape_controls(dumps(document)), own))
    return document


def settle(document: Document, settings: Settings) -> Document:
    """With its merges, vocabulary and units written down, so that it always means the same."""
    own = tuple(alias for alias in document.merges if alias.reason is None)
    document = _without_stale_units(replace(document, merges=own, settled=False))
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
    return doubting_outside(with_entries(document, formulas, counted))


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
