import pytest

from code4logic.english.sentence import analyse
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import Symbol
from code4logic.translate.checks import vagueness
from code4logic.translate.results import Context
from tests.support.checks import warnings


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Geese that migrate don't lay eggs.", "∀x (Goose(x) ∧ Migrate(x) → ¬LayEgg(x))"),
        ("Una won the race and left.", "Win(una, race) ∧ Leave(una)"),
        ("Neither oaks nor elms bloom.", "∀x (Oak(x) ∨ Elm(x) → ¬Bloom(x))"),
        ("Una neither sings nor hums.", "¬(Sing(una) ∨ Hum(una))"),
        ("Guests are required to attend.", "∀x (Guest(x) → MustAttend(x))"),
        ("Guests must not smoke.", "∀x (Guest(x) → ¬MaySmoke(x))"),
        ("Bag7 weighs no more than 1,200 grams.", "weight(bag7) ≤ 1200"),
        ("Ivo has twenty-five goats.", "goatCount(ivo) = 25"),
        ("Ivo has two hundred and forty goats.", "goatCount(ivo) = 240"),
        ("Ivo has a thousand and one goats.", "goatCount(ivo) = 1001"),
        ("Ivo weighs three and a half tonnes.", "weight(ivo) = 3.5"),
        (
            "Ivo has between two hundred and five hundred goats.",
            "goatCount(ivo) ≥ 200 ∧ goatCount(ivo) ≤ 500",
        ),
        ("A pass is required to dive.", "∀x (Dive(x) → HavePass(x))"),
        ("To dive, a guest must be fit.", "∀x (Guest(x) ∧ Dive(x) → Fit(x))"),
        ("Non-members pay.", "∀x (¬Member(x) → Pay(x))"),
        ("Nobody but Una sings.", "∀x (Sing(x) → x = una)"),
        ("No, Una does not sing.", "¬Sing(una)"),
        ("A gem is considered precious if it is rare.", "∀x (Gem(x) ∧ Rare(x) → Precious(x))"),
        ("If A feeds B, then B follows A.", "∀x ∀y (Feed(x, y) → Follow(y, x))"),
        ("Ivo was born on 4 May 1983.", "bornDate(ivo) = 1983-05-04"),
        ("Dr. Zoë Ng works unless she is ill.", "¬Ill(zoëNg) → Work(zoëNg)"),
        ("Grandpa Ivo hums anyway.", "Hum(ivo)"),
        ("Una sings so long as Ivo hums.", "Hum(ivo) → Sing(una)"),
        ("Nobody is their own aunt.", "∀x ¬AuntOf(x, x)"),
        ("No one is perfect.", "∀x ¬Perfect(x)"),
        ("Una is not both rich and old.", "¬Rich(una) ∨ ¬Old(una)"),
        ("Una fed a cat, and the cat purred.", "Feed(una, cat) ∧ Purr(cat)"),
        ("Una sings only if Ivo hums.", "Sing(una) → Hum(ivo)"),
        ("Una is older than 65.", "age(una) > 65"),
        ("Una returned after 12 days.", "returnTime(una) = 12"),
        ("If anyone sings, Ivo hums.", "∀x (Sing(x) → Hum(ivo))"),
        ("Only cats that are old purr.", "∀x (Cat(x) ∧ Purr(x) → Old(x))"),
        ("Water is necessary for growing.", "∀x (Grow(x) → HaveWater(x))"),
        ("Una sings if, but only if, Ivo hums.", "Sing(una) ↔ Hum(ivo)"),
    ],
)
def test_a_faithful_formula_raises_no_doubt(text, formula):
    assert warnings(text, formula) == []


@pytest.mark.parametrize(
    ("text", "formula", "doubt"),
    [
        ("Old cats purr.", "∀x (Cat(x) → Purr(x))", 'leaves out "Old"'),
        ("Cats purr.", "∀x (Cat(x) ∧ Happy(x) → Purr(x))", 'adds "happy"'),
        ("Una is impatient.", "Patient(una)", 'leaves out "impatient"'),
        ("Una isn't rich and isn't old.", "¬Rich(una) ∧ Old(una)", "loses a negation"),
        ("Una is rich.", "¬Rich(una)", "a negation that the sentence lacks"),
        ("Una is older than 65.", "Older(una)", "loses the number 65"),
        ("Una is older than 65.", "age(una) > 56", "has 56"),
        ("Guests must pay.", "∀x (Guest(x) → Pay(x))", 'loses "must"'),
        ("Una sings only when Ivo hums.", "Sing(una) ↔ Hum(ivo)", "both ways"),
        ("Una isn't both rich and old.", "¬Rich(una) ∧ ¬Old(una)", 'as "neither"'),
        ("No cat is both rich and old.", "∀x (Cat(x) → ¬Rich(x) ∧ ¬Old(x))", 'as "neither"'),
        ("Guests are required to pay.", "∀x (Guest(x) → Pay(x))", 'loses "required to"'),
        ("Guests are required to have a pass.", "∀x (Guest(x) → HavePass(x))", "loses"),
        ("Non-members pay.", "∀x (Member(x) → Pay(x))", 'leaves out "Non"'),
        ("Plan B fails.", "Fail(plan)", 'leaves out "B"'),
        ("Guests pay.", "∀x (Guest(x) → MustPay(x))", 'adds "must"'),
        ("Una sings if Ivo hums.", "Sing(una) ∧ Hum(ivo)", 'loses "if"'),
        ("Una sings if and only if Ivo hums.", "Sing(una) → Hum(ivo)", "if and only if"),
        ("Una sings if Ivo hums.", "Sing(una) → Hum(ivo)", "swaps"),
        ("If Ivo hums, then Una does not sing.", "¬Sing(una) → Hum(ivo)", "swaps"),
        ("A cat purrs only when it is fed.", "∀x (Cat(x) ∧ Fed(x) → Purr(x))", "swaps"),
        ("Only cats purr.", "∀x (Cat(x) → Purr(x))", "swaps"),
        ("Water is necessary for growing.", "∀x (HaveWater(x) → Grow(x))", "swaps"),
        ("Being a cat is sufficient for purring.", "∀x (Purr(x) → Cat(x))", "swaps"),
        ("Una was stung by a wasp.", "Sting(wasp, una)", "takes wasp for one particular"),
        ("Cats purr.", "∀x (Cat(x) ∧ Purr(x) → Purr(x))", "concludes what it has assumed"),
        ("Una is the best baker.", "Good(una) ∧ Baker(una)", 'leaves out "best"'),
        ("Una is taller than Ivo.", "Tall(una, ivo)", 'leaves out "taller"'),
        ("Each cat has an old toy.", "∀x (Cat(x) → ∃y (Old(y) ∧ Toy(y)))", "about its subject"),
        ("The dam was built before 1950.", "buildYear(dam) = 1950", '"before 1950" as exactly'),
        ("Ivo paid at least $30.", "payAmount(ivo) = 30", "as exactly"),
        ("If Ivo hums, he is glad.", "Hum(ivo) → Glad(he)", 'who "he" is'),
        ("Una is a US baker.", "Baker(una)", 'leaves out "US"'),
        ("If a person hums, the person is glad.", "Hum(person) → Glad(person)", "one particular"),
        ("Cats purr.", "Cat(x) → Purr(x)", "no quantifier binds the variable x"),
    ],
)
def test_each_kind_of_fault_is_named(text, formula, doubt):
    assert any(doubt in found for found in warnings(text, formula))


def test_a_contrapositive_is_no_swap():
    assert not any(
        "swaps" in w for w in warnings("Una sings if Ivo hums.", "¬Sing(una) → ¬Hum(ivo)")
    )


def test_a_changed_arity_is_a_doubt():
    context = Context((Symbol("predicate", "Own", 2),))
    assert warnings("Una owns.", "Own(una)", context) == ["Own(x) was Own(x, y) before"]


def test_a_pronoun_may_bring_in_words_of_the_sentence_before():
    assert warnings("She sings.", "Sing(una)", Context(before="Una is a baker.")) == []
    assert warnings("She sings.", "Sing(una)") == ['the formula adds "una"']


def test_vague_words_are_never_passed_off_as_exact():
    assert "Most" in str(vagueness(analyse("Most owls hunt."), parse("∃x (Owl(x) ∧ Hunt(x))"))[0])
    assert vagueness(analyse("Una has at most 3 cats."), parse("catCount(una) ≤ 3")) == []


def test_a_premise_may_leave_out_its_reason_and_a_claim_may_not():
    text = "Una sings because Ivo hums."
    assert warnings(text, "Sing(una)") == []
    assert warnings(text, "Sing(una)", Context(new_names=True)) != []
