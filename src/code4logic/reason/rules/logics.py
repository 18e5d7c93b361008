"""The closed-world and forward logics: rules over the named individuals."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from code4logic.logic import formula as f
from code4logic.logic.sorts import Sorts
from code4logic.logic.terms.arithmetic import magnitude
from code4logic.logic.walk import Symbol, children, close, free_variables, symbol_of, walk
from code4logic.reason.clock import Deadline, OutOfTime
from code4logic.reason.division import divides_by_zero
from code4logic.reason.evidence.results import Judgement, Premise, Verdict, cite
from code4logic.reason.normal_forms import negated
from code4logic.reason.rules.fixpoint import (
    Derived,
    WellFoundedModel,
    derive,
    steps,
    support,
    well_founded,
)
from code4logic.reason.rules.grounding import Fact, Grounder, GroundingTooLarge, Instance
from code4logic.reason.rules.rulebook import CompiledRule, Compiler, Inexpressible, Numbering
from code4logic.reason.smt.vacuity import cases
from code4logic.settings import Settings


class RuleLogic:
    """Derives everything once. It starts afresh only for added facts, or a claim's new names."""

    def __init__(self, premises: Sequence[Premise], sorts: Sorts, settings: Settings) -> None:
        self._premises, self._settings = premises, settings
        self._forward = settings.logic == "forward"
        self._world: _World | None = _World(premises, None, sorts, self._forward)
        self.rejected: Sequence[tuple[Premise, str]] = list(self._world.rejected)

    def judge(
        self, claim: f.Formula | None, facts: Sequence[Premise], sorts: Sorts, deadline: Deadline
    ) -> tuple[Judgement, Sequence[tuple[Premise, str]]]:
        world = self._world = self._world or _World(self._premises, None, sorts, self._forward)
        if facts or (claim is not None and not world.knows(claim, sorts)):
            world = _World([*self._premises, *facts], claim, sorts, self._forward)
        try:
            world.solve(deadline)
            judgement = (
                world.consistency(deadline)
                if claim is None
                else world.judge(claim, sorts, deadline)
            )
        except BaseException as stop:
            if world is self._world:  # its grounder may have been left halfway
                self._world = None
            if not isinstance(stop, OutOfTime | GroundingTooLarge):
                raise
            reason = str(stop) or f"the solver gave up after {self._settings.timeout:g} s"
            judgement = Judgement("unknown", (reason,))
        known = set(self.rejected)
        return judgement, [entry for entry in world.rejected if entry not in known]


class _World:
    """The rules of some premises, and once solved, all that they derive."""

    def __init__(
        self, premises: Sequence[Premise], claim: f.Formula | None, sorts: Sorts, forward: bool
    ) -> None:
        self.premises, self.forward = premises, forward
        self.vocabulary = Numbering()
        self.grounder = Grounder(self.vocabulary)
        self.rules: list[tuple[CompiledRule, int | None]] = []
        self.rejected: list[tuple[Premise, str]] = []
        self.idle: list[Premise] = []
        self.model = WellFoundedModel({}, {})
        self.by_source: dict[int | None, list[Instance]] | None = None
        self.clash: list[Fact] = []
        self.by_zero: list[Fact] = []
        formulas = [close(premise.formula) for premise in premises]
        functions = _Functions(formulas, sorts)
        for i, (premise, formula) in enumerate(zip(premises, formulas, strict=True)):
            compiler = Compiler(self.vocabulary, sorts, forward)
            try:
                functions.require_values(formula)
                compiler.assert_(formula)
            except Inexpressible as reason:
                self.rejected.append((premise, str(reason)))
                continue
            self.rules += [(rule, i) for rule in compiler.rules]
            self.idle += [premise] * compiler.idle
        self.named = dict.fromkeys(_named([*formulas, *filter(None, [claim])], sorts))
        self.ranges = any(sort != "thing" for x in formulas for sort in sorts.binders(x))
        compiler = Compiler(self.vocabulary, sorts, forward)
        for term in self.named:
            if isinstance(term, f.Magnitude):
                self.vocabulary.datum((sorts.term(term, {}), magnitude(term)))
            elif isinstance(term, f.Constant):
                self.vocabulary.datum(("thing", term))
            elif isinstance(term, f.Function) and functions.is_individual(term):
                compiler.give_value(term)
        self.rules += [(rule, None) for rule in compiler.rules]

    def knows(self, claim: f.Formula, sorts: Sorts) -> bool:
        """Whether the claim names nothing new that a variable could range over."""
        numbers = self.ranges or any(sort != "thing" for sort in sorts.binders(claim))
        return all(
            term in self.named or (isinstance(term, f.Magnitude) and not numbers)
            for term in _named([claim], sorts)
        )

    def solve(self, deadline: Deadline) -> None:
        if self.by_source is not None:
            return
        instances = self.grounder.ground(self.rules, deadline)
        self.model = well_founded(instances, deadline, self.model)
        self.by_source = {}
        for instance in instances:
            self.by_source.setdefault(instance.source, []).append(instance)
        self.clash = next(self._clashes(), [])
        relations = self.vocabulary.relations
        self.by_zero = [x for x in self.model.possible if relations[x[0]].kind == "by zero"]
        for i in sorted({i for _, i in self.rules if i is not None} - self.by_source.keys()):
            if isinstance(self.premises[i].formula, f.Atom | f.Comparison):
                self.rejected.append((self.premises[i], "a function in it has no known value"))

    def consistency(self, deadline: Deadline) -> Judgement:
        if self.clash:
            return self._evidence("inconsistent", self.clash, [], self.model.true, deadline)
        return Judgement("neutral")

    def judge(self, claim: f.Formula, sorts: Sorts, deadline: Deadline) -> Judgement:
        if self.clash and not self.forward:
            return self.consistency(deadline)
        compiler = Compiler(self.vocabulary, sorts, self.forward)
        try:
            yes, no = (compiler.ask(claim, True),), (compiler.ask(claim, False),)
        except Inexpressible as reason:
            return Judgement("unknown", (str(reason),), str(reason))
        occurring = {
            target: {case: (compiler.ask(case, True),) for case in cases(formula)}
            for target, formula in ((yes, claim), (no, negated(claim)))
        }
        instances = self.grounder.ground([(rule, None) for rule in compiler.rules], deadline)
        model = well_founded(instances, deadline, self.model)
        for fact in chain(model.possible, self.by_zero):
            if (mark := self.vocabulary.relations[fact[0]]).kind == "by zero":
                return Judgement("unknown", (divides_by_zero(children(mark.formula)[0]),))  # type: ignore[arg-type]
        true = ChainMap(model.true, self.model.true)  # type: ignore[arg-type, var-annotated]
        instances = [i for i in instances if model.possible.keys().isdisjoint(i.negative)]
        targets: list[Fact] = [target for target in (yes, no) if target in true]
        if len(targets) == 2:
            return self._evidence("inconsistent", targets, instances, true, deadline)
        if targets:
            verdict: Verdict = "entailed" if yes in true else "contradicted"
            warnings = [
                f"this holds only because its case does not occur: nothing derives {case}"
                for case, fact in occurring[yes if yes in true else no].items()
                if fact not in true and not self.forward
            ]
            judgement = self._evidence(verdict, targets, instances, true, deadline)
            return replace(judgement, warnings=tuple(warnings[:1]))
        if not self.forward:
            return Judgement("unknown", ("the claim is undefined: it rests on its own negation",))
        idle = f"a conclusion that is a disjunction derives nothing: see {cite(self.idle)}"
        return Judgement("neutral", (idle,) if self.idle else ())

    def _clashes(self) -> Iterator[list[Fact]]:
        """Sets of derived facts that cannot hold together."""
        seen: dict[tuple[object, ...], Fact] = {}
        for fact in self.model.true:
            relation = self.vocabulary.relations[fact[0]]
            if relation.kind == "clash":
                yield [fact]
            elif relation.kind == "value" or (relation.kind == "fact" and self.forward):
                atom = relation.formula.body if isinstance(relation.formula, f.Not) else None
                key = (
                    fact[:-1] if relation.kind == "value" else (atom or relation.formula, fact[1:])
                )
                if seen.setdefault(key, fact) != fact:
                    yield [seen[key], fact]

    def _evidence(
        self,
        verdict: Verdict,
        targets: list[Fact],
        asked: list[Instance],
        derived: Derived,
        deadline: Deadline,
    ) -> Judgement:
        """A derivation of the targets from which no premise can be taken."""
        assert self.by_source is not None
        proof = support(targets, derived)
        minimal = False
        with suppress(OutOfTime):
            for source in _sources(proof):
                if source in (sources := _sources(proof)):
                    others = [None, *(other for other in sources if other != source)]
                    rest = [i for other in others for i in self.by_source.get(other, ())] + asked
                    again = derive(rest, deadline, (), (self.model.possible,))
                    if all(target in again for target in targets):
                        proof = support(targets, again)
            minimal = True
        return Judgement(
            verdict,
            used=tuple(self.premises[source] for source in _sources(proof)),
            derivation=steps(proof, self.vocabulary, self.premises),
            minimal=minimal,
        )


class _Functions:
    """Which functions to things have their values given by an equation."""

    def __init__(self, formulas: Iterable[f.Formula], sorts: Sorts) -> None:
        self._sorts = sorts
        self._terms: set[f.Term] = set()
        self._symbols: set[Symbol | None] = set()
        self._general: set[Symbol | None] = set()
        for part in (part for formula in formulas for part in _conclusions(formula)):
            if isinstance(part, f.Comparison) and part.operator == "=":
                term = part.left if isinstance(part.left, f.Function) else part.right
                self._terms.add(term)
                self._symbols.add(symbol_of(term))
                self._general.update([symbol_of(term)] if free_variables(term) else [])

    def is_individual(self, term: f.Function) -> bool:
        """Whether a term without variables has no value but itself."""
        inner = [node for node in walk(term) if isinstance(node, f.Function)]
        return not any(node in self._terms or symbol_of(node) in self._general for node in inner)

    def require_values(self, formula: f.Formula) -> None:
        for node in (node for part in _conclusions(formula) for node in walk(part)):
            if (
                isinstance(node, f.Function)
                and symbol_of(node) not in self._symbols
                and self._sorts.term(node, {}) == "thing"
                and free_variables(node)
            ):
                raise Inexpressible(f"{node} in a conclusion is not a named individual")


def _conclusions(formula: f.Formula) -> Iterator[f.Formula]:
    match formula:
        case f.ForAll(_, body) | f.Implies(_, body):
            yield from _conclusions(body)
        case f.And(parts):
            yield from (inner for part in parts for inner in _conclusions(part))
        case f.Iff(left, right):
            yield from (*_conclusions(left), *_conclusions(right))
        case _:
            yield formula


def _named(formulas: Iterable[f.Formula], sorts: Sorts) -> Iterator[f.Term]:
    """The literals, and the terms without variables that stand for things."""
    for node in (node for formula in formulas for node in walk(formula)):
        if isinstance(node, f.Magnitude) or (
            isinstance(node, f.Constant | f.Function)
            and sorts.term(node, {}) == "thing"
            and not free_variables(node)
        ):
            yield node


def _sources(proof: Iterable[Instance]) -> list[int]:
    return sorted({instance.source for instance in proof if instance.source is not None})
