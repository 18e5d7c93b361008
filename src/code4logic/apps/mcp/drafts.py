"""The theories that an assistant is writing over MCP."""

import re
import threading
from itertools import count
from typing import Any, TypeVar

from code4logic.apps.web.limits import limit_text, theory_within_limits
from code4logic.decide.authoring.assisting import Authoring
from code4logic.errors import InputError
from code4logic.settings import Settings

S = TypeVar("S", bound=str | list[str])

MAX_DRAFTS = 32


class Drafts:
    """Each has a name, and lasts as long as the server, or until there are too many."""

    def __init__(self) -> None:
        self._open: dict[str, Authoring] = {}
        self._numbers = count(1)
        self._lock = threading.Lock()

    def start(self, text: str, theory: str, settings: Settings) -> dict[str, Any]:
        limit_text(text, settings)
        stored = self.text_of(theory)
        if stored and not theory_within_limits(stored, settings):
            raise InputError("`theory` must be the text of a .fol theory, or the name of a draft")
        authoring = Authoring(text, settings, stored)
        with self._lock:
            self._open[name := f"draft:{next(self._numbers)}"] = authoring
            self._open = dict(list(self._open.items())[-MAX_DRAFTS:])
        return {"draft": name} | authoring.outline()

    def submit(self, name: str, program: str, with_theory: bool) -> dict[str, Any]:
        with self._lock:
            findings = self._named(name).submit(program)
        return {"findings": findings} | ({"theory": self.text_of(name)} if with_theory else {})

    def text_of(self, given: S) -> S | str:
        """A draft as a theory file's text, and anything else as it is."""
        named = isinstance(given, str) and re.fullmatch(r"draft:\d+", given)
        return self._named(named[0]).theory() if named else given

    def _named(self, name: str) -> Authoring:
        if name not in self._open:
            raise InputError(f"there is no {name[:40]}: start a draft with `outline`")
        return self._open[name]
