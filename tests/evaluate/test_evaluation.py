import json
from dataclasses import replace

import pytest

from code4logic.errors import InputError, UnavailableError
from code4logic.evaluate.runs.evaluation import evaluate
from code4logic.evaluate.runs.predictions import score
from code4logic.logic.syntax.parser import parse
from code4logic.settings import Settings
from code4logic.translate.results import Translation
from tests.evaluate.known import DATA, FORMULAS, Lookup

PAIRS, PROBLEMS = DATA / "pairs.jsonl", DATA / "problems.jsonl"


@pytest.mark.parametrize(
    ("task", "count"), [("folio-reasoning", 3), ("logicnli", 4), ("ruletaker", 2), ("vitaminc", 3)]
)
def test_right_translations_give_every_label_in_the_tasks_own_logic(task, count):
    result = evaluate(task, DATA, translator=Lookup())
    assert (result.accuracy, result.count) == (1, count)


def test_another_logic_can_be_asked_for():
    assert evaluate("ruletaker", DATA, translator=Lookup(), logic="classical").accuracy == 0.5


@pytest.mark.parametrize(
    ("task", "file", "accuracy"),
    [
        ("folio-reasoning", "folio/folio-validation.jsonl", 0.75),
        ("logicnli", "logicnli/test_language.json", 1),
        ("ruletaker", "ruletaker/formulas.jsonl", 1),
    ],
)
def test_gold_formulas_need_no_model(task, file, accuracy):
    result = evaluate(task, DATA / file, gold=True)
    assert result.accuracy == accuracy
    assert result.summary["failures"] == ({} if accuracy == 1 else {"bad reference": 1})


def test_gold_is_refused_where_there_is_none_and_needed_where_there_is_no_english():
    with pytest.raises(InputError, match="lacks"):
        evaluate("vitaminc", DATA, gold=True)
    with pytest.raises(InputError, match="add --gold"):
        evaluate("ruletaker", DATA / "ruletaker/formulas.jsonl", translator=Lookup())


def test_every_failure_counts_with_its_kind():
    wrong = {
        "All otters swim.": "∀x (Swim(x) → Otter(x))",
        "Pip is an otter.": "Otter(pip",
        "Pip swims.": "Paddle(pip)",
        "Pip sings.": OSError("no route"),
    }
    result = evaluate("folio", DATA / "folio/folio-validation.jsonl", translator=Lookup(wrong))
    kinds = ["other logic", "bad reply", "other names", "call failed", "bad reference"]
    assert result.summary["failures"] == dict.fromkeys(kinds, 1)
    assert (result.count, result.le, result.summary["equivalent"]) == (8, 5 / 8, 3 / 8)
    assert "in 1 of 8 items a gold formula does not parse" in result.summary["warnings"][0]


def test_pairs_by_style_and_by_warning():
    doubted = Translation("Pip sings.", parse("Hum(pip)"), warnings=("hum is invented",))
    summary = evaluate("custom", PAIRS, translator=Lookup({"Pip sings.": doubted})).summary
    by_style = {style: figures["equivalent"] for style, figures in summary["styles"].items()}
    assert by_style == {"fact": 0, "heading": 1, "rule": 1}
    assert (summary["unwarned"], summary["unwarned_equivalent"]) == (0.5, 1)
    assert summary["styles"]["rule"]["floors"] == {
        "le": 1,
        "equivalent": 0,
        "exact": 0,
        "parses": 1,
    }


def test_a_story_is_translated_once_and_warned_proofs_are_set_apart():
    doubted = Translation("Lux is a lark.", parse("Lark(lux)"), warnings=("in doubt",))
    translator = Lookup({"Lux is a lark.": doubted, "Pip sings.": "Swim(pip)"})
    summary = evaluate("custom", PROBLEMS, translator=translator).summary
    assert translator.asked.count("All otters swim.") == 1
    assert (summary["accuracy"], summary["floors"]) == (0.75, {"accuracy": 0.5})
    assert summary["confusion"]["neutral"] == {"entailed": 1}
    assert summary["unwarned_precision"] == summary["unwarned_coverage"] == 2 / 3
    assert summary["failures"] == {"false proof": 1}


def test_an_untranslated_premise_is_a_wrong_answer_and_no_neutral():
    result = evaluate("custom", PROBLEMS, translator=Lookup({"All otters swim.": "(("}))
    assert (result.accuracy, result.summary["failures"]) == (0.25, {"untranslated": 3})


def test_a_premise_that_the_logic_cannot_use_is_not_blamed_on_the_solver():
    translator = Lookup({"All otters swim.": "∀x (Otter(x) → ∃y Swim(x, y))"})
    result = evaluate("custom", PROBLEMS, translator=translator, logic="closed-world")
    assert result.summary["failures"]["untranslated"] == 3
    assert "solver gave up" not in result.summary["failures"]


def test_a_translator_may_take_the_context(tmp_path):
    row = {"text": "He sings.", "formula": "Sing(pip)", "before": "Pip swims."}
    (file := tmp_path / "pairs.jsonl").write_text(json.dumps(row | {"vocabulary": ["pip"]}))
    result = evaluate("custom", file, translator=lambda _, c: parse(f"Sing({c.symbols[0].name})"))
    assert result.summary["exact"] == 1


def test_repeats_give_a_mean_and_a_deviation():
    answers = iter([*["P ∧ ¬P"] * 2, FORMULAS["All larks sing."], FORMULAS["Some otter sings."]])
    summary = evaluate("malls", DATA, translator=lambda _: next(answers), repeats=2).summary
    assert (summary["count"], summary["equivalent"]) == (2, 0.5)
    assert summary["deviations"]["equivalent"] == pytest.approx(0.5**0.5)


def test_a_run_resumes_after_a_crash_and_retries_only_failed_calls(tmp_path):
    broken = Lookup({"All larks sing.": TimeoutError(), "Pip sings.": UnavailableError("gone")})
    with pytest.raises(UnavailableError):
        evaluate("custom", PAIRS, translator=broken, output=tmp_path)
    with (tmp_path / "items.jsonl").open("a") as items:
        items.write('{"id": 2, "rep')
    again = Lookup()
    result = evaluate("custom", PAIRS, translator=again, output=tmp_path)
    assert again.asked == ["All larks sing.", "Pip sings.", "Opening hours"]
    assert result.summary["equivalent"] == 1
    assert score(tmp_path, Settings()).summary == result.summary


def test_a_larger_limit_extends_a_run_and_a_smaller_leaves_it_whole(tmp_path):
    translator = Lookup()
    for limit in (2, 3, 1):
        result = evaluate("custom", PAIRS, translator=translator, limit=limit, output=tmp_path)
        assert result.count == limit
    assert len(translator.asked) == 3
    assert json.loads((tmp_path / "summary.json").read_text())["count"] == 3


def test_a_folder_is_never_overwritten_by_another_run(tmp_path):
    def attempt(message, data=PAIRS, settings=Settings(), translator=None):
        with pytest.raises(InputError, match=message):
            evaluate("custom", data, settings, translator=translator or Lookup(), output=tmp_path)

    evaluate("custom", PAIRS, translator=Lookup(), output=tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.glob("[a-z]*")}
    attempt("seed was 0, not 1", settings=replace(Settings(), seed=1))
    attempt("data was", data=PROBLEMS)
    (key := tmp_path / "Key.txt").write_text("S(x): x sings")
    attempt("vocabulary was None", settings=Settings(vocabulary=key))
    attempt("identity was Lookup", translator=FORMULAS.get)
    assert before == {file: file.read_bytes() for file in tmp_path.glob("[a-z]*")}
    (tmp_path / "run.json").write_text('{"version": 2}')
    attempt("newer code4logic")
    (tmp_path / "run.json").unlink()
    attempt("not a run folder")


def test_the_folder_keeps_replies_and_reports_failures_with_examples(tmp_path):
    evaluate("custom", PROBLEMS, translator=Lookup({"Lux is a lark.": "Owl(lux)"}), output=tmp_path)
    stories = [json.loads(line) for line in (tmp_path / "stories.jsonl").read_text().splitlines()]
    assert (stories[1]["items"], stories[1]["premises"][1]["reply"]) == ([3], "Owl(lux)")
    report = (tmp_path / "report.md").read_text()
    assert "Owl(lux)" in report.partition("## missed proof: 1")[2]
