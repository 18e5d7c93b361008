"""What could close a gap in a proof, each with the two texts by which it is judged.

A goal is proved by refuting the premises together with its denial. An atom that none of the
other formulas has with the opposite sign is a gap: it is needed and nothing gives it, or it is
given and nothing uses it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, permutations, product

from code4logic.english.cues import Cue
from code4logic.english.morphology import content_lemmas
from code4logic.english.readback.clauses import to_english
from code4logic.english.sentence import analyse
from code4logic.logic import formula as f
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import close, free_variables, signature, substitute, symbol_of, walk
from code4logic.reason.evidence.results import Premise

MAX_ATOMS = 24
"""Of one formula."""

_X, _Y = f.Variable("x"), f.Variable("y")
_SOMEONE = {"x": f.Constant("X"), "y": f.Constant("Y")}
_NOT_PLAIN = (f.ForAll, f.Implies, f.Iff, f.Or, f.Xor)
_HEDGES = (Cue.EITHER, Cue.STRICT_CONDITION, Cue.JOINT_DENIAL)


@dataclass(frozen=True, slots=True)
class Supposition:
    """It is plausible as far as `given` entails `said`."""

    formula: f.Formula
    given: str
    said: str
    source: Premise | None = None

    @property
    def overlap(self) -> float:
        """The share of the words said that are given."""
        said = set(content_lemmas(self.said))
        return len(said.intersection(content_lemmas(self.given))) / max(1, len(said))


class Gaps:
    """Of the attempt to prove `goal`. `stated` are those premises that are English sentences."""

    def __init__(
        self,
        goal: f.Formula,
        premises: Sequence[Premise],
        stated: Sequence[Premise],
        vocabulary: Vocabulary,
    ) -> None:
        self.vocabulary = vocabulary
        formulas = [f.Not(goal), *(premise.formula for premise in premises)]
        self.signed = [list(islice(_signed(one, True), MAX_ATOMS)) for one in formulas]
        self.literals = list(dict.fromkeys(pair for pairs in self.signed for pair in pairs))
        self.together = [set(signature(formula)) for formula in formulas]
        self.facts = [p for p in stated if _is_plain(p.formula) and is_flat(p.text)]

    def candidates(self) -> Iterator[Supposition]:
        loose = dict.fromkeys(self._loose())
        for atom, sign in loose:
            yield from self._read(atom, not sign)
        for (given, asserted), (needed, sign) in product(self.literals, repeat=2):
            if asserted and not sign and ((needed, False) in loose or (given, True) in loose):
                yield from self._bridges(given, needed)

    def _loose(self) -> Iterator[tuple[f.Atom, bool]]:
        """The atoms that no other formula has with the opposite sign."""
        for own in self.signed:
            others = [pair for pairs in self.signed if pairs is not own for pair in pairs]
            for atom, sign in own:
                if not any(s != sign and _meet(atom, other) for other, s in others):
                    yield atom, sign

    def _read(self, atom: f.Atom, holds: bool) -> Iterator[Supposition]:
        """What a fact says of its own individuals, in the words of another sentence."""
        open_places = sorted(free_variables(atom))
        for fact in self.facts if len(open_places) <= 2 else ():
            named = list(dict.fromkeys(n for n in walk(fact.formula) if isinstance(n, f.Constant)))
            if not holds and not analyse(fact.text).may_negate:
                continue
            for chosen in permutations(named, len(open_places)):
                instance = substitute(atom, dict(zip(open_places, chosen, strict=True)))
                if not set(instance.arguments).isdisjoint(named):
                    literal = instance if holds else f.Not(instance)
                    yield Supposition(literal, fact.text, self._words(literal), fact)

    def _bridges(self, given: f.Atom, needed: f.Atom) -> Iterator[Supposition]:
        """From the one to the other, unless a sentence has related the two itself."""
        pair = {symbol_of(given), symbol_of(needed)}
        if len(pair) == 2 and any(pair <= symbols for symbols in self.together):
            return
        for start, end in product(_generalised(given), _generalised(needed)):
            if start != end and free_variables(start) == free_variables(end):
                rule = close(f.Implies(start, end))
                yield Supposition(rule, self._words(start), self._words(end))

    def _words(self, literal: f.Formula) -> str:
        return to_english(substitute(literal, _SOMEONE), self.vocabulary)


def is_flat(text: str) -> bool:
    """Whether its English has no condition and no choice."""
    return not analyse(text).has(*_HEDGES)


def _is_plain(formula: f.Formula) -> bool:
    """Whether it states facts, with no condition or choice. The model is poor at those."""
    return not any(
        isinstance(node, _NOT_PLAIN) or (isinstance(node, f.Not) and isinstance(node.body, f.And))
        for node in walk(formula)
    )


def _signed(formula: f.Formula, sign: bool) -> Iterator[tuple[f.Atom, bool]]:
    """Each atom, with whether it stands asserted or denied. It may stand both ways."""
    match formula:
        case f.Atom(name) if len(name) > 1:
            yield formula, sign
        case f.Not(body):
            yield from _signed(body, not sign)
        case f.Implies(premise, conclusion):
            yield from _signed(premise, not sign)
            yield from _signed(conclusion, sign)
        case f.Iff() | f.Xor():
            yield from product((n for n in walk(formula) if isinstance(n, f.Atom)), (True, False))
        case f.And(parts) | f.Or(parts):
            for part in parts:
                yield from _signed(part, sign)
        case f.ForAll(_, body) | f.Exists(_, body):
            yield from _signed(body, sign)


def _meet(one: f.Atom, other: f.Atom) -> bool:
    """Whether the two may be said of the same individuals."""
    pairs = zip(one.arguments, other.arguments, strict=False)
    alike = all(a == b or free_variables(a) or free_variables(b) for a, b in pairs)
    return symbol_of(one) == symbol_of(other) and alike


def _generalised(atom: f.Atom) -> Iterator[f.Atom]:
    """As a property of its subject, and as a relation. A proposition stays as it is."""
    if not atom.arguments:
        yield atom
    elif not any(map(free_variables, atom.arguments[1:])):
        yield f.Atom(atom.name, (_X, *atom.arguments[1:]))
    if len(atom.arguments) == 2:
        yield f.Atom(atom.name, (_X, _Y))
