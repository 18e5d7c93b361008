"""A Batch output or error file, taken into the cache."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from code4logic.errors import CallError, InputError
from code4logic.models.base import Reply
from code4logic.models.batch_files.notes import CallId, RoundNotes
from code4logic.models.cache import packed, refusal, unpacked
from code4logic.models.cache_store import Store, replies_file
from code4logic.models.endpoint import dialect
from code4logic.models.endpoint.failure import CallFailure, classified, complaint, dig, parsed

Flaw: TypeAlias = Literal["unreadable", "foreign", "repeated", "failed", "refused"]

MAX_TRIES = 3

_REASONER = {"max_tokens", "temperature", "stop"}
"""OpenAI's models that refuse the first refuse the others too, and each refusal costs a round."""
_OWN_FAULTS = ("empty", "passing", "refused")
_HOPELESS = ("key", "quota", "no model", "no route", "refused")


@dataclass(slots=True)
class Intake:
    new: dict[bytes, str] = field(default_factory=dict)
    """The replies that the cache did not have, each with its place."""
    known: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    flaws: dict[Flaw, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The lines that gave no reply, each with its place and any reason."""
    failed: dict[bytes, str] = field(default_factory=dict)
    hopeless: bool = False
    """Every call failed, in a way that another round would not mend."""


def take_in(paths: Sequence[Path]) -> Intake:
    """The first reply to a call stays, since later calls may have been built on it."""
    with closing(Store(replies_file())) as store, closing(RoundNotes()) as notes:
        taker = _Taker(store, notes)
        for path in paths:
            taker.read(path)
        intake = taker.finish()
    if not store.saved:
        raise InputError(f"the replies could not be saved in {replies_file()}: keep their file")
    return intake


class _Taker:
    def __init__(self, store: Store, notes: RoundNotes) -> None:
        self._store, self._notes, self._intake = store, notes, Intake()
        self._answered: set[bytes] = set()
        self._mendable = False

    def read(self, path: Path) -> None:
        lines = results = 0
        try:
            with path.open("rb") as file:
                for number, text in enumerate(file, 1):
                    if text.strip():
                        lines += 1
                        results += self._line(text, f"{path}, line {number}")
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        if lines and not results:
            raise InputError(
                f"{path} is no Batch output file: that is JSON Lines in UTF-8, "
                "and each line has a `custom_id` and a `response` or an `error`"
            )

    def finish(self) -> Intake:
        intake = self._intake
        intake.failed = {k: why for k, why in intake.failed.items() if not self._store.get(k)}
        intake.flaws["failed"] = list(intake.failed.values())
        intake.hopeless = bool(intake.failed) and not (self._answered or self._mendable)
        return intake

    def _line(self, text: bytes, place: str) -> bool:
        """Whether the line has the form of a result."""
        line, flaws = parsed(text), self._intake.flaws
        if not (dig(line, "response") or dig(line, "error")):
            cut = line is None and not text.endswith(b"\n")
            flaws["unreadable"].append(f"{place}: it is cut off" if cut else place)
            return False
        if not (call := CallId.read(line.get("custom_id"))):
            flaws["foreign"].append(place)
            return True
        try:
            self._keep(call.key, self._reply(line, call), place)
        except CallError as error:
            self._give_up(call.key, str(error), place)
        except CallFailure as failure:
            self._intake.failed[call.key] = f"{place}: {failure}"
            quirks = dialect.blamed(failure, ())
            self._learn(call, quirks | _REASONER if "max_tokens" in quirks else quirks)
            self._mendable |= bool(quirks) or failure.kind not in _HOPELESS
            its_own = line.get("response") and not quirks and failure.kind in _OWN_FAULTS
            if its_own and self._notes.failures(call.key, text) >= MAX_TRIES:
                self._give_up(call.key, f"the call failed {MAX_TRIES} times: {failure}", place)
        return True

    def _give_up(self, key: bytes, reason: str, place: str) -> None:
        if not self._store.get(key):
            self._store.put(key, refusal(reason))
        self._mendable = True
        self._intake.flaws["refused"].append(f"{place}: {reason}")

    def _reply(self, line: dict[str, Any], call: CallId) -> Reply:
        """Raises CallError if this call can never work, and CallFailure if it is to be repeated."""
        status, body = dig(line, "response", "status_code"), dig(line, "response", "body")
        status = status if isinstance(status, int) else 200
        if line.get("error") or dig(body, "error") or status >= 300:
            message, details = complaint(line if line.get("error") else body)
            _, kind, about = classified(status, message, details)
            failure = CallFailure(kind, " ".join(message.split())[:300], about=about)
            if failure.kind in ("too long", "declined"):
                raise CallError(f"the service refused this prompt: {failure}")
            raise failure
        reply, reasoned = dialect.read_reply(body if isinstance(body, dict) else {}, False)
        if reasoned and not call.roomy and (reply.cut_short or not reply.text.strip()):
            self._learn(call, {dialect.THINKS})
            raise CallFailure("passing", "the model needs more tokens to think, and will get them")
        if not reply.text.strip() and not reply.cut_short:
            raise CallFailure("empty", "the reply is empty")
        return reply

    def _learn(self, call: CallId, quirks: set[str]) -> None:
        if quirks and (model := self._notes.asked_of(call.key)):
            self._notes.learn(model, quirks)

    def _keep(self, key: bytes, reply: Reply, place: str) -> None:
        intake = self._intake
        try:
            stored = unpacked(self._store.get(key))
        except CallError:
            stored = None
        if stored is None:
            self._store.put(key, packed(reply, final=True))
            intake.new[key] = place
            intake.prompt_tokens += reply.prompt_tokens
            intake.reply_tokens += reply.reply_tokens
        elif key in self._answered or stored[0].text != reply.text:
            intake.flaws["repeated"].append(place)
        else:
            intake.known += 1
        self._answered.add(key)
