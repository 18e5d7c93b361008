"""Whether a sentence points back at the one before it."""

import re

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
