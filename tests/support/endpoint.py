"""A scripted OpenAI-style server on loopback, for protocol faults and for counting calls.

with Server(lambda prompt: "Dog(rex)", delay=0.01, fault_rate=0.2) as server:
    run("translate", "Rex is a dog.", "--base-url", server.url)
    assert len(server.requests) == 1
"""

import json
import random
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SMALL = {"models": [{"id": "scripted", "context_length": 12_000}]}
"""Options for a server whose context is too short for whole documents."""
FAULTS = ("429", "500", "cut", "broken", "empty", "stall")


@dataclass
class Response:
    """A reply function returns this to choose the whole answer. `body` is bytes, or for JSON."""

    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)


@dataclass
class Fault:
    """A reply function returns this to fail in one of the ways of FAULTS, or to send spaces for
    ever in the body ("drip") or in a header ("drip head").
    """

    kind: str


def refusal(status, message, headers=None, **details):
    return Response(status, {"error": {"message": message, **details}}, headers or {})


def completion(text, finish="stop", prompt_tokens=10, chat=True, unseen=0, **message):
    content = {"message": {"role": "assistant", "content": text, **message}}
    choice = {"index": 0, "finish_reason": finish, **(content if chat else {"text": text})}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 5}
    usage["total_tokens"] = prompt_tokens + 5 + unseen
    return Response(200, {"choices": [choice], "usage": usage})


@dataclass
class Call:
    path: str
    body: dict
    headers: object
    time: float

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"] if self.chat else self.body["prompt"]

    @property
    def chat(self):
        return "messages" in self.body


class Server:
    """`reply` maps a prompt to text, a Response or a Fault. Attributes may change while it runs.

    `models` are names or whole entries, and None is a server with no list. `pages` adds other
    paths to GET. `check` sees each Call first, and may answer in place of `reply`. A stall lasts
    `stall` seconds and then cuts the connection. `requests` logs every call for a completion,
    unless `record` is off; `count` counts them either way.
    """

    def __init__(
        self,
        reply=lambda prompt: "Dog(rex)",
        *,
        delay=0,
        fault_rate=0,
        faults=FAULTS,
        seed=0,
        stall=0.5,
        models=("scripted",),
        pages=None,
        routes=("/v1/chat/completions", "/v1/completions"),
        key=None,
        check=lambda call: None,
        record=True,
        port=0,
    ):
        self.reply, self.check, self.delay, self.stall = reply, check, delay, stall
        self.fault_rate, self.faults, self.record = fault_rate, faults, record
        self.models, self.pages, self.routes, self.key = models, pages or {}, routes, key
        self.requests = []
        self.count = self.injected = self.busy = self.most_busy = 0
        self.closed = threading.Event()
        self._random = random.Random(seed)
        self._lock = threading.Lock()
        self._http = _Listener(("127.0.0.1", port), _Handler)
        self._http.script = self
        self.port = self._http.server_port
        self.url = f"http://127.0.0.1:{self.port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """From now on it is a dead endpoint, also to connections that are open."""
        if not self.closed.is_set():
            self.closed.set()
            self._http.shutdown()
            self._http.server_close()

    @property
    def prompts(self):
        return [call.prompt for call in self.requests]

    def page(self, path):
        if path in self.pages:
            page = self.pages[path]
            page = page() if callable(page) else page
            return Response(200, page) if isinstance(page, dict) else page
        if path == "/v1/models" and self.models is not None:
            entries = [m if isinstance(m, dict) else {"id": m} for m in self.models]
            return Response(200, {"object": "list", "data": entries})
        return Response(404, b"Not Found")

    def answer(self, call):
        if call.path not in self.routes:
            return Response(404, b"Not Found")
        with self._lock:
            self.count += 1
            if self.record:
                self.requests.append(call)
            if self._random.random() < self.fault_rate:
                self.injected += 1
                return Fault(self._random.choice(self.faults))
            self.busy += 1
            self.most_busy = max(self.most_busy, self.busy)
        try:
            time.sleep(self.delay)
            answer = self.check(call) or self.reply(call.prompt)
        finally:
            with self._lock:
                self.busy -= 1
        return completion(answer, chat=call.chat) if isinstance(answer, str) else answer


class _Listener(ThreadingHTTPServer):
    request_queue_size = 512


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.send(self.turned_away() or self.server.script.page(self.path))

    do_HEAD = do_GET

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        body = self.rfile.read(size)
        if len(body) < size:
            return self.send(Fault("cut"))
        call = Call(self.path, json.loads(body), self.headers, time.monotonic())
        return self.send(self.turned_away() or self.server.script.answer(call), call.chat)

    def turned_away(self):
        script, given = self.server.script, self.headers["Authorization"]
        if script.closed.is_set():
            return Fault("cut")
        if script.key and given != f"Bearer {script.key}":
            return refusal(401, f"Incorrect API key provided: {given}")
        return None

    def send(self, answer, chat=True):
        match answer:
            case Fault("cut" | "stall" as kind):
                self.server.script.closed.wait(self.server.script.stall if kind == "stall" else 0)
                self.close_connection = True
                return
            case Fault("drip" | "drip head" as kind):
                self.close_connection = True
                self.wfile.write(b"HTTP/1.1 200 OK\r\nX: y" + b"\r\n\r\n" * (kind == "drip"))
                while not self.server.script.closed.wait(0.02):
                    self.wfile.write(b" ")
                return
            case Fault("429"):
                answer = refusal(429, "Too many requests", {"Retry-After": "0.02"})
            case Fault("500"):
                answer = refusal(500, "Internal error")
            case Fault("broken"):
                answer = Response(200, b'{"choices": [{"mess')
            case Fault("empty"):
                answer = completion("", chat=chat)
        body = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(body)} | answer.headers
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        body = b"" if self.command == "HEAD" else body
        self.wfile.write(f"HTTP/1.1 {answer.status} Scripted\r\n{head}\r\n".encode() + body)
