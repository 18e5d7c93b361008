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
    r"(?:\w+ (?:\w+ )?that\b|rain|snow|freez|follows\b)",
    re.IGNORECASE,
)
_DEMONSTRATIVE = re.compile(
    r"(?:this|these|those(?! who)|that(?! \w+ \w+ is\b)|such|others?)\b", re.I
)
_POINTER = re.compile(
    r"^\W*(?:otherwise|so (?:is|are|do|does)|(?:both|neither) (?:is|are|do|does|ha\w+|can|must))\b"
    r"|\b(?:ones|the latter|the former|the converse|(?:of|all) (?:these|those)|do(?:es)? so)\b"
    r"|^(?:\S+ ){1,5}(?:do|does|did|is|are|can|may|must|will)"
    r"(?:n['’]t| ?not)?(?: too| either)?\W*$",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"^\W*(?:(?:if|when|whenever|unless|once|but|and|however|also|then|so|because|while|although"
    r"|therefore|otherwise|all|some|none|each|most|of|in|there),?\s+)*",
    re.IGNORECASE,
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
