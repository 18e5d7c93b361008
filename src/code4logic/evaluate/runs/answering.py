"""Puts sentences and stories through the pipeline that users run, and records what it did."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from code4logic.errors import InputError
from code4logic.evaluate.metrics.scoring import ScoredItem
from code4logic.evaluate.runs.systems import System
from code4logic.formats.datasets import DatasetProblem, GoldSentence
from code4logic.logic.walk import Symbol
from code4logic.models.base import gathered
from code4logic.settings import Settings
from code4logic.translate.results import Context, Translation

if TYPE_CHECKING:
    from code4logic.decide.proof import Proof
    from code4logic.theory.document import Document

_SYMBOL = re.compile(r"([^(]+)(?:\((.*)\))?")


def answer_sentence(system: System, sentence: GoldSentence) -> ScoredItem:
    item: ScoredItem = {"text": sentence.text, "accepted": list(sentence.accepted)}
    if system.translate is None:
        gold = next(iter(sentence.accepted), None)
        return item | {"formula": gold, "cause": None if gold else "no statement"}
    symbols = tuple(filter(None, map(_symbol, sentence.vocabulary)))
    translation = system.translate(sentence.text, Context(symbols, sentence.before))
    return item | _record(translation) | system.remarks([sentence.text])


def answer_story(
    system: System, problems: Sequence[DatasetProblem], settings: Settings
) -> tuple[list[ScoredItem], list[ScoredItem]]:
    """The answers to problems with the same premises, and the premises' one translation."""
    from code4logic.decide.proving import Prover
    from code4logic.theory.drafting import wants_whole
    from code4logic.theory.loading import load_document

    if system.translate and not system.foreign and wants_whole(settings):
        return _answer_together(problems, settings)
    made: list[Translation] = []

    def recording(text: str, context: Context) -> Translation:
        assert system.translate is not None
        made.append(translation := system.translate(text, context))
        return translation

    translate = recording if system.translate else None
    first = problems[0]
    premises = first.premise_formulas or first.premises if settings.formulas else first.premises
    try:
        document = load_document(premises, settings, translate)
        prover = Prover(document, settings, translate=translate)
    except InputError as error:
        refused = _refused(error, _cause(made, settings))
        return [refused for _ in problems], [_record(translation) for translation in made]
    of_premises = made.copy()

    def answer(problem: DatasetProblem) -> ScoredItem:
        made.clear()
        claim = problem.claim_formula or problem.claim if settings.formulas else problem.claim
        (proof,) = prover.prove([claim])
        used = [*of_premises, *made]
        item = _record(made[-1]) if made else {}
        item |= _verdict(proof, document, _cause(used, settings))
        item |= system.remarks(translation.text for translation in used)
        item.pop("text", None)
        return item

    return gathered(answer, problems), [_record(translation) for translation in of_premises]


def _answer_together(
    problems: Sequence[DatasetProblem], settings: Settings
) -> tuple[list[ScoredItem], list[ScoredItem]]:
    from code4logic.batch.problems import proved_together

    claims = [problem.claim for problem in problems]
    try:
        document, proofs = proved_together(problems[0].premises, claims, settings)
    except InputError as error:
        return [_refused(error, "untranslated") for _ in problems], []
    answers = [
        _verdict(proof, document, "call failed" if proof.passing else "untranslated")
        | {"usage": asdict(proof.usage)}
        for proof in proofs
    ]
    return answers, [statement.to_row() for statement in (*document.statements, *document.added)]


def _verdict(proof: "Proof", document: "Document", cause: str) -> ScoredItem:
    """`cause` is recorded if a premise or the claim has no formula."""
    row, statements = proof.to_row(), (*document.statements, *document.added)
    incomplete = any(s.error and not s.ignored for s in statements)
    fields = ("verdict", "formula", "warnings", "error", "merges", "assumptions")
    return {field: row[field] for field in fields if field in row} | {
        "premise_formulas": [str(s.formula or f"none: {s.error}") for s in statements],
        "cause": cause if incomplete or row["formula"] is None or row["error"] else None,
    }


def _refused(error: InputError, cause: str) -> ScoredItem:
    unknown: ScoredItem = {"verdict": "unknown", "formula": None, "warnings": []}
    return unknown | {"error": str(error), "cause": cause}


def _cause(translations: Sequence[Translation], settings: Settings) -> str:
    if any(translation.failure == "call failed" for translation in translations):
        return "call failed"
    return "bad reference" if settings.formulas else "untranslated"


def _record(translation: Translation) -> ScoredItem:
    row = translation.to_row()
    row["cause"] = row.pop("failure")
    return row | {
        "prompt": translation.prompt,
        "reply": translation.reply,
        "usage": asdict(translation.usage),
    }


def _symbol(written: str) -> Symbol | None:
    """From the way that a symbol prints, such as `LiveIn(x, y)`, `age(x)` or `una`."""
    if not (match := _SYMBOL.fullmatch(written)):
        return None
    name, arity = match[1].strip(), len(match[2].split(",")) if match[2] else 0
    return Symbol(
        "predicate" if name[0].isupper() else "function" if arity else "constant", name, arity
    )
