"""A user's comments in a theory file, carried into the file that replaces it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from code4logic.formats.vocabulary import ENTRY_COMMENT
from code4logic.theory.file.format import OWN_COMMENTS, RULE, RULE_COMMENT, is_key
from code4logic.theory.formula_text import uncommented

_STATEMENT = re.compile(r"(?:line|gone|heading|question|blank) *\d*:(.*)", re.IGNORECASE)
_DECLARATION = re.compile(r"(?i)(?:merge|found|separate|disjoint|unit|accept|assume|outcome) *:")
_UNIT = re.compile(r'unit *:\s*"?([^"]+?)"? in ', re.IGNORECASE)
_ENTRY = re.compile(r'"([^"]+)"|[^\s(:#]+')
_FIELD = re.compile(
    r"(?i)(?:formula|or|units|rule|overrides|exempts|role) *:|(?:ignore|otherwise)\b"
)


def with_comments(new: str, old: str) -> str:
    """Each comment goes above the statement, declaration or entry it was at, or else at the end."""
    comments: dict[str, list[str]] = defaultdict(list)
    for anchor, comment in _comments(old):
        comments[anchor].append(comment)
    lines = []
    for line in new.splitlines():
        anchor, indent = _anchor(line.strip()), "  " * line.startswith(" ")
        lines += [indent + comment for comment in (comments.pop(anchor, ()) if anchor else ())]
        lines.append(line)
    left = [comment for rest in comments.values() for comment in rest]
    return "\n".join([*lines, *([""] if left else []), *left]) + "\n"


def _anchor(line: str) -> str:
    """What identifies a statement, declaration or entry, however it is spaced and numbered."""
    if found := _STATEMENT.match(line):
        return "".join(found[1].split())
    if found := RULE.match(line):
        return f"rule {''.join(found[1].split())}"
    if re.match(r"(?i)outcome *:", line):  # all are written on one line
        return "outcome"
    if found := _UNIT.match(line):  # it moves into its measure's entry
        return f"entry {found[1]}"
    if _DECLARATION.match(line):
        return re.sub(r"\[.*\]|\W", "", uncommented(line)).casefold()
    found = _ENTRY.match(line)
    if found and (
        not is_key(found[0]) or "(" in line[: found.end() + 1] or found[0] == "vocabulary"
    ):
        return f"entry {found[1] or found[0]}"
    return ""


def _comments(text: str) -> Iterator[tuple[str, str]]:
    """A comment is about what follows it with no blank line between, or else what it follows."""
    anchor, waiting = "", list[str]()
    for line in (*map(str.strip, text.splitlines()), ""):
        if line.startswith("#"):
            waiting += [line] if line not in OWN_COMMENTS else []
            continue
        anchor = _anchor(line) or anchor
        if _DECLARATION.match(line) or _FIELD.match(line):
            waiting += filter(None, [line[len(uncommented(line)) :].strip()])
        elif opener := RULE.match(line):
            waiting += map(str.strip, RULE_COMMENT.findall(opener[2]))
        elif _anchor(line).startswith("entry "):
            waiting += ENTRY_COMMENT.findall(line)
        yield from ((anchor, comment) for comment in waiting)
        anchor, waiting = anchor if line else "", []
