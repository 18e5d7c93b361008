"""Facts and rules about a small world of named things, plain or chatty."""

from __future__ import annotations

from code4logic.english.words import series
from code4logic.logic.formula import Formula, Implies, Not
from code4logic.tune.generator.draw import Draw, Entity
from code4logic.tune.generator.lexicon import indefinite
from code4logic.tune.generator.meaning import Example, X, atom, both, every, holds, some
from code4logic.tune.generator.phrases import Phrase, be, do, negate, quality


class _SmallWorld:
    """Few things and verbs, so that they recur within a sentence."""

    def __init__(self, d: Draw) -> None:
        self.d = d
        self.relational = d.chance(0.65)
        self.things = [self._thing() for _ in range(3 if self.relational else 1)]
        self.verbs = [d.verb("transitives"), d.verb("transitives"), d.verb()]

    def _thing(self) -> Entity:
        if self.relational and self.d.chance(0.9):
            return self.d.definite(self.d.pick("animals", "animals things"))
        return self.d.first_name()

    def says(self, negated: float = 0.2) -> Phrase:
        d, phrase = self.d, quality(self.d)
        if self.relational and d.chance(0.68):
            verb, other = d.pick(*self.verbs), d.pick(*self.things)
            phrase = do(verb, other.text, holds(verb.base, other.term))
        return negate(d, phrase) if d.chance(negated) else phrase

    def clause(self, negated: float = 0.2) -> Example:
        who, does = self.d.pick(*self.things), self.says(negated)
        return f"{who.text} {does.one}", does(who.term)


def fact(d: Draw) -> Example:
    return _SmallWorld(d).clause(0.4)


def ground_rule(d: Draw) -> Example:
    world = _SmallWorld(d)
    conditions = [world.clause() for _ in range(d.pick(1, 2))]
    text, result = world.clause()
    words = " and ".join(words for words, _ in conditions)
    return f"if {words}{d.pick('', '', ',')} then {text}", Implies(
        both(*(formula for _, formula in conditions)), result
    )


def open_rule(d: Draw) -> Example:
    """A rule about *someone* or *something*, which may also speak of named things."""
    world = _SmallWorld(d)
    subject, pronoun = d.pick(("someone", "they"), ("something", "it"))
    first, then = world.says(0.12), f"{d.pick('', '', '', ',')} then"
    text, bound = f"if {subject} {first.one}", first(X)
    ground: Formula | None = None
    if d.chance(0.62):
        second = world.says(0.3)
        if world.relational and d.chance(0.35):
            words, ground = world.clause()
        elif first.one.count(" ") == 1 and first.one[:3] == second.one[:3] == "is ":
            words, bound = second.one[3:], both(bound, second(X))
        else:
            words, bound = second.after(pronoun), both(bound, second(X))
        text += f" and {words}"
    if world.relational and d.chance(0.35):
        words, result = world.clause()
        return f"{text}{then} {words}", Implies(both(some(None, bound), ground), result)
    last = world.says()
    return f"{text}{then} {last.after(pronoun)}", every(both(bound, ground), last(X))


def adjective_rule(d: Draw) -> Example:
    words, last = [d.adjective() for _ in range(d.pick(1, 2, 2, 2, 3))], d.adjective()
    all_of, no = d.pick(("all ", ""), ("all ", ""), ("", ""), ("", ""), ("", "not "))
    text = f"{all_of}{', '.join(words)} {d.pick('people', 'things')} are {no}{last}"
    result = Not(atom(last, X)) if no else atom(last, X)
    return text, every(both(*(atom(word, X) for word in words)), result)


def _hedged(d: Draw, count: int) -> Phrase:
    """Adjectives among words that add nothing to the logic."""
    words = [d.adjective() for _ in range(count)]
    frames = ["{}"] * 8 + ["very {}", "quite {}", "rather {}", "a bit {}", "really {}"]
    frames += ["fairly {}", "somewhat {}", "on the {} side", "{} by nature", "pretty {}"]
    text = series([d.pick(*frames).format(word) for word in words], comma=d.pick("", ","))
    return be(text, lambda t: both(*(atom(word, t) for word in words)))


def chatty_fact(d: Draw) -> Example:
    who, p, q = d.first_name(), _hedged(d, d.pick(1, 2, 3)), _hedged(d, d.pick(1, 1, 2))
    name, he, a, b = who.text, who.pronoun, p.one[3:], q.one[3:]
    text = d.pick(
        f"{name} is {a}, {d.pick('but', 'and', 'yet')} {he} is also {b}",
        f"{d.pick('although', 'even though', 'while')} {name} is {a}, {he} is {b} too",
        f"{name} {d.pick('seems', 'looks', 'is known to be')} {a}, and {he} is {b} as well",
        f"{d.pick('as you know', 'to be honest', 'in fact')}, {name} is {a}, besides being {b}",
        f"{name} is a person who is {a}, and is {b} at the same time",
        f"{name}, who is {a}, happens to be {b}",
        f"{name} feels {a} because {he} is {b}",
        f"for someone so {(word := d.adjective())}, {name} is {a}",
    )
    if text.startswith("for someone"):
        return text, both(atom(word, who.term), p(who.term))
    return text, both(p(who.term), q(who.term))


def chatty_rule(d: Draw) -> Example:
    word, p, q = d.adjective(), _hedged(d, d.pick(1, 2, 2)), _hedged(d, 1)
    a, b = p.one[3:], q.one[3:]
    will = d.pick("will be", "will also be", "will certainly be", "will turn out to be")
    one = d.pick(will, "is bound to be", "is usually", "tends to be", "is going to be", "is often")
    many = d.pick(will, "are always", "tend to be", "are usually", "are sure to be", "are also")
    end = d.pick("", "", "", " as well", " too", ", of course")
    text, has_word = d.pick(
        (f"{indefinite(word)} person who is {a} {one} {b}", True),
        (f"{word} {d.pick('people', 'folks')} that are {a} {many} {b}", True),
        (f"{d.pick('if', 'when')} {indefinite(word)} person is {a}, they {many} {b}", True),
        (f"{d.pick('anyone', 'someone', 'any individual')} who's {a} {one} {b}", False),
        (f"people who are {a} {many} {b}", False),
        (f"if you meet someone who is {a}, you'll find that they are {b}", False),
    )
    return text + end, every(both(atom(word, X) if has_word else None, p(X)), q(X))


CONSTRUCTIONS = {
    fact: 17,
    ground_rule: 11,
    open_rule: 40,
    adjective_rule: 12,
    chatty_fact: 9,
    chatty_rule: 11,
}
