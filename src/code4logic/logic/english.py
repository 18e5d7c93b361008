"""A formula read back in plain English, for checking a translation without reading logic."""

from collections.abc import Sequence

from code4logic.logic.formula import (
    And,
    Arithmetic,
    Atom,
    Comparison,
    Constant,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Truth,
    Variable,
    Xor,
    conjoin,
    conjuncts,
)
from code4logic.logic.names import split_words
from code4logic.logic.walk import walk
from code4logic.logic.wordclass import base_form, third_person, word_class

_COMPARISONS = {"=": "is", "≠": "is not", "<": "is less than", "≤": "is at most"} | {
    ">": "is more than",
    "≥": "is at least",
}
_OPERATORS = {"+": "plus", "-": "minus", "*": "times"}
_NEGATED_MODALS = {"must": "need not", "may": "may not", "can": "cannot"} | {
    "should": "is not expected to",
    "might": "could not",
}
_PREPOSITIONS = {"in", "on", "at", "of", "to", "by", "for", "from", "with", "than", "as"} | {
    "near",
    "above",
    "below",
    "under",
    "before",
    "after",
    "between",
    "inside",
    "behind",
}


def to_english(formula: Formula) -> str:
    """One sentence. Brackets show the grouping wherever the words alone would not.

    >>> from code4logic.logic.parser import parse
    >>> to_english(parse("∀x (Whale(x) → Mammal(x))"))
    'Every whale is a mammal.'
    """
    text = _clause(formula)
    return text[0].upper() + text[1:] + "."


def _clause(formula: Formula) -> str:
    match formula:
        case Truth(value):
            return "truth holds" if value else "a contradiction holds"
        case Atom():
            return _atom(formula, True)
        case Not(Atom() as atom):
            return _atom(atom, False)
        case Comparison(operator, left, right):
            return f"{_term(left)} {_COMPARISONS[operator]} {_term(right)}"
        case Not(body):
            return f"it is not true that {_grouped(body)}"
        case And(parts):
            return " and ".join([_grouped(part) for part in parts])
        case Or(parts):
            return " or ".join([_grouped(part) for part in parts])
        case Xor(left, right):
            return f"either {_grouped(left)} or {_grouped(right)}, but not both"
        case Implies(premise, conclusion):
            condition = _clause(premise) if isinstance(premise, And | Or) else _grouped(premise)
            return f"if {condition}, then {_clause(conclusion)}"
        case Iff(left, right):
            return f"{_grouped(left)} if and only if {_grouped(right)}"
        case ForAll(variable, body):
            return _without_variable(formula) or f"for every {variable}, {_clause(body)}"
        case Exists(variable, body):
            return (
                _without_variable(formula) or f"there is some {variable} such that {_clause(body)}"
            )


def _grouped(formula: Formula) -> str:
    text = _clause(formula)
    match formula:
        case Atom() | Not(Atom()) | Comparison() | Truth():
            return text
    return f"({text})"


def _without_variable(formula: ForAll | Exists) -> str | None:
    """`Every whale that is young is playful`, where the variable is only ever the subject."""
    subject = Variable(formula.variable)
    if isinstance(formula, Exists):
        determiner, conditions, said = "some", conjuncts(formula.body)[:1], None
        if isinstance(formula.body, And):
            said = conjoin(formula.body.parts[1:])
    elif isinstance(formula.body, Implies):
        determiner, conditions = "every", conjuncts(formula.body.premise)
        said = formula.body.conclusion
    else:
        determiner, conditions, said = "every", (), formula.body
    if said is None:
        conditions, said = (), formula.body
    noun = "thing"
    for i, condition in enumerate(conditions):
        if isinstance(condition, Atom) and condition.arguments == (subject,):
            phrase = _predicate(condition, True).split(" ", 2)
            if phrase[:2] in (["is", "a"], ["is", "an"]):
                noun, conditions = f" {phrase[2]}", conditions[:i] + conditions[i + 1 :]
                break
    relative = _about(subject, conjoin(conditions)) if conditions else ""
    main = _about(subject, said)
    if main is None or relative is None:
        return None
    if determiner == "every" and isinstance(said, Not):  # "every … is not" has two readings
        determiner, main = "no", _about(subject, said.body)
    return f"{determiner}{noun}{relative and ' that ' + relative} {main}"


def _about(subject: Variable, formula: Formula) -> str | None:
    """The verb phrase of a list of literals that all have this subject."""
    phrases = []
    for part in formula.parts if isinstance(formula, And | Or) else (formula,):
        atom = part.body if isinstance(part, Not) else part
        if not isinstance(atom, Atom) or atom.arguments[:1] != (subject,):
            return None
        if any(node == subject for other in atom.arguments[1:] for node in walk(other)):
            return None
        phrases.append(_predicate(atom, atom is part))
    return (" or " if isinstance(formula, Or) else " and ").join(phrases)


def _atom(atom: Atom, holds: bool) -> str:
    if not atom.arguments:
        return f"“{' '.join(_words(atom.name))}” is {'true' if holds else 'false'}"
    return f"{_term(atom.arguments[0])} {_predicate(atom, holds)}"


def _predicate(atom: Atom, holds: bool) -> str:
    words, objects = _words(atom.name), atom.arguments[1:]
    copula = len(words) > 1 and words[0] in ("is", "are")
    words = words[copula:]
    first, be = base_form(words[0]), "is" if holds else "is not"
    if len(atom.name) == 1:
        head = [be, f"{atom.name}-related to" if objects else atom.name]
    elif first in _NEGATED_MODALS and len(words) > 1:
        head = [first if holds else _NEGATED_MODALS[first], *words[1:]]
    elif not copula and (word_class(first) == "verb" or _is_transitive(words, objects)):
        inflected = word_class(first) != "verb" and first.endswith("s")
        said = first if inflected else third_person(first)
        head = [said if holds else f"does not {first}", *words[1:]]
    elif _is_noun_phrase(words):
        head = [be, "an" if words[0][0] in "aeio" else "a", *words]
    else:
        head = [be, *words]
    if len(objects) == 2 and len(head) > 1 and head[-1] in _PREPOSITIONS:
        return " ".join([*head[:-1], _term(objects[0]), head[-1], _term(objects[1])])
    return " ".join([*head, _listed(objects)]).strip()


def _is_transitive(words: list[str], objects: Sequence[Term]) -> bool:
    return bool(objects) and words[-1] not in _PREPOSITIONS and not words[0].endswith("ed")


def _is_noun_phrase(words: list[str]) -> bool:
    if words[0] in _PREPOSITIONS or words[0].endswith(("ed", "ing")) or "than" in words:
        return False
    head = next((words[i - 1] for i, word in enumerate(words) if word in _PREPOSITIONS), words[-1])
    return word_class(head) != "adjective"


def _words(name: str) -> list[str]:
    return [word if word.isupper() else word.lower() for word in split_words(name)] or [name]


def _listed(terms: Sequence[Term]) -> str:
    return " and ".join([_term(term) for term in terms])


def _term(term: Term) -> str:
    match term:
        case Variable(name):
            return name
        case Constant(name):
            return " ".join(word[0].upper() + word[1:] for word in _words(name))
        case Function(name, arguments):
            return f"the {' '.join(_words(name))} of {_listed(arguments)}"
        case Arithmetic(operator, left, right):
            return f"({_term(left)} {_OPERATORS[operator]} {_term(right)})"
    return str(term)
