"""All the entries of an evaluation, read and checked before any is answered."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from code4logic.errors import InputError
from code4logic.evaluate.runs.plan import Plan
from code4logic.evaluate.runs.tasks import Entry, read_items
from code4logic.files import file_checksum
from code4logic.formats.cases import DatasetCase
from code4logic.formats.datasets import DatasetProblem, GoldSentence


@dataclass(frozen=True, slots=True)
class Data:
    entries: Sequence[Entry]
    stories: Sequence[int]
    """For each entry, the number of its story."""

    def checksums(self) -> dict[str, object]:
        """Of the files that the data names, for a run's record."""
        named = dict.fromkeys(e.policy for e in self.entries if isinstance(e, DatasetCase))
        files = [f"sha256:{file_checksum(path)}" for path in named if isinstance(path, Path)]
        return {"policies": files} if files else {}


def read_data(plan: Plan) -> Data:
    entries: list[Entry] = []
    numbers: dict[tuple[Path, str], int] = {}
    stories = []
    for path in plan.data:
        read = read_items(plan.task, path, plan.settings.encoding)
        if not read:
            raise InputError(f"{path} has nothing to evaluate")
        entries += read
        stories += [numbers.setdefault((path, entry.group), len(numbers)) for entry in read]
    problems = [entry for entry in entries if isinstance(entry, DatasetProblem)]
    if problems and len(problems) < len(entries):
        raise InputError("some files have sentences and some have problems: evaluate them apart")
    if plan.direct and isinstance(entries[0], GoldSentence):
        raise InputError("--method direct gives verdicts, and this data asks for formulas")
    if plan.settings.assume and not problems:
        raise InputError("--assume is for proofs, and this data asks for none")
    formal = all(problem.premise_formulas and problem.claim_formula for problem in problems)
    if plan.gold and not formal and plan.task != "custom":
        raise InputError(f"--gold needs formulas for premises and claims, and {path} lacks them")
    if not plan.gold and not all(problem.english for problem in problems):
        raise InputError("this data has formulas and no English: add --gold")
    return Data(entries, stories)
