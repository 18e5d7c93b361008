"""Sentences with their formulas: those that ship, or a user's."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

from code4logic.errors import InputError, ParseError
from code4logic.logic.formula import Formula
from code4logic.logic.syntax.parser import parse

log = logging.getLogger(__name__)

CORE = (
    "cases",
    "drills",
    "encyclopedia",
    "policy",
    "puzzles",
    "requirements",
    "stories",
    "textbook",
)
"""The files that a fixed prompt draws from, so that a seed keeps its prompt as the corpus grows."""


@dataclass(frozen=True)
class Demonstration:
    text: str
    written: str | None
    """The formula as text, or None if the sentence states nothing."""
    names: tuple[str, ...] = ()
    """Symbols already in use, such as `LiveIn(x, y)`."""
    before: str | None = None

    @cached_property
    def formula(self) -> Formula | None:
        """Parsed on first use, since a run shows few of many thousands."""
        return None if self.written is None else parse(self.written)

    @property
    def usable(self) -> bool:
        try:
            self.formula  # noqa: B018
        except ParseError:
            return False
        return True


@cache
def shipped(parts: tuple[str, ...] | None = None) -> tuple[Demonstration, ...]:
    folder = files("code4logic.translate").joinpath("corpus")
    rows = [
        json.loads(line)
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".jsonl")
        if parts is None or file.name.removesuffix(".jsonl") in parts
        for line in file.read_text("utf-8").splitlines()
    ]
    return tuple(
        Demonstration(r["text"], r["formula"], tuple(r.get("vocabulary", ())), r.get("before"))
        for r in rows
    )


def load(paths: Sequence[str | Path], encoding: str = "utf-8") -> tuple[Demonstration, ...]:
    """The pairs in these files, each once. With no files, those that ship."""
    if not paths:
        return shipped()
    from code4logic.formats.pairs import read_pairs

    found: list[Demonstration] = []
    for path in paths:
        pairs = [
            Demonstration(pair.text, pair.formula, tuple(pair.vocabulary or ()), pair.before)
            for pair in read_pairs(Path(path), encoding)
        ]
        if not any(pair.written and pair.usable for pair in pairs):
            raise InputError(f"{path} has no sentence with a formula that parses")
        found += pairs
    return tuple(dict.fromkeys(found))
