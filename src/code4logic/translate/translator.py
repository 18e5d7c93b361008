"""Asks a model for a sentence's formula, checks it, and asks again where it is in doubt."""

import threading
import unicodedata
import zlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from code4logic.doubts import Doubt, Remark, Typo, worded
from code4logic.english.sentence import Sentence, analyse
from code4logic.english.typos import respelt
from code4logic.errors import CallError, InputError, ProgramError
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import formula_warnings
from code4logic.models.base import Request
from code4logic.models.fetch import DEFAULT_MODEL, hub_name, local_file
from code4logic.models.opening import open_model
from code4logic.program.interpreter import NoStatementError
from code4logic.program.writer import to_compact
from code4logic.settings import Settings
from code4logic.stopping import check_stop
from code4logic.translate.checks import find_doubts, vagueness
from code4logic.translate.grammar import Part
from code4logic.translate.mending import mended
from code4logic.translate.methods import CodeMethod, FixedPrompt, Method
from code4logic.translate.query import ANSWER
from code4logic.translate.redrawing import parts_to_bar, predicates_to_offer
from code4logic.translate.results import Context, Failure, Translation, Usage
from code4logic.translate.variant import Variant
from code4logic.translate.voting import HOPELESS, Candidate, vote

MAX_SENTENCE = 2000
SHIPPED_ADAPTER = Path(__file__).with_name("adapter.gguf")
SAMPLING_TEMPERATURE = 0.9

_ECHOES = 16
"""After this many sentences in a row whose samples only repeated the first reply, an endpoint is
taken to ignore temperature, and is asked again for one sentence in `_PROBE` only."""
_PROBE = 64
_TRANSLATING = (
    *("model", "base_url", "method", "adapter", "shots", "samples", "seed", "examples"),
    *("cache", "jobs", "request_timeout", "encoding"),
)
_OPENING = threading.Lock()


def translator_for(settings: Settings, variant: Variant = Variant()) -> "Translator":
    """The same translator, and so the same loaded model, for settings that translate alike."""
    relevant = Settings(**{name: getattr(settings, name) for name in _TRANSLATING})
    with _OPENING:
        return _translator(relevant, variant)


@lru_cache(maxsize=2)
def _translator(settings: Settings, variant: Variant) -> "Translator":
    return Translator(settings, variant)


class Translator:
    """Safe to call from several threads. The model loads when it is first needed."""

    def __init__(self, settings: Settings, variant: Variant = Variant()) -> None:
        adapter, settings = _adapter(settings)
        self.settings, self.variant = settings, variant
        self.model = open_model(settings, adapter=adapter, long_prompts=settings.method != "code")
        self.method: Method = (
            CodeMethod(settings, variant, self.model, tuned=adapter is not None)
            if settings.method == "code"
            else FixedPrompt(settings, variant, self.model)
        )
        self.echoes = 0
        self._prompting = threading.Lock()

    @property
    def jobs(self) -> int:
        return self.model.jobs

    @property
    def identity(self) -> str:
        return f"{self.model.identity}, method {self.settings.method}"

    @property
    def demonstrations(self) -> Sequence[str]:
        return [pair.text for pair in self.method.pairs()]

    def request(self, sentence: str, context: Context, barred: Collection[Part] = ()) -> Request:
        with self._prompting:
            return self.method.request(sentence, context, barred)

    def translate(self, text: str, context: Context = Context()) -> Translation:
        """A sentence that fails comes back with its error. Raises UnavailableError."""
        plain = " ".join(unicodedata.normalize("NFC", text).split())
        if problem := _problem(plain):
            return Translation(text, error=problem, failure="bad input")
        plain, typos = respelt(plain)
        sentence = analyse(plain)
        if not sentence.refers_back:
            context = replace(context, before=None)
        request = self.request(plain, context)
        attempt = _Attempt(self, sentence, context)
        try:
            attempt.run(request)
        except CallError as error:
            attempt.fail(str(error), "call failed" if error.passing else "bad reply")
        result = attempt.result()
        doubts = (*(Typo.about(*typo) for typo in typos.items()), *result.doubts)
        return replace(
            result,
            text=text,
            warnings=worded(doubts),
            doubts=doubts,
            prompt=request.prompt,
            usage=attempt.usage,
        )


class _Attempt:
    """The calls made for one sentence."""

    def __init__(self, translator: Translator, sentence: Sentence, context: Context) -> None:
        self.translator, self.sentence, self.context = translator, sentence, context
        method, checks = translator.method, translator.variant.checks
        self.checked = checks and isinstance(method, CodeMethod)
        self.mending = checks and isinstance(method, CodeMethod) and method.in_convention
        self.candidates: list[Candidate] = []
        self.replies: list[str] = []
        self.error = ""
        self.failure: Failure = "bad reply"
        self.usage = Usage()

    def run(self, request: Request) -> None:
        method = self.translator.method
        self.ask(request)
        if not isinstance(method, CodeMethod) or self.failure == "no statement":
            return
        if not self.candidates and not method.tuned:
            self.ask(method.retry(request, self.replies[0], self.error))
            if not self.candidates:
                return
        if not self.translator.variant.voting:
            return
        if self.mending and self.candidates:
            request = self.redraw(self.candidates[0]) or request
        if not self.settled():
            self.sample(replace(request, temperature=SAMPLING_TEMPERATURE))

    def redraw(self, first: Candidate) -> Request | None:
        """Asks again without a part that the reply added, which samples would only repeat."""
        if not (barred := parts_to_bar(self.sentence, first.formula, first.doubts)):
            return None
        names = predicates_to_offer(self.sentence) if "comparison" in barred else []
        context = replace(self.context, symbols=(*dict.fromkeys((*self.context.symbols, *names)),))
        request = self.translator.request(self.sentence.text, context, barred)
        self.ask(request)
        return request

    def settled(self) -> bool:
        return any(not c.doubts and not c.unsure for c in self.candidates[:1])

    def sample(self, request: Request) -> None:
        translator = self.translator
        paid = bool(translator.settings.base_url)
        if (
            paid
            and translator.echoes >= _ECHOES
            and zlib.crc32(self.sentence.text.encode()) % _PROBE
        ):
            return
        for number in range(1, translator.settings.samples + 1):
            self.ask(replace(request, sample=number))
            faultless = [c.formula for c in self.candidates if not c.doubts]
            if number >= 2 and (len(set(faultless)) < len(faultless) or self.echoed()):
                break
            chances = [c.confidence for c in self.candidates if c.confidence is not None]
            if len(chances) >= 2 and max(chances) < HOPELESS:
                break
        translator.echoes = translator.echoes + 1 if self.echoed() else 0

    def echoed(self) -> bool:
        return len(set(self.replies)) == 1

    def ask(self, request: Request) -> None:
        check_stop()
        reply = self.translator.model.complete(request)
        paid = Usage(1, 0, reply.prompt_tokens, reply.reply_tokens)
        self.usage += Usage(1, 1) if reply.cached else paid
        self.replies.append(reply.text)
        try:
            if reply.cut_short:
                raise ProgramError("the reply reached its limit of tokens before it ended")
            formula, code, warnings = self.translator.method.read(reply.text)
        except ProgramError as error:
            stated = not isinstance(error, NoStatementError)
            self.fail(str(error), "bad reply" if stated else "no statement")
            return
        repaired, repairs = (
            mended(self.sentence, formula, self.context) if self.mending else (formula, [])
        )
        if repaired != formula:
            formula, code = repaired, f"{ANSWER} {to_compact(repaired)}"
        remarks = [*warnings, *formula_warnings(formula), *Sorts([formula]).clashes.values()]
        found: list[Doubt] = list(map(Remark.about, remarks))
        found += find_doubts(self.sentence, formula, self.context) if self.checked else []
        confidence = reply.confidence if self.checked else None
        self.candidates.append(
            Candidate(
                formula, code, reply.text, tuple(dict.fromkeys(found)), confidence, tuple(repairs)
            )
        )

    def fail(self, error: str, failure: Failure) -> None:
        self.error, self.failure = error, failure

    def result(self) -> Translation:
        if not self.candidates:
            reply = self.replies[-1] if self.replies else ""
            return Translation(
                self.sentence.text, error=self.error, failure=self.failure, reply=reply
            )
        outcome = vote(self.candidates)
        winner = outcome.winner
        doubts = [*outcome.doubts, *vagueness(self.sentence, winner.formula)]
        if not isinstance(self.translator.method, CodeMethod):
            doubts += find_doubts(self.sentence, winner.formula, Context())
        return Translation(
            self.sentence.text,
            winner.formula,
            winner.code,
            worded(doubts),
            readings=outcome.rivals,
            reply=winner.reply,
            doubts=tuple(doubts),
        )


def _problem(sentence: str) -> str | None:
    if len(sentence) > MAX_SENTENCE:
        return f"the sentence has {len(sentence):,} characters, and the limit is {MAX_SENTENCE:,}"
    if not any(character.isalnum() for character in sentence):
        return "the sentence has no words" if sentence else "the sentence is empty"
    if any(unicodedata.category(character) == "Cs" for character in sentence):
        return "the sentence is not valid Unicode"
    return None


def _adapter(settings: Settings) -> tuple[Path | None, Settings]:
    """The adapter to use, and the settings with the model that it needs."""
    if settings.adapter == "none":
        return None, settings
    model = settings.model
    if settings.adapter is None:
        fits = settings.method == "code" and not (settings.base_url or settings.examples)
        if fits and (not model or (not local_file(model) and hub_name(model) == DEFAULT_MODEL)):
            return SHIPPED_ADAPTER, settings
        return None, settings
    if settings.method != "code" or settings.base_url or settings.examples:
        raise InputError(
            "an adapter works only with the embedded model and the code method, "
            "and takes the place of examples"
        )
    from code4logic.models.adapters import base_model

    base = base_model(Path(settings.adapter))
    if model and not local_file(model) and hub_name(model) != base:
        raise InputError(f"{settings.adapter} was trained on {base}, not on {hub_name(model)}")
    return Path(settings.adapter), replace(settings, model=model or base)
