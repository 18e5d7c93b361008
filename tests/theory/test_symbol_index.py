import pytest

from code4logic.settings import Settings
from code4logic.theory.loading import load_document
from code4logic.theory.symbol_index import MAX_SYMBOLS
from tests.support.recorded import Recorded


def contexts(formulas):
    model = Recorded(formulas)
    load_document(list(formulas), Settings(), model)
    return list(model.contexts.values())


def names(context):
    return {symbol.name for symbol in context.symbols}


def test_a_sentence_is_told_the_symbols_that_it_may_need():
    first, _, last = contexts(
        {
            "Members over 65 get discounts.": "∀x (Member(x) ∧ age(x) > 65 → GetDiscount(x))",
            "Owls hoot.": "∀x (Owl(x) → Hoot(x))",
            "Ruth is a member aged 70.": "Member(ruth) ∧ age(ruth) = 70",
        }
    )
    assert (names(first), names(last)) == (set(), {"Member", "age"})


def test_a_pronoun_gets_the_statement_before():
    _, last = contexts({"Una bakes.": "Bake(una)", "She is tired.": "Tired(una)"})
    assert last.before == "Una bakes."
    assert "una" in names(last)


def test_the_context_does_not_grow_with_the_document():
    kinds = [a + b for a in "bcdfghjklm" for b in ("ax", "ox", "ux", "ix", "ex", "yx")]
    found = contexts({f"Guests book a {k}.": f"∀x (Guest(x) → Book{k.title()}(x))" for k in kinds})
    assert max(len(context.symbols) for context in found) <= MAX_SYMBOLS
    assert "Guest" in names(found[-1])


@pytest.mark.parametrize(
    ("formula", "sentence", "expected"),
    [
        ("In(una, peru)", "Ivo is in Chile.", {"In"}),
        ("At(una, gate) ∧ On(cup, desk)", "Nobody is at home.", {"At"}),
        ("Have(una, key)", "Ivo has the map.", {"Have"}),
        ("Quomp(una)", "Quomps are red.", {"Quomp"}),
        ("Quomps(una)", "Ivo is a quomp.", {"Quomps"}),
        ("Wumpus(una)", "Wumpuses are red.", {"Wumpus"}),
        ("Win(una)", "Ivo won.", {"Win"}),
        ("Leave(una)", "Ivo left.", {"Leave"}),
        ("BelongTo(una, club)", "Anyone belonging to it pays.", {"BelongTo"}),
        ("Play(una)", "Ivo is playing.", {"Play"}),
        ("Cancel(una, trip)", "Ivo cancelled the flight.", {"Cancel"}),
        ("LiveIn(una, peru)", "Ivo is in Chile.", set()),
        ("InsideOf(una, hut)", "Ivo is fond of owls.", set()),
        ("Bed(a)", "Ivo is a baker.", set()),
    ],
)
def test_a_symbol_is_found_by_any_form_of_its_words(formula, sentence, expected):
    _, last = contexts({"It was so.": formula, sentence: "P"})
    assert names(last) == expected
