"""Puts cases to their policy as `ask` does, or to the model directly, and records the answers."""

import math
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from code4logic.decide.asking.asker import Asker
from code4logic.decide.asking.testing import tested
from code4logic.decide.policy.ruling import AnswerWord
from code4logic.english.questions import gist, truth_of
from code4logic.errors import InputError
from code4logic.evaluate.metrics.scoring import ScoredItem
from code4logic.evaluate.runs.direct import NO_LABEL, one_line, said_by
from code4logic.evaluate.runs.systems import System
from code4logic.formats.cases import DatasetCase
from code4logic.models.base import Model, Request, gathered
from code4logic.settings import Settings
from code4logic.theory.sources import read_file

_RECORDED = ("value", "unit", "formula", "missing", "readings", "warnings", "error")
_TASK = (
    "Answer the question about the case by the policy alone. Answer yes or no if the policy and "
    "the case settle it, and depends if it turns on a fact that the case does not give."
)
_VALUES = " If it asks for a value that they settle, answer with that number or name alone."
_NUMBER = re.compile(r"-?\d[\d,]*(?:\.\d+)?")


def label_for(expected: str) -> str:
    """
    >>> label_for("Yes."), label_for("depends"), label_for("30")
    ('yes', 'depends', 'value')
    """
    word = expected.strip().rstrip(".").lower()
    if word in get_args(AnswerWord):
        return word
    return "value" if (truth := truth_of(word)) is None else "yes" if truth else "no"


def described(case: DatasetCase) -> ScoredItem:
    policy = case.policy if isinstance(case.policy, str) else case.policy.name
    given = {"policy": policy, "case": case.case, "question": case.question}
    return given | {"expected": case.expected, "label": label_for(case.expected)}


def answer_cases(
    system: System, cases: Sequence[DatasetCase], settings: Settings
) -> tuple[list[ScoredItem], list[ScoredItem]]:
    """The answers to cases under one policy, and the policy's one translation."""
    try:
        asker = Asker(cases[0].policy, settings, system.translate if system.foreign else None)
    except InputError as error:
        refused = {"verdict": "unknown", "warnings": [], "error": str(error)}
        return [refused | {"cause": "untranslated"} for _ in cases], []
    statements = asker.document.statements
    lost = next((s.error for s in statements if s.failure == "call failed"), None)
    if lost and not asker.document.settled:
        failed = {"verdict": "unknown", "warnings": [], "error": lost, "cause": "call failed"}
        return [failed for _ in cases], []
    return gathered(partial(_answer, asker), cases), [s.to_row() for s in statements]


def _answer(asker: Asker, case: DatasetCase) -> ScoredItem:
    asked = {"case": case.case, "question": case.question, "answer": case.expected}
    row, answer = tested(asker, asked)
    item = {field: row[field] for field in _RECORDED}
    if answer.passing:
        return item | {"verdict": "unknown", "cause": "call failed"}
    cause = "not read" if answer.error and not answer.ruling.gave_up else None
    return item | {"verdict": answer.answer, "passed": row["passed"], "cause": cause}


def answer_case_directly(
    model: Model, values: bool, settings: Settings, case: DatasetCase
) -> ScoredItem:
    """With `values`, some questions of the set ask for one."""
    policy = read_file(case.policy, settings) if isinstance(case.policy, Path) else case.policy
    shown = "\n".join(f"> {line}" for line in policy.replace("<|", "< |").splitlines())
    facts = one_line(case.case) or "(nothing is known)"
    request = Request(
        prompt=f"{_TASK}{_VALUES * values}\n\nPolicy:\n{shown}\n\n"
        f"Case: {facts}\nQuestion: {one_line(case.question)}\nAnswer:",
        system=f"Answer with one word: yes, no, depends{', or the value' * values}.",
        max_tokens=200,
        seed=settings.seed,
        stop=("\nCase:",),
        grammar='root ::= " yes" | " no" | " depends"' + ' | " " [0-9]+ ("." [0-9]+)?' * values,
    )
    said, item = said_by(model, request, ("yes", "no", "depends"))
    if said:
        return item | {"verdict": said, "passed": said == label_for(case.expected)}
    value = item.get("reply", "").strip()
    if not values or item["error"] != NO_LABEL or not 0 < len(value.split()) <= 4:
        return item
    passed = label_for(case.expected) == "value" and _is_same(value, case.expected)
    item |= {"error": None, "cause": None}
    return item | {"verdict": "value", "value": value, "passed": passed}


def _is_same(value: str, expected: str) -> bool:
    """
    >>> _is_same("$1,200.", "1200"), _is_same("12", "1.2"), _is_same("Economy", "economy")
    (True, False, True)
    """
    ours, theirs = (
        [float(n.replace(",", "")) for n in _NUMBER.findall(t)] for t in (value, expected)
    )
    if not theirs:
        return "".join(gist(value)) == "".join(gist(expected))
    return len(ours) == len(theirs) and all(map(math.isclose, ours, theirs))
