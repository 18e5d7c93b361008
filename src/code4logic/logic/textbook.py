"""The notation of logic textbooks, `(x)(Fx ⊃ Gx)`, respelled as the standard one."""

import re
from collections.abc import Iterator

from code4logic.logic.names import KEYWORDS
from code4logic.logic.scanner import Piece

_TERM = r"[a-uw-z][0-9]*"
_PART = re.compile(rf"(?P<predicate>[A-Z][0-9]*)(?P<terms>(?:{_TERM})*)|v|{_TERM}")
_RUN = re.compile(r"(?:[A-Za-z][0-9]*|[-.])+")
_STARTS = {"OPEN", "NOT", "-", "FORALL", "EXISTS", "WORD", "LETTER", "TERM", "QUOTED"}
_QUANTIFIERS = {"A": "FORALL", "E": "EXISTS"}


def respell(pieces: list[Piece]) -> list[Piece]:
    split = list(_split(pieces))
    kinds = [piece.kind for piece in split] + [""] * 5
    out: list[Piece] = []
    i = 0
    while i < len(split):
        piece = split[i]
        bracketed = piece.kind == "OPEN" and not (out and out[-1].kind == "WORD")
        at = i + bracketed
        quantifier = kinds[at] if kinds[at] in ("FORALL", "EXISTS") else None
        if kinds[at] == "LETTER":
            quantifier = _QUANTIFIERS.get(split[at].text)
        name = at + bool(quantifier)
        after = name + 1 + bracketed
        if (
            (quantifier or bracketed)
            and kinds[name] in ("TERM", "ARGUMENT")
            and (not bracketed or kinds[name + 1] == "CLOSE")
            and kinds[after] in _STARTS
            and (kinds[after] != "TERM" or kinds[after + 1] in ("=", "≠"))
        ):
            variable = split[name]
            out.append(piece._replace(kind=quantifier or "FORALL"))
            out += [variable._replace(kind="WORD"), variable._replace(kind="DOT")]
            i = after
        elif piece.kind == "ARGUMENT":
            out.append(
                piece._replace(kind="OPEN" if kinds[i - 1] == "LETTER" else "COMMA", text="(")
            )
            out.append(piece._replace(kind="WORD"))
            if kinds[i + 1] != "ARGUMENT":
                out.append(piece._replace(kind="CLOSE", text=")"))
            i += 1
        elif piece[:2] == ("DOT", ".") and kinds[i + 1] and _ends_formula(out):
            out.append(piece._replace(kind="AND"))
            i += 1
        else:
            out.append(piece._replace(kind="WORD") if piece.kind in ("LETTER", "TERM") else piece)
            i += 1
    return out


def _ends_formula(pieces: list[Piece]) -> bool:
    """Whether a dot after these is a conjunction, as in `Fa . P`, unlike in `∀x. Fx`."""
    last = pieces[-1] if pieces else None
    return last is not None and (last.kind == "CLOSE" or bool(re.fullmatch("[A-Z]", last.text)))


def _split(pieces: list[Piece]) -> Iterator[Piece]:
    """Break words such as `AxEyRxy` into letters. `Dog(x)` and its arguments stay whole."""
    inside = 0
    for i, piece in enumerate(pieces):
        following = pieces[i + 1] if i + 1 < len(pieces) else piece
        applied = following.kind == "OPEN" and following.start == piece.end
        if inside:
            inside += (piece.kind == "OPEN") - (piece.kind == "CLOSE")
            inside = 0 if inside == 1 and piece.kind == "CLOSE" else inside
            yield piece
        elif piece.kind != "WORD" or piece.text in KEYWORDS or not _RUN.fullmatch(piece.text):
            yield piece
        elif applied and not _ends_in_operator(piece.text, pieces[i - 1].kind if i else ""):
            inside = 1
            yield piece
        else:
            yield from _letters(piece)


def _ends_in_operator(word: str, previous: str) -> bool:
    """Whether a bracket right after this word opens a formula, not a list of arguments."""
    if previous in ("FORALL", "EXISTS") and re.fullmatch(rf"{_TERM}(?:[AE]{_TERM})*", word):
        return True
    return bool(re.fullmatch(rf"(?:[A-Z](?:{_TERM}){{0,3}}v|v)?(?:[AE]{_TERM})*", word))


def _letters(piece: Piece) -> Iterator[Piece]:
    for part in re.finditer(rf"{_PART.pattern}|[-.]", piece.text):
        start = piece.start + part.start()
        if part["predicate"]:
            yield Piece("LETTER", part["predicate"], start, start + 1)
            for term in re.finditer(_TERM, part["terms"]):
                at = piece.start + part.start("terms") + term.start()
                yield Piece("ARGUMENT", term[0], at, at + len(term[0]))
        else:
            kind = {"v": "OR", "-": "-", ".": "AND"}.get(part[0], "TERM")
            yield Piece(kind, part[0], start, start + len(part[0]))
