"""Answers to questions about cases, from a theory that is read as the whole policy."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from code4logic.decide.asking.answer import Answer, CaseFact
from code4logic.decide.asking.cautions import Cautions
from code4logic.decide.asking.reading import CaseReader, ReadCase
from code4logic.decide.asking.wording import Wordings
from code4logic.decide.policy.compiling import policy_of
from code4logic.decide.policy.deciding import Decider
from code4logic.decide.proving import Prover
from code4logic.english.questions import gist
from code4logic.english.readback.questions import as_question, as_statement
from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.walk import Symbol, children, close, signature, symbol_of
from code4logic.reason.evidence.results import cite
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement
from code4logic.theory.loading import load_policy
from code4logic.theory.preparing import Prepared
from code4logic.theory.presuming import with_presumed_operations
from code4logic.translate.results import Translate, Usage

PolicySource = str | Sequence[str] | Path | Document


def ask(
    policy: PolicySource,
    question: str,
    case: str | Sequence[str] = "",
    settings: Settings = Settings(),
    *,
    open: bool = False,
    translate: Translate | None = None,
) -> Answer:
    """What a policy says to a question about a case, or what it would need to know.

    A `str` is the text of the policy or of a theory file, a sequence has one statement each, and a
    `Path` is a file. With `open`, an outcome may hold though no rule grants it.

    >>> rules = ["∀x (Member(x) ∧ age(x) > 16 → Borrow(x))"]
    >>> ask(rules, "Borrow(me)", "Member(me)").missing
    ('What is your age?',)
    """
    return Asker(policy, settings, translate, open=open).answer(
        {"question": question, "case": case}
    )


class Asker:
    """A policy compiled once, for any number of cases, from any thread."""

    def __init__(
        self,
        source: PolicySource,
        settings: Settings,
        translate: Translate | None = None,
        *,
        open: bool = False,
    ) -> None:
        settings = replace(settings, logic="classical")
        document = (
            source if isinstance(source, Document) else load_policy(source, settings, translate)
        )
        document = with_presumed_operations(document)
        prover = Prover(document, settings, translate)
        self.document, self.prepared, self._open = document, prover.prepared, open
        self.policy, self.left_out = policy_of(self.prepared)
        self.decider = Decider(self.policy, settings.timeout)
        self._reader = CaseReader(prover, Wordings(self.policy, document.vocabulary))
        self._cautions = Cautions(self.prepared, self.policy, self.left_out)
        self.incomplete = self._cautions.incomplete

    def answer(self, row: Mapping[str, Any]) -> Answer:
        """For a row of `question` and `case`. A bad row gives `unknown`, and why."""
        question, case = row.get("question"), row.get("case") or ""
        try:
            if not isinstance(question, str):
                raise InputError(
                    "the row has no question" if question is None else "a question must be text"
                )
            if isinstance(case, list | tuple) and all(isinstance(line, str) for line in case):
                case = "\n".join(case)
            if not isinstance(case, str):
                raise InputError("a case must be text, or a list of texts")
            return self._answer(question, self._reader.case(case))
        except InputError as error:
            return Answer.failed(str(question or ""), str(error), malformed=True)

    def unit_of(self, node: f.Node, prepared: Prepared | None = None) -> str | None:
        symbol = symbol_of(node) if isinstance(node, f.Term) else None
        return (prepared or self.prepared).unit_of(symbol) if symbol else None

    def question_for(self, node: f.Node, prepared: Prepared | None = None) -> str:
        return as_question(node, self.document.vocabulary, self.unit_of(node, prepared))

    def _answer(self, text: str, case: ReadCase) -> Answer:
        reader = self._reader
        question, valued = reader.question(text, case)
        symbols = signature(question.formula) if question.formula else []
        asked = [f.Constant(symbol.name) for symbol in symbols if symbol.kind == "constant"]
        reader.settle_own(case, asked)
        answer = self._decided(text, question, valued, case.facts)
        while case.replies and question.formula:
            wanted = dict(zip(map(gist, answer.missing), answer.ruling.missing, strict=True))
            if known := {p: wanted[gist(p[0])] for p in case.replies if gist(p[0]) in wanted}:
                reader.settle(case, known)
            else:
                reader.settle_rest(case, asked)
            answer = self._decided(text, question, valued, case.facts)
        said = [question, *case.facts]
        usage = sum((statement.usage for statement in said), Usage())
        return replace(answer, usage=usage, passing=any(s.failure == "call failed" for s in said))

    def _reading(self, fact: f.Formula, source: Statement, used: bool) -> CaseFact:
        words = source.text if source.english or "?" in source.text else str(fact)
        return CaseFact(fact, as_statement(fact, self.document.vocabulary), words, used)

    def contradiction(self) -> str | None:
        """The statements that contradict each other whatever the case, if there are such."""
        alone = self.decider.decide([], f.Truth(True))
        return cite(p for p, _ in alone.rules) if alone.answer == "inconsistent" else None

    def _decided(
        self, text: str, question: Statement, valued: bool, facts: Sequence[Statement]
    ) -> Answer:
        if question.formula is None:
            name = "".join(map(str.capitalize, gist(text)))
            hint = self._cautions.nearest_outcomes(Symbol("predicate", name))
            return Answer.failed(text, f"the question was not translated: {question.error}{hint}")
        question, *facts = self._reader.respelt([question, *facts])
        assert question.formula is not None
        whole = self.prepared.extend([*facts, *[question] * (not valued)])
        added = whole.premises[len(self.prepared.premises) :]
        for premise in added:
            if premise.error:
                raise InputError(f"{premise.text}: {premise.error}")
        goal = next((p for p in reversed(added) if whole.sources.get(p) is question), None)
        node, unit = (
            (close(goal.formula), None) if goal else whole.in_units(children(question.formula)[0])
        )
        own = [(p, whole.sources.get(p)) for p in added if p is not goal]
        given = [(part, s) for p, s in own for part in dict.fromkeys(f.conjuncts(close(p.formula)))]
        stated = [part for part, source in given if source]
        if error := self._cautions.off_topic(node, stated):
            return Answer.failed(text, error, formula=node)
        ruling = self.decider.decide([part for part, _ in given], node, self._open)
        readings = tuple(
            self._reading(part, source, place in ruling.facts)
            for place, (part, source) in enumerate(given)
            if source
        )
        doubts = whole.doubts.get(goal, ()) if goal else question.doubts
        warnings = [f"the question: {doubt}" for doubt in doubts]
        warnings += self._cautions.about(
            ruling, node, whole, [p for p in added if p is not goal], goal
        )
        return Answer(
            text,
            ruling,
            node,
            unit or self.unit_of(node, whole),
            tuple(self.question_for(fact, whole) for fact in ruling.missing),
            readings,
            tuple(dict.fromkeys(warnings)),
            frozenset(p for p, _ in ruling.rules if p not in whole.sources),
        )
