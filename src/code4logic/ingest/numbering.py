"""The numbers by which a document names its own rules, such as 3.2(a)."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from code4logic.english.boundaries import dangles, unlabelled
from code4logic.ingest.pieces import Passage, Skipped
from code4logic.ingest.plain_text import first_numerals

_MARKS = re.compile(r"[\s>#•]*(?:[-*+] +)?")
_LETTER = re.compile(r"\(?([a-z]|[ivx]{1,4}|[A-Z](?=\)))[.)]\s")
_LATER = re.compile(r"(?<=[a-z]{2}[.!?]) +")
_OWN_RULE = re.compile(r"(?i)§|rule|article|clause")
"""A heading that starts so is one rule, and not a section of many."""


@dataclass(frozen=True, slots=True, eq=False)
class _RuleNumber:
    name: str
    section: str
    """The number or else the title of the heading above it."""
    depth: tuple[int, int]
    """Its indent, and then 0 for 3.2, 1 for (1), 2 for (a) and 3 for (i)."""


def with_numbers(pieces: Sequence[Passage | Skipped], text: str) -> list[Passage | Skipped]:
    """A number that comes twice gets its section's name. If that does not help, it is not used."""
    headings = {p.line: p.text for p in pieces if isinstance(p, Skipped) and p.reason == "heading"}
    lines = dict(_numbers(text.split("\n"), headings))
    used = [lines[p.line] for p in pieces if isinstance(p, Passage) and p.line in lines]
    names = {number: number.name for number in used}
    counts = Counter(names.values())
    sections = {number.section for number in names if counts[number.name] > 1}
    for number in names:
        if number.section and number.section in sections:
            joint = "." if number.section[-1].isdigit() and number.name[0].isdigit() else " "
            names[number] = f"{number.section}{joint}{number.name}"
    counts = Counter(names.values())
    rules = {line: names[n] for line, n in lines.items() if counts[names.get(n, "")] == 1}
    return [
        replace(p, rule=rules[p.line])
        if isinstance(p, Passage) and p.line in rules and not p.rule
        else p
        for p in pieces
    ]


def _numbers(
    lines: Sequence[str], headings: Mapping[int | None, str]
) -> Iterator[tuple[int, _RuleNumber]]:
    """Each line that is part of a numbered rule."""
    within: list[_RuleNumber] = []
    section, whole, before, numerals = "", None, "", first_numerals(lines)
    for line, source in enumerate(lines, 1):
        text = re.sub(r"\*\*|__", "", source)
        text, indent = _MARKS.sub("", text, count=1), len(source) - len(source.lstrip())
        wrapped = before and dangles(before) and not re.search(r"[;,] (?:and|or)$", before)
        name, level = ("", 0) if wrapped else _label(text, within, line - 1 in numerals)
        if line in headings and not (name and source.rstrip().endswith((".", ":"))):
            title = re.sub(r"(?i)[^\w ]|\b(?:and|or|rules?|lines?)\b", " ", headings[line])
            section, within = name or " ".join(title.split()[:4]), []
            whole = _RuleNumber(name, "", (0, 0)) if name and _OWN_RULE.match(text) else None
        elif name:
            within = [n for n in within if n.depth[1] < level or n.depth[0] + 1 < indent]
            parent = within[-1].name if within else section * section[-1:].isdigit()
            if level and parent:
                name = f"{parent}({name})"
            elif within and name.isdigit():
                name = f"{parent}.{name}"
            within.append(_RuleNumber(name, section, (indent, level)))
        elif text and not before and not re.match(r"\s*[-*+•] ", source):
            within = [number for number in within if number.depth[0] < indent]
        later = (text[stop.end() :][:60] for stop in _LATER.finditer(text))
        if within and any(_label(rest, ())[0] for rest in later):  # several rules on one line
            within = []
        elif number := within[-1] if within else whole:
            yield line, number
        before = text.strip()


def _label(text: str, within: Sequence[_RuleNumber], numeral: bool = False) -> tuple[str, int]:
    """The number at the start of a line, and its level."""
    if letter := _LETTER.match(text):
        mark = letter[1]
        last = "".join(number.name.rstrip(")")[-1] for number in within if number.depth[1] == 2)
        follows = len(mark) == 1 and last.endswith(chr(ord(mark) - 1))  # as (i) does (h)
        return mark, 3 if mark[0] in "ivx" and last and (numeral or not follows) else 2
    text = f"{text.rstrip('.: ')}. " if len(text.split()) == 2 and text[0] in "§RACS" else text
    label = text.removesuffix(unlabelled(text))
    if not any(map(str.isdigit, label)):
        return "", 0
    name = re.sub(r"(?i)^rule ", "", label.strip(" \t()[].:-–—"))
    name += ")" * ("(" in name)
    return name, int(label.startswith("("))
