"""Every reply is JSON, and every refusal is `{"error": MESSAGE}`."""

from collections.abc import Mapping

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from code4logic.apps.web.limits import TooLarge
from code4logic.errors import CallError, Code4LogicError, UnavailableError
from code4logic.formats.controls import to_json

REFUSED = (Code4LogicError, RequestValidationError, HTTPException, ClientDisconnect)


class JsonReply(JSONResponse):
    def render(self, content: object) -> bytes:
        return to_json(content).encode()


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> JsonReply:
    return JsonReply({"error": message}, status, headers)


async def refuse(request: Request, error: Exception) -> JsonReply:
    """Handles the exceptions in REFUSED."""
    match error:
        case HTTPException(__cause__=ValueError() as cause):
            undecoded = isinstance(cause, UnicodeError)
            why = "it is not UTF-8" if undecoded else "a number in it has too many digits"
            return refusal(400, f"the body cannot be read: {why}")
        case HTTPException():
            return refusal(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            return refusal(422, _first_fault(error))
        case TooLarge():
            return refusal(413, str(error))
        case UnavailableError() | CallError():
            return refusal(503, str(error))
    return refusal(422, str(error))


def _first_fault(error: RequestValidationError) -> str:
    fault = error.errors()[0]
    if fault["type"] == "json_invalid":
        return f"the body is not JSON: {fault['ctx']['error']} at character {fault['loc'][1]}"
    message = fault["msg"].removeprefix("Value error, ")
    field = str(fault["loc"][1])[:80] if len(fault["loc"]) > 1 else "the body"
    match fault["loc"][2:]:
        case (int(place), *within):
            field += f"[{place}]" + "".join(f".{str(name)[:80]}" for name in within[:1])
    return f"{field}: {message[:1].lower()}{message[1:]}"
