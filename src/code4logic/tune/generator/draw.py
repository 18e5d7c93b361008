"""Random choices for one sentence, in which no word is drawn twice."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import TypeVar

from code4logic.logic.formula import Term
from code4logic.tune.generator.lexicon import Noun, Verb, coined, entries
from code4logic.tune.generator.meaning import constant

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Entity:
    """One particular person or thing."""

    text: str
    term: Term
    pronoun: str = "it"


class Draw:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.coining = 0.05
        """The share of nouns, adjectives and first names that are made up."""
        self._used: set[str] = set()

    def pick(self, *options: T) -> T:
        return self.random.choice(options)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def word(self, lists: str) -> str:
        while True:
            entry = coined(self.random, lists) if self.chance(self.coining) else None
            entry = entry or self.random.choice(entries(lists))
            key = entry.partition("/")[0].lower()
            if key not in self._used:
                self._used.add(key)
                return entry

    def noun(self, lists: str = "roles animals things") -> Noun:
        return Noun.read(self.word(lists))

    def verb(self, lists: str = "transitives prepositionals") -> Verb:
        return Verb.read(self.word(lists))

    def adjective(self) -> str:
        return self.word("adjectives")

    def first_name(self) -> Entity:
        names, pronoun = self.pick(("women", "she"), ("men", "he"))
        name = self.word(names)
        return Entity(name, constant(name), pronoun)

    def person(self) -> Entity:
        first = self.first_name()
        if self.chance(0.85):
            return first
        surname = self.word("surnames")
        name = self.pick(f"{first.text} {surname}", f"{first.text} {surname}", surname)
        title = self.pick("Dr. ", "Ms. " if first.pronoun == "she" else "Mr. ")
        title = title if name == surname or self.chance(0.2) else ""
        return Entity(title + name, constant(name), first.pronoun)

    def definite(self, lists: str = "animals things roles") -> Entity:
        words = self.noun(lists).one
        if " " not in words and self.chance(0.25):
            words = f"{self.adjective()} {words}"
        return Entity(f"the {words}", constant(words))

    def label(self, lists: str = "labels") -> Entity:
        head = self.word(lists).title()
        tag = self.pick(*[str(self.random.randint(1, top)) for top in (9, 40, 999)], "B", "C7")
        gap = "" if tag.isdigit() and " " not in head and self.chance(0.25) else " "
        return Entity(head + gap + tag, constant(f"{head} {tag}"))

    def place(self) -> Entity:
        name = self.word("places")
        return Entity(name, constant(name))

    def entity(self) -> Entity:
        """Anything particular. A role is left out: after *the*, it can state a general rule."""
        if self.chance(0.62):
            return self.person()
        return self.definite("animals things") if self.chance(0.8) else self.label()
