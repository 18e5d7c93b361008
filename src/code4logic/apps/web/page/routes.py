"""The page's routes. All work stays with the page, which can send any of it again."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from fastapi import APIRouter, Request

from code4logic.apps.web.limits import MAX_UPLOAD, Workers
from code4logic.apps.web.page import classes, editing, formulas, questions, sheet, texts, uploads
from code4logic.apps.web.replies import JsonReply
from code4logic.apps.web.schema import Options
from code4logic.models.opening import abilities_for
from code4logic.settings import Settings

A = TypeVar("A", bound=Options)


class _Downloads(logging.Handler):
    """Hears of a model's first download, which takes long enough to need a word on the page."""

    name_of_model: str | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith("Fetching") and isinstance(record.args, tuple):
            self.name_of_model = str(record.args[0])


_downloads = _Downloads()


def page_routes(settings: Settings, workers: Workers) -> APIRouter:
    router = APIRouter(prefix="/page", include_in_schema=False)
    logging.getLogger("code4logic.models").addHandler(_downloads)

    @router.get("/settings")
    async def chosen() -> JsonReply:
        own = {name: getattr(settings, name) for name in ("formulas", "logic", "notation")}
        large = not settings.formulas and bool(abilities_for(settings).chat or settings.whole)
        return JsonReply(own | {"large": large, "max_file": MAX_UPLOAD})

    @router.get("/downloading")
    async def downloading() -> JsonReply:
        if not workers.load["working"]:
            _downloads.name_of_model = None
        return JsonReply(_downloads.name_of_model)

    def add(path: str, kind: type[A], job: Callable[[A, Settings], object]) -> None:
        async def route(asked: A, request: Request) -> JsonReply:
            done = await workers.run(request, partial(job, asked, asked.over(settings)))
            if job is texts.translate_some:
                _downloads.name_of_model = None
            return JsonReply(done)

        route.__annotations__["asked"] = kind
        router.post(path)(route)

    add("/open", texts.Text, texts.open_theory)
    add("/read", texts.Text, texts.read_text)
    add("/translate", texts.Text, texts.translate_some)
    add("/edit", editing.Edit, editing.edit)
    add("/settle", sheet.TheoryRequest, editing.settle_edits)
    add("/formula", formulas.Typed, formulas.explain)
    add("/review", sheet.TheoryRequest, questions.review_order)
    add("/questions", sheet.TheoryRequest, questions.suggested)
    add("/sentences", questions.PastedReply, questions.sentences_of)
    add("/prove", questions.TypedClaim, questions.prove)
    add("/key", classes.Keyed, classes.check_key)
    add("/compare", classes.TriedAnswer, classes.compare_attempt)
    add("/file/text", uploads.Upload, uploads.text_of)
    add("/file/rows", uploads.UploadedTable, uploads.rows_of)
    add("/file/marks", classes.AnswerSheet, classes.marks_of)
    return router
