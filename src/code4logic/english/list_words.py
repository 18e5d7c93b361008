"""The words that point to a list and join its items, such as "any of the following" and "; or"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, TypeAlias

from code4logic.english.boundaries import ends_sentence
from code4logic.english.cues import IF
from code4logic.english.numbers import numerals
from code4logic.english.subjects import (
    PERSONAL,
    opened,
)
from code4logic.english.word_classes import tag
from code4logic.english.words import AUXILIARIES, FUNCTION_WORDS

Amount: TypeAlias = Literal["all", "any", "none"] | tuple[int, int | None]
"""How many items hold. A pair is the least and the most."""
Count: TypeAlias = Amount | Literal["most"]
"""As the words give it. A number below 0 is counted down from that of all the items."""


def caseless(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


CASES = "conditions?|criteria|criterion|requirements?|cases?|situations?|circumstances?|events?"
_NUMBER = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|\d{1,2})"
_BOUND = (
    "exactly|only|any|at (?:most|least)|up to|(?:not? )?(?:more|fewer|less) than|all but"
    "|a m(?:in|ax)imum of"
)
_POINTER = caseless(
    rf"(?:\b(?P<amount>(?:(?:{_BOUND}) )?{_NUMBER}(?: or (?:more|fewer|less|both|all))?"
    r"|any|either|(?:not )?(?:all|both)|each|every one|none|neither|most|a majority)(?: of)? )?"
    r"\b(?:the following|these|the (?=\w+ (?:listed )?below)|(?<= of)(?=$))"
    r"(?: ?(?:\w+(?= (?:conditions|criteria|requirements)) |(?:types|kinds) of )?"
    r"(?!(?:is|are|was|were|appl(?:y|ies)|holds?|occurs?|happens?|must|may|can|cannot|will|shall|to"
    r"|for|if|do|have|when|in|on|at|with\w*|before|after|from|by|and|then)\b)(?P<noun>[a-z-]+))?"
    r"(?: (?:listed )?below)?"
    r"(?P<holds>(?P<must> (?:must|shall|needs? to|ha(?:ve|s) to)(?: also| all)*)?(?: also)? "
    r"(?:(?:is|are|be|has been|have been)(?: also)? (?:true|met|satisfied|fulfilled|the case)"
    r"|appl(?:y|ies)(?: to you)?|holds?(?: true)?|occurs?|happens?)\b)?"
)
CONDITION = rf"\b(?:{IF}|where|unless|once)\b"
_JOINT = caseless(r"[\s,;.]*(?:(?<=[\s,;])(and/or|and|or|nor))?[\s,;.:–—-]*$")

_JOINTS: dict[str, Amount] = {"and": "all", "or": "any", "and/or": "any", "nor": "any"}


@dataclass(frozen=True, slots=True)
class Opening:
    """The words around the place where each item goes."""

    stem: str = ""
    end: str = ""
    amount: Count | None = None
    given: str = ""
    """A condition that stands beside the list, as in "you are 16 and:"."""
    instead: bool = False
    """That condition is enough by itself, as in "you are 16 or:"."""


def announces(text: str) -> bool:
    """Whether a sentence plainly goes on in a list, whatever it ends with."""
    if pointer := pointer_in(text):
        signs = (pointer["amount"], text.endswith(":"))
        if all(signs) or (any(signs) and "these" not in pointer[0].lower()):
            return True
    return bool(caseless(rf"(?:{CONDITION}|\b(?:must|shall|may)(?: not)?)\s*:$").search(text[-30:]))


def leads_in(text: str) -> bool:
    """Whether the sentence before a list belongs to it."""
    if text.endswith((":", ",", "—", "–", " -")) or caseless(r"\bthe following\b").search(text):
        return True
    pointer = pointer_in(text)
    if pointer and (pointer["amount"] or pointer["holds"] or "below" in pointer[0]):
        return True
    last = text.rpartition(" ")[2]
    return last in FUNCTION_WORDS | AUXILIARIES and not ends_sentence(text)


def lacks_main_clause(text: str) -> bool:
    """Whether a lead-in is only a condition, whose consequence comes after the list."""
    if not caseless(CONDITION).match(text) or "," in text or " then" in text:
        return False
    return bool(pointer_in(text) or caseless(rf"{CONDITION}(?: either| both)?:").fullmatch(text))


def joints(items: Sequence[str]) -> list[Amount | None]:
    """What the "and" or "or" after each item but the last says. With none, the next one counts."""
    found: list[Amount | None] = []
    for item, following in reversed(list(pairwise(items))):
        end = _JOINT.search(item[-20:])
        word = ((end and end[1]) or following.partition(" ")[0]).lower()
        found.append(_JOINTS.get(word) or (found[-1] if found else None))
    return found[::-1]


def bare(item: str) -> str:
    """Without the words and signs that join it to the others."""
    item = re.sub(r"(?i)^(?:and|or) ", "", item)
    return item[:-20] + _JOINT.sub("", item[-20:], count=1)


def opening(text: str) -> Opening:
    """Of an item that has a list of its own, or of what follows "if".

    >>> opening("you are 16 and you get one of these:")
    Opening(stem='you get', end='', amount='any', given='you are 16', instead=False)
    """
    before, after, amount = around_list(opened(text))
    subjects = "|".join(PERSONAL)
    joined = rf"(.+?),? (?:and|but|(or))(?: also)?(?: (?:{IF}))?(?: ((?:{subjects})\b.*))?"
    found = re.fullmatch(joined, before)
    found = found if found and " " in found[1] else None
    given, stem = (found[1].replace("either ", ""), found[3] or "") if found else ("", before)
    stem = re.sub(r",[^,]*$", "", stem) if stem[:1] == "," else stem
    return Opening(stem, after, amount, given, bool(found and found[2]))


def counted(count: Count, items: int) -> Amount:
    """
    >>> counted("most", 4), counted((0, -1), 3)
    ((3, None), (0, 2))
    """
    if count == "most":
        return (items // 2 + 1, None)
    if isinstance(count, str):
        return count
    least, most = count
    return (max(0, least + items) if least < 0 else least, most and most + items * (most < 0))


def pointer_in(text: str) -> re.Match[str] | None:
    """The words that stand for the list, such as "any of the following is true"."""
    text = re.sub(rf"(?i)\b(any|all|none|both|each|{_NUMBER}) of(?=:?$)", r"\1 of these", text)
    found = list(_POINTER.finditer(text))
    plain = (m for m in found if m["amount"] or "following" in m[0])
    last = (m for m in reversed(found) if _points_on(m))
    return next(plain, None) or next(last, None)


def _points_on(words: re.Match[str]) -> bool:
    """In the middle of a sentence, "these options" points back."""
    at_edge = not words.start() or not words.string[words.end() :].strip(":.")
    named = words["holds"] or "below" in words[0] or caseless(CASES).fullmatch(words["noun"] or "")
    return bool(at_edge or named)


def around_list(text: str) -> tuple[str, str, Count | None]:
    """The words before and after the place of the items, and how many of them are meant."""
    text = text.rstrip(":.,—–- ")
    if not (pointer := pointer_in(text)):
        found = caseless(r"(.*?),? ?\b(?:(either)|(both|all)|(neither))$").fullmatch(text)
        if not found:
            return text, "", None
        return found[1], "", "any" if found[2] else "all" if found[3] else "none"
    before, after = pointer.string[: pointer.start()], pointer.string[pointer.end() :]
    amount, noun = _amount((pointer["amount"] or "").lower()), pointer["noun"] or ""
    if tag(noun) in ("VB", "VBP") and pointer.end("noun") == pointer.end() and after:
        after = f" {noun}{after}"  # "The following get a bonus"
    if caseless(CASES).fullmatch(noun) and (at := caseless(r"\b(?:in|under|on) $").search(before)):
        before = f"{before[: at.start()]}if"
        amount = amount or (None if "condition" in noun else "any")
    elif pointer["must"] or caseless("conditions|criteria|requirements").fullmatch(noun):
        amount = amount or "all"
    return before.strip(), after.strip(), amount


def _amount(words: str) -> Count | None:
    if words in ("all", "both", "each", "every one"):
        return "all"
    if words in ("none", "neither"):
        return "none"
    if not words:
        return None
    if words in ("most", "a majority"):
        return "most"
    if words in ("not all", "not both"):
        return (0, -1)
    count = next((int(number.value) for number in numerals(words)), 1)
    if words.startswith("all but"):
        return (-count, None)
    if re.search("at most|not? more|up to|maximum|or (?:fewer|less)", words):
        return (0, count)
    if words.startswith(("fewer", "less")):
        return (0, count - 1) if count > 1 else "none"
    count += words.startswith("more")
    if words.startswith(("exactly", "only")):
        return (count, count)
    return "any" if count == 1 else (count, None)
