"""Pairs that follow each other, as a document."""

from collections.abc import Iterable, Sequence

from code4logic.logic.walk import signature
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.query import answer
from code4logic.translate.transcript import Turn
from code4logic.translate.worked_documents import WorkedDocument

_REACH = 12
"""How many pairs back a pair may find the symbols that it names."""


def runs_of(pairs: Sequence[Demonstration]) -> list[list[Demonstration]]:
    """Pairs in a row belong together where a later one names the symbols of an earlier one."""
    runs: list[list[Demonstration]] = []
    for pair in pairs:
        needed, run, taken = set(pair.names), [pair], 0
        while needed and taken < len(runs) and len(run) <= _REACH:
            taken += 1
            run = runs[-taken] + run
            needed -= set(map(str, signature(*(p.formula for p in runs[-taken] if p.formula))))
        follows = pair.before in (None, *(earlier.text for earlier in run[-2:-1]))
        if needed or not follows or len(run) > _REACH:
            runs.append([pair])
        else:
            runs[len(runs) - taken :] = [run]
    return runs


def as_document(pairs: Iterable[Demonstration]) -> WorkedDocument:
    return WorkedDocument(tuple(Turn("sentence", p.text, answer(p).strip()) for p in pairs))
