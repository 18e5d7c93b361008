"""How `translate --document` shows where a statement stands, and its links."""

from pathlib import Path

import docx
import pytest
from typer.testing import CliRunner

from code4logic import InputError, Settings
from code4logic.apps.cli.main import app
from code4logic.theory.loading import load_document
from code4logic.theory.updating import translate_to_theory
from tests.support.authors import PROGRAM, TEXT, Author
from tests.support.recorded import Recorded

PDF = Path(__file__).parents[2] / "ingest" / "files" / "policy-chromium.pdf"


def shown(path, program):
    with Author(program) as model:
        arguments = ["translate", str(path), "--document", "--repairs", "0", *model.options]
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    return [" ".join(line.split()) for line in done.stdout.splitlines()]


def word_file(path, *paragraphs):
    document = docx.Document()
    document.add_heading("Borrowing")
    for text in paragraphs:
        document.add_paragraph(text)
    document.save(path)
    return path


def test_each_link_has_a_line_of_its_own(tmp_path):
    (tmp_path / "p.md").write_text(TEXT, "utf-8")
    program = PROGRAM.replace("skip(s6)", "require(s6, MayBorrow(x), Member(x))")
    lines = shown(tmp_path / "p.md", program)
    assert {"overrides: rule 1", "role: requirement for MayBorrow"} <= set(lines)
    assert any(line.startswith("otherwise: ") for line in lines)


def test_a_word_file_has_paragraphs_and_no_lines(tmp_path):
    texts = ("Members over 16 may borrow.", "Nobody who owes a fine may borrow.")
    program = PROGRAM.partition("rule(s5a")[0]
    lines = shown(word_file(tmp_path / "p.docx", *texts), program)
    assert {f"paragraph 2 {texts[0]}", "overrides: paragraph 2"} <= set(lines)
    assert not [line for line in lines if "line " in line]


def test_a_clause_number_does_not_mean_the_paragraph_of_that_number(tmp_path):
    formulas = {
        "Members may borrow.": "∀x (Member(x) → MayBorrow(x))",
        "Guests may sit.": "∀x (Guest(x) → MaySit(x))",
    }
    path = word_file(
        tmp_path / "p.docx", "Members may borrow.", "Notwithstanding clause 2, guests may sit."
    )
    *_, last = load_document(path, Settings(), Recorded(formulas)).statements
    assert (bool(last.formula), last.links.overrides) == (True, ())


def test_a_link_follows_its_paragraph_and_a_dropped_remark_is_no_loss(tmp_path):
    texts = ("Members over 16 may borrow.", "Nobody who owes a fine may borrow.")
    source, theory = tmp_path / "p.docx", tmp_path / "p.fol"
    with Author(PROGRAM.partition("rule(s5a")[0] + "skip(s4)", "skip(s2)") as model:
        translate_to_theory(word_file(source, *texts, "Thank you."), theory, model.settings())
        new = translate_to_theory(word_file(source, "Welcome.", *texts), theory, model.settings())
    assert (new.statements[-1].links.overrides, new.orphans) == (("paragraph 3",), ())


def test_two_rules_of_one_clause_are_told_apart(tmp_path):
    formulas = {
        "Guests may sit.": "∀x (Guest(x) → MaySit(x))",
        "Children may not sit.": "∀x (Child(x) → ¬MaySit(x))",
    }
    path = word_file(tmp_path / "p.docx", "Guests may sit. However, children may not sit.")
    translate_to_theory(path, tmp_path / "p.fol", Settings(), Recorded(formulas))
    arguments = ["ask", str(tmp_path / "p.fol"), "MaySit(a)", "--case", "Guest(a) ∧ Child(a)"]
    assert 'paragraph 2 to "However, children' in CliRunner().invoke(app, arguments).stdout


def test_a_pdf_file_has_pages_and_no_lines():
    lines = shown(PDF, "skip(s1)")
    assert any(line.startswith("rule 2, page 1 ") for line in lines)
    assert not [line for line in lines if line.startswith("line ")]


def test_a_document_is_not_taken_for_rows():
    with pytest.raises(InputError, match="with --document"):
        CliRunner().invoke(app, ["translate", str(PDF)], catch_exceptions=False)
