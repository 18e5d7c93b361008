"""A case and a question, each in English or in logic, as statements in a theory's vocabulary."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from code4logic.decide.asking.wording import Wordings
from code4logic.decide.proving import Prover
from code4logic.doubts.drawing import GuessedMeasure
from code4logic.english.questions import (
    SPEAKER,
    answered,
    as_claim,
    asks_for_value,
    is_unsure,
    truth_of,
    turned_to_speaker,
)
from code4logic.errors import InputError, ParseError
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.syntax.parser import parse_term
from code4logic.logic.terms.operations import as_equation, may_be_operation
from code4logic.logic.walk import Symbol, rename, signature, symbol_of
from code4logic.theory.document import Statement
from code4logic.theory.formula_text import formula_statement, is_formula, uncommented
from code4logic.theory.sources import premise_pieces
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.theory.translating import translate_statements, translated

MAX_CASE = 100_000
"""Characters."""


@dataclass(slots=True)
class ReadCase:
    facts: list[Statement] = field(default_factory=list)
    replies: list[tuple[str, str]] = field(default_factory=list)
    """Answered questions whose facts are not known yet."""

    @property
    def formulas(self) -> list[f.Formula]:
        return [fact.formula for fact in self.facts if fact.formula is not None]

    @property
    def names(self) -> list[f.Constant]:
        return [f.Constant(s.name) for s in signature(*self.formulas) if s.kind == "constant"]


class CaseReader:
    """Its methods raise `InputError` for what cannot be read."""

    def __init__(self, prover: Prover, wordings: Wordings) -> None:
        self._prover, self._wordings, self._settings = prover, wordings, prover.settings
        symbols = [*prover.prepared.names, *prover.document.vocabulary.by_symbol]
        self._known = dict.fromkeys(symbols)
        self._values = {lower_words(value): value for value in prover.document.vocabulary.values}
        self._folded = {replace(symbol, name=symbol.name.casefold()) for symbol in symbols}

    def case(self, text: str) -> ReadCase:
        if len(text) > MAX_CASE:
            raise InputError(
                f"the case has {len(text):,} characters, and the limit is {MAX_CASE:,}"
            )
        read, english = ReadCase(), []
        for line in filter(str.strip, text.splitlines()):
            for words, answer in answered(line) if "?" in line else [(line.strip(), None)]:
                if answer is not None:
                    read.replies += [(words, answer)] * (not is_unsure(answer))
                elif not self._is_logic(words):
                    english.append(words)
                elif formula := uncommented(words):
                    read.facts.append(formula_statement(formula, None, self._settings.notation))
        if english:
            pieces = premise_pieces("\n".join(english), None)
            own = translate_statements(
                pieces, self._settings, self._prover.translate, self._index(read)
            )
            said = [_of_speaker(piece, read) for piece in own if isinstance(piece, Statement)]
            read.facts += said
        return read

    def question(self, text: str, case: ReadCase) -> tuple[Statement, bool]:
        """With whether it asks for a value. Its formula then has the term on its left."""
        if not (bare := text.strip().rstrip("?").strip()):
            raise InputError("the question is empty")
        if len(text) > MAX_CASE:
            raise InputError(f"a question can have at most {MAX_CASE:,} characters")
        if term := self._term(bare):
            return Statement(text, formula=as_equation(term), english=False), True
        if self._is_logic(bare):
            try:
                return formula_statement(bare, None, self._settings.notation), False
            except ParseError as error:
                with suppress(ParseError):
                    if signature(term := parse_term(bare)):
                        return Statement(text, formula=as_equation(term), english=False), True
                raise error
        node = self._wordings.exactly(text, case.names)
        if isinstance(node, f.Formula):
            return Statement(text, formula=node, english=False), False
        if node:
            return Statement(text, formula=as_equation(node), english=False), True
        if not asks_for_value(text):
            return self._of_likeliest_measure(self._claim(as_claim(text), case), case), False
        if isinstance(node := self._wordings.likeliest_term(text, case.formulas), f.Term):
            doubts = (GuessedMeasure.about(node),)
            return Statement(text, None, as_equation(node), doubts, english=False), True
        return Statement(text, error="no one measure of the theory has its words"), True

    def settle(self, case: ReadCase, known: dict[tuple[str, str], f.Node]) -> None:
        """Take these answered questions as facts."""
        for (question, answer), node in known.items():
            formula = self._wordings.reply(node, question, answer)
            case.facts.append(Statement(f"{question} {answer}", formula=formula, english=False))
        case.replies = [pair for pair in case.replies if pair not in known]

    def settle_own(self, case: ReadCase, asked: Sequence[f.Constant]) -> None:
        """Those questions that are worded as `ask` words them."""
        names = [*case.names, *asked]
        found = {pair: self._wordings.exactly(pair[0], names) for pair in case.replies}
        self.settle(case, {pair: node for pair, node in found.items() if node})

    def settle_rest(self, case: ReadCase, asked: Sequence[f.Constant]) -> None:
        for question, answer in case.replies:
            text, truth = f"{question} {answer}", truth_of(answer)
            if truth is None or self._settings.formulas:
                fact = Statement(text, error="the theory has no fact that this question asks for")
            else:
                fact = self._claim(as_claim(turned_to_speaker(question)), case, asked)
            if fact.formula is not None and not truth:
                readings = tuple(map(f.Not, fact.readings))
                fact = replace(fact, formula=f.Not(fact.formula), readings=readings)
            case.facts.append(replace(fact, text=text))
        case.replies = []

    def respelt(self, statements: Sequence[Statement]) -> list[Statement]:
        """With one name for `i` and `me`, and each listed value as the vocabulary has it."""
        formulas = (s.formula for s in statements if s.formula is not None)
        new = [s for s in signature(*formulas) if s.kind == "constant" and s not in self._known]
        mine = [symbol for symbol in new if symbol.name.lower() in ("i", "me")]
        names = dict.fromkeys(mine[1:], mine[0].name) if mine else {}
        names |= {
            s: v for s in new if (v := self._values.get(lower_words(s.name), s.name)) != s.name
        }
        if not names:
            return list(statements)
        return [replace(s, formula=s.formula and rename(s.formula, names)) for s in statements]

    def _is_logic(self, text: str) -> bool:
        return self._settings.formulas or is_formula(text, self._known, self._settings.notation)

    def _term(self, text: str) -> f.Term | None:
        """`fee(tom)` is a formula too, unless the theory shows that it is a function."""
        try:
            term = parse_term(text)
        except ParseError:
            return None
        if isinstance(term, f.Sum | f.Operation):
            return term
        if not (symbol := symbol_of(term)) or replace(symbol, kind="predicate") in self._known:
            return None
        folded = replace(symbol, name=symbol.name.casefold())
        alone = folded in self._folded and replace(folded, kind="predicate") not in self._folded
        return term if symbol in self._known or alone or may_be_operation(term) else None

    def _of_likeliest_measure(self, claim: Statement, case: ReadCase) -> Statement:
        """The model may take "pay" for `income`, where the gloss of `fee` has that very word."""
        match claim.formula:
            case f.Comparison(sign, f.Function(_, arguments) as said, f.Number() as amount):
                term = self._wordings.likeliest_term(claim.text, case.formulas)
                if isinstance(term, f.Function) and term.name != said.name:
                    term = (
                        replace(term, arguments=arguments)
                        if len(arguments) == len(term.arguments)
                        else term
                    )
                    doubts = (*claim.doubts, GuessedMeasure.about(term))
                    return replace(claim, formula=f.Comparison(sign, term, amount), doubts=doubts)
        return claim

    def _index(self, case: ReadCase) -> SymbolIndex:
        index = SymbolIndex(self._prover.index)
        for fact in case.facts:
            index.add(fact)
        return index

    def _claim(self, text: str, case: ReadCase, asked: Sequence[f.Constant] = ()) -> Statement:
        before = next((fact for fact in reversed(case.facts) if fact.english), None)
        context = self._index(case).context(text, before)
        claim = translated(Statement(text), context, self._settings, self._prover.translate)
        return _of_speaker(claim, case, asked)


def _of_speaker(
    statement: Statement, case: ReadCase, asked: Sequence[f.Constant] = ()
) -> Statement:
    """With one name for "I" and "me": the one that the case has already."""
    own = next((n.name for n in (*case.names, *asked) if n.name.lower() in SPEAKER), "i")
    names = {Symbol("constant", name): own for word in SPEAKER for name in (word, word.title())}
    return replace(statement, formula=statement.formula and rename(statement.formula, names))
