"""The checks of a document's last piece, whose program has [the right part/a wrong part]."""

import re
from collections import Counter

import pytest

from benchmarks.spoiling import pieces, spoilers_in, trials
from code4logic.english.sentence import analyse
from code4logic.translate.checks import find_doubts
from code4logic.translate.worked_documents import read_documents, shipped_documents

CASES = """
lost-negation rules
You can row if you are not ill and have a parent who cannot swim.
    Implies([not /]"x is ill" and "x has a parent who cannot swim", "x can row")

added-negation rules
You can row if you have a boat that does not leak.
    Implies([/not ]"x has a boat that does not leak", "x can row")

added-negation rules
If you are fit, you need not wear a vest.
    Implies([/not ]"x is fit", not "x must wear a vest")

lost-alternative rules
You can row if you have an oar or paddle of your own or you are a coach.
    Implies("x has an oar or paddle of x's own" [or/and] "x is a coach", "x can row")

turned-bound rules
You can row if you have a child under 9 and are over 20.
    Implies("x has a child under 9" and "x's age" [>/<] 20, "x can row")

turned-bound rules
Crews of 2 to 8 can row.
    Implies([2 <= "x's crew" <= 8/2 >= "x's crew" <= 8], "x can row")

turned-bound rules
You may not row after 19:30.
    Implies("the time that x rows" [>/<] '19:30', not "x may row")

turned-bound rules
You get a grant if your rent is over 40% of your income.
    Implies("x's rent" [>/<] '40%' * "x's income", "x gets a grant")

swapped-condition rules
# Grant
To qualify you must row.
    [Requires("x gets the Grant", "x rows")/Implies("x rows", "x gets the Grant")]

swapped-condition rules
Coaches may row.
    [Implies("x is a coach", "x may row")/Requires("x may row", "x is a coach")]

lost-negation rules
You cannot row unless you are insured.
    [Requires("x can row", "x is insured")/Implies("x is insured", "x can row")]

lost-negation rules
Rowers must pay a levy.
    Implies("x is a rower", "x must pay a levy")
Coaches are exempt from the levy.
    Implies("x is a coach", [not /]"x must pay a levy")

lost-words rules
Rowers must pay a levy.
    Implies("x is a rower", "x must pay a levy")
This does not apply to retired coaches.
    Implies("x is a [retired /]coach", Excepted)

lost-words rules
Boats: Junior members may borrow a scull (see the rota), even if it rains, because ours are dry.
    Implies("x is a [junior /]member", "x may borrow a scull")

lost-words rules
Members may borrow a scull (if they are insured).
    Implies("x is a member"[ and "x is insured"/], "x may borrow a scull")

lost-words rules
> You can row if you are insured and at least two of these apply:
    Implies(["x is insured" and /]Items, "x can row")

lost-words rules
> Junior members must not:
    Implies("x is a [junior /]member", Items)

lost-negation rules
> Members must not:
    Implies("x is a member", Items)
- swim in the lock; or
    [not /]"x may swim in the lock"

added-words rules
> You can row if you have been trained in:
    Implies(Items, "x can row")
- first aid
    "x has been trained in first aid[/ abroad]"

other-words argument
Everyone who trains hard on the river is strong.
    ForAll(x, Implies("x trains hard on the river", Strong(x)))
Everyone who smokes is slow.
    ForAll(x, Implies(Smoke(x), Slow(x)))
Oriel is a smoker who keeps up hard river training.
    [Smoke/Slow](oriel) and "x trains hard on the river"(oriel)

lost-negation argument
Oriel Vane is reliable.
    Reliable(orielVane)
Vane is unreliable.
    [not /]Reliable(orielVane)

lost-negation argument
When gate_open, the lock controller shall satisfy !pump_running.
    Implies(GateOpen, [not /]PumpRunning)

said-of-all argument
Oriel often stays late to help with the boats.
    "x often stays late to help with the boats"[(oriel)/]

said-of-all argument
The coach is tired and stays late to help with the boats.
    Tired(coach) and "x stays late to help with the boats"[(coach)/]
"""


def doubts(text):
    (document,) = read_documents(f"=== {text}")
    *_, (said, program, context) = pieces(document)
    return find_doubts(analyse(said), program.formula, context, program.entries, program.required)


@pytest.mark.parametrize("case", CASES.strip().split("\n\n"), ids=lambda case: case.split()[0])
def test_the_right_program_has_no_doubt_and_the_wrong_one_is_caught(case):
    kind, text = case.split(" ", 1)
    right, wrong = (re.sub(r"\[(.*?)/(.*?)\]", side, text) for side in (r"\1", r"\2"))
    assert doubts(right) == []
    assert kind in [doubt.kind for doubt in doubts(wrong)]


def test_other_words_for_an_earlier_symbol_are_one_slight_doubt():
    (doubt,) = doubts(
        "argument\n"
        "Oriel gives away old oars at the regatta.\n"
        '    "x gives away old oars at the regatta"(oriel)\n'
        "Bram hands out old oars at the regatta.\n"
        '    "x gives away old oars at the regatta"(bram)'
    )
    assert not doubt.grave
    assert str(doubt) == (
        'the formula takes "hands out old oars at the regatta" '
        'to mean "x gives away old oars at the regatta"'
    )


def test_few_worked_programs_are_gravely_doubted_and_most_spoilt_ones_caught():
    tried, doubted = Counter(), Counter()
    documents = shipped_documents()
    for document in documents[:: 1 + len(documents) // 15]:
        for text, program, context in pieces(document):
            for way, caught, _ in trials(text, program, context, spoilers_in(context)):
                tried[way] += 1
                doubted[way] += caught
    assert doubted["right, gravely"] <= 0.1 * tried["right"]
    for way in ("a ¬ dropped", "a condition dropped", "a wrong symbol reused"):
        assert doubted[way] >= 0.6 * tried[way] > 0
