"""What an evaluation gives back."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Figures are from 0 to 1."""

    summary: dict[str, Any]
    """Every figure, with its `counts`, `intervals`, `floors` and `deviations`."""
    items: tuple[dict[str, Any], ...] = field(repr=False)
    """A row for each item and repeat: the answer, its scores and the kind of its failure."""

    @property
    def count(self) -> int:
        return int(self.summary["count"])

    @property
    def le(self) -> float | None:
        """None where the task asks for verdicts."""
        return self.summary.get("le")

    @property
    def accuracy(self) -> float | None:
        """None where the task asks for formulas."""
        return self.summary.get("accuracy")

    def to_row(self) -> dict[str, object]:
        """The last row that `eval --json` prints."""
        return dict(self.summary)
