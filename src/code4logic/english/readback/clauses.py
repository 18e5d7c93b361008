"""A formula read back in plain English, for checking a translation without reading logic."""

from collections.abc import Sequence
from itertools import groupby

from code4logic.english.readback.phrases import (
    comparison_phrase,
    measure_phrase,
    noun_of,
    term_phrase,
    verb_phrase,
    words_of,
)
from code4logic.logic.formula import (
    And,
    Atom,
    Comparison,
    Exists,
    ForAll,
    Formula,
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
from code4logic.logic.walk import children, walk


def to_english(formula: Formula) -> str:
    """A sentence for each thing that is said. Brackets group wherever words alone would not.

    >>> from code4logic.logic.syntax.parser import parse
    >>> to_english(parse("∀x (Whale(x) → Mammal(x))"))
    'Every whale is a mammal.'
    """
    sentences = []
    for run in _runs(conjuncts(formula)):
        text = _clause(conjoin(run))
        at = len(text) - len(text.lstrip("("))
        sentences.append(text[:at] + text[at].upper() + text[at + 1 :] + ".")
    return " ".join(sentences)


def _runs(parts: Sequence[Formula]) -> list[list[Formula]]:
    """Neighbouring literals that have one subject, to be said together."""
    return [
        list(run)
        for _, run in groupby(
            parts, lambda part: (_is_literal(part) and _subject(part)) or object()
        )
    ]


def _is_literal(formula: Formula) -> bool:
    return isinstance(formula.body if isinstance(formula, Not) else formula, Atom) or isinstance(
        formula, Comparison | Truth
    )


def _has_negation(formula: Formula) -> bool:
    return any(isinstance(node, Not) for node in walk(formula))


def _subject(formula: Formula) -> Term | None:
    """The one thing that all of a formula is about, if a verb phrase can say it."""
    match formula:
        case Atom(_, (subject, *_)) | Not(Atom(_, (subject, *_))):
            return subject
        case Comparison():
            return (measure_phrase(formula) or (formula.left,))[0]
        case And(parts) | Or(parts) | Not(Or(parts)):
            subjects = set(map(_subject, parts))
            return subjects.pop() if len(subjects) == 1 else None
        case Xor(left, right) if _is_literal(left) and _is_literal(right):
            return _subject(Or((left, right)))
    return None


def _said(formula: Formula) -> str:
    """The verb phrase of a formula that has a subject."""
    match formula:
        case Atom():
            return verb_phrase(formula, True)
        case Not(Atom() as atom):
            return verb_phrase(atom, False)
        case Comparison():
            measure = measure_phrase(formula)
            return measure[1] if measure else comparison_phrase(formula)
        case Xor(left, right):
            return f"either {_said(left)} or {_said(right)} (but not both)"
    denied = isinstance(formula, Not)
    joined = formula.body if isinstance(formula, Not) else formula
    assert isinstance(joined, And | Or)
    phrases = [f"({_said(p)})" if not _is_literal(p) else _said(p) for p in joined.parts]
    if denied:
        return "neither " + " nor ".join(phrases)
    word = "and" if isinstance(joined, And) else "or"
    if all(
        p.startswith("is ") and not p.startswith("is not ") and p.count(" ") < 3 for p in phrases
    ):
        phrases[1:] = [phrase.removeprefix("is ") for phrase in phrases[1:]]
    return f"{', '.join(phrases[:-1])} {word} {phrases[-1]}"


def _clause(formula: Formula) -> str:
    if not isinstance(formula, Comparison) and (subject := _subject(formula)):
        return f"{term_phrase(subject)} {_said(formula)}"
    match formula:
        case Truth(value):
            return "truth holds" if value else "a contradiction holds"
        case Atom(name) | Not(Atom(name)):
            said = " ".join(words_of(name))
            return f"“{said}” is {'true' if isinstance(formula, Atom) else 'false'}"
        case Comparison(_, left, _):
            return f"{term_phrase(left)} {comparison_phrase(formula)}"
        case Not(Exists() as some) if (plain := _plain(some)) and not _has_negation(some):
            return "no" + plain.removeprefix("some")
        case Not(ForAll() as every) if (plain := _plain(every) or "").startswith("every"):
            return f"not {plain}"
        case Not(body):
            return f"it is not true that {_grouped(body)}"
        case And(parts) | Or(parts):
            kind = type(formula)
            runs = [run[0] if len(run) == 1 else kind(tuple(run)) for run in _runs(parts)]
            shown = [_clause(run) if type(run) is kind else _grouped(run) for run in runs]
            comma = "," * (len(runs) < len(parts))
            return f"{comma} {'and' if kind is And else 'or'} ".join(shown)
        case Xor(left, right):
            return f"either {_grouped(left)} or {_grouped(right)}, but not both"
        case Implies(premise, conclusion):
            return f"if {_condition(premise)}, then {_clause(conclusion)}"
        case Iff(left, right):
            return f"{_grouped(left)} if and only if {_grouped(right)}"
        case ForAll():
            return _plain(formula) or _with_pronoun(formula) or _for_every(formula)
        case Exists():
            return _plain(formula) or _there_is(formula)


def _grouped(formula: Formula) -> str:
    return _clause(formula) if _is_literal(formula) else f"({_clause(formula)})"


def _condition(formula: Formula) -> str:
    """Between “if” and “then”, only a further condition needs brackets."""
    text = _clause(formula)
    return f"({text})" if isinstance(formula, Implies | Iff) or text.startswith("for ") else text


def _take_noun(variable: str, conditions: list[Formula]) -> str | None:
    """Remove the first condition that says what kind of thing the variable is."""
    for i, condition in enumerate(conditions):
        applies = isinstance(condition, Atom) and condition.arguments == (Variable(variable),)
        if applies and isinstance(condition, Atom) and (noun := noun_of(condition)):
            del conditions[i]
            return noun
    return None


def _only_subject(formula: ForAll | Exists, parts: Sequence[Formula]) -> bool:
    """Whether the variable is the subject of these parts and nothing else, so needs no name."""
    variable = Variable(formula.variable)
    if any(_subject(part) != variable for part in parts):
        return False
    literals = (node for node in walk(formula) if isinstance(node, Atom | Comparison))
    return not any(
        node == variable for literal in literals for o in children(literal)[1:] for node in walk(o)
    )


def _plain(formula: ForAll | Exists) -> str | None:
    """`Every whale that is young is playful`."""
    body = formula.body
    conditions, said = [], body
    if isinstance(formula, ForAll) and isinstance(body, Implies):
        conditions, said = list(conjuncts(body.premise)), body.conclusion
    if not _only_subject(formula, [*conditions, said]):
        return None
    noun = _take_noun(formula.variable, conditions)
    determiner = "every" if isinstance(formula, ForAll) else "some"
    if isinstance(formula, Exists) and isinstance(body, And):
        rest = list(body.parts)
        noun, said = _take_noun(formula.variable, rest), conjoin(rest)
    elif isinstance(formula, ForAll):  # "every … is not" has two readings
        if isinstance(said, Not):
            determiner, said = "no", said.body
        if _has_negation(conjuncts(said)[0]):
            return None
    simple = len(conditions) <= 2 and all(map(_is_literal, conditions))
    if not simple and (noun or len(conditions) > 1):
        return None
    relative = f" that {_said(conjoin(conditions))}" if conditions else ""
    return f"{determiner}{f' {noun}' if noun else 'thing'}{relative} {_said(said)}"


def _with_pronoun(formula: ForAll) -> str | None:
    """`For every parcel, if it is long, wide or heavy, then it is oversized`."""
    body = formula.body
    if not isinstance(body, Implies) or not _only_subject(formula, [body.premise, body.conclusion]):
        return None
    conditions, then = list(conjuncts(body.premise)), _said(body.conclusion)
    noun = _take_noun(formula.variable, conditions)
    if noun and conditions:
        return f"for every {noun}, if it {_said(conjoin(conditions))}, then it {then}"
    return f"if anything {_said(body.premise)}, then it {then}"


def _prefix(formula: ForAll | Exists) -> tuple[list[str], Formula]:
    """The variables of a run of like quantifiers, and what follows it."""
    variables, body = [formula.variable], formula.body
    while isinstance(body, type(formula)) and body.variable not in variables:
        variables.append(body.variable)
        body = body.body
    return variables, body


def _named(variables: list[str], conditions: list[Formula]) -> list[str]:
    return [f"{_take_noun(name, conditions) or ''} {name}".lstrip() for name in variables]


def _for_every(formula: ForAll) -> str:
    variables, body = _prefix(formula)
    if isinstance(body, Implies):
        conditions = list(conjuncts(body.premise))
        variables = _named(variables, conditions)
        body = Implies(conjoin(conditions), body.conclusion) if conditions else body.conclusion
    return f"for every {' and every '.join(variables)}, {_clause(body)}"


def _there_is(formula: Exists) -> str:
    variables, body = _prefix(formula)
    parts = list(conjuncts(body))
    things = " and some ".join(_named(variables, parts))
    return f"there is some {things}" + (f" such that {_clause(conjoin(parts))}" if parts else "")
