"""A program's definitions, as entries of the vocabulary."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from code4logic.errors import InputError
from code4logic.formats.vocabulary import entry_line, parse_vocabulary
from code4logic.logic.formula import Formula
from code4logic.logic.sorts import Sort, Sorts
from code4logic.logic.units import kind_of, unit_named
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import Symbol
from code4logic.program.whole import Definition, Program
from code4logic.theory.document import Statement
from code4logic.theory.drafting.draft import Draft
from code4logic.theory.units import units_of


def defined(draft: Draft, program: Program, correction: bool) -> Iterator[str]:
    """Takes in the declarations, and gives their faults.

    An entry that was there at the start may be the user's, so it only gains listed values.
    """
    base, vocabulary = draft.base, draft.base.vocabulary
    formulas: list[Formula] = [line.formula for line in program.rules if line.formula is not None]
    sorts, entries, own = Sorts(formulas), dict(vocabulary.by_symbol), set()
    for definition in () if vocabulary.fixed else program.definitions:
        try:
            entry = _entry(definition, sorts)
        except InputError as error:
            yield f"let({definition.name}, …): {str(error).removeprefix('line 1: ')}"
            continue
        was = None if correction else draft.start.chosen_vocabulary.by_symbol.get(entry.symbol)
        if was:
            values = dict.fromkeys((*was.values, *entry.values)) if was.values else ()
            entry = replace(was, values=tuple(values))
        entries[entry.symbol] = entry
        own.add(entry.symbol)
    domain = vocabulary.domain or (None if vocabulary.fixed else program.domain)
    draft.base = replace(
        base,
        vocabulary=replace(vocabulary, entries=tuple(entries.values()), domain=domain),
        untouched=base.untouched - own,
        outcomes=tuple(dict.fromkeys((*base.outcomes, *program.outcomes))),
        disjoint=tuple(dict.fromkeys((*base.disjoint, *(g for g in program.distinct if g[1:])))),
    )


def _entry(definition: Definition, sorts: Sorts) -> Entry:
    """As a theory file will read it back. A unit that is not known leaves a plain number."""
    name, parameters, note = definition.name, definition.parameters, definition.note
    valued = not name[0].isupper() or note or definition.values
    kind = ("function" if parameters else "constant") if valued else "predicate"
    symbol = Symbol(kind, name, len(parameters))  # type: ignore[arg-type]
    arguments = sorts.arguments(symbol)
    entry = Entry(symbol, parameters, definition.gloss, values=definition.values)
    entry = replace(entry, sorts=arguments if set(arguments) - {"thing"} else ())
    if note in get_args(Sort):
        entry = replace(entry, result=note)  # type: ignore[arg-type]
    elif note:
        entry = replace(entry, result="number", unit=unit_named(note), whole=note == "whole")
    elif valued and not entry.values:
        entry = replace(entry, result=sorts.result(symbol))
    read = parse_vocabulary([(1, entry_line(entry))]).entries
    if [one.symbol for one in read] != [symbol]:
        raise InputError("give it a plain name and gloss")
    return read[0]


def in_declared_units(statement: Statement, vocabulary: Vocabulary) -> Statement:
    """A plain number is in its measure's unit, whatever unit of another kind the sentence has."""
    pairs = []
    for measure, unit in units_of(statement):
        entry = vocabulary.by_name.get((False, measure))
        if entry and entry.unit and kind_of(entry.unit) != kind_of(unit):
            pairs.append((measure, entry.unit))
    return replace(statement, units=tuple(pairs))
