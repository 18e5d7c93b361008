"""By what a journal knows its shared premises and its vocabulary."""

import shutil
from pathlib import Path

import pytest

from code4logic.batch.runs import run_problems
from code4logic.errors import InputError
from code4logic.settings import Settings
from code4logic.theory.file.writing import dumps
from code4logic.theory.loading import load_document
from code4logic.theory.updating import settle
from tests.support.cli import run

STOPPED = Path(__file__).parent / "data" / "release01"
"""Runs that release 0.1 stopped after one row. It read `Applaud(x)` back as "is an applaud".

`edited.fol` is `farm.fol` with that formula changed by hand, so its `reads:` line is stale.
"""
FORMULAS = Settings(formulas=True)
OTHER = "differs in shared premises"


@pytest.fixture(autouse=True)
def stopped(tmp_path, monkeypatch):
    shutil.copytree(STOPPED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def resume(name, settings=FORMULAS, **options):
    base = load_document(Path(name), settings)
    summary = run_problems(base, "cases.jsonl", f"{name}.jsonl", settings, **options)
    assert summary.done == 2
    return summary.resumed, summary.unchecked


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")


def upgrade(name):
    Path(name).write_text(dumps(settle(load_document(Path(name), FORMULAS), FORMULAS)), "utf-8")


def test_a_theory_file_is_known_exactly_and_from_then_on_by_its_meaning():
    assert resume("farm.fol") == (1, None)
    upgrade("farm.fol")
    edit("farm.fol", "reads:   Every", "reads:   Each")
    assert resume("farm.fol") == (2, None)
    edit("farm.fol", "x is a mule", "x is a hinny")
    with pytest.raises(InputError, match=OTHER):
        resume("farm.fol")


@pytest.mark.parametrize(
    ("old", "new"),
    [("but Boris", "except Boris"), ("assume:", "disjoint: Mule, Cow\nassume:")],
)
def test_any_change_to_what_the_file_stored_is_refused(old, new):
    edit("farm.fol", old, new)
    with pytest.raises(InputError, match=OTHER):
        resume("farm.fol")


@pytest.mark.parametrize("name", ["farm.txt", "edited.fol"])
def test_with_no_stored_read_back_the_run_goes_on_unless_forced(name):
    assert resume(name) == (1, "shared premises")
    assert resume(name, force=True) == (0, None)
    assert resume(name) == (2, None)


def test_an_upgraded_theory_file_goes_on_with_a_note():
    upgrade("farm.fol")
    asked = ("--formulas", "--input", "cases.jsonl", "--output", "farm.fol.jsonl")
    outcome = run("prove", "farm.fol", *asked)
    assert outcome.code == 0
    assert "1 input row came from an earlier run" in outcome.err
    assert "could not be checked in full: if they have changed, --force starts" in outcome.err


@pytest.mark.parametrize("name", ["farm.txt", "edited.fol"])
@pytest.mark.parametrize(("old", "new"), [("→ Stubborn", "→ Slow"), ("Mule(mo)", "Mule(ma)")])
def test_a_premise_that_a_stored_row_cites_must_still_be_there(name, old, new):
    edit(name, old, new)
    with pytest.raises(InputError, match=OTHER):
        resume(name)


def test_a_vocabulary_counts_by_its_contents():
    for name in ("a.txt", "b.txt"):
        Path(name).write_text("Mule(x): x is a mule\n")
    a, b = (Settings(formulas=True, vocabulary=name) for name in ("a.txt", "b.txt"))
    with pytest.raises(InputError, match="--vocabulary"):
        resume("farm.fol", a)
    assert resume("farm.fol", a, force=True) == (0, None)
    assert resume("farm.fol", b) == (2, None)
    edit("b.txt", "a mule", "a hinny")
    with pytest.raises(InputError, match="--vocabulary"):
        resume("farm.fol", b)
