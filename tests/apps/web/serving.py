"""Runs the real `serve` command, and a scripted model for it to call."""

import http.client
import json
import os
import re
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass

from code4logic import parse
from code4logic.program.writer import to_compact
from tests.support.cli import COMMAND
from tests.support.endpoint import SMALL, Server

POLICY = {
    "Every gold member gets a voucher.": "∀x (GoldMember(x) → GetVoucher(x))",
    "No silver member gets a voucher.": "∀x (SilverMember(x) → ¬GetVoucher(x))",
    "Ana is a gold member.": "GoldMember(ana)",
    "Every film is rated.": "∀x (Film(x) → Rated(x))",
    "Vertigo is among the films.": "Films(vertigo)",
}
CLAIMS = {
    "Ana gets a voucher.": "GetVoucher(ana)",
    "Bo gets a voucher.": "GetVoucher(bo)",
    "Vertigo is rated.": "Rated(vertigo)",
}


def scripted_reply(prompt):
    """The program for a sentence above or for `Box N is red.`, or its reading as a case."""
    if given := prompt.partition("\ninput\n")[2]:
        asked = json.loads(given)
        facts = [[_formula(asked["case"]), asked["case"]]]
        texts = [[{"claim": _formula(text) or text}] for text in asked["texts"]]
        return json.dumps({"facts": facts, "texts": texts})
    sentence = re.findall(r'^sentence = "(.*)"$', prompt, re.MULTILINE)[-1]
    return to_compact(parse(formula)) if (formula := _formula(sentence)) else "(("


def _formula(sentence):
    box = re.fullmatch(r"Box (\d+) is red\.", sentence)
    return f"Red(box{box[1]})" if box else (POLICY | CLAIMS).get(sentence)


def scripted_model(**options):
    return Server(scripted_reply, **SMALL | options)


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Served:
    url: str
    process: subprocess.Popen

    @property
    def address(self):
        return self.url.split("/")[2]

    def ask(self, path, body=None, headers=None):
        """A POST if there is a body, which is sent as JSON unless it is bytes."""
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        connection = http.client.HTTPConnection(self.address, timeout=600)
        try:
            given = {"Content-Type": "application/json"} | (headers or {})
            connection.request("GET" if body is None else "POST", path, data, given)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def rows(self, path, body):
        answer = self.ask(path, body)
        assert answer.status == 200, answer.body
        return answer.json


@contextmanager
def serving(*options, env=None, command=COMMAND, cwd=None):
    """On a free loopback port. A traceback in its log fails the test."""
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            [*command, "serve", "--port", "0", "--json", "--no-cache", *options],
            stdout=subprocess.PIPE,
            stderr=log,
            env=os.environ | {"CODE4LOGIC_TOKEN": ""} | (env or {}),
            cwd=cwd,
        )
        with process:
            try:
                if line := process.stdout.readline():
                    yield Served(json.loads(line)["url"], process)
            finally:
                process.kill()
                log.seek(0)
                logged = log.read()
                print(logged)
        assert line and "Traceback" not in logged, logged
