"""Signs that a text which parses was meant otherwise: as English, or in another notation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from code4logic.errors import ParseError
from code4logic.logic.formula import (
    Amount,
    Arithmetic,
    Atom,
    Comparison,
    Constant,
    Formula,
    Magnitude,
    Truth,
    Variable,
)
from code4logic.logic.syntax.provers import PROVERS, read_open
from code4logic.logic.walk import children, free_variables, walk
from code4logic.settings import Notation


@dataclass(frozen=True, slots=True)
class Misreading:
    meant: Literal["english", "textbook", "prover", "conjunction"]
    """What the text may have been meant as. A prover is NLTK or Prover9."""
    message: str


TEXTBOOK = Misreading("textbook", "this looks like textbook notation: add --notation textbook")
ENGLISH = Misreading(
    "english",
    "this looks like English, not a formula: write it with symbols, as in ∀x (P(x) → Q(x))",
)
CARET = Misreading("conjunction", "^ was read as exclusive or: write & for “and”")

_LINKS = r"\b(?i:if|then|unless|either|neither|nor|but|every|for all|there (?:is|exists))\b"
_WORD = r"\b(?!(?:and|x?or|not|all|forall|exists?|some|implies|iff)\b)[A-Za-z][a-z]+\b"
PROSE = re.compile(rf"^[^\"'∀∃¬∧∨→↔]*?(?:{_LINKS} |\) {_WORD} |^[^(]*?{_WORD},? {_WORD}(?!\())")

_TEXTBOOK_ATOM = re.compile(
    r"(?:[A-Z](?:[a-z]|[a-c]{2,3}|[x-z]{2,3}|[a-c]x|[xy][a-c]| [a-z](?: [a-z])*\b) ?|3[u-z] ?|\.)+"
    r"|[A-Za-z](?:\.[A-Za-z])+"
)
_GLUED = re.compile(r"(?:[AE3][u-z] ?)+[A-Z](?:[a-c]|[x-z]){0,3}|[AE3][u-z]")
_ARROW = re.compile(r"\b[A-Z][a-z]?(?:\([^()]*\))? *<?> *[A-Z][a-z]?\b")
_REGROUPED = re.compile(
    r"\^|(?<!<)[-=]>.*(?<!<)[-=]>|implies.*implies|-(?!>)[^&|]{0,200}[=<]", re.DOTALL
)


def is_textbook(text: str, formula: Formula) -> bool:
    return bool(_ARROW.search(text)) or any(
        (_TEXTBOOK_ATOM.fullmatch(node.name) and not node.arguments)
        or (_GLUED.fullmatch(node.name) and len(node.name) > 2)
        for node in walk(formula)
        if isinstance(node, Atom)
    )


def is_english(text: str, formula: Formula) -> bool:
    """Words run together into one name, and in `all dogs bark` the noun passes for a variable."""
    if re.fullmatch(r"(?=[A-Za-z ,.]+$).*\b(?i:all|some) [a-z]{3,} .+", text):
        return True
    return not re.search("[\"'“‘]", text) and any(
        " " in node.name and (not node.arguments or re.search(f"{_LINKS}|^[a-z] ", node.name))
        for node in walk(formula)
        if isinstance(node, Atom)
    )


def misreadings(text: str, formula: Formula, notation: Notation, widened: bool) -> list[Misreading]:
    found = []
    if notation == "standard" and is_textbook(text, formula):
        found.append(TEXTBOOK)
    elif is_english(text, formula):
        found.append(ENGLISH)
    if notation == "standard":
        found += [Misreading("prover", how) for how in _by_provers(text, formula, widened)]
    elif notation == "textbook" and "^" in text:
        found.append(CARET)
    return found


def _by_provers(text: str, formula: Formula, widened: bool) -> Iterator[str]:
    """A warning for each way in which NLTK or Prover9 would take this text, and read it otherwise.

    They would also take `a` or `zoe` for a variable, and `n > 65` for no arithmetic. Few mean that,
    so it takes Prover9's full stop to warn of it.
    """
    if re.search("[∀∃¬∧∨⊕→↔≠≤≥~]", text):
        return
    nodes, stopped = list(walk(formula)), text.rstrip().endswith(".")
    letter = r"[u-z].*" if stopped else r"[u-z]\d*'*"
    names = {
        n.name.rstrip("'")
        for n in nodes
        if isinstance(n, Constant) and re.fullmatch(letter, n.name)
    }
    counts = any(isinstance(n, Magnitude | Amount) and n.value not in (0, 1) for n in nodes)
    signs = {n.operator for n in nodes if isinstance(n, Arithmetic | Comparison) and _abstract(n)}
    signs = signs if stopped or not counts else set()
    if not (names or signs or widened or _REGROUPED.search(text)):
        return
    others = {prover: other for prover in PROVERS if (other := _attempt(text, prover))}
    for prover, other in others.items():
        if _skeleton(other) != _skeleton(formula):
            how = "^ was read as exclusive or, but " if "^" in text else ""
            shown = str(other) if len(text) < 200 else "another formula"
            yield f"{how}{PROVERS[prover]} reads this as {shown}: for that, add --notation {prover}"
    if freeing := [prover for prover, other in others.items() if names & free_variables(other)]:
        yield (
            f"{min(names)} has no quantifier, and was read as the name of one thing: to read it "
            f"as “for all”, add {' or '.join(f'--notation {prover}' for prover in freeing)}"
        )
    if re.search(r"\w'", text) and names and "prover9" in others:
        yield "' was read as part of a name: for a function, add --notation prover9"
    if signs and "prover9" in others:
        yield f"{min(signs)} was read as arithmetic: for an abstract sign, add --notation prover9"


def _abstract(node: Arithmetic | Comparison) -> bool:
    bare = all(isinstance(side, Variable | Constant) for side in children(node))
    return isinstance(node, Arithmetic) or (bare and node.operator not in "=≠")


def _attempt(text: str, prover: Notation) -> Formula | None:
    try:
        return read_open(text, prover)
    except ParseError:
        return None


def _skeleton(formula: Formula) -> list[object]:
    """The connectives and quantifiers, and how they nest."""
    return [
        None if isinstance(node, Atom | Comparison | Truth) else (type(node), len(children(node)))
        for node in walk(formula)
        if isinstance(node, Formula)
    ]
