"""The constructions of a logic textbook: quantifiers, connectives, relations and identity."""

from __future__ import annotations

from code4logic.logic.formula import (
    Comparison,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    Not,
    Xor,
)
from code4logic.tune.generator.draw import Draw
from code4logic.tune.generator.lexicon import Verb, indefinite
from code4logic.tune.generator.meaning import Example, X, Y, Z, atom, both, either, every, some
from code4logic.tune.generator.phrases import (
    coordinate,
    kind,
    literal,
    negate,
    objectless,
    predicate,
    quality,
    quantified,
    restricted,
    simple,
)

_WEATHER = {"is snowing": "snow", "is raining": "rain", "rains": "rain", "hails": "hail"}


def fact(d: Draw) -> Example:
    who, does = d.entity(), predicate(d)
    return f"{who.text} {does.one}", does(who.term)


def general(d: Draw) -> Example:
    """A quantified subject with any verb phrase."""
    noun, does = restricted(d), predicate(d)
    if d.chance(0.35):
        word = d.pick("some", "some", "at least one", "several", "many", "most", "there")
        one, many = f"{noun.one} {does.one}", f"{noun.many} {does.many}"
        text = f"{word} {one if word == 'at least one' else many}"
        if word == "there":
            noun = kind(d)
            text = d.pick(
                f"there {d.pick('is', 'exists')} {indefinite(noun.one)} that {does.one}",
                f"there are {noun.many} that {does.many}",
            )
        return d.pick(text, f"some {one}" if word == "some" else text), some(noun(X), does(X))
    options = [f"{d.pick('every', 'each', 'any')} {noun.one} {does.one}"]
    options += [f"{noun.many} {does.many}"]
    if not does.one.startswith(("is not", "isn't", "does", "can", "never")):
        options += [f"all {noun.many} {does.many}", f"every {noun.one} {does.one}"]
    else:
        options = options[1:]  # "Every A is not B" has two readings.
    return d.pick(*options), every(noun(X), does(X))


def negative(d: Draw) -> Example:
    noun, plain, does = restricted(d), kind(d), simple(d)
    verb, other = d.verb(), kind(d)
    link = some(other(Y), atom(verb.base, X, Y), Y)
    return d.pick(
        (f"no {noun.one} {does.one}", every(noun(X), Not(does(X)))),
        (f"no {noun.many} {does.many}", every(noun(X), Not(does(X)))),
        (f"none of the {plain.many} {does.many}", every(plain(X), Not(does(X)))),
        (f"not all {noun.many} {does.many}", Not(every(noun(X), does(X)))),
        (f"not every {noun.one} {does.one}", Not(every(noun(X), does(X)))),
        (f"only {noun.many} {does.many}", every(does(X), noun(X))),
        (f"only {plain.many} {does.many}", every(does(X), plain(X))),
        (f"no {plain.one} {verb.third} any {other.one}", every(plain(X), Not(link))),
        (f"there is no {plain.one} that {does.one}", Not(some(plain(X), does(X)))),
        d.pick(
            (f"there are no {plain.many}", Not(some(None, plain(X)))),
            (f"there is {indefinite(plain.one)}", some(None, plain(X))),
        ),
    )


def pronominal(d: Draw) -> Example:
    """*Everyone*, *something*, *nobody* and the like as the subject."""
    p, q, r = literal(d), d.pick(simple, simple, quantified)(d), simple(d)
    end, who = d.pick(("one", "who"), ("body", "who"), ("thing", "that"))
    no = "no one" if end == "one" else f"no{end}"
    rule = every(p(X), q(X))
    return d.pick(
        (f"every{end} {r.one}", every(None, r(X))),
        (f"some{end} {q.one}", some(None, q(X))),
        (f"{no} {r.one}", every(None, Not(r(X)))),
        (f"not every{end} {r.one}", Not(every(None, r(X)))),
        (f"{d.pick('every', 'any')}{end} {who} {p.one} {q.one}", rule),
        (d.pick(f"whoever {p.one} {q.one}", f"those who {p.many} {q.many}"), rule),
        (f"{no} {who} {p.one} {r.one}", every(p(X), Not(r(X)))),
        (f"only those who {p.many} {r.many}", every(r(X), p(X))),
    )


def qualified(d: Draw) -> Example:
    """A rule with a condition, an exception or two kinds as its subject."""
    lists, it = d.pick(("animals things", "it"), ("roles", "they"))
    a, b, p, c = kind(d, lists), kind(d, lists, 0), literal(d), objectless(d)
    first = objectless(d)
    head, cond = d.pick(
        (f"{indefinite(a.one)} {c.one}", p.after(it)), (f"{a.many} {c.many}", p.after("they"))
    )
    one, other = d.adjective(), d.adjective()
    but = d.pick("except", "other than", "apart from")
    iff = d.pick("if and only if", "exactly when", "just in case")
    when = d.pick("if", "when", "whenever", "provided that")
    return d.pick(
        (f"{head} {when} {cond}", every(both(a(X), p(X)), c(X))),
        (f"if {indefinite(a.one)} {c.one}, {p.after(it)}", every(both(a(X), c(X)), p(X))),
        (f"{head} only if {cond}", every(both(a(X), c(X)), p(X))),
        (
            f"{a.many} {first.many} unless {c.after('they')}",
            every(both(a(X), Not(c(X))), first(X)),
        ),
        (f"{head} {iff} {cond}", every(a(X), Iff(c(X), p(X)))),
        (f"all {a.many} {but} {b.many} {c.many}", every(both(a(X), Not(b(X))), c(X))),
        (f"{b.many} and {a.many} {p.many}", every(either(b(X), a(X)), p(X))),
        d.pick(
            (f"being {one} is necessary for being {other}", every(atom(other, X), atom(one, X))),
            (f"being {one} is sufficient for being {other}", every(atom(one, X), atom(other, X))),
        ),
        (f"{indefinite(a.one)} that {p.one} {c.one}", every(both(a(X), p(X)), c(X))),
    )


def _clause(d: Draw, positive: bool = False) -> Example:
    does = simple(d) if positive else literal(d)
    if d.chance(0.06):
        words = d.pick(*_WEATHER)
        return f"it {words}", atom(_WEATHER[words])
    if d.chance(0.8):
        who = d.entity()
        return f"{who.text} {does.one}", does(who.term)
    noun, does = kind(d, adjective=0), simple(d)
    return d.pick(
        (f"every {noun.one} {does.one}", every(noun(X), does(X))),
        (f"all {noun.many} {does.many}", every(noun(X), does(X))),
        (f"some {noun.one} {does.one}", some(noun(X), does(X))),
        (f"no {noun.one} {does.one}", every(noun(X), Not(does(X)))),
    )


def compound(d: Draw) -> Example:
    """Whole clauses under connectives."""
    (a, p), (b, q), (c, r) = _clause(d), _clause(d, positive=True), _clause(d)
    denial = d.pick("it is not true that", "it is not the case that", "it is false that")
    options: tuple[Example, ...] = (
        (f"if {a}, {d.pick('then ', '')}{c}", Implies(p, r)),
        (f"{c} {d.pick('if', 'provided that', 'whenever')} {a}", Implies(p, r)),
        (f"{b} only if {a}", Implies(q, p)),
        (d.pick(f"{a} unless {b}", f"unless {b}, {a}"), Implies(Not(q), p)),
        (f"{a} {d.pick('if and only if', 'exactly when')} {b}", Iff(p, q)),
        (f"{d.pick('either ', '')}{a} or {c}", either(p, r)),
        (f"either {a} or {b}, but not both", Xor(p, q)),
        (f"{a}, {d.pick('and', 'but', 'although', 'because', 'while')} {c}", both(p, r)),
        (f"{denial} {b}", Not(q)),
    )
    nested: tuple[Example, ...] = (
        (f"if {a} and {b}, then {c}", Implies(both(p, q), r)),
        (f"if {a} or {b}, then {c}", Implies(either(p, q), r)),
        (f"if {a}, then either {b} or {c}", Implies(p, either(q, r))),
        (f"{denial} if {b}, then {a}", Not(Implies(q, p))),
        (f"{denial} both {b} and {a}", Not(both(q, p))),
        (f"if {b}, then {a}; otherwise, {c}", both(Implies(q, p), Implies(Not(q), r))),
    )
    return d.random.choice(nested if d.chance(0.2) else options)


def named(d: Draw) -> Example:
    """Conjoined subjects, appositions and pronouns for a named person."""
    m, n, does, p, noun = d.person(), d.person(), simple(d), literal(d), kind(d, "roles")
    first = objectless(d)
    a, b, s, t = m.text, n.text, does(m.term), does(n.term)
    return d.pick(
        (f"{d.pick('both ', '')}{a} and {b} {does.many}", both(s, t)),
        (f"neither {a} nor {b} {does.one}", both(Not(s), Not(t))),
        (f"{d.pick('either ', '')}{a} or {b} {does.one}", either(s, t)),
        (f"exactly one of {a} and {b} {does.one}", Xor(s, t)),
        (f"if {a} {first.one}, then {p.after(m.pronoun)}", Implies(first(m.term), p(m.term))),
        (f"{a} {first.one} unless {does.after(m.pronoun)}", Implies(Not(s), first(m.term))),
        (f"{a}, {indefinite(noun.one)}, {p.one}", both(noun(m.term), p(m.term))),
        (f"{a} is {indefinite(noun.one)} who {p.one}", both(noun(m.term), p(m.term))),
    )


def relational(d: Draw) -> Example:
    """Reflexives, donkey sentences, three places, functions and properties of relations."""
    m, n, thing, place = d.person(), d.person(), d.definite("things"), d.place()
    v, w, a, b = d.verb("transitives"), d.verb(), kind(d, "roles", 0), kind(d, "animals things")
    give = Verb.read(d.pick("give/gave", "send/sent", "lend/lent", "show", "sell/sold", "offer"))
    gift = d.pick(f"{n.text} {thing.text}", f"{thing.text} to {n.text}")
    own, does = d.pick("father", "mother", "boss", "wife", "husband"), literal(d)
    oneself = "herself" if m.pronoun == "she" else "himself"
    vxy, wxy, r = atom(v.base, X, Y), atom(w.base, X, Y), d.word("relations")
    an_a, an_b = indefinite(a.one), indefinite(b.one)
    donkey = ForAll("x", every(both(a(X), b(Y), vxy), wxy, Y))
    best = d.pick("tallest", "oldest", "youngest", "fastest", "richest", "best")
    return d.pick(
        (f"{m.text} {w.third} {oneself}", atom(w.base, m.term, m.term)),
        (f"every {b.one} {w.third} itself", every(b(X), atom(w.base, X, X))),
        (f"no {b.one} {w.third} itself", every(b(X), Not(atom(w.base, X, X)))),
        (f"every {a.one} who {v.third} {an_b} {w.third} it", donkey),
        (f"if {an_a} {v.third} {an_b}, they {w.base} it", donkey),
        (f"whoever {v.third} {an_b} {w.third} it", ForAll("x", every(both(b(Y), vxy), wxy, Y))),
        (f"{m.text} {give.past} {gift}", atom(give.base, m.term, thing.term, n.term)),
        (f"{m.text} {w.past} {thing.text}", atom(w.base, m.term, thing.term)),
        (f"{thing.text} was {v.participle} by {m.text}", atom(v.base, m.term, thing.term)),
        (f"{m.text} did not {w.base} {n.text}", Not(atom(w.base, m.term, n.term))),
        (f"{m.text}'s {own} {does.one}", does(Function(own, (m.term,)))),
        (f"{m.text} is the {best} {a.one}", both(atom(best, m.term), a(m.term))),
        (
            f"{m.text} {v.past} {n.text} in {place.text}",
            atom(f"{v.base} in", m.term, n.term, place.term),
        ),
        (
            f"{m.text} and {n.text} {w.base} each other",
            both(atom(w.base, m.term, n.term), atom(w.base, n.term, m.term)),
        ),
        (
            f"if one thing is {r} another, then the second is not {r} the first",
            ForAll("x", every(atom(r, X, Y), Not(atom(r, Y, X)), Y)),
        ),
        (
            f"for all x, y and z, if x is {r} y and y is {r} z, then x is {r} z",
            ForAll("x", ForAll("y", every(both(atom(r, X, Y), atom(r, Y, Z)), atom(r, X, Z), Z))),
        ),
        (
            f"{m.text} {w.third} everyone who {does.one}",
            every(does(X), atom(w.base, m.term, X)),
        ),
        (
            f"there is {an_b} that every {a.one} {w.third}",
            some(b(X), every(a(Y), atom(w.base, Y, X), Y)),
        ),
        (
            f"every {a.one} {w.third} {an_b} that {does.one}",
            every(a(X), some(both(b(Y), does(Y)), wxy, Y)),
        ),
    )


def taxonomy(d: Draw) -> Example:
    """Kinds within kinds. Exercises make them up, so that no knowledge can help."""
    d.coining = 0.75
    a, b, c = (simple(d, "n") if d.chance(0.7) else quality(d) for _ in range(3))
    noun, who = kind(d, adjective=0), d.first_name()
    does = d.pick(a, a, negate(d, a), coordinate(d, [a, b], d.pick("and", "and", "or")))
    first = coordinate(d, [simple(d, "n"), b], d.pick("and", "or"))
    return d.pick(
        *[(f"{noun.many} {does.many}", every(noun(X), does(X)))] * 2,
        (f"{d.pick('each', 'each', 'every')} {noun.one} {does.one}", every(noun(X), does(X))),
        (f"{who.text} {does.one}", does(who.term)),
        (f"everything that {first.one} {c.one}", every(first(X), c(X))),
    )


def counting(d: Draw) -> Example:
    a, b, m, n = kind(d, adjective=0), simple(d), d.person(), d.person()
    first, second = both(a(X), b(X)), both(a(Y), b(Y))
    two = Exists("x", some(both(first, second), Comparison("≠", X, Y), Y))
    at_most: Formula = ForAll("x", every(both(first, second), Comparison("=", X, Y), Y))
    one = some(first, every(second, Comparison("=", Y, X), Y))
    return d.pick(
        (f"at least two {a.many} {b.many}", two),
        (f"at most one {a.one} {b.one}", at_most),
        (f"exactly one {a.one} {b.one}", one),
        (f"only {m.text} {b.one}", every(None, Iff(b(X), Comparison("=", X, m.term)))),
        d.pick(
            (f"{m.text} is {n.text}", Comparison("=", m.term, n.term)),
            (f"{m.text} is not {n.text}", Comparison("≠", m.term, n.term)),
        ),
    )


CONSTRUCTIONS = {
    fact: 11,
    general: 22,
    negative: 12,
    pronominal: 7,
    qualified: 11,
    compound: 14,
    named: 7,
    relational: 12,
    taxonomy: 12,
    counting: 4,
}
