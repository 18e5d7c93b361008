import json
from pathlib import Path

import pytest

from benchmarks.merging import is_merged
from code4logic.decide.proving import prove
from code4logic.logic.syntax.parser import parse
from code4logic.settings import Settings
from code4logic.theory.merging import find_merges
from tests.support.recorded import Recorded

PAIRS = sorted(Path(__file__).parents[2].glob("benchmarks/data/symbols-*.jsonl"))


@pytest.mark.parametrize("name", ["dev", "test", "fresh"])
def test_no_wrong_merge_and_most_right_ones(name):
    (path,) = (path for path in PAIRS if path.stem.endswith(name))
    pairs = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    merged = [pair for pair in pairs if is_merged(pair)]
    assert [pair for pair in merged if not pair["same"]] == []
    assert len(merged) >= 0.75 * sum(pair["same"] for pair in pairs)


@pytest.mark.parametrize(
    "texts",
    [
        ["∀x (Film(x) → ¬Movie(x))"],
        ["Film(up)", "¬Movie(up)"],
        ["uk ≠ unitedKingdom"],
        ["IsOpen(shop)", "Opens(shop)"],
        ["Film(up)", "Movie(up, pixar)"],
    ],
)
def test_names_that_the_writer_keeps_apart(texts):
    assert find_merges([parse(text) for text in texts]) == []


def test_a_refusal_holds_through_a_third_name():
    formulas = [parse(text) for text in ("Film(a)", "Movies(b)", "Movie(c)")]
    merges = find_merges(formulas, refused=[("Film", "Movie")])
    assert [(merge.symbol.name, merge.into) for merge in merges] == [("Movie", "Movies")]


MODEL = {
    "Ann lives in the UK.": "LivesIn(ann, uk)",
    "Bo is a doctor.": "Doctor(bo)",
    "Physicians are busy.": "∀x (Physician(x) → Busy(x))",
    "Ann lives in the United Kingdom.": "LiveIn(ann, unitedKingdom)",
}


def test_a_verdict_shows_the_merges_that_it_rests_on_and_no_others():
    *premises, claim = MODEL
    home, busy = prove(premises, [claim, "Busy(bo)"], translate=Recorded(MODEL))
    assert (home.verdict, busy.verdict) == ("entailed", "entailed")
    assert {m.symbol.name for m in home.merges} == {"LiveIn", "unitedKingdom"}
    assert [(m.symbol.name, m.into) for m in busy.merges] == [("Physician", "Doctor")]
    assert "--separate Physician,Doctor" in busy.warnings[0]


def test_merging_is_on_for_english_and_off_for_formulas():
    premises = ["Doctor(bo)", "∀x (Physician(x) → Busy(x))"]
    verdicts = [
        prove(premises, "Busy(bo)", Settings(formulas=True, merge=merge))[0].verdict
        for merge in (None, True)
    ]
    (off,) = prove(list(MODEL), "Busy(bo)", Settings(merge=False), translate=Recorded(MODEL))
    assert [*verdicts, off.verdict] == ["neutral", "entailed", "neutral"]


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [("Glompus", "Glompuse", True), ("Glompus", "Glompuses", True), ("Refus", "Refuse", False)],
)
def test_a_made_up_plural_meets_its_singular(a, b, same):
    assert is_merged({"a": a, "b": b, "kind": "predicate"}) == same


@pytest.mark.parametrize(
    ("a", "b", "kind", "same"),
    [
        ("Received", "Recieved", "predicate", True),
        ("Committed", "Commited", "predicate", True),
        ("Diary", "Dairy", "predicate", False),
        ("ucla", "universityOfCaliforniaLosAngeles", "constant", True),
        ("hr", "humanResources", "constant", True),
        ("PIN", "PersonalIdentificationNumber", "predicate", True),
        ("bmi", "bodyMassIndex", "function", True),
        ("al", "annLee", "constant", False),
        ("Cat", "CertifiedAccountTechnician", "predicate", False),
        ("MP", "MustPay", "predicate", False),
        ("uk", "unaKim", "constant", False),
    ],
)
def test_misspellings_and_initials(a, b, kind, same):
    assert is_merged({"a": a, "b": b, "kind": kind}) == same
