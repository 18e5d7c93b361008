"""A proof's row in readable form."""

import shutil
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from code4logic.apps.cli.output import show

_MIN_WIDTH = 100


def show_proof(row: Mapping[str, Any]) -> None:
    show("\n".join(proof_lines(row)))


def proof_lines(row: Mapping[str, Any]) -> Iterator[str]:
    """The verdict, the premises that it rests on, other evidence, and what is in doubt."""
    from code4logic.reason.evidence.display import evidence_lines

    table = [(row["verdict"], row["claim"], row.get("formula"))]
    for reading in row.get("readings") or ():
        table.append((f"  {reading['verdict']} if", reading["text"], reading["formula"]))
    if not row.get("readings"):
        assumed = {assumption["formula"] for assumption in row.get("assumptions") or ()}
        for premise in row.get("premises") or ():
            place = "assumed" if premise["formula"] in assumed else _place(premise)
            table.append((f"  {place}", premise["text"], premise["formula"]))
    yield from columns(table)
    if not row.get("readings"):
        for pair in row.get("gave_way") or ():
            yield f"  {_place(pair['rule'])} gave way to {_place(pair['to'])}: {pair['to']['text']}"
        yield from (f"  {line}" for line in evidence_lines(row))
    for fact in row.get("facts") or ():
        source = f' from "{fact["words"]}"' if fact["words"] not in ("", fact["fact"]) else ""
        if fact["used"] or row["verdict"] == "neutral":
            yield f"  read: {fact['english']}{source}{' (inferred)' * fact['inferred']}"
    for merge in row.get("merges") or ():
        yield f"  merged: {merge['name']} = {merge['into']} ({merge['reason']})"
    yield from (labelled("note", text) for text in row.get("notes") or ())
    for warning in row.get("warnings") or ():
        if warning != row.get("error"):
            yield labelled("warning", warning)
    if row.get("error"):
        yield labelled("error", row["error"])


def _place(quote: Mapping[str, Any]) -> str:
    from code4logic.reason.evidence.results import place_of

    place = place_of(quote.get("rule"), quote["line"], quote.get("page"))
    return place or ("axiom" if quote.get("axiom") else "given")


def labelled(label: str, text: str) -> str:
    return textwrap.indent(f"{label}: {text}", "  ")


def columns(table: Sequence[tuple[str, str, str | None]]) -> Iterator[str]:
    """Label, sentence and formula side by side, or the formula beneath where that is too wide."""
    rows = [(label, *_cells(" ".join(text.split()), formula)) for label, text, formula in table]
    left = max(10, *(len(label) for label, _, _ in rows)) + 1
    middle = max((len(text) for _, text, formula in rows if formula), default=0) + 3
    right = max(len(formula) for _, _, formula in rows)
    fits = left + middle + right <= max(_MIN_WIDTH, shutil.get_terminal_size((120, 24)).columns)
    for label, text, formula in rows:
        if fits or not formula:
            yield f"{label:<{left}}{text:<{middle}}{formula}".rstrip()
        else:
            yield f"{label:<{left}}{text}\n{'':<{left + 2}}{formula}"


def _cells(text: str, formula: str | None) -> tuple[str, str]:
    """A formula that was given as such is shown once."""
    return (formula or text, "") if text in ("", formula) else (text, formula or "")
