"""Random policies about two related individuals, with ∃ in conditions and a recursive outcome.

A condition is a list of literals about x, and perhaps one of the form "x trusts some y who …".
"""

from functools import cache
from itertools import product

from tests.support.policies.meaning import both, either

NAMES = ("ann", "bo")
ONLY_NAMED = "∀x ∀y (Trusts(x, y) → (x = ann ∨ x = bo) ∧ (y = ann ∨ y = bo))"


def draw_rules(chance):
    """Each is whether it grants, its literals, and the place of a rule that it overrides."""

    def plain():
        return chance.random() < 0.7, chance.choice(("Crew", "Banned"))

    def some(recursive):
        about = [(True, "Board")] * recursive + [plain()] * (not recursive or chance.random() < 0.3)
        return recursive or chance.random() < 0.7, (chance.random() < 0.7, tuple(about))

    rules = [(True, [plain()], None), (True, [some(True), *[plain()] * chance.randint(0, 1)], None)]
    for _ in range(chance.randint(0, 2)):
        literals = chance.choice(([plain()], [some(False)], [plain(), some(False)]))
        rules.append((chance.random() < 0.3, literals, chance.choice((None, *range(len(rules))))))
    return rules


def text_of(rules):
    def literal(positive, what, who="x"):
        if isinstance(what, str):
            return f"{'¬' * (not positive)}{what}({who})"
        link = "Trusts(x, y)" if what[0] else "Trusts(y, x)"
        about = " ∧ ".join(literal(*each, "y") for each in what[1])
        return f"{'¬' * (not positive)}∃y ({link} ∧ {about})"

    lines = ["code4logic theory 2", "outcome: Board", ""]
    for place, (grants, literals, lower) in enumerate(rules):
        given = " ∧ ".join(literal(*each) for each in literals)
        lines += [f"rule {place + 1}:", f"  formula: ∀x ({given} → {literal(grants, 'Board')})"]
        lines += [] if lower is None else [f"  overrides: {lower + 1}"]
    return "\n".join(lines)


def facts(size):
    people = range(size)
    unary = [(name, who) for name in ("Crew", "Banned") for who in people]
    return unary + [("Trusts", *pair) for pair in product(people, repeat=2)]


def draw_case(chance):
    """Facts about the two, and whether the case says that nobody else is related to anyone."""
    share = chance.choice((0.6, 0.9, 1))
    said = {fact: chance.random() < 0.5 for fact in facts(2) if chance.random() < share}
    return said, chance.random() < 0.6


def case_text(said, alone):
    lines = [
        f"{'¬' * (not truth)}{name}({', '.join(NAMES[who] for who in people)})"
        for (name, *people), truth in said.items()
    ]
    return "\n".join(lines + [ONLY_NAMED] * alone)


@cache
def _columns(count):
    """For each of so many facts, the worlds in which it holds."""
    if not count:
        return []
    half = 1 << count - 1
    return [*(each | each << half for each in _columns(count - 1)), (1 << half) - 1]


def answer(rules, said, size):
    """Whether ann may board, over all worlds of so many individuals."""
    unknown = [fact for fact in facts(size) if fact not in said]
    everything = (1 << (1 << len(unknown))) - 1
    sets = dict(zip(unknown, _columns(len(unknown)), strict=True))
    sets |= {fact: everything * truth for fact, truth in said.items()}

    def literal(positive, what, x):
        if isinstance(what, str):
            found = sets[what, x]
        else:
            links = (sets[("Trusts", x, y) if what[0] else ("Trusts", y, x)] for y in range(size))
            found = either(all_of(what[1], y) & link for y, link in enumerate(links))
        return found if positive else everything ^ found

    def all_of(literals, x):
        return both((literal(*each, x) for each in literals), everything)

    def fired(granting, x):
        met = [all_of(literals, x) for _, literals, _ in rules]
        beaten = [0] * len(rules)
        for place, (_, _, lower) in reversed(list(enumerate(rules))):
            if lower is not None:
                beaten[lower] |= met[place] | beaten[place]
        return either(met[i] & ~beaten[i] for i, rule in enumerate(rules) if rule[0] == granting)

    sets |= {("Board", x): 0 for x in range(size)}
    for _ in range(size):
        sets |= {("Board", x): fired(True, x) & ~fired(False, x) for x in range(size)}
    return {0: "no", everything: "yes"}.get(sets["Board", 0], "depends")
