"""Random policies about one individual, as plain data and as the text of a theory file.

A condition is a tuple: `("holds", name)`, `("compare", name, sign, value)`, `("not", c)`,
`("and", c, …)` or `("or", c, …)`. Nothing here or in `meaning` uses the product's code.
"""

from dataclasses import dataclass, replace

CABINS = ("basic", "economy", "business")
FEES = (5, 10, 20)
LEVELS = ("Member", "Senior", "Board", "fee", "Lounge")
"""What rules conclude. A rule uses only earlier ones, but for a circle of the two outcomes."""
VOCABULARY = """vocabulary:
  age(x): the age of x [whole]
  cabin(x): the cabin that x flies in [basic, economy, business]
  fee(x): the fee that x pays [number]
"""


@dataclass(frozen=True)
class Rule:
    name: int
    role: str
    """grant, block, requirement, value or exemption."""
    head: str | None
    conditions: tuple
    then: object = None
    """What is required, the value, or the name of the rule that is exempted."""
    overrides: tuple = ()
    otherwise: tuple | None = None
    """The rules that it applies otherwise to. Empty: all earlier ones about its symbol."""
    variable: str = "x"


@dataclass(frozen=True)
class Theory:
    rules: tuple
    marked: tuple = ()

    def with_rule(self, rule):
        return replace(self, rules=tuple(rule if r.name == rule.name else r for r in self.rules))

    def group(self, rule):
        """The rules that this one applies otherwise to."""
        if rule.otherwise == ():
            return [r for r in self.rules[: self.rules.index(rule)] if r.head == rule.head]
        return [r for r in self.rules if r.name in (rule.otherwise or ())]

    def above(self, rule):
        found = [r for r in self.rules if rule.name in r.overrides]
        for lower in found:
            found += [r for r in self.rules if lower.name in r.overrides and r not in found]
        return found

    def exemptions(self, rule):
        return [r for r in self.rules if r.role == "exemption" and r.then == rule.name]

    def own(self, rule):
        """Its conditions, with those that exemptions and "otherwise" add."""
        rivals = [r for one in self.group(rule) for r in (one, *self.above(one))]
        unless = [*map(self.applies, self.exemptions(rule)), *map(self.own, rivals)]
        return ("and", *rule.conditions, *(("not", each) for each in unless))

    def applies(self, rule):
        return ("and", self.own(rule), *(("not", self.own(r)) for r in self.above(rule)))

    def fires(self, rule):
        """A requirement fires where it is not met."""
        unmet = [("not", rule.then)] if rule.role == "requirement" else []
        return ("and", self.applies(rule), *unmet)

    @property
    def concluded(self):
        return [name for name in LEVELS if any(rule.head == name for rule in self.rules)]

    @property
    def leaves(self):
        """Of all conditions, and one for each conclusion."""
        parts = [part for rule in self.rules for part in conditions_of(rule)]
        parts += [("holds", r.head) for r in self.rules if r.head and r.role != "value"]
        parts += [("compare", r.head, "=", r.then) for r in self.rules if r.role == "value"]
        return [leaf for part in parts for leaf, _ in leaves(part)]

    @property
    def outcomes(self):
        used = {
            leaf[1]
            for rule in self.rules
            if rule.head
            for leaf, _ in leaves(self.fires(rule))
            if leaf[1] != rule.head
        }
        return list(self.marked) or [name for name in self.concluded if name not in used]


def conditions_of(rule):
    return (*rule.conditions, *[rule.then] * (rule.role == "requirement"))


def leaves(condition, positive=True):
    kind, *parts = condition
    if kind in ("holds", "compare"):
        return [(condition, positive)]
    return [found for part in parts for found in leaves(part, positive != (kind == "not"))]


def is_sound(theory):
    """No links run in a circle, and no symbol rests on itself other than through grants."""
    waits = {
        rule.name: {other.name for one in theory.group(rule) for other in (one, *theory.above(one))}
        | {other.name for other in (*theory.above(rule), *theory.exemptions(rule))}
        for rule in theory.rules
    }
    if any(name in _reached(waits, name) for name in waits):
        return False
    uses = [
        (rule.head, leaf[1], positive and rule.role == "grant")
        for rule in theory.rules
        if rule.head
        for leaf, positive in leaves(theory.fires(rule))
    ]
    needs = {head: {used for own, used, _ in uses if own == head} for head, _, _ in uses}
    circular = [(head, used, good) for head, used, good in uses if head in _reached(needs, used)]
    return all(good and head != used for head, used, good in circular)


def _reached(edges, start):
    found = list(edges.get(start, ()))
    for each in found:
        found += [other for other in edges.get(each, ()) if other not in found]
    return found


def written(condition, who):
    match condition:
        case ("holds", name):
            return f"{name}({who})"
        case ("compare", name, sign, value):
            return f"{name}({who}) {sign} {value}"
        case ("not", part):
            return f"¬({written(part, who)})"
    sign = " ∧ " if condition[0] == "and" else " ∨ "
    return f"({sign.join(written(part, who) for part in condition[1:])})"


def text_of(theory):
    lines = ["code4logic theory 2"]
    lines += [f"outcome: {', '.join(theory.marked)}"] * bool(theory.marked)
    lines += ["", VOCABULARY]
    for rule in theory.rules:
        x = rule.variable
        given, head = [written(part, x) for part in rule.conditions], f"{rule.head}({x})"
        then = {"block": f"¬{head}", "value": f"{head} = {rule.then}"}.get(rule.role, head)
        notes = [f"role: {'block' if rule.role == 'block' else 'grant'}"]
        if rule.role == "requirement":
            given, then = [head, *given], written(rule.then, x)
            notes = [f"role: requirement for {rule.head}"]
        body = f"{' ∧ '.join(given)} → {then}" if given else then
        if rule.role == "exemption":
            body, notes = " ∧ ".join(given), [f"exempts: {rule.then}"]
        for key, names in (("overrides", rule.overrides or None), ("otherwise", rule.otherwise)):
            if names is not None:
                notes.append(f"{key}: {', '.join(map(str, names))}" if names else key)
        lines += [f"rule {rule.name}:", f"  formula: ∀{x} ({body})", *(f"  {n}" for n in notes), ""]
    return "\n".join(lines)


def draw_leaf(chance, name):
    if name == "age":
        return ("compare", name, chance.choice("<≤>≥<≤>≥=≠"), chance.choice((16, 17, 19)))
    if name in ("cabin", "fee"):
        return (
            "compare",
            name,
            chance.choice("==≠"),
            chance.choice(FEES if name == "fee" else CABINS),
        )
    return ("holds", name)


def draw_condition(chance, names, depth=0):
    roll = chance.random()
    if roll < 0.2 and depth < 2:
        parts = (draw_condition(chance, names, depth + 1) for _ in range(2))
        return (chance.choice(("or", "or", "and")), *parts)
    if roll > 0.8 and depth < 2:
        return ("not", draw_condition(chance, names, depth + 1))
    return draw_leaf(chance, chance.choice(names))


def draw_theory(chance):
    """Three to eight rules, with at least one override."""
    while True:
        theory = _attempt(chance)
        if any(rule.overrides for rule in theory.rules) and is_sound(theory):
            return theory


def _attempt(chance):
    base = [
        "Adult",
        "Banned",
        "Crew",
        *chance.choice(([], ["age"] * 2, ["cabin"], ["age", "cabin"])),
    ]
    heads = ["Board", *chance.sample(["Member", "Senior", "fee", "Lounge"], chance.randint(0, 2))]
    rules = []
    for name in range(1, chance.randint(3, 8) + 1):
        head = chance.choice(heads)
        names = base + [other for other in heads if LEVELS.index(other) < LEVELS.index(head)] * 2
        role = (
            "value"
            if head == "fee"
            else chance.choice(["grant"] * 4 + ["block"] * 2 + ["requirement"])
        )
        if (head, role) == ("Board", "grant") and "Lounge" in heads:
            names = [*names, "Lounge"]
        then = {"value": chance.choice(FEES), "requirement": draw_condition(chance, names)}.get(
            role
        )
        count = chance.choice((1, 1, 2, 2, 3)) - (role == "requirement")
        rule = Rule(
            name, role, head, tuple(draw_condition(chance, names) for _ in range(count)), then
        )
        kin = [other.name for other in rules if other.head == head]
        roll = chance.random()
        if rules and roll < 0.12:
            exempt = (draw_condition(chance, base),)
            rule = Rule(name, "exemption", None, exempt, chance.choice(rules).name)
        elif kin and roll < 0.3 and role != "requirement":
            group = chance.choice(((), (chance.choice(kin),)))
            rule = replace(
                rule, conditions=rule.conditions[: chance.randint(0, 1)], otherwise=group
            )
        elif rules and roll < 0.8:
            lower = kin if kin and chance.random() < 0.9 else [other.name for other in rules]
            rule = replace(
                rule, overrides=tuple(sorted(set(chance.choices(lower, k=chance.randint(1, 2)))))
            )
        rules.append(rule)
    stated = [name for name in ("Board", "fee", "Lounge") if any(r.head == name for r in rules)]
    marked = chance.choice((stated, stated, stated[:1], []))
    return Theory(tuple(rules), tuple(marked))


def draw_case(chance, theory):
    """Some facts, now and then a compound one, or a second one about the same symbol."""
    names = list(dict.fromkeys(leaf[1] for leaf in theory.leaves))
    share, case = chance.choice((0.2, 0.5, 0.9)), []
    for name in names:
        if chance.random() < (share / 4 if name in LEVELS else share):
            leaf = draw_leaf(chance, name)
            if name == "age" and chance.random() < 0.6:
                leaf = ("compare", name, "=", chance.randint(15, 20))
            case.append(("not", leaf) if leaf[0] == "holds" and chance.random() < 0.5 else leaf)
    if chance.random() < 0.25:
        case.append(draw_condition(chance, names))
    return case
