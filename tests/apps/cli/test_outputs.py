"""What commands do with the file that `--output` names, and what they let into it."""

import json

import pytest
from typer.testing import CliRunner

from code4logic.apps.cli.main import app
from code4logic.errors import InputError

COMPARE = "compare --input answers.csv --key key.csv"
DOCUMENT = "translate --document rules.txt"
NOTES = "name,grade\nAl,7\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "answers.csv": "student,answer\nAl\x9b\u202e,P\n",
        "key.csv": "formula\nP\n",
        "rules.txt": "∀x (Café(x) → Open(x))\n",
        "cases.jsonl": '{"premises": "P", "claim": "Q \\u001b\\u009b\\u202e", "label": "true"}\n',
    }.items():
        (tmp_path / name).write_text(text, "utf-8")
    return lambda command: CliRunner().invoke(app, command, catch_exceptions=False)


@pytest.mark.parametrize(
    ("command", "name"),
    [(COMPARE, f"out.{kind}") for kind in ("csv", "jsonl", "json", "xlsx")]
    + [(DOCUMENT, f"out.{kind}") for kind in ("tsv", "jsonl", "fol")],
)
def test_only_its_own_output_is_replaced_without_force(run, tmp_path, command, name):
    (tmp_path / name).write_text(NOTES)
    with pytest.raises(InputError, match="--force"):
        run(f"{command} --output {name}")
    assert (tmp_path / name).read_text() == NOTES
    assert run(f"{command} --output {name} --force").exit_code == 0
    assert run(f"{command} --output {name} --encoding cp1252").exit_code == 0
    assert b"Al,7" not in (tmp_path / name).read_bytes()


def test_one_command_does_not_replace_the_output_of_another_or_an_input(run):
    run(f"{COMPARE} --output out.csv")
    with pytest.raises(InputError, match="--force"):
        run(f"{DOCUMENT} --output out.csv")
    with pytest.raises(InputError, match="is an input"):
        run(f"{COMPARE} --output key.csv --force")


def test_a_theory_file_is_read_as_it_was_written(run):
    run(f"{DOCUMENT} --output rules.fol")
    done = run("prove rules.fol --claim 'Café(a) → Open(a)' --formulas --encoding cp1252")
    assert done.stdout.startswith("entailed")


@pytest.mark.parametrize(
    "command",
    [
        "compare --input gone.csv --key gone.csv --output key.csv/out.csv",
        "translate gone.txt --output missing/out.csv",
        "translate gone.txt --document --output missing/out.csv",
        "translate gone.txt --output missing/out.fol",
        "prove --input gone.csv --output missing/out.csv",
        "eval custom --data cases.jsonl --output key.csv/run",
        "experiment ablation --custom cases.jsonl --output key.csv",
        "tune --examples gone.csv --force --output .",
    ],
)
def test_an_unwritable_output_is_refused_before_the_work(run, command):
    with pytest.raises(InputError, match="cannot write"):
        run(command)


def test_control_characters_are_escaped_in_json_and_reports(run, tmp_path):
    printed = run(f"{COMPARE} --json").stdout
    assert printed.isascii()
    assert json.loads(printed)["student"] == "Al\x9b\u202e"
    run("eval custom --gold --data cases.jsonl --output run")
    for name in ("report.md", "items.jsonl"):
        text = (tmp_path / "run" / name).read_text("utf-8")
        assert r"\u001b\u009b\u202e" in text
        assert not {*"\x1b\x9b\u202e"} & {*text}
