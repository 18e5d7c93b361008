"""What a user should know about an answer, and why a question has none."""

from collections.abc import Iterator, Sequence

from code4logic.decide import caveats
from code4logic.decide.policy.rules import Policy
from code4logic.decide.policy.ruling import Ruling
from code4logic.english.words import series
from code4logic.logic import formula as f
from code4logic.logic.terms.operations import may_be_operation
from code4logic.logic.walk import Symbol, signature, symbol_of, walk
from code4logic.reason.evidence.results import Premise, cite
from code4logic.theory.merging import nearest
from code4logic.theory.preparing import Prepared


class Cautions:
    def __init__(
        self, prepared: Prepared, policy: Policy, left_out: Sequence[tuple[Premise, str]]
    ) -> None:
        self._prepared, self._policy = prepared, policy
        self.incomplete = caveats.shortened(
            [f"{s.place} was not translated: {s.error}" for s in prepared.untranslated]
            + [f"{cite([premise])} is left out: {why}" for premise, why in left_out],
            "statements are left out",
        )

    def nearest_outcomes(self, symbol: Symbol) -> str:
        outcomes = self._policy.outcomes or list(self._policy.about)
        near = nearest(symbol, outcomes) or outcomes[:3]
        return f"; nearest among its outcomes: {', '.join(map(str, near))}" if near else ""

    def off_topic(self, question: f.Node, facts: Sequence[f.Formula]) -> str | None:
        """A question may draw on symbols of its case, but not on those alone."""
        topics = self._topics(question) or signature(question)
        strange = [symbol for symbol in topics if symbol not in self._prepared.symbols]
        if strange and len(strange) < len(topics):
            strange = [symbol for symbol in strange if symbol not in signature(*facts)]
        if not strange:
            return None
        hint = self.nearest_outcomes(strange[0])
        return f"the theory says nothing of {series(map(str, strange))}{hint}"

    def about(
        self,
        ruling: Ruling,
        question: f.Node,
        whole: Prepared,
        facts: Sequence[Premise],
        goal: Premise | None,
    ) -> Iterator[str]:
        """A closed outcome also rests on what the case does not say, so all its facts count."""
        used = [*(premise for premise, _ in ruling.rules), *facts]
        yield from whole.document.warnings
        if ruling.assumed:
            closed = self._policy.closing(asked := signature(question))
            names = series(symbol.name for symbol in asked if symbol in closed) or "each outcome"
            yield (
                f"this takes the rules to be the whole policy on {names}: it holds just where a "
                "rule grants it, its requirements are met and nothing blocks it"
            )
            for symbol in (symbol for symbol in asked if symbol in closed):
                if {rule.role for rule in self._policy.about[symbol]} == {"block"}:
                    yield (
                        f"the rules only ever forbid {symbol.name}, so the answer is no in every "
                        "case: if it is allowed otherwise, add a rule that grants it"
                    )
        if ruling.unruled:
            only = ruling.missing == (question,)
            yield f"no rule settles {question} {'in this case' if only else 'for some answers'}"
        if ruling.counts_nobody:
            yield "a count or sum is 0 here, since it ranges over named things and none is named"
        if ruling.cut_short:
            yield (
                "some rules were applied only to the case's own individuals, since there are too "
                "many combinations of others: a contradiction may have been missed"
            )
        yield from self.incomplete
        for statement in whole.untranslated[len(self._prepared.untranslated) :]:
            yield f"the case: {statement.place} was not read: {statement.error}"
        yield from caveats.premise_doubts(whole, used)
        yield from caveats.merge_doubts(whole.merges_between([*used, *filter(None, [goal])]))
        yield from self._misspellings(question, [p.formula for p in facts if p in whole.sources])

    def _topics(self, *nodes: f.Node) -> list[Symbol]:
        """The symbols that are neither names nor such as `min`."""
        parts = (part for node in nodes for part in walk(node))
        own = (p for p in parts if not (self._policy.is_name(p) or may_be_operation(p)))
        return list(dict.fromkeys(filter(None, map(symbol_of, own))))

    def _misspellings(self, question: f.Node, facts: Sequence[f.Formula]) -> Iterator[str]:
        """What looks like a misspelling, which would make a fact count for nothing."""
        known = self._prepared.symbols
        strange = [symbol for symbol in self._topics(*facts) if symbol not in known]
        for symbol in strange[: caveats.MAX_LISTED]:
            near = nearest(symbol, (s for s in known if s.kind != "constant"))
            hint = f"; nearest: {', '.join(map(str, near))}" if near else ""
            yield f"the case speaks of {symbol}, and the theory does not{hint}"
        named = [s for s in signature(*facts) if s.kind == "constant" and s not in known]
        asked = [s for s in signature(question) if s.kind == "constant" and s not in known]
        if named and asked and not set(named) & set(asked):
            others = series(map(str, named), most=4)
            yield f"the question is about {asked[0]}, and the case about {others}"
        for node in (node for fact in facts for node in walk(fact)):
            match node:
                case f.Comparison("=", f.Function() as measure, f.Constant() as value):
                    amount = self._policy.sorts.term(measure, {}) != "thing"
                    if amount and symbol_of(value) not in known:
                        yield f"{value} is no amount, so {node} does not say what {measure} is"
