"""Changes to the vocabulary."""

from dataclasses import replace

from code4logic.apps.web.page.sheet import (
    head_of,
    note_of,
)
from code4logic.apps.web.schema import Asked
from code4logic.errors import InputError
from code4logic.formats.vocabulary import entry_line, escaped, parse_vocabulary
from code4logic.logic.vocabulary import Entry
from code4logic.theory.document import Document


class Meaning(Asked):
    symbol: str
    gloss: str
    note: str
    outcome: bool


def with_meaning(document: Document, meaning: Meaning) -> Document:
    entries = document.vocabulary.entries
    if not (old := next((e for e in entries if head_of(e) == meaning.symbol), None)):
        raise InputError(f"the vocabulary has no {meaning.symbol}")
    new, name = _entry(old, meaning), old.symbol.name
    others = tuple(outcome for outcome in document.outcomes if outcome != name)
    vocabulary = replace(
        document.vocabulary, entries=tuple(new if e is old else e for e in entries)
    )
    return replace(
        document,
        vocabulary=vocabulary,
        untouched=document.untouched - ({old.symbol} if new != old else set()),
        outcomes=(*others, name) if meaning.outcome else others,
    )


def _entry(old: Entry, meaning: Meaning) -> Entry:
    """The symbol stays of its kind, whatever the new words look like."""
    gloss = " ".join(meaning.gloss.split()).removesuffix(".")
    entry = replace(old, gloss=gloss)
    if not gloss or (lost := set(old.pieces()[1::2]) - set(entry.pieces()[1::2])):
        raise InputError(f"the meaning must say {min(lost) if gloss else 'something'}: {old.gloss}")
    line = entry_line(entry)
    if meaning.note.strip() != note_of(old):
        plain = "true or false" if old.symbol.kind == "predicate" else "thing"
        line = escaped(f"{meaning.symbol}: {gloss} [{meaning.note.strip() or plain}]")
    try:
        new = parse_vocabulary([(1, line)]).by_symbol.get(old.symbol)
    except InputError as error:
        raise InputError(str(error).removeprefix("line 1: ")) from None
    if new is None:
        raise InputError(f"“{meaning.note}” does not fit {meaning.symbol}")
    return new
