"""A document as the text of a `.fol` file."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from textwrap import wrap

from code4logic.doubts.layout import ChangedAntecedent
from code4logic.formats.vocabulary import entry_line, escaped
from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import Constant
from code4logic.logic.syntax.misreadings import is_textbook
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.file.format import (
    CHECKSUMS,
    FOUND,
    GONE,
    HELP,
    VERSION,
    checksum,
    digest,
    doubt_text,
    flat,
    is_key,
    links_checksum,
    number_checksum,
)
from code4logic.theory.file.values import FOUND_ROLE
from code4logic.theory.links import LINK_KEYS
from code4logic.theory.reading_back import read_back
from code4logic.theory.requirements import role_of
from code4logic.theory.units import units_of


def dumps(document: Document) -> str:
    head = [f"code4logic theory {VERSION}", HELP]
    if document.source:
        head.append(f"source: {flat(document.source)} ({document.digest})")
    blocks = [head, list(declarations(document)), list(_vocabulary(document))]
    blocks += [piece_lines(piece, document.vocabulary) for piece in document.pieces]
    if document.orphans:
        blocks.append([GONE])
        blocks += [
            [f"gone: {flat(s.text)}", *_fields(s, document.vocabulary)] for s in document.orphans
        ]
    blocks.append(_checksums(document))
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def piece_lines(piece: Piece, vocabulary: Vocabulary) -> list[str]:
    """Those of one statement, heading or question."""
    number = f" {piece.line}" if piece.line else ""
    if isinstance(piece, Skipped):
        return [f"{piece.reason}{number}: {flat(piece.text)}"]
    if piece.handwritten:
        text = "" if piece.text == str(piece.formula) else flat(piece.text)
        return [f"rule {piece.rule}: {text}".rstrip(), *_fields(piece, vocabulary, opened=True)]
    return [f"line{number}: {flat(piece.text)}", *_fields(piece, vocabulary)]


def _name(name: str) -> str:
    return str(Constant(name))


def declarations(document: Document) -> Iterator[str]:
    if document.english and not document.settled:
        yield "merge: automatic"
    if document.outcomes:
        yield f"outcome: {', '.join(map(_name, document.outcomes))}"
    for measure, unit in document.units:
        yield f"unit: {_name(measure)} in {unit}"
    for alias in document.merges:
        pair = f"{_name(alias.name)} = {_name(alias.into)}"
        if alias.reason is None:
            yield f"merge: {pair}"
        else:
            yield f"found: {pair} [{alias.reason}{'' if alias.certain else ', unsure'}]"
    if any(alias.reason for alias in document.merges):
        yield FOUND
    yield from (f"separate: {', '.join(map(_name, pair))}" for pair in document.separations)
    yield from (f"disjoint: {', '.join(map(_name, group))}" for group in document.disjoint)
    yield from (f"accept: {finding}" for finding in document.accepted)
    yield from (f"assume: {s.formula}" for s in document.added if s.formula is not None)


def _vocabulary(document: Document) -> Iterator[str]:
    vocabulary = document.vocabulary
    if vocabulary or vocabulary.fixed:
        yield "vocabulary: fixed" if vocabulary.fixed else "vocabulary:"
    if vocabulary.domain:
        yield f"  {escaped(f'domain: {vocabulary.domain}')}"
    yield from (f"  {_entry(entry)}" for entry in vocabulary.entries)


@lru_cache(maxsize=10_000)
def _entry(entry: Entry) -> str:
    """A name that is also a key is quoted, so that the line can do without its indent."""
    name, line = entry.symbol.name, entry_line(entry)
    if is_key(name) and line.startswith(f"{name}:"):
        line = f'"{name}"{line.removeprefix(name)}'
    return line


def _checksums(document: Document) -> list[str]:
    """Of the untouched entries and numbers, and of formulas that may be read otherwise."""
    lines = [_entry(e) for e in document.vocabulary.entries if e.symbol in document.untouched]
    for statement in (*document.added, *document.statements, *document.orphans):
        for formula in filter(None, (statement.formula, *statement.readings)):
            lines += [text] if is_textbook(text := str(formula), formula) else []
    numbered = (s for s in (*document.statements, *document.orphans) if s.numbered)
    sums = [*map(checksum, lines), *(number_checksum(s.rule or "", s.text) for s in numbered)]
    rows = wrap(" ".join(dict.fromkeys(sums)), 84)
    return [CHECKSUMS, *(f"checksums: {row}" for row in rows)] if rows else []


def _fields(statement: Statement, vocabulary: Vocabulary, opened: bool = False) -> Iterator[str]:
    """`opened` is whether the statement's first line has its name."""
    formula = statement.formula
    fields = [("rule", statement.rule)] if statement.rule and not opened else []
    fields += [("page", str(statement.page))] if statement.page else []
    if formula is not None:
        fields += [("formula", str(formula)), ("reads", read_back(statement, formula, vocabulary))]
        if units := units_of(statement):
            fields.append(("units", units_text(units)))
        fields += [("or", str(reading)) for reading in statement.readings]
    for link in LINK_KEYS:
        references = getattr(statement.links, link)
        if references or (references is not None and link == "otherwise"):
            listed = (f"line {r}" if isinstance(r, int) else r for r in references)
            fields.append((link, ", ".join(listed)))
    if statement.linked:
        found = statement.linked == "found"
        fields.append(("linked", links_checksum(statement.links) if found else "corrected"))
    if role := role_of(statement):
        fields.append(("role", f"{role}{FOUND_ROLE * role.found}"))
    if (grade := statement.grade) and (statement.doubts or not opened):
        fields.append(("grade", grade))
    fields += [("warning", text) for text in dict.fromkeys(map(doubt_text, statement.doubts))]
    if statement.error:
        fields.append(("error", f"[{statement.failure or 'bad reply'}] {statement.error}"))
    if formula is not None and not opened:  # by this mark a reader knows whether it was edited
        mark = digest(str(formula))
        if statement.corrected:
            doubted = any(isinstance(doubt, ChangedAntecedent) for doubt in statement.doubts)
            mark = f"corrected {mark}" if doubted else "corrected"
        fields.append(("model", mark if statement.english else "none"))
    for key, value in fields:
        text = value if key in ("formula", "or") else flat(value)
        yield f"  {key + ':':<8} {text}" if text or key != "otherwise" else "  otherwise"
    if statement.ignored:
        yield "  ignore"


def units_text(units: Sequence[tuple[str, str]]) -> str:
    return ", ".join(f"{_key(key)} in {unit}" for key, unit in units)


def _key(key: str) -> str:
    return key if re.fullmatch(r"-?[\d.]+", key) else _name(key)
