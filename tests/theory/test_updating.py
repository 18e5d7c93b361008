from itertools import permutations

import pytest

from code4logic.decide.checking import check
from code4logic.decide.proving import prove
from code4logic.errors import InputError, UnavailableError
from code4logic.settings import Settings
from code4logic.theory.updating import translate_to_theory
from tests.support.recorded import Recorded

WRONG, RIGHT = "∀x (Member(x) → Vote(x))", "∀x (Vote(x) → Member(x))"
FORMULAS = {
    "Only members vote.": WRONG,
    "Ann votes.": "Vote(ann)",
    "Bo is a doctor.": "Doctor(bo)",
    "Bo is a good doctor.": "Good(bo) ∧ Doctor(bo)",
    "Physicians are busy.": "∀x (Physician(x) → Busy(x))",
    "Members are not busy.": "∀x (Member(x) → ¬Busy(x))",
    "Only paid members vote.": "∀x (Vote(x) → Paid(x) ∧ Member(x))",
    "They are tired.": "Tired(ann)",
    "Ann wins if she runs and she jumps.": "Run(ann) ∧ Jump(ann) → Win(ann)",
}
TEXT = ["Only members vote.", "Ann votes.", "Bo is a doctor."]


class Project:
    def __init__(self, folder):
        self.source, self.theory = folder / "rules.md", folder / "rules.fol"

    def translate(self, lines, model=None, **options):
        """The sentences that went to the model."""
        model = model or Recorded(FORMULAS)
        self.source.write_text("\n".join(lines), "utf-8")
        self.document = translate_to_theory(self.source, self.theory, Settings(), model, **options)
        return model.asked

    @property
    def text(self):
        return self.theory.read_text("utf-8")

    def edit(self, old, new):
        assert old in self.text
        self.theory.write_text(self.text.replace(old, new, 1), "utf-8")

    def add(self, line):
        self.theory.write_text(f"{self.text}{line}\n", "utf-8")

    def proof(self, claim):
        return prove(self.theory, claim)[0]


@pytest.fixture
def project(tmp_path):
    """With one formula corrected."""
    project = Project(tmp_path)
    project.translate(TEXT)
    assert project.proof("Member(ann)").verdict == "neutral"
    project.edit(WRONG, RIGHT)
    return project


@pytest.mark.parametrize(
    ("lines", "asked"),
    [
        *((list(order), []) for order in permutations(TEXT)),
        (["# Club", "", "Physicians are busy.", *TEXT], ["Physicians are busy."]),
        ([*TEXT[:2], "Bo is a good doctor."], ["Bo is a good doctor."]),
        (["- Only **members**", "  vote.", "- Ann votes."], []),
    ],
)
def test_a_correction_survives_and_only_changes_go_to_the_model(project, lines, asked):
    assert project.translate(lines) == asked
    proof = project.proof("Member(ann)")
    assert (proof.verdict, proof.warnings) == ("entailed", ())
    assert all("Only" in lines[p.line - 1] for p in proof.premises if "Only" in p.text)
    before = project.text
    assert (project.translate(lines), project.text) == ([], before)


def test_the_correction_of_a_reworded_statement_is_kept_unused_until_it_returns(project):
    project.translate(["Only paid members vote.", *TEXT[1:]])
    assert f"gone: Only members vote.\n  formula: {RIGHT}" in project.text
    assert project.proof("Paid(ann)").verdict == "entailed"
    assert project.translate(TEXT) == []
    assert (project.proof("Member(ann)").verdict, project.document.orphans) == ("entailed", ())


def test_translating_afresh_keeps_corrections(project):
    assert project.translate(TEXT, afresh=True) == TEXT[1:]
    assert RIGHT in project.text


def test_every_decision_survives(project):
    lines = [*TEXT, "Physicians are busy.", "Members are not busy.", "See the board."]
    project.translate(lines)
    assert project.proof("Busy(bo)").verdict == "entailed"
    project.edit("found: Physician = Doctor", "separate: Physician = Doctor")
    project.edit("line 6: See the board.", "line 6: See the board.\n  ignore")
    (overlap,) = check(project.theory)
    project.add(f"accept: {overlap.id}\ndisjoint: Doctor, Vote\nassume: Tall(bo)")
    project.add("merge: Big = Tall")
    assert project.translate(lines[::-1]) == []
    verdicts = [project.proof(claim).verdict for claim in ("Busy(bo)", "Vote(bo)", "Big(bo)")]
    assert verdicts == ["neutral", "contradicted", "entailed"]
    assert [finding.failing for finding in check(project.theory)] == [False]


def test_comments_stay_with_what_they_are_about(project):
    project.edit(RIGHT, f"{RIGHT}  # the model had the converse")
    project.edit("line 2:", "# Checked in May.\nline 2:")
    project.add("\ndisjoint: Doctor,Member # by statute\n\n# Ask about guests.")
    for _ in range(2):
        project.translate(TEXT[::-1])
        assert "# the model had the converse\nline 3: Only members vote." in project.text
        assert "# Checked in May.\nline 2: Ann votes." in project.text
        assert "# by statute\ndisjoint: Doctor, Member" in project.text
        assert project.text.count("# Ask about guests.") == project.text.count("# Edit a") == 1


def test_a_pronoun_is_translated_again_when_the_statement_before_changes(project):
    project.translate([*TEXT, "They are tired."])
    assert project.translate([*TEXT[:2], "They are tired."]) == ["They are tired."]
    project.edit("Tired(ann)", "Tired(bo)")
    assert project.translate([*TEXT, "They are tired."]) == ["Bo is a doctor."]
    assert "refers back" in project.document.statements[-1].warnings[0]


def test_a_doubt_about_a_list_goes_when_the_list_is_made_clear(project):
    project.translate(["Ann wins if:", "- she runs", "- she jumps"])
    assert 'read as "all"' in project.text
    project.translate(["Ann wins if:", "- she runs, and", "- she jumps"])
    assert "warning" not in project.text


def test_a_table_that_is_not_understood_can_be_given_a_formula(project):
    lines = [*TEXT, "", "| Who | Fee |", "|---|---|", "| Ann | $5 plus tax |"]
    project.translate(lines)
    assert [finding.kind for finding in check(project.theory)] == ["untranslated"]
    project.add("  formula: fee(ann) = 5")
    project.translate(["# Club", *lines])
    assert (project.proof("fee(ann) < 6").verdict, check(project.theory)) == ("entailed", [])


def test_a_verdict_from_a_stale_theory_says_so(project):
    project.source.write_text("Nobody votes.")
    assert "translate it again" in project.proof("Member(ann)").warnings[0]


def test_a_failure_leaves_the_file_untouched(project):
    def dead(text, context):
        raise UnavailableError("no model")

    def meddling(text, context):
        project.add("assume: Tall(bo)")
        return Recorded(FORMULAS)(text, context)

    before = project.text
    with pytest.raises(UnavailableError):
        project.translate(["Physicians are busy."], dead)
    with pytest.raises(InputError, match="no statements"):
        project.translate([""])
    assert project.text == before
    with pytest.raises(InputError, match="edited during"):
        project.translate(["Physicians are busy."], meddling)
    for broken in (before.replace(RIGHT, RIGHT[:-1]), before.replace("theory 2", "theory 9"), "P"):
        project.theory.write_text(broken, "utf-8")
        with pytest.raises(InputError):
            project.translate(TEXT)
        assert project.text == broken


def test_control_characters_are_escaped_and_their_statement_is_still_known(project):
    odd = "Ann \u202evotes\x1b twice."
    model = Recorded(FORMULAS | {odd: "Vote(ann)"})
    assert project.translate([*TEXT, odd], model) == [odd]
    assert r"Ann \u202evotes\u001b twice." in project.text
    assert project.translate([*TEXT, odd]) == []
