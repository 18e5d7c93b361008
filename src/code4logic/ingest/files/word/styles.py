"""The properties that a paragraph or run has of its own and through its styles."""

from collections.abc import Iterable
from typing import Any

Element = Any
"""An element of lxml, which has no types."""

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def value(holders: Iterable[Element], path: str, attribute: str = "val") -> str | None:
    """The attribute at a path such as `pPr/ind`, from the first of the holders that has it.

    An element with no `val` is a switch that is on.
    """
    path = "/".join(W + step for step in path.split("/"))
    for holder in holders:
        found = holder.find(path)
        if found is not None:
            text: str | None = found.get(W + attribute, "on" if attribute == "val" else None)
            if text is not None:
                return text
    return None


def is_on(holders: Iterable[Element], path: str) -> bool:
    return value(holders, path) not in (None, "0", "false", "off")


def whole(text: str | None, default: int = 0) -> int:
    return int(text) if text and len(text) < 10 and text.removeprefix("-").isdecimal() else default


class WordStyles:
    def __init__(self, root: Element) -> None:
        self.by_id = {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}

    def chain(self, name: str | None) -> list[Element]:
        """A style and those that it is based on."""
        chain: list[Element] = []
        while name and name in self.by_id and self.by_id[name] not in chain and len(chain) < 20:
            chain.append(self.by_id[name])
            name = value(chain[-1:], "basedOn")
        return chain
