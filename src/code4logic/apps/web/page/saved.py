"""What the page adds to a theory file that it saves, and a text for a file that has none.

The additions are comments, so every command reads the file, and keeps them where it rewrites it.
Each is `#workbench 1 NAME JSON`, where 1 is their version.
"""

import json
import re
from typing import Any

from pydantic import BaseModel, ValidationError

from code4logic.apps.web.schema import CaseToRun
from code4logic.english.boundaries import ends_sentence
from code4logic.errors import InputError
from code4logic.ingest.pieces import Skipped
from code4logic.settings import Logic, Notation
from code4logic.theory.document import Document, Statement

_ADDED = re.compile(r"^[ \t]*#workbench 1 (\w+) (.*)$", re.MULTILINE)
_NUMBER = re.compile(r"\d+(?:\.\d+)*(?:\([a-z]+\))*")


class TypedText(BaseModel):
    text: str
    formulas: bool


class Saved(BaseModel):
    text: str = ""
    markdown: bool = False
    logic: Logic | None = None
    notation: Notation | None = None
    tests: list[CaseToRun] = []
    draft: TypedText | None = None
    """A change of the text that was not translated yet."""
    corrections: dict[str, str] = {}
    """Formulas that were being typed."""


def split_saved(file: str) -> tuple[str, Saved]:
    """The theory, with its lines where they were, and what the page added."""
    fields: dict[str, Any] = {"text": "", "tests": []}
    for found in _ADDED.finditer(file):
        name, line = found[1], file.count("\n", 0, found.start()) + 1
        try:
            value = json.loads(found[2])
            value = [value] if name == "tests" else value
            Saved.model_validate({name: value})
        except (ValidationError, ValueError, RecursionError):
            raise InputError(f"line {line}: the saved {name} cannot be read") from None
        fields[name] = fields[name] + value if name in ("text", "tests") else value
    return _ADDED.sub("", file), Saved.model_validate(fields)


def source_of(document: Document) -> str:
    """A text with the document's statements and headings, each on its own line where it can be."""
    lines: list[str] = []
    before = None
    for piece in document.pieces:
        if piece.handwritten if isinstance(piece, Statement) else piece.reason == "blank":
            continue
        same_line = before is not None and piece.line is not None and piece.line == before.line
        if before and same_line and piece.text == before.text:  # one sentence with several rules
            continue
        if before and same_line and ends_sentence(before.text) and " • " not in piece.text:
            lines[-1] += f" {piece.text}"
        else:
            apart = before is not None and " • " in piece.text + before.text
            lines += [""] * min(max((piece.line or 0) - len(lines) - 1, apart), 1000)
            lines.append(_written(piece, getattr(before, "rule", None)))
        before = piece
    return "\n".join(lines) + "\n"


def _written(piece: Statement | Skipped, rule_before: str | None) -> str:
    """With its number, or as a bullet if nothing else would keep it apart from the next."""
    if isinstance(piece, Skipped):
        return f"# {piece.text}" if piece.reason == "heading" else piece.text
    rule = piece.rule if piece.numbered and piece.rule != rule_before else None
    if rule and _NUMBER.fullmatch(rule):
        return f"{rule}{'.' * rule.isdigit()} {piece.text}"
    whole = not piece.english or ends_sentence(piece.text) or " • " in piece.text
    return piece.text if whole else f"- {piece.text}"
