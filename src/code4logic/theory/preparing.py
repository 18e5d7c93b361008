"""From statements to premises: one spelling for each name, one unit for each measure, axioms."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from code4logic.doubts.base import Doubt
from code4logic.doubts.theory import BorrowedUnit, TakenForNumber, UnitsInProduct, UnlikeUnits
from code4logic.errors import InputError
from code4logic.logic.formula import Formula
from code4logic.logic.syntax.provers import PROVERS
from code4logic.logic.terms.measures import Measured, Measures
from code4logic.logic.terms.operations import as_equation
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import N, Symbol, case_variants, children, rename, signature
from code4logic.reason.evidence.results import Premise
from code4logic.settings import Settings
from code4logic.theory.axioms.classes import class_axioms
from code4logic.theory.axioms.declared import declared_axioms, misuses
from code4logic.theory.axioms.implied import disjointness, implied_axioms
from code4logic.theory.axioms.named_things import naming_axioms
from code4logic.theory.document import Document, Statement
from code4logic.theory.merging import Merge, find_merges
from code4logic.theory.placing import PlacedRule, marked_outcomes, placed
from code4logic.theory.precedence import LimitedRule
from code4logic.theory.shares import share_doubts
from code4logic.theory.symbols import with_made_entries
from code4logic.theory.units import Scales


@dataclass(frozen=True, slots=True)
class Prepared:
    """Statements as the solver gets them, and what is needed to bring more into line."""

    document: Document
    settings: Settings
    premises: list[Premise] = field(default_factory=list)
    """Those of the statements, in order, and then the axioms."""
    merges: list[Merge] = field(default_factory=list)
    untranslated: list[Statement] = field(default_factory=list)
    sources: dict[Premise, Statement] = field(default_factory=dict)
    """The statement behind each premise. An axiom has none."""
    doubts: dict[Premise, tuple[Doubt, ...]] = field(default_factory=dict)
    """What is doubtful about a premise: its translation, its units, or the axiom itself."""
    names: dict[Symbol, str] = field(default_factory=dict)
    """The final name of every symbol, as the statements spell it."""
    symbols: dict[Symbol, None] = field(default_factory=dict)
    """Every symbol under its final name, in order of first use."""
    scales: Scales = field(default_factory=Scales)
    measures: Measures = field(default_factory=Measures)
    english: bool = False
    limited: dict[Premise, tuple[LimitedRule, ...]] = field(default_factory=dict)
    """The parts of each premise that gives way somewhere. Its formula says just what they say."""
    requirements: dict[Premise, Symbol] = field(default_factory=dict)
    """The outcome for which a premise sets a requirement. It is among the premise's conditions."""
    outcomes: tuple[Symbol, ...] = ()
    """Those that the theory marks as such."""
    limiters: dict[Premise, tuple[Statement, ...]] = field(default_factory=dict)
    """The other statements whose conditions are part of a premise."""

    def extend(
        self, statements: Iterable[Statement], *, search: bool | None = None, own: bool = False
    ) -> "Prepared":
        """With more statements, whose premises come last. Earlier premises do not change.

        `search` is whether to look for merges; by default that is done for English.
        With `own` they are the document's, whose links and roles count.
        """
        statements = [statement for statement in statements if not statement.ignored]
        english = any(statement.english for statement in statements)
        if self.settings.merge is not None or search is None:
            search = english if self.settings.merge is None else self.settings.merge
        said = [(s, s.formula) for s in statements if s.formula is not None]
        formulas = [formula for _, formula in said]
        others = [reading for statement, _ in said for reading in statement.readings]
        fresh = [symbol for symbol in signature(*formulas, *others) if symbol not in self.names]
        renamed, merges = self._name(fresh, formulas, search)
        names = self.names | renamed
        changes = {symbol: name for symbol, name in names.items() if name != symbol.name}

        scales, measures, measured = self._measured(said, changes)
        sources, doubts = dict(self.sources), dict(self.doubts)
        vocabulary, premises = self.document.chosen_vocabulary, []
        rules = []
        for (statement, _), (one, unit_doubts) in zip(said, measured, strict=False):
            error = one.error if statement.english else one.refusal
            place = (statement.text, statement.line, statement.rule)
            found = (*statement.doubts, *unit_doubts, *misuses(one.formula, vocabulary))
            premise = Premise(one.formula, *place, error=error, page=statement.page)
            rules.append(PlacedRule(statement, premise, found))
        outcomes = marked_outcomes(self.document, names) if own else self.outcomes
        rules = placed(self.document, rules, names, outcomes) if own else rules
        for rule in rules:
            premises.append(rule.premise)
            sources[rule.premise] = rule.statement
            if rule.doubts:
                doubts[rule.premise] = rule.doubts
        for one, _ in measured[len(said) :]:
            text = f"{signature(one.formula)[0].name} is an amount."
            premises.append(Premise(one.formula, text, error=one.refusal))

        new = [s for s in signature(*(p.formula for p in premises)) if s not in self.symbols]
        symbols = self.symbols | dict.fromkeys(new)
        formulas = [premise.formula for premise in premises]
        declared = declared_axioms(vocabulary, formulas, self.symbols, self.settings.logic)
        premises += [axiom for axiom in declared if axiom not in self.premises]
        final = {symbol.name.casefold(): name for symbol, name in changes.items()}
        groups = [[final.get(n.casefold(), n) for n in group] for group in self.document.disjoint]
        premises += disjointness(groups, symbols, new, self.settings.logic)
        if self.english or english:
            implied = implied_axioms(symbols, new, self.settings.logic)
            classes = class_axioms(vocabulary, symbols, new)
            for axiom, doubt in (*naming_axioms(sources, symbols, new), *implied, *classes):
                premises.append(axiom)
                if doubt:
                    doubts[axiom] = (doubt,)
        return replace(
            self,
            premises=self.premises + premises,
            merges=self.merges + merges,
            untranslated=self.untranslated + [s for s in statements if s.formula is None],
            sources=sources,
            doubts=doubts,
            names=names,
            symbols=symbols,
            scales=scales,
            measures=measures,
            english=self.english or english,
            limited=self.limited | {r.premise: r.parts for r in rules if r.parts},
            requirements=self.requirements | {r.premise: r.outcome for r in rules if r.outcome},
            outcomes=outcomes,
            limiters=self.limiters | {r.premise: r.limiters for r in rules if r.limiters},
        )

    def unit_of(self, symbol: Symbol) -> str | None:
        entry = self.document.vocabulary.by_symbol.get(symbol)
        counted = self.measures.unit_of(symbol) or self.scales.unit_of(symbol.name)
        return counted or (entry.unit if entry else None)

    def in_units(self, node: N) -> tuple[N, str | None]:
        """A formula or a term in these premises' names and units, and a term's unit if it has one.

        Raises `InputError` where units do not convert. Use `extend` for what later formulas should
        be brought into line with, such as the facts of a case.
        """
        formula = node if isinstance(node, Formula) else as_equation(node)
        fresh = [symbol for symbol in signature(formula) if symbol not in self.names]
        names = self.names | self._name(fresh, [formula], False)[0]
        statement = Statement("", formula=formula, english=False)
        measured = self._measured([(statement, formula)], names)[2][0][0]
        if measured.refusal:
            raise InputError(measured.refusal)
        if isinstance(node, Formula):
            return measured.formula, None  # type: ignore[return-value]
        return children(measured.formula)[0], measured.unit  # type: ignore[return-value]

    def _measured(
        self, said: Sequence[tuple[Statement, Formula]], changes: Mapping[Symbol, str]
    ) -> tuple[Scales, Measures, list[tuple[Measured, list[Doubt]]]]:
        """Numbers are converted as their sentences give them, and then the amounts in formulas."""
        names = {symbol.name: name for symbol, name in changes.items()}
        renamed = cache(lambda: [rename(formula, changes) for _, formula in said])
        symbols = signature(*renamed()) if self.measures.sorts else ()
        learned = {s.name: unit for s in symbols if (unit := self.measures.unit_of(s))}
        dated = cache(lambda: {symbol.name for symbol in self.measures.dated(renamed())})
        scales, converted = self.scales.convert(
            said, names, learned, lambda name: names.get(name, name) in dated()
        )
        formulas = [rename(formula, changes) for formula, _ in converted]
        measures, measured = self.measures.extend(
            formulas, scales.unit_of if scales.units else None
        )
        doubts = [found for _, found in converted] + [[] for _ in measured[len(converted) :]]
        for one, found in zip(measured, doubts, strict=True):
            found += [UnlikeUnits.about(a, b) for a, _, b, _ in one.unlike]
            found += [UnitsInProduct.about(*pair) for pair in dict.fromkeys(one.mixed)]
            found += [TakenForNumber.about(*pair) for pair in one.misjudged]
            found += [BorrowedUnit.about(*pair) for pair in one.assumed]
        for formula, found in zip(formulas, doubts, strict=False):
            found += share_doubts(formula, measures) if measures.sorts else ()
        return scales, measures, list(zip(measured, doubts, strict=True))

    def behind(self, premises: Iterable[Premise]) -> list[Statement]:
        """The statements that these premises come from, with those that they give way to."""
        given = (premise for premise in premises if premise in self.sources)
        found = (s for p in given for s in (self.sources[p], *self.limiters.get(p, ())))
        return list({id(statement): statement for statement in found}.values())

    def merges_between(self, premises: Iterable[Premise]) -> list[Merge]:
        """The merges without which these premises would spell some symbol in two ways."""
        if not self.merges:
            return []
        spellings: dict[Symbol, set[str]] = {}
        for premise in premises:
            written = self.sources[premise].formula if premise in self.sources else None
            limits = filter(None, (s.formula for s in self.limiters.get(premise, ())))
            for symbol in signature(written or premise.formula, *limits):
                final = replace(symbol, name=self.names.get(symbol, symbol.name))
                spellings.setdefault(final, set()).add(symbol.name.casefold())
        return [
            merge
            for merge in self.merges
            if len(used := spellings.get(replace(merge.symbol, name=merge.into), ())) > 1
            and merge.symbol.name.casefold() in used
        ]

    def _name(
        self, fresh: Sequence[Symbol], formulas: Sequence[Formula], search: bool
    ) -> tuple[dict[Symbol, str], list[Merge]]:
        """The final names of symbols not met before: declared merges, letter case, found merges."""
        if not fresh:
            return {}, []
        apart = {frozenset(pair) for pair in self.document.separations}
        merges = self._declared(fresh)
        names = {symbol: symbol.name for symbol in fresh} | {s: m.into for s, m in merges.items()}

        def follow(changes: Mapping[Symbol, str]) -> None:
            for symbol, name in names.items():
                names[symbol] = changes.get(replace(symbol, name=name), name)

        fixed = _fixed_symbols(self.document.chosen_vocabulary)
        written = not (self.document.english or self.document.settled)
        if not (self.document.exact or (written and self.settings.notation in PROVERS)):
            folded = {name.casefold() for name in names.values()}
            earlier = [
                s for s in (*fixed, *self.names, *self.symbols) if s.name.casefold() in folded
            ]
            variants = case_variants([*earlier, *(replace(s, name=n) for s, n in names.items())])
            variants = {s: n for s, n in variants.items() if s not in fixed}
            follow({s: n for s, n in variants.items() if frozenset((s.name, n)) not in apart})
            follow(self.names)
        named = {replace(symbol, name=name) for symbol, name in names.items()}
        if search and not named <= self.symbols.keys():
            known = self.names | names
            found = find_merges(
                [*(p.formula for p in self.sources), *(rename(f, known) for f in formulas)],
                refused=self.document.separations,
                prefer=self.symbols.keys() | fixed.keys(),
            )
            found = [m for m in found if m.symbol in named and m.symbol not in self.symbols]
            found = [merge for merge in found if merge.symbol not in fixed]
            follow({merge.symbol: merge.into for merge in found})
            merges |= {merge.symbol: merge for merge in found}
        return names, [replace(m, into=names.get(s, m.into)) for s, m in merges.items()]

    def _declared(self, fresh: Sequence[Symbol]) -> dict[Symbol, Merge]:
        """The merges that the document lists. A separation wins over a merge."""
        apart = {frozenset(map(str.casefold, pair)) for pair in self.document.separations}
        aliases = {
            alias.name.casefold(): alias
            for alias in sorted(self.document.merges, key=lambda alias: alias.reason is None)
            if (alias.reason is None or self.settings.merge is not False)
            and frozenset((alias.name.casefold(), alias.into.casefold())) not in apart
        }
        if not aliases:
            return {}
        fixed = _fixed_symbols(self.document.chosen_vocabulary)
        known = [*fresh, *self.symbols, *fixed]
        present = {replace(s, name=s.name.casefold()): s.name for s in known}
        merges = {}
        for symbol in fresh:
            chain: dict[str, bool] = {}
            name, reason = symbol.name, None
            while (alias := aliases.get(name.casefold())) and name.casefold() not in chain:
                if replace(symbol, name=name) in fixed and (alias.reason or alias.name != name):
                    break  # only the user merges such a symbol, and by its very spelling
                target = present.get(replace(symbol, name=alias.into.casefold()))
                target = alias.into if replace(symbol, name=alias.into) in fixed else target
                if target is None and alias.reason is not None:
                    break
                chain[name.casefold()] = alias.certain
                name, reason = target or alias.into, reason or alias.reason
            if name.casefold() in chain and len(chain) > 1:  # a circle: all take one of its names
                name = present.get(replace(symbol, name=min(chain)), min(chain))
            if name != symbol.name:
                merges[symbol] = Merge(symbol, name, reason or "declared", all(chain.values()))
        return merges


def _fixed_symbols(vocabulary: Vocabulary) -> Mapping[Symbol, None]:
    """Those that keep their names: all of a key's, and any that an axiom speaks of."""
    if vocabulary.fixed:
        return vocabulary.symbols
    entries = tuple(entry for entry in vocabulary.entries if entry.whole or entry.values)
    return Vocabulary(entries).symbols


def prepare(document: Document, settings: Settings) -> Prepared:
    document = with_made_entries(document)
    scales, measures = (
        Scales.declared(document.declared_units, document.vocabulary),
        Measures(document.vocabulary),
    )
    empty = Prepared(document, settings, scales=scales, measures=measures)
    search = False if document.settled else None
    return empty.extend((*document.statements, *document.added), search=search, own=True)
