"""A document while a model writes it: each piece under an id, with the rules that it has so far."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, groupby, product
from string import ascii_lowercase

from code4logic.doubts.drafting import Background, NoRule
from code4logic.ingest.pieces import Skipped
from code4logic.logic.walk import signature
from code4logic.program.whole import ID
from code4logic.theory.document import Document, Links, Piece, Reference, Statement
from code4logic.theory.links import LINK_KEYS, RuleDirectory
from code4logic.theory.translating import is_pending

LETTERS = (*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2)))
ASSUMED = "assumed"
MAX_PIECE = 10_000
"""Characters in a piece that only a large model can read."""


def is_assumed(statement: Statement) -> bool:
    return statement.handwritten and bool(re.fullmatch(rf"{ASSUMED} \d+", statement.rule or ""))


def sets_no_rule(statement: Statement) -> bool:
    """The model ignored it, and not the user."""
    return statement.ignored and any(isinstance(doubt, NoRule) for doubt in statement.doubts)


def is_fixed(statement: Statement) -> bool:
    """The user wrote it, or decided to ignore it."""
    if statement.ignored:
        return not sets_no_rule(statement)
    return (statement.corrected or not statement.english) and not is_assumed(statement)


def unwritten(statement: Statement) -> Statement:
    """As it was before any model saw it."""
    blank = Statement(statement.text, statement.line, english=statement.english)
    blank = replace(blank, page=statement.page, block=statement.block)
    return replace(blank, rule=statement.rule, numbered=statement.numbered)


def unread(pieces: Iterable[Piece]) -> list[Piece]:
    """Without what was made, guessed or refused for a model that sees one sentence at a time."""
    return [
        unwritten(piece)
        if isinstance(piece, Statement) and piece.english and len(piece.text) <= MAX_PIECE
        else piece
        for piece in pieces
    ]


def with_pieces(document: Document, pieces: Iterable[Piece]) -> Document:
    pieces = list(pieces)
    return replace(
        document,
        statements=tuple(piece for piece in pieces if isinstance(piece, Statement)),
        skipped=tuple(piece for piece in pieces if isinstance(piece, Skipped)),
    )


def doubting_background(document: Document) -> Document:
    """A theory file keeps only the name by which such a statement is known."""
    marked = (
        replace(s, doubts=(Background(),)) if is_assumed(s) else s for s in document.statements
    )
    return replace(document, statements=tuple(marked))


def redirected(
    statement: Statement, change: Callable[[tuple[Reference, ...]], Iterable[Reference]]
) -> Statement:
    """With each list of references changed. An `otherwise` that loses all of them goes."""
    links = statement.links
    overrides, exempts, otherwise = (
        tuple(dict.fromkeys(change(getattr(links, key) or ()))) for key in LINK_KEYS
    )
    bare = None if links.otherwise else links.otherwise
    return replace(statement, links=Links(overrides, exempts, otherwise or bare, links.role))


@dataclass(slots=True)
class Slot:
    id: str
    piece: Piece
    parts: dict[str, Statement] = field(default_factory=dict)
    """Its rules, by letter. Their links are ids. A heading has none."""
    spelled: tuple[Reference, ...] = ()
    """The references as the theory file had them."""
    fresh: bool = False
    """The model has written it in this run."""

    @property
    def pending(self) -> bool:
        return any(map(is_pending, self.parts.values()))

    def ids(self) -> dict[str, Statement]:
        several = len(self.parts) > 1
        return {self.id + letter * several: part for letter, part in self.parts.items()}


class Draft:
    def __init__(self, document: Document, claims: Sequence[Statement] = ()) -> None:
        self.base = document
        """Its statements are those at the start. All else follows the programs."""
        self.start = document
        self.slots: dict[str, Slot] = {}
        self.languages: list[str] = []
        """Those of the text, other than English."""
        self.conflicts: list[set[str]] = []
        """Groups of ids that the model says conflict in the text itself."""
        formulas = (s.formula for s in (*document.statements, *document.added, *claims))
        self.known = set(signature(*filter(None, formulas)))
        """The symbols in use at the start."""
        counts: Counter[str] = Counter()
        runs = groupby(document.pieces, lambda p: (type(p), p.text, p.line or id(p)))
        groups: list[tuple[str, list[Piece]]] = [("s", list(run)) for _, run in runs]
        groups += [("g", [orphan]) for orphan in document.orphans]
        groups += [("c", [claim]) for claim in claims]
        for kind, run in groups:
            parts = [piece for piece in run if isinstance(piece, Statement)]
            kind = "a" if kind == "s" and parts and is_assumed(parts[0]) else kind
            counts[kind] += 1
            slot = Slot(f"{kind}{counts[kind]}", run[0], dict(zip(LETTERS, parts, strict=False)))
            self.slots[slot.id] = slot
        self._link_by_id()
        self.kept = {
            slot.id: [part.formula for part in slot.parts.values() if part.formula is not None]
            for slot in self.of_kind("sa")
            if slot.parts and not slot.pending
        }
        """The formulas of the pieces that were translated before, whose links are the user's."""

    def of_kind(self, kinds: str) -> list[Slot]:
        return [slot for slot in self.slots.values() if slot.id[0] in kinds]

    def slot_of(self, name: str) -> Slot | None:
        found = ID.fullmatch(name)
        return self.slots.get(found[1]) if found else None

    def pieces_of(self, names: Iterable[str]) -> set[str]:
        """The ids without their letters, of those that exist."""
        return {slot.id for slot in map(self.slot_of, names) if slot}

    def meant(self, name: Reference) -> list[str]:
        """The rules that an id stands for. One whose letter is gone stands for the whole piece."""
        ids = list(slot.ids()) if (slot := self.slot_of(str(name))) else []
        return [str(name)] if name in ids else ids

    def statements(self, kinds: str = "sag") -> Iterator[tuple[str, Statement]]:
        """Each rule by its id, with links to single rules other than itself."""
        for slot in self.of_kind(kinds):
            for own, part in slot.ids().items():
                yield own, redirected(part, partial(self._others, own))

    def _others(self, own: str, references: Iterable[Reference]) -> Iterator[str]:
        return (other for name in references for other in self.meant(name) if other != own)

    def declarations(self) -> Document:
        """Without the new entries and outcomes that no formula has."""
        parts = (part for slot in self.slots.values() for part in slot.parts.values())
        used = set(signature(*(part.formula for part in parts if part.formula is not None)))
        kept = used | self.start.vocabulary.by_symbol.keys()
        entries = tuple(e for e in self.base.vocabulary.entries if e.symbol in kept)
        names = {symbol.name for symbol in used}.union(self.start.outcomes)
        return replace(
            self.base,
            vocabulary=replace(self.base.vocabulary, entries=entries),
            outcomes=tuple(name for name in self.base.outcomes if name in names),
            settled=True,
        )

    def working(self) -> Document:
        """With its id as each statement's name, so that a finding cites what the model knows."""
        named = (
            replace(s, rule=own, ignored=s.ignored or own[0] == "g") for own, s in self.statements()
        )
        return replace(self.declarations(), statements=tuple(named), orphans=(), skipped=())

    def _link_by_id(self) -> None:
        slots = self.of_kind("sag")
        owners = [(slot, own) for slot in slots for own in slot.ids()]
        directory = RuleDirectory([part for slot in slots for part in slot.parts.values()])

        def ids(reference: Reference) -> list[str]:
            found = [owners[j] for j in directory.find(reference)]
            found = [pair for pair in found if pair[1][0] != "g"] or found
            names = {own for _, own in found}
            return [slot.id if names.issuperset(slot.ids()) else own for slot, own in found]

        for slot in slots:
            for letter, part in slot.parts.items():
                slot.spelled += part.links.references
                slot.parts[letter] = redirected(part, lambda given: chain(*map(ids, given)))
