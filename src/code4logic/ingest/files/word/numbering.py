"""Word's automatic numbers, which a file does not store: they are counted as Word counts them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from code4logic.ingest.files.blocks import BULLET
from code4logic.ingest.files.markers import counted
from code4logic.ingest.files.word.styles import Element, W, WordStyles, is_on, value, whole

_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


@dataclass(frozen=True, slots=True)
class Numbered:
    marker: str
    depth: int
    level: Element
    """Its definition, which may give an indent."""


class ListCounters:
    """Lists that share an abstract definition share its counters, unless one restarts them."""

    def __init__(self, root: Element | None, styles: WordStyles) -> None:
        self.styles = styles
        children = [] if root is None else list(root)
        self.lists = {e.get(f"{W}numId"): e for e in children if e.tag == f"{W}num"}
        self.abstracts = {
            e.get(f"{W}abstractNumId"): e for e in children if e.tag == f"{W}abstractNum"
        }
        self.counters: dict[Element, dict[int, int]] = {}
        self.started: set[tuple[Element, int]] = set()

    def count(self, paragraph: Element, styles: Sequence[Element]) -> Numbered | None:
        """The number of the next paragraph of the document."""
        holders = [paragraph, *styles]
        instance = self.lists.get(value(holders, "pPr/numPr/numId"))
        abstract = self.abstract(instance)
        if instance is None or abstract is None:
            return None
        levels = _by_depth(abstract.iter(f"{W}lvl")) | _by_depth(instance.iter(f"{W}lvl"))
        linked = {value([level], "pStyle"): depth for depth, level in levels.items()}
        by_style = (linked[name] for s in styles if (name := s.get(f"{W}styleId")) in linked)
        depth = next(by_style, whole(value(styles, "pPr/numPr/ilvl")))
        depth = whole(value([paragraph], "pPr/numPr/ilvl"), depth)
        if depth not in levels:
            return None
        counters = self.counters.setdefault(abstract, {})
        overrides = _by_depth(instance.iter(f"{W}lvlOverride"))
        for n in sorted(n for n in levels if n <= depth):
            restart = value([overrides[n]], "startOverride") if n in overrides else None
            fresh = restart is not None and n == depth and (instance, n) not in self.started
            if fresh or n not in counters:
                counters[n] = whole(restart or value([levels[n]], "start"))
            elif n == depth:
                counters[n] += 1
        self.started.add((instance, depth))
        for n in [n for n in counters if n > depth and n in levels]:
            if depth < whole(value([levels[n]], "lvlRestart"), n):
                del counters[n]
        return Numbered(_marker(levels, counters, depth), depth, levels[depth])

    def abstract(self, instance: Element | None) -> Element | None:
        """A definition may only point to a list style, whose own list has the levels."""
        if instance is None:
            return None
        abstract = self.abstracts.get(value([instance], "abstractNumId"))
        if abstract is not None and (link := value([abstract], "numStyleLink")):
            linked = self.lists.get(value(self.styles.chain(link), "pPr/numPr/numId"))
            if linked is not None:
                return self.abstracts.get(value([linked], "abstractNumId"))
        return abstract


def _by_depth(elements: Element) -> dict[int, Element]:
    return {whole(element.get(f"{W}ilvl")): element for element in elements}


def _marker(levels: dict[int, Element], counters: dict[int, int], depth: int) -> str:
    level = levels[depth]
    pattern = (value([level], "lvlText") or "").strip()
    if value([level], "numFmt") == "bullet":
        return BULLET if pattern else ""

    def number(found: re.Match[str]) -> str:
        n = int(found[1]) - 1
        form = value([levels[n]], "numFmt") if n in counters and n in levels else "none"
        count = counters.get(n, 0)
        style = "1" if is_on([level], "isLgl") else _STYLES.get(form or "", "1")
        if style in "aA" and 26 < count < 800:  # Word goes on from z with aa, bb and cc
            return counted((count - 1) % 26 + 1, style) * ((count + 25) // 26)
        return "" if form == "none" else counted(count, style).zfill(2 * (form == "decimalZero"))

    return " ".join(re.sub(r"%(\d)", number, pattern).split())
