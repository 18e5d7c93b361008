"""A model, a method and a vocabulary, put together once for any number of sentences."""

import threading
import unicodedata
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from code4logic.doubts.base import Doubt, worded
from code4logic.doubts.drawing import Typo, UnsureModel
from code4logic.english.sentence import Sentence, analyse
from code4logic.english.typos import respelt
from code4logic.errors import InputError
from code4logic.formats.vocabulary import read_vocabulary
from code4logic.logic.vocabulary import Vocabulary
from code4logic.models.adapters import DOCUMENT_PROMPT, AdapterRecord, read_record
from code4logic.models.fetch import hub_name, local_file
from code4logic.models.opening import abilities_for, open_model
from code4logic.program.writer import to_compact
from code4logic.settings import Settings
from code4logic.translate.attempt import Attempt, Prompter
from code4logic.translate.glossing.amounts import in_units
from code4logic.translate.glossing.fitting import beyond_glosses
from code4logic.translate.glossing.offer import offer_for
from code4logic.translate.methods import CodeMethod, FixedPrompt, Method
from code4logic.translate.query import ANSWER
from code4logic.translate.results import Context, Translation
from code4logic.translate.variant import Variant

MAX_SENTENCE = 2000
SHIPPED_ADAPTER = Path(__file__).with_name("adapter.gguf")
_SHIPPED = AdapterRecord(prompt=DOCUMENT_PROMPT, grammar="sentence names")
"""As its file has it, which is too slow to read at every start."""
_TRANSLATING = (
    *("model", "base_url", "method", "adapter", "shots", "samples", "seed", "examples"),
    *("cache", "jobs", "request_timeout", "encoding"),
)
_OPENING = threading.Lock()


def translator_for(settings: Settings, variant: Variant = Variant()) -> "Translator":
    """The same translator, and so the same loaded model, for settings that translate alike."""
    relevant = Settings(**{name: getattr(settings, name) for name in _TRANSLATING})
    with _OPENING:
        translator = _translator(relevant, variant)
    if settings.vocabulary:
        translator = copy(translator)
        translator.vocabulary = read_vocabulary(settings.vocabulary, settings.encoding)
    return translator


@lru_cache(maxsize=2)
def _translator(settings: Settings, variant: Variant) -> "Translator":
    return Translator(settings, variant)


class Translator(Prompter):
    """Safe to call from several threads. The model loads when it is first needed."""

    vocabulary: Vocabulary | None = None

    def __init__(self, settings: Settings, variant: Variant = Variant()) -> None:
        adapter, record, settings = _adapter(settings)
        model = open_model(settings, adapter=adapter, long_prompts=settings.method != "code")
        method: Method = (
            CodeMethod(settings, variant, model, record)
            if settings.method == "code"
            else FixedPrompt(settings, variant, model)
        )
        super().__init__(settings, variant, model, method)

    @property
    def jobs(self) -> int:
        return self.model.jobs

    @property
    def identity(self) -> str:
        return f"{self.model.identity}, method {self.settings.method}"

    @property
    def demonstrations(self) -> Sequence[str]:
        return [pair.text for pair in self.method.pairs()]

    def translate(self, text: str, context: Context = Context()) -> Translation:
        """A sentence that fails comes back with its error. Raises UnavailableError."""
        plain = " ".join(unicodedata.normalize("NFC", text).split())
        if not self.method.follows(context):
            if context.optional:
                return Translation(text, error="the model reads no lists", failure="bad input")
            context = replace(context, earlier=(), phrases=(), in_document=False)
        if problem := _problem(plain):
            return Translation(text, error=problem, failure="bad input")
        plain, typos = respelt(plain)
        sentence = analyse(plain)
        if not sentence.refers_back:
            context = replace(context, before=None)
        result = self._within(sentence, context, context.vocabulary or self.vocabulary)
        doubts = (*(Typo.about(*typo) for typo in typos.items()), *result.doubts)
        if self.vocabulary and not context.vocabulary and result.formula is not None:
            formula, unit_doubts = in_units(result.formula, sentence, self.vocabulary)
            readings = (in_units(other, sentence, self.vocabulary)[0] for other in result.readings)
            code = result.code if formula == result.formula else f"{ANSWER} {to_compact(formula)}"
            result = replace(result, formula=formula, code=code, readings=tuple(readings))
            doubts += tuple(unit_doubts)
        return replace(_reworded(result, doubts), text=text)

    def _within(
        self, sentence: Sentence, context: Context, vocabulary: Vocabulary | None
    ) -> Translation:
        """A vocabulary that is not fixed is tried where the model coins a name that it may have."""
        if not vocabulary or context.kind == "end":
            return Attempt(self, sentence, context).run()
        sources = (sentence, analyse(context.before or ""))
        offer = offer_for(vocabulary, sources, context.new_names or not vocabulary.fixed)
        if vocabulary.fixed or self.model.abilities.chat:
            return Attempt(self, sentence, context, offer).run()
        free = Attempt(self, sentence, context).run()
        if (formula := free.formula) is None:
            return free
        free = _reworded(free, tuple(beyond_glosses(free.doubts, formula, vocabulary)))
        if not offer.may_replace(formula):
            return free
        held = Attempt(self, sentence, context, offer).run()
        fits = held.formula is not None and all(
            isinstance(d, UnsureModel) or d in free.doubts for d in held.doubts
        )
        return replace(held if fits else free, usage=free.usage + held.usage)


def _reworded(result: Translation, doubts: tuple[Doubt, ...]) -> Translation:
    return replace(result, warnings=worded(doubts), doubts=doubts)


def _problem(sentence: str) -> str | None:
    if len(sentence) > MAX_SENTENCE:
        return f"the sentence has {len(sentence):,} characters, and the limit is {MAX_SENTENCE:,}"
    if not any(character.isalnum() for character in sentence):
        return "the sentence has no words" if sentence else "the sentence is empty"
    if any(unicodedata.category(character) == "Cs" for character in sentence):
        return "the sentence is not valid Unicode"
    return None


def _adapter(settings: Settings) -> tuple[Path | None, AdapterRecord | None, Settings]:
    """The adapter to use, how to run it, and the settings with the model that it needs."""
    model = settings.model
    fits = abilities_for(settings).adapters and settings.method == "code" and not settings.examples
    if settings.adapter == "none":
        return None, None, settings
    if settings.adapter is None:
        if fits and (not model or (not local_file(model) and hub_name(model) == _SHIPPED.base)):
            return SHIPPED_ADAPTER, _SHIPPED, settings
        return None, None, settings
    if not fits:
        raise InputError(
            "an adapter works only with the embedded model and the code method, "
            "and takes the place of examples"
        )
    record = read_record(Path(settings.adapter))
    if model and not local_file(model) and hub_name(model) != record.base:
        raise InputError(
            f"{settings.adapter} was trained on {record.base}, not on {hub_name(model)}"
        )
    return Path(settings.adapter), record, replace(settings, model=model or record.base)
