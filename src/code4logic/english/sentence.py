"""A sentence analysed once. The grammar, the checks and the units all read this one value."""

from bisect import bisect_left
from collections.abc import Collection
from functools import cached_property, lru_cache

from code4logic.english import bounds, reference, units
from code4logic.english.cues import Cue
from code4logic.english.morphology import forms
from code4logic.english.numbers import Numeral, numerals
from code4logic.english.words import Span, word_spans


class Sentence:
    """Each part is worked out when it is first asked for.

    >>> sentence = analyse("Nobody under 18 may drive more than two hours.")
    >>> [span.text for span in sentence.negations], sentence.quantities[1].unit
    (['Nobody'], 'hours')
    >>> [(bound.operator, int(bound.number.value)) for bound in sentence.bounds]
    [('<', 18), ('>', 2)]
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._cues: dict[Cue, tuple[Span, ...]] = {}

    @cached_property
    def words(self) -> tuple[Span, ...]:
        return tuple(word_spans(self.text))

    @cached_property
    def lower(self) -> tuple[str, ...]:
        """The words in lower case."""
        return tuple(word.text.lower() for word in self.words)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """For each form, the numbers of the words that may be inflections of it."""
        places: dict[str, list[int]] = {}
        for place, word in enumerate(self.lower):
            for form in forms(word):
                places.setdefault(form, []).append(place)
        return places

    @cached_property
    def numbers(self) -> tuple[Numeral, ...]:
        return tuple(numerals(self.text))

    @cached_property
    def quantities(self) -> tuple[units.Quantity, ...]:
        return tuple(units.quantities(self.text, self.numbers))

    @cached_property
    def bounds(self) -> tuple[bounds.Bound, ...]:
        return tuple(bounds.bounds(self.text, self.numbers))

    @cached_property
    def refers_back(self) -> bool:
        return reference.refers_back(self.text)

    @cached_property
    def negations(self) -> tuple[Span, ...]:
        """The words of negation that deny something."""
        return self.cues(Cue.NEGATION, outside=Cue.IDLE_NEGATION)

    @property
    def may_negate(self) -> bool:
        """Whether any word could account for a negation in a formula."""
        return self.has(Cue.NEGATION, Cue.EXCEPTION, Cue.DENIAL, Cue.POSSIBLE_NEGATION)

    @property
    def one_way(self) -> bool:
        """Whether it has "only if", and nothing that would make it hold both ways."""
        return self.has(Cue.ONLY_IF) and not self.has(Cue.BOTH_WAYS)

    @property
    def denies_jointly(self) -> bool:
        """Whether its one negation denies that two things hold together."""
        others = (Cue.NEGATION, Cue.EXCEPTION, Cue.DENIAL, Cue.POSSIBLE_NEGATION)
        alone = not any(self.cues(cue, outside=Cue.JOINT_DENIAL) for cue in others)
        return len(self.cues(Cue.JOINT_DENIAL)) == 1 >= len(self.cues(Cue.NEGATION)) and alone

    def cues(self, kind: Cue, outside: Cue | None = None) -> tuple[Span, ...]:
        if kind not in self._cues:
            self._cues[kind] = self._find(kind)
        found = self._cues[kind]
        return tuple(s for s in found if not self.within(s, outside)) if outside else found

    def _find(self, kind: Cue) -> tuple[Span, ...]:
        return tuple(map(Span.of, kind.pattern.finditer(self.text)))

    def has(self, *kinds: Cue) -> bool:
        return any(self.cues(kind) for kind in kinds)

    def within(self, span: Span, kind: Cue) -> bool:
        return any(cue.covers(span) for cue in self.cues(kind))

    def place(self, offset: int) -> int:
        """The number of the first word that starts here or later."""
        return bisect_left(self.words, offset, key=lambda word: word.start)

    def is_possessive(self, place: int) -> bool:
        return self.gap(place + 1).startswith(("'s", "’s", "' ", "’ "))

    def gap(self, place: int) -> str:
        """The spaces and signs before a word."""
        start = self.words[place - 1].end if place else 0
        return self.text[start : self.words[place].start if place < len(self.words) else None]


class Muted(Sentence):
    """A sentence without the cues, numbers and bounds that are made of some of its words.

    >>> sentence = Muted(analyse("Bo is not under 5, and not over 9."), {2, 3, 4})
    >>> len(sentence.negations), [bound.words.text for bound in sentence.bounds]
    (1, ['over'])
    """

    def __init__(self, whole: Sentence, places: Collection[int]) -> None:
        super().__init__(whole.text)
        self._whole, self._muted = whole, places
        self.words, self.lower, self.places = whole.words, whole.lower, whole.places
        self.numbers = tuple(number for number in whole.numbers if self.is_heard(number.span))
        self.bounds = tuple(
            bound
            for bound in whole.bounds
            if self.is_heard(bound.number.span if bound.number else bound.words)
        )

    def is_heard(self, span: Span) -> bool:
        own = range(self.place(span.start), self.place(span.end))
        return not own or any(place not in self._muted for place in own)

    def _find(self, kind: Cue) -> tuple[Span, ...]:
        return tuple(filter(self.is_heard, self._whole.cues(kind)))


@lru_cache(maxsize=4096)
def analyse(text: str) -> Sentence:
    return Sentence(text)
