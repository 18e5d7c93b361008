"""Names, links, roles and outcomes: in the theory file, compiled, and through a changed text."""

from dataclasses import replace

import pytest

from code4logic.batch.premises import checksum
from code4logic.errors import InputError
from code4logic.logic.syntax.parser import parse
from code4logic.settings import Settings
from code4logic.theory import links
from code4logic.theory.carrying import carry_over
from code4logic.theory.document import Document, Links, Role, Statement
from code4logic.theory.file.comments import with_comments
from code4logic.theory.file.reading import loads
from code4logic.theory.file.writing import dumps
from code4logic.theory.loading import assemble
from code4logic.theory.preparing import prepare
from code4logic.theory.sources import english_pieces
from tests.support.rules import theory

LIBRARY = """\
code4logic theory 2
vocabulary:
  Member(x): x has joined
outcome: CanBorrow, fee            # what we decide

rule 4: Members may borrow.        # the main rule
  formula: ∀x (Member(x) → CanBorrow(x))
line 12: Banned people may not borrow.
  rule: 4.1                        # my name
  formula: ∀x (Banned(x) → ¬CanBorrow(x))
  Overrides: Rule 4.
rule 5:
  formula: Contractor(x)
  exempts: 4
rule 5a:
  formula: ∀y (Student(y) → fee(y) = 5)
rule 6:
  formula: ∀x (fee(x) = 10)
  otherwise                        # the usual fee
rule 7:
  formula: ∀x (CanBorrow(x) → Adult(x))
  role: requirement for CanBorrow
"""


def compiled(*rules, head=""):
    return {p.rule: str(p.formula) for p in prepare(theory(*rules, head=head), Settings()).premises}


def doubts(prepared):
    return {p.rule: [doubt.kind for doubt in found] for p, found in prepared.doubts.items()}


def test_links_round_trip_in_their_order_and_with_their_comments():
    document = loads(LIBRARY)
    assert [s.rule for s in document.statements] == ["4", "4.1", "5", "5a", "6", "7"]
    assert document.statements[0].text == "Members may borrow."
    assert document.statements[1].links == Links(overrides=("4",))
    assert document.statements[5].links.role == Role("requirement", "CanBorrow")
    again = loads(text := with_comments(dumps(document), LIBRARY))
    assert (again.statements, again.outcomes) == (document.statements, ("CanBorrow", "fee"))
    assert "# the main rule\nrule 4: Members may borrow.\n" in text
    assert "# the usual fee\nrule 6:\n" in text
    assert "# what we decide\noutcome:" in text


def test_the_compiled_theory():
    prepared = prepare(loads(LIBRARY), Settings())
    premises = {p.rule: p for p in prepared.premises if p.rule}
    assert list(premises) == ["4", "4.1", "5a", "6", "7"]
    assert premises["4"].formula == parse(
        "∀x (Member(x) ∧ ¬Contractor(x) ∧ ¬Banned(x) → CanBorrow(x))"
    )
    assert premises["6"].formula == parse("∀x (¬Student(x) → fee(x) = 10)")
    (part,) = prepared.limited[premises["4"]]
    assert [(x.premise.rule, x.kind) for x in part.limits] == [
        ("5", "exemption"),
        ("4.1", "override"),
    ]
    assert part.limits[1].premise == premises["4.1"]
    assert {p.rule: s.name for p, s in prepared.requirements.items()} == {"7": "CanBorrow"}
    assert [symbol.name for symbol in prepared.outcomes] == ["CanBorrow", "fee"]
    assert not prepared.doubts


@pytest.mark.parametrize(
    ("upper", "condition"),
    [
        ("∀b ∀a (Rare(b) → ¬Take(a, b))", "¬Rare(y)"),
        ("∀x (Young(x) → ¬Take(x, atlas))", "¬(y = atlas ∧ Young(x))"),
        ("∀x ∀y ∀z (Owe(x, z) → ¬Take(x, y))", "¬∃z Owe(x, z)"),
        ("∀a ∀b ∀x (Owe(a, x) → ¬Take(a, b))", "¬∃x1 Owe(x, x1)"),
        ("∀a ¬Take(a, a)", "¬(y = x)"),
        ("∀a (Book(a) ∧ Rare(a) → Locked(a))", "¬(Book(y) ∧ Rare(y))"),
        ("Book(atlas) ∧ Lost → Fine", "¬(y = atlas ∧ Book(atlas) ∧ Lost)"),
        ("∀y (Rare(y) → Locked(y))", "¬Rare(y)"),
        ("Strike → Closed", "¬Strike"),
        ("∀a ∀b ((Rare(b) → ¬Take(a, b)) ∧ (Late(a) → Fined(a)))", "¬Rare(y)"),
    ],
)
def test_a_rule_gives_way_for_the_same_individuals(upper, condition):
    found = compiled("∀x ∀y (Member(x) ∧ Book(y) → Take(x, y))", f"{upper}; overrides: 1")
    assert found["1"] == str(parse(f"∀x ∀y (Member(x) ∧ Book(y) ∧ {condition} → Take(x, y))"))


def test_amounts_are_not_individuals():
    found = compiled("∀x (A(x) → Pay(x, 50))", "∀y (B(y) → Pay(y, 30)); overrides: 1")
    assert found["1"] == "∀x (A(x) ∧ ¬B(x) → Pay(x, 50))"


@pytest.mark.parametrize("exemption", ["∀x C(x)", "∃x C(x)", "C(x)", "∀y (C(y) → ¬P(y))"])
def test_the_forms_of_an_exemption(exemption):
    found = compiled("∀x (A(x) → P(x))", f"{exemption}; exempts: 1")
    assert found == {"1": "∀x (A(x) ∧ ¬C(x) → P(x))"}


def test_an_exemption_can_be_overridden():
    found = compiled("A → P", "C; exempts: 1", "D → Q; overrides: 2")
    assert found["1"] == "A ∧ ¬(C ∧ ¬D) → P"


def test_a_requirement_overrides_without_its_outcome():
    found = compiled("O → A", "S ∧ O → B; overrides: 1", head="outcome: O")
    assert found["1"] == "O ∧ ¬S → A"


def test_a_run_of_otherwise_grows_slowly():
    rules = [f"∀x (A{n}(x) → fee(x) = {n}){'; otherwise' * bool(n)}" for n in range(40)]
    assert compiled(*rules)["40"].count("A") == 40
    assert compiled("A → P", "B → Q; otherwise", "R; otherwise")["3"] == "¬A ∧ ¬B → R"


def test_links_hold_after_merges_and_units():
    rules = ("∀x (w(x) > 2 → Heavy(x)); units: w in kg", "∀y (w(y) > 9000 → ¬Big(y))")
    found = compiled(
        rules[0], f"{rules[1]}; units: w in g; overrides: 1", head="merge: Big = Heavy"
    )
    assert found["1"] == str(parse("∀x (w(x) > 2 ∧ ¬(w(x) > 9) → Heavy(x))"))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (["P", "Q; overrides: 11"], "under rule 2 names rule 11, .* did you mean rule 1"),
        (["P", "Q; exempts: line 3"], "names line 3, and there is no such"),
        (["P; overrides: 1"], "that statement itself"),
        (["P; overrides: 2", "Q; overrides: 3", "R; overrides: 1"], "cycle: (.*rule [123]){4}"),
        (["P; otherwise: 2", "Q; otherwise: 1"], "cycle"),
        (["P; otherwise"], "under rule 1 has no rule before it"),
        (["P; overrides:"], "line 5: name the rules"),
        (["P; overrides 2"], "write `overrides:`"),
        (["P; role: boss"], "a role is"),
        (["P; rule: 9"], "is rule 1 already"),
        (["Paid; outcome: Payd"], "names Payd, which no formula has: did you mean Paid"),
        (["P", *(f"Q{n} → P; otherwise: {n}" for n in range(1, 80))], "too large"),
    ],
)
def test_bad_links_are_refused(rules, message):
    with pytest.raises(InputError, match=message):
        compiled(*rules)


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr(links, "MAX_PAIRS", 20)
    with pytest.raises(InputError, match="over 20 pairs"):
        compiled("P", *(f"Q{n} → P; overrides: {n}" for n in range(1, 8)))


def test_doubts_about_links():
    document = theory(
        "A → P; ignore",
        "∀x (B(x) → Q(x)); overrides: 1",
        "; overrides: 2",
        "∀x (C(x) → R(x))",
        "∀y D(y); exempts: 4",
        "E → S; role: requirement for T",
        "F → U",
        "G(a) ∧ G(a, b) → ¬U; overrides: 7",
    )
    assert doubts(prepare(document, Settings())) == {
        "2": ["idle-link", "unknown-limit"],
        "4": ["unrelated-limit"],
        "6": ["unfit-role"],
        "7": ["doubtful-limit"],
        "8": ["remark"],
    }


@pytest.mark.parametrize(
    ("rule", "outcome"),
    [
        ("A ∧ O → B", "O"),
        ("O ∧ A → B; role: requirement", "O"),
        ("A ∧ C → B; role: requirement", "C"),
        ("O ∧ A → B; role: requirement for a", "A"),
        ("O → B; role: grant", None),
        ("¬O → B", None),
        ("O → P", None),
    ],
)
def test_roles(rule, outcome):
    prepared = prepare(theory(rule, "X → O ∧ P", head="outcome: O, P"), Settings())
    assert [symbol.name for symbol in prepared.requirements.values()] == [outcome] * bool(outcome)


@pytest.mark.parametrize(
    ("text", "formula", "outcome"),
    [
        ("Only members may borrow books.", "MayBorrow(x, y) ∧ Book(y) → Member(x)", "MayBorrow"),
        ("Only members get discounts.", "GetDiscount(x) → Member(x)", "GetDiscount"),
        ("A refund is paid only if it is due.", "Refund(x) ∧ Paid(x) → Due(x)", "Paid"),
        ("Guests must be 18 to vote.", "Vote(x) ∧ Guest(x) → age(x) ≥ 18", "Vote"),
        ("To vote, guests must register.", "Guest(x) ∧ Vote(x) → MustRegister(x)", "Vote"),
        ("Staff may park only on Sundays.", "Staff(x) ∧ MayPark(x, y) → Sunday(y)", "MayPark"),
        ("Only members may borrow.", "Member(x) → MayBorrow(x)", None),
        ("Staff have only 20 days.", "Staff(x) → days(x) = 20", None),
        ("Staff must report to security.", "Staff(x) ∧ Security(y) → MustReportTo(x, y)", None),
        ("Members may borrow.", "Member(x) → MayBorrow(x)", None),
    ],
)
def test_a_necessary_condition_is_a_requirement_that_the_file_shows(text, formula, outcome):
    document = Document((Statement(text, 1, parse(f"∀x ∀y ({formula})")),), settled=True)
    required = prepare(document, Settings()).requirements
    assert [symbol.name for symbol in required.values()] == [outcome] * bool(outcome)
    assert (f"role:    requirement for {outcome}" in dumps(document)) == bool(outcome)
    assert not loads(dumps(document)).statements[0].edited
    changed = loads(dumps(document).replace(f"requirement for {outcome}", "grant"))
    assert not prepare(changed, Settings()).requirements


def test_links_count_in_a_checksum():
    rules = ("A → P", "B → ¬P")
    documents = [theory(*rules), theory(*rules, head="outcome: P")]
    documents += [theory(rules[0], f"{rules[1]}; {key}: 1") for key in links.LINK_KEYS]
    assert len(set(map(checksum, documents))) == len(documents)


CATS, OWLS, BATS = "Cats may sleep indoors.", "Owls hoot at night.", "Bats do not fly by day."


def changed(text, new, *, at, add, afresh=False):
    """The theory of `text`, with a line added under the statement `at`, carried over to `new`."""
    old = assemble(english_pieces(text))
    statements = tuple(replace(s, formula=parse(f"P{n}")) for n, s in enumerate(old.statements))
    stored = dumps(replace(old, statements=statements))
    old = loads(stored.replace(f": {at}\n", f": {at}\n  {add}\n"))
    pieces, orphans = carry_over(english_pieces(new), old, afresh)
    return loads(dumps(replace(assemble(pieces), orphans=orphans)))


def overridden(document):
    statements = links.referable(document)
    return [statements[j].text for _, _, j in links.RuleDirectory(statements).links()]


@pytest.mark.parametrize("afresh", [False, True])
@pytest.mark.parametrize(
    ("new", "meant"),
    [
        (f"{BATS}\n\n{CATS}\n\n{OWLS}", CATS),
        (f"{BATS} {CATS}\n\n{OWLS}", CATS),
        (f"{BATS}\n\nCats may now sleep indoors.\n\n{OWLS}", "Cats may now sleep indoors."),
        (f"{BATS}\n\n{OWLS}", CATS),
    ],
)
def test_a_line_reference_follows_its_statement(new, meant, afresh):
    document = changed(f"{CATS}\n\n{OWLS}", new, at=OWLS, add="overrides: line 1", afresh=afresh)
    assert overridden(document) == [meant]
    assert [s.text for s in document.orphans] == [CATS] * (meant not in new)


def test_links_of_a_sentence_that_is_gone_are_kept_and_come_back():
    document = changed(f"{CATS}\n\n{OWLS}", f"{BATS}\n\n{CATS}", at=OWLS, add="exempts: line 1")
    assert [(s.text, s.links.exempts) for s in document.orphans] == [(OWLS, (3,))]
    pieces, orphans = carry_over(english_pieces(f"{OWLS}\n\n{BATS}\n\n{CATS}"), document)
    assert (overridden(assemble(pieces)), orphans) == ([CATS], ())


def test_handwritten_rules_stay_where_they_were():
    text = "Dogs bark.\n\nBanned people may not borrow."
    pieces, orphans = carry_over(english_pieces(text), loads(LIBRARY))
    assert ([p.rule for p in pieces], orphans) == ([None, "4", "4.1", "5", "5a", "6", "7"], ())


@pytest.mark.parametrize(
    ("new", "meant", "reference"),
    [
        (f"1. {BATS}\n2. {CATS}\n3. {OWLS}", [CATS], "2"),
        (f"1. {CATS} {BATS}\n2. {OWLS}", [CATS, BATS], "1"),
        (f"1. {BATS}\n2. {OWLS}", [CATS], "was 1"),
    ],
)
def test_a_reference_to_a_number_follows_a_renumbering(new, meant, reference):
    document = changed(f"1. {CATS}\n2. {OWLS}", new, at=OWLS, add="overrides: 1")
    assert overridden(document) == meant
    assert [s.links.overrides for s in document.statements if s.links] == [(reference,)]


def test_a_name_of_the_users_is_kept_and_no_new_number_joins_it():
    stored = dumps(assemble(english_pieces(f"1. {CATS}\n2. {OWLS}")))
    old = loads(stored.replace("rule:    2", "rule: 3"))
    pieces, _ = carry_over(english_pieces(f"1. {OWLS}\n2. {CATS}\n3. {BATS}"), old)
    assert [piece.rule for piece in pieces] == ["3", "2", None]
