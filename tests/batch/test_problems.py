"""`prove --input`."""

import json

import pytest

from code4logic.batch.runs import run_problems
from code4logic.errors import InputError
from code4logic.formats.writers import write_rows
from code4logic.settings import Settings
from code4logic.theory.loading import load_document
from tests.support.batches import Rounds
from tests.support.boxes import read_lines
from tests.support.cli import run

FORMULAS = Settings(formulas=True)


def write_problems(path, *problems):
    path.write_text("".join(f"{p if isinstance(p, str) else json.dumps(p)}\n" for p in problems))
    return path


def test_one_row_a_claim_in_order_also_where_a_problem_is_malformed(tmp_path):
    source = write_problems(
        tmp_path / "problems.jsonl",
        {"id": "a", "premises": ["P -> Q", "P"], "claims": ["Q", "~Q", "R"], "verdict": "gold"},
        '{"premises": ["P"], "cla',
        {"id": "b", "premises": 5, "claims": ["P", "Q"]},
        {"id": "c", "premises": ["P"]},
        {"id": "d", "premises": "P", "claims": ["P"]},
    )
    done = run("prove", "--formulas", "--input", source, "--json")
    assert done.code == 1
    assert [(row.get("id"), row["verdict"], bool(row["error"])) for row in done.rows] == [
        *(("a", verdict, False) for verdict in ("entailed", "contradicted", "neutral")),
        *((name, "unknown", True) for name in (None, "b", "b", "c")),
        ("d", "entailed", False),
    ]
    assert done.rows[0]["input_verdict"] == "gold"
    assert "line 2" in done.rows[3]["error"]
    assert "line 2" in run("prove", "--formulas", "--input", source).out


@pytest.mark.parametrize("spell", [json.dumps, repr, "\n".join])
def test_lists_in_the_cells_of_a_table(tmp_path, spell):
    problem = {"Premises": spell(["P -> Q", "P"]), "Claims": spell(["Q", "~P"])}
    write_rows(tmp_path / "in.csv", [problem])
    rows = []
    run_problems(None, tmp_path / "in.csv", None, FORMULAS, emit=rows.append)
    assert [row["verdict"] for row in rows] == ["entailed", "contradicted"]


def test_expect_applies_to_the_rows_of_an_earlier_run_too(tmp_path):
    source = write_problems(tmp_path / "in.jsonl", {"premises": ["P"], "claims": ["P", "P | Q"]})
    given = ["prove", "--formulas", "--input", source, "--output", tmp_path / "out.csv"]
    assert run(*given, "--expect", "entailed").code == 0
    assert run(*given, "--expect", "neutral").code == 1


def test_a_problem_torn_between_its_claims_is_mended(tmp_path):
    problems = [{"premises": [f"P(a{n})"], "claims": [f"P(a{n})", "Q"]} for n in range(3)]
    source, output = write_problems(tmp_path / "in.jsonl", *problems), tmp_path / "out.jsonl"
    run_problems(None, source, output, FORMULAS)
    whole = output.read_bytes()
    output.write_bytes(b"".join(whole.splitlines(keepends=True)[:3]))
    assert run_problems(None, source, output, FORMULAS).rows == 6
    assert output.read_bytes() == whole


def test_other_shared_premises_are_not_mixed_in(tmp_path):
    source = write_problems(tmp_path / "in.jsonl", {"premises": ["P"], "claims": ["Q"]})
    output = tmp_path / "out.jsonl"
    run_problems(load_document(["P -> Q"], FORMULAS), source, output, FORMULAS)
    assert read_lines(output)[0]["verdict"] == "entailed"
    assert run_problems(load_document(["P -> Q"], FORMULAS), source, output, FORMULAS).resumed == 1
    with pytest.raises(InputError, match="differs in shared premises"):
        run_problems(load_document(["P -> R"], FORMULAS), source, output, FORMULAS)


def test_a_problem_whose_call_failed_is_tried_again(model, tmp_path):
    problems = [{"premises": f"Box {n} is red.", "claims": ["Box 1 is red."]} for n in range(3)]
    source, output = write_problems(tmp_path / "in.jsonl", *problems), tmp_path / "out.jsonl"
    model.fault = {2: "500"}.get
    assert run_problems(None, source, output, model.settings).retry == 1
    assert [row["verdict"] for row in read_lines(output)] == ["neutral", "entailed", "unknown"]
    model.fault = {}.get
    assert run_problems(None, source, output, model.settings).resumed == 2
    assert [row["verdict"] for row in read_lines(output)] == ["neutral", "entailed", "neutral"]


PROGRAM = """```python
let(Red(x), "x is red")
rule(s1, Red(box1))
rule(c1, Red(box1))
```"""


def test_a_large_model_gets_premises_and_claims_in_one_call_that_eval_shares(tmp_path):
    claims = ["Box 1 is red.", "Box 1 is not red."]
    row = {"premises": claims[:1], "claims": claims, "verdicts": ["entailed", "contradicted"]}
    (tmp_path / "rows.jsonl").write_text(json.dumps(row) + '\n{"claims": []}\n')
    (tmp_path / "labelled.jsonl").write_text(json.dumps(row))
    replies = iter([PROGRAM, "```python\nrule(c2, not Red(box1))\n```"])
    rounds = Rounds(tmp_path)
    proved = rounds.finish(lambda _: next(replies), "prove", "--input", "rows.jsonl", "--json")
    assert [len(calls) for calls in rounds.sent] == [1, 1]
    assert [row["verdict"] for row in proved.rows] == ["entailed", "contradicted", "unknown"]

    def verdicts(*options):
        measured = rounds.once("eval", "custom", "--data", "labelled.jsonl", "--json", *options)
        return [item["verdict"] for item in measured.rows[:-1]]

    assert verdicts() == ["entailed", "contradicted"]
    assert verdicts("--repairs", 0) == ["entailed", "unknown"]
