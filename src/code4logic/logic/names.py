"""How names and literals are spelled."""

import datetime
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import get_args

from code4logic.logic.formula import Date, Number, OperationName

LETTERS = r"[\w\u0300-\u036f]+"
WORD = rf"{LETTERS}(?:[-.'’]{LETTERS})*['′’]*"
NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

MAX_DIGITS = 1_000
TOO_LONG = f"a number may have at most {MAX_DIGITS:,} digits"

OPERATION_NAMES = frozenset(get_args(OperationName))
SUMS = {"count": 2, "sum": 3}
"""The words that add up over individuals, with the number of their arguments."""

KEYWORDS = {
    **dict.fromkeys(["all", "forall"], "FORALL"),
    **dict.fromkeys(["exists", "exist", "some"], "EXISTS"),
    **dict.fromkeys(["not", "NOT"], "NOT"),
    **dict.fromkeys(["and", "AND"], "AND"),
    **dict.fromkeys(["or", "OR"], "OR"),
    **dict.fromkeys(["xor", "XOR"], "XOR"),
    **dict.fromkeys(["implies", "IMPLIES"], "IMPLIES"),
    **dict.fromkeys(["iff", "IFF"], "IFF"),
    **dict.fromkeys(["True", "true", "TRUE"], "TRUE"),
    **dict.fromkeys(["False", "false", "FALSE"], "FALSE"),
}

_LITERAL = re.compile(f"{NUMBER}|{DATE}")
_WORD = re.compile(WORD)
_PIECE = re.compile(r"[0-9]+|[^\W\d_]+")


def is_literal(text: str) -> bool:
    """Whether the text is spelled like a number or an ISO date."""
    return bool(_LITERAL.fullmatch(text))


def literal(text: str) -> Number | Date:
    """The value of a text that `is_literal`. If it has none, a ValueError says why."""
    if "-" not in text[1:]:
        if sum(map(str.isdigit, text)) > MAX_DIGITS:
            raise ValueError(TOO_LONG)
        return Number(Decimal(text))
    try:
        return Date(datetime.date.fromisoformat(text))
    except ValueError:
        raise ValueError(f"there is no such date as {text}") from None


def literal_text(term: Number | Date) -> str:
    """The one spelling of a number or date: `3.50` gives `3.5`."""
    if isinstance(term, Date):
        return term.value.isoformat()
    text = format(term.value, "f") if term.value else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def is_plain(name: str) -> bool:
    """Whether the parser reads this name back without quotes."""
    return (
        bool(_WORD.fullmatch(name))
        and name not in KEYWORDS
        and not is_literal(name)
        and unicodedata.is_normalized("NFC", name)
    )


def reads_as_condition(variable: str, head: str, bound: bool) -> bool:
    """Whether `count(variable, head(variable))` counts, and is no function of two terms."""
    return head[:1].isupper() or (not bound and bool(re.fullmatch("[u-z][0-9]*", variable)))


def split_words(name: str) -> list[str]:
    """The words of a name, in their own letter case.

    >>> split_words("livesInUKSince1990")
    ['lives', 'In', 'UK', 'Since', '1990']
    """
    words = []
    for piece in _PIECE.findall(name):
        start = 0
        for i in range(1, len(piece)):
            if piece[i].isupper() and (piece[i - 1].islower() or piece[i + 1 : i + 2].islower()):
                words.append(piece[start:i])
                start = i
        words.append(piece[start:])
    return words


@lru_cache(maxsize=100_000)
def lower_words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in split_words(name))
