"""`eval policies` and `eval sharc`."""

import json
import re
import shutil
from pathlib import Path

import pytest

from benchmarks import recorded
from code4logic import InputError, Settings, evaluate
from code4logic.evaluate.runs.predictions import score
from tests.support.batches import Rounds, prompt_of

POLICIES = Path(__file__).with_name("data") / "policies"


def write_rows(path, *rows):
    fields = ("policy", "case", "question", "answer")
    path.write_text("".join(json.dumps(dict(zip(fields, row, strict=True))) + "\n" for row in rows))
    return path


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(POLICIES, tmp_path / "own")


def test_wrong_decisions_are_told_from_other_misses_and_every_case_counts(folder, tmp_path):
    rows = [
        ("Member(me) ∧ age(me) = 30", "Borrow(me)", "Yes"),
        ("Member(me) ∧ age(me) = 16", "Borrow(me)", "yes"),
        ("Member(me)", "Borrow(me)", "yes"),
        ("¬Member(me)", "Borrow(me)", "depends"),
        ("Member(me)", "fee(me)", 5),
        ("Member(me)", "fee(me)", 12),
        ("Member(me", "Borrow(me)", "no"),
        ("¬Member(me)", "Borrow(me)", False),
    ]
    write_rows(folder / "cases.jsonl", *(("library.fol", *row) for row in rows))
    result = evaluate("policies", folder, gold=True, output=tmp_path / "run")
    wrong = "decided wrongly"
    failures = [None, wrong, "left open", wrong, None, wrong, "not read", None]
    assert [item["failure"] for item in result.items] == failures
    summary = result.summary
    assert (result.accuracy, summary["decided_wrongly"]) == (3 / 8, 3 / 8)
    assert (summary["majority"], summary["floors"]["decided_wrongly"]) == ("yes", 5 / 8)
    assert summary["confusion"]["yes"] == {"yes": 1, "no": 1, "depends": 1}
    assert score(tmp_path / "run", Settings()).summary == summary


def test_a_run_grows_but_not_on_a_policy_that_has_changed(folder, tmp_path):
    assert evaluate("policies", folder, limit=2, output=tmp_path / "run").count == 2
    assert evaluate("policies", folder, output=tmp_path / "run").accuracy == 1
    (folder / "library.fol").write_text("∀x Borrow(x)\n", "utf-8")
    with pytest.raises(InputError, match="policies was"):
        evaluate("policies", folder, output=tmp_path / "run")


@pytest.mark.parametrize("name", ["absent.md", "../own/library.fol", "Members borrow. " * 40])
def test_a_policy_is_a_file_in_the_folder(folder, name):
    write_rows(folder / "cases.jsonl", (name, "", "Borrow(me)", "no"))
    with pytest.raises(InputError, match="line 1: `policy` must name a file"):
        evaluate("policies", folder)


def test_a_policy_is_translated_once_and_a_failed_one_decides_nothing(tmp_path):
    seen = []

    def translator(text):
        seen.append(text)
        return {"Members may borrow.": "∀x (Member(x) → MayBorrow(x))"}[text]

    data = write_rows(
        tmp_path / "dev.jsonl",
        ("Members may borrow.", "Member(me)", "MayBorrow(me)", "yes"),
        ("Guests may borrow.", "", "MayBorrow(me)", "depends"),
        ("Members may borrow.", "", "MayBorrow(me)", "depends"),
    )
    result = evaluate("sharc", data, translator=translator)
    assert sorted(seen) == ["Guests may borrow.", "Members may borrow."]
    assert [item["failure"] for item in result.items] == [None, "call failed", None]


@pytest.mark.parametrize("name", ["policy-pandoc.docx", "policy-chromium.pdf"])
def test_a_direct_answer_has_the_text_of_a_word_or_pdf_file(folder, tmp_path, name):
    shutil.copy(Path(__file__).parents[1] / "ingest" / "files" / name, folder)
    write_rows(folder / "cases.jsonl", (name, "", "May I borrow?", "depends"))
    rounds = Rounds(tmp_path)
    assert rounds.once("eval", "policies", "--data", folder, "--method", "direct").code == 4
    assert "| Kind of tool |" in prompt_of(rounds.calls[0])


def test_direct_answers_come_by_plain_files_that_hold_no_label(tmp_path):
    rounds, pages = Rounds(tmp_path), tmp_path / "pages"
    command = ("eval", "policies", "--data", POLICIES, "--method", "direct", "--json")
    assert rounds.once(*command, "--output", "run").code == 4
    assert not (tmp_path / "run" / "summary.json").exists()

    recorded.pack([rounds.requests], pages, parts=1)
    page = (pages / "part-01.txt").read_text("utf-8")
    assert (page.count("fee(x) = 12"), "policies" in page, "library" in page) == (1, False, False)
    replies = {"30": "Yes.", "17": "It is hard to say, so I would rather not.", "¬": "£12"}
    with (pages / "part-01.replies.txt").open("w", encoding="utf-8") as file:
        for mark, case in re.findall(r"(=== \w{8})\nCase: (.*)", page):
            print(mark, next((replies[k] for k in replies if k in case), "no"), sep="\n", file=file)
    recorded.unpack(pages, rounds.replies)

    *items, summary = rounds.once(*command, "--output", "run").rows
    assert [item["failure"] for item in items] == [None, "bad reply", "decided wrongly", None]
    assert summary["model"] == "big by batch files, direct"
