"""A theory that an assistant writes: it is the large model, and no call is made."""

from copy import deepcopy
from typing import Any

from code4logic.decide.checking.loading import conflicts
from code4logic.errors import InputError
from code4logic.program.whole import read_program
from code4logic.settings import Settings
from code4logic.theory.document import Document
from code4logic.theory.drafting.applying import apply
from code4logic.theory.drafting.draft import Draft
from code4logic.theory.drafting.inspecting import objections
from code4logic.theory.drafting.rounds import listed, result, task_for
from code4logic.theory.drafting.showing import instructions, message
from code4logic.theory.file.reading import loads
from code4logic.theory.sources import pieces_of, require_statements
from code4logic.theory.symbols import for_translating
from code4logic.theory.updating import carried, settle, theory_text
from code4logic.translate.results import Usage

_ALL = 10**9


class Authoring:
    """`stored` is the theory file of an earlier version of the text, whose rules are kept."""

    def __init__(self, text: str, settings: Settings, stored: str = "") -> None:
        self._settings, self._stored = settings, stored
        require_statements(pieces := pieces_of(text, settings))
        old = loads(stored, settings.notation) if stored else Document()
        self._draft = Draft(carried(pieces, for_translating(old, settings)))

    def outline(self) -> dict[str, Any]:
        slots = self._draft.of_kind("s")
        request = message(self._draft, slots, task_for(slots, self._settings), _ALL)
        return {"instructions": instructions(), "request": request}

    def submit(self, text: str) -> list[str]:
        """Takes in a program, or changes to it, and gives the findings on the whole."""
        program, draft = read_program(text), deepcopy(self._draft)
        if text.strip() and not program.calls:
            raise InputError("this is no program: write one call a line, as the instructions say")
        found = [*apply(draft, program), *objections(draft, self._settings, conflicts)]
        self._draft = draft
        return [listed(objection) for objection in dict.fromkeys(found)]

    def theory(self) -> str:
        document, _ = result(deepcopy(self._draft), self._settings, Usage())
        return theory_text(settle(document, self._settings, search=False), self._stored)
