"""What kind of failure a server's answer is, and its cause in the server's own words."""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, Literal, TypeAlias

Kind: TypeAlias = Literal[
    "unreachable", "stalled", "limited", "passing", "empty",  # worth another try
    "key", "quota", "no model", "no route", "too long", "declined", "refused",
]  # fmt: skip

_QUOTA = re.compile(r"insufficient.(quota|credit|balance)|credit balance|billing.hard.limit")
_TOO_LONG = re.compile(
    r"context.(length|size|window)|(prompt|input|message|string)s? (is |are )?too (long|large)"
    r"|too many tokens|maximum model length|request too large"
)
_DECLINED = re.compile(r"content.(filter|policy|management)|usage polic|moderation|flagged")
_NO_CHAT = re.compile(r"chat.template|not a chat model|(does not|n't) support chat|v1/completions")
_NO_MODEL = re.compile(
    r"model\b.{0,120}(not.found|not exist)|model_not_found"
    r"|(unknown|invalid|no such|not a valid).model"
)


class CallFailure(Exception):
    def __init__(self, kind: Kind, message: str, *, wait: float | None = None, about: str = ""):
        super().__init__(message)
        self.kind = kind
        self.wait = wait
        """Seconds for which the server asked to be left alone."""
        self.about = about
        """The parameter that the server blamed, or else all that it said."""


def dig(value: object, *path: str) -> Any:
    """A nested field, or None: no server's answer is trusted to have its documented shape."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def complaint(body: Any) -> tuple[str, dict[str, Any]]:
    """The message of an error, and its fields."""
    body = body[0] if isinstance(body, list) and body else body  # Gemini's come in a list
    error = dig(body, "error") or body
    message = str(dig(error, "message") or dig(error, "detail") or error)
    if raw := dig(error, "metadata", "raw"):  # OpenRouter passes on what its provider said
        message += f": {complaint(parsed(str(raw)) or raw)[0]}"
    return message, error if isinstance(error, dict) else {}


def asked_wait(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(headers[name]) * unit):
                return max(0, seconds)
    with suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None


def kind_of(status: int, said: str) -> Kind:
    if status == 402 or _QUOTA.search(said):
        return "quota"
    if status == 413 or _TOO_LONG.search(said):
        return "too long"
    if status in (400, 403, 422) and _DECLINED.search(said):
        return "declined"
    if status == 403 and "model_not_found" in said:
        return "no model"
    if status in (401, 403) or (status == 400 and re.search(r"api.key", said)):
        return "key"
    if _NO_CHAT.search(said) and status != 429:
        return "no route"
    if status in (400, 404, 422) and _NO_MODEL.search(said):
        return "no model"
    if status in (404, 405, 501) or status < 400:
        return "no route"
    if status == 429:
        return "limited"
    return "passing" if status in (408, 409) or status >= 500 else "refused"


def classified(status: int, message: str, details: Mapping[str, Any]) -> tuple[int, Kind, str]:
    """An error's true status, its kind, and what it is about."""
    if status < 300:  # gateways pass on the failure of the server behind them like this
        status = code if isinstance(code := details.get("code"), int) else 500
    said = f"{message} {details.get('code')} {details.get('type')}".lower()[:2000]
    return status, kind_of(status, said), str(details.get("param") or said)
