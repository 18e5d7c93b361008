"""A text as statements with formulas, and what its user has decided about them."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from code4logic.doubts.base import Doubt, Grade, grade, worded
from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import Atom, Formula
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import Symbol
from code4logic.reason.evidence.results import place_of
from code4logic.translate.results import Failure, Usage

MAX_FORMULAS = 200_000
"""In a file that is logic already."""


Reference: TypeAlias = str | int
"""A rule's name, or a line."""


@dataclass(frozen=True, slots=True)
class Role:
    kind: Literal["grant", "block", "requirement"]
    outcome: str | None = None
    found: bool = field(default=False, compare=False)
    """It came with the formula, and is no work of its user's."""

    def __str__(self) -> str:
        return f"{self.kind} for {Atom(self.outcome)}" if self.outcome else self.kind


@dataclass(frozen=True, slots=True)
class Links:
    """What a user has said of a statement's place among the others."""

    overrides: tuple[Reference, ...] = ()
    exempts: tuple[Reference, ...] = ()
    otherwise: tuple[Reference, ...] | None = None
    """Empty for a bare `otherwise`."""
    role: Role | None = None

    @property
    def references(self) -> tuple[Reference, ...]:
        return (*self.overrides, *self.exempts, *(self.otherwise or ()))

    @property
    def ranks(self) -> bool:
        """Whether some rule gives way because of them."""
        return bool(self.overrides or self.exempts) or self.otherwise is not None

    def __bool__(self) -> bool:
        return self.ranks or self.role is not None

    @property
    def chosen(self) -> "Links":
        """Without a role that came with the formula."""
        return replace(self, role=None) if self.role and self.role.found else self


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence with its formula, or with the reason that it has none."""

    text: str
    line: int | None = None
    formula: Formula | None = None
    """Its numbers stand as the sentence gives them."""
    doubts: tuple[Doubt, ...] = ()
    error: str | None = None
    failure: Failure | None = None
    readings: tuple[Formula, ...] = ()
    ignored: bool = False
    corrected: bool = False
    """The formula is the user's, not the model's."""
    english: bool = True
    """False where the statement was given as logic, so that `text` is no sentence."""
    units: tuple[tuple[str, str], ...] = ()
    """A measure's name or a number, with its unit. What is not here is read from `text`."""
    version_1_reads: str | None = field(default=None, repr=False, compare=False)
    """The `reads:` line of a version 1 file, by which a journal of that time knows it."""
    code: str | None = field(default=None, repr=False, compare=False)
    usage: Usage = field(default=Usage(), repr=False, compare=False)
    rule: str | None = None
    """Its name, which others may share."""
    numbered: bool = False
    """The name is the document's own number for it, and not the user's choice."""
    links: Links = Links()
    linked: Literal["found", "corrected"] | None = None
    """Its links were found in its English, and the user has left them or has changed them."""
    page: int | None = None
    entries: tuple[Entry, ...] = field(default=(), repr=False, compare=False)
    """For the symbols that were made for it, until the document's vocabulary has them."""
    block: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """Its words with those of its headings and of its whole list or table. It is not stored."""

    @property
    def handwritten(self) -> bool:
        """It stands only in the theory file, as `rule NAME:`."""
        return self.rule is not None and self.line is None and not self.english

    @property
    def edited(self) -> bool:
        """Whether it holds work of its user's."""
        named = self.rule is not None and not self.numbered
        links = self.links.chosen
        linked = links.role if self.linked == "found" else self.linked or links
        return self.corrected or self.ignored or named or bool(linked)

    @property
    def warnings(self) -> tuple[str, ...]:
        return worded(self.doubts)

    @property
    def grade(self) -> Grade | None:
        return None if self.formula is None else grade(self.doubts)

    @property
    def place(self) -> str:
        """How a message names the statement."""
        text = self.text if len(self.text) <= 80 else self.text[:79] + "…"
        return place_of(self.rule, self.line) or f'"{text}"'

    def place_beside(self, other: "Statement") -> str:
        """By its words, where the two share a clause, a line or a page."""
        return (
            replace(self, rule=None, line=None).place if self.place == other.place else self.place
        )

    def to_row(self) -> dict[str, object]:
        return {
            "line": self.line,
            "rule": self.rule,
            **({"page": self.page} if self.page else {}),
            "text": self.text,
            "formula": None if self.formula is None else str(self.formula),
            "code": self.code,
            "warnings": list(self.warnings),
            "error": self.error,
            "failure": self.failure,
            "readings": [str(reading) for reading in self.readings],
            "ignored": self.ignored,
            "corrected": self.corrected,
            "grade": self.grade,
            "doubts": [doubt.to_row() for doubt in self.doubts],
        }


Piece = Statement | Skipped


@dataclass(frozen=True, slots=True)
class Alias:
    """A name that stands for another."""

    name: str
    into: str
    reason: str | None = None
    """Why the merge was found. None where the user asked for it."""
    certain: bool = True


@dataclass(frozen=True, slots=True)
class Document:
    statements: tuple[Statement, ...] = ()
    merges: tuple[Alias, ...] = ()
    separations: tuple[tuple[str, str], ...] = ()
    """Pairs of names that are never merged."""
    disjoint: tuple[tuple[str, ...], ...] = ()
    """Groups of classes that have no member in common, or of constants that all differ."""
    accepted: tuple[str, ...] = ()
    """The ids of findings that the user has accepted."""
    skipped: tuple[Skipped, ...] = ()
    units: tuple[tuple[str, str], ...] = ()
    """The unit in which a measure is counted, where its entry in the vocabulary does not say."""
    added: tuple[Statement, ...] = ()
    """Formulas that the user put in a theory file with no sentence."""
    orphans: tuple[Statement, ...] = ()
    """Corrected or ignored statements that the text no longer has. They are not premises."""
    claims: tuple[Statement, ...] = ()
    """A TPTP problem's conjectures."""
    warnings: tuple[str, ...] = ()
    """Doubts about the document as a whole."""
    settled: bool = False
    """`merges` holds those that were found, so that none need be looked for."""
    exact: bool = False
    """Letter case tells names apart, as in TPTP."""
    source: str | None = None
    """The English file, relative to the theory file."""
    digest: str | None = None
    """Of the source's text when it was translated."""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    """What its symbols mean."""
    untouched: frozenset[Symbol] = frozenset()
    """The symbols whose entries code4logic wrote, and the user has left as they were."""
    outcomes: tuple[str, ...] = ()
    """The names of the predicates and functions that the rules are there to decide."""

    @property
    def pieces(self) -> list[Piece]:
        """The statements in their order, with what was skipped among them by its line."""
        placed: list[tuple[int, Piece]] = []
        for statement in self.statements:
            placed.append((max(statement.line or 0, placed[-1][0] if placed else 0), statement))
        headings = [(s.line or 0, s) for s in self.skipped if s.reason == "heading"]
        others = [(s.line or 0, s) for s in self.skipped if s.reason != "heading"]
        return [piece for _, piece in sorted([*headings, *placed, *others], key=lambda p: p[0])]

    @property
    def english(self) -> bool:
        return any(statement.english for statement in self.statements)

    @property
    def chosen_vocabulary(self) -> Vocabulary:
        """Without the entries that code4logic made, which bind nobody unless they list values."""
        if self.vocabulary.fixed or not self.untouched:
            return self.vocabulary
        entries = (e for e in self.vocabulary.entries if e.values or e.symbol not in self.untouched)
        return replace(self.vocabulary, entries=tuple(entries))

    @property
    def declared_units(self) -> tuple[tuple[str, str], ...]:
        """Those of the vocabulary and of `units`, which win unless the vocabulary is fixed."""
        listed = [(e.symbol.name, e.unit) for e in self.vocabulary.entries if e.unit]
        pairs = (*self.units, *listed) if self.vocabulary.fixed else (*listed, *self.units)
        return tuple({name.casefold(): (name, unit) for name, unit in pairs}.values())
