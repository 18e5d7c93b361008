"""Each case is a doubt, a sentence, and its formula with [the right part/a wrong part]."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.spoiling import trials
from code4logic.english.sentence import analyse
from code4logic.logic.syntax.parser import parse
from code4logic.translate.checks import find_doubts
from code4logic.translate.results import Context

CASES = """
turned-bound | Pupils under 12 ride free. | ∀x (Pupil(x) ∧ age(x) [</>] 12 → RideFree(x))
turned-bound | Bo is 65 or older. | age(bo) [≥/≤] 65
turned-bound | Bo is 65 or older. | 65 [≤/≥] age(bo)
turned-bound | The lift opened before 4 May 1983. | openDate(lift) [</>] 1983-05-04
turned-bound | The load is equal to or lower than the limit. | load [≤/≥] limit
turned-bound | The trip takes 5 to 7 days. | duration(trip) [≥/≤] 5 ∧ duration(trip) ≤ 7
shifted-bound | Bo is at least 18. | age(bo) [≥/>] 18
lost-negation | The bag is not heavier than 9 kg. | weight(bag) [≤/>] 9
lost-negation | Bo is not a cook and is over 30. | [¬/]Cook(bo) ∧ age(bo) > 30
lost-negation | Bo swims unless he is ill. | [¬/]Ill(bo) → Swim(bo)
lost-negation | Neither Bo nor Al swims. | ¬Swim(bo) ∧ [¬/]Swim(al)
lost-negation | None of Bo, Al and Cy swims. | ¬Swim(bo) ∧ ¬Swim(al) ∧ [¬/]Swim(cy)
lost-alternative | Bo is not a cook or a vet. | ¬Cook(bo) ∧ [¬/]Vet(bo)
lost-alternative | Bo is a tall cook or a vet. | (Tall(bo) ∧ Cook(bo)) [∨/∧] Vet(bo)
lost-alternative | Cats and dogs shed. | ∀x (Cat(x) [∨/∧] Dog(x) → Shed(x))
lost-alternative | Bo may be in Rome or Oslo. | MayBeIn(bo, rome) [∨/∧] MayBeIn(bo, oslo)
added-alternative | Bo is a tall cook or a vet. | (Tall(bo) [∧/∨] Cook(bo)) ∨ Vet(bo)
added-alternative | If Bo hums and sings, Al claps. | Hum(bo) [∧/∨] Sing(bo) → Clap(al)
added-alternative | Bo neither hums nor sings. | ¬Hum(bo) [∧/∨] ¬Sing(bo)
swapped-arguments | Bo trusts Al. | Trust([bo, al/al, bo])
swapped-arguments | Bo is trusted by Al. | Trust([al, bo/bo, al])
swapped-arguments | Una is Ivo's aunt. | AuntOf([una, ivo/ivo, una])
swapped-arguments | Everyone trusts someone. | ∀x ∃y Trust([x, y/y, x])
swapped-arguments | Every cat that Bo feeds purrs. | ∀x (Cat(x) ∧ Feed([bo, x/x, bo]) → Purr(x))
swapped-condition | Bo only buys what is new. | ∀x ([Buy(bo, x) → New(x)/New(x) → Buy(bo, x)])
lost-logic | Una trusts Ivo, but no one else. | [∀x (Trust(una, x) ↔ x = ivo)/Trust(una, ivo)]
lost-share | Bo's rent exceeds 30 percent of his income. | rent(bo) > [30 * income(bo)/30]
lost-number | The parcel weighs .5 kg. | weight(parcel) = [0.5/5]
always-true | If Bo hums, Al hums. | Hum(bo) → Hum([al/bo])
never-true | Bo is over 5 and under 9. | age(bo) > [5/9] ∧ age(bo) < [9/5]
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_the_wrong_formula_is_doubted_and_the_right_one_is_not(case):
    kind, text, written = case.split(" | ")
    right, wrong = (parse(re.sub(r"\[(.*?)/(.*?)\]", side, written)) for side in (r"\1", r"\2"))
    assert find_doubts(analyse(text), right) == []
    assert kind in [doubt.kind for doubt in find_doubts(analyse(text), wrong)]


def test_a_doubt_points_at_its_words():
    text = "Bags of at most 9 kg fly."
    (doubt,) = find_doubts(analyse(text), parse("∀x (Bag(x) ∧ weight(x) ≥ 9 → Fly(x))"))
    assert [text[span.start : span.end] for span in doubt.words] == ["at most 9"]
    assert str(doubt) == 'the formula has weight(x) ≥ 9, which turns "at most 9" round'


def test_most_spoilt_formulas_are_caught_and_few_right_ones_doubted():
    pairs = Path(__file__).parents[2] / "benchmarks/heldout/pairs.jsonl"
    tried, doubted = Counter(), Counter()
    for row in map(json.loads, pairs.read_text("utf-8").splitlines()):
        for way, caught, _ in trials(row["text"], parse(row["accepted"][0]), Context()):
            tried[way] += 1
            doubted[way] += caught
    shares = {way: doubted[way] / tried[way] for way in tried}
    assert shares.pop("right") <= 0.1
    assert len(shares) == 5
    assert min(shares.values()) >= 0.75
