"""A vocabulary as text, one symbol a line. A textbook's symbolisation key is such a text."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import get_args
from unicodedata import normalize

from code4logic.english.roles import verb_place
from code4logic.english.sentence import analyse
from code4logic.errors import InputError, ParseError
from code4logic.formats.text import name_of, open_text
from code4logic.logic.formula import Atom, Constant
from code4logic.logic.names import WORD, split_words
from code4logic.logic.sorts import Sort
from code4logic.logic.syntax.parser import parse
from code4logic.logic.units import unit_named
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import Symbol

MAX_CHARACTERS = 5_000_000
MAX_LINE = 2000

ENTRY_COMMENT = re.compile(r"(?:(?<=\s)#(?!\S)|(?<=\s\s)#|(?<=\t)#).*")
"""A gloss may speak of room #3."""
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_DOMAIN = re.compile(
    r"(?:domain(?: of discourse)?|universe(?: of discourse)?|u\.?d\.?)\s*[:=\t]\s*(.*)",
    re.IGNORECASE,
)
_ENTRY = re.compile(
    rf"""(?P<name>"(?:[^"\\]|\\.)*"|{WORD})
    (?:\s*\((?P<parameters>[^()]*)\)|(?P<spaced>(?:[ ][a-z]\b)+))?
    (?:\s*[:=]\s*|\s*\t\s*|\s+[-–—]\s+|\s{{2,}})(?P<gloss>.*?)
    (?:\s*\[(?P<note>[^\[\]]*)\][.,;]?)?""",
    re.VERBOSE,
)
_BLANK = re.compile(r"_{2,}\s?(?:\{?([a-z]|[1-9₁-₉])\}?(?!\w))?|(?<!\S)([①-⑨])")
_TRUTH = "true or false"


def read_vocabulary(path: str | Path, encoding: str = "utf-8") -> Vocabulary:
    """The symbols that a file fixes."""
    with open_text(path, encoding) as file:
        text = file.read(MAX_CHARACTERS + 1)
    try:
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"it is over {MAX_CHARACTERS:,} characters long")
        if "\0" in text:
            raise InputError("it has NUL characters: remove them, or try --encoding utf-16")
        lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1)]
        lines = [(n, line) for n, line in lines if line and not re.match(r"#|```|[-=]{3,}$", line)]
        if lines and _is_title(lines[0][1]):
            del lines[0]
        if not (vocabulary := parse_vocabulary(lines)).entries:
            raise InputError("it has no symbols: write one a line, as in `T(x, y): x trusts y`")
    except InputError as error:
        raise InputError(f"{name_of(path)}: {error}") from None
    return replace(vocabulary, fixed=True)


def parse_vocabulary(lines: Iterable[tuple[int, str]]) -> Vocabulary:
    """From lines with their numbers. An error names the line.

    >>> (entry,) = parse_vocabulary([(1, "Lxy: ___x loves ___y")]).entries
    >>> entry_line(entry)
    'L(x, y): x loves y'
    """
    entries: dict[Symbol, Entry] = {}
    domain = None
    for number, line in lines:
        try:
            if len(line) > MAX_LINE:
                raise InputError(f"it is over {MAX_LINE:,} characters long")
            line = ENTRY_COMMENT.sub("", line).replace(" \\#", " #")
            line = _BULLET.sub("", line.replace("\u00a0", " ").strip())
            if found := _DOMAIN.fullmatch(line):
                domain = " ".join(found[1].split()).rstrip(".") or None
            elif entries.setdefault((entry := _entry(line)).symbol, entry) != entry:
                raise InputError(f"{entry.symbol} has another meaning above")
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    return Vocabulary(tuple(entries.values()), domain)


def entry_line(entry: Entry) -> str:
    """The line that reads back as this entry."""
    sorts = entry.sorts or ("thing",) * len(entry.parameters)
    typed = [
        p if s == "thing" else f"{p}: {s}" for p, s in zip(entry.parameters, sorts, strict=True)
    ]
    name = str(Constant(entry.symbol.name))
    name = f'"{name}"' if name.lower() in ("domain", "universe", "ud") else name
    line = f"{name}({', '.join(typed)})" if typed else name
    line += f": {entry.gloss}"
    if entry.values:
        note = ", ".join(str(Constant(value)) for value in entry.values) + "," * (
            len(entry.values) == 1
        )
    else:
        note = ", ".join(filter(None, ["whole" * entry.whole, entry.unit]))
    if not note and (entry.result != "thing" or "]" in line or _entry(line) != entry):
        note = _TRUTH if entry.symbol.kind == "predicate" else entry.result
    return escaped(f"{line} [{note}]" if note else line)


def escaped(line: str) -> str:
    """So that no part of it is taken for a comment."""
    return re.sub(r"(?<=\s)#(?!\S)", r"\\#", line)


def _is_title(line: str) -> bool:
    return bool(re.search(r"(?i)\b(?:key|vocabulary|dictionary|scheme)\b[^:=]*:?$", line)) and not (
        _DOMAIN.match(line) or re.search(r"[:=\t].", line)
    )


def _entry(line: str) -> Entry:
    found = _ENTRY.fullmatch(line)
    if not found or not found["gloss"].strip():
        raise InputError("expected a symbol, a colon and its meaning, as in `T(x, y): x trusts y`")
    name, gloss = _unquoted(found["name"]), " ".join(found["gloss"].split()).removesuffix(".")
    declared = [p.partition(":") for p in (found["parameters"] or "").split(",") if p.strip()]
    parameters = [p.strip() for p, _, _ in declared] or (found["spaced"] or "").split()
    if not parameters and name == found["name"] and not found["note"]:
        name, parameters = _juxtaposed(name, gloss)
    if not all(map(str.isidentifier, parameters)) or len(set(parameters)) < len(parameters):
        raise InputError(f"the arguments of {name} must be different variables, such as x and y")
    sorts = tuple(_sort(sort.strip() or "thing") for _, _, sort in declared)
    parameters, gloss = _filled(parameters, gloss)
    entry = Entry(Symbol("predicate", name, len(parameters)), tuple(parameters), gloss)
    entry = replace(entry, sorts=sorts if set(sorts) - {"thing"} else ())
    notes = [note.strip() for note in (found["note"] or "").split(",")]
    if any(notes):
        return _noted(entry, notes)
    for stray in re.findall(r"\[([^\[\]]+)\]", gloss):
        if _is_note(entry, stray):
            raise InputError(f"[{stray}] counts only at the end of the line: move what follows it")
    return _guessed(entry)


def _is_note(entry: Entry, text: str) -> bool:
    try:
        _noted(entry, [note.strip() for note in text.split(",")])
    except InputError:
        return False
    return True


def _unquoted(name: str) -> str:
    try:
        read = parse(name) if name.startswith('"') else Atom(name)
    except ParseError:
        raise InputError(f"{name} is not a name") from None
    return read.name if isinstance(read, Atom) else name


def _juxtaposed(name: str, gloss: str) -> tuple[str, list[str]]:
    """`Lxy` is `L(x, y)` where the gloss speaks of x and y. `Rain` is a name of its own."""
    found = re.fullmatch(r"([A-Z][0-9₀-₉]*)([a-z]{1,5})", name)
    if found and (_BLANK.search(gloss) or set(found[2]) <= set(re.findall(r"\b[a-z]\b", gloss))):
        return found[1], list(found[2])
    return name, []


def _filled(parameters: list[str], gloss: str) -> tuple[list[str], str]:
    """With a parameter in each blank: by its letter, by its number, or else in turn."""
    blanks = [blank[1] or blank[2] or "" for blank in _BLANK.finditer(gloss)]
    if blanks and not parameters:
        letters = sorted(filter(str.isalpha, set(blanks)))
        parameters = letters or list("xyzwvu"[: len(set(blanks)) if all(blanks) else len(blanks)])
    turn = count()

    def fill(blank: re.Match[str]) -> str:
        mark = blank[1] or blank[2] or ""
        if mark in parameters:
            return mark
        place = next(turn) if not mark.isdigit() else int(normalize("NFKC", mark)) - 1
        if place >= len(parameters):
            raise InputError("the meaning has more blanks than the symbol has arguments")
        return parameters[place] + blank[0].lstrip("_") * (not mark.isdigit())

    return parameters, _BLANK.sub(fill, gloss)


def _sort(word: str) -> Sort:
    for sort in get_args(Sort):
        if word.lower() == sort:
            return sort  # type: ignore[no-any-return]
    raise InputError(f"{word} is not a sort: write thing, number, date, time or datetime")


def _valued(entry: Entry) -> Entry:
    kind = "function" if entry.parameters else "constant"
    return replace(entry, symbol=replace(entry.symbol, kind=kind))  # type: ignore[arg-type]


def _guessed(entry: Entry) -> Entry:
    """A gloss that is a clause says something, and any other names something."""
    sentence, name = analyse(entry.gloss), entry.symbol.name
    if name[0].isupper():
        capitals = all(word.text[0].isupper() for word in sentence.words)
        names = capitals and not entry.parameters and verb_place(sentence) is None
    elif entry.parameters:
        names = sentence.lower[:1] not in [(p.lower(),) for p in entry.parameters] or (
            sentence.is_possessive(0) and verb_place(sentence) is None
        )
    else:
        names = verb_place(sentence) is None or all(w.text[0].isupper() for w in sentence.words)
    return _valued(entry) if names else entry


def _noted(entry: Entry, notes: list[str]) -> Entry:
    """With what stands in square brackets: a sort, a unit, `whole`, or a list of values."""
    lower = [note.lower() for note in notes]
    if lower == [_TRUTH]:
        return entry
    if len(notes) == 1 and lower[0] in get_args(Sort):
        return replace(_valued(entry), result=_sort(notes[0]))
    whole = "whole" in lower
    rest = [note for note in notes if note.lower() != "whole"]
    if len(rest) > 1 and not whole:
        return replace(_valued(entry), values=tuple(dict.fromkeys(map(_value, filter(None, rest)))))
    unit = unit_named(rest[0]) if len(rest) == 1 else None
    if rest and not unit:
        raise InputError(
            f"[{', '.join(notes)}] is not a known unit: write one such as kg or GBP, "
            "or number, whole, date, or a list of values"
        )
    if "number" in entry.sorts and entry.symbol.name[0].isupper() and not whole:
        return replace(entry, unit=unit)
    return replace(_valued(entry), result="number", unit=unit, whole=whole)


def _value(text: str) -> str:
    """A listed value as a constant: `basic economy` is `basicEconomy`."""
    if " " not in text or text.startswith('"'):
        return _unquoted(text)
    first, *others = split_words(text) or [text]
    return first.lower() + "".join(word.capitalize() for word in others)
