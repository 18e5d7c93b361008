"""LogicNLI's logical forms, as formulas."""

from typing import Any

from code4logic.logic.formula import (
    Atom,
    Constant,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Variable,
    conjoin,
    disjoin,
)

_CONNECTIVES: dict[str, type[Implies | Iff]] = {"imp": Implies, "equ": Iff}
_QUANTIFIERS: dict[str, type[ForAll | Exists]] = {"all": ForAll, "exist": Exists}


def literal(fact: Any) -> Formula:
    """From `[subject, adjective, sign, …]`."""
    subject, adjective, sign = fact[:3]
    term = Variable("x") if subject in _QUANTIFIERS else Constant(subject.lower())
    atom = Atom(adjective.capitalize(), (term,))
    return atom if sign == "+" else Not(atom)


def rule(form: Any) -> Formula:
    """One quantifier covers the rule if both sides speak of `all`, and else its own side."""
    (left, over_left), (right, over_right) = _side(form["p"]), _side(form["q"])
    join = _CONNECTIVES[form["type"]]
    if over_left == over_right == "all":
        return ForAll("x", join(left, right))
    return join(_closed(left, over_left), _closed(right, over_right))


def _side(side: Any) -> tuple[Formula, str | None]:
    parts = [literal(fact) for fact in side["fact"]]
    over = next((fact[0] for fact in side["fact"] if fact[0] in _QUANTIFIERS), None)
    return (disjoin if side["conj"] == "or" else conjoin)(parts), over


def _closed(body: Formula, over: str | None) -> Formula:
    return body if over is None else _QUANTIFIERS[over]("x", body)
