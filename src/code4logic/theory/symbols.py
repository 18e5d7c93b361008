"""Keeping a document's vocabulary in step with its formulas, and with `--vocabulary`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from code4logic.doubts.sentence import OutsideVocabulary
from code4logic.english.readback.glosses import default_entry
from code4logic.errors import InputError
from code4logic.formats.vocabulary import entry_line, parse_vocabulary, read_vocabulary
from code4logic.logic.formula import Formula
from code4logic.logic.sorts import Sorts
from code4logic.logic.terms.operations import may_be_operation, with_operations
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import Symbol, signature, symbol_of, walk
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement


def with_vocabulary(document: Document, settings: Settings) -> Document:
    """With the entries of `--vocabulary`, and doubts where a formula goes outside."""
    if settings.vocabulary:
        document = _under(document, read_vocabulary(settings.vocabulary, settings.encoding))
    return doubting_outside(with_made_entries(document))


def with_made_entries(document: Document) -> Document:
    """With the entries that lists and tables gave their symbols. The user's own stay."""
    made: dict[Symbol, Entry] = {}
    for entry in dict.fromkeys(e for s in document.statements for e in s.entries):
        earlier = made.get(entry.symbol, entry)
        made[entry.symbol] = replace(
            earlier, values=tuple(dict.fromkeys([*earlier.values, *entry.values]))
        )
    vocabulary = document.vocabulary
    if vocabulary.fixed or not made:
        return document
    own = vocabulary.by_symbol.keys() - document.untouched
    kept = signature(*(s.formula for s in document.statements if s.formula and not s.entries))
    for symbol in made.keys() & kept:  # a statement that was not translated again gave the gloss
        if (stored := vocabulary.by_symbol.get(symbol)) and not _is_default(stored):
            made[symbol] = replace(made[symbol], gloss=stored.gloss, parameters=stored.parameters)
    made = {s: entry for s, entry in made.items() if s not in own and _reads_back(entry)}
    vocabulary = replace(vocabulary, entries=tuple({**vocabulary.by_symbol, **made}.values()))
    return replace(document, vocabulary=vocabulary, untouched=document.untouched.union(made))


def for_translating(old: Document, settings: Settings) -> Document:
    """Without what the model gave under another vocabulary, so that it is asked again."""
    document = old
    if settings.vocabulary:
        key = read_vocabulary(settings.vocabulary, settings.encoding)
        document = _under(_without_untouched(old, key), key)
    if not document.vocabulary.fixed:
        return document
    outside, before = _outside(document), old.vocabulary.by_symbol
    redefined = {
        symbol
        for symbol, entry in document.vocabulary.by_symbol.items()
        if old.vocabulary.fixed and before.get(symbol, entry) != entry
    }

    def holds(statement: Statement) -> bool:
        formula = statement.formula
        if statement.corrected or statement.ignored or statement.handwritten:
            return True
        return (
            formula is not None
            and not outside(formula)
            and redefined.isdisjoint(signature(formula))
        )

    statements = tuple(
        replace(s, readings=tuple(r for r in s.readings if not outside(r)))
        if holds(s)
        else replace(
            Statement(s.text, s.line, failure="call failed", english=s.english),
            rule=s.rule,
            numbered=s.numbered,
            links=s.links.chosen,
            linked=s.linked,
        )
        for s in document.statements
    )
    return replace(document, statements=statements)


def doubting_outside(document: Document) -> Document:
    """With a doubt at just those formulas that use a symbol which a fixed vocabulary lacks."""
    outside = _outside(document)

    def doubted(statement: Statement) -> Statement:
        doubts = tuple(d for d in statement.doubts if not isinstance(d, OutsideVocabulary))
        if statement.formula is not None and (symbols := outside(statement.formula)):
            doubts += (OutsideVocabulary.about(", ".join(map(str, symbols))),)
        return statement if doubts == statement.doubts else replace(statement, doubts=doubts)

    statements, added = (
        tuple(map(doubted, part)) for part in (document.statements, document.added)
    )
    return replace(document, statements=statements, added=added)


def with_entries(
    document: Document, formulas: Iterable[Formula], units: Mapping[str, tuple[str, str]]
) -> Document:
    """With an entry for each symbol of these formulas, and no untouched entry for any other.

    `units` has each measure's name and unit, by the name in lower case. One that no entry can
    carry stays among the document's own. A fixed vocabulary neither gains nor loses an entry.
    """
    document = with_made_entries(document)
    vocabulary, formulas = document.vocabulary, list(formulas)
    used = dict.fromkeys(signature(*with_operations(formulas)))
    entries, untouched = dict(vocabulary.by_symbol), set(document.untouched)
    if not vocabulary.fixed:
        entries = {s: entry for s, entry in entries.items() if s in used or s not in untouched}
        sorts = Sorts(formulas)
        for symbol in used:
            if symbol not in entries or (symbol in untouched and _is_default(entries[symbol])):
                if _reads_back(entry := _sorted(symbol, sorts)):
                    entries[symbol] = entry
                untouched.add(symbol)
    left = dict(units)
    for symbol, entry in entries.items():
        _, unit = units.get(symbol.name.casefold(), ("", None))
        if unit and unit != entry.unit and not (vocabulary.fixed and symbol in untouched):
            entries[symbol] = next(filter(_reads_back, _counted(entry, unit)), entry)
        if unit == entries[symbol].unit:
            left.pop(symbol.name.casefold(), None)
    return replace(
        document,
        vocabulary=replace(vocabulary, entries=tuple(entries.values())),
        untouched=frozenset(untouched & entries.keys()),
        units=tuple(left.values()),
    )


def _under(document: Document, key: Vocabulary) -> Document:
    """The key replaces only untouched entries. A measure keeps its unit unless the key has one."""
    own = document.vocabulary
    edited = own.by_symbol.keys() - document.untouched
    order = [own.by_symbol[e.symbol] if e.symbol in edited else e for e in key.entries]
    key = replace(key, entries=tuple(order))
    others = tuple(entry for entry in own.entries if entry.symbol not in key.by_symbol)
    vocabulary = Vocabulary((*key.entries, *others), key.domain or own.domain, fixed=True)
    replaced = [entry for entry in own.entries if entry.symbol in key.by_symbol]
    units = (*((e.symbol.name, e.unit) for e in replaced if e.unit), *document.units)
    untouched = document.untouched | (key.by_symbol.keys() - edited)
    return replace(document, vocabulary=vocabulary, untouched=untouched, units=units)


def _without_untouched(document: Document, key: Vocabulary) -> Document:
    """Of the entries that the key lacks, only the user's. The user's formulas keep their units."""
    gone = document.untouched.difference(key.by_symbol)
    own = [
        s.formula
        for s in (*document.statements, *document.added)
        if s.formula and (s.corrected or not s.english)
    ]
    needed = gone.intersection(signature(*own))
    entries = document.vocabulary.entries
    units = [(e.symbol.name, e.unit) for e in entries if e.unit and e.symbol in needed]
    vocabulary = replace(
        document.vocabulary, entries=tuple(e for e in entries if e.symbol not in gone)
    )
    return replace(document, vocabulary=vocabulary, units=(*units, *document.units))


def _outside(document: Document) -> Callable[[Formula], list[Symbol]]:
    """Gives a formula's symbols that are not listed, nor merged by the user into one that is."""
    if not document.vocabulary.fixed:
        return lambda formula: []
    listed, closed = document.vocabulary.symbols, document.vocabulary.lists_individuals
    merged = {alias.name: alias.into for alias in document.merges if alias.reason is None}
    return lambda formula: [
        symbol
        for symbol in _own_symbols(formula)
        if replace(symbol, name=merged.get(symbol.name, symbol.name)) not in listed
        and (closed or symbol.kind != "constant")
    ]


def _own_symbols(formula: Formula) -> list[Symbol]:
    """Without `min` and its like, which only the other formulas may show to be operations."""
    operations = {symbol_of(node) for node in walk(formula) if may_be_operation(node)}
    return [symbol for symbol in signature(formula) if symbol not in operations]


def _is_default(entry: Entry) -> bool:
    return entry.gloss == default_entry(entry.symbol).gloss and not (entry.values or entry.whole)


def _sorted(symbol: Symbol, sorts: Sorts) -> Entry:
    arguments = sorts.arguments(symbol)
    return replace(
        default_entry(symbol),
        sorts=arguments if set(arguments) - {"thing"} else (),
        result="thing" if symbol.kind == "predicate" else sorts.result(symbol),
    )


def _counted(entry: Entry, unit: str) -> Iterator[Entry]:
    if entry.symbol.kind == "predicate" or entry.result == "number":
        yield replace(entry, unit=unit)
    elif entry.parameters and entry.result == "thing":
        yield replace(entry, unit=unit, result="number")


def _reads_back(entry: Entry) -> bool:
    """Not every entry has a line: a name may be too long, and a predicate's unit needs a number."""
    with suppress(InputError):
        return parse_vocabulary([(1, entry_line(entry))]).entries == (entry,)
    return False
