"""Asks a model for one sentence's formula, checks it, and asks again where it is in doubt."""

import threading
import zlib
from dataclasses import replace
from functools import partial
from operator import call

from code4logic.doubts.base import Doubt, Remark, worded
from code4logic.doubts.sentence import OutsideVocabulary
from code4logic.english.sentence import Sentence
from code4logic.errors import CallError, OutstandingCall, ProgramError
from code4logic.logic.conditionals import conditionals
from code4logic.logic.formula import Atom, Formula
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import formula_warnings
from code4logic.models.base import Model, Request, gathered
from code4logic.program.interpreter import NoStatementError
from code4logic.program.phrases import SentenceProgram
from code4logic.program.writer import to_compact
from code4logic.settings import Settings
from code4logic.stopping import check_stop
from code4logic.translate.checks import find_doubts, vagueness
from code4logic.translate.glossing.fitting import fitted
from code4logic.translate.glossing.offer import Offer
from code4logic.translate.grammar import Limits
from code4logic.translate.mending import mended
from code4logic.translate.methods import CodeMethod, Method
from code4logic.translate.query import ANSWER
from code4logic.translate.redrawing import (
    excused,
    is_dear,
    must_state,
    parts_to_bar,
    predicates_to_offer,
)
from code4logic.translate.results import Context, Failure, Translation, Usage
from code4logic.translate.variant import Variant
from code4logic.translate.voting import HOPELESS, SURE, Candidate, vote

SAMPLING_TEMPERATURE = 0.9

_ECHOES = 16
"""After this many sentences in a row whose samples only repeated the first reply, an endpoint is
taken to ignore temperature, and is asked again for one sentence in `_PROBE` only."""
_PROBE = 64


class Prompter:
    """A model with the method of asking it, which all of a run's sentences share."""

    def __init__(self, settings: Settings, variant: Variant, model: Model, method: Method) -> None:
        self.settings, self.variant, self.model, self.method = settings, variant, model, method
        self.echoes = 0
        self._prompting = threading.Lock()

    def request(self, sentence: str, context: Context, limits: Limits = Limits()) -> Request:
        with self._prompting:
            return self.method.request(sentence, context, limits)


class Attempt:
    """The calls made for one sentence."""

    def __init__(
        self, prompter: Prompter, sentence: Sentence, context: Context, offer: Offer | None = None
    ) -> None:
        self.prompter, self.sentence, self.context, self.offer = prompter, sentence, context, offer
        method, checks = prompter.method, prompter.variant.checks
        self.checked = checks and isinstance(method, CodeMethod)
        self.redrawing = checks and isinstance(method, CodeMethod) and method.in_convention
        self.in_words = isinstance(method, CodeMethod) and not method.chat
        """The model writes a vocabulary's symbols in the words of their glosses."""
        self.candidates: list[Candidate] = []
        self.replies: list[str] = []
        self.error = ""
        self.failure: Failure = "bad reply"
        self.usage = Usage()

    def run(self) -> Translation:
        request = self.prompter.request(self.sentence.text, self.context, Limits((), self.offer))
        try:
            self.draw(request)
        except CallError as error:
            self.fail(str(error), "call failed" if error.passing else "bad reply")
        return replace(self.result(), prompt=request.prompt, usage=self.usage)

    def draw(self, request: Request) -> None:
        method = self.prompter.method
        self.ask(request)
        if not isinstance(method, CodeMethod):
            return
        if self.failure == "no statement":
            if self.redrawing and method.tuned and must_state(self.sentence, self.context):
                limits = Limits(["silence"], self.offer)
                self.ask(self.prompter.request(self.sentence.text, self.context, limits))
            return
        if not self.candidates and not method.tuned:
            self.ask(method.retry(request, self.replies[0], self.error))
            if not self.candidates:
                return
        if not self.prompter.variant.voting:
            return
        held = self.in_words and self.offer and not self.offer.new_names
        if held and any(
            isinstance(d, OutsideVocabulary) for c in self.candidates for d in c.doubts
        ):
            return  # no other draw could have a symbol for that word either
        barring = self.barring(self.candidates[0]) if self.redrawing and self.candidates else None
        steps = [partial(self.ask, barring)] if barring else []
        if not self.settled():
            warmer = replace(barring or request, temperature=SAMPLING_TEMPERATURE)
            steps.append(partial(self.sample, warmer))
        gathered(call, steps)

    def barring(self, first: Candidate) -> Request | None:
        """The question without a part that the reply added, which samples would only repeat."""
        if not (barred := parts_to_bar(self.sentence, first.formula, first.doubts)):
            return None
        names = predicates_to_offer(self.sentence) if "comparison" in barred else []
        context = replace(self.context, symbols=(*dict.fromkeys((*self.context.symbols, *names)),))
        return self.prompter.request(self.sentence.text, context, Limits(barred, self.offer))

    @property
    def thrifty(self) -> bool:
        local = self.prompter.model.abilities.local
        return local and any(is_dear(first, self.context) for first in self.candidates[:1])

    def excused(self) -> list[Doubt]:
        return excused(self.candidates[0].doubts, self.thrifty) if self.candidates else []

    def is_faultless(self, candidate: Candidate) -> bool:
        return not any(candidate.faults(self.excused()))

    def settled(self) -> bool:
        if self.thrifty:
            return any(map(self.is_faultless, self.candidates))
        return any(self.is_faultless(c) and not c.is_under(SURE) for c in self.candidates[:1])

    def sample(self, request: Request) -> None:
        prompter = self.prompter
        sparing = prompter.model.abilities.paid and not prompter.model.abilities.deferred
        if (
            sparing
            and prompter.echoes >= _ECHOES
            and zlib.crc32(self.sentence.text.encode()) % _PROBE
        ):
            return
        for number in range(1, prompter.settings.samples + 1):
            if self.thrifty and self.settled():
                break
            try:
                self.ask(replace(request, sample=number))
            except OutstandingCall:
                if number == 1 < prompter.settings.samples:  # no reply makes the second needless
                    self.ask(replace(request, sample=2))
                raise
            faultless = [c.formula for c in self.candidates if self.is_faultless(c)]
            if number >= 2 and (len(set(faultless)) < len(faultless) or self.echoed()):
                break
            if len(self.candidates) >= 2 and all(c.is_under(HOPELESS) for c in self.candidates):
                break
        prompter.echoes = prompter.echoes + 1 if self.echoed() else 0

    def echoed(self) -> bool:
        return len(set(self.replies)) == 1

    def ask(self, request: Request) -> None:
        check_stop()
        reply = self.prompter.model.complete(request)
        paid = Usage(1, 0, reply.prompt_tokens, reply.reply_tokens)
        self.usage += Usage(1, 1) if reply.cached else paid
        self.replies.append(reply.text)
        try:
            if reply.cut_short:
                raise ProgramError("the reply reached its limit of tokens before it ended")
            program, code, warnings = self.prompter.method.read(reply.text, self.context)
        except ProgramError as error:
            stated = not isinstance(error, NoStatementError)
            self.fail(str(error), "bad reply" if stated else "no statement")
            return
        formula = program.formula
        written, repairs = formula, list[Doubt]()
        if self.offer:
            written = formula if self.in_words else self.offer.in_words(formula)
        elif self.redrawing and not program.entries:
            written, repairs = mended(self.sentence, formula, self.context)
        meant = self.offer.in_symbols(written) if self.offer else written
        if meant != formula:
            code = f"{ANSWER} {to_compact(meant)}"
        remarks = [*warnings, *formula_warnings(meant), *Sorts([meant]).clashes.values()]
        found: list[Doubt] = list(map(Remark.about, remarks))
        found += self.doubts(written, program) if self.checked or self.offer else []
        confidence = reply.confidence if self.checked else None
        doubts, required = tuple(dict.fromkeys(found)), program.required
        if required and meant != formula:
            required = _last_condition(meant)
        self.candidates.append(
            Candidate(
                *(meant, code, reply.text, doubts, confidence, tuple(repairs)),
                entries=program.entries,
                required=required,
            )
        )

    def doubts(self, written: Formula, program: SentenceProgram) -> list[Doubt]:
        context = self.context
        if not self.offer:
            return find_doubts(self.sentence, written, context, program.entries, program.required)
        earlier = tuple(replace(turn, symbols=()) for turn in context.earlier)
        context = replace(context, symbols=(), earlier=earlier, phrases=())
        found = find_doubts(self.sentence, written, context, (), program.required)
        return list(fitted(found, self.offer, self.sentence, written, forced=self.in_words))

    def fail(self, error: str, failure: Failure) -> None:
        self.error, self.failure = error, failure

    def result(self) -> Translation:
        if not self.candidates:
            reply = self.replies[-1] if self.replies else ""
            return Translation(
                self.sentence.text, error=self.error, failure=self.failure, reply=reply
            )
        outcome = vote(self.candidates, self.excused(), HOPELESS if self.thrifty else SURE)
        winner = outcome.winner
        for doubt in winner.doubts:
            if isinstance(doubt, OutsideVocabulary):
                return Translation(
                    self.sentence.text,
                    error=str(doubt),
                    failure="outside vocabulary",
                    reply=winner.reply,
                )
        doubts = [*outcome.doubts, *vagueness(self.sentence, winner.formula, winner.entries)]
        if not (isinstance(self.prompter.method, CodeMethod) or self.offer):
            doubts += find_doubts(self.sentence, winner.formula, Context())
        return Translation(
            self.sentence.text,
            winner.formula,
            winner.code,
            worded(doubts),
            readings=outcome.rivals,
            reply=winner.reply,
            doubts=tuple(doubts),
            entries=tuple(dict.fromkeys(e for c in (winner, *self.candidates) for e in c.entries)),
            required=winner.required,
        )


def _last_condition(rule: Formula) -> str | None:
    conditions = conditionals(rule)[0].conditions
    return conditions[-1].name if conditions and isinstance(conditions[-1], Atom) else None
