"""The calls to the model: one for each portion of the text, and then the repairs."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from code4logic.doubts.drafting import SettledConflict
from code4logic.errors import CallError, ProgramError
from code4logic.logic.formula import conjoin
from code4logic.models.base import Model, Request
from code4logic.models.spending import expect_calls
from code4logic.program.whole import Program, read_program
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement
from code4logic.theory.drafting.applying import Objection, apply
from code4logic.theory.drafting.draft import Draft, Slot
from code4logic.theory.drafting.finishing import finished
from code4logic.theory.drafting.inspecting import Critic, lasting_doubts, objections
from code4logic.theory.drafting.showing import instructions, message, portions
from code4logic.theory.translating import is_pending
from code4logic.translate.results import Failure, Usage

log = logging.getLogger(__name__)

MIN_CONTEXT = 16_000
MAX_TEXT = 10_000
"""Bytes of the text in one call."""
MAX_REPLY_TOKENS = 8_000
MAX_OBJECTIONS = 40
"""In one round."""

_REPAIR = """\
The checks and the solver found this:

{findings}

Reply with the changes only. Mend a line where it misreads the text, and add the link where one \
rule is an exception to another. Leave a line as it is where the finding is mistaken. Never drop \
or weaken what the text says in order to be rid of a finding: where the text itself conflicts, \
write conflict([s1, s2], "why"). skip(a1) takes back an assumption. If nothing needs to change, \
write skip()."""
_LOGICS = {
    "closed-world": "and whatever they do not derive is false",
    "forward": "and never backwards",
}


class NoProgram(ProgramError):
    """The model's first reply has no line of a program."""


class Rounds:
    def __init__(self, draft: Draft, model: Model, settings: Settings, sample: int = 0) -> None:
        self.draft, self.model, self.settings, self.sample = draft, model, settings, sample
        self.usage = Usage()
        self.faults: list[Objection] = []
        """Of the lines that could not be taken in."""
        self.size = min(MAX_TEXT, (model.context or 10**6) // 5)

    def ask(self, slots: Sequence[Slot], task: str, lines: bool = False) -> Program:
        prompt = message(self.draft, slots, task, 2 * self.size, lines)
        text = self.model.count_tokens("".join(slot.piece.text for slot in slots))
        room = (self.model.context or 10**6) - self.model.count_tokens(instructions() + prompt)
        request = Request(
            prompt=prompt,
            system=instructions(),
            max_tokens=max(500, min(MAX_REPLY_TOKENS, 2000 + 5 * text, room)),
            temperature=0.8 if self.sample else 0,
            seed=self.settings.seed,
            sample=self.sample,
        )
        reply = self.model.complete(request)
        tokens = (0, 0) if reply.cached else (reply.prompt_tokens, reply.reply_tokens)
        self.usage += Usage(1, reply.cached, *tokens)
        try:
            return read_program(reply.text, reply.cut_short)
        except ProgramError as error:
            raise CallError(str(error), passing=False) from None

    def write(self) -> None:
        pending = [slot.id for slot in self.draft.of_kind("sc") if slot.pending]
        runs = portions(self.draft, pending, self.size)
        if len(runs) > 1:
            expect_calls(len(runs))
            if self.model.abilities.deferred:
                log.info("the text goes in %d parts, each in a round of its own", len(runs))
        for slots in runs:
            try:
                program = self.ask(slots, task_for(slots, self.settings))
            except CallError as error:
                give_up(slots, str(error), "call failed")
                continue
            if not program.calls and self.usage.calls == 1 and self.settings.whole is None:
                raise NoProgram
            self.faults += apply(self.draft, program, {slot.id for slot in slots})

    def repair(self, critic: Critic | None, correction: bool = False) -> None:
        """An objection is put once. One that the model has passed over would only cost again."""
        told: set[Objection] = set()
        for _ in range(self.settings.repairs):
            before = dict(self.draft.statements("sac"))
            found = dict.fromkeys((*self.faults, *objections(self.draft, self.settings, critic)))
            new = [o for o in found if o not in told and not o.final][:MAX_OBJECTIONS]
            if not new:
                return
            told.update(new)
            self.faults = []
            try:
                self._mend(new, correction)
            except CallError as error:
                log.warning("the program was not repaired: %s", error)
                return
            self._note_settled(new, before)

    def _mend(self, found: list[Objection], correction: bool) -> None:
        def ids(objection: Objection) -> set[str]:
            return self.draft.pieces_of(objection.ids)

        wanted = {own for objection in found for own in ids(objection)}
        if not all(objection.ids for objection in found):
            wanted |= {slot.id for slot in self.draft.of_kind("sc") if slot.fresh}
        runs = portions(self.draft, wanted, self.size) or [[]]
        for slots in runs:
            shown = {slot.id for slot in slots}
            own = [o for o in found if slots is runs[-1] or not shown.isdisjoint(ids(o))]
            found = [objection for objection in found if objection not in own]
            shown.update(*map(ids, own))
            if own:
                slots = [slot for slot in self.draft.of_kind("sc") if slot.id in shown]
                program = self.ask(slots, _REPAIR.format(findings="\n".join(map(listed, own))))
                self.faults += apply(self.draft, program, shown, repair=True, correction=correction)

    def _note_settled(self, found: Iterable[Objection], before: dict[str, Statement]) -> None:
        ids = self.draft.pieces_of(own for o in found if o.conflict for own in o.ids)
        for slot in (slot for slot in self.draft.of_kind("s") if slot.id in ids):
            old = [s for own, s in before.items() if self.draft.slot_of(own) is slot]
            now = [s for own, s in self.draft.statements() if self.draft.slot_of(own) is slot]
            formulas = [s.formula for s in old if s.formula is not None]
            if set(formulas) != {s.formula for s in now if s.formula is not None}:
                doubt = SettledConflict.about(f"its formula from {conjoin(formulas)}")
            elif [s.links for s in old] != [s.links for s in now]:
                doubt = SettledConflict.about("which of them gives way")
            else:
                continue
            letter, part = next(iter(slot.parts.items()))
            slot.parts[letter] = replace(part, doubts=(*part.doubts, doubt))

    def result(self) -> tuple[Document, list[Statement]]:
        return result(self.draft, self.settings, self.usage)


def listed(objection: Objection) -> str:
    return f"- {', '.join(objection.ids)}{': ' * bool(objection.ids)}{objection.text}"


def task_for(slots: Sequence[Slot], settings: Settings) -> str:
    pending = [slot.id for slot in slots if slot.pending]
    if len(pending) == sum(bool(slot.parts) for slot in slots):
        task = "Write the program for these pieces."
    else:
        task = f"Write the lines for {', '.join(pending)}. Change another only if they call for it."
    if settings.logic in _LOGICS:
        task += (
            f" The rules will be run forwards from the facts, {_LOGICS[settings.logic]}. So write"
            " each as conditions that imply plain facts, with no Xor or Iff, and with no or and no"
            " Exists in what it concludes."
        )
    return task


def give_up(slots: Iterable[Slot], error: str, failure: Failure) -> None:
    for slot in slots:
        for letter, part in slot.parts.items():
            if is_pending(part):
                slot.parts[letter] = replace(part, error=error, failure=failure)


def result(draft: Draft, settings: Settings, usage: Usage) -> tuple[Document, list[Statement]]:
    """The document and its claims. The first statement that was written carries the usage."""
    give_up(draft.slots.values(), "the model's program has no line for it", "bad reply")
    found = lasting_doubts(draft, settings)
    for slot in draft.slots.values():
        asked = slot.fresh or slot.id not in draft.kept
        for own, letter in zip(slot.ids(), slot.parts, strict=True) if asked else ():
            part = slot.parts[letter]
            doubts = tuple(dict.fromkeys((*part.doubts, *found.get(own, ()))))
            slot.parts[letter], usage = replace(part, doubts=doubts, usage=usage), Usage()
    if draft.languages:
        _say_once(" and ".join(dict.fromkeys(draft.languages)))
    return finished(draft), [_claim(list(slot.parts.values())) for slot in draft.of_kind("c")]


def _claim(parts: list[Statement]) -> Statement:
    if failed := [part for part in parts if part.formula is None]:
        return failed[0]
    formula = conjoin(part.formula for part in parts if part.formula is not None)
    return replace(parts[0], formula=formula, doubts=tuple(d for p in parts for d in p.doubts))


@cache
def _say_once(languages: str) -> None:
    log.info("the text is in %s, so the checks that read English are left out", languages[:80])
