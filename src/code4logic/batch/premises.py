"""A checksum of what a run's shared premises mean. No wording of code4logic's goes into it."""

import hashlib
import json

from code4logic.logic.vocabulary import Entry
from code4logic.theory.document import Document, Statement

PREFIX = "meaning:"


def checksum(document: Document) -> str:
    """Journals keep this, so a later part may be added only where a document makes use of it."""
    vocabulary = document.chosen_vocabulary
    meaning = {
        "statements": [_statement(statement) for statement in document.statements],
        "added": [str(statement.formula) for statement in document.added],
        "merges": [(a.name, a.into, a.reason is None, a.certain) for a in document.merges],
        "separations": document.separations,
        "disjoint": document.disjoint,
        "units": sorted(document.declared_units),
        "settled": document.settled or not document.english,
        "exact": document.exact,
        "vocabulary": (vocabulary.domain, vocabulary.fixed),
        "entries": [_entry(entry) for entry in vocabulary.entries],
    }
    if document.outcomes:
        meaning["outcomes"] = document.outcomes
    return PREFIX + hashlib.sha256(json.dumps(meaning).encode()).hexdigest()


def _statement(statement: Statement) -> object:
    formulas = [str(formula) for formula in (statement.formula, *statement.readings) if formula]
    flags = (statement.ignored, statement.english)
    links = statement.links
    ranks = (links.overrides, links.exempts, links.otherwise, str(links.role or ""))
    used = [(statement.rule, *ranks)] if statement.rule or links else []
    return statement.line, statement.text, formulas, statement.units, flags, *used


def _entry(entry: Entry) -> object:
    head = (entry.symbol.kind, entry.symbol.name, entry.parameters)
    return *head, entry.gloss, entry.sorts, entry.result, entry.whole, entry.values
