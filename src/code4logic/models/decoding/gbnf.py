"""Reads a grammar in GBNF, llama.cpp's notation, as rules without groups or repetition."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from code4logic.errors import CallError

LAST = 0x10FFFF

_LEXEME = re.compile(
    r'"(?:\\.|[^"\\])*"|\[(?:\\.|[^\]\\])*\]|\{[^}]*\}|#[^\n]*|[\w-]+(?:\s*::=)?|\S', re.DOTALL
)
_CHARACTER = r"\\x[0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}|\\.|."
_RANGE = re.compile(f"({_CHARACTER})(?:-({_CHARACTER}))?", re.DOTALL)
_ESCAPE = re.compile(f"(?=\\\\)(?:{_CHARACTER})")
_COUNTS = {"*": "{0,}", "+": "{1,}", "?": "{0,1}"}


@dataclass(frozen=True, slots=True)
class CharacterSet:
    ranges: tuple[tuple[int, int], ...]
    inverted: bool = False

    def meets(self, low: int, high: int) -> bool:
        """Whether it may have a code point from `low` to `high`. Exact if the two are equal."""
        if self.inverted:
            return not any(first <= low and high <= last for first, last in self.ranges)
        return any(first <= high and low <= last for first, last in self.ranges)


@dataclass(frozen=True, slots=True)
class RuleName:
    name: str


Element: TypeAlias = str | CharacterSet | RuleName
Alternatives: TypeAlias = list[list[Element]]


def read_gbnf(text: str) -> dict[str, Alternatives]:
    rules: dict[str, Alternatives] = {}
    open_groups: list[Alternatives] = [[[]]]

    def named(alternatives: Alternatives) -> RuleName:
        rules[name := f"({len(rules)})"] = alternatives
        return RuleName(name)

    def repeated(element: Element, least: int, most: int | None) -> RuleName:
        more = named([[]])
        if most is None:
            rules[more.name].append([element, more])
        for _ in range(least, most or 0):
            more = named([[], [element, more]])
        return named([[*[element] * least, more]])

    used = {"root"}
    for lexeme in _LEXEME.findall(text):
        sequence = open_groups[-1][-1]
        match lexeme[0]:
            case "#":
                pass
            case '"' if len(lexeme) > 1:
                sequence.append(_ESCAPE.sub(lambda m: chr(_code(m[0])), lexeme[1:-1]))
            case "[" if len(lexeme) > 1:
                inverted = lexeme[1] == "^"
                ranges = _RANGE.findall(lexeme[1 + inverted : -1])
                sequence.append(
                    CharacterSet(tuple((_code(a), _code(b or a)) for a, b in ranges), inverted)
                )
            case ".":
                sequence.append(CharacterSet((), inverted=True))
            case "|":
                open_groups[-1].append([])
            case "(":
                open_groups.append([[]])
            case ")" if len(open_groups) > 1:
                group = named(open_groups.pop())
                open_groups[-1][-1].append(group)
            case "*" | "+" | "?" | "{" if sequence:
                least, comma, most = _COUNTS.get(lexeme, lexeme)[1:-1].partition(",")
                most = most.strip() if comma else least
                sequence[-1] = repeated(sequence[-1], int(least), int(most) if most else None)
            case _ if lexeme.endswith("::=") and len(open_groups) == 1:
                open_groups = [[[]]]
                rules[lexeme[:-3].strip()] = open_groups[0]
            case _:
                used.add(lexeme)
                sequence.append(RuleName(lexeme))
    if missing := used - rules.keys():
        raise CallError(f"the grammar has no rule {min(missing)}", passing=False)
    return rules


def _code(written: str) -> int:
    if len(written) > 2:
        return int(written[2:], 16)
    return ord({"\\n": "\n", "\\r": "\r", "\\t": "\t"}.get(written, written[-1]))
