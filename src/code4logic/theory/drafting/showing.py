"""What the model is shown of a draft: the program so far, and a part of the text as data."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TypeVar

from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import Atom, ForAll, Implies, conjoin, conjuncts
from code4logic.logic.vocabulary import Entry
from code4logic.logic.walk import free_variables
from code4logic.program.expressions import expression
from code4logic.program.writer import to_compact
from code4logic.reason.evidence.results import place_of
from code4logic.theory.document import Statement
from code4logic.theory.drafting.draft import Draft, Slot, is_fixed
from code4logic.theory.links import is_place
from code4logic.theory.requirements import role_of

T = TypeVar("T")

MAX_STATEMENTS = 60
"""In one call."""


@cache
def instructions() -> str:
    """The same for every document, so that a service can keep it as a prefix."""
    return Path(__file__).with_name("instructions.txt").read_text(encoding="utf-8").strip()


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def portions(draft: Draft, wanted: Iterable[str], size: int) -> list[list[Slot]]:
    """The sections that have these ids, in runs of about `size` characters, one for each call."""
    ids, sections = set(wanted), list[list[Slot]]([[]])
    claims = draft.of_kind("c")
    for slot in draft.of_kind("sc"):
        opens = _is_heading(slot) and not all(map(_is_heading, sections[-1]))
        together = claims if claims and slot is claims[0] else [slot]
        if opens or not _fits([*sections[-1], *together], size):
            headings = [] if opens else [*filter(_is_heading, sections[-1])][:3]
            sections.append(headings)
        sections[-1].append(slot)
    runs: list[list[Slot]] = []
    for section in sections:
        if not ids.isdisjoint(slot.id for slot in section):
            if runs and _fits([*runs[-1], *section], size):
                runs[-1] += [slot for slot in section if all(slot is not s for s in runs[-1])]
            else:
                runs.append(section)
    return runs


def _is_heading(slot: Slot) -> bool:
    return isinstance(slot.piece, Skipped) and slot.piece.reason == "heading"


def _fits(slots: Sequence[Slot], size: int) -> bool:
    """By bytes, which go with tokens in any script."""
    length = sum(len(slot.piece.text.encode(errors="replace")) for slot in slots)
    return length <= size and sum(bool(slot.parts) for slot in slots) <= MAX_STATEMENTS


def message(draft: Draft, slots: Sequence[Slot], task: str, size: int, lines: bool = False) -> str:
    """`size` bounds the vocabulary, and the rules that are shown beside those of these slots.

    Without `lines`, moving a statement changes no request, so its reply stays in the cache.
    """
    blocks = ["The text:\n\n" + "\n".join(_piece(s, lines) for s in slots)] if slots else []
    if program := "\n".join(_program(draft, slots, size)):
        blocks.append(f"The program so far:\n\n```python\n{program}\n```")
    if draft.base.vocabulary.fixed:
        blocks.append(
            "The vocabulary is fixed: define nothing, and use no other predicate or function. "
            "Where a piece needs another, write unable and name the word."
        )
    return "\n\n".join([*blocks, task])


def _piece(slot: Slot, lines: bool) -> str:
    piece = slot.piece
    if isinstance(piece, Skipped):
        return f"{slot.id} = {piece.reason}({quoted(piece.text)})"
    line = f"line {piece.line}" if lines and piece.line else None
    name = None if is_place(piece.rule) and not lines else place_of(piece.rule)
    return f"{slot.id} = {quoted(piece.text)}" + _remark([name, line])


def _remark(remarks: Iterable[str | None]) -> str:
    said = ", ".join(filter(None, remarks))
    return f"  # {said}" if said else ""


def _program(draft: Draft, slots: Sequence[Slot], size: int) -> Iterator[str]:
    base, shown = draft.base, {slot.id for slot in slots}
    if base.vocabulary.domain:
        yield f"domain({quoted(base.vocabulary.domain)})"
    entries = _likeliest(base.vocabulary.entries, slots, size)
    yield from map(_definition, entries)
    hidden = {e.symbol.name for e in base.vocabulary.entries} - {e.symbol.name for e in entries}
    if outcomes := [name for name in base.outcomes if name not in hidden]:
        yield f"outcomes({', '.join(outcomes)})"
    yield from (f"distinct({', '.join(group)})" for group in base.disjoint)
    lines = {slot.id: list(_lines(slot, slot.id in shown)) for slot in draft.of_kind("sac")}
    places = [i for i, own in enumerate(lines) if own in shown] or [0]
    distance = {own: max(places[0] - i, i - places[-1], 0) for i, own in enumerate(lines)}
    for own in sorted(lines.keys() - shown, key=lambda own: (distance[own], own)):
        size -= sum(map(len, lines[own]))
        lines[own] *= size >= 0
    yield from (line for own in lines.values() for line in own)


def _likeliest(entries: Sequence[Entry], slots: Sequence[Slot], size: int) -> list[Entry]:
    """As many as fit, of those whose glosses have most of their words in the text."""
    said = set(re.findall(r"\w+", " ".join(slot.piece.text for slot in slots).lower()))

    def unsaid(entry: Entry) -> float:
        words = re.findall(r"\w{3,}", entry.gloss.lower())
        return sum(word not in said for word in words) / (len(words) or 1)

    chosen = fitting(sorted(entries, key=unsaid), _definition, size)
    return [entry for entry in entries if id(entry) in chosen]


def fitting(items: Sequence[T], text: Callable[[T], str], size: int) -> set[int]:
    """The `id` of each of the first few, whose texts have at most this many bytes together."""
    totals = accumulate(len(text(item).encode(errors="replace")) for item in items)
    return {id(item) for item, total in zip(items, totals, strict=True) if total <= size}


def _definition(entry: Entry) -> str:
    head = entry.symbol.name if entry.symbol.name.isidentifier() else repr(entry.symbol.name)
    head += f"({', '.join(entry.parameters)})" if entry.parameters else ""
    note = entry.unit or "whole" * entry.whole or (entry.result != "thing" and entry.result)
    last = f", [{', '.join(entry.values)}]" if entry.values else f', "{note}"' if note else ""
    return f"let({head}, {quoted(entry.gloss)}{last})"


def _lines(slot: Slot, shown: bool) -> Iterator[str]:
    for own, part in slot.ids().items():
        number = None if shown or not part.rule or own[0] == "a" else f"rule {part.rule}"
        if (line := _line(own, part)) and (shown or not part.ignored):
            yield line + _remark([number, "fixed" * is_fixed(part)])


def _line(own: str, part: Statement) -> str | None:
    links, formula, role = part.links, part.formula, role_of(part)
    options = f", overrides={_ids(links.overrides)}" if links.overrides else ""
    options += f", otherwise={_ids(links.otherwise)}" if links.otherwise is not None else ""
    if part.ignored:
        return f"skip({own})"
    if formula is None:
        return f"link({own}{options})" if options else None
    if own[0] == "a":
        return f"assume({own}, {expression(formula)}, {quoted(part.text)})"
    if links.exempts:
        return f"exempt({own}, {expression(formula)}, {_ids(links.exempts)}{options})"
    body = formula
    while isinstance(body, ForAll):
        body = body.body
    if role and role.outcome and isinstance(body, Implies):
        given = conjuncts(body.premise)
        for head in (c for c in given if isinstance(c, Atom) and c.name == role.outcome):
            bound, rest = free_variables(body), [c for c in given if c is not head]
            when = f", when={to_compact(conjoin(rest), bound)}" if rest else ""
            needed = to_compact(body.conclusion, bound)
            return f"require({own}, {to_compact(head, bound)}, {needed}{when}{options})"
    return f"rule({own}, {expression(formula)}{options})"


def _ids(ids: Iterable[object]) -> str:
    return f"[{', '.join(map(str, dict.fromkeys(ids)))}]"
