"""The cells of a table as rules. A table that is not understood is reported whole."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from code4logic.doubts.layout import GuessedTable, SharedBoundary
from code4logic.doubts.structure import OverlappingBands
from code4logic.english.cells import MAX_WORDS, BandLimit, CellContent, header_unit
from code4logic.english.glossing import third_person
from code4logic.english.naming import predicate_name, term_name
from code4logic.english.subjects import is_clause, starts_with_verb, subject_end
from code4logic.english.word_classes import word_class
from code4logic.english.words import series
from code4logic.ingest.grids import Field, UnreadableTableError, Value, values
from code4logic.ingest.outline import Block, Heading, OutlineItem, OutlineTable
from code4logic.ingest.pieces import Passage, Skipped
from code4logic.logic import formula as f
from code4logic.logic.units import convert, kind_of
from code4logic.logic.vocabulary import Entry
from code4logic.logic.walk import Symbol

MAX_LISTED = 1800
"""Characters in the names of one category, which share a line of the vocabulary."""

_X = f.Variable("x")
_FAULTS = {"shared": SharedBoundary(), "overlapping": OverlappingBands()}
_POINTS = re.compile(r"(?i):$|\b(?:table|below|as follows|following|depends? on)\b")


class Tables:
    """Those of one outline. Two that have a column of one name are told apart by their captions."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._read: dict[int, list[Value] | str] = {}
        self._captions: dict[int, str] = {}
        heading = ""
        for place, block in enumerate(blocks):
            heading = block.text if isinstance(block, Heading) else heading
            if isinstance(block, OutlineTable):
                caption = self.caption_at(place - 1) if place else None
                self._captions[place] = _topic(caption.text if caption else "") or _topic(heading)
                try:
                    self._read[place] = values(block, self._captions[place])
                except UnreadableTableError as error:
                    self._read[place] = str(error)
        read = [found for found in self._read.values() if not isinstance(found, str)]
        self._uses = Counter(h for found in read for h in {_name(v.value) for v in found})
        self._numbers = {place: number for number, place in enumerate(self._read, 1)}

    def caption_at(self, place: int) -> Heading | None:
        """A sentence that only points to the table after it."""
        block, following = self._blocks[place], self._blocks[place + 1 : place + 2]
        if not (
            isinstance(block, OutlineItem) and following and isinstance(following[0], OutlineTable)
        ):
            return None
        points = _POINTS.search(block.text) or not (is_clause(block.text) or "." in block.text)
        rules = re.search(r"(?i)\b(?:if|unless|only|must|not)\b", block.text)
        return Heading(block.line, block.text) if points and not (rules or block.items) else None

    def cells(self, place: int) -> list[Passage | Skipped]:
        table, found = self._blocks[place], self._read[place]
        assert isinstance(table, OutlineTable)
        try:
            if isinstance(found, str):
                raise UnreadableTableError(found)
            return _Rules([self._qualified(v, place) for v in found]).of(
                table, self._numbers[place]
            )
        except UnreadableTableError as error:
            reason = f"the table is not understood, as {error}: say in sentences what it states"
            return [Passage(table.text, table.line, error=reason, block=(table.source,))]

    def _qualified(self, value: Value, place: int) -> Value:
        if self._uses[_name(value.value)] < 2:
            return value
        caption = self._captions[place]
        if not caption or list(self._captions.values()).count(caption) > 1:
            caption = f"table {self._numbers[place]}"
        return replace(value, value=replace(value.value, header=f"{caption} {value.value.header}"))


def _topic(caption: str) -> str:
    """The "fees" of "The fees are as follows:"."""
    caption = re.sub(r"(?i)^table \d+[.:]? ?", "", caption)
    words = re.split(r" (?:by|per|depends?) ", caption[: subject_end(caption)])[0].strip(":. ")
    words = re.sub(r"(?i)^(?:the|our|your) ", "", words)
    return words if len(words.split()) <= MAX_WORDS and not _POINTS.search(words) else ""


def _name(field: Field) -> str:
    return term_name(header_unit(field.header)[0])


def _lower(text: str) -> str:
    return " ".join(word if word.isupper() else word.lower() for word in text.split())


class _Rules:
    def __init__(self, found: Sequence[Value]) -> None:
        self._values = found
        self._columns: dict[str, list[CellContent]] = defaultdict(list)
        for field in (field for value in found for field in (*value.keys, value.value)):
            self._columns[field.header].append(field.cell)
        self._entries: dict[str, Entry] = {}
        keys = {_name(key) for value in found for key in value.keys}
        if clash := next((v.value for v in found if _name(v.value) in keys), None):
            raise UnreadableTableError(f'"{clash.header}" is both a key and a value')

    def of(self, table: OutlineTable, number: int) -> list[Passage | Skipped]:
        pieces: list[Passage | Skipped] = []
        for value in sorted(self._values, key=lambda value: (value.row, value.column)):
            keys = [key for key in value.keys if key.cell.kind not in ("any", "blank")]
            where = series(f"{key.header} is {key.cell.text}" for key in keys)
            said = f"{value.value.header} is {value.value.cell.text or 'blank'}".rstrip(".")
            text, line = f"Where {where}, {said}." if keys else f"{said}.", table.rows[value.row][0]
            if value.value.cell.kind == "blank":
                pieces.append(Skipped(text, line, "blank"))
                continue
            fields = (*keys, value.value)
            said_of = [self._formula(field, field is not value.value) for field in fields]
            formulas, entries = zip(*said_of, strict=True)
            body = f.Implies(f.conjoin(formulas[:-1]), formulas[-1]) if keys else formulas[-1]
            doubts = dict.fromkeys(_FAULTS[key.fault] for key in keys if key.fault)
            column = chr(ord("A") + value.column) if value.column < 26 else f"{value.column + 1}-"
            pieces.append(
                Passage(
                    text,
                    line,
                    (*doubts, *[GuessedTable()] * value.guessed),
                    rule=f"table {number} cell {column}{value.row + 1}",
                    block=(table.source,),
                    formula=f.ForAll("x", body),
                    entries=entries,
                    units=tuple(pair for field in fields for pair in _units(field)),
                )
            )
        return pieces

    def _formula(self, field: Field, key: bool) -> tuple[f.Formula, Entry]:
        cell, words = field.cell, _lower(header_unit(field.header)[0]).rstrip("?")
        if cell.kind == "prose":
            raise UnreadableTableError(f'"{cell.text[:60]}" is no name, number, band or tick')
        if field.header not in self._entries:
            self._entries[field.header] = self._entry(field, words, key)
        entry = self._entries[field.header]
        term = f.Function(entry.symbol.name, (_X,))
        if cell.limits and entry.result == "number":
            limits = (f.Comparison(x.operator, term, f.Number(x.value)) for x in _limits(field))
            return f.conjoin(limits), entry
        if cell.kind == "truth" and entry.symbol.kind == "predicate":
            atom = f.Atom(entry.symbol.name, (_X,))
            return atom if cell.truth else f.Not(atom), entry
        if entry.symbol.kind == "function" and entry.result == "thing":
            choices = (f.Comparison("=", term, f.Constant(name)) for name in _choices(cell, key))
            return f.disjoin(choices), entry
        entry = _predicate(f"x's {words} is {_lower(cell.text)}")  # as "unlimited" among numbers
        return f.Atom(entry.symbol.name, (_X,)), entry

    def _entry(self, field: Field, words: str, key: bool) -> Entry:
        cells = [cell for cell in self._columns[field.header] if cell.kind != "blank"]
        entry = Entry(Symbol("function", _name(field), 1), ("x",), f"the {words} of x")
        if numbers := [cell for cell in cells if cell.kind == "number"]:
            units = [unit for cell in numbers for _, unit in _units(replace(field, cell=cell))]
            if len(set(map(kind_of, units))) > 1:
                raise UnreadableTableError(f'"{field.header}" has units that do not convert')
            return replace(entry, result="number", unit=next(iter(units), None))
        if any(cell.kind == "truth" for cell in cells):
            if starts_with_verb(words):
                return _predicate(f"x {third_person(words)}")
            adjective = word_class(words.split()[-1]) == "adjective" and " " not in words
            return _predicate(f"x {'is' if adjective else 'has'} {words}")
        names = (
            n for cell in cells if not (key and cell.kind == "any") for n in _choices(cell, key)
        )
        listed = tuple(dict.fromkeys(names))
        if len(", ".join(listed)) > MAX_LISTED:
            raise UnreadableTableError(f'"{field.header}" has too many names to list')
        return replace(entry, values=listed if len(listed) > 1 else ())


def _predicate(gloss: str) -> Entry:
    return Entry(Symbol("predicate", predicate_name(gloss), 1), ("x",), gloss)


def _choices(cell: CellContent, key: bool) -> list[str]:
    """A key may name several values, as "Gold or Silver" does."""
    names = re.split(r",? or |, (?:and )?", cell.text) if key else [cell.text]
    return [term_name(name) for name in names]


def _limits(field: Field) -> list[BandLimit]:
    """Each with its unit. Both ends of a band get the smaller of their two."""
    usual = header_unit(field.header)[1]
    limits = [replace(limit, unit=limit.unit or usual) for limit in field.cell.limits]
    units = [limit.unit for limit in limits if limit.unit]
    if len(set(units)) < 2 or len(set(map(kind_of, units))) > 1:
        return limits
    unit = min(units, key=lambda unit: convert(Decimal(1), unit, units[0]))
    return [BandLimit(x.operator, convert(x.value, x.unit or unit, unit), unit) for x in limits]


def _units(field: Field) -> list[tuple[str, str]]:
    units = dict.fromkeys(limit.unit for limit in _limits(field))
    return [(_name(field), unit) for unit in units if unit and unit != "pounds"]
