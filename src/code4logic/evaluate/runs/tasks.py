"""The tasks: what each is called, which logic it needs, and where its files are."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from code4logic.errors import InputError
from code4logic.formats.cases import DatasetCase, read_labelled_cases
from code4logic.formats.datasets import (
    DatasetProblem,
    GoldSentence,
    holds_problems,
    read_problems,
    read_sentences,
)
from code4logic.settings import Logic, Verdict

Entry: TypeAlias = GoldSentence | DatasetProblem | DatasetCase

_THREE: tuple[Verdict, ...] = ("entailed", "contradicted", "neutral")


@dataclass(frozen=True, slots=True)
class Benchmark:
    title: str
    test: tuple[str, ...] = ()
    """Patterns for the ends of its test files' paths. The first that matches anything is used."""
    train: tuple[str, ...] = ()
    logic: Logic | None = None
    """None where sentences are only translated, or where the user chooses."""
    labels: tuple[Verdict, ...] = _THREE


_FOLIO = ("folio_v2_validation.jsonl", "folio-validation.jsonl")

TASKS = {
    "folio": Benchmark("FOLIO", _FOLIO, ("folio_v2_train.jsonl",)),
    "malls": Benchmark("MALLS", ("MALLS-v0.1-test.json",), ("MALLS-v0.1-train.json",)),
    "folio-reasoning": Benchmark("FOLIO", _FOLIO, logic="classical"),
    "logicnli": Benchmark(
        "LogicNLI", ("test_language.json",), logic="forward", labels=(*_THREE, "inconsistent")
    ),
    "ruletaker": Benchmark(
        "RuleTaker",
        ("depth-[35]/test.jsonl|NatLang/test.jsonl",),
        logic="closed-world",
        labels=_THREE[:2],
    ),
    "vitaminc": Benchmark(
        "VitaminC",
        ("vitaminc/test.jsonl", "*real/test.jsonl|*synthetic/test.jsonl"),
        logic="classical",
    ),
    "sharc": Benchmark("ShARC", ("sharc/dev.jsonl", "dev.jsonl")),
    "policies": Benchmark("Policies", ("cases.jsonl",)),
    "custom": Benchmark("Labelled file"),
}


def task_named(name: str) -> Benchmark:
    if name not in TASKS:
        raise InputError(f"there is no task {name}: choose one of {', '.join(TASKS)}")
    return TASKS[name]


def find_files(folder: Path, patterns: Sequence[str]) -> list[Path]:
    """The files at any depth that match. A pattern may have alternatives, joined by `|`."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    roots = [
        folder,
        *(child for child in folder.iterdir() if child.is_symlink() and child.is_dir()),
    ]
    files = sorted(path for root in roots for path in root.rglob("*.json*"))
    for pattern in patterns:
        ends = pattern.split("|")
        if found := [path for path in files if any(map(path.absolute().match, ends))]:
            return found
    raise InputError(f"{folder} has no {' or '.join(patterns).replace('|', ' or ')}")


def data_files(name: str, paths: Sequence[str | Path]) -> list[Path]:
    """The paths, with each folder replaced by the task's test files in it."""
    patterns = task_named(name).test
    files: list[Path] = []
    for path in map(Path, paths):
        if not path.is_dir():
            files.append(path)
        elif patterns:
            files += find_files(path, patterns)
        else:
            raise InputError(f"{path} is a folder: name a file of pairs or problems")
        if not files[-1].is_file():
            raise InputError(f"cannot read {path}: there is no such file")
    if not files:
        raise InputError("no data was given")
    return files


def read_items(name: str, path: Path, encoding: str) -> Sequence[Entry]:
    if name in ("sharc", "policies"):
        return read_labelled_cases(path, encoding, named=name == "policies")
    if task_named(name).logic or (name == "custom" and holds_problems(path, encoding)):
        return read_problems(name, path, encoding)
    return read_sentences(name, path, encoding)
