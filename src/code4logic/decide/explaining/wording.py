"""A `neutral` verdict's two situations, each described by the facts that settle the claim in it."""

from collections.abc import Sequence
from dataclasses import replace

from code4logic.decide.explaining.search import ConditionSearch
from code4logic.decide.explaining.ways import Ways
from code4logic.decide.findings import in_words
from code4logic.english.readback.glosses import default_entry
from code4logic.logic.formula import Formula, Not, conjoin
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import close, signature
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.results import Judgement, Premise
from code4logic.reason.evidence.situation import Conditions, Situation
from code4logic.reason.reasoner import Theory
from code4logic.theory.preparing import Prepared

_MOST_SECONDS = 2


def explained(
    judgement: Judgement,
    claim: Formula,
    theory: Theory,
    facts: Sequence[Premise],
    prepared: Prepared,
    deadline: Deadline,
) -> Judgement:
    """`facts` are the premises of `prepared` that the theory lacks."""
    ways = Ways(theory, facts)

    def side(situation: Situation | None, goal: Formula) -> Situation | None:
        if situation is None:
            return None
        search = ConditionSearch(theory, facts, ways, goal, deadline.part(0.5, _MOST_SECONDS))
        found = search.run()
        formulas, situation = found or (search.restatement, situation)
        words = in_words(conjoin(formulas), _with_units(prepared, formulas))
        return replace(situation, conditions=Conditions(formulas, words, restated=not found))

    true = side(judgement.example, close(claim))
    false = side(judgement.counterexample, Not(close(claim)))
    return replace(judgement, example=true, counterexample=false)


def _with_units(prepared: Prepared, formulas: Sequence[Formula]) -> Vocabulary:
    """The entries for these formulas, in the units into which the theory's numbers were put."""
    vocabulary = prepared.document.vocabulary
    entries = {entry.symbol: entry for entry in vocabulary.entries}
    for symbol in signature(*formulas):
        if unit := prepared.measures.unit_of(symbol) or prepared.scales.unit_of(symbol.name):
            entries[symbol] = replace(entries.get(symbol) or default_entry(symbol), unit=unit)
    return replace(vocabulary, entries=tuple(entries.values()))
