"""Checks of a formula against its sentence. They find likely faults, and prove nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from code4logic.english import cues
from code4logic.english.morphology import MEASURES, forms, name_forms
from code4logic.english.numbers import numbers_in
from code4logic.english.words import FUNCTION_WORDS, words
from code4logic.logic.formula import (
    And,
    Comparison,
    Constant,
    Date,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Node,
    Not,
    Number,
    Or,
    Xor,
    conjuncts,
)
from code4logic.logic.names import literal_text, split_words
from code4logic.logic.walk import Symbol, free_variables, signature, walk
from code4logic.translate.checks.comparisons import compares_nothing
from code4logic.translate.checks.direction import is_turned_round
from code4logic.translate.results import Context

ADDED_NEGATION = "the formula has a negation that the sentence lacks"
ADDED_COMPARISON = "the formula has a comparison that the sentence lacks"


def doubts(text: str, formula: Formula, context: Context = Context()) -> list[str]:
    """
    >>> from code4logic.logic.syntax.parser import parse
    >>> doubts("Una is not a rich baker.", parse("Baker(una)"))
    ['the formula leaves out "rich"', 'the formula loses a negation']
    """
    pair = _Pair(text, formula, list(walk(formula)), signature(formula), context)
    checks = (_dropped, _invented, _negations, _numbers, _modals, _connectives, _symbols)
    return [doubt for check in checks for doubt in check(pair)]


def caveats(text: str, formula: Formula) -> list[str]:
    """What first-order logic cannot say, so that no other formula would be better."""
    named = {word.lower() for symbol in signature(formula) for word in split_words(symbol.name)}
    return [
        f'"{found[0]}" is vague, and the formula is not'
        for found in cues.VAGUE.finditer(text)
        if found[0].lower() not in named
    ][:1]


@dataclass(frozen=True)
class _Pair:
    text: str
    formula: Formula
    nodes: list[Node]
    symbols: list[Symbol]
    context: Context

    def has(self, *kinds: type) -> bool:
        return any(isinstance(node, kinds) for node in self.nodes)

    def name_words(self) -> list[str]:
        return [word for symbol in self.symbols for word in split_words(symbol.name)]


def _all_forms(found: list[str]) -> set[str]:
    return {form for word in found for form in forms(word)}


def _listed(found: list[str]) -> str:
    return ", ".join(f'"{word}"' for word in dict.fromkeys(found))


def _dropped(pair: _Pair) -> Iterator[str]:
    named = _all_forms(pair.name_words()) | FUNCTION_WORDS | cues.FILLERS
    named |= {symbol.name.lower() for symbol in pair.symbols}
    text = cues.LOGICAL_PHRASES.sub(" ", pair.text)
    measured = pair.has(Number, Date, Comparison)
    spellings = forms if measured else name_forms
    if measured:
        named |= cues.MEASURING
        text = cues.UNIT.sub(" ", text)
    if pair.has(Not):
        named |= {"non"}
    if any(isinstance(node, ForAll) and isinstance(node.body, ForAll) for node in pair.nodes):
        text = re.sub(r"\b[A-Z]\b", " ", text)  # letters that stand for the variables
    lost = [
        word
        for word in words(text)
        if not word.isdigit() and not numbers_in(word) and named.isdisjoint(spellings(word))
    ]
    if lost:
        yield f"the formula leaves out {_listed(lost)}"


def _invented(pair: _Pair) -> Iterator[str]:
    source = f"{pair.text} {pair.context.before or ''}"
    said = _all_forms(words(source)) | FUNCTION_WORDS | cues.GENERIC
    said |= set(re.findall(r"\w+", source.lower()))
    invented = []
    for symbol in pair.symbols:
        if symbol.name.lower() in said or (pair.context.before and symbol in pair.context.symbols):
            continue
        allowed = said | MEASURES | {"allowed"} if symbol.kind == "function" else said
        parts = split_words(symbol.name)
        invented += [w for w in parts if not w.isdigit() and allowed.isdisjoint(forms(w))]
    if invented:
        yield f"the formula adds {_listed([word.lower() for word in invented])}"


def _negations(pair: _Pair) -> Iterator[str]:
    said = len(cues.NEGATION.findall(cues.NOT_NEGATION.sub(" ", pair.text)))
    nots = [node for node in pair.nodes if isinstance(node, Not)]
    written = sum(len(node.body.parts) if isinstance(node.body, Or) else 1 for node in nots)
    written += sum(2 for node in pair.nodes if isinstance(node, Xor))
    written += sum(isinstance(node, Comparison) and node.operator != "=" for node in pair.nodes)
    written += sum(node == Number(0) for node in pair.nodes)  # type: ignore[arg-type]
    if said > written:
        yield "the formula loses a negation"
    if nots and not said and not cues.IMPLIED_NEGATION.search(pair.text):
        yield ADDED_NEGATION


def _numbers(pair: _Pair) -> Iterator[str]:
    said = numbers_in(pair.text)
    literals = [node for node in pair.nodes if isinstance(node, Number | Date)]
    values = {abs(node.value) for node in literals if isinstance(node, Number)}
    dates = [node.value for node in literals if isinstance(node, Date)]
    parts = {part for date in dates for part in (date.year, date.month, date.day)}
    named = {int(word) for word in pair.name_words() if word.isdecimal()}
    named_words = {word.lower() for word in pair.name_words()}
    counted = pair.has(Comparison, Xor)
    lost = [
        number.written
        for number in said
        if not (number.values & values or number.pieces <= values | parts | named)
        and not (number.in_words and (counted or number.vague or number.written in named_words))
    ]
    if lost:
        yield f"the formula loses the number {', '.join(dict.fromkeys(lost))}"
    yield from _lost_bounds(pair)
    if compares_nothing(pair.text, pair.formula):
        yield ADDED_COMPARISON
    known = said + numbers_in(pair.context.before or "")
    possible = {value for number in known for value in number.values | number.pieces} | {0, 1}
    for node in literals:
        wanted = (
            {abs(node.value)} if isinstance(node, Number) else {node.value.year, node.value.day}
        )
        if not wanted <= possible:
            yield f"the formula has {literal_text(node)}, which the sentence lacks"


def _lost_bounds(pair: _Pair) -> Iterator[str]:
    """Like `year = 1987` for "after 1987"."""
    comparisons = [node for node in pair.nodes if isinstance(node, Comparison)]
    if any(comparison.operator != "=" for comparison in comparisons):
        return
    equal = {c.right.value for c in comparisons if isinstance(c.right, Number)}
    for found in cues.BOUND.finditer(pair.text):
        for number in numbers_in(pair.text[found.end() :])[:1]:
            if number.values & equal:
                yield f'the formula reads "{found[0].lower()} {number.written}" as exactly that'


def _modals(pair: _Pair) -> Iterator[str]:
    named = {word.lower() for word in pair.name_words()}
    text = cues.PRECONDITION.sub(" ", pair.text)
    if "have" in named:
        text = cues.PREREQUISITE.sub(" ", text)
    for cue, names in cues.MODALS:
        if (found := cue.search(text)) and named.isdisjoint(names):
            yield f'the formula loses "{found[0].lower()}"'
    source = f"{pair.text} {pair.context.before or ''}"
    if (added := named & {"must", "may", "can"}) and not cues.ANY_MODAL.search(source):
        yield f'the formula adds "{min(added)}"'


def _connectives(pair: _Pair) -> Iterator[str]:
    wanted = (
        (cues.CONDITION, (Implies, Iff, Or, Xor)),
        (cues.EQUIVALENCE, (Iff,)),
        (cues.UNIVERSAL, (ForAll, Exists)),
        (cues.DISJUNCTION, (Or, Xor, Not, Comparison)),
    )
    for cue, kinds in wanted:
        if (found := cue.search(pair.text)) and not pair.has(*kinds):
            yield f'the formula loses "{found[0].lower()}"'
    if is_turned_round(pair.text, pair.formula):
        yield "the formula swaps the condition and what follows from it"
    if pair.has(Iff) and cues.one_way(pair.text):
        yield 'the formula reads "only if" both ways'
    rules = [node for node in pair.nodes if isinstance(node, Implies)]
    if any({*conjuncts(rule.premise)} & {*conjuncts(rule.conclusion)} for rule in rules):
        yield "the formula concludes what it has assumed"
    if cues.UNIVERSAL.match(pair.text) and _forgets_its_subject(pair.formula):
        yield "the formula concludes nothing about its subject"
    conjunctions = [node.parts for node in pair.nodes if isinstance(node, And)]
    split = any(sum(isinstance(part, Not) for part in parts) > 1 for parts in conjunctions)
    if split and cues.denies_jointly(pair.text):
        yield 'the formula reads "not both" as "neither"'


def _forgets_its_subject(formula: Formula) -> bool:
    match formula:
        case ForAll(subject, Implies(_, conclusion)):
            return subject not in free_variables(conclusion)
    return False


def _symbols(pair: _Pair) -> Iterator[str]:
    for node in dict.fromkeys(n for n in pair.nodes if isinstance(n, Constant)):
        if node.name in ("x", "y", "z") and node.name not in pair.text.lower().split():
            yield f"no quantifier binds the variable {node.name}"
        if node.name in cues.PRONOUNS:
            yield f'the formula does not say who "{node.name}" is'
        phrase = re.escape(" ".join(split_words(node.name)).lower())
        articles = re.findall(rf"(\w+) {phrase}\b(?! [A-Z\d])", pair.text)
        if articles and {article.lower() for article in articles} <= {"a", "an"}:
            yield f"the formula takes {node.name} for one particular thing"
    for symbol in pair.symbols:
        earlier = [
            s for s in pair.context.symbols if (s.kind, s.name) == (symbol.kind, symbol.name)
        ]
        if earlier and symbol not in earlier:
            yield f"{symbol} was {earlier[0]} before"
