"""A statement's formula in the words of its document's vocabulary."""

from dataclasses import replace

from code4logic.english.readback.clauses import to_english
from code4logic.logic.formula import Formula
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import signature
from code4logic.theory.document import Statement
from code4logic.theory.units import units_of


def read_back(statement: Statement, formula: Formula, vocabulary: Vocabulary) -> str:
    """Its numbers are not converted yet, so the statement's units come before the entries'."""
    given = dict(units_of(statement))
    symbols = signature(formula)
    mixed = not given.keys() <= {symbol.name for symbol in symbols}

    def counted(entry: Entry) -> Entry:
        return replace(entry, unit=None if mixed else given.get(entry.symbol.name, entry.unit))

    entries = [counted(entry) for entry in filter(None, map(vocabulary.by_symbol.get, symbols))]
    return to_english(formula, replace(vocabulary, entries=tuple(entries)))
