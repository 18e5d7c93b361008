"""One name in the target language for each symbol, and never the same name for two."""

import re
from collections.abc import Callable, Hashable

from code4logic.logic.walk import Symbol


def escape(name: str, forbidden: str) -> str:
    """Write each character that matches `forbidden` as its code point.

    >>> escape("café", "[^ -~]")
    'caf_e9_'
    """
    return re.sub(forbidden, lambda found: f"_{ord(found[0]):x}_", name)


class Names:
    """A symbol's spelling depends on nothing but its name, unless another symbol has taken it.

    So formulas that were exported one at a time can be put in one file.
    """

    def __init__(self, spell: Callable[[str], str], variable: Callable[[str], str]) -> None:
        self._spell = spell
        self._variable = variable
        self._given: dict[Hashable, str] = {}
        self._taken: set[str] = set()
        self._numbers: dict[str, int] = {}

    def symbol(self, symbol: Symbol) -> str:
        return self.name(symbol, self._spell(symbol.name))

    def variable(self, name: str) -> str:
        return self.name(name, self._variable(name))

    def name(self, key: Hashable, wanted: str) -> str:
        if key not in self._given:
            name, joint = wanted, "_" * (len(wanted) > 1)
            while name in self._taken:
                number = self._numbers[wanted] = self._numbers.get(wanted, 1) + 1
                name = f"{wanted}{joint}{number}"
            self._taken.add(name)
            self._given[key] = name
        return self._given[key]
