"""Findings for the tables and tiers that leave some case without a value."""

from collections.abc import Iterator
from dataclasses import replace

from code4logic.decide.checking.causes import Reporter
from code4logic.decide.findings import Finding, in_words
from code4logic.decide.policy.compiling import policy_of
from code4logic.decide.policy.deciding import Decider, GaveUp
from code4logic.decide.policy.gaps import Gap, gap_in, tables
from code4logic.english.readback.questions import as_phrase
from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.walk import walk
from code4logic.theory.preparing import Prepared


def gaps(prepared: Prepared) -> Iterator[Finding]:
    nodes = (node for premise in prepared.sources for node in walk(premise.formula))
    if not any(isinstance(node, f.Comparison) and node.operator == "=" for node in nodes):
        return
    policy, _ = policy_of(prepared)
    decider, report = Decider(policy, prepared.settings.timeout), Reporter(prepared)
    vocabulary = prepared.document.vocabulary
    for symbol, rules in tables(policy):
        premises = report.in_order(rule.premise for rule in rules)
        try:
            gap = gap_in(decider, symbol, rules, vocabulary)
        except (GaveUp, InputError) as error:
            message = f"Whether these always give {symbol} a value is not known: {error}."
            yield report.finding("gap", message, premises)
            continue
        if gap and isinstance(gap.subject, f.Term):
            message = (
                f"No rule gives {as_phrase(gap.subject, vocabulary)}{' here' * bool(gap.case)}."
            )
            case = in_words(f.conjoin(gap.case), vocabulary) if gap.case else None
            yield replace(report.finding("gap", message + _advice(gap), premises), case=case)


def _advice(gap: Gap) -> str:
    for fact in gap.case:
        match fact:
            case f.Comparison("=", f.Function(name) | f.Constant(name), f.Number(value)) if (
                value % 1
            ):
                return f" If {name} is always a whole number, declare it [whole]."
    return ""
