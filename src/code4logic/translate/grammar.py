"""A GBNF grammar of the compact dialect, under which only a closed formula can be written."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from code4logic.english.measures import MEASURES
from code4logic.english.morphology import name_forms
from code4logic.english.sentence import Sentence
from code4logic.logic.formula import (
    Atom,
    Constant,
    Exists,
    ForAll,
    Formula,
    Function,
    Node,
    Variable,
)
from code4logic.logic.walk import Symbol, children, signature, with_children
from code4logic.program.words import is_bare
from code4logic.translate.glossing.offer import Offer
from code4logic.translate.transcript import ALL, ANY, EXCEPTED, ITEMS, Kind

VARIABLES = "xyzwvu"
"""A quantifier binds the first of these that no quantifier around it has bound."""

Part = Literal["silence", "negation", "comparison", "<", "≤", ">", "≥"]

_GLUE = {"must", "may", "can", "should", "might", "be", "by", "have", "of", "than", "to"}
"""Stand in names for what the sentence says in other words: `has to` is `Must`."""
_NEVER_IN_NAMES = {"not", "if", "unless", "neither", "nor", "either", "every", "who", "which"}
_ONLY_IN_TITLES = {"but", "although", "though", "because", "whereas", "then", "whose", "whom"}
_SIGNS = {"=": "==", "≠": "!=", "<": "<", "≤": "<=", ">": ">", "≥": ">="}
_YEAR = re.compile(r"\d{4}")

_SHARED = r"""
number ::= "-"? [0-9]+ ("." [0-9]+)?
"""
_DATE = """ | "'" [0-9]{4} "-" [0-1] [0-9] "-" [0-3] [0-9] "'" """
_ANY_NAMES = r"""
letter ::= [A-Za-z0-9_\u00c0-\u024f]
predicate ::= [A-Z\u00c0-\u024f] letter{0,80}
function ::= [a-z\u00c0-\u024f] letter{0,80}
constant ::= [A-Za-z\u00c0-\u024f] letter{1,80} | [a-t] | "'" [^'\\\n]{1,80} "'"
"""
_PHRASES = r"""
phrase ::= "\"" (said " "){0,12} "x" "'s"? ","? (" " said){0,28} "\""
said ::= [^ "\\\n]+
amount ::= "'" (number "%" | [0-2]? [0-9] ":" [0-5] [0-9]) "'"
"""
_CALLED = """
called{n} ::= phrase ("(" (term{n} | "x" | "y") (", " (term{n} | "x" | "y"))? ")")?
"""
_OPERAND = """
operand{n} ::= term{n} | amount | ("min(" | "max(") sum{n} ", " sum{n} ")" | "(" sum{n} ")"{called}
"""
_LEVEL = """
formula{n} ::= unit{n} ((" and " | " or ") unit{n})*
unit{n} ::= {negation}connective formula{n} ", " formula{n} ")" | group{n} \
| {atoms}
group{n} ::= "(" formula{n} ")"{quantifiers}
terms{n} ::= "(" term{n} (", " term{n})* ")"
sum{n} ::= {operand} (({operators}) {operand})*
term{n} ::= {terms}
"""


@dataclass(frozen=True, slots=True)
class Limits:
    barred: Collection[Part] = ()
    offer: Offer | None = None
    """The only symbols that may be used, each with its own number of arguments."""


@dataclass(frozen=True, slots=True)
class Dialect:
    """What a model that follows documents may also write: phrases, ranges, shares and marks."""

    kind: Kind
    has_earlier: bool

    @property
    def marks(self) -> list[str]:
        lead, alone = self.kind == "lead", self.kind == "item" or not self.has_earlier
        return [ITEMS.name] * lead + [EXCEPTED.name] * (not alone)


def grammar(
    lead: str,
    sentence: Sentence,
    sources: Sequence[Sentence] | None,
    symbols: Sequence[Symbol] = (),
    limits: Limits = Limits(),
    dialect: Dialect | None = None,
) -> str:
    """Replies that are `lead` and a formula for `sentence` within `limits`, or None.

    Its names are `symbols` or made of the words of `sources`, and a date needs a year there.
    Without sources both are free.
    """
    if dialect and dialect.kind == "end":
        return f'root ::= {_literal(lead)} ({_choice([ALL.name, ANY.name])}) "\\n"'
    barred = limits.barred
    if limits.offer and not limits.offer.numeric:
        barred = [*barred, "<", "≤", ">", "≥"]
    names = _ANY_NAMES if sources is None else _names(sources, symbols)
    reply = "formula0" if "silence" in barred else '(formula0 | "None")'
    root = f'root ::= {_literal(lead)} {reply} "\\n"'
    dated = sources is None or any(_YEAR.search(source.text) for source in sources)
    literal = f"literal ::= number{_DATE if dated else ''}\n"
    levels = "".join(_level(n, limits, dialect) for n in range(len(VARIABLES) + 1))
    signs = " | ".join(f'" {text} "' for sign, text in _SIGNS.items() if sign not in barred)
    shared = _SHARED + _PHRASES * bool(dialect) + literal + _connectives(sentence, dialect)
    return root + levels + f"\nsign ::= {signs}" + shared + names


def _level(n: int, limits: Limits, dialect: Dialect | None) -> str:
    """The rules inside `n` quantifiers.

    Without comparisons a predicate needs terms, or the model would begin with a name all the same.
    """
    barred, offer = limits.barred, limits.offer
    compared = "" if "comparison" in barred else f"sum{n} sign sum{n}"
    if compared and dialect:
        compared += f" (sign sum{n})?"
    atoms = [f"predicate terms{n}{'?' * bool(compared)}", compared]
    terms = ["constant", "literal", f"function terms{n}"]
    if offer:
        calls = {w.written: _call(w.written, n) for w in offer.wordings}
        terms = [call for written, call in calls.items() if not isinstance(written, Atom)]
        terms += ["constant"] * (offer.new_names or not terms) + ["literal"] * offer.numeric
        atoms = [call for written, call in calls.items() if isinstance(written, Atom)]
        atoms += [
            compared or f"term{n} sign term{n}" * (not atoms)
            if offer.numeric
            else f"term{n} sign term{n}" * bool(compared or not atoms)
        ]
    bindable = "" if offer and offer.propositional else VARIABLES[n:][:1]
    phrased, added = bool(dialect and not offer), ""
    if dialect:
        atoms += [_choice(dialect.marks), f"called{n}" * phrased]
        added = _OPERAND.format(n=n, called=f" | called{n}" * phrased) + _CALLED.format(n=n)
    return added + _LEVEL.format(
        n=n,
        operand=f"operand{n}" if dialect else f"term{n}",
        operators='" + " | " - " | " * "' + ' | " / "' * bool(dialect),
        negation="" if "negation" in barred else f'"not " denied{n} | ',
        atoms=" | ".join(filter(None, atoms)),
        terms=" | ".join([*terms, *map(_literal, VARIABLES[:n])]),
        quantifiers="".join(
            f' | ("ForAll" | "Exists") "({name}, " formula{n + 1} ")"' for name in bindable
        ),
    )


def _call(written: Atom | Function | Constant, n: int) -> str:
    """A symbol with a term for each of its holes."""
    arguments = (
        f"term{n}" if isinstance(a, Variable) else _literal(str(a)) for a in children(written)
    )
    listed = ' ", " '.join(arguments)
    return f'{_literal(written.name + "(")} {listed} ")"' if listed else _literal(written.name)


def _connectives(sentence: Sentence, dialect: Dialect | None) -> str:
    """Without the two readings that "only if" and "not both" rule out."""
    calls = ["Implies(", "Xor("] + ([] if sentence.one_way else ["Iff("])
    calls += ["Requires("] * bool(dialect)
    denied = "group" if sentence.denies_jointly else "unit"
    rules = [f"denied{n} ::= {denied}{n}\n" for n in range(len(VARIABLES) + 1)]
    return f"connective ::= {_choice(calls)}\n" + "".join(rules)


def _names(sources: Sequence[Sentence], symbols: Sequence[Symbol]) -> str:
    found = [
        w
        for w in (word.text for source in sources for word in source.words)
        if w.lower() not in _NEVER_IN_NAMES and w not in _ONLY_IN_TITLES and f"_{w}".isidentifier()
    ]
    lower = {form for word in found for form in name_forms(word)}
    upper = {form.capitalize() for form in lower | _GLUE} | {w for w in found if w[0].isupper()}
    known = {
        kind: {s.name if is_bare(s.name) else repr(s.name) for s in symbols if s.kind == kind}
        for kind in ("predicate", "function", "constant")
    }
    digits = {word for word in lower if word[0].isdigit()}
    first = lower - digits
    rules = {
        "word": _choice(upper),
        "measure": _choice(measure.capitalize() for measure in MEASURES),
        "first": _choice(first or {"it"}),
        "predicate": _choice(known["predicate"], f"({_choice(upper - digits)}) word*"),
        "function": _choice(
            known["function"], f"(first | {_choice(MEASURES | {'allowed'})}) (word | measure)*"
        ),
        "constant": _choice(
            known["constant"], "first word*", f'"\'" ({_choice(digits, "first")}) word* "\'"'
        ),
    }
    return "".join(f"{name} ::= {rule}\n" for name, rule in rules.items())


def _choice(texts: Iterable[str], *rules: str) -> str:
    return " | ".join([*rules, *map(_literal, sorted(texts))])


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def with_standard_variables(formula: Formula) -> Formula:
    """The same formula with the variables that the grammar would give it.

    >>> from code4logic.logic.syntax.parser import parse
    >>> print(with_standard_variables(parse("∃a P(a) → ∀b ∃a R(a, b)")))
    ∃x P(x) → ∀x ∃y R(y, x)
    """
    taken = {symbol.name for symbol in signature(formula)}
    free = [name for name in VARIABLES if name not in taken]

    def visit(node: Node, renamed: dict[str, str], depth: int) -> Node:
        if isinstance(node, Variable):
            return Variable(renamed.get(node.name, node.name))
        if isinstance(node, ForAll | Exists):
            name = free[depth] if depth < len(free) else f"x{depth}"
            body = visit(node.body, renamed | {node.variable: name}, depth + 1)
            return type(node)(name, body)  # type: ignore[arg-type]
        return with_children(node, [visit(child, renamed, depth) for child in children(node)])

    return visit(formula, {}, 0)  # type: ignore[return-value]
