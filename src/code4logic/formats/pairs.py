"""Sentences with their formulas: users' tables, and FOLIO and MALLS as published."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from code4logic.errors import InputError
from code4logic.formats.rows import TEXT_NAMES, Row, column_names, pick_column, read_rows
from code4logic.formats.text import name_of

log = logging.getLogger(__name__)

FORMULA_NAMES = ("formula", "formulas", "fol", "logic", "reference", "translation")

_FOLIO = ("premises", "premises-FOL", "conclusion", "conclusion-FOL")
_EXTRAS = ("group", "before", "vocabulary")


@dataclass(frozen=True, slots=True)
class TranslationPair:
    text: str
    formula: str | None
    """Not yet parsed. None says that the text states nothing."""
    line: int = 0
    group: str | None = None
    """Shared by pairs that belong together, such as those of one story."""
    before: str | None = None
    """The statement that the text refers back to."""
    vocabulary: tuple[str, ...] = ()
    """Symbols that were in use already."""


def _lines(value: object) -> list[str]:
    items = value if isinstance(value, list) else str(value or "").split("\n")
    return [text for item in items if (text := str(item).strip())]


def _story_pairs(row: Row) -> Iterator[TranslationPair]:
    """Where a story has more sentences than formulas, or fewer, no pairing can be trusted."""
    story = _lines(row.fields.get("premises"))
    group = str(row.fields.get("story_id", story[0] if story else row.line))
    for name in ("premises", "conclusion"):
        texts, formulas = _lines(row.fields.get(name)), _lines(row.fields.get(f"{name}-FOL"))
        if len(texts) == len(formulas):
            for text, formula in zip(texts, formulas, strict=True):
                yield TranslationPair(text, formula, row.line, group)
        elif formulas:
            yield TranslationPair("", None, row.line)


def _columns(rows: Sequence[Row], source: str) -> tuple[str, str]:
    columns = column_names(rows)
    if columns == ["column 1", "column 2"]:
        return "column 1", "column 2"
    text, formula = pick_column(columns, TEXT_NAMES), pick_column(columns, FORMULA_NAMES)
    others = [column for column in columns if column not in (text, formula, "id")]
    if len(others) == 1 and (text or formula):
        text, formula = text or others[0], formula or others[0]
    if text is None or formula is None:
        raise InputError(
            f"{source} needs a text column and a formula column: it has {', '.join(columns)}"
        )
    return text, formula


def _table_pairs(rows: Sequence[Row], source: str) -> Iterator[TranslationPair]:
    text_column, formula_column = _columns(rows, source)
    for row in rows:
        text, formula = row.fields.get(text_column) or "", row.fields.get(formula_column, "")
        if not isinstance(text, str) or not isinstance(formula, str | None):
            raise InputError(f"{source}: line {row.line} has a text or formula that is no string")
        group = row.fields.get("group")
        yield TranslationPair(
            text.strip(),
            formula and formula.strip(),
            row.line,
            None if group in (None, "") else str(group),
            " ".join(_lines(row.fields.get("before"))) or None,
            tuple(_lines(row.fields.get("vocabulary"))),
        )


def read_pairs(path: str | Path, encoding: str = "utf-8") -> list[TranslationPair]:
    """Rows with half a pair are left out with a warning. FOLIO's repeated premises come once."""
    source = name_of(path)
    expect = (*TEXT_NAMES, *FORMULA_NAMES, *_FOLIO, *_EXTRAS)
    rows = list(read_rows(path, encoding=encoding, expect=expect))
    if bad := next((row for row in rows if row.error), None):
        raise InputError(f"{source}: {bad.error}")
    if rows and "premises-FOL" in rows[0].fields:
        once: dict[object, TranslationPair] = {}
        for pair in (pair for row in rows for pair in _story_pairs(row)):
            once.setdefault((pair.text, pair.formula) if pair.text else pair.line, pair)
        found = list(once.values())
    else:
        found = list(_table_pairs(rows, source)) if rows else []
    pairs = [pair for pair in found if pair.text and pair.formula != ""]
    if not pairs:
        raise InputError(f"{source} has no sentence with a formula")
    if halves := [pair.line for pair in found if not pair.text or pair.formula == ""]:
        log.warning(
            "%s: sentences and formulas do not pair up in %d of its rows, first at line %d; "
            "those are left out",
            *(source, len(halves), halves[0]),
        )
    return pairs
