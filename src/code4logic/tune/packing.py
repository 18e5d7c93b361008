"""Lessons as rows of tokens."""

from collections.abc import Sequence
from typing import Any

from code4logic.tune.lessons import Lesson
from code4logic.tune.training import UNSCORED, PackedRow

ROW_TOKENS = 768
_OPEN_ROWS = 8


def pack(lessons: Sequence[Lesson], tokenizer: Any, size: int = ROW_TOKENS) -> list[PackedRow]:
    """Rows of about `size` tokens, in nearly the order given. Only replies are scored."""
    rows: list[PackedRow] = []
    for lesson in lessons:
        tokens, scored = [], []
        for exchange in lesson:
            asked, answered = tokenizer.encode(exchange.prompt), tokenizer.encode(exchange.reply)
            tokens += asked + answered
            scored += [UNSCORED] * len(asked) + answered
        row = next((r for r in rows[-_OPEN_ROWS:] if len(r.tokens) + len(tokens) <= size), None)
        if row is None:
            rows.append(row := PackedRow([], [], []))
        row.tokens.extend(tokens[:-1])
        row.positions.extend(range(len(tokens) - 1))
        row.targets.extend(scored[1:])
    return rows
