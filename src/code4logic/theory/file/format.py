"""The `.fol` file: a translated document as plain text that its user can correct."""

import difflib
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from code4logic.doubts import Doubt, Remark
from code4logic.english.readback.clauses import to_english
from code4logic.english.units import unit_named
from code4logic.errors import InputError, ParseError
from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import Constant
from code4logic.logic.syntax.misreadings import is_about_provers
from code4logic.logic.syntax.parser import parse
from code4logic.settings import Notation
from code4logic.theory.document import MAX_FORMULAS, Alias, Document, Statement
from code4logic.theory.formula_text import (
    formula_lines,
    is_plainly_formula,
    stored_statement,
    uncommented,
)
from code4logic.theory.units import units_of
from code4logic.translate.results import Failure

VERSION = 1

_HEADER = re.compile(r"code4logic theory(?: version)? +(\S+)", re.IGNORECASE)
_HELP = """\
# Edit a formula, or write `ignore` under a statement. Translating again keeps your changes.
# You can also add lines like these, without the #:
#   merge: physician = doctor      separate: bank, shore      disjoint: Gold, Silver
#   unit: weight in kg             accept: FINDING-ID         assume: FORMULA"""
_FOUND = "# To refuse a merge, change `found` to `separate`. To confirm it, change it to `merge`."
_GONE = "# The text no longer has these statements, so they are not used."
OWN_COMMENTS = frozenset([*_HELP.split("\n"), _FOUND, _GONE])
_OPENERS = re.compile(r"(line|gone|heading|question) *(\d{0,9})")
_FIELDS = ("formula", "reads", "units", "or", "warning", "error", "ignore", "model")
_DECLARATIONS = ("source", "merge", "found", "separate", "disjoint", "unit", "accept", "assume")
_NAME = re.compile(r'\s*("(?:[^"\\]|\\.)*"|[^,=()"]+?)\s*(?:\([\w, ]*\))?\s*(?:[,=]|$)')


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def is_theory(text: str) -> bool:
    """Whether the text has the first line of a theory file."""
    first = re.search(r"^[ \t\ufeff]*([^#\s].*)", text, re.MULTILINE)
    return bool(first and _HEADER.match(first[1]))


def require_header(text: str) -> None:
    """For a text that is not `is_theory`: refuses it if only its first line is amiss."""
    if re.search(r"^[ \t]*(?:formula|assume|line \d+) *:", text, re.MULTILINE):
        raise InputError(f"line 1: a theory file must start with `code4logic theory {VERSION}`")


def dumps(document: Document) -> str:
    head = [f"code4logic theory {VERSION}", _HELP]
    if document.source:
        head.append(f"source: {_flat(document.source)} ({document.digest})")
    blocks = [head, list(_declarations(document))]
    pieces: list[Statement | Skipped] = [*document.statements, *document.skipped]
    for piece in sorted(pieces, key=lambda piece: piece.line or 0):
        number = f" {piece.line}" if piece.line else ""
        if isinstance(piece, Skipped):
            blocks.append([f"{piece.reason}{number}: {_flat(piece.text)}"])
        else:
            blocks.append([f"line{number}: {_flat(piece.text)}", *_fields(piece)])
    if document.orphans:
        blocks.append([_GONE])
        blocks += [[f"gone: {_flat(s.text)}", *_fields(s)] for s in document.orphans]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def loads(text: str, notation: Notation = "standard") -> Document:
    """Read a theory file, or a bare file of one formula a line. An error names the line."""
    if not is_theory(text):
        require_header(text)
        return Document(tuple(formula_lines(text, notation)))
    lines = enumerate(re.split(r"\r\n?|\n", text.lstrip("\ufeff")), 1)
    reader = _Reader(notation, set(re.findall(r"^ *reads: *(.*\S)", text, re.MULTILINE)))
    for number, line in lines:
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            reader.read(line.strip())
        except ParseError as error:
            raise ParseError(
                f"line {number}: {error.message}", error.text, error.position
            ) from None
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    return reader.document()


def _flat(text: str) -> str:
    return " ".join(text.split())


def _name(name: str) -> str:
    return str(Constant(name))


def _declarations(document: Document) -> Iterator[str]:
    if document.english and not document.settled:
        yield "merge: automatic"
    for measure, unit in document.units:
        yield f"unit: {_name(measure)} in {unit}"
    for alias in document.merges:
        pair = f"{_name(alias.name)} = {_name(alias.into)}"
        if alias.reason is None:
            yield f"merge: {pair}"
        else:
            yield f"found: {pair} [{alias.reason}{'' if alias.certain else ', unsure'}]"
    if any(alias.reason for alias in document.merges):
        yield _FOUND
    yield from (f"separate: {', '.join(map(_name, pair))}" for pair in document.separations)
    yield from (f"disjoint: {', '.join(map(_name, group))}" for group in document.disjoint)
    yield from (f"accept: {finding}" for finding in document.accepted)
    yield from (f"assume: {s.formula}" for s in document.added if s.formula is not None)


def _fields(statement: Statement) -> Iterator[str]:
    formula = statement.formula
    fields = []
    if formula is not None:
        fields += [("formula", str(formula)), ("reads", to_english(formula))]
        if units := units_of(statement):
            fields.append(("units", ", ".join(f"{_key(key)} in {unit}" for key, unit in units)))
        fields += [("or", str(reading)) for reading in statement.readings]
    fields += [("warning", warning) for warning in statement.warnings]
    if statement.error:
        fields.append(("error", f"[{statement.failure or 'bad reply'}] {statement.error}"))
    if formula is not None:  # by this mark a later reader knows whether the formula was edited
        mark = "corrected" if statement.corrected else digest(str(formula))
        fields.append(("model", mark if statement.english else "none"))
    for key, value in fields:
        yield f"  {key + ':':<9}{value if key in ('formula', 'or') else _flat(value)}"
    if statement.ignored:
        yield "  ignore"


def _key(key: str) -> str:
    return key if re.fullmatch(r"-?[\d.]+", key) else _name(key)


def _names(text: str) -> list[str]:
    names, position = [], 0
    while position < len(text):
        found = _NAME.match(text, position)
        if not found:
            raise InputError("expected names with commas between them")
        name = found[1]
        names.append(getattr(parse(name), "name", name) if name.startswith('"') else name)
        position = found.end()
    return names


def _units(text: str) -> list[tuple[str, str]]:
    pairs = []
    for part in filter(str.strip, text.split(",")):
        measure, _, spelling = part.strip().rpartition(" in ")
        if not measure:
            raise InputError("write a measure and its unit, as in: weight in kg")
        if not (unit := unit_named(spelling.strip())):
            raise InputError(f"{spelling.strip()} is not a known unit")
        pairs.append((_names(measure)[0], unit))
    return pairs


def _doubt(warning: str) -> Doubt:
    """Version 1 keeps only the wording, which for a doubt of layout has no variable part."""
    of_layout = {kind.wording: kind() for kind in Doubt.__subclasses__() if kind.of_layout}
    return of_layout.get(warning) or Remark.about(warning)


def _unknown(line: str) -> str:
    if is_plainly_formula(line, "standard"):
        return "put `formula:` before a statement's formula, and `assume:` before any other"
    word = re.split(r"[\s:]", line)[0]
    keys = ["line", "heading", *_FIELDS, *_DECLARATIONS]
    for key in difflib.get_close_matches(word.lower(), keys, 1):
        if key in ("line", "heading"):
            return f"expected `{key} N:` and the text"
        return f"{word[:40]!r} is not understood: write `{key}{':' * (key != 'ignore')}`"
    known = ", ".join(["formula", "units", "or", "ignore", *_DECLARATIONS[1:]])
    return f"{word[:40]!r} is not known: a line starts with one of {known}, or with # for a comment"


class _Reader:
    def __init__(self, notation: Notation, read_backs: set[str]) -> None:
        self.stored = partial(stored_statement, notation=notation, read_backs=read_backs)
        self.doubts: dict[int, tuple[str, ...]] = {}  # of each entry's formula as it is typed
        self.versioned = False
        self.settled = True
        self.parts: dict[str, list[Any]] = {
            name: []
            for name in (
                "merges",
                "separations",
                "disjoint",
                "accepted",
                "skipped",
                "units",
                "added",
            )
        }
        self.source: tuple[str | None, str | None] = (None, None)
        self.entries: list[tuple[str, Statement, str | None]] = []
        self.open = False

    def read(self, line: str) -> None:
        if not self.versioned:
            return self.version(line)
        key, _, value = line.partition(":")
        key, value = uncommented(key).lower(), value.strip()
        if opener := _OPENERS.fullmatch(key):
            return self.start(opener[1], int(opener[2]) if opener[2] else None, value)
        if key in _FIELDS:
            return self.field(key, value)
        if key in _DECLARATIONS:
            return self.declare(key, value if key == "source" else uncommented(value))
        raise InputError(_unknown(line))

    def version(self, line: str) -> None:
        found = _HEADER.match(line)
        version = found[1] if found else ""
        if not re.fullmatch(r"[1-9]\d{0,8}", version):
            raise InputError(f"the version must be a whole number, such as {VERSION}")
        if int(version) > VERSION:
            raise InputError(
                f"this theory file is of version {version}, newer than this code4logic reads "
                f"({VERSION}): upgrade code4logic"
            )
        self.versioned = True

    def start(self, kind: str, line: int | None, text: str) -> None:
        if len(self.entries) >= MAX_FORMULAS:
            raise InputError(f"there are over {MAX_FORMULAS:,} statements")
        self.open = kind in ("line", "gone")
        if self.open:
            self.entries.append((kind, Statement(text, line), None))
        else:
            self.parts["skipped"].append(Skipped(text, line, kind))

    def field(self, key: str, value: str) -> None:
        if not self.open:
            raise InputError(f"`{key}` belongs under a statement, which starts with `line N:`")
        kind, statement, mark = self.entries[-1]
        match key:
            case "formula" if statement.formula is not None:
                raise InputError("this statement has a formula already: join the two with ∧")
            case "formula" if uncommented(value):
                typed = self.stored(uncommented(value))
                self.doubts[len(self.entries) - 1] = typed.warnings
                statement = replace(statement, formula=typed.formula)
            case "or" if other := self.stored(uncommented(value)).formula:
                statement = replace(statement, readings=(*statement.readings, other))
            case "units":
                statement = replace(statement, units=tuple(_units(uncommented(value))))
            case "warning":
                statement = replace(statement, doubts=(*statement.doubts, _doubt(value)))
            case "error":
                failure = next((f for f in get_args(Failure) if value.startswith(f"[{f}]")), None)
                reason = value.partition("] ")[2] if failure else value
                statement = replace(statement, error=reason or "no reason given", failure=failure)
            case "ignore":
                statement = replace(statement, ignored=value.lower() not in ("no", "false"))
            case "model":
                mark = value
        self.entries[-1] = (kind, statement, mark)

    def declare(self, key: str, value: str) -> None:
        if key == "source":
            found = re.fullmatch(r"(.*) \((\w+)\)", value)
            self.source = (found[1], found[2]) if found else (value, None)
        elif (key, value) == ("merge", "automatic"):
            self.settled = False
        elif key == "unit":
            self.parts["units"] += _units(value)
        elif key == "accept":
            self.parts["accepted"] += value.replace(",", " ").split()
        elif key == "assume":
            self.parts["added"].append(self.stored(value))
        else:
            listed, note = re.fullmatch(r"(.*?)\s*(?:\[([^\[\]\"]*)\])?", value).groups()  # type: ignore[union-attr]
            names = _names(listed)
            if len(names) < 2 or (key in ("merge", "found") and len(names) > 2):
                raise InputError(f"write two names, as in `{key}: Gold, Silver`")
            if key == "disjoint":
                self.parts["disjoint"].append(tuple(names))
            elif key == "separate":
                pairs = [(a, b) for i, a in enumerate(names) for b in names[i + 1 :]]
                self.parts["separations"] += pairs
            elif key == "merge":
                self.parts["merges"].append(Alias(names[0], names[1]))
            else:
                reason = (note or "found").removesuffix(", unsure")
                self.parts["merges"].append(Alias(names[0], names[1], reason, reason == note))

    def document(self) -> Document:
        done = [
            (kind, _finished(statement, mark, self.doubts.get(i, ())))
            for i, (kind, statement, mark) in enumerate(self.entries)
        ]
        return Document(
            statements=tuple(statement for kind, statement in done if kind == "line"),
            orphans=tuple(statement for kind, statement in done if kind == "gone"),
            settled=self.settled,
            source=self.source[0],
            digest=self.source[1],
            **{name: tuple(values) for name, values in self.parts.items()},  # type: ignore[arg-type]
        )


def _finished(statement: Statement, mark: str | None, doubts: tuple[str, ...]) -> Statement:
    """What the model said of its formula does not hold of one that the user has written."""
    if statement.formula is None:
        if statement.error or statement.ignored:
            return statement
        return replace(statement, error="it has no formula", failure="call failed")
    if mark == digest(str(statement.formula)):
        return statement
    if mark == "none" and (kept := tuple(filter(is_about_provers, statement.warnings))):
        with suppress(ParseError):  # they hold while the formula is what its text was read as
            doubts += kept if parse(statement.text) == statement.formula else ()
    return replace(
        statement,
        doubts=tuple(map(Remark.about, doubts)),
        error=None,
        failure=None,
        readings=(),
        corrected=True,
        english=mark != "none",
    )
