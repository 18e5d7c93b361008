"""A clause said of `x`, as a gloss has it."""

import re
from collections.abc import Collection

from code4logic.english.morphology import article, with_s, without_s
from code4logic.english.numbers import numerals
from code4logic.english.sentence import analyse
from code4logic.english.subjects import (
    PERSONAL,
    POSSESSIVES,
    head_of,
    is_plural,
    opened,
    subject_among,
    subject_end,
    uncapitalised,
    without_asides,
)
from code4logic.english.word_classes import base_form, is_verb, tag
from code4logic.english.words import (
    AUXILIARIES,
    FUNCTION_WORDS,
    INDEFINITES,
)

_THIRD = {"are": "is", "am": "is", "be": "is", "were": "was"}


def said_of_x(clause: str, names: Collection[str]) -> str:
    """With `x` for whoever has these names, and its verb to agree.

    >>> said_of_x("you’re ill and you live with your son", ["you"])
    "x is ill and x lives with x's son"
    """
    clause = re.sub(r"\bx\b", "×", opened(clause))
    name = subject_among(clause, names)
    if name is not None and (name != "it" or analyse(clause).refers_back):  # not "it is raining"
        first, _, rest = clause.partition(" ")
        if first.lower() in POSSESSIVES:
            clause = f"x's {rest}"
        elif name in ("you", "they", "we", "i"):
            clause = f"x {third_person(rest)}"
        else:
            clause = f"x{clause[len(name) :]}"
    if "you" not in names:
        return clause
    clause = re.sub(r"\byour\b", "x's", clause)
    return re.sub(r"\byou(?:rself)?\b( \w+)?", _later_you, clause)


def _later_you(found: re.Match[str]) -> str:
    word, earlier = (found[1] or "").strip(), found.string[: found.start()].split()[-1:]
    if earlier and earlier[0] in ("help", "helps", "let", "lets", "make", "makes"):
        return f"x {word}".strip()
    return f"x {third_person(word) if word in _THIRD or is_verb(word) else word}".strip()


def object_of(clause: str) -> str | None:
    """
    >>> object_of("Members may renew a library book at the desk")
    'the library book'
    """
    verb = subject_end(clause)
    found = verb and re.search(r" (?:an?|the|your|their|any) (.+)", clause[verb:])
    words = found[1].split() if found else []
    return f"the {' '.join(words[: head_of(words)[0] + 1])}" if words else None


def with_antecedent(gloss: str, thing: str) -> str:
    """With the thing for an "it" that points at nothing within the gloss itself."""
    if not analyse(gloss).refers_back:
        return gloss
    return re.sub(r"\bit(s)?\b", lambda found: thing + "'s" * bool(found[1]), gloss, count=1)


def agreeing(subject: str, predicate: str) -> str:
    """A clause, from a predicate whose verb has its base form."""
    verb = re.sub(r"^be\b", "are", predicate) if is_plural(subject) else third_person(predicate)
    return f"{subject} {verb}".strip()


def third_person(predicate: str) -> str:
    """
    >>> third_person("usually live abroad and work here")
    'usually lives abroad and works here'
    """
    words = predicate.split()
    at = next((p for p, word in enumerate(words) if tag(word) != "RB"), 0)
    if not words or words[at] in ("or", "and"):
        return predicate
    later = [p for p in range(at + 2, len(words) - 1) if words[p - 1] in ("and", "or", "but")]
    joined = [p for p in later if words[p] in _THIRD or tag(words[p]) in ("VB", "VBP", "NN")]
    joined = [p for p in joined if is_verb(words[p]) and words[at] not in AUXILIARIES]
    for place in (at, *joined):
        word = words[place]
        past = tag(word) in ("VBD", "VBN") or (word.endswith("ed") and not word.endswith("eed"))
        inflected = past or word in AUXILIARIES - {"have", "do"} or base_form(word) != word
        inflected = inflected or tag(word) == "NNS"
        words[place] = _THIRD.get(word) or (
            word if inflected or not word.isalpha() else with_s(word)
        )
    return " ".join(words)


def as_complement(phrase: str) -> str:
    """What follows "x is", for a phrase that may be in the plural.

    >>> as_complement("company directors"), as_complement("cats and dogs"), as_complement("ill")
    ('a company director', 'among cats and dogs', 'ill')
    """
    words = re.sub(r"(?i)^(?:all|any|every|each|the(?= \S*[a-z] ?\S*s\b)) ", "", phrase).split()
    core = without_asides(" ".join(words)).split()
    at, head = head_of([word.lower() for word in core])
    if not core or words[0] in FUNCTION_WORDS or any(numerals(words[0])):
        return " ".join(words)
    if words[0].endswith("ing") and tag(words[0]) not in ("NN", "JJ"):
        return phrase
    head = head.rstrip(",")
    if head == without_s(head) or not core[at].islower():
        counted = len(words) < len(phrase.split()) and core[at].islower()
        return " ".join([article(words[0])] * counted + words)
    if {"and", "or"} & {*core[:at]} or "," in "".join(core[:at]) or words[at] != core[at]:
        return f"among {' '.join(words)}"
    words[at] = without_s(head)
    return f"{article(words[0])} {' '.join(words)}"


def kind_of_subject(subject: str) -> str | None:
    """The "a member" of "All members". None for a subject that anybody answers to."""
    phrase = re.sub(r"(?i)^(?:an?|the|no|all|any|every|each) ", "", uncapitalised(subject))
    if not phrase or phrase.lower() in PERSONAL | INDEFINITES or phrase.startswith("your "):
        return None
    return as_complement(f"any {phrase}")


def affirmed(gloss: str) -> str | None:
    """The opposite of a gloss whose one negation is at its verb, and denies all the rest.

    >>> affirmed("x does not get help"), affirmed("x is not ill and is here")
    ('x gets help', None)
    """
    found = re.fullmatch(r"(x|x's \w+|[Tt]he \w+) (?:(does|do) not|(can)not|(\w+) not) (.+)", gloss)
    if (
        not found
        or len(analyse(gloss).negations) > 1
        or re.search(r" (?:and|because|but|if|unless) ", gloss)
    ):
        return None
    subject, plain, can, verb, rest = found.groups()
    if verb in ("should", "might", "did"):
        return None
    if plain:
        return f"{subject} {third_person(rest) if plain == 'does' else rest}"
    return (
        f"{subject} {can or {'must': 'may', 'shall': 'may', 'need': 'must'}.get(verb, verb)} {rest}"
    )
