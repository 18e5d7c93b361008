"""The steps behind the page, without a browser."""

import base64
from pathlib import Path

import pytest

from code4logic.apps.web import recent
from code4logic.apps.web.limits import MAX_UPLOAD
from code4logic.apps.web.page.editing import Edit, edit, settle_edits
from code4logic.apps.web.page.sheet import TheoryRequest
from code4logic.apps.web.page.texts import Text, open_theory, read_text
from code4logic.settings import Settings
from code4logic.theory.file.reading import loads
from code4logic.theory.file.writing import dumps
from code4logic.theory.updating import translate_to_theory
from tests.support.recorded import Recorded

ROOT = Path(__file__).parents[3]
EXAMPLE = (ROOT / "src/code4logic/apps/web/static/example.fol").read_text()
GYM = (ROOT / "examples/gym/gym.fol").read_text()


def opened(file):
    return read_text(Text(text=file), Settings())


DOUBTED = EXAMPLE.replace("  rule:    1\n", "  rule:    1\n  warning: it is odd\n  or: Q\n")
FORMULAS = ["∀x (age(x) > 3 → New(x))", "all x. Member(x)", "Old(x)"]
CHANGES = [{"ignored": True}, {"confirm": True}, {"link": "overrides", "target": 0}]


@pytest.mark.parametrize(
    "file", [DOUBTED, GYM, "P(a) -> Q(a)\nP(a)\n"], ids=["text", "named", "logic"]
)
@pytest.mark.parametrize("change", [*({"formula": typed} for typed in FORMULAS), *CHANGES])
def test_a_patched_theory_is_what_its_file_reads_as(file, change):
    theory = opened(file)["theory"]
    for place in range("link" in change, len(loads(theory).statements)):
        digest = opened(file)["digest"]
        patch = edit(Edit(digest=digest, statement=place, **change), Settings())
        new = f"{theory}\n".replace(patch["before"], patch["after"])[:-1]
        assert recent.text_of(patch["digest"]) == new
        assert recent.document(new, "standard") == loads(new)
        assert patch["row"] in open_theory(Text(theory=new), Settings())["rows"]


def test_a_new_symbol_gets_its_entry_once_the_edits_are_settled():
    change = Edit(digest=opened(GYM)["digest"], statement=0, formula="∀x (Guest(x) → MaySwim(x))")
    patch = edit(change, Settings())
    settled = settle_edits(TheoryRequest(digest=patch["digest"]), Settings())
    assert patch["unsettled"] and "Guest(x): x is a guest" in settled["theory"]


def test_a_theory_with_no_text_gets_one_that_keeps_its_rules_apart(tmp_path):
    formulas = {"Dogs bark": "P", "Cats purr": "Q", "Owls hoot.": "R", "Cows moo.": "S"}
    (source := tmp_path / "a.md").write_text("- Dogs bark\n- Cats purr\n\n4. Owls hoot. Cows moo.")
    old = translate_to_theory(source, None, Settings(), Recorded(formulas))
    shown = opened(dumps(old))
    again = read_text(Text(theory=shown["theory"], text=shown["text"]), Settings())
    assert loads(again["theory"]).statements == loads(dumps(old)).statements


def test_a_saved_text_is_not_used_once_the_statements_differ():
    assert "| Basic | £12 |" in opened(EXAMPLE)["text"]
    edited = opened(EXAMPLE.replace("line 6: Teachers", "line 6: Tutors"))
    assert "Tutors" in edited["text"] and "Teachers" not in edited["text"]
    fault = opened(EXAMPLE + "#workbench 1 logic 7\n")["fault"]
    assert fault["line"] == EXAMPLE.count("\n") + 1


def test_a_warning_about_the_sentence_before_lasts_until_the_formula_is_edited():
    theory = "code4logic theory 2\nline 1: Ann sings.\n  formula: Sing(ann)\n"
    theory += "line 2: She dances.\n  formula: Dance(ann)\n"
    theory = read_text(Text(theory=theory, text="Bea sings.\nShe dances."), Settings())["theory"]
    assert "refers back" in loads(theory).statements[1].warnings[0]
    assert not loads(theory.replace("Dance(ann)", "Dance(bea)")).statements[1].warnings


def test_a_link_that_would_close_a_circle_is_refused(server):
    body = {"theory": GYM, "statement": 0, "link": "overrides", "target": 2}
    assert "cycle" in server.ask("/page/edit", body).json["error"]


def test_only_a_file_may_be_larger_than_other_requests(server):
    def sent(size):
        html = b"<p>Dogs bark.</p><!--" + b"x" * size + b"-->"
        return {"name": "../a.html", "data": base64.b64encode(html).decode()}

    assert server.rows("/page/file/text", sent(3_000_000))["text"].strip() == "Dogs bark."
    assert server.ask("/page/file/text", sent(MAX_UPLOAD + 1_600_000)).status == 413
    assert server.ask("/page/file/text", {"name": "a.txt", "data": "é"}).status == 422
