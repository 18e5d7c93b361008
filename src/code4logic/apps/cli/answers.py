"""The rows of `ask`, `test` and `diff` in readable form."""

from collections.abc import Iterable, Iterator, Mapping
from textwrap import shorten
from typing import Any

from code4logic.apps.cli.output import show
from code4logic.reason.evidence.results import place_of

_Line = tuple[str, str]


def show_answer(row: Mapping[str, Any]) -> None:
    _show((said(row), row["question"]), _answer_lines(row))


def show_test(row: Mapping[str, Any]) -> None:
    """A case that passed takes one line, and one that failed is explained."""
    given = row["case"] if isinstance(row["case"], list) else [row["case"] or ""]
    case = " ".join(word for line in given for word in str(line).split())
    if row["passed"]:
        show(f"{'passed':<11}{shorten(case, 80, placeholder=' …')}  {row['question']}")
        return
    lines = [("case", case), ("expected", str(row["expected"] or "")), ("got", said(row))]
    _show(("FAILED", row["question"]), [*lines, *_answer_lines(row)])


def show_change(
    row: Mapping[str, Any], word: str = "changed", sides: tuple[str, str] | None = None
) -> None:
    """`sides` name the two versions, where neither is the later."""
    names = dict(zip(("before", "after", "old", "new"), sides * 2, strict=True)) if sides else {}
    lines = [("case", row["english"]), ("", row["case"])]
    for side in ("before", "after") if not row["error"] else ():
        amount = isinstance(row[side], int | float)
        lines.append((side, _amount(row[side], row["unit"]) if amount else row[side]))
    for version in ("old", "new"):
        for premise in row["statements"][version]:
            lines.append((version, f"{place(premise)}: {premise['text']}"))
            lines.append(("", premise["formula"] * (premise["formula"] != premise["text"])))
    lines += [*(("warning", text) for text in row["warnings"]), ("error", row["error"])]
    named = [(names.get(label, label), text) for label, text in lines]
    _show(("unknown" if row["error"] else word, row["outcome"] or ""), named)


def said(row: Mapping[str, Any]) -> str:
    return _amount(row["value"], row["unit"]) if row["answer"] == "value" else str(row["answer"])


def _amount(value: object, unit: str | None) -> str:
    return f"{f'{value:.12g}' if isinstance(value, float) else value} {unit or ''}".strip()


def place(premise: Mapping[str, Any]) -> str:
    return place_of(premise["rule"], premise["line"], premise.get("page")) or (
        "axiom" if premise.get("axiom") else "given"
    )


def _answer_lines(row: Mapping[str, Any]) -> Iterator[_Line]:
    if row["formula"] and row["formula"] != row["question"].strip().rstrip("?"):
        yield "read as", row["formula"]
    for premise in row["premises"]:
        effect = "" if premise["effect"] in (None, "applies") else f"  ({premise['effect']})"
        yield place(premise), f"{premise['text'] or premise['formula']}{effect}"
    for pair in row["gave_way"]:
        lower, upper = place(pair["rule"]), place(pair["to"])
        words = f'"{pair["to"]["text"]}"'
        yield "gave way", f"{lower} to {words if lower == upper else upper}"
    decided = row["answer"] not in ("depends", "unknown")
    for fact in row["readings"]:
        typed = fact["words"] == fact["fact"]
        if fact["used"] or not (decided and typed):
            source = "" if typed or not fact["words"] else f'    from "{fact["words"]}"'
            clashes = fact["used"] and row["answer"] == "inconsistent"
            label = "clashes" if clashes else "given" if typed else "read"
            yield label, f"{fact['english']}{source}{' (inferred)' * fact['inferred']}"
    yield "range", row["range_in_words"]
    yield from (("missing", question) for question in row["missing"])
    yield from (("warning", warning) for warning in row["warnings"])
    yield "error", row["error"]


def _show(head: _Line, lines: Iterable[_Line]) -> None:
    table = [(label, text) for label, text in lines if text]
    width = max(9, len(head[0]) - 1, *(len(label) + 1 for label, _ in table))
    show(f"{head[0]:<{width + 2}}{head[1]}".rstrip())
    for label, text in table:
        show(f"  {label:<{width}}" + text.replace("\n", f"\n{'':<{width + 2}}"))
