"""A case as it was told: its sentences, and whom it is about."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from code4logic.decide.policy.rules import Policy
from code4logic.decide.reading.topics import content
from code4logic.english.boundaries import sentences
from code4logic.english.morphology import is_content
from code4logic.english.questions import SPEAKER, as_claim, asks_for_value
from code4logic.english.sentence import analyse
from code4logic.english.words import AUXILIARIES, COPULAS, Span
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.translate.glossing.wordings import stems


class Telling:
    def __init__(
        self,
        text: str,
        asked: str,
        names: Sequence[f.Constant],
        policy: Policy,
        is_person: Callable[[str], bool],
    ) -> None:
        """`names` are those of the facts that were given as formulas."""
        self.asked, self.names, self._policy, self._is_person = asked, names, policy, is_person
        self.sentences = [s for line in text.splitlines() for _, s in sentences([(1, line)])]
        self.text = " ".join(self.sentences)

    @cached_property
    def speaker(self) -> f.Constant:
        return next((n for n in self.names if n.name.lower() in SPEAKER), f.Constant("i"))

    @cached_property
    def mentioned(self) -> list[f.Constant]:
        """The individuals that the question names, in order."""
        sentence, found = analyse(self.asked), []
        own = (f.Constant(s.name) for s in self._policy.symbols if s.kind == "constant")
        known = {lower_words(name.name): name for name in (*own, *self.names)}
        for place in range(len(sentence.lower)):
            spans = (sentence.lower[place : place + n] for n in (3, 2, 1))
            name = next((known[span] for span in spans if span in known), None)
            if name and name.name.lower() not in SPEAKER and self._policy.is_name(name):
                found.append(name)
        return found

    @cached_property
    def person(self) -> f.Constant:
        """The question's subject where that is somebody else, and otherwise the speaker."""
        claim, asked = analyse(as_claim(self.asked)), analyse(self.asked)
        opening = next((n for n, w in enumerate(asked.lower) if w in AUXILIARIES), len(asked.lower))
        following = asked.words[opening + 1 : opening + 3]
        capitals = [w.text for w in following if w.text.istitle() and is_content(w.text)]
        if capitals and following[0].text == capitals[0] and not self._is_title(capitals[0]):
            spelt = tuple(word.lower() for word in capitals)
            known = (n for n in self.mentioned if lower_words(n.name) in (spelt, spelt[:1]))
            return next(known, f.Constant(spelt[0] + "".join(capitals[1:])))
        stating = not COPULAS.isdisjoint(asked.lower[opening : opening + 1])
        amount = stating and asks_for_value(self.asked) and not asked.is_possessive(opening + 2)
        match [word.text for word in following]:
            case ["my" | "our", noun] if self.text and not amount and self._is_another(noun):
                return f.Constant(f"your{noun.capitalize()}")
        if claim.lower[:1] in (("he",), ("she",)):
            others = [name for name in self.names if name != self.speaker]
            return others[0] if len(others) == 1 else f.Constant(claim.lower[0])
        return self.speaker

    def _is_title(self, word: str) -> bool:
        """As in "Can Career Advice help me?", where the rules have that word and no such name."""
        named = any(lower_words(name.name)[:1] == (word.lower(),) for name in self.mentioned)
        own = (lower_words(s.name) for s in self._policy.symbols if s.kind != "constant")
        return not named and word not in self.text and any(word.lower() in name for name in own)

    def _is_another(self, noun: str) -> bool:
        """Not where the rules themselves speak of "your child", and so are about the speaker."""
        texts = (rule.premise.text.lower() for rule in self._policy.rules)
        owned = {word for text in texts for word in re.findall(r"\byour (\w+)", text)}
        return noun.isalpha() and self._is_person(noun) and not any(map(self._is_person, owned))

    def nearest(self, clause: str) -> str:
        """The sentence, or the question, that has most of a clause's words."""
        own = stems(content(clause))
        return max([*self.sentences, self.asked], key=lambda s: len(own & stems(content(s))))

    def around(self, words: Span) -> str:
        """The sentence of `text` that has these words."""
        end = 0
        for sentence in self.sentences:
            if (end := end + len(sentence) + 1) > words.start:
                return sentence
        return self.text
