import pytest

from code4logic import parse
from code4logic.english.questions import answered, as_claim, gist
from code4logic.english.readback.questions import as_question, as_statement
from code4logic.formats.vocabulary import parse_vocabulary
from code4logic.logic.syntax.parser import parse_term

KEY = """Fines(x): x has unpaid fines
Paid(x): x has paid the deposit
May(x): x may borrow a laptop
Care(x, y): x cares for y
Trust(x, y): y is trusted by x
Boss(x): x's manager agrees
R: It is raining
pay(x): what x earns in a week [GBP]
bags(x): the number of x's bags [whole]
cabin(x): the cabin of x [basic economy, business]"""
WORDS = parse_vocabulary(list(enumerate(KEY.splitlines(), 1)))


@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ("Am I eligible?", "I am eligible."),
        ("Do I get a refund?", "I get a refund."),
        ("Can't I park here?", "I can park here."),
        ("May Ruth Adler use the pool?", "Ruth Adler may use the pool."),
        ("Can my daughter swim here?", "My daughter can swim here."),
        ("Is the parcel over 30 kg?", "The parcel is over 30 kg."),
        ("Are visitors allowed in?", "Visitors are allowed in."),
        ("Has the invoice been paid?", "The invoice has been paid."),
        ("Is there a fee?", "There is a fee."),
        ("Is it true that Bo hums?", "Bo hums."),
        ("Bo hums", "Bo hums."),
    ],
)
def test_a_question_becomes_the_claim_that_it_asks_about(question, claim):
    assert as_claim(question) == claim


@pytest.mark.parametrize(
    ("fact", "question"),
    [
        ("Fines(me)", "Do you have unpaid fines?"),
        ("Fines(tom)", "Does Tom have unpaid fines?"),
        ("Paid(i)", "Have you paid the deposit?"),
        ("May(me)", "May you borrow a laptop?"),
        ("Care(me, tom)", "Do you care for Tom?"),
        ("Care(tom, me)", "Does Tom care for you?"),
        ("Trust(tom, me)", "Are you trusted by Tom?"),
        ("Boss(me)", "Does your manager agree?"),
        ("Member(me)", "Are you a member?"),
        ("R", "Is it raining?"),
        ("age(me) > 16", "Is your age more than 16?"),
        ("pay(me)", "What do you earn in a week, in GBP?"),
        ("pay(tom)", "What does Tom earn in a week, in GBP?"),
        ("bags(me)", "What is the number of your bags?"),
        ("cabin(me)", "What is your cabin (basic economy or business)?"),
    ],
)
def test_a_fact_is_asked_for_in_the_words_of_its_gloss(fact, question):
    node = parse_term(fact) if fact[0].islower() and ">" not in fact else parse(fact)
    assert as_question(node, WORDS) == question


@pytest.mark.parametrize(
    ("fact", "said"),
    [
        ("¬Fines(me)", "you do not have unpaid fines"),
        ("pay(me) = 90", "what you earn in a week is 90 GBP"),
        ("Care(tom, me) ∧ Fines(tom)", "Tom cares for you and has unpaid fines"),
    ],
)
def test_verbs_agree_with_you(fact, said):
    assert as_statement(parse(fact), WORDS) == said


def test_a_question_is_the_same_from_either_side_but_not_when_denied():
    assert gist("Am I a member?") == gist("are you a member")
    assert gist("What is my pay?") == gist("What is your pay, in GBP?")
    assert gist("Am I not a member?") != gist("Are you a member?")


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("Are you over 65? No.", [("Are you over 65?", "No")]),
        ("What is your pay, in GBP? £1,200.50", [("What is your pay, in GBP?", "£1,200.50")]),
        ("Do you rent? yes. Do you work? no", [("Do you rent?", "yes"), ("Do you work?", "no")]),
        ("Do you rent? I don't know", [("Do you rent?", "I don't know")]),
    ],
)
def test_answered_questions_are_found(line, parts):
    assert list(answered(line)) == parts
