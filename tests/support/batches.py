"""Plays a batch service: answers a file of requests with lines as OpenAI writes them."""

import json
from contextlib import chdir

from typer.testing import CliRunner

from code4logic.apps.cli.main import app
from code4logic.translate.translator import _translator
from tests.support.boxes import read_lines
from tests.support.cli import Outcome
from tests.support.endpoint import Response, completion


def prompt_of(call):
    return call["body"]["messages"][-1]["content"]


def result(call, reply):
    """`reply` is text, or a Response."""
    given = reply if isinstance(reply, Response) else completion(reply)
    response = {"status_code": given.status, "request_id": "req_1", "body": given.body}
    line = {"id": "batch_req_1", "custom_id": call["custom_id"], "response": response}
    return json.dumps(line | {"error": None}) + "\n"


class Rounds:
    """Runs commands in `folder`, with a cache of their own. `sent` has the calls of each round."""

    def __init__(self, folder):
        self.folder, self.sent = folder, []
        self.requests, self.replies = folder / "requests.jsonl", folder / "replies.jsonl"
        self.replies.touch()

    def run(self, *arguments):
        """In this process, which is much quicker, and with no model left from the last round."""
        _translator.cache_clear()
        with chdir(self.folder):
            env = {"CODE4LOGIC_CACHE_DIR": str(self.folder)}
            done = CliRunner().invoke(app, [*map(str, arguments)], env=env, catch_exceptions=False)
        _translator.cache_clear()
        return Outcome(done.exit_code, done.stdout, done.stderr)

    def once(self, *arguments):
        files = ("--requests", self.requests.name, "--replies", self.replies.name)
        return self.run(*arguments, "--model", "big", *files)

    @property
    def calls(self):
        return read_lines(self.requests)

    def answer(self, reply):
        self.sent.append(self.calls)
        lines = [result(call, reply(prompt_of(call))) for call in reversed(self.calls)]
        self.replies.write_text("".join(lines))

    def finish(self, reply, *arguments):
        """The documented loop. No round may print a row, or repeat a call."""
        while (outcome := self.once(*arguments)).code == 4:
            assert (outcome.out, len(self.sent) < 8) == ("", True)
            self.answer(reply)
        ids = [call["custom_id"] for calls in self.sent for call in calls]
        assert (len(set(ids)), self.calls) == (len(ids), [])
        return outcome
