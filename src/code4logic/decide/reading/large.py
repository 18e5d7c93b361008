"""A large model reads a case and its questions in one call."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from importlib.resources import files

from pydantic import BaseModel, field_validator

from code4logic.decide.policy.rules import Policy
from code4logic.decide.reading.results import GivenCase, ReadClaim, ReadFact
from code4logic.english.readback.glosses import default_entry
from code4logic.errors import CallError, InputError
from code4logic.formats.vocabulary import entry_line
from code4logic.logic import formula as f
from code4logic.logic.syntax.parser import parse, parse_term
from code4logic.logic.terms.operations import may_be_operation
from code4logic.logic.walk import Symbol, free_variables, rename, symbol_of, walk
from code4logic.models.base import Model, Request
from code4logic.theory.preparing import Prepared
from code4logic.translate.results import Usage

MAX_RULES_SHOWN = 24_000
"""Characters. Of a longer policy, the model sees the vocabulary alone."""

_AGAIN = "\n\nAn earlier reply {0}. Reply with the JSON object alone, with one list for each text."
_X = Symbol("constant", "x")
"""Copied from the vocabulary, where it stands for the case at hand."""
_OBJECT = re.compile(r'\{\s*"(?:facts|texts)"')


class _Claim(BaseModel):
    claim: str
    suppose: list[str] = []


class _ReadingReply(BaseModel):
    facts: list[tuple[str, str]] = []
    texts: list[list[_Claim]]

    @field_validator("texts", mode="before")
    @classmethod
    def _listed(cls, texts: object) -> object:
        """Models leave out the list around a text's only claim."""
        return [[t] if isinstance(t, dict) else t for t in texts] if type(texts) is list else texts


def _last_reading(text: str) -> _ReadingReply | None:
    """Prose, thoughts and a first attempt may stand around it."""
    for start in reversed(list(_OBJECT.finditer(text))):
        with suppress(ValueError, RecursionError):
            return _ReadingReply.model_validate(
                json.JSONDecoder().raw_decode(text, start.start())[0]
            )
    return None


class LargeReader:
    def __init__(self, model: Model, prepared: Prepared, policy: Policy, seed: int) -> None:
        self.model, self.prepared, self.policy, self.seed = model, prepared, policy, seed
        self.vocabulary = prepared.document.vocabulary
        self.own_names = {symbol.name for symbol in prepared.symbols}

    @cached_property
    def preamble(self) -> str:
        """The same for every case, so that an endpoint can keep it."""
        prepared, vocabulary = self.prepared, self.prepared.document.vocabulary
        lines = ["vocabulary", *[f"domain: {vocabulary.domain}"] * bool(vocabulary.domain)]
        for symbol in prepared.symbols:
            if symbol.name not in vocabulary.values:
                entry = vocabulary.by_symbol.get(symbol) or default_entry(symbol)
                unit = None if entry.unit else prepared.unit_of(symbol)
                lines.append(entry_line(entry) + (f" [{unit}]" if unit else ""))
        lines += ["", f"outcomes: {', '.join(s.name for s in self.policy.outcomes)}", ""]
        rules = [
            f"{s.formula}  # {json.dumps(s.text, ensure_ascii=False)}"
            for s in prepared.sources.values()
        ]
        if sum(map(len, rules)) <= MAX_RULES_SHOWN:
            lines += ["rules", *rules, ""]
        return "\n".join(lines)

    def reading(self, case: GivenCase, texts: Sequence[str], replying: bool) -> "LargeReading":
        return LargeReading(self, case, texts, replying)


class LargeReading:
    def __init__(
        self, reader: LargeReader, case: GivenCase, texts: Sequence[str], replying: bool
    ) -> None:
        self._reader, self._texts = reader, list(texts)
        self._kind = "sentences of a reply" if replying else "questions"
        self._case = "\n".join([*case.english, *(" ".join(pair) for pair in case.replies)])
        self._names = [name.name for name in case.names if name.name not in reader.own_names]
        self.usage = Usage()
        self.warnings: list[str] = []
        self._failure: str | None = None

    def claims(self, text: str) -> list[ReadClaim]:
        found = []
        for one in self._reply.texts[self._texts.index(text)]:
            node, *supposed = (self._parsed(said) for said in (one.claim, *one.suppose))
            formulas = tuple(x for x in supposed if isinstance(x, f.Formula))
            if node is not None and len(formulas) == len(supposed):
                found.append(ReadClaim(node, formulas))
        return found

    def facts(self, wanted: Sequence[f.Node], text: str) -> list[ReadFact]:
        return self._facts if self._case or "_reply" in vars(self) else []

    @cached_property
    def _facts(self) -> list[ReadFact]:
        return list(self._quoted())

    def _quoted(self) -> Iterator[ReadFact]:
        said = _plain(" ".join([self._case, *self._texts]))
        for text, words in self._reply.facts:
            if isinstance(formula := self._parsed(text), f.Formula):
                yield ReadFact(formula, words if _plain(words) in said else "")

    def _parsed(self, text: str) -> f.Node | None:
        known = self._reader.prepared.symbols
        for read in (parse, parse_term):
            try:
                node = read(text)
            except InputError:
                continue
            parts = (p for p in walk(node) if not isinstance(p, f.Constant))
            symbols = [symbol_of(part) for part in parts if not may_be_operation(part)]
            if all(s in known for s in symbols if s) and not free_variables(node):
                copied = _X not in known and _X.name not in self._names
                return rename(node, {_X: "me"}) if copied else node
        warning = f"the model read {text[:200]!r}, which is no formula of this theory"
        self.warnings += [warning] * (warning not in self.warnings)
        return None

    @cached_property
    def _reply(self) -> _ReadingReply:
        """A reply that is no reading is stored too, so a second call asks in other words."""
        reader = self._reader
        given: dict[str, object] = {"case": self._case, "texts": self._texts}
        given |= {"the texts are": self._kind}
        given |= {"names to use": self._names} if self._names else {}
        request = Request(
            prompt=f"{reader.preamble}\ninput\n{json.dumps(given, ensure_ascii=False)}",
            system=files(__package__).joinpath("large.txt").read_text("utf-8"),
            max_tokens=1500 + 200 * len(self._texts),
            seed=reader.seed,
        )
        if self._failure is None:
            read = self._read(request)
            if isinstance(read, str):
                prompt, tokens = request.prompt + _AGAIN.format(read), 2 * request.max_tokens
                read = self._read(replace(request, prompt=prompt, max_tokens=tokens))
            if not isinstance(read, str):
                return read
            self._failure = read
        raise CallError(f"the model's reading {self._failure}", passing=False)

    def _read(self, request: Request) -> _ReadingReply | str:
        """The reading, or what is wrong with it."""
        reply = self._reader.model.complete(request)
        spent = (0, 0) if reply.cached else (reply.prompt_tokens, reply.reply_tokens)
        self.usage += Usage(1, int(reply.cached), *spent)
        if (read := _last_reading(reply.text)) is None:
            return "was cut short" if reply.cut_short else "is not in the form that was asked for"
        return read if len(read.texts) == len(self._texts) else "leaves out a text, or adds one"


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
