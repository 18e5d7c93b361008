"""The word lists under `words/`, and the English inflection that they need."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@cache
def entries(lists: str) -> tuple[str, ...]:
    """The lines of the word lists with these space-separated names."""
    folder = files("code4logic.tune.generator") / "words"
    texts = ((folder / f"{name}.txt").read_text("utf-8") for name in lists.split())
    return tuple(line for text in texts for line in text.splitlines())


def add_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")


def add_ed(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ied"
    return word.removesuffix("e") + "ed"


def on_first_word(words: str, ending: str) -> str:
    """A verb phrase in the third person (`ending` is "s") or the regular past ("ed")."""
    head, *rest = words.split()
    return " ".join([add_s(head) if ending == "s" else add_ed(head), *rest])


def indefinite(words: str) -> str:
    """The words after *a* or *an*."""
    vowel = re.match("(?!uni[cfot]|use|eu|one)[aeiou]|hon|heir|hour", words.lower())
    return f"{'an' if vowel else 'a'} {words}"


@dataclass(frozen=True, slots=True)
class Noun:
    one: str
    many: str

    @classmethod
    def read(cls, entry: str) -> Noun:
        """From `noun`, or `noun/plural` if it is irregular."""
        one, _, many = entry.partition("/")
        return cls(one, many or add_s(one))


@dataclass(frozen=True, slots=True)
class Verb:
    base: str
    third: str
    past: str
    participle: str

    @classmethod
    def read(cls, entry: str) -> Verb:
        """From `verb`, `verb/past` or `verb/past/participle`."""
        base, *forms = entry.split("/")
        forms = forms or [on_first_word(base, "ed")]
        return cls(base, on_first_word(base, "s"), forms[0], forms[-1])
