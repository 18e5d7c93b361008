"""What may follow a key in a theory file: names, units, references and roles."""

import re

from code4logic.errors import InputError
from code4logic.logic.syntax.parser import parse
from code4logic.logic.units import unit_named
from code4logic.theory.document import Reference, Role

_NAME = re.compile(r'\s*("(?:[^"\\]|\\.)*"|[^,=()"]+?)\s*(?:\([\w, ]*\))?\s*(?:[,=]|$)')

FOUND_ROLE = " (found)"
"""After a role that came with its formula."""


def read_names(text: str) -> list[str]:
    names, position = [], 0
    while position < len(text):
        found = _NAME.match(text, position)
        if not found:
            raise InputError("expected names with commas between them")
        name = found[1]
        names.append(getattr(parse(name), "name", name) if name.startswith('"') else name)
        position = found.end()
    return names


def read_units(text: str) -> list[tuple[str, str]]:
    pairs = []
    for part in filter(str.strip, text.split(",")):
        measure, _, spelling = part.strip().rpartition(" in ")
        if not measure:
            raise InputError("write a measure and its unit, as in: weight in kg")
        if not (unit := unit_named(spelling.strip())):
            raise InputError(f"{spelling.strip()} is not a known unit")
        pairs.append((read_names(measure)[0], unit))
    return pairs


def read_rule_name(text: str) -> str:
    """Without the word "rule" before it, or a full stop after it."""
    name = re.sub(r"(?i)^rules? ", "", " ".join(text.split())).rstrip(".")
    if not name or re.search(r"(?i)[,;:#]|^lines? ?\d+$|\s(?:and|or)\s", name):
        raise InputError(
            f"{text[:40]!r} cannot be a rule's name: write a number or a few words, as in 4.1, "
            "with no comma, colon or `and`"
        )
    return name


def read_references(key: str, text: str) -> tuple[Reference, ...]:
    """Rules by name, and lines.

    >>> read_references("overrides", "4, rule 3.2(a) and line 9")
    ('4', '3.2(a)', 9)
    """
    parts = [part.strip() for part in re.split(r"[,;]|\sand\s", text) if part.strip()]
    if not parts and key != "otherwise":
        raise InputError(f"name the rules, as in `{key}: 4, line 9`")
    lines = [re.fullmatch(r"(?i)line *(\d{1,9})", part) for part in parts]
    return tuple(
        int(line[1]) if line else read_rule_name(part)
        for part, line in zip(parts, lines, strict=True)
    )


def read_role(text: str) -> Role:
    guessed, text = text.endswith(FOUND_ROLE), text.removesuffix(FOUND_ROLE)
    if text.lower() in ("grant", "block"):
        return Role("grant" if text.lower() == "grant" else "block")
    found = re.fullmatch(r"(?i)requirement(?:\s+for\s+(.+))?", text)
    names = read_names(found[1] or "") if found else []
    if not found or len(names) > 1:
        raise InputError("a role is `grant`, `block`, `requirement` or `requirement for OUTCOME`")
    return Role("requirement", names[0] if names else None, guessed)
