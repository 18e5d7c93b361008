from code4logic.document.reading import load_document
from code4logic.document.vocabulary import MAX_SYMBOLS
from code4logic.settings import Settings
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
