"""What the words that lead into a list say of it: how many items count, and for what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from code4logic.english.boundaries import ends_sentence
from code4logic.english.cues import IF
from code4logic.english.glossing import agreeing
from code4logic.english.list_words import (
    CASES,
    CONDITION,
    Amount,
    Count,
    Opening,
    around_list,
    bare,
    caseless,
    opening,
    pointer_in,
)
from code4logic.english.subjects import (
    is_clause,
    opened,
    starts_with_verb,
    subject_end,
    uncapitalised,
)
from code4logic.english.word_classes import base_form
from code4logic.english.words import AUXILIARIES, FUNCTION_WORDS, MODALS, PREPOSITIONS

Relation: TypeAlias = Literal["if", "unless", "only if", "iff", "then", "kinds"]
"""Items are conditions of the main clause, or they follow from it, or they are kinds of it."""


_CONNECTIVE = caseless(
    r"\b(?:(?P<iff>if,? and only if|iff)|(?P<only>only (?:if|when|where))"
    r"|(?P<unless>unless|until|except(?: (?:if|when|where|for)\b)?)"
    rf"|(?<!even )(?<!check )(?:{IF}|where|once|because(?! of))|(?P<relative>who|that|which))\b"
)
_OPEN = caseless(
    r",? ?\b(?:for example|for instance|e\.g|such as|(?:things )?like|including"
    r"|(?<=include)s?,? but (?:is|are) not limited to)$"
)
_MUST = r"(?:will )?(?:must|shall|needs? to|ha(?:ve|s) to|(?:is|are) required to|should)(?: also)?"
_PURPOSE = caseless(
    rf"(?:in order )?to (?P<purpose>.+?)(?:(?:, | (?=you |an? \S+ must))"
    rf"(?P<rest>(?:[^\s,]+ ){{1,4}}?(?:{_MUST}|(?:will )?needs?)\b.*)|,)?$"
)
_APPLIES = caseless(r"\b(?:only )?(?:not apply|applies|available|open)(?: only)? to$")
_ALSO = caseless(r"^(?:in addition|additionally|also),? | also\b")
_JOINS = caseless(r",? ?(?:and|but|or|unless|except|provided|if|as long as)\b.* .* ")
_PROVISO = caseless(
    r",? ?(?:(?P<unless>unless|(?:except|but not) (?:if|when|where))|(?P<and>and(?: if)?)"
    r"|(?:but )?only if|provided(?: that)?|(?:as|so) long as) (?P<clause>.+)"
)
_MEETS = caseless(
    r"\b(?:(?:meets?|satisf(?:y|ies)|fulfill?s?)"
    r"(?: (?:\w+ ){0,4}(?:requirements|conditions|criteria))?|do|does)$"
)


@dataclass(frozen=True, slots=True)
class LeadIn:
    relation: Relation
    main: str
    """With "then", all before the verb. Empty where the outcome is that of the statement before."""
    opening: Opening = field(default_factory=Opening)
    relative: tuple[str, str] | None = None
    """For "any clerk who … is dismissed": the main clause up to "who", and after the list."""
    subject: str = ""
    """That of the main clause, where it is known."""
    open: bool = False
    """The items are only examples."""
    guessed: bool = False
    """It is a title, and no part of a sentence."""
    unsure: bool = False
    """Its sentence goes on with a further clause, whose place in the rule is not known."""
    proviso: str = ""
    """A further condition that comes after the list, or after the words that point to it."""
    barred: bool = False
    """The proviso must not hold, as after "unless"."""


def lead_in(text: str, tail: str, items: Sequence[str]) -> LeadIn | None:
    """None if it only introduces items that each stand alone. `tail` follows the list."""
    text = re.sub(r" ?\([^()]*\)", "", opened(text)).rstrip(":.,—–- ")
    text = re.sub(r"(?i)(^|, )(?:but|and|so|then) (?=you |they )", r"\1", text)
    plain, examples = _OPEN.subn("", text)
    tail = opened(tail).strip(". ")
    found = _with_proviso(plain, tail, items) or _read(plain, tail, items)
    if found and examples and found.relation == "then" and found.opening.stem:
        word = "including" if plain.split()[-1] not in FUNCTION_WORDS else ""
        stem = f"{found.opening.stem} {word}".strip()
        found = replace(found, opening=replace(found.opening, stem=stem))
    is_open = examples or re.search(r"(?<!not )\binclud(?:es?|ing)\b", text[-30:])
    rest = "" if not found or found.proviso else tail or around_list(plain)[1]
    return found and replace(found, open=bool(is_open), unsure=bool(_JOINS.match(rest)))


def further_need(text: str) -> tuple[str, str] | None:
    """Who must do what, where that is said to come on top of something.

    >>> further_need("You'll also need to be 18."), further_need("In addition, they must:")
    (('You', 'be 18'), ('they', ''))
    """
    plain, also = _ALSO.subn("", opened(text).rstrip(":.—–- "), count=1)
    found = caseless(rf"(?P<who>(?:\S+ ){{0,2}}?\S+) {_MUST}\b ?(.*)").fullmatch(plain)
    if not (also and found) or caseless(CONDITION).search(plain):
        return None
    return found["who"], found[2]


def _with_proviso(text: str, tail: str, items: Sequence[str]) -> LeadIn | None:
    """As in "A if any of these apply, as long as B", which is "A if B and any of these apply"."""
    after = "" if tail else around_list(text)[1]
    if not (proviso := _PROVISO.fullmatch(tail or after)) or not is_clause(proviso["clause"]):
        return None
    found = _read(text.removesuffix(after).strip(), "", items)
    barred = bool(proviso["unless"])
    if not found or found.relation not in ("if", "kinds", *["unless"] * (not barred)):
        return None
    if found.relation == "unless" and not proviso["and"]:
        return None
    return replace(found, proviso=proviso["clause"], barred=barred)


def _read(text: str, tail: str, items: Sequence[str]) -> LeadIn | None:
    pointer, (before, after, amount) = pointer_in(text), around_list(text)
    written_out = all(item[:1].isupper() and ends_sentence(item) for item in items)
    items = [bare(item) for item in items]
    clauses = 2 * sum(map(is_clause, items)) > len(items)
    if found := _requirement(before, after, amount, bool(pointer and pointer["must"]), clauses):
        return found
    if found := _conditional(before, after, tail, amount, bool(pointer)):
        return found
    cases = sum(bool(caseless(CONDITION).match(item)) and ", " not in item for item in items)
    if 2 * cases > len(items) and is_clause(text):
        return LeadIn("if", text, Opening(amount=amount or "any"))
    if pointer and not before and pointer["holds"] and caseless(CONDITION).match(after):
        return LeadIn("then", f"{after},")
    last = text.rpartition(" ")[2]
    complete = not (pointer or last in FUNCTION_WORDS | AUXILIARIES)
    if clauses or (written_out and complete and any(map(is_clause, items))):
        grounds = caseless(rf"(?<!and )\b(?:{CASES}|grounds|reasons|exceptions)\b").search(text)
        rules = any(MODALS.intersection(item.split()) for item in items)
        if grounds and not (rules or is_clause(text)):
            either: Amount | None = "any" if grounds[0].lower() in ("grounds", "reasons") else None
            return LeadIn("if", text, Opening(amount=amount or either), guessed=True)
        return None
    if (scope := _APPLIES.search(before)) and not re.search(r"(?i)\byour?\b", before):
        main = re.sub(r"\bonly ", "", f"{before} you")
        relation: Relation = "only if" if "only" in scope[0] else "if"
        return LeadIn(relation, main, Opening("you are", amount="any"), subject="you")
    if pointer and after and before.lower() in ("", "only"):
        said = f"they {_denied(after) if amount == 'none' else after} {tail}".strip()
        if before:
            return LeadIn("only if", said, Opening("they are", amount="any"), subject="they")
        return LeadIn("kinds", said, Opening(amount="any"))
    kinds = caseless(r"(?:examples of )?(.+?) (?:are(?: as follows)?|includes?|means?)").fullmatch
    named = kinds(before)
    if named and not is_clause(before[: named.end(1)]) and _are_kinds(before):
        return LeadIn("kinds", f"they are {uncapitalised(named[1])}", Opening(amount="any"))
    fronted, comma, clause = before.rpartition(", ")
    if not comma or subject_end(clause) is None:
        fronted, comma, clause = "", "", before
    if (verb := subject_end(clause)) is not None:
        stem = re.sub(r"(?<=\w) do$", "", clause[verb:]) if pointer else clause[verb:]
        rest = Opening(stem, f"{after} {tail}".strip(), amount)
        subject = clause[:verb].strip()
        if subject.lower() != "you" and re.search(r"(?i)\byour?\b", before):
            subject, rest = "you", replace(rest, stem=uncapitalised(clause))
        return LeadIn("then", f"{fronted}{comma}{subject}", rest, subject=subject)
    if caseless(r"please |do not |never |always ").match(before) or (
        starts_with_verb(before) and (pointer or before.split()[-1] in PREPOSITIONS)
    ):
        order = re.sub(r"^please |^do (?=not)", "", uncapitalised(before))
        return LeadIn("then", "you", Opening(f"must {order}", after, amount), subject="you")
    if any(map(starts_with_verb, items[:2])):
        return LeadIn("if", text, Opening("you", amount=amount), guessed=True)
    return LeadIn("kinds", f"they are {uncapitalised(text)}", Opening(amount="any"), guessed=True)


def _denied(predicate: str) -> str:
    first, _, rest = predicate.partition(" ")
    if first in AUXILIARIES - {"has", "have"}:
        return f"{'are' if first == 'is' else first} not {rest}"
    return f"do not {base_form(first)} {rest}"


def _are_kinds(before: str) -> bool:
    """As in "The banned goods are:", and not in "Members are:" or "The price includes:"."""
    if before.endswith(("are", "follows")):
        return before.lower().startswith(("the ", "examples"))
    return not before.endswith("includes") or not before.lower().startswith(("the ", "your "))


def _requirement(
    before: str, after: str, amount: Count | None, must_hold: bool, clauses: bool
) -> LeadIn | None:
    """As in "To vote you must:", and "All of these must also apply:"."""
    purpose, rest = "", before
    if found := _PURPOSE.match(before):
        purpose, rest = (
            re.sub(r", [^,]* requires?(?: that)?$", "", found["purpose"]),
            found["rest"] or "",
        )
    elif found := caseless(r"(?:in order )?to (?!you\b)(.+)").match(after):
        purpose, after = found[1], ""
    need = caseless(rf"(.+?) (?:{_MUST}|(?P<have>(?:will )?needs?))\b ?(.*)").fullmatch(rest)
    subject = uncapitalised(need[1]) if need else "you"
    main = purpose and agreeing(subject, purpose)
    if need and not must_hold and (purpose or (_MEETS.search(need[3]) and clauses)):
        verb = f"{'have ' * bool(need['have'])}{_MEETS.sub('', need[3])}".strip()
        stem = agreeing("you", re.sub("^not", "do not", re.sub("^not be", "be not", verb)))
        amount = amount or (
            "all" if need[3].endswith(("requirements", "conditions", "criteria")) else None
        )
        return LeadIn("only if", main, Opening(stem, after, amount), subject=subject)
    if must_hold or (purpose and not rest):
        return LeadIn("only if", main, Opening(amount=amount))
    return None


def _conditional(
    before: str, after: str, tail: str, amount: Count | None, pointed: bool
) -> LeadIn | None:
    found = [m for m in _CONNECTIVE.finditer(before) if _is_condition(m, before)]
    if not found:
        return None
    opening_words = [m for m in found if not m["relative"] and m[0] != "because"]
    joined = [m for m in opening_words[1:] if before[: m.start()].endswith((" or ", " and "))]
    word = next((m for m in reversed(opening_words) if m not in joined), found[0])
    main, rest = before[: word.start()].rstrip(", "), before[word.end() :].strip()
    if not main and rest.endswith(","):
        return LeadIn("then", before, Opening(amount=amount))
    fronted = not main or before[: word.start()].endswith(", ")
    if fronted and ", " in rest and is_clause(rest.rpartition(", ")[2]):
        return None
    if not main and not (after or tail):
        return None if ", " in rest or not rest else LeadIn("then", f"{before},")
    if not main:
        end, comma, later = f" {after}".partition(", ")
        main, after = re.sub(r"(?i)^then ", "", later if comma else tail or after), ""
        after, tail = end.strip() if comma else "", ""
    if word["unless"] and after and not rest and not is_clause(main):
        main, after = f"{main} {after}", ""  # "All staff except the following get a bonus"
    relation: Relation = "iff" if word["iff"] else "unless" if word["unless"] else "if"
    only = caseless(r"^only |\b(?:can|may|will|are|is) only |\bonly (?:to|for) ").search(main)
    if word["only"] or (relation == "if" and only):
        relation, main = "only if", re.sub(r"(?i)\bonly ", "", main, count=1)
    own = opening(_MEETS.sub("", rest).strip() if pointed else re.sub(" who$", " and", rest))
    own = replace(own, end=after, amount=amount)
    if word[0].lower() in ("because", "except", "except for"):
        return LeadIn(relation, main, replace(own, amount=amount or "any"))
    if word["relative"]:
        defined = caseless(r"(.+) (?:is|means) (?:an?y? person|anyone|someone)").fullmatch(main)
        who = "you" if defined else "they"
        stem = f"{who} {re.sub(r'^,.*', '', own.stem)}".strip()
        own = replace(own, stem=stem, end="", given=own.given and f"{who} {own.given}")
        if defined:
            return LeadIn(relation, f"you are {uncapitalised(defined[1])}", own)
        relative = (f"{main} {word[0]}", f"{after} {tail}".strip())
        return LeadIn(relation, f"{main} {relative[1]}".strip(), own, relative)
    return LeadIn(relation, f"{main} {tail}".strip(), own)


def _is_condition(word: re.Match[str], text: str) -> bool:
    """ "Who" opens one. "That" does so only within the subject, or else it says what is due."""
    if not word["relative"]:
        return not word["unless"] or word[0].lower() != "until" or word.end() == len(text)
    earlier = text[: word.start()]
    if not earlier or (subject_end(text) or 0) > word.start():  # the main verb is still to come
        return False
    return word[0] == "who" or not (is_clause(earlier) or starts_with_verb(earlier))
