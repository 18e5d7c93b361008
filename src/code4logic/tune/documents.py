"""Whole documents with a program for each piece: those that ship, and those that pairs make."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files

from code4logic.logic.walk import signature
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.query import answer
from code4logic.translate.transcript import ALL, ANY, Kind, Turn

_MARKS: dict[str, Kind] = {"# ": "heading", "> ": "lead", "- ": "item", "? ": "question"}
_ENDS = {"= all": ALL.name, "= any": ANY.name}
_REACH = 12
"""How many pairs back a pair may find the symbols that it names."""


@dataclass(frozen=True, slots=True)
class WorkedDocument:
    turns: tuple[Turn, ...]
    rules: bool = False
    """It is all in phrases about one case, as a document of rules is translated."""


def shipped_documents() -> list[WorkedDocument]:
    folder = files("code4logic.tune").joinpath("corpus")
    found = sorted(folder.iterdir(), key=lambda file: file.name)
    return [document for file in found for document in read_documents(file.read_text("utf-8"))]


def read_documents(text: str) -> Iterator[WorkedDocument]:
    """
    >>> (document,) = read_documents('=== rules\\n# Pool\\nHello!\\n    None')
    >>> [(turn.kind, turn.text, turn.program) for turn in document.turns]
    [('heading', 'Pool', None), ('sentence', 'Hello!', 'None')]
    """
    for block in f"\n{text}".split("\n=== ")[1:]:
        style, *lines = block.replace("\n    ", "\t").splitlines()
        yield WorkedDocument(tuple(map(_turn, filter(None, lines))), style == "rules")


def _turn(line: str) -> Turn:
    if line in _ENDS:
        return Turn("end", "", _ENDS[line])
    text, _, program = line.partition("\t")
    kind = _MARKS.get(text[:2], "sentence")
    return Turn(kind, text if kind == "sentence" else text[2:], program or None)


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
