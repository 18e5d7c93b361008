"""What a theory can be asked about, ranked by the words that it shares with a question."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from code4logic.decide.policy.rules import Head, Policy
from code4logic.english.morphology import is_content
from code4logic.english.readback.questions import as_question
from code4logic.english.sentence import analyse
from code4logic.english.words import AUXILIARIES
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import Symbol, children, symbol_of, walk, with_children
from code4logic.translate.glossing.wordings import stems

_MOST_NEEDED = 60
_IDLE = AUXILIARIES | {"many", "much", "get", "go", "how", "am", "able", "allowed", "need", "true"}


@dataclass(frozen=True, slots=True)
class Topic:
    """A fact or a measure as the rules have it, with a variable for whatever is not a name."""

    node: Head
    symbol: Symbol
    own: frozenset[str]
    """The words of its name and gloss."""
    nearby: frozenset[str]
    """The stems of the sentences that conclude it."""
    conditions: frozenset[str]
    """The stems of the facts that it turns on."""
    concluded: bool


@dataclass(frozen=True, slots=True)
class Fit:
    direct: float
    """Up to 6.5, for the words of the question."""
    context: float
    """For those of the case, since a question may only say "it", and for being an outcome."""
    named: float
    """The share of the question's words that the topic's own wording has."""
    told: float
    """The part of `context` that is for the case's words."""

    @property
    def total(self) -> float:
        return self.direct + self.context


def content(text: str) -> list[str]:
    return [w for w in analyse(text).lower if is_content(w) and w not in _IDLE and w.isalpha()]


class Topics:
    def __init__(self, policy: Policy, vocabulary: Vocabulary) -> None:
        self.policy, self._vocabulary = policy, vocabulary

    @cached_property
    def all(self) -> list[Topic]:
        policy = self.policy
        texts: dict[Head, dict[str, None]] = defaultdict(dict)
        for rule in (rule for rule in policy.rules if not rule.axiom):
            stated = [rule.head] if rule.head else list(walk(rule.conclusion))
            for node in (node for part in rule.parts for node in walk(part)):
                if isinstance(node, Head) and not policy.is_name(node):
                    texts[_general(node)] |= {rule.premise.text: None} if node in stated else {}
        symbols = {node: symbol for node in texts if (symbol := symbol_of(node))}
        own = {symbol: self._words(node, symbol) for node, symbol in symbols.items()}
        found = []
        for node, symbol in symbols.items():
            nearby = stems(word for text in texts[node] for word in content(text))
            conditions = stems(w for other in self._needed(symbol) for w in own.get(other, ()))
            said = (self._words(node, symbol), frozenset(nearby), frozenset(conditions))
            found.append(Topic(node, symbol, *said, bool(texts[node])))
        return found

    def _needed(self, symbol: Symbol) -> list[Symbol]:
        """The nearest of what it turns on, so that a long chain costs no more than a short one."""
        found = {symbol: None}
        for one in (queue := [symbol]):
            rules = self.policy.about.get(one, ())[:_MOST_NEEDED]
            fresh = dict.fromkeys(s for rule in rules for s in rule.needs if s not in found)
            found |= fresh
            queue += fresh if len(found) < _MOST_NEEDED else ()
        return list(found)[1:]

    def _words(self, node: Head, symbol: Symbol) -> frozenset[str]:
        entry = self._vocabulary.by_symbol.get(symbol)
        said = [as_question(node, self._vocabulary).partition(" (")[0], *lower_words(symbol.name)]
        said += [" ".join(lower_words(value)) for value in entry.values] if entry else []
        return frozenset(word for word in content(" ".join(said)) if len(word) > 1)

    @cached_property
    def _rarity(self) -> dict[str, float]:
        counts = Counter(stem for topic in self.all for stem in stems(topic.own))
        return {stem: 1 / math.sqrt(count) for stem, count in counts.items()}

    def fits(self, text: str, case: str) -> dict[Topic, Fit]:
        asked, told = self._weighed(content(text)), self._weighed(content(case))
        heard = stems(content(text))
        known = heard | stems(content(case))

        def fit(topic: Topic) -> Fit:
            own = self._weighed(topic.own)
            named = _share(asked, stems(topic.own))
            direct = 2 * (_share(own, heard) + named) + 2.5 * _share(asked, topic.nearby)
            own_case = 1.5 * _share(told, topic.nearby) + 5 * _share(told, topic.conditions)
            outcome = 2 * (topic.concluded + bool(topic.conditions))
            return Fit(direct, 2 * _share(own, known) + own_case + outcome, named, own_case)

        return {topic: fit(topic) for topic in self.all}

    def _weighed(self, said: Iterable[str]) -> list[tuple[set[str], float]]:
        """The stems of each word, with its rarity in the theory."""
        each = (stems([word]) for word in sorted(set(said)))
        return [(own, min(self._rarity.get(stem, 1) for stem in own)) for own in each]


def _share(said: Sequence[tuple[set[str], float]], heard: Set[str]) -> float:
    total = sum(weight for _, weight in said)
    return sum(weight for own, weight in said if not heard.isdisjoint(own)) / total if total else 0


def _general(node: Head) -> Head:
    arguments = [
        part if isinstance(part, f.Constant) else f.Variable(f"x{place}")
        for place, part in enumerate(children(node))
    ]
    return with_children(node, arguments) if arguments else node
