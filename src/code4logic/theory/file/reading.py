"""The text of a `.fol` file, of any version, as a document."""

import difflib
import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, get_args

from code4logic.doubts import Doubt, ProverNotation, Remark
from code4logic.errors import InputError, ParseError
from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import Formula
from code4logic.logic.names import lower_words
from code4logic.logic.syntax.parser import parse
from code4logic.logic.units import unit_named
from code4logic.logic.walk import signature
from code4logic.settings import Notation
from code4logic.theory.document import MAX_FORMULAS, Alias, Document, Statement
from code4logic.theory.file.entries import VocabularySection
from code4logic.theory.file.format import (
    DECLARATIONS,
    FIELDS,
    HEADER,
    OPENER,
    VERSION,
    checksum,
    digest,
    is_theory,
    require_header,
    stored_doubt,
)
from code4logic.theory.formula_text import (
    formula_lines,
    is_plainly_formula,
    stored_statement,
    uncommented,
)
from code4logic.translate.results import Failure

_NAME = re.compile(r'\s*("(?:[^"\\]|\\.)*"|[^,=()"]+?)\s*(?:\([\w, ]*\))?\s*(?:[,=]|$)')


def loads(text: str, notation: Notation = "standard") -> Document:
    """Read a theory file, or a bare file of one formula a line. An error names the line."""
    if not is_theory(text):
        require_header(text)
        return Document(tuple(formula_lines(text, notation)))
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    reader = _Reader(text, notation)
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            reader.read(number, line)
        except ParseError as error:
            raise ParseError(
                f"line {number}: {error.message}", error.text, error.position
            ) from None
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    return reader.document()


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


def _values(key: str, text: str) -> list[str]:
    return re.findall(rf"^[^\S\n]*{key} *: *(.*\S)", text, re.MULTILINE | re.IGNORECASE)


def _version_1_doubt(warning: str) -> Doubt:
    """Version 1 keeps only the wording, which for a doubt of layout has no variable part."""
    of_layout = {kind.wording: kind() for kind in Doubt.__subclasses__() if kind.of_layout}
    return of_layout.get(warning) or Remark.about(warning)


def _unknown(line: str) -> str:
    if re.match(r"(?:\w+\([\w, :]*\)|domain) *:", line):
        return "a symbol's meaning belongs under `vocabulary:`, above the statements"
    if is_plainly_formula(line, "standard"):
        return "put `formula:` before a statement's formula, and `assume:` before any other"
    word = re.split(r"[\s:]", line)[0]
    keys = ["line", "heading", "vocabulary", *FIELDS, *DECLARATIONS]
    for key in difflib.get_close_matches(word.lower(), keys, 1):
        if key in ("line", "heading"):
            return f"expected `{key} N:` and the text"
        return f"{word[:40]!r} is not understood: write `{key}{':' * (key != 'ignore')}`"
    known = ", ".join(["formula", "units", "or", "ignore", *DECLARATIONS[1:], "vocabulary"])
    return f"{word[:40]!r} is not known: a line starts with one of {known}, or with # for a comment"


class _Reader:
    def __init__(self, text: str, notation: Notation) -> None:
        self.notation = notation
        self.read_backs = _values("reads", text)
        self.checksums = set(" ".join(_values("checksums", text)).split())
        self.section = VocabularySection(self.checksums)
        self.doubts: dict[int, tuple[Doubt, ...]] = {}  # of each statement's formula as it is typed
        self.version = 0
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

    def stored(self, text: str) -> Statement:
        return stored_statement(text, self.notation, self.is_own)

    def is_own(self, formula: Formula) -> bool:
        """Version 1 has no checksums, but its `reads:` lines quote `Fa` where that is one name."""
        if self.version > 1:
            return checksum(str(formula)) in self.checksums
        bare = [s.name for s in signature(formula) if s.kind == "predicate" and not s.arity]
        return bool(bare) and {" ".join(lower_words(name)) for name in bare} <= self.quoted

    @cached_property
    def quoted(self) -> set[str]:
        return set(re.findall("“(.*?)”", "\n".join(self.read_backs).lower()))

    def read(self, number: int, indented: str) -> None:
        line = indented.strip()
        if not self.version:
            return self.header(line)
        key, _, value = line.partition(":")
        key, value = uncommented(key).lower(), value.strip()
        if self.section.takes(number, indented, key) or key == "checksums":
            return None
        if key == "vocabulary":
            self.open = False
            return self.section.begin(indented, uncommented(value))
        if opener := OPENER.fullmatch(key):
            return self.start(opener[1], int(opener[2]) if opener[2] else None, value)
        if key in FIELDS:
            return self.field(key, value)
        if key in DECLARATIONS:
            return self.declare(key, value if key == "source" else uncommented(value))
        raise InputError(_unknown(line))

    def header(self, line: str) -> None:
        found = HEADER.match(line)
        version = found[1] if found else ""
        if not re.fullmatch(r"[1-9]\d{0,8}", version):
            raise InputError(f"the version must be a whole number, such as {VERSION}")
        if int(version) > VERSION:
            raise InputError(
                f"this theory file is of version {version}, newer than this code4logic reads "
                f"({VERSION}): upgrade code4logic"
            )
        self.version = int(version)

    def start(self, kind: str, line: int | None, text: str) -> None:
        if len(self.entries) >= MAX_FORMULAS:
            raise InputError(f"there are over {MAX_FORMULAS:,} statements")
        self.section.end()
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
                self.doubts[len(self.entries) - 1] = typed.doubts
                statement = replace(statement, formula=typed.formula)
            case "or" if other := self.stored(uncommented(value)).formula:
                statement = replace(statement, readings=(*statement.readings, other))
            case "reads" if self.version == 1:
                statement = replace(statement, version_1_reads=value)
            case "units":
                statement = replace(statement, units=tuple(_units(uncommented(value))))
            case "warning":
                doubt = _version_1_doubt(value) if self.version == 1 else stored_doubt(value)
                statement = replace(statement, doubts=(*statement.doubts, doubt))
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
        vocabulary, untouched = self.section.read()
        return Document(
            vocabulary=vocabulary,
            untouched=untouched,
            statements=tuple(statement for kind, statement in done if kind == "line"),
            orphans=tuple(statement for kind, statement in done if kind == "gone"),
            settled=self.settled,
            source=self.source[0],
            digest=self.source[1],
            **{name: tuple(values) for name, values in self.parts.items()},  # type: ignore[arg-type]
        )


def _finished(statement: Statement, mark: str | None, doubts: tuple[Doubt, ...]) -> Statement:
    """What the model said of its formula does not hold of one that the user has written."""
    if statement.formula is None:
        if statement.error or statement.ignored:
            return statement
        return replace(statement, error="it has no formula", failure="call failed")
    if mark == digest(str(statement.formula)):
        return statement
    kept = tuple(doubt for doubt in statement.doubts if isinstance(doubt, ProverNotation))
    if mark == "none" and kept:
        with suppress(ParseError):  # they hold while the formula is what its text was read as
            doubts += kept if parse(statement.text) == statement.formula else ()
    return replace(
        statement,
        doubts=doubts,
        error=None,
        failure=None,
        readings=(),
        corrected=True,
        english=mark != "none",
    )
