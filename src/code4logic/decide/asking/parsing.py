"""What needs no model in a case or a question: formulas, and the theory's own questions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from code4logic.decide.asking.wording import Wordings
from code4logic.decide.reading.results import GivenCase
from code4logic.english.questions import (
    answered,
    gist,
    is_unsure,
)
from code4logic.errors import InputError, ParseError
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.syntax.parser import parse_term
from code4logic.logic.terms.operations import as_equation, may_be_operation
from code4logic.logic.walk import rename, signature, symbol_of
from code4logic.theory.document import Statement
from code4logic.theory.formula_text import formula_statement, is_formula, uncommented
from code4logic.theory.preparing import Prepared

MAX_CASE = 100_000
"""Characters."""


class CaseParser:
    """Its methods raise `InputError` for what cannot be read."""

    def __init__(self, prepared: Prepared, wordings: Wordings) -> None:
        self._wordings, self._settings = wordings, prepared.settings
        vocabulary = prepared.document.vocabulary
        symbols = [*prepared.names, *vocabulary.by_symbol]
        self._known = dict.fromkeys(symbols)
        self._values = {lower_words(value): value for value in vocabulary.values}
        self._folded = {replace(symbol, name=symbol.name.casefold()) for symbol in symbols}

    def case(self, text: str) -> GivenCase:
        if len(text) > MAX_CASE:
            raise InputError(
                f"the case has {len(text):,} characters, and the limit is {MAX_CASE:,}"
            )
        read = GivenCase()
        for line in filter(str.strip, text.splitlines()):
            for words, answer in answered(line):
                if answer is not None and is_unsure(answer):
                    read.unsure.add(gist(words))
                elif answer is not None:
                    read.replies.append((words, answer))
                elif not self._is_logic(words):
                    read.english.append(words)
                elif formula := uncommented(words):
                    read.facts.append(formula_statement(formula, None, self._settings.notation))
        return read

    def question(self, text: str, case: GivenCase) -> tuple[Statement, bool] | None:
        """With whether it asks for a value. Its formula then has the term on its left.

        None for English that only a reader can place.
        """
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
        return None

    def settle(self, case: GivenCase, known: dict[tuple[str, str], f.Node]) -> None:
        """Take these answered questions as facts."""
        for (question, answer), node in known.items():
            formula = self._wordings.reply(node, question, answer)
            case.facts.append(Statement(f"{question} {answer}", formula=formula, english=False))
        case.replies = [pair for pair in case.replies if pair not in known]

    def settle_own(self, case: GivenCase, asked: Sequence[f.Constant]) -> None:
        """Those questions that are worded as `ask` words them."""
        names = [*case.names, *asked]
        found = {pair: self._wordings.exactly(pair[0], names) for pair in case.replies}
        self.settle(case, {pair: node for pair, node in found.items() if node})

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
