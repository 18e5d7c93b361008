"""What release 0.1 stored opens whole. It wrote every file in `stored`: never write them again."""

import json
import shutil
from pathlib import Path

import pytest

import code4logic
from tests.support.cli import run


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("stored"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    """Only the stored cache can answer."""
    monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


def assert_the_theory_is_whole():
    claims = ["MustUseLocker(bo)", "Guest(bo)", "∃x Welcome(x)", "weight(bag(bo)) < 1"]
    proofs = code4logic.prove(Path("club.fol"), claims)
    assert [p.verdict for p in proofs] == ["entailed", "contradicted", "entailed", "contradicted"]
    assert [premise.line for premise in proofs[0].premises] == [3, 4, 5, None]
    assert [(merge.symbol.name, merge.into) for merge in proofs[0].merges] == [
        ("Doctor", "Physician")
    ]
    assert any('"Most" is vague' in warning for warning in proofs[2].warnings)


def test_a_theory_file_opens_unchanged():
    before = Path("club.fol").read_bytes()
    assert_the_theory_is_whole()
    assert Path("club.fol").read_bytes() == before


def test_a_theory_file_keeps_its_users_work_when_translated_again(no_model):
    outcome = run("translate", "club.md", "--output", "club.fol", "--json")
    assert outcome.code == 0, outcome.err
    assert [row["line"] for row in outcome.rows if row["corrected"]] == [3]
    assert [row["line"] for row in outcome.rows if row["ignored"]] == [8]
    text = Path("club.fol").read_text("utf-8")
    assert "# Agreed in May." in text
    assert "separate: bank, shore" in text
    assert_the_theory_is_whole()


def test_the_cache_still_answers(no_model):
    assert run("cache", "--json").rows[0]["entries"] == 1
    asked = ("translate", "--adapter", "adapter.gguf", "--samples", 0, "--json")
    (row,) = run(*asked, "Tom sings.").rows
    # The adapter was never trained, so its reply is nonsense that nothing else would give.
    assert row["code"] == "formula = formula_with_variables(sentence) != formula"
    assert run(*asked, "Tom hums.").code == 3


@pytest.mark.model
def test_an_adapter_runs_on_its_model_with_its_prompt_and_free_names():
    settings = code4logic.Settings(adapter="adapter.gguf", samples=0, cache=False)
    found = code4logic.translate("Tom sings.", settings)
    assert found.prompt == 'sentence = "Tom sings."\nformula ='
    assert found.usage.reply_tokens > 0
    assert found.reply.strip() not in ("Sing(tom)", "")  # which the adapter that ships would give


def test_a_stopped_run_resumes_from_its_journal():
    first = Path("verdicts.jsonl").read_text("utf-8")
    asked = ("prove", "club.fol", "--formulas", "--input", "cases.jsonl")
    outcome = run(*asked, "--output", "verdicts.jsonl")
    assert outcome.code == 0, outcome.err
    written = Path("verdicts.jsonl").read_text("utf-8")
    assert written.startswith(first)
    verdicts = [json.loads(line)["verdict"] for line in written.splitlines()]
    assert verdicts == ["entailed", "contradicted", "neutral"]


def test_a_stopped_run_does_not_resume_on_another_theory():
    theory = Path("club.fol")
    theory.write_text(theory.read_text("utf-8").replace("> 500 →", "> 700 →"), "utf-8")
    asked = ("prove", "club.fol", "--formulas", "--input", "cases.jsonl")
    outcome = run(*asked, "--output", "verdicts.jsonl")
    assert (outcome.code, "differs in shared premises" in outcome.err) == (2, True)


def test_a_run_folder_is_scored_and_grows():
    first = Path("run/items.jsonl").read_text("utf-8")
    (summary,) = run("score", "run", "--json").rows
    assert (summary["count"], summary["accuracy"]) == (1, 1)
    grown = run("eval", "custom", "--gold", "--data", "problems.jsonl", "--output", "run", "--json")
    assert (grown.rows[-1]["count"], grown.rows[-1]["accuracy"]) == (2, 1)
    assert Path("run/items.jsonl").read_text("utf-8").startswith(first)
