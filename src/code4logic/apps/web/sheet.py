"""A document and a formula as the page shows them."""

import re
from typing import Any

from code4logic.english.readback.clauses import to_english
from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import Constant, Exists, ForAll, Formula, Node, Variable
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import children, rewrite
from code4logic.program.writer import to_compact
from code4logic.theory.document import Alias, Document, Statement
from code4logic.theory.file.writing import dumps
from code4logic.theory.reading_back import read_back

WAITING = "its turn has not come yet"
"""The error of a statement that the model has not seen. Any reader takes it as untranslated."""

_DECLARATION = re.compile(
    r"(?!merge: automatic$)(?:merge|separate|disjoint|accept|assume|outcome): "
)
_CONNECTIVES = {"Not": "¬", "And": "∧", "Or": "∨", "Xor": "⊕", "Implies": "→", "Iff": "↔"}


def sheet(document: Document) -> dict[str, Any]:
    theory = dumps(document)
    places = {id(statement): place for place, statement in enumerate(document.statements)}
    return {
        "theory": theory,
        "rows": [
            piece.to_row()
            if isinstance(piece, Skipped)
            else _row(piece, places[id(piece)], document.vocabulary)
            for piece in document.pieces
        ],
        "merges": [_proposal(alias) for alias in document.merges if alias.reason],
        "decisions": _declarations(theory),
        "gone": [statement.text for statement in document.orphans],
    }


def source_of(document: Document) -> str:
    """A text with the document's statements and headings, for a theory that came without one."""
    parts: list[str] = []
    line = None
    for piece in document.pieces:
        if piece.handwritten if isinstance(piece, Statement) else piece.reason == "blank":
            continue
        if parts:
            gap = piece.line - line if piece.line and line else 1
            gap = max(gap, 2) if " • " in piece.text + parts[-1] else gap  # a list stands apart
            parts.append("\n" * min(gap, 3) or " ")
        is_heading = isinstance(piece, Skipped) and piece.reason == "heading"
        parts.append(f"# {piece.text}" if is_heading else piece.text)
        line = piece.line
    return "".join(parts) + "\n"


def is_declaration(line: str) -> bool:
    """Whether this line of a theory file is a decision of its user's."""
    return bool(_DECLARATION.match(line))


def anatomy(formula: Formula) -> dict[str, Any]:
    return {
        "formula": str(formula),
        "reads": to_english(formula),
        "program": to_compact(formula),
        "tree": _tree(formula),
    }


def _row(statement: Statement, place: int, vocabulary: Vocabulary) -> dict[str, object]:
    waiting, formula = statement.error == WAITING, statement.formula
    return statement.to_row() | {
        "place": place,
        "english": statement.english,
        "reads": None if formula is None else read_back(statement, formula, vocabulary),
        "waiting": waiting and not statement.ignored,
        "error": None if waiting else statement.error,
    }


def _declarations(theory: str) -> list[str]:
    return list(dict.fromkeys(filter(is_declaration, theory.split("\n"))))


def _proposal(alias: Alias) -> dict[str, object]:
    """A merge that was found, with the lines that accept it and refuse it."""
    pair = (alias.name, alias.into)
    accept, refuse = _declarations(dumps(Document(merges=(Alias(*pair),), separations=(pair,))))
    return {
        "name": alias.name,
        "into": alias.into,
        "reason": alias.reason,
        "certain": alias.certain,
        "accept": accept,
        "refuse": refuse,
    }


def _tree(node: Node) -> dict[str, Any]:
    """Down to the atoms, whose variables are shown without the `$` of a free one."""
    if isinstance(node, ForAll | Exists):
        label = ("∀" if isinstance(node, ForAll) else "∃") + node.variable
    elif not (label := _CONNECTIVES.get(type(node).__name__, "")):
        plain = rewrite(node, lambda n: Constant(n.name) if isinstance(n, Variable) else n)
        return {"label": str(plain), "parts": []}
    return {"label": label, "parts": [_tree(part) for part in children(node)]}
