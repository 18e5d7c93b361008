"""The parts of one statement, each translated by the model or else kept whole as one symbol."""

import re
from collections.abc import Iterable
from dataclasses import replace

from code4logic.doubts.base import Doubt, worded
from code4logic.english.cues import Cue
from code4logic.english.glossing import affirmed
from code4logic.english.measuring import bounded_amount
from code4logic.english.naming import measure_name, predicate_name
from code4logic.english.sentence import analyse
from code4logic.logic import formula as f
from code4logic.logic.units import is_duration
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import Symbol, close, rewrite, signature, substitute, unused_name, walk
from code4logic.theory.document import Statement
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.translate.results import Context, Failure, Translate, Translation, Usage
from code4logic.translate.transcript import Kind

X = f.Variable("x")
_HOLE = f.Variable("")


class UntranslatedPartError(Exception):
    """The statement gets it as its error."""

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
        answered: dict[tuple[Kind, str, str], Translation],
    ) -> None:
        """`answered` is shared by the statements of one list, which so read its lead-in alike."""
        self._answered = answered
        self._translate, self._index, self._before = translate, index, before
        self._vocabulary = vocabulary
        self._fixed = bool(vocabulary and vocabulary.fixed)
        self._usage, self._lead = Usage(), ""
        self._entries: list[Entry] = []
        self.doubts: list[Doubt] = []
        self.by_model = False
        """The model read its layout, and not code."""
        self.required: str | None = None
        """The outcome that it sets a requirement for, where its own words do not show that."""

    def sentence(self, text: str) -> Translation:
        return self._asked(text, self._index.context(text, self._before))

    def part(self, kind: Kind, text: str) -> Translation:
        """Only a model that follows documents is asked. A part of a list joins the transcript."""
        self._lead = text if kind == "lead" else self._lead
        if (result := self._answered.get((kind, self._lead, text))) is None:
            context = self._index.context(text, self._before if kind != "item" else None)
            result = self._asked(text, replace(context, kind=kind, optional=True, new_names=True))
            self._usage += result.usage
            if kind != "sentence":
                self._answered[kind, self._lead, text] = result
            if result.formula is not None and kind != "sentence":
                self._index.hear(kind, result)
        if result.failure in ("call failed", "outside vocabulary"):
            raise UntranslatedPartError(result.error or "", result.failure)
        self._entries += result.entries
        return result

    def _asked(self, text: str, context: Context) -> Translation:
        return self._translate(text, replace(context, vocabulary=self._vocabulary))

    def condition(self, gloss: str) -> f.Formula:
        """What a clause says of x: one symbol, but for a bound that the solver can compare.

        A clause that does not speak of x is a sentence by itself, if the model is sure of it.
        """
        if not re.search(r"\bx\b", gloss):
            alone = self.sentence(f"{gloss[0].upper()}{gloss[1:]}.")
            self._usage += alone.usage
            if alone.formula is not None and not (alone.doubts or alone.entries):
                return alone.formula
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

    def result(self, formulas: Iterable[f.Formula]) -> Translation:
        """The first is the likeliest reading."""
        first, *others = dict.fromkeys(formulas)
        used, doubts = set(signature(first)), tuple(dict.fromkeys(self.doubts))
        return Translation(
            *("", first, None, worded(doubts)),
            readings=tuple(others),
            usage=self._usage,
            doubts=doubts,
            entries=tuple(dict.fromkeys(e for e in self._entries if e.symbol in used)),
            required=self.required,
        )

    def failure(self, error: UntranslatedPartError) -> Translation:
        return Translation("", error=str(error), failure=error.failure, usage=self._usage)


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
