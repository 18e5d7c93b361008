"""What follows from formulas with amounts, times, operations and counts."""

import pytest

from code4logic import Settings, check, compare, prove
from code4logic.errors import InputError
from code4logic.logic.syntax.parser import parse_term
from code4logic.theory.loading import load_document
from code4logic.theory.preparing import prepare
from tests.support.recorded import Recorded

FORMULAS = Settings(formulas=True)


def proof(premises, claim, **settings):
    return prove(premises.split("; "), claim, Settings(formulas=True, **settings))[0]


def caveats(found):
    return [w for w in found.warnings if "--notation" not in w and "found nowhere" not in w]


CALCULATED = [
    ("rent(flat) = $950", "rent(flat) < 1,000"),
    ("opened(shop) = 2019-11-20", "opened(shop) + 3 years < 2023-01-01"),
    ("cake = 12", "cake / 8 = 1.5"),
    ("pay = £2,400; ∀x (levy(x) = 12.5% * pay); Member(al)", "levy(al) = 30000 pence"),
    ("∀x (load(x) > 30 kg → Heavy(x)); load(trunk) = 67 lb", "Heavy(trunk)"),
    ("cap = 50 lb; load = 23 kg", "load > cap ∧ load = 10 kg + 13 kg"),
    ("slot = 1 hour; talk = 20 minutes", "talk + talk + talk = slot"),
    ("heat = 20 °C", "heat = 68 °F"),
    ("left = 2024-05-14T22:30; back = 2024-05-15T01:00", "back - left = 150 minutes"),
    ("left = 2024-05-14T22:30", "left > 2024-05-14 ∧ left + 1 week = 2024-05-21T22:30"),
    ("came = 09:00; went = 17:30; stay = went - came", "stay = 8.5 hours"),
    ("born = 2008-02-29; today = 2026-02-28", "today - born ≥ 18 years"),
    ("born = 2008-03-01; today = 2026-02-28", "today - born < 18 years"),
    ("sent = 2024-03-31", "sent - 1 month = 2024-02-29 ∧ sent + 1 month = 2024-04-30"),
    (
        "∀x (end(x) = sold(x) + cover(x)); sold(tv) = 2020-02-29; cover(tv) = 2 years",
        "end(tv) = 2022-02-28",
    ),
    ("served = 45.5 days", "$2,000 * served / 13 weeks = $1,000"),
    ("served = 45.5 days; term = 13 weeks", "$2,000 * served / term = 100000 cents"),
    ("fare = £10", "fare / £1 * $1.25 = $12.50"),
    ("rate = $18 per hour; shift = 100 minutes", "rate * shift = $30"),
    ("fee = max(0, load - 23 kg) / 1 kg * $10; load = 25000 g", "fee = $20"),
    ("stay = 2.2", "ceil(stay) = 3 ∧ floor(0 - stay) = -3 ∧ min(stay, 2, 9) = 2"),
    ("half = 2.5", "round(half) = 3 ∧ round(0 - half) = -3 ∧ round(1.005, 2) = 1.01"),
    ("Cost(tea, $2.50); ∀x ∀n (Cost(x, n) ∧ n > 200 cents → Dear(x))", "Dear(tea)"),
]


@pytest.mark.parametrize("logic", ["classical", "closed-world", "forward"])
@pytest.mark.parametrize(("premises", "claim"), CALCULATED)
def test_every_logic_calculates_alike(premises, claim, logic):
    assert proof(premises, claim, logic=logic).verdict == "entailed"


@pytest.mark.parametrize(
    ("premises", "claim", "verdict"),
    [
        ("Open(shop)", "day + 1 month ≥ day + 28 days", "entailed"),
        ("Open(shop)", "day + 1 month ≥ day + 29 days", "neutral"),
        ("day + 1 month = 2023-02-28", "day ≥ 2023-01-28 ∧ day ≤ 2023-01-31", "entailed"),
        ("day + 1 month = 2023-02-28", "day = 2023-01-28", "neutral"),
        ("day > 2024-01-01; lunch = 2024-01-01T12:00", "day ≥ 2024-01-02", "entailed"),
        ("pay = rate * t", "rate = £8 per hour ∧ t = 90 minutes → pay = £12", "entailed"),
        ("tenure + 6 months ≥ 2 years", "tenure ≥ 18", "entailed"),
        ("∀x (fee(x) = ceil(stay(x)) * 5)", "stay(al) = 2.5 → fee(al) = 15", "entailed"),
        (
            "∀x (top(x) = max(a(x), b(x)))",
            "a(t) = 2 kg ∧ b(t) = 500 g → top(t) = 2000 g",
            "entailed",
        ),
        ("Cost(tea, $2.50)", "∃n (Cost(tea, n) ∧ n > 2)", "entailed"),
        ("Weigh(box, 30 kg)", "Weigh(box, 30000 g)", "neutral"),
        ("floor(lab) = 2.5; Room(lab)", "∃x (Room(x) ∧ floor(x) > 2)", "entailed"),
        ("max(tom, 2024) = 5; Person(tom)", "max(tom, 2024) < 6", "entailed"),
        ("floor(lab) = 2.5; Room(lab); cost = 3.5", "floor(cost) = 3", "entailed"),
    ],
)
def test_the_solver_reasons_about_unknowns(premises, claim, verdict):
    assert proof(premises, claim).verdict == verdict


@pytest.mark.parametrize(
    ("premises", "claim", "message"),
    [
        ("fare(bus) = £5", "fare(bus) > $4", "fare(bus), which is counted in GBP"),
        ("load(van) = 5 kg", "load(van) > 3 days", "do not convert"),
        ("fare = £5; cap = $6; Open(shop)", "fare < cap", "do not convert"),
        ("fare = £5; cap = $6; fare < cap", "cap > 0", "do not convert"),
        ("wait = 40 days", "wait > 1 month", "do not convert"),
        ("fare = £5", "fare + 10% > 5", "do not convert"),
        ("sent = 2024-01-01", "sent + 5 business days > sent", "cannot move a date"),
        ("sent = 2024-01-01", "sent + 1.5 months > sent", "no whole number of months"),
        ("sent = 2024-01-01", "sent > 16:00", "a date and with a time of day"),
        ("came = 09:00", "came + 2 > came", "needs a unit"),
        ("heat = 20 °C", "heat + 5 °F > heat", "a temperature or a difference"),
        ("stay = went - came; stay > 8 hours", "came = 09:00", "declare it a date or a time"),
        ("cap - saved > 2 hours", "saved = 19 hours", "declare its unit"),
        ("Open(shop)", "count(n, n > 3) > 0", "ranges over individuals"),
    ],
)
def test_what_does_not_convert_decides_nothing(premises, claim, message):
    found = proof(premises, claim)
    assert found.verdict == "unknown"
    assert message in found.error


@pytest.mark.parametrize(
    ("premises", "claim", "warning"),
    [
        ("total = n * fare; fare = £5; n = 2", "total > $4", "meet in a product"),
        ("pace = way / spell; way = 9 km; spell = 90 minutes", "pace = 6 km/h", "check its unit"),
        ("pay = rate * t", "t = 90 minutes ∧ rate = £8 per hour → pay = £12", "check its unit"),
        ("total = n * each; each = 500 g; n = 3", "total < 2 kg", "declare its unit"),
    ],
)
def test_units_in_a_product_are_not_guessed_in_silence(premises, claim, warning):
    assert any(warning in each for each in proof(premises, claim).warnings)


SHARES = "∀x (Party(x) → share(x) = bill(x) / guests(x)); Party(do); bill(do) = 90; guests(do) = 0"


@pytest.mark.parametrize("logic", ["classical", "closed-world", "forward"])
@pytest.mark.parametrize(("premises", "claim"), [(SHARES, "share(do) > 3"), ("n = 0", "9 / n = 0")])
def test_division_by_zero_decides_nothing_and_says_so(premises, claim, logic):
    found = proof(premises, claim, logic=logic)
    assert found.verdict == ("neutral" if logic == "classical" else "unknown")
    assert len(caveats(found)) == 1
    assert "divides by zero" in caveats(found)[0]


@pytest.mark.parametrize("logic", ["classical", "forward"])
def test_a_guarded_division_gets_no_warning(logic):
    found = proof(SHARES.replace("Party(x)", "guests(x) > 0"), "share(do) > 3", logic=logic)
    assert (found.verdict, caveats(found)) == ("neutral", [])


def test_evidence_shows_dates_and_times_as_such():
    found = proof(
        "left = 2024-05-14T16:00; came = 09:15; due = 2024-06-01",
        "Late(al) ∨ left > due + 1 hour ∨ came > 10:00",
    )
    true = found.to_row()["counterexample"]["true"]
    assert {"left = 2024-05-14T16:00", "came = 09:15"} <= set(true)
    steps = proof("came = 09:15; went = came + 8 hours", "went = 17:15", logic="forward")
    assert "went = 17:15" in [step["fact"] for step in steps.to_row()["derivation"]]


BAGS = "Bag(red); Bag(blue); Own(tom, red); Own(tom, blue)"
ONLY = "∀x (Bag(x) ↔ x = red ∨ x = blue); Person(tom); load(red) = 2 kg; load(blue) = 500 g"


@pytest.mark.parametrize(
    ("premises", "claim", "verdict"),
    [
        (BAGS, "count(x, Bag(x) ∧ Own(tom, x)) ≥ 2", "entailed"),
        (BAGS, "count(x, Bag(x)) = 2", "neutral"),
        (BAGS + "; ¬Bag(tom)", "count(x, Bag(x)) = 2", "entailed"),
        (BAGS + "; ¬Bag(tom); red = blue", "count(x, Bag(x)) = 1", "entailed"),
        (BAGS + "; ∀p (count(x, Own(p, x)) > 1 → Pay(p))", "Pay(tom)", "entailed"),
        ("∀p (count(x, Own(p, x)) > 1 → Pay(p))", "Own(al, a) ∧ Own(al, b) → Pay(al)", "entailed"),
        (ONLY, "sum(x, Bag(x), load(x)) = 2.5 kg", "entailed"),
        (ONLY, "count(x, ∃y (Bag(y) ∧ Bag(x) ∧ load(y) > load(x))) = 1", "entailed"),
    ],
)
def test_counts_and_sums(premises, claim, verdict):
    assert proof(premises, claim).verdict == verdict


def test_a_proof_cites_a_count_as_written_and_says_when_names_had_to_differ():
    found = proof(BAGS + "; count(x, Bag(x)) > 1 → Pay(tom)", "Pay(tom)")
    assert found.to_row()["premises"][-1]["formula"] == "count(x, Bag(x)) > 1 → Pay(tom)"
    assert not caveats(found)
    assert "different individuals" in proof(ONLY, "count(x, Bag(x)) = 2").warnings[0]


def test_the_rule_logics_refuse_a_count_and_so_does_a_crowd():
    assert "only the classical" in proof(BAGS, "count(x, Bag(x)) = 2", logic="closed-world").error
    crowd = "; ".join(f"Bag(b{i})" for i in range(150))
    assert "20,000 parts" in proof(crowd, "count(x, count(y, Near(x, y)) > 1) > 1").error


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        ("load(a) > 2 kg", "load(a) > 2000 g", "equivalent"),
        ("end(a) - start(a) ≥ 2 weeks", "end(a) ≥ start(a) + 14 days", "equivalent"),
        ("count(x, P(x) ∧ Q(x)) > 2", "count(y, Q(y) ∧ P(y)) ≥ 3", "equivalent"),
        ("count(x, P(x)) > 2", "count(x, Q(x)) > 2", "incomparable"),
        ("count(x, P(x)) > 200", "count(x, P(x)) > 100", "stronger"),
    ],
)
def test_compare(a, b, relation):
    assert compare(a, b).relation == relation


def test_check_sees_through_units_and_allows_for_names_to_come():
    rules = ["∀x (load(x) > 2 kg → Heavy(x))", "∀x (load(x) < 2500 g → ¬Heavy(x))"]
    assert [finding.kind for finding in check(rules, FORMULAS)] == ["conflict"]
    assert check(["∀p (count(x, Own(p, x)) > cap → Pay(p))", "cap = 40"], FORMULAS) == []
    (finding,) = check(["∀x (fee(x) > £2 → Dear(x))", "∀x (fee(x) < $1 → Cheap(x))"], FORMULAS)
    assert "do not convert" in finding.message


KEY = """load(x): the weight of x [kg]
part(x): the weight of a part of x [g]
rate(x): the tax rate of x [%]
came(x): when x came [time]
went(x): when x went [time]
stay(x): how long x stayed [hours]
"""


@pytest.fixture
def keyed(tmp_path):
    (tmp_path / "key.txt").write_text(KEY)
    return {"vocabulary": str(tmp_path / "key.txt")}


@pytest.mark.parametrize(
    ("premises", "claim"),
    [
        ("load(a) = 500 g", "load(a) = 0.5"),
        ("load(a) = 1; part(a) = 900", "part(a) < load(a)"),
        ("rate(a) = 20%", "rate(a) = 20 ∧ rate(a) * 50 = 10"),
        ("∀x (stay(x) = went(x) - came(x))", "came(a) = 09:00 ∧ went(a) = 10:30 → stay(a) = 1.5"),
    ],
)
def test_a_vocabulary_gives_the_unit(keyed, premises, claim):
    found = proof(premises, claim, **keyed)
    assert (found.verdict, caveats(found)) == ("entailed", [])


def test_a_term_is_brought_into_a_documents_units(keyed):
    settings = Settings(formulas=True, **keyed)
    prepared = prepare(load_document(["fare(bus) = £2", "load(a) > 1"], settings), settings)

    def converted(text):
        term, unit = prepared.in_units(parse_term(text))
        return str(term), unit

    assert converted("LOAD(a) + 250 g") == ("load(a) + 0.25", "kg")
    assert converted("max(fare(bus), 50 pence)") == ("max(fare(bus), 0.5)", "GBP")
    assert converted("went(a) - came(a)") == ("went(a) - came(a)", "days")
    with pytest.raises(InputError, match="do not convert"):
        converted("fare(bus) + $1")


def test_english_and_formulas_share_their_units():
    said = {
        "A claim is due within 6 months of the sale.": "∀x (due(x) = sold(x) + 6)",
        "The van weighs 900 kg.": "load(van) = 900",
        "The van was sold on 31 August 2023.": "sold(van) = 2023-08-31",
    }
    claims = ["due(van) = 2024-02-29", "load(van) = 0.9 tonnes"]
    proofs = prove(list(said), claims, translate=Recorded(said))
    assert [found.verdict for found in proofs] == ["entailed", "entailed"]
