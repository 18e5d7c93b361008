"""What `compare` prints and saves."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent
from typing import Any

from code4logic.apps.cli.output import note, print_row, show
from code4logic.marking.compare import compare, counterexample_lines
from code4logic.settings import Settings

_OWN_COLUMNS = ("answer", "mark", "relation", "counterexample", "line")
_MEANINGS = {
    "equivalent": "{a} and {b} say the same",
    "stronger": "{a} implies {b}, but not the other way round",
    "weaker": "{b} implies {a}, but not the other way round",
    "incomparable": "neither implies the other",
    "unknown": "the solver gave up",
}


def compare_two(a: str, b: str, settings: Settings, json: bool) -> bool:
    row = compare(a, b, settings).to_row()
    if json:
        print_row(row)
    else:
        show(_meaning(row, "A", "B"))
        details = [f"A  {row['a']}", f"B  {row['b']}", *_details(row, "A", "B")]
        show(indent("\n".join(details), "  "))
    return bool(row["relation"] == "equivalent")


def mark_class(
    answers: Path,
    key: Path,
    output: Path | None,
    settings: Settings,
    json: bool,
    force: bool = False,
) -> bool:
    from code4logic.formats.writers import check_replaceable, output_format, write_rows
    from code4logic.marking.marks import for_table, mark

    if output:
        check_replaceable(output, _OWN_COLUMNS, [answers, key], force)
    tabular = output is not None and not output_format(output).startswith("json")
    rows = []
    for marked in mark(answers, key, settings):
        rows.append(row := marked.to_row())
        if json:
            print_row(row)
        elif not output:
            _show_mark(row, marked.answer.who)
    if output:
        write_rows(output, map(for_table, rows) if tabular else rows)
    counts = Counter(row["mark"] for row in rows)
    summary = ", ".join(f"{count} {grade}" for grade, count in counts.most_common())
    note(f"{len(rows)} marked: {summary}" + (f"; saved in {output}" if output else ""))
    return set(counts) == {"correct"}


def _meaning(row: Mapping[str, Any], a: str, b: str) -> str:
    return f"{row['relation']}: {_MEANINGS[row['relation']].format(a=a, b=b)}"


def _details(row: Mapping[str, Any], a: str, b: str) -> list[str]:
    return [
        *([f"mistake: {row['mistake']} ({row['advice']})"] if row["mistake"] else []),
        *counterexample_lines(row, a, b),
        *(f"warning: {warning}" for warning in row["warnings"]),
    ]


def _show_mark(row: Mapping[str, Any], who: list[str]) -> None:
    label = ", ".join(filter(None, [*who, row["question"]])) or f"line {row['line']}"
    show(f"{row['mark']:<11} {label}: {row['answer'][:200]}".rstrip())
    details = [row["error"]] if row["error"] else _details(row, "the answer", "the key")
    if row["mark"] == "wrong":
        details.insert(0, _meaning(row, "the answer", "the key"))
    if details:
        show(indent("\n".join(details), " " * 12))
