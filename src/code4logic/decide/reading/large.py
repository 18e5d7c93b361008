"""A large model reads a case and its questions in one call."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.resources import files

from pydantic import BaseModel, ValidationError

from code4logic.decide.policy.rules import Policy
from code4logic.decide.reading.results import GivenCase, ReadClaim, ReadFact
from code4logic.english.readback.glosses import default_entry
from code4logic.errors import CallError, InputError
from code4logic.formats.vocabulary import entry_line
from code4logic.logic import formula as f
from code4logic.logic.syntax.parser import parse, parse_term
from code4logic.logic.terms.operations import may_be_operation
from code4logic.logic.walk import free_variables, symbol_of, walk
from code4logic.models.base import Model, Request
from code4logic.theory.preparing import Prepared
from code4logic.translate.results import Usage

MAX_RULES_SHOWN = 24_000
"""Characters. Of a longer policy, the model sees the vocabulary alone."""


class _Claim(BaseModel):
    claim: str
    suppose: list[str] = []


class _ReadingReply(BaseModel):
    facts: list[tuple[str, str]] = []
    texts: list[list[_Claim]]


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
                return node
        warning = f"the model read {text[:200]!r}, which is no formula of this theory"
        self.warnings += [warning] * (warning not in self.warnings)
        return None

    @cached_property
    def _reply(self) -> _ReadingReply:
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
        reply = reader.model.complete(request)
        spent = (0, 0) if reply.cached else (reply.prompt_tokens, reply.reply_tokens)
        self.usage += Usage(1, int(reply.cached), *spent)
        try:
            read = _ReadingReply.model_validate_json(
                reply.text[reply.text.find("{") : reply.text.rfind("}") + 1]
            )
        except ValidationError:
            why = "was cut short" if reply.cut_short else "is not in the form that was asked for"
            raise CallError(f"the model's reading {why}", passing=False) from None
        if len(read.texts) != len(self._texts):
            raise CallError("the model's reading leaves out a text, or adds one", passing=False)
        return read


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
