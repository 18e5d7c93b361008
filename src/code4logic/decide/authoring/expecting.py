"""Cases with their expected answers, as findings for the model that writes a theory."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from code4logic.decide.asking.testing import run_tests
from code4logic.decide.checking.loading import conflicts
from code4logic.settings import Settings
from code4logic.theory.document import Document
from code4logic.theory.drafting.applying import Objection
from code4logic.theory.drafting.inspecting import Critic
from code4logic.theory.drafting.showing import quoted

MAX_FAILURES = 12
"""That the model is told of in one round."""


def expecting(cases: Sequence[Mapping[str, Any]]) -> Critic:
    """Finds the conflicts, and then the cases that fail."""

    def critic(document: Document, settings: Settings) -> Iterator[Objection]:
        yield from conflicts(document, settings)
        rows = run_tests(document, cases, settings).rows if cases else []
        failed = [row for row in rows if not row["passed"]]
        yield from (Objection((), _failure(row)) for row in failed[:MAX_FAILURES])

    return critic


def _failure(row: Mapping[str, Any]) -> str:
    got = row["value"] if row["answer"] == "value" else row["answer"]
    details = {
        "The case was read as": " ∧ ".join(reading["fact"] for reading in row["readings"]),
        "The question was read as": row["formula"],
        "The answer rests on": ", ".join(p["rule"] for p in row["premises"] if p["rule"]),
        "It lacks": ", ".join(row["missing_formulas"]),
        "The error is": row["error"],
    }
    return (
        f"a test fails. In the case {quoted(str(row['case'] or ''))}, the question "
        f"{quoted(row['question'])} should give {quoted(str(row['expected']))}, and gives {got}. "
        + "".join(f"{label} {value}. " for label, value in details.items() if value)
        + "The test may be wrong, so add nothing that the text does not say."
    )
