"""The answer to a question that is logic already, with its facts, rules and cautions."""

from collections.abc import Sequence

from code4logic.decide.asking.answer import Answer
from code4logic.decide.asking.cautions import Cautions
from code4logic.decide.asking.parsing import CaseParser
from code4logic.decide.asking.wording import Wordings
from code4logic.decide.policy.compiling import policy_of
from code4logic.decide.policy.deciding import Decider
from code4logic.decide.reading.readers import reader_for
from code4logic.decide.reading.results import CaseFact, ReadFact
from code4logic.english.readback.questions import as_question, as_statement
from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.walk import children, close, symbol_of
from code4logic.reason.evidence.results import cite
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement
from code4logic.theory.preparing import Prepared, prepare
from code4logic.theory.presuming import with_presumed_operations


class Answerer:
    def __init__(self, document: Document, settings: Settings, open: bool) -> None:
        document = with_presumed_operations(document)
        self.document, self.prepared, self._open = document, prepare(document, settings), open
        self.policy, self.left_out = policy_of(self.prepared)
        self.decider = Decider(self.policy, settings.timeout)
        self.parser = CaseParser(self.prepared, Wordings(self.policy, document.vocabulary))
        self.reader = reader_for(settings, self.prepared, self.policy)
        self._cautions = Cautions(self.prepared, self.policy, self.left_out)
        self.incomplete = self._cautions.incomplete

    def unit_of(self, node: f.Node, prepared: Prepared | None = None) -> str | None:
        symbol = symbol_of(node) if isinstance(node, f.Term) else None
        return (prepared or self.prepared).unit_of(symbol) if symbol else None

    def question_for(self, node: f.Node, prepared: Prepared | None = None) -> str:
        return as_question(node, self.reader.vocabulary, self.unit_of(node, prepared))

    def _statement(self, fact: f.Formula) -> str:
        return as_statement(fact, self.reader.vocabulary)

    def _questions(self, fact: f.Formula) -> tuple[str, ...]:
        """Those that `missing` would have in its place."""
        parts = map(unnegated, f.conjuncts(fact))
        nodes = (part.left if isinstance(part, f.Comparison) else part for part in parts)
        return tuple(dict.fromkeys(map(self.question_for, nodes)))

    def _reading(
        self, fact: f.Formula, source: Statement, read: ReadFact | None, used: bool
    ) -> CaseFact:
        words = source.text if read or "?" in source.text else str(fact)
        inferred = bool(read and read.inferred)
        questions = self._questions(fact) if inferred else ()
        return CaseFact(fact, self._statement(fact), words, used, inferred, questions)

    def contradiction(self) -> str | None:
        """The statements that contradict each other whatever the case, if there are such."""
        alone = self.decider.decide([], f.Truth(True))
        return cite(p for p, _ in alone.rules) if alone.answer == "inconsistent" else None

    def _decided(
        self,
        text: str,
        question: Statement,
        valued: bool,
        typed: Sequence[Statement],
        read: Sequence[ReadFact],
    ) -> Answer:
        heard = [Statement(fact.words, formula=fact.formula, english=False) for fact in read]
        question, *facts = self.parser.respelt([question, *typed, *heard])
        origins = dict(zip(map(id, facts[len(typed) :]), read, strict=True))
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
            self._reading(part, source, origins.get(id(source)), place in ruling.facts)
            for place, (part, source) in enumerate(given)
            if source
        )
        doubts = whole.doubts.get(goal, ()) if goal else question.doubts
        warnings = [f"the question: {doubt}" for doubt in doubts]
        if any(r.inferred and (r.used or ruling.answer == "depends") for r in readings):
            warnings.append("this rests on facts that a model inferred from the case: check them")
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


def unnegated(node: f.Node) -> f.Node:
    return node.body if isinstance(node, f.Not) else node
