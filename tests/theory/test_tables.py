from pathlib import Path

import pytest

import code4logic
from code4logic.apps.web.page.texts import Text, read_text
from code4logic.ingest.splitting import split
from code4logic.settings import Settings
from code4logic.theory.loading import load_document
from code4logic.theory.updating import translate_to_theory
from tests.support.recorded import Recorded


def table(*rows):
    lines = [f"| {row} |" for row in rows]
    return "\n".join([lines[0], "|---" * (rows[0].count("|") + 1) + "|", *lines[1:]])


def rules(text):
    found = [getattr(piece, "formula", None) for piece in split(text, markdown=True)]
    return [str(formula.body).replace("$x", "x") for formula in found if formula]


FEES = ["tier(x) = gold → fee(x) = 0", "tier(x) = silver → fee(x) = 5"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (table("Tier | Fee", "**Gold** | Free", "Silver | $5", "Guest | N/A"), FEES),
        (table("Tier | Gold | Silver", "Fee | $0 | $5"), FEES),
        ("Tier     Fee\nGold     0\nSilver   5", FEES),
        ("Tier     Fee\n----     ---\nGold       0\nSilver     5", FEES),
        ("Tier\tFee\nGold\t0\nSilver\t5\nGuest\t", FEES),
        ("Tier | Fee\nGold | 0\nSilver | 5", FEES),
        (
            table("Weight (kg) | Tracked", "up to 5 | ✗", "5 to 10 | yes", "10+ | ✓"),
            [
                "weight(x) ≤ 5 → ¬Tracked(x)",
                "weight(x) > 5 ∧ weight(x) ≤ 10 → Tracked(x)",
                "weight(x) > 10 → Tracked(x)",
            ],
        ),
        (
            "Postage by age:\n\n"
            + table("Age | Zone 1 | Zone 2", "0-15 | £1 | ", "over 15 | | £1,200"),
            [
                "age(x) ≥ 0 ∧ age(x) ≤ 15 ∧ zone(x) = zone1 → postage(x) = 1",
                "age(x) > 15 ∧ zone(x) = zone2 → postage(x) = 1200",
            ],
        ),
        (
            table(
                "Tier | Cabin | Bags", "Gold | Economy | 2", " | First | 3", "Red or Blue | Any | 1"
            ),
            [
                "tier(x) = gold ∧ cabin(x) = economy → bags(x) = 2",
                "tier(x) = gold ∧ cabin(x) = first → bags(x) = 3",
                "tier(x) = red ∨ tier(x) = blue → bags(x) = 1",
            ],
        ),
        (
            table(" | Basic | Pro", "Fee | $5 | up to $9", "Phone support | No | Yes"),
            [
                "plan(x) = basic → fee(x) = 5",
                "plan(x) = pro → fee(x) ≤ 9",
                "plan(x) = basic → ¬HavePhoneSupport(x)",
                "plan(x) = pro → HavePhoneSupport(x)",
            ],
        ),
        (
            table(
                "Stay | Fee", "up to 1 hour | £1", "up to 90 minutes | £2", "over 1.5 hours | £8"
            ),
            [
                "stay(x) ≤ 1 → fee(x) = 1",
                "stay(x) > 60 ∧ stay(x) ≤ 90 → fee(x) = 2",
                "stay(x) > 1.5 → fee(x) = 8",
            ],
        ),
        (
            table("Minimum order | Discount", "10 | 5%", "50 | 10%"),
            ["order(x) ≥ 10 ∧ order(x) < 50 → discount(x) = 5", "order(x) ≥ 50 → discount(x) = 10"],
        ),
        (
            table("Income over | But not over | Rate", "$0 | $11k | 10%", "$11k | | 12%"),
            [
                "income(x) > 0 ∧ income(x) ≤ 11000 → rate(x) = 10",
                "income(x) > 11000 → rate(x) = 12",
            ],
        ),
        (
            table("Tier | Age | Fee", "Red | 0-5 | 1", "Red | 6+ | 2", "Blue | up to 6 | 3"),
            [
                "tier(x) = red ∧ age(x) ≥ 0 ∧ age(x) ≤ 5 → fee(x) = 1",
                "tier(x) = red ∧ age(x) ≥ 6 → fee(x) = 2",
                "tier(x) = blue ∧ age(x) ≤ 6 → fee(x) = 3",
            ],
        ),
        (
            table("Tier | Cover | Length", "Gold | £1.5m | 2m (6.5 ft)"),
            ["tier(x) = gold → cover(x) = 1500000", "tier(x) = gold → length(x) = 2"],
        ),
        (
            table(
                "Notice | Fee",
                "7 days or more but less than 14 days before arrival | $5 per guest",
                "14 days or longer before arrival | No fee",
            ),
            [
                "noticeBeforeArrival(x) ≥ 7 ∧ noticeBeforeArrival(x) < 14 → feePerGuest(x) = 5",
                "noticeBeforeArrival(x) ≥ 14 → feePerGuest(x) = 0",
            ],
        ),
        (
            "# Fare\n\n" + table("Adult | £10", "Child | £5"),
            ["category(x) = adult → fare(x) = 10", "category(x) = child → fare(x) = 5"],
        ),
        (table("Days | Fee", "56-29 | 5"), ["days(x) ≥ 29 ∧ days(x) ≤ 56 → fee(x) = 5"]),
        (
            "# Fare\n\n" + table("Age | Zone A | Zone B", "Under 18s | 1 | 2", "Aged 18+ | 3 | "),
            [
                "age(x) < 18 ∧ zone(x) = zoneA → fare(x) = 1",
                "age(x) < 18 ∧ zone(x) = zoneB → fare(x) = 2",
                "age(x) ≥ 18 ∧ zone(x) = zoneA → fare(x) = 3",
            ],
        ),
        (table("Max weight | 23 kg", "Fee | $5"), ["maxWeight(x) = 23", "fee(x) = 5"]),
        (
            table("Role | Write", "Guest | ", "Editor | X"),
            ["role(x) = editor → Write(x)"],
        ),
        (
            table("Role | Write", "Guest | x", "Editor | ✓"),
            ["role(x) = guest → ¬Write(x)", "role(x) = editor → Write(x)"],
        ),
        (
            table(" | Basic | Premium", "Disk | 5 GB | 1 TB", "Ads | Yes | No"),
            [
                "plan(x) = basic → disk(x) = 5",
                "plan(x) = premium → disk(x) = 1",
                "plan(x) = basic → HaveAds(x)",
                "plan(x) = premium → ¬HaveAds(x)",
            ],
        ),
        (
            table("Item | Value", "Max weight | 23 kg", "Fee | $5"),
            ["maxWeight(x) = 23", "fee(x) = 5"],
        ),
        (
            "".join(
                f"## {t}\n\nSize  Fee\nBig   {n}\n\n" for t, n in (("Inland", 1), ("Abroad", 2))
            ),
            ["size(x) = big → inlandFee(x) = 1", "size(x) = big → abroadFee(x) = 2"],
        ),
    ],
)
def test_each_cell_is_a_rule(text, expected):
    assert rules(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table("Tier | Fee", "Gold | $0", "Silver | $5 plus 2%"), "no name, number"),
        (table("Tier | Fee", "Gold | $0", "Gold | $5"), "tell the rows apart"),
        (table("Tier | Fee", "Gold | $0 | $1"), "more cells"),
        (table("Age | Fare", "0-4 | 50%", "5+ | £2"), "do not convert"),
        (table("Age | Fare", "0-4 | £1", "Adult | £2"), "different kinds"),
        (table("Tier | Fee"), "a row"),
        (table("Adult | £10 | £8", "Child | £5 | £4"), "where a header should"),
        (table("Tier | Fee", "Gold | $5", "Silver | $5 per kg"), "counted differently"),
        (table("Tier | Fee", "Gold | £5-10k"), "no name, number"),
        (table("Tier | Lounge", "Gold | ", "Silver | "), "no text"),
    ],
)
def test_a_table_that_is_not_understood_is_reported_whole(text, cause):
    (piece,) = split(text, markdown=True)
    assert cause in piece.error
    assert piece.text == " ".join(text.split())


def test_a_case_is_decided_in_any_unit_and_cites_its_cell():
    text = table("Weight | Price (£)", "under 500 g | 1", "500 g to 2 kg | 3", "over 2 kg | 8")
    (proof,) = code4logic.prove(text, "weight(box) = 1.5 kg → price(box) = 3")
    assert proof.verdict == "entailed"
    assert [(p.rule, p.line) for p in proof.premises] == [("table 1 cell B3", 4)]


def test_each_step_of_a_ladder_starts_where_the_last_ends_in_any_unit():
    text = table("Stay | Fee", "up to 30 minutes | £1", "up to 2 hours | £2", "up to 1 day | £9")
    stays = (("20 minutes", 1), ("1 hour", 2), ("5 hours", 9))
    for stay, fee in stays:
        answer = code4logic.ask(text, "fee(car)", case=f"stay(car) = {stay}")
        assert (answer.value, answer.warnings) == (fee, ())


def test_bands_that_overlap_have_a_warning():
    cells = split(table("Days | Fee", "1-7 | $5", "5-14 | $10", "15+ | $20"), markdown=True)
    assert [[doubt.kind for doubt in cell.doubts] for cell in cells] == [
        ["overlapping-bands"],
        ["overlapping-bands"],
        [],
    ]


def test_a_sentence_about_gold_members_meets_the_table():
    text = table("Tier | Fee", "Gold | $0", "Silver | $5") + "\n\nGold members get tea."
    model = Recorded({"Gold members get tea.": "∀x (GoldMember(x) → GetTea(x))"})
    claims = [
        "tier(bo) = gold → GetTea(bo)",
        "GoldMember(bo) → fee(bo) = 0",
        "Silver(bo) → ¬GoldMember(bo)",
    ]
    proofs = code4logic.prove(load_document(text, Settings(), model), claims)
    assert [proof.verdict for proof in proofs] == ["entailed"] * 3
    assert "is taken to mean" in proofs[0].warnings[0]


def test_the_theory_file_follows_the_table_and_keeps_a_corrected_cell(tmp_path):
    source, theory = tmp_path / "a.md", tmp_path / "a.fol"
    source.write_text(table("Tier | Fee (EUR)", "Gold | 0", "Silver | 5", "Guest | N/A"))
    translate_to_theory(source, theory, Settings(), Recorded({}))
    assert (
        "tier(x): the tier of x [gold, silver, guest]\n  fee(x): the fee of x [EUR]"
        in theory.read_text()
    )
    theory.write_text(theory.read_text().replace("fee(x) = 5", "fee(x) = 6"))
    source.write_text(table("Tier | Fee (EUR)", "Tin | 9", "Gold | 1", "Silver | 5"))
    translate_to_theory(source, theory, Settings(), Recorded({}))
    fees = (("tin", 9), ("gold", 1), ("silver", 6))
    proofs = code4logic.prove(theory, [f"tier(bo) = {t} → fee(bo) = {n}" for t, n in fees])
    assert {(proof.verdict, proof.warnings) for proof in proofs} == {("entailed", ())}
    assert "[tin, gold, silver]" in theory.read_text()


def test_a_cell_of_an_html_file_keeps_its_source_line(tmp_path):
    source, theory = tmp_path / "a.html", tmp_path / "a.fol"
    html = "<h1>Fees</h1>\n<table>\n<tr><th>Tier<th>Fee\n\n\n<tr><td>Gold<td>$5\n</table>"
    source.write_text(html)
    (cell,) = translate_to_theory(source, theory, Settings()).statements
    assert cell.line == 6
    assert not load_document(theory, Settings()).warnings
    source.write_text(html.replace("$5", "$6"))
    assert "has changed" in load_document(Path(theory), Settings()).warnings[0]


def test_a_picture_that_fills_a_cell_is_read_by_its_description(tmp_path):
    source = tmp_path / "a.html"
    source.write_text('<table><tr><th>Tier<th>Lounge<tr><td>Gold<td><img alt="Yes"></table>')
    (cell,) = load_document(source, Settings()).statements
    assert str(cell.formula) == "∀x (tier(x) = gold → HaveLounge(x))"


def test_a_statement_of_a_pdf_file_keeps_its_page(tmp_path):
    source = Path(__file__).parents[1] / "ingest" / "files" / "policy-chromium.pdf"
    translate_to_theory(source, tmp_path / "a.fol", Settings(), Recorded({}))
    document = load_document(tmp_path / "a.fol", Settings())
    assert ({s.page for s in document.statements}, document.warnings) == ({1}, ())
    (proof,) = code4logic.prove(document, "kindOfTool(it) = handTool → deposit(it) = 10")
    (cited,) = proof.to_row()["premises"]
    assert (cited["rule"], cited["page"]) == ("table 1 cell B2", 1)


def test_the_workbench_keeps_the_listed_values_while_sentences_wait():
    text = table("Tier | Fee", "Gold | $0", "Silver | $5") + "\n\nGold members get tea."
    shown = read_text(Text(theory="", text=text, formulas=False), Settings())
    assert "tier(x): the tier of x [gold, silver]" in shown["theory"]


def test_a_table_that_is_not_understood_stays_ignored_however_it_was_written(tmp_path):
    source, theory = tmp_path / "a.md", tmp_path / "a.fol"
    written = "|Tier|Fee|\n|:-|-:|\n|**Gold**|$1|\n|Gold|$2|"
    theory.write_text(f"code4logic theory 1\n\nline 1: {' '.join(written.split())}\n  ignore\n")
    for text in (written, table("Tier | Fee", "Gold | $1", "Gold | $2")):
        source.write_text(text)
        document = translate_to_theory(source, theory, Settings(), Recorded({}))
        assert ([s.ignored for s in document.statements], document.orphans) == ([True], ())
