"""Scanned pieces to the grammar's terminals: all that depends on what stands around a word."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from lark import Token

from code4logic.errors import ParseError
from code4logic.logic.formula import MAX_DEPTH
from code4logic.logic.names import KEYWORDS, SUMS, is_literal
from code4logic.logic.quantities import amount_named, is_time
from code4logic.logic.syntax.numerals import joined
from code4logic.logic.syntax.scanner import Lexeme, scan
from code4logic.logic.syntax.textbook import respell
from code4logic.settings import Notation

TOO_DEEP = f"the formula is nested more than {MAX_DEPTH} deep"
QUANTIFIERS = ("FORALL", "EXISTS")

_NAMES = ("WORD", "QUOTED", "VARIABLE")
_OPERAND_STARTS = (*_NAMES, *QUANTIFIERS, "OPEN", "NOT", "TRUE", "FALSE")
_OPERAND_ENDS = ("NAME", "QUOTED", "VARIABLE", "LITERAL", "TRUE", "FALSE", "CLOSE")
_BEFORE_TERM = ("COMPARE", "PLUS", "TIMES", "NEGATIVE")
_OPERATORS = {**dict.fromkeys("=≠<≤>≥", "COMPARE"), "+": "PLUS", "*": "TIMES", "/": "TIMES"}
_LOGICAL = {*"=≠<≤>≥", *QUANTIFIERS, "NOT", "AND", "OR", "XOR", "IMPLIES", "IMPLIED", "IFF"}
_MARK = re.compile("[$€£¥₹¢%:°℃℉]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def tokenize(text: str, notation: Notation) -> list[Token]:
    """The terminals. A quantifier's token holds its variable, with a `"` first if it was quoted."""
    if notation != "textbook":
        return _Lexer(text, list(scan(text, notation))).run()
    parted = text.replace("v_|_", "v ⊥ ")  # or else the word would be `Pv_`
    return _Lexer(text, respell(text, list(scan(parted, notation)))).run()


@dataclass(slots=True)
class _Bracket:
    opener: Lexeme
    head: str | None
    """The name whose arguments it holds."""
    terms: bool
    """Only terms stand in it, so that `and` is a word and `-` a sign."""
    commas: int = 0


class _Lexer:
    def __init__(self, text: str, pieces: list[Lexeme]) -> None:
        self.text = text
        self.count = len(pieces) - (bool(pieces) and pieces[-1][:2] == ("DOT", "."))
        self.pieces = pieces[: self.count] + [Lexeme("END", "", len(text), len(text))] * 4
        self.at = 0
        self.tokens: list[Token] = []
        self.brackets: list[_Bracket] = []
        self.uses = Counter(piece.text for piece in pieces if piece.kind in _NAMES)
        self.unapplied = Counter(
            piece.text
            for piece, following in zip(pieces, self.pieces[1:], strict=False)
            if piece.kind in _NAMES and following.kind != "OPEN"
        )

    def run(self) -> list[Token]:
        while self.at < self.count:
            piece = self.take()
            if piece.kind == "WORD":
                self.word(piece)
            elif piece.kind in QUANTIFIERS:
                self.quantifier(piece.kind, piece)
            elif piece.kind == "OPEN":
                self.open(piece)
            elif piece.kind == "CLOSE":
                self.close(piece)
            elif piece.kind == "COMMA":
                self.comma(piece)
            elif piece.kind == "-":
                self.dash(piece)
            elif piece.kind in _OPERATORS:
                self.emit(_OPERATORS[piece.kind], piece.kind, piece)
            elif piece.kind == "VARIABLE" and piece.text in "TF" and self.is_truth(piece):
                self.emit("TRUE" if piece.text == "T" else "FALSE", piece.text, piece)
            else:
                self.emit(piece.kind, piece.text, piece)
        if self.brackets:
            raise self.error("this bracket is never closed", self.brackets[-1].opener)
        return self.tokens

    def peek(self, ahead: int = 0) -> Lexeme:
        return self.pieces[self.at + ahead]

    def take(self) -> Lexeme:
        self.at += 1
        return self.pieces[self.at - 1]

    def emit(self, kind: str, value: str, piece: Lexeme) -> None:
        self.tokens.append(Token(kind, value, piece.start, end_pos=piece.end))

    def error(self, message: str, piece: Lexeme) -> ParseError:
        return ParseError(message, self.text, piece.start)

    @property
    def last(self) -> str:
        return self.tokens[-1].type if self.tokens else ""

    @property
    def in_arguments(self) -> bool:
        return bool(self.brackets) and self.brackets[-1].terms

    def is_truth(self, piece: Lexeme) -> bool:
        """Prover9's `$T` and `$F`, as against variables of those names."""
        in_term = self.in_arguments or self.last in _BEFORE_TERM
        return not in_term and self.peek().kind not in (*_OPERATORS, "-")

    def keyword(self, piece: Lexeme, following: Lexeme) -> str | None:
        """Among arguments, and where no variable follows `all`, a keyword is an ordinary word."""
        kind = KEYWORDS.get(piece.text) if piece.kind == "WORD" else None
        if piece.kind == following.kind == "WORD" and re.fullmatch("[a-z][0-9]*", following.text):
            capitalised = KEYWORDS.get(piece.text.lower())  # Forall x, EXISTS y
            kind = capitalised if capitalised in QUANTIFIERS else kind
        if self.in_arguments or (kind in QUANTIFIERS and following.kind not in _NAMES):
            return None
        if kind in ("TRUE", "FALSE") and (
            following.kind in ("OPEN", *_OPERATORS) or self.last == "COMPARE"
        ):
            return None
        return kind

    def word(self, piece: Lexeme) -> None:
        if keyword := self.keyword(piece, self.peek()):
            if keyword in QUANTIFIERS:
                self.quantifier(keyword, piece)
            else:
                self.emit(keyword, piece.text, piece)
            return
        words = [piece.text]
        while True:
            head = self.brackets[-1].head if self.brackets else None
            if more := joined(" ".join(words[:5]), self.pieces, self.at, head, self.text):
                words, self.at = [more[0]], self.at + more[1]
            elif self.in_arguments and self.peek()[:2] == ("DOT", "."):
                words[-1] += self.take().text
            elif self.peek().kind == "WORD" and not self.keyword(self.peek(), self.peek(1)):
                words.append(self.take().text)
            else:
                break
        name = " ".join(words)
        whole = piece._replace(end=self.peek(-1).end)
        if not self.in_arguments and "v" in words[1:]:
            raise self.error("v is not a known connective", whole)
        if len(words) > 1 and _MARK.search(name) and not (amount_named(name) or is_time(name)):
            raise self.error(f"{name[:40]} is no amount or time: quote it if it is a name", whole)
        self.emit("LITERAL" if is_literal(name) or is_time(name) else "NAME", name, whole)

    def comma(self, piece: Lexeme) -> None:
        """The second argument of `count` and `sum` may be a formula."""
        if self.brackets and (bracket := self.brackets[-1]).head in SUMS:
            bracket.commas += 1
            bracket.terms = bracket.commas > 1 or not self.is_compound()
        self.emit("COMMA", piece.text, piece)

    def is_compound(self) -> bool:
        """Whether the argument that starts here is a formula, unlike `-n` or `salt and pepper`."""
        depth, worded, applied = 0, False, False
        for piece in islice(self.pieces, self.at, None):
            depth += (piece.kind == "OPEN") - (piece.kind == "CLOSE")
            if depth < 0 or (depth == 0 and piece.kind == "COMMA"):
                break
            worded |= piece.kind == "WORD" and piece.text in KEYWORDS
            applied |= piece.kind == "OPEN"
            if piece.kind in _LOGICAL or (worded and applied):
                return True
        return False

    def quantifier(self, kind: str, sign: Lexeme) -> None:
        if kind == "EXISTS" and self.peek().text == "!":
            raise self.error("write ∃!x P(x) as ∃x (P(x) ∧ ∀y (P(y) → y = x))", sign)
        if self.peek().kind not in _NAMES:
            raise self.error("a variable must follow this quantifier", sign)
        bound: set[str] = set()
        while True:
            variable = self.variable()
            bound.add(variable.text)
            marker = '"' if variable.kind == "QUOTED" else " "
            self.emit(kind, marker + variable.text, sign._replace(end=variable.end))
            if self.peek().kind == "COMMA" and self.peek(1).kind in _NAMES:
                self.take()
                if self.peek().text in bound or self.opens_arguments():
                    break
            elif not self.is_further_variable(bound):
                break
        if self.peek().kind in ("DOT", "COMMA"):
            self.take()

    def opens_arguments(self) -> bool:
        """Whether the next name is a predicate, as in `∀x, P(x)`, unlike in `∀x, y(P(x, y))`."""
        return self.peek(1).kind == "OPEN" and not self.unapplied[self.peek().text]

    def variable(self) -> Lexeme:
        """The next name; of `∀xP(x)`, only the `x`."""
        piece = self.take()
        glued = re.fullmatch(r"([a-z][0-9]*)([A-Z].*)", piece.text)
        if glued and piece.kind == "WORD" and self.uses[piece.text] == 1 and self.uses[glued[1]]:
            self.at -= 1
            middle = piece.start + len(glued[1])
            self.pieces[self.at] = Lexeme("WORD", glued[2], middle, piece.end)
            return Lexeme("WORD", glued[1], piece.start, middle)
        return piece

    def is_further_variable(self, bound: set[str]) -> bool:
        """Whether the next name is the `v` of `forall u v (…)`, not the start of the body."""
        piece, following = self.peek(), self.peek(1)
        if piece.kind not in _NAMES or piece.text in bound or self.keyword(piece, following):
            return False
        if amount_named(f"{piece.text} {following.text}"):
            return False
        if following.kind in ("DOT", "COMMA"):
            return True
        negates = following.kind == "-" and self.peek(2).start == following.end
        if following.kind not in _OPERAND_STARTS and not negates:
            return False
        if self.keyword(following, self.peek(2)) not in (None, "NOT", *QUANTIFIERS):
            return False
        if following.kind == "OPEN" and following.start == piece.end:
            return bool(re.fullmatch("[u-z]", piece.text) and self.unapplied[piece.text])
        recurs = self.unapplied[piece.text] > (following.kind != "OPEN")
        return recurs or bool(re.fullmatch("[u-z][0-9]*", piece.text))

    def open(self, piece: Lexeme) -> None:
        if self.peek().kind in QUANTIFIERS and self.peek(2).kind == "CLOSE":  # (∀x)
            self.pieces[self.at + 2] = self.peek(2)._replace(kind="DOT")
            return
        arguments = self.last in ("NAME", "QUOTED")
        head = str(self.tokens[-1]) if arguments else None
        self.brackets.append(_Bracket(piece, head, arguments or self.in_arguments))
        if len(self.brackets) > MAX_DEPTH:
            raise self.error(TOO_DEEP, piece)
        self.emit("ARGUMENTS" if arguments else "OPEN", piece.text, piece)

    def close(self, piece: Lexeme) -> None:
        if not self.brackets:
            raise self.error("this bracket was never opened", piece)
        opener = self.brackets.pop().opener.text[-1]
        if _CLOSERS[opener] != piece.text[-1]:
            raise self.error(f"this bracket does not match the {opener} that it closes", piece)
        self.emit("CLOSE", piece.text, piece)

    def dash(self, piece: Lexeme) -> None:
        """A subtraction, a sign, or the negation of NLTK and Prover9."""
        following = self.peek()
        signed = "-" + following.text
        if self.last in _OPERAND_ENDS:
            self.emit("PLUS", "-", piece)
        elif following.kind == "WORD" and (is_literal(signed) or amount_named(signed)):
            self.word(self.take()._replace(text=signed, start=piece.start))
        else:
            in_term = self.in_arguments or self.last in _BEFORE_TERM
            self.emit("NEGATIVE" if in_term else "NOT", "-", piece)
