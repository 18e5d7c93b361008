"""The documents that ship, with a program for each piece."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from code4logic.translate.transcript import ALL, ANY, Kind, Turn

_MARKS: dict[str, Kind] = {"# ": "heading", "> ": "lead", "- ": "item", "? ": "question"}
_ENDS = {"= all": ALL.name, "= any": ANY.name}


@dataclass(frozen=True, slots=True)
class WorkedDocument:
    turns: tuple[Turn, ...]
    rules: bool = False
    """It is all in phrases about one case, as a document of rules is translated."""


@cache
def shipped_documents() -> tuple[WorkedDocument, ...]:
    folder = files("code4logic.translate").joinpath("corpus")
    found = sorted((f for f in folder.iterdir() if f.name.endswith(".txt")), key=lambda f: f.name)
    return tuple(one for file in found for one in read_documents(file.read_text("utf-8")))


def read_documents(text: str) -> Iterator[WorkedDocument]:
    """
    >>> (document,) = read_documents('=== rules\\n# Pool\\nHello!\\n    None')
    >>> [(turn.kind, turn.text, turn.program) for turn in document.turns]
    [('heading', 'Pool', None), ('sentence', 'Hello!', 'None')]
    """
    for block in f"\n{text}".split("\n=== ")[1:]:
        style, *lines = block.replace("\n    ", "\t").splitlines()
        yield WorkedDocument(tuple(_turns(filter(None, lines))), style == "rules")


def _turns(lines: Iterable[str]) -> Iterator[Turn]:
    leads: list[str] = []
    for line in lines:
        text, _, program = line.partition("\t")
        kind = _MARKS.get(text[:2], "sentence")
        if line in _ENDS:
            yield Turn("end", leads.pop(), _ENDS[line])
        else:
            yield Turn(kind, text if kind == "sentence" else text[2:], program or None)
        leads += [text[2:]] * (kind == "lead")
