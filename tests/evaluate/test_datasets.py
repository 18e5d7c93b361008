import pytest

from code4logic.errors import InputError
from code4logic.formats.datasets import read_problems, read_sentences
from tests.evaluate.known import DATA, FORMULAS


def test_both_versions_of_folio_read_alike():
    old = read_problems("folio-reasoning", DATA / "folio/folio-validation.jsonl")
    new = read_problems("folio-reasoning", DATA / "folio/folio_v2_validation.jsonl")
    assert [p.label for p in new] == ["entailed", "contradicted", "neutral"]
    assert [(p.premises, p.premise_formulas) for p in old[:3]] == [
        (p.premises, p.premise_formulas) for p in new
    ]
    assert len({p.group for p in old}) == 2


def test_folios_repeated_premises_count_once():
    assert len(read_sentences("folio", DATA / "folio/folio_v2_validation.jsonl")) == 5


@pytest.mark.parametrize("name", ["test_language.json", "test_logic.json"])
def test_logicnli_joins_its_english_and_its_logical_forms(name):
    problems = read_problems("logicnli", DATA / "logicnli" / name)
    assert [p.label for p in problems] == ["entailed", "contradicted", "inconsistent", "neutral"]
    for problem in problems:
        assert problem.premise_formulas == tuple(FORMULAS[text] for text in problem.premises)
        assert problem.claim_formula == FORMULAS[problem.claim]


@pytest.mark.parametrize(
    ("task", "file", "field"),
    [
        ("vitaminc", "folio/folio-validation.jsonl", "evidence"),
        ("ruletaker", "vitaminc/test.jsonl", "context"),
        ("logicnli", "ruletaker/depth-3/test.jsonl", "facts"),
        ("folio-reasoning", "malls/MALLS-v0.1-test.json", "premises"),
        ("folio-reasoning", "logicnli/test_language.json", "premises"),
    ],
)
def test_a_file_of_another_task_names_the_missing_field(task, file, field):
    with pytest.raises(InputError, match=f'"{field}" is missing'):
        read_problems(task, DATA / file)


def test_problems_in_a_spreadsheets_csv(tmp_path):
    file = tmp_path / "problems.csv"
    file.write_bytes(
        b"\xef\xbb\xbfMy tests\r\n\r\nPremises;Claim;Verdict\r\n"
        b"All otters swim. Pip is an otter.;Pip swims.;Entailed\r\n"
    )
    [problem] = read_problems("custom", file)
    assert (problem.claim, problem.label) == ("Pip swims.", "entailed")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('{"premises": "A.", "claims": ["B."], "verdict": "likely"}', '"likely" is not a verdict'),
        ('{"premises": "A.", "claims": ["B."], "verdicts": [true, false]}', "1 claims and 2"),
        ('{"premises": [1], "claims": ["B."], "verdict": "neutral"}', "must be text"),
        ('{"premises": "A.", "claims": ["B."]}', '"verdict" is missing'),
    ],
)
def test_a_bad_problem_is_named_with_its_line(tmp_path, row, message):
    (file := tmp_path / "problems.jsonl").write_text(row)
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        read_problems("custom", file)
