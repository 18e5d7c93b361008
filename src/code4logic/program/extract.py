"""Finds the program in a model's reply, among fences, prose and further examples."""

import ast
import keyword
import re
import warnings
from collections.abc import Iterator
from threading import Lock

from code4logic.errors import ProgramError
from code4logic.logic.names import MAX_DIGITS, TOO_LONG

THOUGHTS = re.compile(r"\A.*</think>", re.DOTALL)
_FENCED = re.compile(r"```(?:[\w+-]*[ \t]*\n)?(.*?)(?:```|\Z)", re.DOTALL)
_INLINE = re.compile(r"`([^`\n]*\([^`\n]*)`")
_CODE_START = re.compile(
    r"""\w+\s*=(?!=)|(?:not\s+|\()*(?:[\w.]+|'[^']*')\("""
    r"|(?:import|def|class|lambda)\s|from \S+ import"
)
_KEYWORDS = "|".join(sorted(set(keyword.kwlist) - {"and", "or", "not", "True", "False", "None"}))
_KEYWORD_AS_NAME = re.compile(rf"""'[^']*'|"[^"]*"|\b({_KEYWORDS})(?=[,()]| [=!<>]=? |$)""")
_SENTENCE_NAMES = ("natural_language_statement", "sentence", "before")
_MAX_STATEMENT_LINES = 300
_PARSING = Lock()  # `catch_warnings` is not thread-safe


def statements(reply: str) -> Iterator[tuple[ast.stmt, str]]:
    """Each statement of the first program in the reply, with the text it was parsed from."""
    lines = [line.strip() for line in _code(THOUGHTS.sub("", reply)).split("\n")]
    lines = [quote_keywords(line) if line.startswith("formula") else line for line in lines]
    started, at = False, 0
    while at < len(lines):
        first = lines[at]
        if not _CODE_START.match(first) and not _is_expression(first, alone=len(lines) == 1):
            at += 1
            continue
        source, parsed = _longest_needed(lines, at)
        at += source.count("\n") + 1
        for statement in parsed:
            if not _assigns_sentence(statement):
                started = True
                yield statement, source
            elif started:
                return


def quote_keywords(line: str) -> str:
    """Models write Elif as `elif`, and the yield of a field as `yield(x)`."""
    return _KEYWORD_AS_NAME.sub(lambda found: repr(found[1]) if found[1] else found[0], line)


def _code(reply: str) -> str:
    """A completion may start with its program and only then close a fence."""
    before = reply.partition("```")[0]
    if re.search(r"^\s*formula\d*\s*=", before, re.MULTILINE):
        return before.strip()
    for pattern in (_FENCED, _INLINE):
        if blocks := [block for block in pattern.findall(reply) if block.strip()]:
            return str(next((b for b in blocks if re.search(r"\w\(", b)), blocks[0])).strip()
    return reply.strip()


def _is_expression(line: str, alone: bool) -> bool:
    """A line such as `Rain or Snow`. Prose can be Python too, so it must be all there is."""
    return (
        alone
        and bool(re.search(r"[()<>=]|\b(?:and|or|not)\b", line))
        and parse_python(line) is not None
    )


def _longest_needed(lines: list[str], at: int) -> tuple[str, list[ast.stmt]]:
    """The statement that starts at this line, with as many more lines as it needs."""
    source = ""
    for line in lines[at : at + _MAX_STATEMENT_LINES]:
        source += ("\n" if source else "") + line
        if (parsed := parse_python(source)) is not None:
            return source, parsed
        if source.count("(") <= source.count(")") and not line.endswith("\\"):
            break
    if lines[at].startswith(_SENTENCE_NAMES):
        return lines[at], []
    if re.search(f"[0-9]{{{MAX_DIGITS + 1}}}", lines[at]):  # Python's own limit
        raise ProgramError(TOO_LONG)
    raise ProgramError(f"this line is not valid Python: {lines[at][:120]}")


def parse_python(source: str) -> list[ast.stmt] | None:
    try:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _assigns_sentence(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Name(name)]):
            return name in _SENTENCE_NAMES
    return False
