"""The words by which a rule says that it is an exception to another, or gives way to one."""

import re
from dataclasses import dataclass
from typing import Literal

from code4logic.english.subjects import uncapitalised

_NAME = r"(?:[A-Z]+-)?\d+(?:\.\d+)*(?:\(\w{1,4}\))*|\(\w{1,4}\)"
_KIND = r"(?:(?:sub-?)?(?:rule|clause|section|paragraph|article|requirement)s? |§+ ?)?"
_NAMES = (
    r"(?:(?:the (?:provisions|terms) of|anything in) )?"
    rf"(?P<names>{_KIND}(?:{_NAME})(?:(?:,|,? and|,? or) {_KIND}(?:{_NAME}))*)(?: above| below)?"
)
_BEFORE = r"(?:the (?:above|foregoing)|this|that)(?: rule)?"
_NOT_APPLY = r"(?:does|do|shall|will)(?: not|n['’]t) apply"
_TO = r"(?:to|if|when|where|for|in the case of|in relation to|in respect of)\b"
_CUES: tuple[tuple[Literal["overrides", "subject", "exempts", "otherwise"], str], ...] = (
    ("exempts", rf"^(?:(?:however|but),? )?(?:{_NAMES}|(?P<topic>(?:this|that|these|it|the)"
                rf"(?: \w+){{0,3}})) {_NOT_APPLY} {_TO} ?(?P<exempt>.+?)\.?$"),
    ("exempts", rf"^nothing in {_NAMES} (?:applies|shall apply) {_TO} ?(?P<exempt>.+?)\.?$"),
    ("exempts", r"^(?:(?:however|but),? )?(?P<exempt>.+?) (?:is|are) (?:exempt(?:ed)? from"
                rf"|not subject to) (?:{_NAMES}|(?P<topic>(?:this|that|these)(?: \w+)?))\.?$"),
    ("exempts", r"^except (?:for |if |when |where )?(?!as )(?P<exempt>[^,:]+?)\.?$"),
    ("overrides", rf"(?:^|,? )(?:notwithstanding|despite|regardless of|as an exception to)"
                  rf" (?:{_NAMES}|{_BEFORE})(?:, |(?=\.?$))"),
    ("overrides", rf"^notwithstanding (?:{_NAMES} |(?:any(?:thing)?|the) [^,\d]+, )"),
    ("subject", rf"(?:^|,? )(?:subject to|(?:except|save) as (?:provided|stated|set out) (?:in|by))"
                rf" {_NAMES}(?:, |(?=\.?$))"),
    ("overrides", r"^(?:however|but|yet|nevertheless|nonetheless|even so|exceptionally"
                  r"|as an exception|by way of exception|except that)\b,? "
                  r"|, (?:however|though)(?:,|(?=\.?$))"),
    ("otherwise", r"^(?:otherwise|failing that|if not,|in (?:all|any|every) other cases?),? "),
    ("otherwise", r"^(?:(?:all|any|every|for all) )?(?P<word>other )(?!than)"),
    ("otherwise", r"^(?:every|any)(?:one|body|thing)(?P<word> else)"),
)  # fmt: skip

_REMARK = re.compile(
    r"(?:, | \(|;? [-–—] |; | (?=because ))"
    r"((?:(?:for|to|in) )?(?:who|whom|whose|which|they|because|since|as(?! (?:long|well)))\b.+)"
)


@dataclass(frozen=True, slots=True)
class ExceptionCue:
    kind: Literal["overrides", "subject", "exempts", "otherwise"]
    rest: str
    """The sentence without the cue. For an exemption, the words for those whom it exempts."""
    names: tuple[str, ...] = ()
    """The numbers of the rules that it names. With none, it means a rule just before."""
    topic: str = ""
    """The "fee" of "The fee does not apply to children"."""


def without_remark(words: str) -> tuple[str, str]:
    """Those who are exempt, and what is then said of them all.

    >>> without_remark("members under 16, who are never fined")
    ('members under 16', 'who are never fined')
    """
    found = _REMARK.search(words)
    return (words[: found.start()], found[1].strip(") ")) if found else (words, "")


def exception_cue(text: str) -> ExceptionCue | None:
    """
    >>> cue = exception_cue("Notwithstanding rule 3.2, staff may park.")
    >>> cue.kind, cue.rest, cue.names
    ('overrides', 'Staff may park.', ('3.2',))
    """
    for kind, pattern in _CUES:
        if not (found := re.search(pattern, text, re.IGNORECASE)):
            continue
        groups = found.groupdict()
        names = tuple(re.findall(_NAME, groups.get("names") or ""))
        if kind == "exempts":
            idle = r"(?i)^\w+ ?|\b(?:rules?|above|clause|requirements?)\b"
            topic = re.sub(idle, "", groups.get("topic") or "")
            return ExceptionCue(kind, uncapitalised(found["exempt"]), names, topic.strip())
        start, end = found.span("word") if "word" in groups else found.span()
        rest = text[:start] + " " * (bool(start) and found[0].endswith(", ")) + text[end:]
        return ExceptionCue(kind, rest[:1].upper() + rest[1:], names)
    return None
