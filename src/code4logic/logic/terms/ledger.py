"""Which places are counted alike, and in what unit."""

from collections.abc import Hashable
from dataclasses import dataclass, field, fields

from code4logic.logic.units import CURRENCIES, counted_per, kind_of

_PERIOD = "period"
_DERIVED = frozenset({"speed", "area", "volume", "data rate", "energy", "power", "pressure"})
"""The kinds that a product of others gives."""


@dataclass(slots=True)
class Ledger:
    """A place is a symbol's value, one of its arguments, or a variable.

    Places that are compared or added are tied, and share one unit. Those that meet in a product
    are only near each other: they prefer one unit of each kind.
    """

    tied: dict[Hashable, Hashable] = field(default_factory=dict)
    near: dict[Hashable, Hashable] = field(default_factory=dict)
    units: dict[Hashable, str] = field(default_factory=dict)
    preferred: dict[Hashable, dict[str, str]] = field(default_factory=dict)
    numbers: set[Hashable] = field(default_factory=set)
    """The places that some formula was converted for as numbers."""

    def copy(self) -> "Ledger":
        return Ledger(*(getattr(self, part.name).copy() for part in fields(self)))

    def unit(self, place: Hashable) -> str | None:
        return self.units.get(_root(self.tied, place))

    def count_in(self, place: Hashable, unit: str) -> str:
        """Give a place a unit unless it has one. The result is the one that it has."""
        return self.units.setdefault(_root(self.tied, place), unit)

    def tie(self, one: Hashable, other: Hashable) -> None:
        """Places with different units stay apart: the formula converts between them."""
        a, b = _root(self.tied, one), _root(self.tied, other)
        if a != b and len({self.units[root] for root in (a, b) if root in self.units}) < 2:
            self.tied[b] = a
            if b in self.units:
                self.units[a] = self.units.pop(b)

    def approach(self, one: Hashable, other: Hashable) -> None:
        a, b = _root(self.near, one), _root(self.near, other)
        if a != b:
            self.near[b] = a
            if b in self.preferred:
                self.preferred[a] = self.preferred.pop(b) | self.preferred.get(a, {})

    def prefer(self, place: Hashable, unit: str) -> str:
        """The unit of this kind that the places nearby have, which is this one if they have none.

        All currencies are one kind here.
        """
        name, per, period = unit.partition(" per ")
        kind = "money" if kind_of(name) in CURRENCIES else kind_of(name)
        root = _root(self.near, place)
        each = counted_per(unit)
        rate = dict.fromkeys((_PERIOD, kind_of(each)), each) if each else {}
        self.preferred[root] = known = rate | {kind: name} | self.preferred.get(root, {})
        return known[kind] + per + period

    def misfit(self, place: Hashable) -> tuple[str, str] | None:
        """Two units nearby that a product must be converted for, such as km/h and minutes."""
        known = self.preferred.get(_root(self.near, place), {})
        if (period := known.get(_PERIOD)) and known[kind_of(period)] != period:
            return f"a rate per {period.removesuffix('s')}", known[kind_of(period)]
        derived = [unit for kind, unit in known.items() if kind in _DERIVED]
        others = [unit for kind, unit in known.items() if kind not in ("money", _PERIOD)]
        return next(((a, b) for a in derived for b in others if a != b), None)


def _root(links: dict[Hashable, Hashable], place: Hashable) -> Hashable:
    root = place
    while root in links:
        root = links[root]
    while place != root:
        links[place], place = root, links[place]
    return root
