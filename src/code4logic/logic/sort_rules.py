"""The sorts that each calculation takes and gives, and what is said where none fit."""

from collections.abc import Hashable, Iterable
from typing import TypeAlias

from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.durations import is_length_of_time
from code4logic.logic.units import is_duration, kind_of
from code4logic.logic.walk import signature

Signatures: TypeAlias = tuple[tuple[str, ...], ...]
"""The sorts of the left side, the right side and the result. The first that fits is the default."""

NUMBERS = (("number", "number", "number"),)
MOVED = (("date", "number", "date"), ("time", "number", "time"))
_APART = (("date", "date", "number"), ("time", "time", "number"))
_SIGNATURES: dict[str, Signatures] = {
    "+": (*NUMBERS, *MOVED, ("number", "date", "date"), ("number", "time", "time")),
    "-": (*NUMBERS, *MOVED, *_APART),
    "*": NUMBERS,
    "/": NUMBERS,
}
NOUNS = {"number": "a number", "date": "a date", "time": "a time of day"}


def allows(i: int, root: Hashable, roots: list[Hashable], signature: tuple[str, ...]) -> bool:
    wanted = root if isinstance(root, str) else signature[roots.index(root)]
    return signature[i] == wanted


def signatures_of(sum_: f.Arithmetic, timed: bool) -> Signatures:
    """Dates come first in `d + 6 months`, and in a difference that meets a length of time."""
    signatures = _SIGNATURES[sum_.operator]
    if sum_.operator in "+-":
        left, right = is_length_of_time(sum_.left), is_length_of_time(sum_.right)
        if timed and sum_.operator == "-" and not (left or right):
            return (*_APART, *signatures[:-2])
        if left != right:
            return (*signatures[1:], *NUMBERS)
    return signatures


def within_day(unit: str) -> bool:
    return is_duration(unit) and kind_of(unit) == "time" and unit not in ("days", "weeks")


def sort_clash(where: f.Node, roots: Iterable[Hashable] = ()) -> InputError:
    met = set(roots)
    one, other = "number", "date"
    if "time" in met:
        one, other = "date" if "date" in met else "number", "time"
    name = next((symbol.name for symbol in signature(where)), None)
    if name and isinstance(where, f.Shift) and "time" not in met:
        return InputError(
            f"{name} is used as a number, and was taken for a date in {where}: declare its unit"
        )
    if name is None:
        return InputError(f"{NOUNS[one]} and {NOUNS[other]} do not fit together in {where}")
    return InputError(f"{name} is used both with {NOUNS[one]} and with {NOUNS[other]}, in {where}")
