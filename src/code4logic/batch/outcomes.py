"""One piece of a run's input, what comes of it, and what came of the whole run."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from code4logic.translate.results import Usage

ResultRow: TypeAlias = dict[str, Any]


class Item(NamedTuple):
    """A sentence or a problem. It holds only what JSON can."""

    place: int
    """Counts from 0."""
    given: Any
    carried: dict[str, Any]
    """The other columns of its row."""
    error: str | None
    """Why its row could not be read."""


@dataclass(frozen=True, slots=True)
class Outcome:
    place: int
    rows: list[ResultRow]
    passing: bool = False
    """It failed for a reason that may be gone on another try."""
    usage: Usage = field(default=Usage())


@dataclass(slots=True)
class Summary:
    """Kept up to date while a run goes on."""

    total: int | None = None
    """Items in the input. Unknown while standard input is streamed."""
    resumed: int = 0
    """Items that an earlier run had done."""
    done: int = 0
    """Items that are done, those of earlier runs too."""
    retry: int = 0
    """Items that this run did and the next will try again."""
    rows: int = 0
    """Result rows given out so far."""
    failures: Counter[str] = field(default_factory=Counter)
    """Those rows that have an error, by its kind."""
    usage: Usage = field(default=Usage())
    """Of this run alone."""
    unchecked: str | None = None
    """What the earlier run is taken to share with this one, though its journal cannot prove it."""
