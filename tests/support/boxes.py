"""Numbered sentences about boxes, and an endpoint that translates them, for runs of any size."""

import json
import re
import time

from code4logic.settings import Settings
from tests.support.endpoint import Fault, Server, refusal


def write_boxes(path, count):
    path.write_text("id,text\n" + "".join(f"{n},Box {n} is red.\n" for n in range(count)))
    return path


def read_lines(path):
    """Without a last line that is torn."""
    return [json.loads(line) for line in path.read_bytes().split(b"\n")[:-1]]


def assert_complete(rows, count):
    found = [(row["id"], row["text"], row["formula"]) for row in rows]
    assert found == [(str(n), f"Box {n} is red.", f"Red(box{n})") for n in range(count)]


class Boxes(Server):
    """`asked` has the box of each call. `fault` maps a box to None, or to how its call fails:
    one of FAULTS, "bad key" or "nonsense".
    """

    def __init__(self, **script):
        super().__init__(self._translate, **{"stall": 600, "record": False} | script)
        self.asked = []
        self.fault = {}.get
        self.options = ["--base-url", self.url, "--no-cache"]
        self.settings = Settings(base_url=self.url, cache=False, jobs=1)

    def _translate(self, prompt):
        number = int(re.findall(r"Box (\d+) is", prompt)[-1])
        self.asked.append(number)
        match self.fault(number):
            case None:
                return f"formula = Red(box{number})"
            case "bad key":
                return refusal(401, "Incorrect API key")
            case "nonsense":
                return "I like boxes!"
            case kind:
                return Fault(kind)

    def wait_until(self, condition):
        deadline = time.monotonic() + 600
        while not condition():
            assert time.monotonic() < deadline, f"stuck after {len(self.asked)} calls"
            time.sleep(0.01)

    def wait_for(self, calls):
        self.wait_until(lambda: len(self.asked) >= calls)
