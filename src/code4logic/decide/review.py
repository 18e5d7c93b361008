"""Which statements to read first: those likeliest to be wrong, on which most verdicts rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from code4logic.decide.checking.rules import names_in, rules_of
from code4logic.decide.proving import Prover
from code4logic.doubts.base import Doubt, Grade, grade, worded
from code4logic.english.readback.clauses import to_english
from code4logic.errors import InputError
from code4logic.reason.evidence.results import Premise
from code4logic.theory.document import Statement

_CHANCE_OF_ERROR: dict[Grade | None, float] = {
    None: 1,
    "probably wrong": 0.8,
    "check": 0.5,
    "no doubt found": 0.1,
}


@dataclass(frozen=True, slots=True)
class ReviewItem:
    statement: Statement
    reads: str | None
    doubts: tuple[Doubt, ...]
    """Its own, and those about its units among the others."""
    verdicts: int
    """How many rest on it."""

    @property
    def grade(self) -> Grade | None:
        return None if self.statement.formula is None else grade(self.doubts)

    def to_row(self) -> dict[str, object]:
        return self.statement.to_row() | {
            "warnings": list(worded(self.doubts)),
            "grade": self.grade,
            "doubts": [doubt.to_row() for doubt in self.doubts],
            "reads": self.reads,
            "verdicts": self.verdicts,
        }


def review(prover: Prover, problems: Iterable[Mapping[str, Any]] | None) -> list[ReviewItem]:
    """Every statement in use. Without problems, each symbol that a rule concludes is a verdict."""
    prepared, vocabulary = prover.prepared, prover.document.vocabulary
    support = _Support(prepared.sources)
    bases = map(support.behind, support.concluded) if problems is None else None
    counts = Counter(p for basis in bases or _bases(prover, support, problems or ()) for p in basis)
    items = [
        ReviewItem(s, to_english(p.formula, vocabulary), prepared.doubts.get(p, ()), counts[p])
        for p, s in prepared.sources.items()
    ]
    for s in prover.document.statements:  # an exemption is part of other rules, and no premise
        if s.links.exempts and s.formula is not None and not s.ignored:
            limited = (p for p, limiters in prepared.limiters.items() if s in limiters)
            behind = max((counts[p] for p in limited), default=0)
            items.append(ReviewItem(s, to_english(s.formula, vocabulary), s.doubts, behind))
    usual = counts.total() // max(len(items), 1)  # nothing tells what a lost statement bears on
    weighed = [(1 + item.verdicts, item) for item in items]
    weighed += [(1 + usual, ReviewItem(s, None, (), 0)) for s in prepared.untranslated]
    weighed.sort(key=lambda pair: -pair[0] * _CHANCE_OF_ERROR[pair[1].grade])
    return [item for _, item in weighed]


class _Support:
    """The premises that may conclude a symbol, directly or through one another."""

    def __init__(self, premises: Iterable[Premise]) -> None:
        self._concluding: dict[str, set[Premise]] = defaultdict(set)
        self._needs: dict[str, set[str]] = defaultdict(set)
        for rule in (rule for premise in premises for rule in rules_of(premise)):
            for name in rule.concludes:
                self._concluding[name].add(rule.premise)
                self._needs[name] |= names_in(rule.conditions)

    @property
    def concluded(self) -> list[list[str]]:
        return [[name] for name in self._concluding]

    def behind(self, names: Iterable[str]) -> set[Premise]:
        reached = set(queue := list(names))
        for name in queue:
            queue += self._needs.get(name, set()) - reached
            reached |= self._needs.get(name, set())
        return {premise for name in reached for premise in self._concluding.get(name, ())}


def _bases(
    prover: Prover, support: _Support, problems: Iterable[Mapping[str, Any]]
) -> Iterator[Iterable[Premise]]:
    """A proof rests on its premises, and an open claim on all that could have decided it."""
    for number, problem in enumerate(problems, 1):
        for proof in prover.answer(problem):
            if proof.formula is None:
                raise InputError(f"case {number}: {proof.error}")
            yield proof.premises or support.behind(names_in([proof.formula]))
