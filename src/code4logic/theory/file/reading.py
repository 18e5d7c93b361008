"""The text of a `.fol` file, of any version, as a document."""

import difflib
import re
from functools import cached_property
from typing import Any

from code4logic.errors import InputError, ParseError
from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import Formula
from code4logic.logic.names import lower_words
from code4logic.logic.walk import signature
from code4logic.settings import Notation
from code4logic.theory.document import MAX_FORMULAS, Alias, Document, Statement
from code4logic.theory.file.entries import VocabularySection
from code4logic.theory.file.format import (
    DECLARATIONS,
    FIELDS,
    HEADER,
    LINK_FIELDS,
    OPENER,
    RULE,
    RULE_COMMENT,
    VERSION,
    checksum,
    is_theory,
    require_header,
)
from code4logic.theory.file.statements import StatementReader
from code4logic.theory.file.values import read_names, read_rule_name, read_units
from code4logic.theory.formula_text import (
    formula_lines,
    is_plainly_formula,
    stored_statement,
    uncommented,
)
from code4logic.theory.links import idle_links

_LISTS = ("merges", "separations", "disjoint", "accepted", "skipped", "units", "added", "outcomes")


def loads(text: str, notation: Notation = "standard") -> Document:
    """Read a theory file, or a bare file of one formula a line. An error names the line."""
    if not is_theory(text):
        require_header(text)
        return Document(tuple(formula_lines(text, notation)))
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    reader = _TheoryReader(text, notation)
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
    document = reader.document()
    idle_links(document)  # refuses an unknown reference and a cycle
    return document


def _values(key: str, text: str) -> list[str]:
    return re.findall(rf"^[^\S\n]*{key} *: *(.*\S)", text, re.MULTILINE | re.IGNORECASE)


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
        if key == "rule":
            return "expected `rule NAME:` to start a statement, or `rule: NAME` under one"
        colon = ":" * (key not in ("ignore", "otherwise"))
        return f"{word[:40]!r} is not understood: write `{key}{colon}`"
    fields = ["formula", "units", "or", "ignore", *LINK_FIELDS]
    known = ", ".join([*fields, *DECLARATIONS[1:], "vocabulary"])
    return f"{word[:40]!r} is not known: a line starts with one of {known}, or with # for a comment"


class _TheoryReader:
    def __init__(self, text: str, notation: Notation) -> None:
        self.notation = notation
        self.read_backs = _values("reads", text)
        self.checksums = set(" ".join(_values("checksums", text)).split())
        self.section = VocabularySection(self.checksums)
        self.version = 0
        self.settled = True
        self.parts: dict[str, list[Any]] = {name: [] for name in _LISTS}
        self.source: tuple[str | None, str | None] = (None, None)
        self.entries: list[StatementReader] = []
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
        if named := RULE.match(line):
            text = RULE_COMMENT.sub("", named[2]).strip()
            return self.add(Statement(text, english=False, rule=read_rule_name(named[1])))
        if key in FIELDS:
            if not self.open:
                starts = "which starts with `line N:` or `rule NAME:`"
                raise InputError(f"`{key}` belongs under a statement, {starts}")
            return self.entries[-1].read(key, value)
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
        if kind in ("line", "gone"):
            self.add(Statement(text, line), gone=kind == "gone")
            return
        self.section.end()
        self.open = False
        self.parts["skipped"].append(Skipped(text, line, kind))

    def add(self, statement: Statement, gone: bool = False) -> None:
        if len(self.entries) >= MAX_FORMULAS:
            raise InputError(f"there are over {MAX_FORMULAS:,} statements")
        self.section.end()
        self.open = True
        self.entries.append(StatementReader(statement, self.version, self.stored, gone))

    def declare(self, key: str, value: str) -> None:
        if key == "source":
            found = re.fullmatch(r"(.*) \((\w+)\)", value)
            self.source = (found[1], found[2]) if found else (value, None)
        elif (key, value) == ("merge", "automatic"):
            self.settled = False
        elif key == "unit":
            self.parts["units"] += read_units(value)
        elif key == "outcome":
            if not (names := read_names(value)):
                raise InputError("name the outcomes, as in `outcome: CanBorrow, fee`")
            self.parts["outcomes"] += [n for n in names if n not in self.parts["outcomes"]]
        elif key == "accept":
            self.parts["accepted"] += value.replace(",", " ").split()
        elif key == "assume":
            self.parts["added"].append(self.stored(value))
        else:
            listed, note = re.fullmatch(r"(.*?)\s*(?:\[([^\[\]\"]*)\])?", value).groups()  # type: ignore[union-attr]
            names = read_names(listed)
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
        done = [(entry.gone, entry.finished(self.checksums)) for entry in self.entries]
        vocabulary, untouched = self.section.read()
        return Document(
            vocabulary=vocabulary,
            untouched=untouched,
            statements=tuple(statement for gone, statement in done if not gone),
            orphans=tuple(statement for gone, statement in done if gone),
            settled=self.settled,
            source=self.source[0],
            digest=self.source[1],
            **{name: tuple(values) for name, values in self.parts.items()},  # type: ignore[arg-type]
        )
