"""The program for a whole document, read call by call, so that a broken line loses no other."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from string import ascii_lowercase

from code4logic.errors import ProgramError
from code4logic.logic import formula as f
from code4logic.program.expressions import Expressions, closed
from code4logic.program.extract import THOUGHTS, parse_python, quote_keywords
from code4logic.program.interpreter import MAX_REPLY

USAGE = {
    "language": 'language("German")',
    "domain": 'domain("people")',
    "let": 'let(Member(x), "x is a member") or let(fee(x), "the fee that x pays", "GBP")',
    "outcomes": "outcomes(MayBorrow, fee)",
    "distinct": "distinct(paris, rome)",
    "rule": "rule(s1, FORMULA), perhaps with overrides=[s2] or otherwise=[s2]",
    "require": "require(s1, Outcome(x), FORMULA), perhaps with when=FORMULA",
    "exempt": "exempt(s1, CONDITION, [s2])",
    "assume": 'assume(a1, FORMULA, "the same in English")',
    "link": "link(s1, overrides=[s2]) or link(s1, otherwise=[s2])",
    "skip": "skip(s1, s2)",
    "unable": 'unable(s1, "why")',
    "conflict": 'conflict([s1, s2], "why")',
}
ID = re.compile(r"\b([sacg]\d{1,6})([a-z]{0,2})\b")
"""Of a piece of the text, an assumption, a claim or a statement that is gone, and of its part."""

_RULE = re.compile(rf"(?!link|skip|unable|conflict)\w+ ?\(\W?{ID.pattern}\W?,")
"""The start of a line that says something of a piece, by whatever call."""
_START = re.compile(rf"^[ \t]*(?=(?:{'|'.join(USAGE)}) ?\(|{_RULE.pattern})", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*```[\w+-]*", re.MULTILINE)
_MAX_LINES = 80


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    parameters: tuple[str, ...]
    gloss: str
    note: str = ""
    values: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class RuleLine:
    """What the program says of one id. With no formula and no error, it only adds links."""

    id: str
    source: str
    formula: f.Formula | None = None
    overrides: tuple[str, ...] = ()
    exempts: tuple[str, ...] = ()
    otherwise: tuple[str, ...] | None = None
    required_for: str | None = None
    english: str = ""
    error: str | None = None

    @property
    def piece(self) -> str:
        """The id without its letter."""
        return self.id.rstrip(ascii_lowercase)


@dataclass(slots=True)
class Program:
    calls: int = 0
    """Those that are broken count too."""
    languages: list[str] = field(default_factory=list)
    domain: str | None = None
    definitions: list[Definition] = field(default_factory=list)
    outcomes: list[str] = field(default_factory=list)
    distinct: list[tuple[str, ...]] = field(default_factory=list)
    rules: list[RuleLine] = field(default_factory=list)
    links: list[RuleLine] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    unable: dict[str, str] = field(default_factory=dict)
    conflicts: dict[tuple[str, ...], str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    """Of lines that belong to no statement."""


def read_program(reply: str, cut_short: bool = False) -> Program:
    """Fences and prose are passed over. Nothing is executed.

    A block of code changes those before it, as a model that corrects itself means it to.

    >>> one, two = read_program("rule(s1, Implies(Owl(x), Bird(x)))\\nrule(s2, Owl(").rules
    >>> print(one.formula, two.error, sep="\\n")
    ∀x (Owl(x) → Bird(x))
    this is not valid Python: rule(s2, Owl(
    """
    if len(reply) > MAX_REPLY:
        raise ProgramError(f"the program is over {MAX_REPLY:,} characters long")
    program = Program()
    blocks = [list(_calls(b)) for b in _FENCE.split(THOUGHTS.sub("", reply).replace("\r", ""))]
    if any(blocks[1::2]):  # beside code, a broken line is prose that names a call
        blocks[::2] = ([pair for pair in block if pair[1]] for block in blocks[::2])
    for block in filter(None, blocks):
        earlier, program.rules, skips = program.rules, [], len(program.skipped)
        for source, call in block:
            _take(call, source, program)
        ids = {*(line.id for line in program.rules), *program.skipped[skips:]}
        kept = (line for line in earlier if ids.isdisjoint((line.id, line.piece)))
        program.rules = list(dict.fromkeys((*kept, *program.rules)))
    for last in program.rules[-1:] if cut_short else ():
        if last.id != last.piece and not last.error:
            why = "the reply was cut off, so it may have more rules: write all of them"
            program.rules.append(RuleLine(last.piece, last.source, error=why))
    return program


def _take(call: ast.Call | None, source: str, program: Program) -> None:
    program.calls += 1
    try:
        if call is None:
            raise ProgramError("this is not valid Python")
        _read(call, source, program)
    except (ProgramError, RecursionError) as error:
        why = f"{error}: {' '.join(source.split())[:300]}"
        found = re.match(rf"(?:rule|require|exempt|assume) ?\(\W*{ID.pattern}", source)
        if found := found or _RULE.match(source):
            program.rules.append(RuleLine(found[1] + found[2], source, error=why))
        else:
            program.faults.append(why)


def _calls(text: str) -> Iterator[tuple[str, ast.Call | None]]:
    starts = [found.end() for found in _START.finditer(text)]
    for start, end in pairwise([*starts, len(text)]):
        lines = text[start:end].partition("```")[0].strip().split("\n")[:_MAX_LINES]
        sources = ("\n".join(lines[: n + 1]) for n in range(len(lines)))
        tried = (s for source in sources for s in dict.fromkeys((source, quote_keywords(source))))
        source, body = next(((s, b) for s in tried if (b := parse_python(s))), ("", []))
        values = [getattr(statement, "value", None) for statement in body]
        for value in values or [None]:
            yield source or "\n".join(lines), value if isinstance(value, ast.Call) else None


def _read(call: ast.Call, source: str, program: Program) -> None:
    name = getattr(call.func, "id", "")
    read = Expressions(call, source, english=not program.languages)
    options = {str(keyword.arg): keyword.value for keyword in call.keywords}
    match name, call.args:
        case "language", [_, *_]:
            program.languages += map(_word, call.args)
        case "domain", [ast.Constant(str(text))]:
            program.domain = " ".join(text.split())
        case "let", [symbol, ast.Constant(str(gloss)), *notes] if len(notes) + len(options) < 2:
            program.definitions.append(_definition(symbol, gloss, [*notes, *options.values()]))
        case "outcomes", names:
            program.outcomes += (_word(getattr(node, "func", node)) for node in _flat(names))
        case "distinct", names:
            program.distinct.append(tuple(_word(getattr(n, "func", n)) for n in _flat(names)))
        case "skip", ids:
            program.skipped += _ids(ids)
        case "unable", [own, ast.Constant(str(why))]:
            program.unable[_id(own)] = why
        case "conflict", [*ids, ast.Constant(str(why))]:
            program.conflicts[_ids(ids)] = why
        case "link", [own]:
            program.links.append(_linked(RuleLine(_id(own), source), options))
        case "rule", [own, body]:
            line = RuleLine(_id(own), source, closed(read.formula(body)))
            program.rules.append(_linked(line, options))
        case "assume", [own, body, ast.Constant(str(text))]:
            formula = closed(read.formula(body))
            program.rules.append(RuleLine(_id(own), source, formula, english=text))
        case "exempt", [own, body, _, *_]:
            line = RuleLine(_id(own), source, closed(read.formula(body)))
            program.rules.append(_linked(replace(line, exempts=_ids(call.args[2:])), options))
        case "require", [own, head, body] if isinstance(outcome := read.formula(head), f.Atom):
            when = [read.formula(options.pop("when"))] if "when" in options else []
            formula = closed(f.Implies(f.conjoin([outcome, *when]), read.formula(body)))
            line = RuleLine(_id(own), source, formula, required_for=outcome.name)
            program.rules.append(_linked(line, options))
        case _:
            raise ProgramError(f"write {USAGE[name]}" if name in USAGE else "this is not allowed")


def _linked(line: RuleLine, options: dict[str, ast.expr]) -> RuleLine:
    if unknown := options.keys() - {"overrides", "otherwise"}:
        raise ProgramError(f"there is no option {min(unknown)}")
    given = {key: _ids([value]) for key, value in options.items()}
    return replace(line, overrides=given.get("overrides", ()), otherwise=given.get("otherwise"))


def _definition(symbol: ast.expr, gloss: str, notes: list[ast.expr]) -> Definition:
    head, arguments = (symbol.func, symbol.args) if isinstance(symbol, ast.Call) else (symbol, [])
    definition = Definition(_word(head), tuple(map(_word, arguments)), " ".join(gloss.split()))
    if notes and isinstance(notes[0], ast.List | ast.Tuple):
        return replace(definition, values=tuple(map(_word, notes[0].elts)))
    return replace(definition, note=_word(notes[0])) if notes else definition


def _flat(nodes: list[ast.expr]) -> Iterator[ast.expr]:
    for node in nodes:
        yield from node.elts if isinstance(node, ast.List | ast.Tuple) else [node]


def _word(node: ast.expr) -> str:
    match node:
        case ast.Name(word) | ast.Constant(str(word) | int(word)) if str(word).strip():
            return " ".join(str(word).split())
    raise ProgramError(f"expected a name, not {ast.unparse(node)[:60]}")


def _id(node: ast.expr) -> str:
    if not ID.fullmatch(word := _word(node).lower()):
        raise ProgramError(f"{word[:40]} is no id such as s1 or s1a")
    return word


def _ids(nodes: list[ast.expr]) -> tuple[str, ...]:
    return tuple(map(_id, _flat(nodes)))
