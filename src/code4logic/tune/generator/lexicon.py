"""The word lists under `words/`, as nouns and verbs with their inflections."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random

from code4logic.english.morphology import article, with_ed, with_s

_ONSETS = "b bl br ch d dr f fl g gr h j k l m n p pl qu r s sh sk sn st t th tr v w y z"
_VOWELS = "a a e e i i o o u u ai oo"
_LINKS = "b d f g k l lb m mb mp n nd nk p r rb rg rp s sk t v x z"
_NOUN_ENDINGS = "us us us is ix ash och le et on er ard ite ose y ling"
_ENDINGS = {
    "animals": _NOUN_ENDINGS,
    "roles": _NOUN_ENDINGS,
    "things": _NOUN_ENDINGS,
    "adjectives": "y ish ous ic al ive ent",
    "men": "o an el ert us ik ey as im én",
    "women": "a ia ine ys eth ie aya é",
}


@cache
def entries(lists: str) -> tuple[str, ...]:
    """The lines of the word lists with these space-separated names."""
    folder = files("code4logic.tune.generator") / "words"
    texts = ((folder / f"{name}.txt").read_text("utf-8") for name in lists.split())
    return tuple(line for text in texts for line in text.splitlines())


def coined(random: Random, lists: str) -> str | None:
    """A made-up word that could stand in these lists, so that a model learns to copy any word."""
    endings = _ENDINGS.get(lists.split()[0])
    if endings is None:
        return None
    parts = [_ONSETS, _VOWELS, _LINKS, *[_VOWELS, _LINKS] * (random.random() < 0.2), endings]
    word = "".join(random.choice(part.split()) for part in parts)
    return word.capitalize() if lists in ("men", "women") else word


def on_first_word(words: str, ending: str) -> str:
    """A verb phrase in the third person (`ending` is "s") or the regular past ("ed")."""
    head, *rest = words.split()
    return " ".join([with_s(head) if ending == "s" else with_ed(head), *rest])


def indefinite(words: str) -> str:
    """The words after *a* or *an*."""
    return f"{article(words)} {words}"


@dataclass(frozen=True, slots=True)
class Noun:
    one: str
    many: str

    @classmethod
    def read(cls, entry: str) -> Noun:
        """From `noun`, or `noun/plural` if it is irregular."""
        one, _, many = entry.partition("/")
        return cls(one, many or with_s(one))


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
