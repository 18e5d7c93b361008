"""Cases with their expected answers: running them, and having the solver write them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args

from code4logic.decide.asking.answer import Answer, Plain, plain
from code4logic.decide.asking.asker import Asker, PolicySource
from code4logic.decide.policy.boundaries import BoundaryCase, boundary_cases
from code4logic.decide.policy.deciding import GaveUp
from code4logic.decide.policy.ruling import AnswerWord, Ruling
from code4logic.english.questions import gist, truth_of
from code4logic.english.readback.questions import as_phrase, as_statement
from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.syntax.parser import parse_term
from code4logic.logic.walk import children, signature
from code4logic.reason.evidence.results import Premise
from code4logic.settings import Settings
from code4logic.translate.results import Translate

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class CaseResults:
    rows: list[Row]
    """One for each case, as `test --json` prints it."""
    unexercised: list[Premise]
    """The statements that take effect in no case."""

    @property
    def passed(self) -> bool:
        return all(row["passed"] for row in self.rows)


def run_tests(
    policy: PolicySource,
    cases: Iterable[Mapping[str, Any]],
    settings: Settings = Settings(),
    *,
    open: bool = False,
    translate: Translate | None = None,
) -> CaseResults:
    """Each case has `case`, `question` and the `answer` expected, a word or a number."""
    asker = Asker(policy, settings, translate, open=open)
    rows, coverage = [tested(asker, case)[0] for case in cases], Coverage(asker)
    for row in rows:
        coverage.note(row)
    return CaseResults(rows, coverage.unexercised)


def generate_tests(
    policy: PolicySource, settings: Settings = Settings(), *, translate: Translate | None = None
) -> list[Row]:
    """Cases in which each rule applies and does not, and each bound is met from both sides."""
    return list(generated(Asker(policy, settings, translate)))


def tested(asker: Asker, case: Mapping[str, Any]) -> tuple[Row, Answer]:
    expected = case.get("answer")
    if expected is None or not str(expected).strip():
        answer = Answer.failed(str(case.get("question") or ""), "the row has no answer to expect")
    else:
        answer = asker.answer(case)
    passed = not (answer.malformed or answer.ruling.gave_up) and _meets(asker, answer, expected)
    own = {"case": case.get("case"), "question": answer.question, "expected": expected}
    return own | {"passed": passed} | answer.to_row(), answer


def _meets(asker: Asker, answer: Answer, expected: object) -> bool:
    text = str(expected).strip().rstrip(".")
    if answer.answer != "value" or text.lower() in get_args(AnswerWord):
        word = {True: "yes", False: "no", None: text.lower()}[truth_of(text)]
        return word == answer.answer
    value: Plain = answer.value
    if isinstance(value, str):
        day = text.removesuffix("T00:00:00").removesuffix(" 00:00:00")  # as a sheet keeps a date
        if "".join(gist(value)) in ("".join(gist(text)), "".join(gist(day))):
            return True
    with suppress(InputError):
        if isinstance(answer.formula, f.Term) and not signature(term := parse_term(text)):
            equation, _ = asker.prepared.in_units(f.Comparison("=", answer.formula, term))
            wanted = plain(children(equation)[1])  # type: ignore[arg-type]
            if isinstance(wanted, float) and isinstance(value, float):
                return math.isclose(wanted, value, rel_tol=1e-11)
            return wanted == value
    return False


class Coverage:
    """A statement is exercised where it takes effect, or gives way, in a case's answer."""

    def __init__(self, asker: Asker) -> None:
        limiting = (
            limit.premise
            for parts in asker.prepared.limited.values()
            for part in parts
            for limit in part.limits
        )
        assumed = set(map(id, asker.document.added))
        stated = (p for p, source in asker.prepared.sources.items() if id(source) not in assumed)
        self._left = {_key(premise.to_row()): premise for premise in (*stated, *limiting)}

    def note(self, row: Mapping[str, Any]) -> None:
        given = row["premises"] if row["answer"] != "depends" else ()
        used = [premise for premise in given if premise["effect"] != "does not apply"]
        for premise in (*used, *(one for pair in row["gave_way"] for one in pair.values())):
            self._left.pop(_key(premise), None)

    @property
    def unexercised(self) -> list[Premise]:
        return list(self._left.values())


def _key(premise: Mapping[str, Any]) -> object:
    return premise["line"], premise["rule"], premise["text"], premise["formula"]


def generated(asker: Asker) -> Iterator[Row]:
    """An outcome for which the solver gave up gets a row with an `error`."""
    seen = set()
    if blamed := asker.contradiction():
        yield _failure(f"the theory contradicts itself, whatever the case: {blamed}")
        return
    for outcome in asker.policy.outcomes:
        try:
            for trial in boundary_cases(asker.decider, outcome):
                key = (trial.question, frozenset(trial.case))
                if key not in seen and trial.ruling.answer != "unknown":
                    seen.add(key)
                    yield _row(asker, trial)
        except (GaveUp, InputError) as error:
            yield _failure(f"the cases for {outcome} are not complete: {error}")


def _failure(error: str) -> Row:
    return dict.fromkeys(("case", "question", "answer", "english", "rule", "line")) | {
        "error": error
    }


def expectation(ruling: Ruling) -> Plain:
    """An answer as a row of cases has it: a word, or else the value."""
    return plain(ruling.value) if ruling.value else ruling.answer


def in_sentences(asker: Asker, case: Iterable[f.Formula]) -> str:
    clauses = (as_statement(fact, asker.document.vocabulary) for fact in case)
    return " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in clauses)


def _row(asker: Asker, trial: BoundaryCase) -> Row:
    ruling, unit = trial.ruling, asker.unit_of(trial.question)
    words = {"depends": "It depends", "inconsistent": "The policy rules this case out"}
    said = words.get(ruling.answer, ruling.answer.capitalize())
    if ruling.value:
        said = as_phrase(ruling.value, asker.document.vocabulary, unit)
    story = [in_sentences(asker, trial.case), asker.question_for(trial.question), f"{said}."]
    return {
        "case": str(f.conjoin(trial.case)) if trial.case else "",
        "question": str(trial.question),
        "answer": expectation(ruling),
        "english": " ".join(filter(None, story)),
        "rule": trial.premise.rule,
        "line": trial.premise.line,
        "error": None,
    }
