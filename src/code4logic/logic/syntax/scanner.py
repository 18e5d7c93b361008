"""Text to symbols and words: every spelling of every notation, with no regard to context."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from code4logic.errors import ParseError
from code4logic.logic.names import KEYWORDS, LETTERS, WORD
from code4logic.logic.quantities import SIGN, TIME
from code4logic.settings import Notation


class Lexeme(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


_SPELLINGS = {
    "FORALL": r"∀ \forall",
    "EXISTS": r"∃ \exists",
    "NOT": r"¬ ~ ! ∼ ￢ \neg \lnot \sim",
    "AND": r"∧ & && ⋀ \land \wedge \&",
    "OR": r"∨ | || ⋁ \lor \vee",
    "XOR": r"⊕ ^ ⊻ \oplus \veebar",
    "IMPLIES": r"→ -> --> => ==> —> –> ⇒ ⟶ ⟹ \rightarrow \to \Rightarrow \implies"
    r" \longrightarrow \Longrightarrow",
    "IMPLIED": r"← <- <-- ⇐ ⟵ \leftarrow \Leftarrow \gets",
    "IFF": r"↔ <-> <--> <=> <==> ⇔ ⟷ ⟺ \leftrightarrow \Leftrightarrow \iff"
    r" \longleftrightarrow \Longleftrightarrow",
    "TRUE": r"⊤ \top",
    "FALSE": r"⊥ \bot _|_ !? ⨳",
    "=": "= ==",
    "≠": r"≠ != ~= <> \neq \ne \not=",
    "≤": r"≤ <= ⩽ \leq \le",
    "≥": r"≥ >= ⩾ \geq \ge",
    "<": r"< \lt",
    ">": r"> \gt",
    "+": "+",
    "-": "- −",
    "*": r"* × \times \cdot",
    "/": r"/ ÷ \div",
    "OPEN": r"( [ { \{",
    "CLOSE": r") ] } \}",
    "COMMA": ",",
    "DOT": ". :",
}
_TEXTBOOK = {
    "FORALL": "@",
    "AND": r"/\ · • ⋅ ∙",
    "OR": r"\/",
    "IMPLIES": r"⊃ \supset",
    "IFF": r"≡ \equiv",
}
_KINDS = {
    spelling: kind
    for table in (_SPELLINGS, _TEXTBOOK)
    for kind, spellings in table.items()
    for spelling in spellings.split()
}
_TEXTBOOK_ONLY = {spelling for spellings in _TEXTBOOK.values() for spelling in spellings.split()}

_BINDERS = {word for word, kind in KEYWORDS.items() if kind in ("FORALL", "EXISTS")}

_STRING = r'"(?:[^"\\]|\\.)*"'
_LATEX_TEXT = (
    r"\\(?:mathrm|mathit|mathsf|mathtt|mathbf|operatorname|text(?:tt|it|rm|sf|bf)?)"
    r"\s*\{(?:\\char[0-9]{2,3}\{\}|\\.|[^{}\\])*\}"
)
_NOT_BEFORE = {"<-": "(?![0-9])"}  # t<-5 is a comparison
_SYMBOL = "|".join(
    re.escape(spelling) + _NOT_BEFORE.get(spelling, "(?![A-Za-z])" * spelling[-1].isalpha())
    for spelling in sorted(_KINDS, key=len, reverse=True)
)
_PIECE = re.compile(
    rf"""(?P<space>[\s\u200b\ufeff]+|\\[ ,;:!]|\\(?:left|right|[bB]igg?[lr]?|q?quad)(?![A-Za-z]))
    |(?P<symbol>{_SYMBOL})
    |(?P<dollar>\\?\$)?(?:(?P<latex>{_LATEX_TEXT})|(?P<string>{_STRING})
      |(?P<quoted>'[^']*'|“[^”]*”|‘[^’]*’)|(?P<word>{WORD}(?:(?<=_)\{{\w+\}}|\\_\w+)*))""",
    re.VERBOSE,
)
_DIGITS = r"[0-9]+(?:\.[0-9]+)?"
_SUFFIX = r"(?: |\\,)?(?:\\?%|[°º] ?[CF]|[℃℉€£¥₹¢])"
_MARKED = re.compile(rf"(?:{TIME}|\\?{SIGN}{_DIGITS}|{_DIGITS}{_SUFFIX})(?!\w|\.[0-9])")
"""A time, or a number with a mark that no word has."""
NO_LAMBDA = "lambda terms are not supported: reduce them first, as NLTK's simplify() does"
LAMBDA = re.compile(r"[\\λ] ?[A-Za-z][0-9]*(?: [A-Za-z][0-9]*)* ?[.\[]")
_AFTER_QUANTIFIER = re.compile(rf"{LETTERS}(?:-{LETTERS})*['′]*(?=\.)")
_MATH_MODE = re.compile(r"\s*(?:\$\$?(.*[^$\\])\$\$?|\\\((.*)\\\)|\\\[(.*)\\\])\.?\s*", re.DOTALL)


def scan(text: str, notation: Notation) -> Iterator[Lexeme]:
    position, end = 0, len(text)
    if wrapped := _MATH_MODE.fullmatch(text):
        position, end = wrapped.span(wrapped.lastindex or 0)
    binding = False
    while position < end:
        if marked := _MARKED.match(text, position, end):
            yield Lexeme("WORD", re.sub(r"\\,?", "", marked[0]), *marked.span())
            position, binding = marked.end(), False
            continue
        found = _PIECE.match(text, position, end)
        if not (found and found.lastgroup in ("symbol", "space")) and LAMBDA.match(text, position):
            raise ParseError(NO_LAMBDA, text, position)
        if not found or (found["symbol"] in _TEXTBOOK_ONLY and notation != "textbook"):
            raise ParseError(_unknown(text, position), text, position)
        stop = found.end()
        if found["symbol"]:
            kind = _KINDS[found["symbol"]]
            binding = kind in ("FORALL", "EXISTS") or (binding and kind == "COMMA")
            yield Lexeme(kind, found["symbol"], position, stop)
        elif not found["space"]:
            # In `all x.P(x)` the dot ends the variable; in `st.louis` it is part of the name.
            dotted = binding and found["word"] and "." in found["word"]
            if dotted and (head := _AFTER_QUANTIFIER.match(text, found.start("word"), stop)):
                stop = head.end()
                yield Lexeme("VARIABLE" if found["dollar"] else "WORD", head[0], position, stop)
            else:
                yield _name(found, text)
                binding = binding or (found["word"] or "").lower() in _BINDERS
                binding = binding and not text.startswith(("(", ")"), stop)
        position = stop


def _name(found: re.Match[str], text: str) -> Lexeme:
    kind, name = "QUOTED", found["string"]
    if found["latex"]:
        name = found["latex"].partition("{")[2][:-1].strip()
        name = re.sub(r"\\char([0-9]+)\{\}|\\(.)", lambda m: m[2] or chr(int(m[1])), name)
        kind = "QUOTED" if re.fullmatch(_STRING, name) else "WORD"
    elif found["word"]:
        kind, name = "WORD", re.sub(r"[\\{}]", "", found["word"])
    if found["quoted"]:
        name = found["quoted"][1:-1]
    elif kind == "WORD":
        name = unicodedata.normalize("NFC", name)
    else:
        try:
            name = json.loads(name, strict=False)
        except ValueError:
            raise ParseError(r"write a backslash in quotes as \\", text, found.start()) from None
    if not name:
        raise ParseError("a name cannot be empty", text, found.start())
    return Lexeme("VARIABLE" if found["dollar"] else kind, name, *found.span())


def _unknown(text: str, position: int) -> str:
    if re.match(SIGN, text[position:]) and text[position + 1 : position + 2] in tuple(
        " 0123456789"
    ):
        return f"write the amount in plain digits right after {text[position]}"
    if text[position] in "\"'“‘":
        return "this quote is never closed"
    if command := re.match(r"\\[A-Za-z]+", text[position : position + 40]):
        return f"{command[0]} is not a known LaTeX command"
    return f"{text[position]!r} is not a known symbol"
