"""What is in doubt behind a verdict."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from code4logic.doubts.notation import ProverNotation
from code4logic.english.sentence import analyse
from code4logic.logic.formula import Atom, Comparison, ForAll, Formula, Implies, Not, conjuncts
from code4logic.logic.names import split_words
from code4logic.logic.walk import Symbol, arity_warnings, signature
from code4logic.reason.evidence.results import Premise, cite
from code4logic.theory.merging import Merge, nearest
from code4logic.theory.preparing import Prepared

MAX_LISTED = 10
"""Warnings of one kind. The rest are counted."""
_MAX_RULES = 40


def shortened(warnings: Sequence[str], rest: str) -> list[str]:
    if len(warnings) <= MAX_LISTED:
        return list(warnings)
    return [*warnings[: MAX_LISTED - 1], f"and {len(warnings) - MAX_LISTED + 1:,} more {rest}"]


def connected(claim: Formula, premises: Sequence[Premise]) -> list[Premise]:
    """The premises that a chain of shared symbols ties to the claim, the closest first."""
    symbols = [signature(premise.formula) for premise in premises]
    users: dict[Symbol, list[int]] = {}
    for index, own in enumerate(symbols):
        for symbol in own:
            users.setdefault(symbol, []).append(index)
    found: dict[int, None] = {}
    queue = signature(claim)
    for symbol in queue:
        for index in users.pop(symbol, ()):
            if index not in found:
                found[index] = None
                queue += symbols[index]
    return [premises[index] for index in found]


def misread(prepared: Prepared) -> list[Premise]:
    """The premises that may be in another notation, in which they may bear on any claim."""
    return [
        p
        for p, doubts in prepared.doubts.items()
        if any(isinstance(d, ProverNotation) for d in doubts)
    ]


def premise_doubts(prepared: Prepared, premises: Iterable[Premise]) -> list[str]:
    doubts = [f"{cite([p])}: {doubt}" for p in premises for doubt in prepared.doubts.get(p, ())]
    return shortened(doubts, "doubts about premises")


def merge_doubts(merges: Iterable[Merge]) -> list[str]:
    return [
        f"{merge.symbol.name} is taken to be {merge.into} ({merge.reason}): "
        f"refuse this with --separate {merge.symbol.name},{merge.into}"
        for merge in merges
        if not merge.certain
    ]


def unknown_symbols(claim: Formula, prepared: Prepared, axioms: Sequence[Premise]) -> list[str]:
    """A warning for each symbol of the claim that no premise has."""
    tied = set(signature(*(axiom.formula for axiom in axioms)))
    tied |= {Symbol("constant", value) for value in prepared.document.vocabulary.values}
    new = [s for s in signature(claim) if s not in prepared.symbols and s not in tied]
    warnings = []
    for index, symbol in enumerate(new if prepared.symbols else ()):
        near = nearest(symbol, prepared.symbols) if index < MAX_LISTED else []
        hint = f"; nearest: {', '.join(map(str, near))}" if near else ""
        warnings.append(f"{symbol} is found nowhere in the premises{hint}")
    return shortened(warnings, "symbols that no premise has")


def mixed_arities(
    prepared: Prepared, among: Sequence[Premise] | None, warned: Iterable[Premise]
) -> list[str]:
    """For names of these premises, or of any, that have two arities and no warning of it yet.

    A formula among `warned` that has both arities brings its own.
    """
    own = prepared.symbols if among is None else signature(*(p.formula for p in among))
    names = {symbol.name for symbol in own}
    for premise in warned:
        uses = Counter((s.kind == "predicate", s.name) for s in signature(premise.formula))
        names -= {name for (_, name), count in uses.items() if count > 1}
    found = arity_warnings(symbol for symbol in prepared.symbols if symbol.name in names)
    return shortened(found, "names with two arities")


_Feature = tuple[bool, str]


@dataclass(frozen=True, slots=True)
class _RuleFeatures:
    premise: Premise
    condition: frozenset[_Feature]
    conclusion: frozenset[_Feature]
    effects: frozenset[tuple[bool, str]]


def exceptions(used: Sequence[Premise], prepared: Prepared) -> Iterator[str]:
    """Where a proof sets a rule against its exception, and so shows that the case cannot occur.

    "Bookings can be changed. Flown ones cannot." proves that no booking is flown.
    """
    rules = [rule for premise in used for rule in _rules(premise, premise.formula)]
    for general, special in permutations(rules[:_MAX_RULES], 2):
        if not any((not sign, name) in general.effects for sign, name in special.effects):
            continue
        if prepared.sources.get(special.premise) in prepared.limiters.get(general.premise, ()):
            continue
        implied = set(special.condition)
        for _ in rules[:_MAX_RULES]:
            for rule in rules[:_MAX_RULES]:
                if rule not in (general, special) and rule.condition <= implied:
                    implied |= rule.conclusion
        narrower = general.condition <= implied and general.condition != special.condition
        if narrower or (
            analyse(special.premise.text).refers_back
            and not analyse(general.premise.text).refers_back
        ):
            name = general.premise.rule or f"line {general.premise.line or 'N'}"
            yield (
                f"{cite([special.premise])} reads like an exception to {cite([general.premise])}, "
                "but logic takes both as strict, so that its case cannot occur. This verdict "
                f"rests on that: in the theory file, write `overrides: {name}` under the exception"
            )


def _rules(premise: Premise, formula: Formula) -> Iterator[_RuleFeatures]:
    for part in conjuncts(formula):
        if isinstance(part, ForAll):
            yield from _rules(premise, part.body)
        elif isinstance(part, Implies):
            effects = frozenset(_literals(part.conclusion))
            yield _RuleFeatures(
                premise, _features(part.premise), _features(part.conclusion), effects
            )


def _literals(formula: Formula) -> Iterator[tuple[bool, str]]:
    for part in conjuncts(formula):
        body = part.body if isinstance(part, Not) else part
        if isinstance(body, Atom):
            yield body is part, body.name
        else:
            yield body is part, f"={body}" if isinstance(body, Comparison) else f"={part}"


def _features(formula: Formula) -> frozenset[_Feature]:
    """By word, so that `FlownBooking(x)` is a case of `Booking(x)`."""
    return frozenset(
        (sign, word.lower())
        for sign, name in _literals(formula)
        for word in (split_words(name) if sign and not name.startswith("=") else [name])
    )
