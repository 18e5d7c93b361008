"""Chooses among several formulas for one sentence. Equivalent ones vote together."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from code4logic.doubts.base import Doubt
from code4logic.doubts.drawing import RivalReading, UnsureModel
from code4logic.doubts.sentence import AlwaysTrue, NeverTrue, OutsideVocabulary
from code4logic.english.morphology import without_s
from code4logic.logic.formula import Formula
from code4logic.logic.names import lower_words
from code4logic.logic.vocabulary import Entry
from code4logic.logic.walk import Symbol, rename, signature

SHORT = 100
"""Characters of a reply. The probabilities below are for that many, since each word takes some."""
SURE = 0.5
"""A short reply to which the model gave less probability than this is drawn again."""
HOPELESS = 0.1
"""Where two replies both have less, the model is guessing, and no vote would settle it."""
UNANIMOUS = 3
"""So many replies that all agree outweigh a probability between those two. It is measured before
the grammar, so it also counts spellings that were never possible."""


@dataclass(frozen=True, slots=True)
class Candidate:
    formula: Formula
    code: str | None
    reply: str
    doubts: tuple[Doubt, ...]
    confidence: float | None
    repairs: tuple[Doubt, ...] = ()
    """Told to the user, but not held against it: another draw would be mended alike."""
    entries: tuple[Entry, ...] = ()
    required: str | None = None

    def faults(self, excused: Collection[Doubt] = ()) -> tuple[bool, int]:
        useless = (NeverTrue, AlwaysTrue, OutsideVocabulary)
        held = [doubt for doubt in self.doubts if doubt not in excused]
        return any(isinstance(doubt, useless) for doubt in held), len(held)

    def is_under(self, limit: float) -> bool:
        """Whether the model gave it less probability than that, for its length."""
        return self.confidence is not None and self.confidence < self.scaled(limit)

    def scaled(self, limit: float) -> float:
        return float(limit ** max(1, len(self.reply) / SHORT))


@dataclass(frozen=True, slots=True)
class Election:
    winner: Candidate
    rivals: tuple[Formula, ...]
    """Other readings that the checks find no more fault with."""
    doubts: tuple[Doubt, ...]


def vote(
    candidates: Sequence[Candidate], excused: Collection[Doubt] = (), sure: float = SURE
) -> Election:
    """A formula that says something wins, then the fewest doubts, the most support, the first.

    `excused` doubts are told but not counted, and a winner with less support than `sure` is unsure.
    """
    camps: list[list[Candidate]] = []
    for candidate in candidates:
        camp = next((c for c in camps if _same(c[0].formula, candidate.formula)), None)
        if camp is None:
            camps.append(camp := [])
        camp.append(candidate)
    camps.sort(key=lambda camp: (camp[0].faults(excused), -_support(camp)))
    winner = camps[0][0]
    rivals = [camp for camp in camps[1:] if camp[0].faults(excused) == winner.faults(excused)]
    doubts = [*winner.doubts, *winner.repairs]
    agreed = len(camps) == 1 and len(candidates) >= UNANIMOUS
    likeliest = max(map(_support, camps))  # an unlikely draw may only have hidden its fault
    enough = max(winner.scaled(HOPELESS if agreed else sure), HOPELESS * likeliest)
    if rivals:
        doubts.append(RivalReading.about(rivals[0][0].formula))
    elif winner.confidence is not None and _support(camps[0]) < enough:
        doubts.append(UnsureModel())
    plausible = [camp[0].formula for camp in rivals if 2 * _support(camp) >= _support(camps[0])]
    return Election(winner, tuple(plausible), tuple(doubts))


def _support(camp: Sequence[Candidate]) -> float:
    """The probability of its different replies where the engine tells, and otherwise its votes."""
    if camp[0].confidence is None:
        return len(camp)
    return sum({candidate.reply: candidate.confidence or 0 for candidate in camp}.values())


def _spelling(symbol: Symbol) -> tuple[str, int, str]:
    """Alike for names that differ only in letter case or a plural."""
    return symbol.kind, symbol.arity, "".join(map(without_s, lower_words(symbol.name)))


def _same(a: Formula, b: Formula) -> bool:
    names = {_spelling(symbol): symbol.name for symbol in signature(a)}
    own = [symbol for symbol in signature(b) if symbol.name not in names.values()]
    b = rename(b, {symbol: names.get(_spelling(symbol), symbol.name) for symbol in own})
    if a == b or set(signature(a)) != set(signature(b)):
        return a == b
    from code4logic.reason.smt.satisfy import equivalent

    return bool(equivalent(a, b))
