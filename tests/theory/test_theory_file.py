from pathlib import Path

import pytest

from code4logic.decide.checking import check
from code4logic.decide.checking.overall import overall_warnings
from code4logic.decide.proving import prove
from code4logic.errors import InputError
from code4logic.settings import Settings
from code4logic.theory.document import Alias
from code4logic.theory.file.reading import loads
from code4logic.theory.file.writing import dumps
from code4logic.theory.loading import load_document

SAMPLE = Path(__file__).parent / "data" / "version1.fol"
"""Users have files like this one. Never change it to make a test pass."""
TEXT = SAMPLE.read_text("utf-8")


def test_version_1_keeps_opening():
    document = load_document(SAMPLE, Settings())
    states = [(s.line, s.corrected, s.ignored, len(s.readings)) for s in document.statements]
    assert states == [(3, 0, 0, 0), (4, 1, 0, 0), (5, 0, 0, 1), (6, 0, 1, 0)]
    assert document.merges == (
        Alias("Physician", "Doctor"),
        Alias("Members", "Member", "same lemma"),
        Alias("Movie", "Film", "same meaning", certain=False),
    )
    assert (document.separations, document.accepted) == (
        (("bank", "shore"),),
        ("conflict-0123abcd",),
    )
    assert [s.text for s in document.orphans] == ["Silver members pay."]
    proofs = prove(SAMPLE, ["weight(bag(bo)) ≤ 0.5", "Silver(bo)"])
    assert [(p.verdict, p.warnings) for p in proofs] == [("entailed", ()), ("contradicted", ())]


def test_writing_and_reading_changes_nothing():
    once = dumps(loads(TEXT))
    assert loads(once) == loads(TEXT)
    assert dumps(loads(once)) == once


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n\n" + text.replace("\n", " \t\n").rstrip(),
        lambda text: text.replace("\n  ", "\n\t"),
        lambda text: text.replace("\n  ", "\n").replace("\n\n", "\n"),
        lambda text: text.replace("formula:", "Formula :").replace("disjoint", "DISJOINT"),
        lambda text: text.replace("→", "->").replace("∧", "&").replace("≤", "<="),
        lambda text: text.replace("Gold, Silver", "Gold(x),Silver(x)  # tiers"),
    ],
)
def test_a_file_as_editors_save_it_and_people_type_it(saved, tmp_path):
    path = tmp_path / "club.fol"
    path.write_bytes(saved(TEXT).encode())
    assert load_document(path, Settings()) == loads(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("theory 1", "theory 3", "line 1: .*version 3, newer.*upgrade"),
        ("theory 1", "theory one", "line 1: the version"),
        ("Gold(x) ∧ Member(x))", "Gold(x) ∧ Member(x)", "line 23: .*bracket"),
        ("  ignore", "  ignor", "line 34: 'ignor' is not understood: write `ignore`"),
        ("logic theory", "logic theroy", "line 1: .*must start with `code4logic theory 2`"),
        ("heading 1:", "heading 1", "line 14: expected `heading N:`"),
        ("disjoint: Gold, Silver", "disjoint: Gold", "line 10: write two names"),
        ("weight in kg", "weight in kgz", "line 5: kgz is not a known unit"),
        ("heading 1: Club rules", "heading 1: Club\n  formula: P", "line 15: .*belongs under"),
        ("  model:   corrected", "  formula: P", "line 24: .*has a formula already"),
        ("assume: Doctor(bo)", "Doctor(bo)", "line 12: .*`assume:` before any other"),
        ("assume: Doctor(bo)", "<<<<<<< HEAD", "line 12: .*not known"),
    ],
)
def test_a_typo_names_its_line(old, new, message, tmp_path):
    path = tmp_path / "club.fol"
    path.write_text(TEXT.replace(old, new, 1), "utf-8")
    with pytest.raises(InputError, match=f"club.fol: {message}"):
        load_document(path, Settings())


@pytest.mark.parametrize("text", ["", " \n", "# Title\n", "code4logic theory 1\n"])
@pytest.mark.parametrize("name", ["empty.md", "empty.fol"])
def test_an_empty_document_is_refused(text, name, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="no statements"):
        load_document(tmp_path / name, Settings())


def test_a_file_of_bare_formulas_is_a_theory():
    document = loads("# facts\nP -> Q\n\nP  # given\n")
    assert [(s.line, str(s.formula)) for s in document.statements] == [(2, "P → Q"), (4, "P")]


def test_check_points_out_declarations_that_do_nothing_and_formulas_in_doubt():
    document = loads(f"{TEXT}\nmerge: Nurze = Medik\nassume: CanPark(bo) ∧ MayPark(al)\n")
    assert list(overall_warnings(document, check(document))) == [
        "a conflict may be missed, since the formula is in doubt at line 5",
        "`accept: conflict-0123abcd` matches no finding",
        "CanPark is not MayPark: if both are permission, add `merge: CanPark = MayPark`",
        "`merge` names Nurze and Medik, and no formula has either",
        "`disjoint` names Silver, which no formula has",
    ]
