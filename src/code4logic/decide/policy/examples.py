"""Cases that the solver makes up: their individuals, and a model written as facts."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count, islice, product

from code4logic.decide.policy.facts import Fact
from code4logic.decide.policy.rules import Policy
from code4logic.decide.policy.solving import Solved, Valuation, applied, primed
from code4logic.decide.policy.world import CaseWorld
from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.walk import N, Symbol, children, rewrite, signature, walk

_MOST_SUBJECTS = 200
_MOST_COUNTED = 60


def made_up_names(taken: Collection[Symbol]) -> Iterator[f.Constant]:
    """`a`, `b` and so on, which read as a statute's "A" and "B"."""
    used = {symbol.name.casefold() for symbol in taken}
    names = chain("abcdefgh", (f"a{number}" for number in count(1)))
    return (f.Constant(name) for name in names if name not in used)


def subjects(policy: Policy, symbol: Symbol) -> list[f.Node]:
    """An outcome at made-up individuals, and then at those that the rules name."""
    anyone = list(islice(made_up_names(policy.symbols), symbol.arity))
    heads = [children(rule.head) for rule in policy.about.get(symbol, ()) if rule.head]
    rows: list[Sequence[f.Node]] = []
    for head in heads or [children(applied(symbol))]:
        first = dict(reversed(list(zip(head, anyone, strict=True))))
        if not any(isinstance(n, f.Variable) for t in head for p in children(t) for n in walk(p)):
            rows.append([first[term] if isinstance(term, f.Variable) else term for term in head])
    if any(set(row) & set(anyone) for row in rows):
        kinds = [policy.kind_at(symbol, place) for place in range(symbol.arity)]
        named = [[term for term, own in policy.members if own == kind] for kind in kinds]
        ranges = ([name, *others] for name, others in zip(anyone, named, strict=True))
        rows += islice(product(*ranges), _MOST_SUBJECTS)
    return list(dict.fromkeys(applied(symbol, row) for row in rows))


def world_for(policy: Policy, closed: Collection[Symbol], subject: f.Node) -> CaseWorld:
    """With enough made-up individuals for each count to pass its bounds."""
    amounts = {
        argument
        for symbol in signature(subject)[:1]
        for argument, sort in zip(children(subject), policy.sorts.arguments(symbol), strict=False)
        if sort != "thing" and isinstance(argument, f.Constant)
    }
    world = CaseWorld(policy, closed, amounts)
    world.universe.admit_case(subject)
    near = policy.upstream(signature(subject, primed(subject, bool))) if policy.sums else set()
    for _, whole, total in (s for s in policy.sums if not s[0].symbol or s[0].symbol in near):
        spare = made_up_names([*policy.symbols, *signature(subject)])
        for name in islice(spare, _spares_for(whole, total)):
            world.universe.own.add(name)
            for kind in world.universe.kinds(total.variable, [total]):
                world.universe.admit(name, kind)
    return world


def _spares_for(formula: f.Formula, total: f.Sum) -> int:
    around = (n for n in walk(formula) if isinstance(n, f.Comparison) and total in walk(n))
    numbers = [abs(n.value) for node in around for n in walk(node) if isinstance(n, f.Number)]
    if total.is_count and max(numbers, default=0) > _MOST_COUNTED:
        raise InputError(f"a case is made up only for counts of at most {_MOST_COUNTED}")
    return int(max(numbers)) + 2 if total.is_count and numbers else 2


class CaseWriter:
    """Gives each witness a name, and puts each made-up amount in its constant's place."""

    def __init__(self, solved: Solved, model: Valuation) -> None:
        self._solved, self.model, world = solved, model, solved.world
        taken = [*world.policy.symbols, *signature(*world.names, *world.facts)]
        self._fresh = made_up_names(taken)
        self._named: dict[object, f.Term] = {}

    def plain(self, node: N) -> N:
        world = self._solved.world

        def put(part: f.Node) -> f.Node:
            if not isinstance(part, f.Constant) or world.is_name(part):
                return part
            own = Symbol("constant", part.name.rstrip("\1")) in world.policy.symbols
            return part if own else self._value(part)

        return rewrite(node, put)

    def statements(self, facts: Iterable[Fact]) -> list[f.Formula]:
        """A quantified fact that holds is shown by its witness."""
        said: list[f.Formula] = []
        for fact in facts:
            meaning = self.plain(fact.meaning)
            if isinstance(meaning, f.Formula):
                if not self.model(fact.node):
                    said.append(f.Not(meaning))
                elif fact.node is fact.meaning or fact.unnamed:
                    said.append(meaning)
            elif isinstance(fact.node, f.Term) and meaning != (value := self._value(fact.node)):
                said.append(f.Comparison("=", meaning, _typable(value)))
        return list(dict.fromkeys(said))

    def claimed(self, facts: Iterable[Fact]) -> list[Fact]:
        """The outcomes that the case states."""
        claims = self._solved.world.claims or {}
        return [x for x in facts if x.node in claims and self.model(claims[x.node])]

    def _value(self, term: f.Term) -> f.Term:
        if known := self._solved.as_term(term, self.model):
            return known
        if (thing := self.model(term)) not in self._named:
            self._named[thing] = next(self._fresh)
        return self._named[thing]


def _typable(value: f.Term) -> f.Term:
    """A third is printed rounded, and would be read back as another number."""
    if isinstance(value, f.Number) and value.exact:
        top, bottom = (f.Number(type(value.value)(n)) for n in value.exact.as_integer_ratio())
        return f.Arithmetic("/", top, bottom)
    return value
