"""A theory's vocabulary: written by translating, edited by its user, fixed by a key."""

from dataclasses import replace

import pytest

from code4logic.decide.checking import check
from code4logic.decide.proving import prove
from code4logic.doubts.base import Remark
from code4logic.doubts.drawing import UnsureModel
from code4logic.doubts.layout import UnmarkedList
from code4logic.doubts.sentence import AddedNegation
from code4logic.errors import InputError
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import Symbol
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement
from code4logic.theory.file.reading import loads
from code4logic.theory.file.writing import dumps
from code4logic.theory.loading import load_document
from code4logic.theory.updating import settle, translate_to_theory
from tests.support.recorded import Recorded

FREE = {
    "Parcels over 2 kg are heavy.": "∀x (Parcel(x) ∧ weight(x) > 2 → Heavy(x))",
    "Parcels under 500 g are light.": "∀x (Parcel(x) ∧ weight(x) < 500 → Light(x))",
    "Bo sends a parcel.": "∃x (Parcel(x) ∧ Send(bo, x))",
}
KEY = "P(x): x is a parcel\nH(x): x is heavy\nw(x): the weight of x [g]\nb: Bo\n"
KEYED = {
    "Parcels over 2 kg are heavy.": "∀x (P(x) ∧ w(x) > 2 → H(x))",
    "Bo sends a parcel.": "∃x (P(x) ∧ Send(b, x))",
}
HEAVY, LIGHT, SENDS = FREE


class Shop:
    def __init__(self, folder):
        self.source, self.theory = folder / "shop.md", folder / "shop.fol"
        self.key = folder / "key.txt"
        self.key.write_text(KEY)
        self.keyed = Settings(vocabulary=self.key)

    def translate(self, *lines, formulas=FREE, settings=Settings()):
        model = Recorded(formulas)
        self.source.write_text("\n".join(lines), "utf-8")
        translate_to_theory(self.source, self.theory, settings, model)
        return model

    @property
    def text(self):
        return self.theory.read_text("utf-8")

    def edit(self, old, new):
        assert old in self.text
        self.theory.write_text(self.text.replace(old, new, 1), "utf-8")


@pytest.fixture
def shop(tmp_path):
    shop = Shop(tmp_path)
    shop.translate(HEAVY, LIGHT)
    return shop


def test_translating_writes_an_entry_for_each_symbol(shop):
    assert (
        "vocabulary:\n"
        "  Parcel(x): x is a parcel\n"
        "  weight(x): the weight of x [kg]\n"
        "  Heavy(x): x is heavy\n"
        "  Light(x): x is light\n"
    ) in shop.text


def test_a_read_back_has_the_unit_of_its_own_sentence(shop):
    assert "has a weight of more than 2 kg is heavy" in shop.text
    assert "has a weight of less than 500 g is light" in shop.text


def test_an_edited_entry_is_kept_and_words_the_read_back(shop):
    shop.edit("x is heavy\n", "x needs two porters  # since May\n")
    shop.translate(SENDS)
    assert "  # since May\n  Heavy(x): x needs two porters\n" in shop.text
    assert "Light(x)" not in shop.text
    model = shop.translate(SENDS, HEAVY)
    assert "more than 2 kg needs two porters." in shop.text
    assert [e.gloss for e in model.contexts[HEAVY].vocabulary.entries] == ["x needs two porters"]
    before = shop.text
    assert (shop.translate(SENDS, HEAVY).asked, shop.text) == ([], before)


def test_entries_that_nobody_chose_bind_neither_the_model_nor_a_correction(shop):
    assert shop.translate(HEAVY, LIGHT, SENDS).contexts[SENDS].vocabulary is None
    shop.edit("Send(bo, x))", "Send(bo, x, al))")
    (proof,) = prove(shop.theory, "∃x Send(bo, x, al)")
    assert (proof.verdict, proof.warnings) == ("entailed", ())


@pytest.mark.parametrize(
    ("old", "new"), [("[kg]", "[g]"), ("\nvocabulary:", "\nunit: weight in g\nvocabulary:")]
)
def test_a_chosen_unit_counts_and_outlasts_its_measures_absence(shop, old, new):
    shop.edit(old, new)
    for _ in range(2):
        proofs = prove(shop.theory, "∀x (Parcel(x) ∧ weight(x) = 1500 → Heavy(x))")
        assert proofs[0].verdict == "neutral"
        shop.translate(SENDS)
        shop.translate(HEAVY)
        assert "weight(x): the weight of x [g]" in shop.text


def test_a_declaration_in_the_file_reaches_the_solver(shop):
    claim = "¬(boxes(bo) > 1 ∧ boxes(bo) < 2)"
    assert prove(shop.theory, claim)[0].verdict == "neutral"
    shop.edit("vocabulary:\n", "vocabulary:\nboxes(x): the number of x's boxes [whole]\n")
    assert prove(shop.theory, claim)[0].verdict == "entailed"


def test_a_key_replaces_what_the_model_coined_and_stays_in_the_file(shop):
    model = shop.translate(HEAVY, formulas=KEYED, settings=shop.keyed)
    assert model.contexts[HEAVY].vocabulary.fixed
    assert "vocabulary: fixed\n" + "".join(f"  {line}\n" for line in KEY.splitlines()) in shop.text
    assert "Parcel(x)" not in shop.text
    assert prove(shop.theory, "P(b) ∧ w(b) = 2001 → H(b)")[0].verdict == "entailed"
    model = shop.translate(HEAVY, SENDS, formulas=KEYED)
    assert (model.asked, model.contexts[SENDS].vocabulary.fixed) == ([SENDS], True)
    assert "warning: [outside-vocabulary] the vocabulary has no symbol for Send(x, y)" in shop.text
    shop.edit("  b: Bo\n", "  b: Bo\n  Send(x, y): x sends y\n")
    assert load_document(shop.theory, Settings()).statements[1].grade == "no doubt found"


def test_a_changed_key_is_followed_except_where_the_file_was_edited(shop):
    shop.translate(HEAVY, formulas=KEYED, settings=shop.keyed)
    assert shop.translate(HEAVY, formulas=KEYED, settings=shop.keyed).asked == []
    shop.edit("b: Bo", "b: Bo Lind")
    shop.key.write_text(KEY.replace("x is heavy", "x is hollow"))
    assert shop.translate(HEAVY, formulas=KEYED, settings=shop.keyed).asked == [HEAVY]
    assert "H(x): x is hollow" in shop.text
    assert "b: Bo Lind" in shop.text


def test_the_key_is_never_the_output(shop):
    with pytest.raises(InputError):
        translate_to_theory(shop.source, shop.key, shop.keyed, Recorded(KEYED), afresh=True)
    assert shop.key.read_text() == KEY


def test_a_key_applies_to_a_text_that_is_not_saved(shop):
    model = Recorded(KEYED)
    assert check([HEAVY], shop.keyed, translate=model) == []
    assert Symbol("predicate", "H", 1) in model.contexts[HEAVY].vocabulary.symbols


@pytest.mark.parametrize(("a", "b"), [("Doctor", "Physician"), ("Member", "Members"), ("Ab", "AB")])
def test_fixed_symbols_stay_apart_unless_their_user_merges_them(shop, a, b):
    formulas = {"Bo is one.": f"{a}(bo)", "The others rest.": f"∀x ({b}(x) → Rest(x))"}
    shop.translate(*formulas, formulas=formulas)
    assert prove(shop.theory, "Rest(bo)")[0].verdict == "entailed"
    shop.key.write_text(f"{a}(x): x is one\n{b}(x): x is the other\nRest(x): x rests\n")
    assert prove(shop.theory, "Rest(bo)", shop.keyed)[0].verdict == "neutral"
    shop.translate(*formulas, formulas=formulas, settings=shop.keyed)
    assert prove(shop.theory, "Rest(bo)")[0].verdict == "neutral"
    assert "warning" not in shop.text
    shop.edit("\nvocabulary:", f"\nmerge: {b} = {a}\nvocabulary:")
    assert prove(shop.theory, "Rest(bo)")[0].verdict == "entailed"


@pytest.mark.parametrize(
    "formula",
    [
        "Merge(source) ∧ Like(unit, formula) ∧ Like(line3, ignore) ∧ Like(vocabulary, domain)",
        'Rain ∧ Grade ∧ R ∧ Fa ∧ Like("C#", "room # 3") ∧ "is: odd [x]"(gone)',
        "Between(a, b, c, d, e, f, g) ∧ Aged(bo, 7) ∧ joined(bo) < 2024-01-01 ∧ limit > 2",
    ],
)
def test_any_names_are_written_and_read_back(formula):
    document = settle(Document((Statement("So.", 1, parse(formula)),)), Settings())
    assert len(document.vocabulary.entries) > 5
    for text in (dumps(document), dumps(document).replace("\n  ", "\n")):
        assert loads(text) == loads(text, "textbook") == document


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("vocabulary:", "vocabulary: fix", "line 8: write `vocabulary:` or `vocabulary: fixed`"),
        ("Heavy(x): x is heavy", "Heavy(x)", "line 11: expected a symbol, a colon"),
        ("[kg]", "[kgz]", "line 10: .kgz. is not a known unit"),
        ("  units:", "  Big(x): x is big\n  units:", "line 17: .*belongs under `vocabulary:`"),
        ("\nline 1:", "\ndisjont: Heavy, Light\nline 1:", "line 14: .*write `disjoint:`"),
        ("\nline 1:", "\nline 1", "line 14: expected `line N:`"),
    ],
)
def test_a_typo_names_its_line(shop, old, new, message):
    with pytest.raises(InputError, match=message):
        loads(shop.text.replace(old, new, 1))


def test_a_doubt_keeps_its_kind_and_a_grade_is_only_written():
    found = (AddedNegation(), UnmarkedList(), Remark.about("[typo] is odd"))
    statement = Statement("Bo runs.", 1, parse("¬Run(bo)"), found)
    text = dumps(Document((statement,)))
    assert "  grade:   probably wrong\n  warning: [added-negation] the formula has a neg" in text
    (read,) = loads(text.replace("probably wrong", "fine")).statements
    assert list(map(type, read.doubts)) == list(map(type, found))
    assert (read.warnings, read.grade) == (statement.warnings, "probably wrong")
    assert replace(read, doubts=found) == statement


def test_warnings_of_version_1_ask_for_a_check():
    found = (AddedNegation(), UnsureModel())
    text = dumps(Document((Statement("Bo runs.", 1, parse("¬Run(bo)"), found),)))
    for doubt in found:
        text = text.replace(f"[{doubt.kind}] ", "")
    old = loads(text.replace("theory 2", "theory 1"))
    assert old.statements[0].grade == loads(dumps(old)).statements[0].grade == "check"
