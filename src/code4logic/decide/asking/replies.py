"""Checking somebody's reply, sentence by sentence, for the person whose case it answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from code4logic.decide.asking.answer import Answer
from code4logic.decide.asking.asker import Asker
from code4logic.decide.giving_way import GaveWay
from code4logic.decide.proof import Proof
from code4logic.decide.reading.results import CaseReading, GivenCase, ReadClaim
from code4logic.english.boundaries import has_auxiliary
from code4logic.errors import CallError, InputError
from code4logic.ingest.pieces import Skipped
from code4logic.logic import formula as f
from code4logic.reason.evidence.results import Judgement
from code4logic.settings import Verdict
from code4logic.theory.document import Piece, Statement
from code4logic.theory.formula_text import formula_statement, is_plainly_formula

MAX_SENTENCES = 200

_VERDICTS: dict[str, Verdict] = {
    "no": "contradicted",
    "inconsistent": "inconsistent",
    "unknown": "unknown",
    "depends": "neutral",
    "yes": "entailed",
}
"""Of a sentence's claims, the first of these decides it."""


def checked_sentences(
    asker: Asker, sentences: Sequence[str], case: str | Sequence[str]
) -> Iterator[Proof]:
    """One proof for each sentence, which for a mere remark is `neutral`."""
    settings = asker.prepared.settings
    pieces = [
        formula_statement(text, None, settings.notation)
        if settings.formulas or is_plainly_formula(text, settings.notation)
        else Statement(text)
        for text in sentences
    ]
    told = case if isinstance(case, str) else "\n".join(case)
    for result in checked_reply(asker, pieces, told):
        yield result if isinstance(result, Proof) else _unchecked(result.text)


def checked_reply(asker: Asker, reply: Sequence[Piece], told: str) -> Iterator[Proof | Skipped]:
    """The theory is the whole policy here, as it is for `ask`."""
    texts = [p.text for p in reply if isinstance(p, Statement) and p.english and not p.error]
    if len(texts) > MAX_SENTENCES:
        raise InputError(
            f"a reply that is checked for a case has at most {MAX_SENTENCES} sentences"
        )
    case = asker.parser.case(told)
    asker.parser.settle_own(case, [])
    reading = asker.reader.reading(case, texts, replying=True)
    for piece in reply:
        if isinstance(piece, Skipped):
            yield piece
            continue
        before = reading.usage
        try:
            result = _checked(asker, piece, case, reading)
        except (CallError, InputError) as error:
            passing = isinstance(error, CallError) and error.passing
            result = Proof(piece.text, "unknown", error=str(error), passing=passing)
        if isinstance(result, Proof):
            warnings = tuple(dict.fromkeys((*result.warnings, *reading.warnings)))
            result = replace(result, line=piece.line, warnings=warnings)
            result = replace(result, usage=reading.usage) if reading.usage != before else result
        reading.warnings.clear()
        yield result


def _checked(
    asker: Asker, sentence: Statement, case: GivenCase, reading: CaseReading
) -> Proof | Skipped:
    text = sentence.text
    if sentence.error:
        return Proof(text, "unknown", error=sentence.error)
    typed = sentence.formula and [ReadClaim(sentence.formula, inferred=False)]
    claims = [c for c in typed or asker.asserted(text, reading) if isinstance(c.node, f.Formula)]
    if answers := [asker.judged(text, claim, case, reading) for claim in claims]:
        return _proof(min(answers, key=lambda answer: list(_VERDICTS).index(answer.answer)))
    if len(text.split()) <= 8 and not has_auxiliary(text) and not any(map(str.isdigit, text)):
        return Skipped(text, sentence.line, "remark")
    return _unchecked(text)


def _unchecked(text: str) -> Proof:
    warning = "nothing in the theory was found to be what this says, so it was not checked"
    return Proof(text, "neutral", warnings=(warning,), evidence=Judgement("neutral"))


def _proof(answer: Answer) -> Proof:
    verdict = _VERDICTS[answer.answer]
    used = answer.premises if verdict != "neutral" else ()
    return Proof(
        answer.question,
        verdict,
        answer.formula if isinstance(answer.formula, f.Formula) else None,
        answer.warnings,
        answer.error,
        evidence=Judgement(verdict, used=used),
        axioms=tuple(premise for premise in used if premise in answer.axioms),
        notes=tuple(f"it depends on: {question}" for question in answer.missing),
        gave_way=tuple(GaveWay(*pair) for pair in answer.ruling.gave_way),
        facts=answer.readings,
    )
