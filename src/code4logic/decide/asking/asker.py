"""Answers to questions about cases, from a theory that is read as the whole policy."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from code4logic.decide.asking.answer import Answer
from code4logic.decide.asking.answerer import Answerer, unnegated
from code4logic.decide.checking.loading import load_policy
from code4logic.decide.policy.rules import Policy
from code4logic.decide.reading.results import CaseReading, GivenCase, ReadClaim, ReadFact
from code4logic.english.boundaries import sentences
from code4logic.english.questions import gist
from code4logic.errors import CallError, InputError
from code4logic.logic import formula as f
from code4logic.logic.terms.operations import as_equation
from code4logic.logic.walk import Symbol, signature, symbol_of, walk
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement
from code4logic.translate.results import Translate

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


class Asker(Answerer):
    """A policy compiled once, for any number of cases, from any thread."""

    def __init__(
        self,
        source: PolicySource,
        settings: Settings,
        translate: Translate | None = None,
        *,
        open: bool = False,
        metered: Callable[[int], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        """All reading is done within `metered`, which is told of each case's sentences once."""
        self._metered = metered
        settings = replace(settings, logic="classical")
        document = (
            source if isinstance(source, Document) else load_policy(source, settings, translate)
        )
        super().__init__(document, settings, open)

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
            return self._answer(question, self.parser.case(case))
        except InputError as error:
            return Answer.failed(str(question or ""), str(error), malformed=True)
        except CallError as error:
            return Answer.failed(str(question), str(error), passing=error.passing)

    def _answer(self, text: str, case: GivenCase) -> Answer:
        parsed = self.parser.question(text, case)
        self.parser.settle_own(case, _names(parsed[0]) if parsed else [])
        reading = self.reader.reading(case, [text], replying=False)
        with self._metered(sum(map(_sentences, case.english)) + len(case.replies) + (not parsed)):
            claims = [] if parsed else reading.claims(text)
        if parsed:
            answer = self.settled(text, *parsed, case, reading)
        elif claims:
            answer = self.judged(text, claims[0], case, reading)
        else:
            name = "".join(map(str.capitalize, gist(text)))
            hint = self._cautions.nearest_outcomes(Symbol("predicate", name))
            answer = Answer.failed(text, f"nothing in the theory is what the question asks{hint}")
        warnings = (*answer.warnings, *reading.warnings)
        return replace(answer, warnings=warnings, usage=reading.usage)

    def asserted(self, sentence: str, reading: CaseReading) -> list[ReadClaim]:
        """What the reader takes a sentence of a reply to say."""
        with self._metered(1):
            return reading.claims(sentence)

    def judged(self, text: str, claim: ReadClaim, case: GivenCase, reading: CaseReading) -> Answer:
        """For what a reader took a text to ask or to say."""
        node = claim.node
        formula = node if isinstance(node, f.Formula) else as_equation(node)
        question = Statement(text, formula=formula, english=False)
        supposed = [ReadFact(fact, text) for fact in claim.supposed]
        answer = self.settled(text, question, formula is not node, case, reading, supposed)
        if not claim.inferred or answer.formula is None:
            return answer
        warning = f"a model matched these words to: {self.question_for(node)}"
        answer = self._as_limit(answer, claim.limit) if claim.limit else answer
        return replace(answer, warnings=(warning, *answer.warnings))

    def _as_limit(self, answer: Answer, limit: f.Comparison) -> Answer:
        """The limit is the answer, unless the outcome fails within it too."""
        if answer.answer not in ("yes", "depends"):
            return answer
        said = f"this is a limit: the rules ask that {self._statement(limit)}"
        said += f", and also turn on: {' '.join(answer.missing)}" if answer.missing else ""
        return replace(
            answer,
            ruling=replace(answer.ruling, answer="value", value=limit.right, missing=()),
            unit=self.unit_of(limit.left),
            missing=(),
            readings=tuple(fact for fact in answer.readings if fact.formula != limit),
            warnings=(said, *answer.warnings),
        )

    def settled(
        self,
        text: str,
        question: Statement,
        valued: bool,
        case: GivenCase,
        reading: CaseReading,
        supposed: Sequence[ReadFact] = (),
    ) -> Answer:
        """The solver says what the answer turns on, and the case is read for just that."""
        read, tried = list(supposed), set[f.Node]()
        heard = {fact.formula for fact in read}
        while True:
            answer = self._decided(text, question, valued, case.facts, read)
            if answer.formula is None:
                return answer
            open_ones = dict(zip(map(gist, answer.missing), answer.ruling.missing, strict=True))
            if known := {p: open_ones[gist(p[0])] for p in case.replies if gist(p[0]) in open_ones}:
                self.parser.settle(case, known)
                continue
            if clashing := _clashing(answer, read[len(supposed) :], self.policy):
                read.remove(clashing)
                reading.warnings.append(
                    f"a model also read that {self._statement(clashing.formula)}, "
                    "which clashes with the rest and is left out"
                )
                continue
            decided = unnegated(answer.formula)
            is_outcome = symbol_of(decided) in self.policy.about  # so no reader may give it
            tried.update(n for n in walk(decided) if symbol_of(n) in self.policy.about)
            wanted = [node for node in open_ones.values() if node not in tried]
            with self._metered(0):
                found = reading.facts(wanted, text)
            if not any(not fact.inferred for fact in found):
                tried.update(wanted)
            found = [
                fact
                for fact in found
                if fact.formula not in heard
                and not (fact.inferred and is_outcome and unnegated(fact.formula) == decided)
                and case.unsure.isdisjoint(map(gist, self._questions(fact.formula)))
            ]
            if not found:
                return answer
            read += found
            heard.update(fact.formula for fact in found)


def _names(statement: Statement) -> list[f.Constant]:
    symbols = signature(statement.formula) if statement.formula else []
    return [f.Constant(symbol.name) for symbol in symbols if symbol.kind == "constant"]


def _sentences(text: str) -> int:
    return len(list(sentences([(1, text)])))


def _clashing(answer: Answer, read: Sequence[ReadFact], policy: Policy) -> ReadFact | None:
    """The least sure of the inferred facts that make a case impossible."""

    def is_name(symbol: Symbol) -> bool:
        return symbol.kind == "constant" and policy.is_name(f.Constant(symbol.name))

    if answer.answer != "inconsistent":
        return None
    clashing = (fact.formula for fact in answer.readings if fact.used and fact.inferred)
    blamed = {symbol for symbol in signature(*clashing) if not is_name(symbol)}
    suspects = (x for x in read if x.inferred and not blamed.isdisjoint(signature(x.formula)))
    return min(suspects, key=lambda fact: fact.confidence, default=None)
