"""One exchange with an OpenAI-compatible server, and what kind of failure it was."""

import json
import math
import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from ipaddress import ip_address
from typing import Any, Literal, TypeAlias
from urllib.parse import urlsplit

from code4logic.errors import InputError, UnavailableError

KEY_VARIABLES = ("CODE4LOGIC_API_KEY", "OPENAI_API_KEY")
CONNECT_TIMEOUT = 3.0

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


class Failure(Exception):
    def __init__(self, kind: Kind, message: str, *, wait: float | None = None, about: str = ""):
        super().__init__(message)
        self.kind = kind
        self.wait = wait
        """Seconds for which the server asked to be left alone."""
        self.about = about
        """The parameter that the server blamed, or else all that it said."""


def clean_url(url: str) -> str:
    """Without the route, which people often paste along with it."""
    try:
        parts = urlsplit(url.strip())
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"[\x00-\x20]", url.strip()):
        raise InputError("--base-url must look like http://localhost:8000/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError(f"--base-url takes no password or query: put a key in {KEY_VARIABLES[0]}")
    return re.sub(r"(/chat)?/completions$", "", parts.geturl().rstrip("/"))


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _asked_wait(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(headers[name]) * unit):
                return max(0, seconds)
    with suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None


def _kind(status: int, said: str) -> Kind:
    if status == 402 or _QUOTA.search(said):
        return "quota"
    if status == 413 or _TOO_LONG.search(said):
        return "too long"
    if status in (400, 403, 422) and _DECLINED.search(said):
        return "declined"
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


@cache
def _tls() -> Any:
    import httpx2

    return httpx2.create_ssl_context()


class Wire:
    """Each call under way has a client of its own, so that none waits for, or searches, a pool."""

    def __init__(self, url: str) -> None:
        self.url = clean_url(url)
        self._variable = next((v for v in KEY_VARIABLES if os.environ.get(v, "").strip()), None)
        self._key = os.environ[self._variable].strip() if self._variable else ""
        if not (self._key.isascii() and self._key.isprintable()):
            raise UnavailableError(f"{self._variable} holds characters that no key has")
        self._idle: list[Any] = []

    def _client(self) -> Any:
        with suppress(IndexError):
            return self._idle.pop()
        import httpx2
        import openai

        http = httpx2.Client(verify=_tls(), trust_env=not _is_loopback(self.url))
        return openai.OpenAI(
            base_url=self.url, api_key=self._key or "none", max_retries=0, http_client=http
        )

    def send(self, url: str, body: Mapping[str, object] | None, timeout: float) -> dict[str, Any]:
        """POST a body, or GET without one. Raises Failure."""
        import httpx2
        import openai

        client = self._client()
        options: dict[str, Any] = {
            "timeout": httpx2.Timeout(timeout, connect=CONNECT_TIMEOUT),
            "headers": {} if self._key else {"Authorization": openai.omit},
        }
        try:
            if body is None:
                response = client.get(url, cast_to=httpx2.Response, options=options)
            else:
                options["headers"]["Content-Type"] = "application/json"
                content = json.dumps(body).encode()
                response = client.post(
                    url, cast_to=httpx2.Response, content=content, options=options
                )
        except openai.APIStatusError as error:
            response = error.response
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            cause = error.__cause__ if isinstance(error, openai.APIError) else error
            if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
                raise Failure("unreachable", self._one_line(cause)) from None
            if isinstance(cause, httpx2.TimeoutException):
                raise Failure("stalled", f"no answer in {timeout:g} seconds") from None
            raise Failure("passing", "the connection was cut") from None
        finally:
            self._idle.append(client)
        return self._read(response)

    def _read(self, response: Any) -> dict[str, Any]:
        try:
            data = json.loads(response.content)
        except (ValueError, RecursionError):
            data = None
        status = response.status_code
        if status < 300 and response.content.lstrip()[:9].lower() in (b"<!doctype", b"<html>"):
            raise Failure("no route", "the answer is a web page")
        if status < 300 and not isinstance(data, dict):
            raise Failure("passing", "the answer is not a JSON object")
        if status < 300 and not data.get("error"):
            return dict(data)
        error = (data.get("error") or data) if isinstance(data, dict) else response.text
        details = error if isinstance(error, dict) else {}
        message = details.get("message") or details.get("detail") or error
        if status < 300:  # gateways pass on the failure of the server behind them like this
            status = code if isinstance(code := details.get("code"), int) else 500
        if 300 <= status < 400:
            message = f"it has moved to {response.headers.get('location')}"
        said = f"{message} {details.get('code')} {details.get('type')}".lower()[:2000]
        kind = _kind(status, said)
        if kind == "key":  # some servers quote the key, or a part of it
            message = f"the key in {self._variable} was refused"
            message = message if self._key else f"a key is needed: set {KEY_VARIABLES[0]}"
        raise Failure(
            kind,
            f"{self._one_line(message)} (HTTP {status})".strip(),
            wait=_asked_wait(response.headers),
            about=str(details.get("param") or said),
        )

    def _one_line(self, message: object) -> str:
        text = str(message)
        if len(self._key) > 6:  # shorter ones are placeholders, such as "none"
            text = text.replace(self._key, "[key]")
        return " ".join(re.sub(r"(?s)<(!doctype|html).*", "", text, flags=re.I).split())[:300]
