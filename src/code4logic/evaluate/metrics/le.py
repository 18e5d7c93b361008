"""LE, the paper's metric: the best agreement of two truth tables over pairings of their atoms.

It ignores quantifiers and names. A truth table is one integer, with a bit for each row.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import islice
from operator import and_, or_

from code4logic.errors import InputError
from code4logic.logic.formula import (
    And,
    Atom,
    Comparison,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Truth,
    Xor,
)
from code4logic.logic.walk import walk

MAX_ATOMS = 20
MAX_PAIRINGS = 1_000
_ALL_PAIRINGS_UP_TO = 6
_COMPARED_LETTERS = 100


def logical_equivalence(reference: Formula, prediction: Formula) -> float:
    """LE, from 0 to 1. Raises InputError for different formulas of over MAX_ATOMS atoms.

    >>> from code4logic.logic.syntax.parser import parse
    >>> logical_equivalence(parse("P ∧ Q"), parse("P ∨ Q"))
    0.5
    """
    if reference == prediction:
        return 1.0
    ours, theirs = _atoms(reference), _atoms(prediction)
    size = max(len(ours), len(theirs))
    if size > MAX_ATOMS:
        raise InputError(f"LE is computed for up to {MAX_ATOMS} distinct atoms, not {size}")
    columns, rows = _columns(size), 1 << size
    wanted = _table(reference, dict(zip(ours, columns, strict=False)), (1 << rows) - 1)
    given = _table(prediction, dict(zip(theirs, columns, strict=False)), (1 << rows) - 1)
    pairings = _paired(given, list(range(size)), 0, _preferences(ours, theirs, size))
    fewest = rows
    for table in islice(pairings, MAX_PAIRINGS):
        if not (fewest := min(fewest, (table ^ wanted).bit_count())):
            break
    return 1 - fewest / rows


def _name(atom: Atom | Comparison) -> str:
    if isinstance(atom, Comparison) and atom.operator == "≠":
        atom = replace(atom, operator="=")
    return str(atom).replace(" ", "").casefold()


def _atoms(formula: Formula) -> list[str]:
    """In order of first use, which makes the result the same on every run."""
    return list(dict.fromkeys(_name(n) for n in walk(formula) if isinstance(n, Atom | Comparison)))


@cache
def _columns(size: int) -> tuple[int, ...]:
    """Column i has the bit of each row whose number has bit i."""
    if not size:
        return ()
    half = 1 << (size - 1)
    return (*(column | column << half for column in _columns(size - 1)), ((1 << half) - 1) << half)


def _table(formula: Formula, columns: Mapping[str, int], true: int) -> int:
    def value(node: Formula) -> int:
        match node:
            case Truth(holds):
                return true if holds else 0
            case Comparison("≠"):
                return true ^ columns[_name(node)]
            case Atom() | Comparison():
                return columns[_name(node)]
            case Not(body):
                return true ^ value(body)
            case And(parts):
                return reduce(and_, map(value, parts))
            case Or(parts):
                return reduce(or_, map(value, parts))
            case Xor(left, right):
                return value(left) ^ value(right)
            case Iff(left, right):
                return true ^ value(left) ^ value(right)
            case Implies(premise, conclusion):
                return (true ^ value(premise)) | value(conclusion)
            case ForAll(_, body) | Exists(_, body):
                return value(body)

    return value(formula)


def _preferences(ours: Sequence[str], theirs: Sequence[str], size: int) -> list[list[int]]:
    """For each reference atom, its partners: the nearest in spelling first, dummies last."""
    preferences = [list(range(size)) for _ in range(size)]
    if size > _ALL_PAIRINGS_UP_TO:
        for partners, atom in zip(preferences, ours, strict=False):
            distances = [_edit_distance(atom, other) for other in theirs]
            partners[: len(theirs)] = sorted(range(len(theirs)), key=distances.__getitem__)
    return preferences


def _paired(
    table: int, order: list[int], depth: int, preferences: Sequence[Sequence[int]]
) -> Iterator[int]:
    """The table under each pairing, depth first. `order` is the atom now in each column."""
    if depth >= len(order) - 1:
        yield table
        return
    columns = _columns(len(order))
    for partner in preferences[depth]:
        place = order.index(partner)
        if place < depth:
            continue
        # Exchanging two columns exchanges the rows in which the two differ.
        shift = (1 << place) - (1 << depth)
        moved = (table >> shift ^ table) & columns[depth] & ~columns[place]
        swapped = order.copy()
        swapped[depth], swapped[place] = partner, order[depth]
        yield from _paired(table ^ moved ^ moved << shift, swapped, depth + 1, preferences)


def _edit_distance(a: str, b: str) -> int:
    a, b = a[:_COMPARED_LETTERS], b[:_COMPARED_LETTERS]
    above = list(range(len(b) + 1))
    for i, letter in enumerate(a, 1):
        row = [i]
        for j, other in enumerate(b):
            row.append(min(row[j] + 1, above[j + 1] + 1, above[j] + (letter != other)))
        above = row
    return above[-1]
