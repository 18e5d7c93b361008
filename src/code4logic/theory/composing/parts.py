"""A main clause or a condition, translated by itself or else kept whole as one symbol."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from code4logic.doubts.base import Doubt, worded
from code4logic.doubts.drawing import UnsureModel
from code4logic.doubts.sentence import ShiftedBound
from code4logic.english.cues import Cue
from code4logic.english.glossing import affirmed
from code4logic.english.measuring import bounded_amount
from code4logic.english.naming import measure_name, predicate_name
from code4logic.english.sentence import analyse
from code4logic.english.subjects import without_asides
from code4logic.english.words import MODALS
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.units import is_duration
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import Symbol, close, rewrite, signature, substitute, unused_name, walk
from code4logic.theory.document import Statement
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.translate.results import Failure, Translate, Translation, Usage

X = f.Variable("x")
PLACEHOLDER = "listed"
"""Stands for a whole list in the sentence that the model is given."""
_SOMEBODY = "Kim"
_SHORT, _LONG = 10, 16
"""Words. The model gets a plain condition up to the first, or with a bound, the second."""
_HOLE = f.Variable("")


@dataclass(frozen=True, slots=True)
class Composed(Translation):
    entries: tuple[Entry, ...] = field(default=(), repr=False, compare=False)
    """For the phrases that were kept whole."""


class UntranslatedPartError(Exception):
    """It never leaves `composing`: the statement gets it as its error."""

    def __init__(self, reason: str, failure: Failure | None) -> None:
        super().__init__(reason)
        self.failure = failure


class PartTranslator:
    """The calls made for one statement, and what they have brought besides formulas."""

    def __init__(
        self,
        translate: Translate,
        index: SymbolIndex,
        before: Statement | None,
        vocabulary: Vocabulary | None,
        answered: dict[str, Translation],
    ) -> None:
        """`answered` is shared by the statements of one list, which so read its lead-in alike."""
        self._answered = answered
        self._translate, self._index, self._before = translate, index, before
        self._vocabulary = vocabulary
        self._fixed = bool(vocabulary and vocabulary.fixed)
        self._usage = Usage()
        self._entries: list[Entry] = []
        self.doubts: list[Doubt] = []
        self.required: str | None = None
        """The outcome that it sets a requirement for, where its own words do not show that."""

    def sentence(self, text: str) -> Translation:
        context = self._index.context(text, self._before)
        return self._translate(text, replace(context, vocabulary=self._vocabulary))

    def part(self, text: str, doubtful: bool = False, item: bool = False) -> f.Formula | None:
        """None where the model is in doubt, unless that is allowed or nothing else is.

        A pronoun in an `item` points into its own list, and not at the statement before.
        """
        text, vocabulary = f"{text[0].upper()}{text[1:]}.", self._vocabulary
        if vocabulary and self._fixed and PLACEHOLDER in text:
            entry = Entry(
                Symbol("predicate", PLACEHOLDER.title(), 1), ("x",), f"x is {PLACEHOLDER}"
            )
            vocabulary = replace(vocabulary, entries=(*vocabulary.entries, entry))
        if (result := self._answered.get(text)) is None:
            context = self._index.context(text, None if item else self._before)
            result = self._translate(text, replace(context, vocabulary=vocabulary, new_names=True))
            self._answered[text] = result
            self._usage += result.usage
        if result.failure == "call failed" or (self._fixed and result.formula is None):
            raise UntranslatedPartError(result.error or "", result.failure)
        formula, doubts = _with_bound(result)
        if doubts and not (doubtful or self._fixed):
            return None
        self.doubts += doubts
        return formula

    def condition(self, gloss: str) -> f.Formula:
        """What a clause says of x."""
        core = without_asides(gloss)
        sentence = analyse(core)
        is_rule = sentence.has(Cue.STRICT_CONDITION) and not MODALS.isdisjoint(sentence.lower)
        joins = "," in core or not {"and", "or", "among"}.isdisjoint(sentence.lower)
        limit = _LONG if sentence.bounds else _SHORT * (core == gloss and not joins)
        hard = not is_rule and (len(core.split()) > limit or "(or " in gloss)
        if hard and not self._fixed:
            return self._unparsed(gloss)
        said = re.sub(r"\bx\b(?!')", _SOMEBODY, core, count=int(core.startswith("x ")) or 9)
        said = re.sub(r"\bx's", "her" if _SOMEBODY in said else f"{_SOMEBODY}'s", said)
        formula = self.part(re.sub(r"\bx\b", "she", said), doubtful=is_rule, item=True)
        somebody = Symbol("constant", _SOMEBODY.lower())
        if formula is None or (_SOMEBODY in said) != (somebody in signature(formula)):
            return self._unparsed(gloss)
        if any(somebody.name in lower_words(s.name) for s in signature(formula) if s != somebody):
            return self._unparsed(gloss)
        return replaced(formula, f.Constant(somebody.name), X)

    def _unparsed(self, gloss: str) -> f.Formula:
        """Kept whole, but for its bound if it has one that the solver can compare."""
        positive = affirmed(gloss)
        amount = None if self._fixed else bounded_amount(positive or gloss)
        if not amount or (positive and is_duration(amount.unit)):  # "has not worked for 2 years"
            return self.whole(gloss)
        symbol = Symbol("function", measure_name(amount.gloss), 1)
        self._entries.append(Entry(symbol, ("x",), amount.gloss, result="number", unit=amount.unit))
        bound = f.Comparison(amount.operator, f.Function(symbol.name, (X,)), f.Number(amount.value))
        return f.Not(bound) if positive else bound

    def whole(self, gloss: str) -> f.Formula:
        """One symbol, with the clause as its gloss. A "not" at its verb stays outside."""
        if self._fixed:
            reason = f'the vocabulary has no symbols for "{gloss}"'
            raise UntranslatedPartError(reason, "outside vocabulary")
        positive = affirmed(gloss)
        said = (positive or gloss).replace("[", "(").replace("]", ")")
        name = predicate_name(said)
        said = said if re.search(r"\bx\b", said) else f"in x's case, {said}"
        self._entries.append(Entry(Symbol("predicate", name, 1), ("x",), said))
        return f.Not(f.Atom(name, (X,))) if positive else f.Atom(name, (X,))

    def result(self, formulas: Iterable[f.Formula]) -> Composed:
        """The first is the likeliest reading."""
        try:
            first, *others = dict.fromkeys(formulas)
        except UntranslatedPartError as error:
            return Composed("", error=str(error), failure=error.failure, usage=self._usage)
        doubts, entries = tuple(self.doubts), tuple(self._entries)
        whole = Composed("", first, None, worded(doubts), doubts=doubts, entries=entries)
        return replace(whole, readings=tuple(others), usage=self._usage)


def _with_bound(result: Translation) -> tuple[f.Formula | None, list[Doubt]]:
    """Where all that is wrong is `<` for the `≤` of its one bound, that is put right."""
    doubts = [doubt for doubt in result.doubts if not isinstance(doubt, UnsureModel)]
    bounds, formula = analyse(result.text).bounds, result.formula
    shifted = len(bounds) == 1 and [type(doubt) for doubt in doubts] == [ShiftedBound]
    if shifted and isinstance(formula, f.Comparison) and isinstance(formula.left, f.Function):
        return replace(formula, operator=bounds[0].operator), []
    return formula, list(result.doubts) if not (bounds and not doubts) else []


def replaced(formula: f.Formula, old: f.Term, new: f.Term) -> f.Formula:
    """With one term for another. A quantifier that would capture it gets another variable."""
    if old not in walk(formula):
        return formula
    holed = rewrite(formula, lambda node: _HOLE if node == old else node)
    taken = {node.variable for node in walk(holed) if isinstance(node, f.Binder)}

    def apart(node: f.Node) -> f.Node:
        if not isinstance(node, f.ForAll | f.Exists) or f.Variable(node.variable) != new:
            return node
        if _HOLE not in walk(node):
            return node
        name = unused_name("y", taken)
        return type(node)(name, substitute(node.body, {node.variable: f.Variable(name)}))

    return substitute(rewrite(holed, apart), {_HOLE.name: new})


def of_anybody(result: Translation, text: str) -> Translation:
    """In a rule, "you" is no name."""
    sentence, you = analyse(text), f.Constant("you")
    if not (sentence.has(Cue.MODAL, Cue.CONDITION, Cue.EXCEPTION) or "will" in sentence.lower):
        return result

    def general(formula: f.Formula) -> f.Formula:
        return close(replaced(formula, you, X)) if you in walk(formula) else formula

    formula = result.formula and general(result.formula)
    code = result.code if formula == result.formula else None
    return replace(
        result, formula=formula, code=code, readings=tuple(map(general, result.readings))
    )
