"""A list and its lead-in as whole sentences. An item under "if any of" is no fact by itself."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from code4logic.doubts.base import Doubt
from code4logic.doubts.layout import CountedList, GuessedJoin, UnmarkedList
from code4logic.english.boundaries import Line, ends_sentence, has_auxiliary
from code4logic.english.cues import IF
from code4logic.english.word_classes import base_form, word_class
from code4logic.english.words import AUXILIARIES, FUNCTION_WORDS, MODALS, PREPOSITIONS
from code4logic.ingest.pieces import Passage, Skipped

_Mode = Literal["any", "all", "none", "counted"]
_Piece = Passage | Skipped


@dataclass(slots=True)
class ListItem:
    """A sentence, the list that it leads into, and the further sentences of its bullet."""

    line: int
    text: str
    children: list["ListItem"] = field(default_factory=list)
    rest: list[Line] = field(default_factory=list)
    tail: str = ""
    """How the sentence goes on after its list."""


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_NOUNS = "conditions?|criteria|criterion|requirements?|cases?|situations?|circumstances?|events?"
_POINTER = _pattern(
    r"(?:\b(?P<amount>(?:exactly|at most|no more than|only) \w+|at least (?!one)\w+"
    r"|(?:any )?(?:two|three|four|five|[2-9])(?: or more)?|(?:any |at least )?one(?: or more)?"
    r"|any|either|all|both|each|every one|none|neither)(?: of)? )?"
    r"\b(?:the following|these|the (?=\w+ (?:listed )?below)|(?<= of)(?=$))"
    r"(?: ?(?!(?:is|are|was|were|appl\w+|holds?|occurs?|happens?|must|may|can|will|shall|to|for|if"
    r"|when|in|on|at|with\w*|before|after|from|by|and|then)\b)(?P<noun>[a-z-]+))?"
    r"(?: (?:listed )?below)?"
    r"(?P<holds> (?:(?:is|are|has been|have been) (?:true|met|satisfied|fulfilled|the case)"
    r"|appl(?:y|ies)|holds?(?: true)?|occurs?|happens?)\b)?"
)
_IF = rf"\b(?:{IF}|where|unless|except|once|until)\b"
_CONDITION = _pattern(rf"{_IF}|\b(?:who|whose|which)\b|\w that\b")
_EXACT = _pattern(r"\bonly\b|\b(?:unless|except|until|iff|exactly when|just in case)\b")
_NEGATION = _pattern(r"\b(?:not|never|no|cannot|without|prohibited|forbidden)\b|n['’]t\b")
_MEETS = _pattern(r"\b(?:meets?|satisf(?:y|ies)|fulfill?s?|do|does) $")
_JOINT = _pattern(r"[\s,;.]*(?:(?<=[\s,;])(and/or|and|or|nor))?[\s,;.]*$")


def announces(text: str) -> bool:
    """Whether a sentence plainly goes on in a list, whatever it ends with."""
    pointer = _pointer(text)
    if pointer:
        signs = (pointer["amount"], text.endswith(":"))
        if all(signs) or (any(signs) and "these" not in pointer[0].lower()):
            return True
    return bool(_pattern(rf"(?:{_IF}|\b(?:must|shall|may)(?: not)?)\s*:$").search(text[-30:]))


def leads_in(text: str) -> bool:
    """Whether the sentence before a list belongs to it."""
    if text.endswith((":", ",", "—", "–")) or _pattern(r"\bthe following\b").search(text):
        return True
    pointer = _pointer(text)
    if pointer and (pointer["amount"] or pointer["holds"] or "below" in pointer[0]):
        return True
    last = text.rpartition(" ")[2]
    return last in FUNCTION_WORDS | AUXILIARIES and not ends_sentence(text)


def lacks_main_clause(text: str) -> bool:
    """Whether a lead-in is only a condition, whose consequence comes after the list."""
    if not _pattern(_IF).match(text) or "," in text or " then" in text:
        return False
    return (
        bool(_pointer(text)) or _pattern(rf"{_IF}(?: either| both)?:").fullmatch(text) is not None
    )


def expand(
    lead: ListItem, lower: Callable[[str], str], outer: _Mode | None = None
) -> Iterator[_Piece]:
    """The statements of an item and all under it. `lower` undoes a first word's capital."""
    if not lead.children or not (outer or leads_in(lead.text) or _is_fragment(lead.children[0])):
        yield Passage(lead.text, lead.line)
        yield from _alone(lead, lower)
        return
    frame = _frame(lead)
    if frame is None:
        yield Skipped(lead.text, lead.line, "heading")
        yield from _alone(lead, lower)
        return
    head, tail, mode, doubts = frame
    tail += _closing(lead)
    clause = _clause(head)
    conditional = bool(_CONDITION.search(clause))
    negated = bool(_NEGATION.search(_CONDITION.split(clause)[-1]))
    mode = mode or _joint(lead.children) or (outer if conditional else None)
    if mode is None and conditional and len(lead.children) > 1:
        doubts += (UnmarkedList(),)

    def sentence(middle: str, line: int) -> Passage:
        text = f"{head}{middle}{tail}".strip()
        return Passage(f"{text[0].upper()}{text[1:]}.", line, doubts=doubts)

    if mode == "counted":
        listed = "; ".join(_phrase(item, lower, None) for item in lead.children)
        text = f"{lead.text.rstrip(':.')}: {listed}{_closing(lead)}."
        yield Passage(text, lead.line, doubts=(CountedList(),))
    elif mode == "none":
        said = [_phrase(item, lower, None) for item in lead.children]
        yield sentence(_none_of(said), lead.line)
    elif _distributes(head + tail, clause, mode, conditional, negated):
        for item in lead.children:
            middle = _fitted(head, lower(_bare(item.text)))
            if item.children and (leads_in(item.text) or _is_fragment(item.children[0])):
                text = f"{head}{middle}{'' if _pointer(middle) else ' the following'}{tail}:"
                inner = ListItem(item.line, text, item.children, item.rest)
                for piece in expand(inner, lower, "all" if not conditional else mode or "all"):
                    yield _doubted(piece, doubts)
            else:
                yield sentence(middle, item.line)
                yield from _further(item, conditional)
        return
    else:
        word = "or" if mode == "any" else "and"
        said = [_fitted(head, _phrase(item, lower, mode)) for item in lead.children]
        yield sentence(_joined(said, word), lead.line)
    for item in lead.children:
        yield from _further(item, True, nested=False)


def _alone(lead: ListItem, lower: Callable[[str], str]) -> Iterator[_Piece]:
    yield from (Passage(text, line) for line, text in lead.rest)
    for item in lead.children:
        text = _bare(item.text) + "." if item.text.endswith((";", "; and", ",")) else item.text
        yield from expand(replace(item, text=text), lower)
    if lead.tail:
        yield Passage(lead.tail, lead.children[-1].line)


def _closing(lead: ListItem) -> str:
    if not lead.tail:
        return ""
    text = lead.tail.rstrip(".")
    return f" {text}" if text.split()[0] in AUXILIARIES else f", {text}"


def _further(item: ListItem, conditional: bool, nested: bool = True) -> Iterator[Passage]:
    """What follows an item's first sentence. Under a condition, only a rule can stand alone."""
    below = [(c.line, c.text) for c in _descendants(item)] if nested else []
    deeper = [line for child in _descendants(item) for line in child.rest]
    for line, text in sorted([*item.rest, *below, *deeper]):
        if conditional and MODALS.isdisjoint(text.lower().split()):
            reason = "it goes on from a condition in a list, so it may be no fact: reword the item"
            yield Passage(text, line, error=reason)
        else:
            yield Passage(text, line)


def _descendants(item: ListItem) -> Iterator[ListItem]:
    for child in item.children:
        yield child
        yield from _descendants(child)


def _doubted(piece: _Piece, doubts: tuple[Doubt, ...]) -> _Piece:
    if isinstance(piece, Skipped):
        return piece
    return replace(piece, doubts=tuple(dict.fromkeys(piece.doubts + doubts)))


def _pointer(text: str) -> re.Match[str] | None:
    """The words that stand for the list, such as "any of the following is true"."""
    text = re.sub(r"(?i)\b(any|all|one|none|both|each) of(?=:?$)", r"\1 of these", text)
    found = list(_POINTER.finditer(text))
    return next(
        (m for m in found if m["amount"] or "following" in m[0]), found[-1] if found else None
    )


def _amount(pointer: re.Match[str] | None) -> _Mode | None:
    amount = ((pointer and pointer["amount"]) or "").lower()
    if not amount:
        return None
    if amount in ("all", "both", "each", "every one"):
        return "all"
    if amount in ("none", "neither"):
        return "none"
    return (
        "any" if re.fullmatch(r"any|either|(any |at least )?one( or more)?", amount) else "counted"
    )


def _frame(lead: ListItem) -> tuple[str, str, _Mode | None, tuple[Doubt, ...]] | None:
    """The words before and after an item. None if the lead-in only introduces the items."""
    text = lead.text.rstrip(":.,—– ")
    clauses = not any(map(_is_fragment, lead.children))
    pointer = _pointer(text)
    mode = _amount(pointer)
    if pointer is None:
        text = re.sub(r"(?i)\b(?:either|both)$", "", text).rstrip()
        mode = "any" if lead.text.lower().rstrip(": ").endswith("either") else None
        first, last = text.lower().partition(" ")[0], text.lower().rpartition(" ")[2]
        opens = first in PREPOSITIONS or _pattern(_IF).match(text)
        if clauses and opens and last not in FUNCTION_WORDS and "," not in text:
            return f"{text}, ", "", mode, ()
        if _pattern(r"^(?:(?:we|you) know|assume|suppose|given|note|it is known)\b").match(text):
            return None
        if clauses and text.endswith("as follows") and not _CONDITION.search(text):
            return None
        if last == "except" and not clauses:
            return f"{text} ", "", "all", ()
        if _CONDITION.search(text) or last in FUNCTION_WORDS | AUXILIARIES:
            return f"{text} ", "", mode, ()
        if has_auxiliary(text) or (not clauses and word_class(base_form(last)) == "verb"):
            return (
                (f"{text}: ", "", mode, (GuessedJoin(),)) if clauses else (f"{text} ", "", mode, ())
            )
        if clauses and not _pattern(rf"\b(?:{_NOUNS}|exceptions?|examples?|grounds)\b").search(
            text
        ):
            return None
        return f"{text}: ", "", mode, (GuessedJoin(),)

    head, tail = pointer.string[: pointer.start()], pointer.string[pointer.end() :]
    cases = _pattern(_NOUNS).fullmatch(pointer["noun"] or "")
    if pointer["noun"] and not cases and not tail and not head and clauses:
        return None
    if pointer["noun"] and head and not cases and word_class(pointer["noun"]) == "verb":
        tail = f" {pointer['noun']}{tail}"
    if cases and (where := _pattern(r"\b(?:in|under|on) $").search(head)):
        word = (
            "when " if head.lower().endswith(("except " + where[0], "only " + where[0])) else "if "
        )
        any_case: _Mode | None = "any" if "condition" not in cases[0].lower() else None
        return head[: where.start()] + word, tail, mode or any_case, ()
    if meets := _MEETS.search(head):
        subject = _pattern(rf"({_IF}) [^,]*$").search(head)
        if clauses and subject:
            return f"{head[: subject.end(1)]} ", tail, mode, ()
        if clauses and (who := _pattern(r" (?:who|that|which) \w+ $").search(head)):
            return f"{head[: who.start()]}{tail} if ", "", mode, ()
        if clauses:
            return f"{head}the condition that ", tail, mode, ()
        head = head[: meets.start()]
    if not head and (pointer["holds"] or not tail):
        scope = _pattern(rf" ?(?:to|for|in|at|during|{_IF})").match(tail)
        if scope and mode != "counted":
            return re.sub(r"^to ", "for ", tail.strip()) + ", ", "", mode, ()
        return None if mode in (None, "all") else ("", "", "counted", ())
    if clauses and not _pattern(rf"(?:{_IF}|,|\bthat) $").search(head):
        if _pattern(r"(?:please )?(?:note|consider|assume|suppose|we know|given) $").match(head):
            return None
        return f"{text}: ", "", mode, (GuessedJoin(),)
    if mode == "none" and (turned := _turned(head)):
        return turned, tail, "any", ()
    return head, tail, mode, ()


def _turned(head: str) -> str | None:
    """The words for "any of" that mean what these do for "none of"."""
    if _pattern(r"\b(?:must|shall|may|should) $").search(head):
        return f"{head}not "
    if _pattern(r"\bif $").search(head) and not _EXACT.search(head):
        return f"{head[:-3]}unless "
    return None


def _clause(head: str) -> str:
    """The clause that an item goes into: in "If it rains, staff must", the last one."""
    return head.rpartition(", ")[2] if not head.endswith(", ") else ""


def _distributes(
    frame: str, clause: str, mode: _Mode | None, conditional: bool, negated: bool
) -> bool:
    """Whether one sentence for each item says the same as one sentence with them all."""
    if conditional:
        if _pattern(r"\bonly (?:if|when)\b").search(clause) and "and only" not in clause:
            return mode != "any" and not negated
        return mode == "any" and not negated and not _EXACT.search(frame)
    if _EXACT.search(clause):
        return False
    if negated:
        return mode != "all"
    return (
        mode != "any" or not frame[:1].strip() or bool(_pattern(r"\b(?:may|can)\b").search(clause))
    )


def _joint(items: Sequence[ListItem]) -> _Mode | None:
    """What the "and" or "or" at the end of the items says."""
    words = {(_JOINT.search(item.text[-20:]) or [0, ""])[1] for item in items[:-1]}
    words |= {item.text.partition(" ")[0].lower() for item in items[1:]}
    return "any" if words & {"or", "and/or", "nor"} else "all" if "and" in words else None


def _bare(text: str) -> str:
    text = re.sub(r"(?i)^(?:and|or) ", "", text).rstrip(":")
    return text[:-20] + _JOINT.sub("", text[-20:], count=1)


def _is_fragment(item: ListItem) -> bool:
    """Whether an item has no subject of its own, or no verb."""
    words = _bare(item.text).lower().split()
    if not words or words[0] in AUXILIARIES | PREPOSITIONS - {"in", "on", "for", "at"} | {"be"}:
        return True
    if _pattern(r"^(?:any|all|one|none|both|either|at least)\b.*:$").match(item.text):
        return bool(item.children) and _is_fragment(item.children[0])
    if words[0] in ("they", "it", "he", "she", "you", "we", "there") or has_auxiliary(item.text):
        return word_class(words[0]) == "verb" and words[1:2] in (["a"], ["an"], ["the"], ["their"])
    if word_class(base_form(words[0])) == "verb" and words[0] == base_form(words[0]):
        return True
    verbs = any(word_class(base_form(word)) == "verb" for word in words[1:])
    inflected = len(words) > 2 and any(word.endswith(("s", "ed")) for word in words[1:])
    return not (ends_sentence(item.text) and len(words) > 1 and (verbs or inflected)) and not (
        words[0] in ("the", "every", "all", "no") and (verbs or inflected)
    )


def _fitted(head: str, middle: str) -> str:
    """Without a "must" that the lead-in has already."""
    last, (first, _, rest) = head.split()[-1:], middle.partition(" ")
    return rest if last == [first] and first in MODALS | {"if", "when"} else middle


def _phrase(item: ListItem, lower: Callable[[str], str], outer: _Mode | None) -> str:
    """An item and all under it, as part of a longer sentence."""
    text = lower(_bare(item.text))
    if not item.children:
        return text
    pointer = _pointer(text)
    either = text.endswith("either")
    mode = _amount(pointer) or _joint(item.children) or ("any" if either else outer)
    said = [_phrase(child, lower, mode) for child in item.children]
    if mode == "counted":
        return f"{text}: {'; '.join(said)}"
    listed = _none_of(said) if mode == "none" else _joined(said, "or" if mode == "any" else "and")
    if mode in ("any", "all") and mode != outer and len(said) > 1 and not either:
        listed = f"{'either' if mode == 'any' else 'both'} {listed}"
    if pointer:
        return pointer.string[: pointer.start()] + listed + pointer.string[pointer.end() :]
    return f"{text} {listed}"


def _joined(said: Sequence[str], word: str) -> str:
    if len(said) <= 2 and not any(re.search(r" (?:and|or) ", part) for part in said):
        return f" {word} ".join(said)
    return ", ".join([*said[:-1], f"{word} {said[-1]}"]) if len(said) > 1 else said[0]


def _none_of(said: Sequence[str]) -> str:
    if any(has_auxiliary(part) for part in said):
        return f"it is not the case that {_joined(said, 'or')}"
    return f"neither {' nor '.join(said)}" if len(said) > 1 else f"not {said[0]}"
