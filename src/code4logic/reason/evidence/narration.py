"""What holds in a situation, in the words of a vocabulary."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from code4logic.english.readback.clauses import to_clause
from code4logic.english.readback.phrasebook import Phrasebook
from code4logic.logic import formula as f
from code4logic.logic.sorts import Sort, Sorts
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import Symbol
from code4logic.reason.evidence.evaluation import Cell
from code4logic.reason.evidence.values import Value, literal, show


class Narrator:
    def __init__(self, symbols: Iterable[Symbol], sorts: Sorts, vocabulary: Vocabulary) -> None:
        self._sorts, self._vocabulary = sorts, vocabulary
        self._words = Phrasebook(vocabulary)
        constants = (f.Constant(s.name) for s in symbols if s.kind == "constant")
        self._named: Mapping[str, f.Term] = {str(constant): constant for constant in constants}

    def name(self, individual: str) -> str:
        return self._words.term(self._term(individual, "thing"))

    def fact(self, cell: Cell) -> str:
        symbol = cell.symbol
        arguments: tuple[f.Term, ...]
        if cell.row is None:
            names = "xyzw" if symbol.arity <= 4 else [f"x{i + 1}" for i in range(symbol.arity)]
            arguments = tuple(map(f.Variable, names[: symbol.arity]))
        else:
            arguments = tuple(map(self._term, cell.row, self._sorts.arguments(symbol)))
        if symbol.kind == "predicate":
            atom = f.Atom(symbol.name, arguments)
            plain = not arguments and not self._words.gloss(atom)
            said = str(atom) if plain else to_clause(atom, self._vocabulary)
        else:
            term = f.Function(symbol.name, arguments) if arguments else f.Constant(symbol.name)
            value = self._term(cell.value, self._sorts.result(symbol))
            said = f"{self._words.term(term)} is {self._words.term(value, self._words.unit(term))}"
        if cell.row is not None:
            return said
        every = " and ".join(map(self._words.term, arguments))
        return f"{said}, for every {'other ' * cell.remaining}{every}"

    def _term(self, value: Value, sort: Sort) -> f.Term:
        """What has no literal or name, such as 1/3 or `#2`, is said as it is shown."""
        known = literal(value, sort) if isinstance(value, Fraction) else self._named.get(str(value))
        return known or f.Variable(show(value, sort))
