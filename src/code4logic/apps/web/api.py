"""The supported routes. Their rows are those that the commands print with `--json`."""

from contextlib import suppress
from functools import partial
from typing import Any

from fastapi import APIRouter, Request

import code4logic
from code4logic.apps.web import schema
from code4logic.apps.web.limits import Workers, theory_within_limits
from code4logic.apps.web.policies import PolicyRequest
from code4logic.apps.web.replies import JsonReply
from code4logic.batch.problems import premises_and_claims, proved_together
from code4logic.batch.tasks import with_carried
from code4logic.decide.checking.loading import load_document
from code4logic.decide.proving import Prover
from code4logic.errors import InputError
from code4logic.settings import Settings
from code4logic.theory.document import Document
from code4logic.theory.drafting import wants_whole
from code4logic.theory.drafting.draft import doubting_background
from code4logic.theory.symbols import with_vocabulary

_REFUSALS = {
    400: "The body cannot be read.",
    401: "The server has a token, and the request lacks it.",
    403: "The Host or the Origin is foreign.",
    413: "The request is past a limit.",
    415: "The body is not marked as JSON.",
    422: "A field or a formula is wrong.",
    429: "Too many requests are waiting.",
    503: "The model cannot be used, or the server is stopping.",
}


def api_routes(settings: Settings, workers: Workers) -> APIRouter:
    router = APIRouter(prefix="/api")
    refusals: dict[int | str, dict[str, Any]] = {
        status: {"model": schema.Refusal, "description": why} for status, why in _REFUSALS.items()
    }

    @router.post("/translate", response_model=list[schema.TranslationRow], responses=refusals)
    async def translate(asked: schema.Sentences, request: Request) -> JsonReply:
        """A row for each sentence, independent and in order."""
        return JsonReply(await workers.run(request, lambda: _translate(asked, settings)))

    @router.post("/prove", response_model=list[schema.ClaimRow], responses=refusals)
    async def prove(asked: schema.Problem, request: Request) -> JsonReply:
        """A row for each claim, in order. A problem that fails gives `unknown` and an `error`."""
        return JsonReply(await workers.run(request, lambda: _prove(asked, asked.over(settings))))

    @router.post("/prove/reply", response_model=list[schema.ClaimRow], responses=refusals)
    async def prove_reply(asked: schema.CheckedReply, request: Request) -> JsonReply:
        """A verdict on each sentence of a reply, for the person whose case it answers."""
        work = PolicyRequest(asked.over(settings), settings)
        job = partial(work.prove, asked.premises, asked.claims, asked.case)
        return JsonReply(await workers.run(request, job))

    @router.post("/check", response_model=list[schema.FindingRow], responses=refusals)
    async def check(asked: schema.Checked, request: Request) -> JsonReply:
        """A row for each contradiction, conflict, gap, dead rule or redundant rule."""
        return JsonReply(await workers.run(request, lambda: _check(asked, asked.over(settings))))

    @router.post("/compare", response_model=schema.RelationRow, responses=refusals)
    async def compare(asked: schema.Pair, request: Request) -> JsonReply:
        """How formula `a` stands to formula `b`."""
        return JsonReply(await workers.run(request, lambda: _compare(asked, asked.over(settings))))

    @router.post("/ask", response_model=schema.AnswerRow, responses=refusals)
    async def ask(asked: schema.Question, request: Request) -> JsonReply:
        """What a policy says about a case: yes, no, a value, or what it depends on."""
        work = PolicyRequest(asked.over(settings), settings)
        job = partial(work.ask, asked.policy, asked.question, asked.case, asked.open)
        return JsonReply(await workers.run(request, job))

    @router.post("/test", response_model=schema.Tested | schema.Generated, responses=refusals)
    async def test(asked: schema.Testing, request: Request) -> JsonReply:
        """A row for each case, and the rules that none exercises. Or cases by the solver."""
        work = PolicyRequest(asked.over(settings), settings)
        job = partial(work.test, cases=asked.cases) if asked.cases else work.generate
        return JsonReply(await workers.run(request, lambda: job(asked.policy)))

    @router.post("/diff", response_model=list[schema.ChangeRow], responses=refusals)
    async def diff(asked: schema.OldAndNew, request: Request) -> JsonReply:
        """A row for each outcome that some case now decides differently."""
        work = PolicyRequest(asked.over(settings), settings)
        return JsonReply(await workers.run(request, lambda: work.diff(asked.old, asked.new)))

    @router.post("/revise", response_model=schema.RevisionRow, responses=refusals)
    async def revise(asked: schema.Corrected, request: Request) -> JsonReply:
        """What the server's large model makes of a correction in English. Nothing is stored."""
        work = PolicyRequest(asked.over(settings), settings)
        job = partial(work.revise, asked.theory, asked.correction, asked.cases or ())
        return JsonReply(await workers.run(request, job))

    @router.get("/health", response_model=schema.Health)
    async def health() -> JsonReply:
        """Answers at once, however busy the server is. It does not try the model."""
        return JsonReply({"status": "ok", **workers.load})

    return router


def _translate(asked: schema.Sentences, settings: Settings) -> object:
    return [found.to_row() for found in code4logic.translate(asked.sentences, settings)]


def _prove(asked: schema.Problem, settings: Settings) -> object:
    theory = theory_within_limits(asked.premises, settings)
    problem = {"premises": [] if theory else asked.premises, "claims": asked.claims}
    proofs = []
    if (given := premises_and_claims(problem)) and wants_whole(settings):
        with suppress(InputError):  # `answer` gives the rows for a problem that fails
            proofs = proved_together(*given, settings)[1]
    document = doubting_background(theory) if theory else with_vocabulary(Document(), settings)
    proofs = proofs or Prover(document, settings).answer(problem)
    return [with_carried(proof.to_row(), asked.model_extra or {}) for proof in proofs]


def _check(asked: schema.Checked, settings: Settings) -> object:
    document = theory_within_limits(asked.premises, settings) or load_document(
        asked.premises, settings
    )
    if not (document.statements or document.added):
        raise InputError("premises: there are no statements to check")
    return [finding.to_row() for finding in code4logic.check(document, settings)]


def _compare(asked: schema.Pair, settings: Settings) -> object:
    return code4logic.compare(asked.a, asked.b, settings).to_row()
