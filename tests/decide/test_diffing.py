"""`diff`: what a new version of a policy decides differently."""

from pathlib import Path

import code4logic
from tests.support.cli import run
from tests.support.recorded import Recorded

GYM = Path(__file__).parents[2] / "examples/gym/gym.fol"


def ask(question, case="", policy=GYM, **options):
    return code4logic.ask(policy, question, case, **options)


def test_diff_tries_those_whom_a_rule_names_and_counts_up_to_a_limit():
    old = ["∀x (Member(x) → Enter(x))"]
    (change,) = code4logic.diff(old, ["∀x (Member(x) ∧ x ≠ bob → Enter(x))"])
    assert (change.case, change.before, change.after) == ("Member(bob)", "yes", "no")
    old, new = ([f"∀p (count(x, Own(p, x)) > {n} → Rich(p))"] for n in (400, 500))
    assert "counts of at most" in code4logic.diff(old, new)[0].error


def test_diff_reports_a_version_that_contradicts_itself():
    rules = ["∀x (Dog(x) → Bark(x))"]
    (change,) = code4logic.diff(rules, [*rules, "Open ∧ ¬Open"])
    assert "the new version contradicts itself" in change.error


def test_a_reordered_product_is_no_change():
    rules = ["∀x (share(x) = days(x) / 92)", "∀x (Part(x) → time(x) = hours(x) / 40)"]
    old, new = "rate * share(x) * time(x)", "time(x) * share(x) * rate"
    assert code4logic.diff(*([*rules, f"∀x (pay(x) = {term})"] for term in (old, new))) == []


def test_diff_gives_a_case_that_ask_bears_out():
    new = GYM.with_name("revised.fol")
    outcome = run("diff", GYM, new, "--json")
    (row,) = outcome.rows
    assert (row["outcome"], row["before"], row["after"], outcome.code) == (
        "MaySwim",
        "no",
        "yes",
        1,
    )
    assert [ask(row["question"], row["case"], path).answer for path in (GYM, new)] == ["no", "yes"]
    assert [statement["rule"] for statement in row["statements"]["new"]] == ["1"]
    assert (run("diff", GYM, GYM).code, run("diff", GYM, GYM, "--json").out) == (0, "")


def test_a_changed_limit_that_concludes_nothing_is_a_change():
    old, new = ([f"∀x (Booking(x) → guests(x) ≤ {most})"] for most in (5, 6))
    (change,) = code4logic.diff(old, new)
    assert (change.outcome, change.before, change.after) == ("guests", "yes", "depends")


def test_only_the_changed_sentences_of_a_new_text_are_translated():
    model = Recorded(
        {
            "Dogs bark.": "∀x (Dog(x) → Bark(x))",
            "Cats purr.": "∀x (Cat(x) → Purr(x))",
            "Every cat purrs.": "∀y (Cat(y) → Purr(y))",
        }
    )
    new = "Dogs bark. Every cat purrs. Blah is blah."
    (change,) = code4logic.diff("Dogs bark. Cats purr.", new, translate=model)
    assert "of the new version was not translated" in change.error
    assert model.asked.count("Dogs bark.") == 1
