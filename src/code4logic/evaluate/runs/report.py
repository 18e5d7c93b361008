"""Summaries as text for a terminal, and failures as a Markdown report."""

import re
from collections.abc import Sequence

from code4logic.evaluate.metrics.scoring import CONSTANT_ANSWER, FAILURES, ScoredItem
from code4logic.evaluate.metrics.summary import METRICS, Figures, grouped
from code4logic.formats.controls import escape_controls

EXAMPLES = 5

_SHOWN = (
    *("text", "accepted", "premises", "premise_formulas", "claim", "policy", "case", "question"),
    *("formula", "label", "expected", "verdict", "value", "missing", "assumptions"),
    *("warnings", "error", "detail"),
)


def percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.1f}"


def figure(summary: Figures, name: str) -> str:
    """Such as `81.2 ± 0.4 (76.0–85.5)`: the mean, its deviation over repeats, and its interval."""
    if summary.get(name) is None:
        return "-"
    text = percent(summary[name])
    if (deviation := summary["deviations"].get(name)) is not None:
        text += f" ± {percent(deviation)}"
    bounds = summary["intervals"][name]
    return f"{text} ({percent(bounds[0])}–{percent(bounds[1])})" if bounds else text


def summary_lines(summary: Figures) -> list[str]:
    size = f"count {summary['count']}"
    if summary["stories"] != summary["count"]:
        size += f", stories {summary['stories']}"
    if summary["repeats"] > 1:
        size += f", repeats {summary['repeats']}"
    if fit := summary.get("demonstrations"):
        size += f", demonstrations {fit['fitted']} of {fit['drawn']}"
    if "correct" in summary:
        size += f", right {summary['correct']:g}"
    lines = [", ".join([*filter(None, map(summary.get, ("task", "model"))), size]), ""]
    guess = f"always {summary.get('majority', CONSTANT_ANSWER)}"
    floors = {name: percent(floor) for name, floor in summary["floors"].items()}
    lines += _aligned(
        ["", "% (95% interval)", "of", f"floor: {guess}"],
        *(
            [METRICS[name].title, figure(summary, name), str(count), floors.get(name, "")]
            for name, count in summary["counts"].items()
        ),
    )
    if confusion := summary.get("confusion"):
        given = list(dict.fromkeys([*confusion, *(v for row in confusion.values() for v in row)]))
        rows = ([label, *(str(row.get(v, 0)) for v in given)] for label, row in confusion.items())
        lines += ["", *_aligned(["label \\ answer", *given], *rows)]
    if styles := summary.get("styles"):
        names = [name for name in summary["counts"] if name not in ("exact", "parses")]
        lines += [""]
        lines += _aligned(
            ["style", "count", *(METRICS[name].title for name in names)],
            *([s, str(f["count"]), *(figure(f, n) for n in names)] for s, f in styles.items()),
        )
    if failures := summary["failures"]:
        rows = ([kind, str(count), FAILURES.get(kind, "")] for kind, count in failures.items())
        lines += ["", *_aligned(["failure", "count", ""], *rows)]
    return lines


def failure_report(summary: Figures, items: Sequence[ScoredItem]) -> str:
    warnings = [f"warning: {warning}" for warning in summary["warnings"]]
    blocks = ["# Report", fenced([*summary_lines(summary), *warnings])]
    failed = grouped(items, "failure")
    for kind, count in summary["failures"].items():
        blocks += [f"## {kind}: {count}", f"{FAILURES.get(kind, kind).capitalize()}."]
        blocks += [fenced(_example(item)) for item in failed[kind][:EXAMPLES]]
    return escape_controls("\n\n".join(blocks)) + "\n"


def fenced(lines: Sequence[str]) -> str:
    """A block from which no text can break out."""
    text = "\n".join(lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _example(item: ScoredItem) -> list[str]:
    lines = [f"{'item':<18}{item['id']}"]
    for field in (*_SHOWN, *(() if item.get("formula") else ("reply",))):
        values = item[field] if isinstance(item.get(field), list) else [item.get(field) or ""]
        parts = [part for value in values for part in str(value).splitlines()]
        lines += [f"{'' if i else field:<18}{part}" for i, part in enumerate(parts)]
    return lines


def _aligned(*rows: Sequence[str]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
