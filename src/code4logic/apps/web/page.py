"""Routes that only the page uses. They change with it, and are no part of the API."""

from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import APIRouter, Request

from code4logic.apps.web import editing
from code4logic.apps.web.limits import MAX_BODY, Workers
from code4logic.apps.web.replies import JsonReply
from code4logic.apps.web.schema import Asked
from code4logic.settings import Settings

A = TypeVar("A", bound=Asked)


def page_routes(settings: Settings, workers: Workers) -> APIRouter:
    router = APIRouter(prefix="/page", include_in_schema=False)

    @router.get("/settings")
    async def chosen() -> JsonReply:
        names = ("formulas", "logic", "notation")
        return JsonReply({name: getattr(settings, name) for name in names} | {"max_body": MAX_BODY})

    def add(path: str, kind: type[A], job: Callable[[A, Settings], dict[str, Any]]) -> None:
        async def route(asked: A, request: Request) -> JsonReply:
            return JsonReply(await workers.run(request, lambda: job(asked, settings)))

        route.__annotations__["asked"] = kind
        router.post(path)(route)

    add("/open", editing.TheoryRequest, editing.open_theory)
    add("/read", editing.Text, editing.read_text)
    add("/translate", editing.TheoryRequest, editing.translate_some)
    add("/edit", editing.Edit, editing.edit)
    add("/formula", editing.Typed, editing.explain)
    return router
