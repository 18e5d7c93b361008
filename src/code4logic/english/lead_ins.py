"""What the words that lead into a list say of it: how many items count, and for what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from code4logic.english.boundaries import ends_sentence
from code4logic.english.cues import IF
from code4logic.english.numbers import numerals
from code4logic.english.subjects import (
    PERSONAL,
    agreeing,
    is_clause,
    opened,
    starts_with_verb,
    subject_end,
    uncapitalised,
)
from code4logic.english.words import AUXILIARIES, FUNCTION_WORDS, MODALS, PREPOSITIONS

Amount: TypeAlias = Literal["all", "any", "none"] | tuple[int, int | None]
"""How many items hold. A pair is the least and the most."""
Relation: TypeAlias = Literal["if", "unless", "only if", "iff", "then", "kinds"]
"""Items are conditions of the main clause, or they follow from it, or they are kinds of it."""


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_CASES = "conditions?|criteria|criterion|requirements?|cases?|situations?|circumstances?|events?"
_NUMBER = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|\d{1,2})"
_POINTER = _pattern(
    rf"(?:\b(?P<amount>(?:(?:exactly|at most|at least|no more than|no fewer than|up to|only|any) )?"
    rf"{_NUMBER}(?: or more)?|any|either|all|both|each|every one|none|neither)(?: of)? )?"
    r"\b(?:the following|these|the (?=\w+ (?:listed )?below)|(?<= of)(?=$))"
    r"(?: ?(?:\w+(?= (?:conditions|criteria|requirements)) |(?:types|kinds) of )?"
    r"(?!(?:is|are|was|were|appl(?:y|ies)|holds?|occurs?|happens?|must|may|can|cannot|will|shall|to"
    r"|for|if|do|have|when|in|on|at|with\w*|before|after|from|by|and|then)\b)(?P<noun>[a-z-]+))?"
    r"(?: (?:listed )?below)?"
    r"(?P<holds>(?P<must> (?:must|shall|needs? to|ha(?:ve|s) to)(?: also| all)*)?(?: also)? "
    r"(?:(?:is|are|be|has been|have been)(?: also)? (?:true|met|satisfied|fulfilled|the case)"
    r"|appl(?:y|ies)(?: to you)?|holds?(?: true)?|occurs?|happens?)\b)?"
)
_IF = rf"\b(?:{IF}|where|unless|once)\b"
_CONNECTIVE = _pattern(
    r"\b(?:(?P<iff>if,? and only if|iff)|(?P<only>only (?:if|when|where))"
    r"|(?P<unless>unless|until|except(?: (?:if|when|where|for)\b)?)"
    rf"|(?<!even )(?<!check )(?:{IF}|where|once|because(?! of))|(?P<relative>who|that|which))\b"
)
_OPEN = _pattern(
    r",? ?\b(?:for example|for instance|e\.g|such as|(?:things )?like|including"
    r"|(?<=include)s?,? but (?:is|are) not limited to)$"
)
_MUST = r"(?:will )?(?:must|shall|needs? to|ha(?:ve|s) to|(?:is|are) required to|should)(?: also)?"
_PURPOSE = _pattern(
    rf"(?:in order )?to (?P<purpose>.+?)(?:(?:, | (?=you |an? \S+ must))"
    rf"(?P<rest>(?:[^\s,]+ ){{1,4}}?(?:{_MUST}|(?:will )?needs?)\b.*)|,)?$"
)
_MEETS = _pattern(r"\b(?:meets?|satisf(?:y|ies)|fulfill?s?|do|does)$")
_JOINT = _pattern(r"[\s,;.]*(?:(?<=[\s,;])(and/or|and|or|nor))?[\s,;.:–—-]*$")


@dataclass(frozen=True, slots=True)
class Opening:
    """The words around the place where each item goes."""

    stem: str = ""
    end: str = ""
    amount: Amount | None = None
    given: str = ""
    """A condition that stands beside the list, as in "you are 16 and:"."""


@dataclass(frozen=True, slots=True)
class LeadIn:
    relation: Relation
    main: str
    """With "then", all before the verb. Empty where the outcome is that of the statement before."""
    opening: Opening = Opening()
    relative: tuple[str, str] | None = None
    """For "any clerk who … is dismissed": the main clause up to "who", and after the list."""
    subject: str = ""
    """That of the main clause, where it is known."""
    open: bool = False
    """The items are only examples."""
    guessed: bool = False
    """It is a title, and no part of a sentence."""


def announces(text: str) -> bool:
    """Whether a sentence plainly goes on in a list, whatever it ends with."""
    if pointer := _pointer(text):
        signs = (pointer["amount"], text.endswith(":"))
        if all(signs) or (any(signs) and "these" not in pointer[0].lower()):
            return True
    return bool(_pattern(rf"(?:{_IF}|\b(?:must|shall|may)(?: not)?)\s*:$").search(text[-30:]))


def leads_in(text: str) -> bool:
    """Whether the sentence before a list belongs to it."""
    if text.endswith((":", ",", "—", "–", " -")) or _pattern(r"\bthe following\b").search(text):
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
    return bool(_pointer(text) or _pattern(rf"{_IF}(?: either| both)?:").fullmatch(text))


def joint(items: Sequence[str]) -> Amount | None:
    """What the "and" or "or" between the items says."""
    ends = filter(None, (_JOINT.search(item[-20:]) for item in items[:-1]))
    words = {(end[1] or "").lower() for end in ends}
    words |= {item.partition(" ")[0].lower() for item in items[1:]}
    if "and" in words and "or" in words:
        return None
    return "any" if words & {"or", "and/or", "nor"} else "all" if "and" in words else None


def bare(item: str) -> str:
    """Without the words and signs that join it to the others."""
    item = re.sub(r"(?i)^(?:and|or) ", "", item)
    return item[:-20] + _JOINT.sub("", item[-20:], count=1)


def opening(text: str) -> Opening:
    """Of an item that has a list of its own, or of what follows "if".

    >>> opening("you are 16 and you get one of these:")
    Opening(stem='you get', end='', amount='any', given='you are 16')
    """
    before, after, amount = _around(opened(text))
    subjects = "|".join(PERSONAL)
    found = re.fullmatch(rf"(.+?),? (?:and|but)(?: also)?(?: ((?:{subjects})\b.*))?", before)
    given, stem = (found[1], found[2] or "") if found else ("", before)
    return Opening(re.sub(r",[^,]*$", "", stem) if stem[:1] == "," else stem, after, amount, given)


def lead_in(text: str, tail: str, items: Sequence[str]) -> LeadIn | None:
    """None if it only introduces items that each stand alone. `tail` follows the list."""
    text = re.sub(r" ?\([^()]*\)", "", opened(text)).rstrip(":.,—–- ")
    plain, examples = _OPEN.subn("", text)
    found = _read(plain, opened(tail).strip(". "), items)
    if found and examples and found.relation == "then" and found.opening.stem:
        word = "including" if plain.split()[-1] not in FUNCTION_WORDS else ""
        stem = f"{found.opening.stem} {word}".strip()
        found = replace(found, opening=replace(found.opening, stem=stem))
    is_open = examples or re.search(r"(?<!not )\binclud(?:es?|ing)\b", text[-30:])
    return found and replace(found, open=bool(is_open))


def _read(text: str, tail: str, items: Sequence[str]) -> LeadIn | None:
    pointer, (before, after, amount) = _pointer(text), _around(text)
    written_out = all(item[:1].isupper() and ends_sentence(item) for item in items)
    items = [bare(item) for item in items]
    clauses = 2 * sum(map(is_clause, items)) > len(items)
    if found := _requirement(before, after, amount, bool(pointer and pointer["must"]), clauses):
        return found
    if found := _conditional(before, after, tail, amount, bool(pointer)):
        return found
    cases = sum(bool(_pattern(_IF).match(item)) and ", " not in item for item in items)
    if 2 * cases > len(items) and is_clause(text):
        return LeadIn("if", text, Opening(amount=amount or "any"))
    if pointer and not before and pointer["holds"] and _pattern(_IF).match(after):
        return LeadIn("then", f"{after},")
    last = text.rpartition(" ")[2]
    complete = not (pointer or last in FUNCTION_WORDS | AUXILIARIES)
    if clauses or (written_out and complete and any(map(is_clause, items))):
        grounds = _pattern(rf"(?<!and )\b(?:{_CASES}|grounds|reasons|exceptions)\b").search(text)
        rules = any(MODALS.intersection(item.split()) for item in items)
        if grounds and not (rules or is_clause(text)):
            either: Amount | None = "any" if grounds[0].lower() in ("grounds", "reasons") else None
            return LeadIn("if", text, Opening(amount=amount or either), guessed=True)
        return None
    if pointer and not before and after:
        return LeadIn("kinds", f"they {after} {tail}".strip(), Opening(amount="any"))
    kinds = _pattern(r"(?:examples of )?(.+?) (?:are(?: as follows)?|includes?|means?)").fullmatch
    named = kinds(before)
    if named and not is_clause(before[: named.end(1)]) and _are_kinds(before, items):
        return LeadIn("kinds", f"they are {uncapitalised(named[1])}", Opening(amount="any"))
    fronted, comma, clause = before.rpartition(", ")
    if not comma or subject_end(clause) is None:
        fronted, comma, clause = "", "", before
    if (verb := subject_end(clause)) is not None:
        rest = Opening(clause[verb:], f"{after} {tail}".strip(), amount)
        subject = clause[:verb].strip()
        if subject.lower().startswith("your "):
            subject, rest = "you", replace(rest, stem=uncapitalised(clause))
        return LeadIn("then", f"{fronted}{comma}{subject}", rest, subject=subject)
    if _pattern(r"please |do not |never |always ").match(before) or (
        starts_with_verb(before) and (pointer or before.split()[-1] in PREPOSITIONS)
    ):
        order = re.sub(r"^please |^do (?=not)", "", uncapitalised(before))
        return LeadIn("then", "you", Opening(f"must {order}", after, amount), subject="you")
    if any(map(starts_with_verb, items[:2])):
        return LeadIn("if", text, Opening("you", amount=amount), guessed=True)
    return LeadIn("kinds", f"they are {uncapitalised(text)}", Opening(amount="any"), guessed=True)


def _are_kinds(before: str, items: Sequence[str]) -> bool:
    """As in "The banned goods are:", and not in "Members are:" or "The price includes:"."""
    if before.endswith(("are", "follows")):
        return before.lower().startswith(("the ", "examples")) and not starts_with_verb(items[0])
    return not before.endswith("includes") or not before.lower().startswith(("the ", "your "))


def _requirement(
    before: str, after: str, amount: Amount | None, must_hold: bool, clauses: bool
) -> LeadIn | None:
    """As in "To vote you must:", and "All of these must also apply:"."""
    purpose, rest = "", before
    if found := _PURPOSE.match(before):
        purpose, rest = found["purpose"], found["rest"] or ""
    elif found := _pattern(r"(?:in order )?to (?!you\b)(.+)").match(after):
        purpose, after = found[1], ""
    need = _pattern(rf"(.+?) (?:{_MUST}|(?P<have>(?:will )?needs?))\b ?(.*)").fullmatch(rest)
    subject = uncapitalised(need[1]) if need else "you"
    main = purpose and agreeing(subject, purpose)
    if need and not must_hold and (purpose or (_MEETS.search(need[3]) and clauses)):
        verb = f"{'have ' * bool(need['have'])}{_MEETS.sub('', need[3])}".strip()
        stem = agreeing("you", re.sub("^not", "do not", re.sub("^not be", "be not", verb)))
        return LeadIn("only if", main, Opening(stem, after, amount), subject=subject)
    if must_hold or (purpose and not rest):
        return LeadIn("only if", main, Opening(amount=amount))
    return None


def _conditional(
    before: str, after: str, tail: str, amount: Amount | None, pointed: bool
) -> LeadIn | None:
    found = [m for m in _CONNECTIVE.finditer(before) if _is_condition(m, before)]
    if not found:
        return None
    word = next((m for m in reversed(found) if not m["relative"]), found[-1])
    main, rest = before[: word.start()].rstrip(", "), before[word.end() :].strip()
    if not main and rest.endswith(","):
        return LeadIn("then", before, Opening(amount=amount))
    if not main and is_clause(rest.rpartition(", ")[2]) and ", " in rest:
        return None
    if not main and not (after or tail):
        return None if ", " in rest or not rest else LeadIn("then", f"{before},")
    if not main:
        end, comma, later = f" {after}".partition(", ")
        main, after = re.sub(r"(?i)^then ", "", later if comma else tail or after), ""
        after, tail = end.strip() if comma else "", ""
    relation: Relation = "iff" if word["iff"] else "unless" if word["unless"] else "if"
    only = _pattern(r"^only |\b(?:can|may|will|are|is) only ").search(main)
    if word["only"] or (relation == "if" and only):
        relation, main = "only if", re.sub(r"(?i)\bonly ", "", main, count=1)
    own = opening(_MEETS.sub("", rest).strip() if pointed else rest)
    own = replace(own, end=after, amount=amount)
    if word[0].lower() in ("because", "except", "except for"):
        return LeadIn(relation, main, replace(own, amount=amount or "any"))
    if word["relative"]:
        stem = f"they {re.sub(r'^,.*', '', own.stem)}".strip()
        relative = (f"{main} {word[0]}", f"{after} {tail}".strip())
        own = replace(own, stem=stem, end="", given=own.given and f"they {own.given}")
        return LeadIn(relation, f"{main} {relative[1]}".strip(), own, relative)
    return LeadIn(relation, f"{main} {tail}".strip(), own)


def _is_condition(word: re.Match[str], text: str) -> bool:
    """ "Who" opens one. "That" does so only within the subject, or else it says what is due."""
    if not word["relative"]:
        return not word["unless"] or word[0].lower() != "until" or word.end() == len(text)
    earlier = text[: word.start()]
    return bool(earlier) and (
        word[0] == "who" or not (is_clause(earlier) or starts_with_verb(earlier))
    )


def _pointer(text: str) -> re.Match[str] | None:
    """The words that stand for the list, such as "any of the following is true"."""
    text = re.sub(rf"(?i)\b(any|all|none|both|each|{_NUMBER}) of(?=:?$)", r"\1 of these", text)
    found = list(_POINTER.finditer(text))
    plain = (m for m in found if m["amount"] or "following" in m[0])
    return next(plain, found[-1] if found else None)


def _around(text: str) -> tuple[str, str, Amount | None]:
    """The words before and after the place of the items, and how many of them are meant."""
    text = text.rstrip(":.,—–- ")
    if not (pointer := _pointer(text)):
        found = _pattern(r"(.*?),? ?\b(?:(either)|(both|all)|(neither))$").fullmatch(text)
        if not found:
            return text, "", None
        return found[1], "", "any" if found[2] else "all" if found[3] else "none"
    before, after = pointer.string[: pointer.start()], pointer.string[pointer.end() :]
    amount, noun = _amount((pointer["amount"] or "").lower()), pointer["noun"] or ""
    if _pattern(_CASES).fullmatch(noun) and (at := _pattern(r"\b(?:in|under|on) $").search(before)):
        before = f"{before[: at.start()]}if"
        amount = amount or (None if "condition" in noun else "any")
    elif pointer["must"] or _pattern("conditions|criteria|requirements").fullmatch(noun):
        amount = amount or "all"
    return before.strip(), after.strip(), amount


def _amount(words: str) -> Amount | None:
    if words in ("all", "both", "each", "every one"):
        return "all"
    if words in ("none", "neither"):
        return "none"
    if not words:
        return None
    count = next((int(number.value) for number in numerals(words)), 1)
    if words.startswith(("at most", "no more", "up to")):
        return (0, count)
    if words.startswith(("exactly", "only")):
        return (count, count)
    return "any" if count == 1 else (count, None)
