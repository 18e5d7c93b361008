"""One exchange with an OpenAI-compatible server: where it goes, with which key, for how long."""

import json
import logging
import os
import re
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from code4logic.errors import InputError, UnavailableError
from code4logic.models.endpoint.failure import (
    CallFailure,
    asked_wait,
    classified,
    complaint,
    parsed,
)

log = logging.getLogger(__name__)

OWN_KEY, OPENAI_KEY = "CODE4LOGIC_API_KEY", "OPENAI_API_KEY"
CONNECT_TIMEOUT = 3.0

_OPENAI = re.compile(r"https://([\w-]+\.)?api\.openai\.com(:443)?(/|$)", re.IGNORECASE)
_OPENAI_HEADERS = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}


def clean_url(url: str) -> str:
    """Without the route, which people often paste along with it."""
    try:
        parts = urlsplit(url.strip())
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"[\x00-\x20]", url.strip()):
        raise InputError("--base-url must look like http://localhost:8000/v1")
    if "api-version=" in parts.query:
        raise InputError(
            "--base-url takes no api-version: for Azure, give "
            f"https://{parts.hostname}/openai/v1, and the deployment's name as --model"
        )
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError(f"--base-url takes no password or query: put a key in {OWN_KEY}")
    return re.sub(r"(/chat)?/completions$", "", parts.geturl().rstrip("/"))


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _header_value(variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise UnavailableError(f"{variable} holds characters that no key has")
    return value


@cache
def _say_once_where_the_key_goes(host: str) -> None:
    log.warning(
        "Sending %s to %s. Set %s to send another key, or leave that empty to send none.",
        *(OPENAI_KEY, host, OWN_KEY),
    )


_tls = cache(httpx2.create_ssl_context)


class Wire:
    """Each call under way has a client of its own, so that none waits for, or searches, a pool."""

    def __init__(self, url: str, timeout: float) -> None:
        self.url, self._timeout = clean_url(url), timeout
        self._host = urlsplit(self.url).netloc
        self._variable = OWN_KEY if OWN_KEY in os.environ else OPENAI_KEY
        self._key = _header_value(self._variable)
        headers = {
            "Accept": "application/json",
            "Content-Type": "application/json",
            "User-Agent": "code4logic",
            "Authorization": self._key and f"Bearer {self._key}",
        }
        if _OPENAI.match(self.url):
            headers |= {name: _header_value(variable) for name, variable in _OPENAI_HEADERS.items()}
        self.headers = {name: value for name, value in headers.items() if value}
        self._idle: list[httpx2.Client] = []
        self._lock = threading.Lock()

    def _client(self) -> httpx2.Client:
        with suppress(IndexError):
            return self._idle.pop()
        with self._lock:
            try:
                client = httpx2.Client(
                    headers=self.headers, verify=_tls(), trust_env=not _is_loopback(self.url)
                )
            except (ImportError, ValueError, httpx2.InvalidURL) as error:
                raise CallFailure(
                    "unreachable",
                    "the proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used: give an "
                    "HTTP proxy, or `pip install socksio` and give a SOCKS one as socks5://…",
                ) from error
            if self._key and self._variable == OPENAI_KEY and not _OPENAI.match(self.url):
                _say_once_where_the_key_goes(self._host)
        return client

    def send(
        self, url: str, body: Mapping[str, object] | None, silence: float | None = None
    ) -> dict[str, Any]:
        """POST a body, or GET without one, within the timeout. Raises Failure.

        `silence` is how long the server may send nothing at all. That is the only limit that
        sockets have, so the exchange has a thread of its own, which can be left behind.
        """
        client, deadline = self._client(), time.monotonic() + self._timeout
        limits = httpx2.Timeout(silence or self._timeout + 0.1, connect=CONNECT_TIMEOUT)
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
        answer: Future[tuple[httpx2.Response, bytes]] = Future()

        def exchange() -> None:
            try:
                with client.stream(method, url, content=content, timeout=limits) as response:
                    received = bytearray()
                    for chunk in response.iter_bytes():
                        if time.monotonic() > deadline:
                            raise TimeoutError
                        received += chunk
            except Exception as error:
                client.close()
                answer.set_exception(error)
            else:
                self._idle.append(client)
                answer.set_result((response, bytes(received)))

        threading.Thread(target=exchange, daemon=True).start()
        try:
            response, received = answer.result(self._timeout)
        except TimeoutError:
            late = f"no whole answer within --request-timeout, {self._timeout:g} seconds"
            log.warning("%s gave %s.", self._host, late)
            raise CallFailure("stalled", late) from None
        except (httpx2.ReadTimeout, httpx2.WriteTimeout):
            raise CallFailure("stalled", f"no answer in {limits.read:g} seconds") from None
        except (httpx2.ReadError, httpx2.WriteError, httpx2.ProtocolError, httpx2.DecodingError):
            raise CallFailure("passing", "the connection was cut") from None
        except Exception as error:  # the client lets those of its SOCKS library through
            raise CallFailure("unreachable", self._one_line(error) + self._by_proxy()) from None
        return self._read(response, received)

    def _by_proxy(self) -> str:
        direct = _is_loopback(self.url) or proxy_bypass(self._host)
        names = [] if direct else [urlsplit(self.url).scheme, "all"]
        return next((f" (through {n.upper()}_PROXY)" for n in names if n in getproxies()), "")

    def _read(self, response: httpx2.Response, received: bytes) -> dict[str, Any]:
        data, status = parsed(received), response.status_code
        if status < 300 and received.lstrip()[:9].lower().startswith((b"<!doctype", b"<html>")):
            raise CallFailure("no route", "the answer is a web page")
        if status < 300 and not isinstance(data, dict):
            raise CallFailure("passing", "the answer is not a JSON object")
        if status < 300 and not data.get("error"):
            return dict(data)
        message, details = complaint(data or received.decode(errors="replace"))
        if 300 <= status < 400:
            message = f"it has moved to {response.headers.get('location')}"
        status, kind, about = classified(status, message, details)
        if kind == "key":
            cause = f": {message}" if status == 403 else ""  # the key itself may be good
            message = f"the key in {self._variable} was refused"
            message = (message if self._key else f"a key is needed: set {OWN_KEY}") + cause
        raise CallFailure(
            kind,
            f"{self._one_line(message)} (HTTP {status})".strip(),
            wait=asked_wait(response.headers),
            about=about,
        )

    def _one_line(self, message: object) -> str:
        text = re.sub(r"(?is)<(!doctype|html).*", "", str(message))[:2000]
        if len(self._key) > 6:  # shorter ones are placeholders, such as "none"
            start, end = re.escape(self._key[:7]), re.escape(self._key[-4:])
            text = re.sub(rf"{start}\S*|[\w-]*[*.…]+{end}", "[key]", text)  # whole, or masked
        return " ".join(text.split())[:300]
