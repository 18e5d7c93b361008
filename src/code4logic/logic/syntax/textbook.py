"""The notation of logic textbooks and Carnap, `(x)(Fx ⊃ Gx)`, respelled as the standard one."""

import re
from collections.abc import Iterable, Iterator

from code4logic.logic.names import KEYWORDS, is_literal
from code4logic.logic.syntax.scanner import Lexeme

_INDEX = r"(?:_?[0-9₀-₉]+)?"
_RUN = re.compile(rf"(?:[A-Za-z]{_INDEX}|[-.]|3(?=[a-z]))+")
_STARTS = {"OPEN", "NOT", "-", "FORALL", "EXISTS", "WORD", "LETTER", "TERM", "QUOTED", "FALSE"}
_ENDS = {"CLOSE", "WORD", "LETTER", "TERM", "ARGUMENT", "QUOTED", "FALSE", "TRUE"}
_AFTER_TERM = {*"=≠<≤≥+*/"}
_IN_TERM = {"WORD", "QUOTED", "VARIABLE", "COMMA", "OPEN", "CLOSE", *"+-*/"}
_BINDERS = ("FORALL", "EXISTS")
_QUANTIFIERS = {"A": "FORALL", "E": "EXISTS"}
_ARROWS = {">": "IMPLIES", "<>": "IFF"}


def respell(text: str, pieces: list[Lexeme]) -> list[Lexeme]:
    split = list(_split(text, pieces, "[a-uw-z]"))
    if _names_v(split):
        split = list(_split(text, pieces, "[a-z]"))
    return _arrows(_joined(_spaced(split)))


def _joined(split: list[Lexeme]) -> list[Lexeme]:
    """With quantifiers as signs, and arguments in brackets."""
    kinds = [piece.kind for piece in split] + [""] * 5
    out: list[Lexeme] = []
    i = 0
    while i < len(split):
        piece = split[i]
        bracketed = piece.kind == "OPEN" and not (out and out[-1].kind == "WORD")
        at = i + bracketed
        quantifier = kinds[at] if kinds[at] in _BINDERS else None
        if kinds[at] == "LETTER":
            quantifier = _QUANTIFIERS.get(split[at].text)
        name = at + bool(quantifier)
        after = name + 1 + bracketed
        if (
            (quantifier or bracketed)
            and kinds[name] in ("TERM", "ARGUMENT")
            and (not bracketed or kinds[name + 1] == "CLOSE")
            and kinds[after] in _STARTS
            and (kinds[after] != "TERM" or kinds[after + 1] in (*_AFTER_TERM, ">"))
        ):
            variable = split[name]
            out.append(piece._replace(kind=quantifier or "FORALL"))
            out += [variable._replace(kind="WORD"), variable._replace(kind="DOT")]
            i = after
            continue
        if piece.kind == "ARGUMENT":
            opener = "OPEN" if kinds[i - 1] == "LETTER" else "COMMA"
            out += [piece._replace(kind=opener, text="("), piece._replace(kind="WORD")]
            if kinds[i + 1] != "ARGUMENT":
                out.append(piece._replace(kind="CLOSE", text=")"))
        elif piece.kind == "STOP":
            out.append(piece._replace(kind="AND" if kinds[i + 1] and not _binding(out) else "DOT"))
        else:
            out.append(piece._replace(kind="WORD") if piece.kind in ("LETTER", "TERM") else piece)
        i += 1
    return out


def _kind(piece: Lexeme) -> str:
    return KEYWORDS.get(piece.text, "WORD") if piece.kind == "WORD" else piece.kind


def _binding(before: list[Lexeme]) -> bool:
    """Whether a dot after these ends a quantifier, as in `∀x. Fx`, unlike in `q . p`."""
    for piece in reversed(before):
        if _kind(piece) not in ("WORD", "VARIABLE", "COMMA") or re.fullmatch("[A-Z]", piece.text):
            return _kind(piece) in _BINDERS
    return False


def _split(text: str, pieces: list[Lexeme], letters: str) -> Iterator[Lexeme]:
    """Break words such as `AxEyRxy` into letters. `Dog(x)` and its arguments stay whole."""
    term = rf"{letters}(?:(?!(?<![B-DF-Z].)3[a-z])_?[0-9₀-₉]+)?"  # the 3 of Ax3y is no index
    joints = rf"(?:(?:[A-Z]{_INDEX}(?:{term}){{0,3}}|{term})?[.v](?<!{letters}))*"
    inside = 0
    for i, piece in enumerate(pieces):
        previous, following = pieces[max(i - 1, 0)], pieces[min(i + 1, len(pieces) - 1)]
        if inside:
            inside += (piece.kind == "OPEN") - (piece.kind == "CLOSE")
            inside = 0 if inside == 1 and piece.kind == "CLOSE" else inside
            yield piece
        elif piece[:2] == ("DOT", "."):
            yield piece._replace(kind="STOP")
        elif piece[:2] == ("WORD", "3") and re.fullmatch("[uw-z]", following.text):
            yield piece._replace(kind="EXISTS")
        elif _kind(piece) != "WORD" or not _RUN.fullmatch(piece.text):
            yield piece
        elif piece.text == "v" and i and _kind(previous) in _ENDS and following.kind in _STARTS:
            yield piece._replace(kind="OR")
        elif following.kind == "OPEN" and following.start == piece.end:
            lead = term if previous.kind in _BINDERS else joints
            head = re.match(rf"(?:{lead}(?:[AE3]{term}|-)*(?=[A-Z]|$))?", piece.text)
            near = text[max(piece.start - 500, 0) : piece.end + 500]
            cut = head.end() if head and _is_prefix(head[0], piece.text, near) else 0
            yield from _letters(piece._replace(text=piece.text[:cut]), term)
            if cut < len(piece.text):
                inside = 1
                yield piece._replace(text=piece.text[cut:], start=piece.start + cut)
        else:
            yield from _letters(piece, term)


def _is_prefix(head: str, word: str, text: str) -> bool:
    """Whether the word before a bracket is as `AxF` or `AxDog`, unlike `ExHusband`."""
    if re.fullmatch(rf"(?:[A-Z]{_INDEX})?", word[len(head) :]) or not re.search("[AE].$", head):
        return True
    bound = re.search(rf"(?:[∀∃@]|\b[AE3]|(?<!\w)\() ?{head[-1]}\b", text)
    return not bound and bool(re.search(rf"{re.escape(word)}\([^()]*\b{head[-1]}\b", text))


def _letters(piece: Lexeme, term: str) -> Iterator[Lexeme]:
    kind = ""
    for part in re.finditer(rf"(?P<letter>[A-Z]{_INDEX})|(?P<term>{term})|.", piece.text):
        if part["term"]:
            kind = "ARGUMENT" if kind in ("LETTER", "ARGUMENT") else "TERM"
        else:
            kind = {"v": "OR", "-": "-", ".": "AND", "3": "EXISTS"}.get(part[0], "LETTER")
        yield Lexeme(kind, part[0], piece.start + part.start(), piece.start + part.end())


def _names_v(split: list[Lexeme]) -> bool:
    """Whether some `v` stands where “or” cannot, as in `Ev(Hxv)`."""
    kinds = ["", *(piece.kind for piece in split), "", ""]
    for i, piece in enumerate(split, 1):
        if piece.text == "v":
            before, after = kinds[i - 1], kinds[i + 1]
            mixed = before in ("LETTER", "ARGUMENT") and after == "TERM"
            mixed = mixed and split[i].start == piece.end and kinds[i + 2] not in _AFTER_TERM
            if piece.kind != "OR" or before not in _ENDS or after not in _STARTS or mixed:
                return True
    return False


def _spaced(split: list[Lexeme]) -> list[Lexeme]:
    """The letters of `R x y` are arguments, and the last of `Axx=a` is none."""
    spaced = False
    for i, piece in enumerate(split[1:], 1):
        before, after = split[i - 1], split[min(i + 1, len(split) - 1)]
        operand = after.kind in _AFTER_TERM and after.text not in _ARROWS
        spaced = piece.kind == "TERM" and (spaced or before.kind == "LETTER") and not operand
        if spaced:
            split[i] = piece._replace(kind="ARGUMENT")
        elif piece.kind == before.kind == "ARGUMENT" and operand:
            split[i] = piece._replace(kind="TERM")
    return split


def _arrows(pieces: list[Lexeme]) -> list[Lexeme]:
    """`>` and `<>` compare two terms, and are connectives anywhere else."""
    things = {
        piece.text
        for head, before, piece in zip([*pieces[:1], *pieces], pieces, pieces[1:], strict=False)
        if before.kind in (*_BINDERS, "COMMA", "=")
        or (_kind(head), before.kind) == ("WORD", "OPEN")
    }
    for i, piece in enumerate(pieces):
        if piece.text in _ARROWS and piece.kind != "QUOTED":
            left = _operand((pieces[j] for j in range(i - 1, -1, -1)), "CLOSE")[::-1]
            right = _operand((pieces[j] for j in range(i + 1, len(pieces))), "OPEN")
            if not _compared(left, right, things):
                pieces[i] = piece._replace(kind=_ARROWS[piece.text])
    return pieces


def _operand(outwards: Iterable[Lexeme], opener: str) -> list[Lexeme]:
    """The term on one side of a sign. It is empty if a formula stands there."""
    found: list[Lexeme] = []
    depth = 0
    for piece in outwards:
        kind = _kind(piece)
        if kind in ("OPEN", "CLOSE"):
            depth += 1 if kind == opener else -1
        if depth < 0 or kind not in _IN_TERM:
            compares = kind in _AFTER_TERM and piece.text not in _ARROWS
            return [] if depth > 0 or compares else found
        found.append(piece)
    return found


def _compared(left: list[Lexeme], right: list[Lexeme], things: set[str]) -> bool:
    """Capitals start formulas, and so do small letters that name no thing: `p > q`."""
    words = [
        [p.text for p in side if p.kind not in ("OPEN", "CLOSE", "-")] for side in (left, right)
    ]
    if not all(words):
        return False
    heads = [side[0] for side in words]
    if any(map(is_literal, heads)):
        return not (is_literal(heads[0]) and heads[1][0].isupper())
    letters = all(len(side) == 1 and re.fullmatch(f"[a-z]{_INDEX}", side[0]) for side in words)
    sums = any(piece.kind in "+*/" for piece in left + right)
    capital = any(head[0].isupper() for head in heads)
    return sums or not (capital or (letters and things.isdisjoint(heads)))
