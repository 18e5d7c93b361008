"""Single changes to a random policy, and rewordings that change nothing."""

from dataclasses import replace

from tests.support.policies.drawing import CABINS, FEES, is_sound

STRICT = {"<": "≤", "≤": "<", ">": "≥", "≥": ">"}
TURNED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "≠", "≠": "="}
SAME = {">": ("≥", 1), "≥": (">", -1), "<": ("≤", -1), "≤": ("<", 1)}
DUAL = {"and": "or", "or": "and"}


def mutants(theory):
    """Each single change, with its kind. Some of them leave the meaning as it was."""
    found = [(kind, theory.with_rule(new)) for rule in theory.rules for kind, new in _of_rule(rule)]
    for rule in theory.rules:
        for other in theory.rules:
            if other.name in rule.overrides:
                left = tuple(name for name in rule.overrides if name != other.name)
                without = theory.with_rule(replace(rule, overrides=left))
                turned = replace(other, overrides=(*other.overrides, rule.name))
                found.append(("override removed", without))
                found += [("override reversed", without.with_rule(turned))] * bool(other.head)
            elif other is not rule and rule.head and other.head == rule.head:
                added = replace(rule, overrides=(*rule.overrides, other.name))
                found.append(("override added", theory.with_rule(added)))
    return found


def _of_rule(rule):
    for kind, (joint, *parts) in _of_condition(("and", *rule.conditions), whole=False):
        yield kind, replace(rule, conditions=tuple(parts) if joint == "and" else (("or", *parts),))
    if rule.role == "requirement":
        yield from ((kind, replace(rule, then=new)) for kind, new in _of_condition(rule.then))
    elif rule.role == "value":
        yield from (("value changed", replace(rule, then=n)) for n in FEES if n != rule.then)
    elif rule.role == "grant":
        yield "¬ added", replace(rule, role="block")
    elif rule.role == "block":
        yield "¬ dropped", replace(rule, role="grant")


def _of_condition(condition, whole=True):
    kind, *parts = condition
    if whole:
        yield ("¬ dropped", parts[0]) if kind == "not" else ("¬ added", ("not", condition))
    if kind == "compare":
        name, sign, bound = parts
        if name == "age":
            for step, how in ((1, "by 1"), (-1, "by 1"), (3, "by more"), (-3, "by more")):
                yield f"bound moved {how}", (kind, name, sign, bound + step)
        else:
            others = (value for value in (FEES if name == "fee" else CABINS) if value != bound)
            yield from (("value changed", (kind, name, sign, value)) for value in others)
        if sign in STRICT:
            yield "bound made strict or not", (kind, name, STRICT[sign], bound)
        yield "bound turned round", (kind, name, TURNED[sign], bound)
    elif kind != "holds":
        if len(parts) > 1:
            yield "∧ and ∨ swapped", (DUAL[kind], *parts)
        for place, part in enumerate(parts):
            for how, new in _of_condition(part, whole=kind != "not" or part[0] == "not"):
                yield how, (kind, *parts[:place], new, *parts[place + 1 :])


def changed(chance, theory):
    found = mutants(theory)
    chance.shuffle(found)
    return next(mutant for _, mutant in found if is_sound(mutant))


def reworded(chance, theory):
    """With other variables, conjuncts and rules in another order, and perhaps a rule split."""
    # Rules that conclude different things are matched by their variables' names.
    linked = ((a, b) for a in theory.rules for b in (*theory.above(a), *theory.exemptions(a)))
    variables = "xyz" if all(a.head == b.head is not None for a, b in linked) else "y"
    rules = []
    for rule in theory.rules:
        conditions = [_said_otherwise(chance, part) for part in rule.conditions]
        chance.shuffle(conditions)
        rules.append(
            replace(
                rule,
                conditions=tuple(conditions),
                then=_said_otherwise(chance, rule.then)
                if rule.role == "requirement"
                else rule.then,
                otherwise=tuple(other.name for other in theory.group(rule)) or None,
                variable=chance.choice(variables),
            )
        )
    rules = _split(chance.choice(rules), rules)
    chance.shuffle(rules)
    return replace(theory, rules=tuple(rules))


def _split(rule, rules):
    """Into one rule where a fact holds, and one where it does not."""
    twin, fact = len(rules) + 1, ("holds", "Adult")
    if any(other.role == "exemption" and other.then == rule.name for other in rules):
        return rules
    if rule.overrides and any(rule.name in other.overrides for other in rules):
        return rules

    def with_twin(names):
        return (*names, twin) if names and rule.name in names else names

    return [
        replace(rule, conditions=(*rule.conditions, fact)),
        replace(rule, name=twin, conditions=(*rule.conditions, ("not", fact))),
        *(
            replace(
                other, overrides=with_twin(other.overrides), otherwise=with_twin(other.otherwise)
            )
            for other in rules
            if other is not rule
        ),
    ]


def _said_otherwise(chance, condition):
    kind, *parts = condition
    if kind == "compare" and parts[1] in SAME:
        sign, step = SAME[parts[1]]
        return chance.choice((condition, (kind, parts[0], sign, parts[2] + step)))
    if kind in ("holds", "compare"):
        return condition
    parts = [_said_otherwise(chance, part) for part in reversed(parts)]
    if kind in DUAL and chance.random() < 0.5:
        return ("not", (DUAL[kind], *(("not", part) for part in parts)))
    return (kind, *parts)
