"""A formula while it is typed."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from code4logic.apps.web.limits import load_theory
from code4logic.apps.web.page.classes import Keyed
from code4logic.apps.web.page.sheet import (
    TheoryRequest,
    slips_in,
    statement_at,
)
from code4logic.english.readback.clauses import to_english
from code4logic.errors import InputError, ParseError
from code4logic.logic.formula import Constant, Exists, ForAll, Node, Variable
from code4logic.logic.syntax.parser import read
from code4logic.logic.walk import children, rewrite
from code4logic.program.writer import to_compact
from code4logic.settings import Settings
from code4logic.theory.reading_back import read_back

_CONNECTIVES = {"Not": "¬", "And": "∧", "Or": "∨", "Xor": "⊕", "Implies": "→", "Iff": "↔"}


class Typed(Keyed, TheoryRequest):
    formula: str
    statement: int | None = None
    """Of `theory`, if it is typed as a correction. Otherwise it is typed for an exercise."""


def explain(asked: Typed, settings: Settings) -> dict[str, Any]:
    """A formula as it is typed. That it does not parse yet is an answer, not a refusal."""
    try:
        reading = read(asked.formula, notation=settings.notation, widen=asked.statement is not None)
    except ParseError as error:
        return {"error": error.message, "text": error.text, "position": error.position}
    formula, warnings = reading.formula, list(reading.warnings)
    if asked.statement is None:
        reads = to_english(formula)
        with suppress(InputError):  # the key's own box says what is wrong with it
            reads = to_english(formula, asked.vocabulary())
    else:
        document = load_theory(asked.theory, settings)
        statement = replace(statement_at(document, asked.statement), formula=formula)
        reads = read_back(statement, formula, document.vocabulary)
        if statement.english and (slips := slips_in(formula)):
            warnings = slips
    anatomy = {"program": to_compact(formula), "tree": _tree(formula)}
    return anatomy | {"reads": reads, "warnings": warnings, "error": None}


def _tree(node: Node) -> dict[str, Any]:
    """Down to the atoms, whose variables are shown without the `$` of a free one."""
    if isinstance(node, ForAll | Exists):
        label = ("∀" if isinstance(node, ForAll) else "∃") + node.variable
    elif not (label := _CONNECTIVES.get(type(node).__name__, "")):
        plain = rewrite(node, lambda n: Constant(n.name) if isinstance(n, Variable) else n)
        return {"label": str(plain), "parts": []}
    return {"label": label, "parts": [_tree(part) for part in children(node)]}
