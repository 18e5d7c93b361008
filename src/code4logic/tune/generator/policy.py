"""A policy's voice: duties, permissions, conditions, exceptions, and the facts of a case."""

from __future__ import annotations

import re

from code4logic.logic.formula import Iff, Implies, Not
from code4logic.tune.generator.draw import Draw
from code4logic.tune.generator.lexicon import Verb, indefinite
from code4logic.tune.generator.meaning import (
    Example,
    Sense,
    X,
    atom,
    both,
    either,
    every,
    fails,
    holds,
)
from code4logic.tune.generator.measures import HANDLING, age, compare, limit, measure
from code4logic.tune.generator.phrases import Phrase, be, coordinate, do, kind, negate

# The singular and the plural wording, the word in the predicate, and whether it is affirmed.
_MODALS = (
    *[("must", "must", "must", True)] * 4,
    *[("may", "may", "may", True)] * 3,
    ("shall", "shall", "must", True),
    ("has to", "have to", "must", True),
    ("is required to", "are required to", "must", True),
    ("is allowed to", "are allowed to", "may", True),
    ("is permitted to", "are permitted to", "may", True),
    ("can", "can", "can", True),
    ("should", "should", "should", True),
    *[("must not", "must not", "may", False)] * 2,
    ("shall not", "shall not", "may", False),
    ("may not", "may not", "may", False),
    ("is not allowed to", "are not allowed to", "may", False),
    ("is forbidden to", "are forbidden to", "may", False),
    ("need not", "need not", "must", False),
    ("does not have to", "do not have to", "must", False),
    ("is not required to", "are not required to", "must", False),
    ("cannot", "cannot", "can", False),
)
_BENEFITS = (
    *("a refund", "a discount", "a pension", "a bonus", "an upgrade", "a scholarship", "a rebate"),
    *("free shipping", "parental leave", "compensation", "priority boarding", "sick pay"),
)


def _bare(words: str) -> str:
    return re.sub(r"\ban? |\+s", "", words)


def _act(d: Draw, personal: bool, modal: str = "") -> tuple[str, Sense]:
    """An infinitive, active for a person and passive for an item, and its sense under `modal`."""
    prefix = f"{modal} " if modal else ""
    if not personal:
        words = f"be {Verb.read(d.pick(*HANDLING)).participle}"
        if d.chance(0.25):
            agent = d.person()
            return f"{words} by {agent.text}", holds(f"{prefix}{words} by", agent.term)
        return words, holds(prefix + words)
    if d.chance(0.2):
        verb = d.pick("enter", "use", "inspect", "open", "access", "operate", "clean", "lock")
        thing = d.pick(d.label(), d.definite("things"))
        return f"{verb} {thing.text}", holds(prefix + verb, thing.term)
    words = d.word("duties").replace(":", " ")
    return words.replace("+", ""), holds(prefix + _bare(words))


def _duty(d: Draw, personal: bool, positive: bool = False) -> Phrase:
    one, many, modal, affirmed = d.pick(*(row for row in _MODALS if row[3] or not positive))
    text, p = _act(d, personal, modal)
    sense = p if affirmed else fails(p)
    if d.chance(0.18) and modal in ("must", "may"):
        more, q = _act(d, personal, modal)
        word = d.pick("and", "or") if affirmed else "or"
        join = either if (modal, word, affirmed) == ("must", "or", True) else both
        r = q if affirmed else fails(q)
        text = f"{text} {word} {more}"
        return Phrase(f"{one} {text}", f"{many} {text}", lambda t: join(sense(t), r(t)))
    return Phrase(f"{one} {text}", f"{many} {text}", sense)


def _state(d: Draw, personal: bool) -> Phrase:
    """A positive condition without a number."""
    if d.chance(0.45):
        word = d.word("standings" if personal else "statuses")
        return be(word, holds(word))
    if personal and d.chance(0.25):
        noun = kind(d, "roles", 0)
        return be(indefinite(noun.one), noun.sense, noun.many)
    if d.chance(0.3):
        words = indefinite(f"{d.word('statuses')} {d.noun('items').one}")
        return Phrase(f"has {words}", f"have {words}", holds(f"have {_bare(words)}"))
    if not personal:
        word = Verb.read(d.pick(*HANDLING)).participle
        return be(word, holds(word))
    text, sense = _act(d, personal)
    return do(Verb.read(text), "", sense)


def _condition(d: Draw, personal: bool) -> Phrase:
    def one(negated: float) -> Phrase:
        if d.chance(0.5):
            return measure(d, personal)
        state = _state(d, personal)
        return negate(d, state) if d.chance(negated) else state

    if d.chance(0.7):
        return one(0.25)
    return coordinate(d, [one(0), one(0.3)], d.pick("and", "and", "or"))


def _outcome(d: Draw, personal: bool, positive: bool = False) -> Phrase:
    if d.chance(0.7):
        return _duty(d, personal, positive)
    if not personal and not positive and d.chance(0.6):
        return limit(d)
    benefit, link = d.pick(*_BENEFITS), d.pick("eligible for", "entitled to", "qualify for")
    sense = holds(f"{link} {_bare(benefit)}")
    phrase = be(f"{link} {benefit}", sense)
    phrase = do(Verb.read(link), benefit, sense) if link == "qualify for" else phrase
    return negate(d, phrase) if not positive and d.chance(0.25) else phrase


def _subject(d: Draw, personal: bool) -> Phrase:
    noun = kind(d, "roles" if personal else "items", 0)
    if d.chance(0.75):
        return noun
    word = d.word("standings" if personal else "statuses")
    return Phrase(
        f"{word} {noun.one}", f"{word} {noun.many}", lambda t: both(atom(word, t), noun(t))
    )


def blanket(d: Draw) -> Example:
    """A rule for a whole kind."""
    personal = d.chance(0.6)
    a, b = _subject(d, personal), kind(d, "roles" if personal else "items", 0)
    any_way, must = _outcome(d, personal), _outcome(d, personal, positive=True)
    text, may = _act(d, personal, "may")
    party = d.pick("tenant", "applicant", "borrower", "supplier", "employee", "buyer")
    duty = _duty(d, personal=True)
    return d.pick(
        *[(f"{a.many} {any_way.many}", every(a(X), any_way(X)))] * 2,
        (f"{indefinite(a.one)} {any_way.one}", every(a(X), any_way(X))),
        (f"{d.pick('every', 'each')} {a.one} {must.one}", every(a(X), must(X))),
        (f"{b.many} and {a.many} {any_way.many}", every(either(b(X), a(X)), any_way(X))),
        (f"all {a.many} except {b.many} {must.many}", every(both(a(X), Not(b(X))), must(X))),
        (f"only {b.many} may {text}", every(may(X), b(X))),
        (f"the {party} {duty.one}", every(atom(party, X), duty(X))),
        (f"no {a.one} {d.pick('may', 'shall')} {text}", every(a(X), Not(may(X)))),
    )


def conditional(d: Draw) -> Example:
    personal = d.chance(0.58)
    a, p, q = _subject(d, personal), _condition(d, personal), _outcome(d, personal)
    it, who = ("they", "who") if personal else ("it", "that")
    when = d.pick("if", "if", "when", "provided that", "as long as")
    text = d.pick(
        *[f"{a.many} {who} {p.many} {q.many}"] * 2,
        f"{d.pick(indefinite(a.one), f'any {a.one}')} {who} {p.one} {q.one}",
        f"if {indefinite(a.one)} {p.one}, {d.pick('', 'then ')}{q.after(it)}",
        f"{indefinite(a.one)} {q.one} {when} {p.after(it)}",
        f"{a.many} {q.many} {when} {p.after('they')}",
    )
    return text, every(both(a(X), p(X)), q(X))


def exception(d: Draw) -> Example:
    personal = d.chance(0.6)
    a, q = _subject(d, personal), _outcome(d, personal, positive=True)
    p, r = d.pick(_state, measure)(d, personal), _outcome(d, personal)
    s, it = _state(d, personal), "they" if personal else "it"
    an_a, iff = indefinite(a.one), d.pick("if and only if", "exactly when")
    return d.pick(
        (f"{a.many} {r.many} unless {p.after('they')}", every(both(a(X), Not(p(X))), r(X))),
        (f"unless {s.after(it)}, {an_a} {r.one}", every(both(a(X), Not(s(X))), r(X))),
        (f"{an_a} {q.one} only if {p.after(it)}", every(both(a(X), q(X)), p(X))),
        (f"{an_a} {q.one} {iff} {p.after(it)}", every(a(X), Iff(q(X), p(X)))),
        (
            f"{a.many} that {p.many} {r.many}, {d.pick('unless', 'except when')} {s.after('they')}",
            every(both(a(X), p(X), Not(s(X))), r(X)),
        ),
    )


def threshold(d: Draw) -> Example:
    """A bound straight after the noun, or on a measure that is the subject."""
    personal, value = d.chance(0.5), d.random.randint(2, 80)
    a, q = _subject(d, personal), _outcome(d, personal)
    if personal:
        p = age(d)
        if p.one.startswith(("is over", "is under", "is aged", "is older", "is younger")):
            return f"{a.many} {p.one[3:]} {q.many}", every(both(a(X), p(X)), q(X))
        return f"anyone who {p.one} {q.one}", every(p(X), q(X))
    name = d.pick("weight", "volume", "mass")
    unit, an_a = "litres" if name == "volume" else "kg", indefinite(a.one)
    words, sense = d.pick(
        (f"over ${value * 25}", compare("amount", ">", value * 25)),
        (f"under ${value * 5}", compare("amount", "<", value * 5)),
        (f"heavier than {value} kg", compare("weight", ">", value)),
        (f"weighing {value} kg or less", compare("weight", "≤", value)),
        (f"costing at least €{value}", compare("cost", "≥", value)),
        (f"whose {name} exceeds {value} {unit}", compare(name, ">", value)),
        (f"whose {name} does not exceed {value} {unit}", compare(name, "≤", value)),
    )
    text = d.pick(f"{a.many} {words} {q.many}", f"{an_a} {words} {q.one}")
    return text, every(both(a(X), sense(X)), q(X))


def case(d: Draw) -> Example:
    """What holds of one person or item."""
    personal = d.chance(0.55)
    who = d.person() if personal else d.label(d.pick("items", "items", "labels"))
    name, t, a = who.text, who.term, _subject(d, personal)
    value, state, q = measure(d, personal, exact=True), _state(d, personal), _outcome(d, personal)
    an_a, years, denied = indefinite(a.one), d.random.randint(19, 79), negate(d, state)
    aged = both(a(t), compare("age", "=", years)(t))
    pairs: list[Example] = [
        *[(f"{name} {value.one}", value(t))] * 3,
        *[(f"{name} {q.one}", q(t))] * 2,
        (f"{name} {state.one}", state(t)),
        (f"{name} {denied.one}", denied(t)),
        (f"{name} is {an_a} and {value.one}", both(a(t), value(t))),
        (f"{name} {value.one} {d.pick('and', 'but')} {denied.one}", both(value(t), denied(t))),
        (f"if {name} {state.one}, {q.after(who.pronoun)}", Implies(state(t), q(t))),
    ]
    if personal:
        pairs.append((f"{name} is {an_a} aged {years}", aged))
    return d.pick(*pairs)


CONSTRUCTIONS = {blanket: 17, conditional: 30, exception: 15, threshold: 10, case: 28}
