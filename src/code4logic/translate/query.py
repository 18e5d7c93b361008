"""How one sentence, with its context, is put to a model by the `code` method."""

import json
import re
from collections.abc import Sequence

from code4logic.program.writer import to_compact
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.grammar import with_standard_variables

ANSWER = "formula ="

_PRONOUN = re.compile(r"\b(?:he|she|it|they|him|them|his|her|its|their)\b", re.IGNORECASE)
_EMPTY_IT = re.compile(
    r"\bit(?: is|['’]s| was| does| will| can| must| isn['’]t| doesn['’]t)?(?: not)?(?: be)? "
    r"(?:\w+ (?:\w+ )?that\b|rain|snow|hail|freez|thunder|follows\b)",
    re.IGNORECASE,
)
_DEMONSTRATIVE = re.compile(
    r"(?:this|these|those(?! who)|that(?! \w+ \w+ is\b)|such|others?)\b", re.I
)
_POINTER = re.compile(
    r"^\W*(?:otherwise|so (?:is|are|do|does)|(?:both|neither) (?:is|are|do|does|ha\w+|can|must))\b"
    r"|\b(?:ones|the converse|the same applies|(?:of|all) (?:these|those)|do(?:es)? so)\b"
    r"|^(?:\S+ ){0,4}(?:of them|the latter|the former(?= (?:\w+s|is|are|can|may|must|will)\b))"
    r"|^\w+ such\b|^(?:both were|those who (?:do|are|have) not (?:will|are|must|may))\b"
    r"|^(?:\S+ ){1,5}(?:do|does|did|is|are|can|may|must|will)"
    r"(?:n['’]t| ?not)?(?: too| either)?\W*$",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"^\W*(?:(?:if|when|whenever|unless|once|but|and|however|also|then|so|because|while|although"
    r"|therefore|otherwise|all|some|none|each|most|of|in|there|either|nor(?: \w+)?"
    r"|\w+ly(?=,)),?\s+)*",
    re.IGNORECASE,
)
_GENDERED = re.compile(r"\b(?:he|she|him)\b", re.IGNORECASE)
_ANYBODY = re.compile(
    r"\b(?:an?|the|every|each|no|any|\w*(?:one|body)|whoever)\b|(?-i:\b[A-Z])", re.I
)


def refers_back(text: str) -> bool:
    """Whether the sentence may need the one before: it points at something it has not named.

    >>> [refers_back(s) for s in ("She runs.", "Flown ones cannot.", "If Una runs, she wins.")]
    [True, True, False]
    """
    plain = _EMPTY_IT.sub("", text)
    subject = _OPENING.sub("", plain, count=1)
    if _POINTER.search(plain) or _PRONOUN.match(subject) or _DEMONSTRATIVE.match(subject):
        return True
    if found := _GENDERED.search(subject):
        earlier = subject[: found.start()]
        in_one_clause = found[0] == "him" and len(earlier.split()) <= 4  # or it would be "himself"
        if in_one_clause or not _ANYBODY.search(earlier):
            return True
    return bool(re.match(r"\W*(?:\w+ ){1,4}(?:him|her|it|them)\W*$", plain))


def quoted(text: str) -> str:
    """A string literal on one line, from which no text can break out."""
    literal = json.dumps(text, ensure_ascii=False).replace("<|", "<\\u007c")
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in literal)


def query(text: str, names: Sequence[str] = (), before: str | None = None) -> str:
    """
    >>> print(query("She runs.", ["una", "Run(x)"], "Una is fit."), end="")
    # names: una, Run(x)
    before = "Una is fit."
    sentence = "She runs."
    """
    lines = [f"# names: {quoted(', '.join(names))[1:-1]}"] if names else []
    lines += [f"before = {quoted(before)}"] if before else []
    return "\n".join([*lines, f"sentence = {quoted(text)}\n"])


def answer(pair: Demonstration) -> str:
    """What follows `ANSWER`."""
    if pair.formula is None:
        return " None\n"
    return f" {to_compact(with_standard_variables(pair.formula))}\n"


def worked(pair: Demonstration) -> str:
    return query(pair.text, pair.names, pair.before) + ANSWER + answer(pair)
