"""Noun phrases and verb phrases, each with its meaning."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from code4logic.english.words import series
from code4logic.logic.formula import Formula, Not, Term, Xor
from code4logic.tune.generator.draw import Draw
from code4logic.tune.generator.lexicon import Verb, indefinite
from code4logic.tune.generator.meaning import (
    Sense,
    atom,
    both,
    either,
    every,
    fails,
    holds,
    inner,
    some,
)


@dataclass(frozen=True, slots=True)
class Phrase:
    """A noun phrase without its determiner, or a verb phrase, in the singular and the plural."""

    one: str
    many: str
    sense: Sense

    def __call__(self, subject: Term) -> Formula:
        return self.sense(subject)

    def after(self, pronoun: str) -> str:
        """A clause with this pronoun as its subject."""
        return f"{pronoun} {self.many if pronoun == 'they' else self.one}"


def be(words: str, sense: Sense, plural: str = "") -> Phrase:
    return Phrase(f"is {words}", f"are {plural or words}", sense)


def do(verb: Verb, rest: str, sense: Sense) -> Phrase:
    return Phrase(f"{verb.third} {rest}".strip(), f"{verb.base} {rest}".strip(), sense)


def quality(d: Draw) -> Phrase:
    word = d.adjective()
    return be(word, holds(word))


def negate(d: Draw, phrase: Phrase) -> Phrase:
    """The negation of a simple verb phrase in the present tense."""
    sense, short = fails(phrase.sense), d.chance(0.12)
    no = "n't" if short else " not"
    if phrase.one.startswith("is "):
        return Phrase(f"is{no} {phrase.one[3:]}", f"are{no} {phrase.many[4:]}", sense)
    return Phrase(f"does{no} {phrase.many}", f"do{no} {phrase.many}", sense)


def coordinate(d: Draw, parts: Sequence[Phrase], word: str) -> Phrase:
    """Verb phrases joined by *and*, *but* or *or*. Only the last may be negated or modal."""
    ones, manys = [part.one for part in parts], [part.many for part in parts]
    short = all(re.fullmatch(r"is (an? )?\S+", text) for text in ones[:-1])
    if short and ones[-1].startswith("is "):
        ones[1:], manys[1:] = [text[3:] for text in ones[1:]], [text[4:] for text in manys[1:]]
    join, comma = either if word == "or" else both, d.pick("", ",")
    return Phrase(
        series(ones, word, comma=comma),
        series(manys, word, comma=comma),
        lambda t: join(*(part(t) for part in parts)),
    )


def kind(d: Draw, lists: str = "roles animals things", adjective: float = 0.2) -> Phrase:
    """A noun, at times with an adjective."""
    noun = d.noun(lists)
    if not d.chance(adjective):
        return Phrase(noun.one, noun.many, holds(noun.one))
    word = d.adjective()
    return Phrase(
        f"{word} {noun.one}",
        f"{word} {noun.many}",
        lambda t: both(atom(word, t), atom(noun.one, t)),
    )


def _joined_object(d: Draw) -> Phrase:
    noun, verb = d.noun("things animals"), d.verb()
    word = f"{d.adjective()} " if d.chance(0.25) else ""
    if d.chance(0.35):
        verb = Verb("have", "has", "had", "had")
    words = d.pick(indefinite(word + noun.one), word + noun.many)
    return do(verb, words, holds(f"{verb.base} {word}{noun.one}"))


def simple(d: Draw, shapes: str = "aaaaannniiiooojjjrpqlk") -> Phrase:
    """A positive verb phrase in the present tense, without a quantifier."""
    match d.pick(*shapes):
        case "a":
            return quality(d)
        case "n":
            noun = kind(d)
            return be(indefinite(noun.one), noun.sense, noun.many)
        case "i":
            verb = d.verb("intransitives")
            return do(verb, "", holds(verb.base))
        case "o":
            verb, other = d.verb(), d.entity()
            return do(verb, other.text, holds(verb.base, other.term))
        case "j":
            return _joined_object(d)
        case "r":
            words, other = d.word("relations"), d.entity()
            return be(f"{words} {other.text}", holds(words, other.term))
        case "p":
            verb, other = d.verb("transitives"), d.entity()
            return be(
                f"{verb.participle} by {other.text}", lambda t: atom(verb.base, other.term, t)
            )
        case "q":
            words = d.verb("transitives").participle
            return be(words, holds(words))
        case "l":
            place = d.place()
            verb = Verb.read(d.pick("live in", "work in", "study in", "come from", "travel to"))
            return do(verb, place.text, holds(verb.base, place.term))
        case _:
            noun, other = kind(d, "kin", 0), d.person()
            one = d.pick(f"{other.text}'s {noun.one}", f"{indefinite(noun.one)} of {other.text}")
            return be(one, holds(f"{noun.one} of", other.term), f"{noun.many} of {other.text}")


def objectless(d: Draw) -> Phrase:
    """A simple verb phrase with nothing in it that a later pronoun could stand for."""
    return simple(d, "aaanniiql")


def literal(d: Draw) -> Phrase:
    return negate(d, simple(d)) if d.chance(0.22) else simple(d)


def quantified(d: Draw) -> Phrase:
    """A verb phrase whose object is quantified."""
    verb, noun, passive = d.verb("transitives"), kind(d), d.chance(0.2)
    word = d.pick("every", "every", "each", "all", "some", "some", "at least one", "no", "any")
    bare = word in ("every", "some") and d.chance(0.3)
    words = f"{word} {noun.many if word == 'all' else noun.one}"
    words = word + d.pick("one", "thing", "body") if bare else words

    def sense(t: Term) -> Formula:
        v = inner(t)
        link = atom(verb.base, v, t) if passive else atom(verb.base, t, v)
        if word in ("some", "at least one", "any"):
            return some(None if bare else noun(v), link, v)
        return every(None if bare else noun(v), Not(link) if word == "no" else link, v)

    phrase = be(f"{verb.participle} by {words}", sense) if passive else do(verb, words, sense)
    return negate(d, phrase) if word == "any" else phrase


def _special(d: Draw) -> Phrase:
    verb, noun = d.verb("intransitives"), d.noun("things")
    match d.pick(*"mmmhrtb"):
        case "m":
            word = d.pick("can", "can", "cannot", "can't", "should", "might")
            sense = holds(f"{'can' if word.startswith('can') else word} {verb.base}")
            text = f"{word} {verb.base}"
            return Phrase(text, text, fails(sense) if word in ("cannot", "can't") else sense)
        case "h":
            sense = fails(holds(f"have {noun.one}"))
            return Phrase(f"has no {noun.many}", f"have no {noun.many}", sense)
        case "r":
            head = Verb.read(d.pick("want", "refuse", "hope", "try", "like", "plan", "promise"))
            return do(head, f"to {verb.base}", holds(f"{head.base} to {verb.base}"))
        case "t":
            text = d.pick(verb.past, f"will {verb.base}")
            return Phrase(text, text, holds(verb.base))
        case _:
            text = f"never {verb.base}"
            return Phrase(f"never {verb.third}", text, fails(holds(verb.base)))


def two_qualities(d: Draw) -> Phrase:
    """Two complements of *be* under *both*, *either*, *neither* or an exclusive *or*."""
    nouns = d.chance(0.3)
    p, q = (kind(d, adjective=0) if nouns else quality(d) for _ in range(2))
    one = [indefinite(part.one) if nouns else part.one[3:] for part in (p, q)]
    many = [part.many if nouns else part.many[4:] for part in (p, q)]
    senses: dict[str, Sense] = {
        "both {} and {}": lambda t: both(p(t), q(t)),
        "either {} or {}": lambda t: either(p(t), q(t)),
        "neither {} nor {}": lambda t: both(Not(p(t)), Not(q(t))),
        "not both {} and {}": lambda t: Not(both(p(t), q(t))),
        "either {} or {} but not both": lambda t: Xor(p(t), q(t)),
        "{} but not {}": lambda t: both(p(t), Not(q(t))),
    }
    frame = d.pick(*senses)
    return be(frame.format(*one), senses[frame], frame.format(*many))


def predicate(d: Draw) -> Phrase:
    """Any verb phrase."""
    match d.pick(*"llllllqqqsstcc"):
        case "l":
            return literal(d)
        case "q":
            return quantified(d)
        case "s":
            return _special(d)
        case "t":
            return two_qualities(d)
        case _:
            word = d.pick("and", "and", "or", "but")
            count = 1 if word == "but" else d.pick(1, 1, 2)
            return coordinate(d, [*(simple(d) for _ in range(count)), literal(d)], word)


def restricted(d: Draw, clause: float = 0.25) -> Phrase:
    """A noun phrase, at times with a relative clause."""
    lists = d.pick("roles", "animals things")
    noun = kind(d, lists)
    if not d.chance(clause):
        return noun
    word = d.pick("who", "who", "that") if lists == "roles" else d.pick("that", "that", "which")
    if d.chance(0.15):
        verb, other = d.verb(), d.person()
        text = f"that {other.text} {verb.third}"
        rest = Phrase(text, text, lambda t: atom(verb.base, other.term, t))
    else:
        part = quantified(d) if d.chance(0.2) else literal(d)
        rest = Phrase(f"{word} {part.one}", f"{word} {part.many}", part.sense)
    return Phrase(
        f"{noun.one} {rest.one}", f"{noun.many} {rest.many}", lambda t: both(noun(t), rest(t))
    )
