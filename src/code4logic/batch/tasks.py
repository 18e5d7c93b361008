"""What a run does with each item. A task can be pickled, and loads its model when started."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from code4logic.batch.outcomes import Item, Outcome, ResultRow
from code4logic.errors import InputError
from code4logic.files import file_checksum
from code4logic.settings import NO_BEARING, Settings, cores
from code4logic.translate.results import Translation, Usage
from code4logic.translate.translator import translator_for

if TYPE_CHECKING:
    from code4logic.decide.proof import Proof
    from code4logic.decide.proving import Prover
    from code4logic.theory.document import Document

Done: TypeAlias = Iterable[tuple[Item, Outcome]]

_HOW_NOT_WHAT = (*NO_BEARING, "base_url")
"""These may differ on resuming. The address is judged as a part of the model's identity."""
_PREMISES = "shared premises"


def with_carried(result: ResultRow, carried: Mapping[str, Any]) -> ResultRow:
    """The input's columns, then the result. A column that has a result's name is renamed.

    >>> with_carried({"formula": "P"}, {"id": 7, "Formula": "Q"})
    {'id': 7, 'input_Formula': 'Q', 'formula': 'P'}
    """
    row: ResultRow = {}
    for column, value in carried.items():
        name = column
        if name.casefold() in result:
            while name in carried or name in row:
                name = f"input_{name}"
        row[name] = value
    return row | result


class Upgraded(NamedTuple):
    choices: dict[str, object]
    unchecked: str | None = None
    """A choice that is taken to be the same, though the journal cannot prove it."""


class Task(ABC):
    settings: Settings

    @property
    def uses_model(self) -> bool:
        return not self.settings.formulas

    def start(self) -> None:
        """Call this before several threads call `do`."""
        if self.uses_model:
            translator_for(self.settings)

    def jobs(self) -> int:
        if self.settings.jobs:
            return self.settings.jobs
        return translator_for(self.settings).jobs if self.uses_model else cores()

    def identity(self) -> str:
        """The model as served. Asking may load it."""
        return translator_for(self.settings).identity if self.uses_model else ""

    def choices(self) -> dict[str, object]:
        """All that decides a result, but for the item and `identity`, by the name users know."""
        chosen = asdict(self.settings)
        for name in ("adapter", "vocabulary"):
            if chosen[name] is not None:
                chosen[name] = _contents(chosen[name])
        chosen["examples"] = [_contents(path) for path in self.settings.examples]
        return {
            f"--{name.replace('_', '-')}": value
            for name, value in chosen.items()
            if name not in _HOW_NOT_WHAT
        }

    def upgraded(self, recorded: Mapping[str, object], done: Done) -> Upgraded:
        """The choices in a journal of any release, as `choices` gives them."""
        return Upgraded({"--vocabulary": None, "--assume": False, **recorded})

    @abstractmethod
    def do(self, item: Item) -> Outcome:
        """Raises only if no other item can succeed either."""

    @abstractmethod
    def failure(self, row: ResultRow) -> str:
        """The kind of a row's error."""


def _contents(name: str | Path) -> str:
    return file_checksum(Path(name)) if Path(name).is_file() else str(name)


class Translating(Task):
    def __init__(self, settings: Settings, prompts: bool = False) -> None:
        self.settings = settings
        self._prompts = prompts

    def choices(self) -> dict[str, object]:
        return {"command": "translate", "--show-prompt": self._prompts} | super().choices()

    def do(self, item: Item) -> Outcome:
        if item.error:
            result = Translation(item.given, error=item.error, failure="bad input")
        else:
            result = translator_for(self.settings).translate(item.given)
        row = result.to_row() | ({"prompt": result.prompt} if self._prompts else {})
        passing = result.failure == "call failed"
        return Outcome(item.place, [with_carried(row, item.carried)], passing, result.usage)

    def failure(self, row: ResultRow) -> str:
        return str(row["failure"])


class Proving(Task):
    def __init__(self, settings: Settings, base: "Document | None") -> None:
        self.settings = settings
        self._base = base

    @cached_property
    def _prover(self) -> "Prover":
        from code4logic.decide.proving import Prover
        from code4logic.theory.document import Document
        from code4logic.theory.symbols import with_vocabulary

        return Prover(self._base or with_vocabulary(Document(), self.settings), self.settings)

    def start(self) -> None:
        super().start()
        _ = self._prover.theory

    def choices(self) -> dict[str, object]:
        return {"command": "prove", _PREMISES: self._meaning} | super().choices()

    def upgraded(self, recorded: Mapping[str, object], done: Done) -> Upgraded:
        from code4logic.batch import old_premises, premises

        choices = super().upgraded(recorded, done).choices
        checksum = choices.get(_PREMISES)
        if not (self._base and checksum) or str(checksum).startswith(premises.PREFIX):
            return Upgraded(choices)
        found = old_premises.compared(self._base, str(checksum))
        rows = ((item.given, row) for item, outcome in done for row in outcome.rows)
        if found == "same":
            return Upgraded(choices | {_PREMISES: self._meaning})
        if found == "unknown" and old_premises.has_cited(self._base, self.settings, rows):
            return Upgraded(choices | {_PREMISES: self._meaning}, unchecked=_PREMISES)
        return Upgraded(choices)

    @cached_property
    def _meaning(self) -> str | None:
        from code4logic.batch.premises import checksum

        return checksum(self._base) if self._base else None

    def do(self, item: Item) -> Outcome:
        from code4logic.decide.proof import Proof

        if item.error:
            proofs = [Proof("", "unknown", error=item.error)]
        else:
            proofs = self._proofs(item.given)
        rows = [with_carried(proof.to_row(), item.carried) for proof in proofs]
        usage = sum((proof.usage for proof in proofs), Usage())
        return Outcome(item.place, rows, any(proof.passing for proof in proofs), usage)

    def _proofs(self, row: Mapping[str, Any]) -> "list[Proof]":
        from code4logic.batch.problems import premises_and_claims, proved_together
        from code4logic.decide.proof import Proof
        from code4logic.theory.drafting import wants_whole

        problem = None if self._base else premises_and_claims(row)
        if not (problem and wants_whole(self.settings)):
            return self._prover.answer(row)
        try:
            return proved_together(*problem, self.settings)[1]
        except InputError as error:
            return [Proof(claim, "unknown", error=str(error)) for claim in problem[1]]

    def failure(self, row: ResultRow) -> str:
        return "not answered"
