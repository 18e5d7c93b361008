from pathlib import Path

import pytest

from benchmarks.reading_files import pdf_of, shown
from code4logic.ingest.files import extract

FILES = Path(__file__).parent / "files"


def words(path):
    return extract(path).markdown.split()


def lines(*texts, left=72, top=200, step=12):
    return "".join(shown(text, left, top + step * n) for n, text in enumerate(texts))


def columns(*rows, top=200, step=12):
    cells = ((cell, n, m) for n, row in enumerate(rows) for m, cell in enumerate(row) if cell)
    return "".join(shown(cell, 72 + 150 * m, top + step * n) for cell, n, m in cells)


@pytest.fixture
def read(tmp_path):
    def read(*pages):
        (tmp_path / "a.pdf").write_bytes(pdf_of(list(pages)))
        return list(filter(None, extract(tmp_path / "a.pdf").markdown.split("\n")))

    return read


def test_a_printed_page_reads_as_its_source():
    """It has two columns, running heads, struck words, and a table and a paragraph over pages."""
    assert words(FILES / "layout-chromium.pdf") == words(FILES / "layout.html")


def test_an_exported_document_reads_as_its_source():
    assert words(FILES / "lease-libreoffice.pdf") == words(FILES / "lease-libreoffice.docx")


def test_each_line_has_its_page():
    found = extract(FILES / "layout-chromium.pdf")
    pages = dict(zip(found.markdown.split("\n"), found.pages, strict=True))
    assert (pages["| Zone 1 | $10 | $15 |"], pages["| Zone 14 | $140 | $145 |"]) == (1, 2)
    assert found.lines == ()


def test_a_sentence_runs_past_the_foot_the_number_and_the_head(read):
    head = shown("Club rules", 72, 50)
    first = head + lines("Members pay no fee for", top=600) + shown("1", 300, 750)
    second = head + lines("the first year. Guests pay.", top=120) + shown("2", 300, 750)
    assert read(first, second) == ["Members pay no fee for the first year.", "Guests pay."]


def test_headings_that_count_with_the_pages_are_kept(read):
    pages = (shown(f"Article {n}", 72, 80, 10, "B") + lines("Members pay.") for n in (1, 2))
    assert read(*pages) == ["# Article 1", "Members pay.", "# Article 2", "Members pay."]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        (["Staff get a reim-", "bursement."], "Staff get a reimbursement."),
        (["Staff work full-", "time."], "Staff work full-time."),
        (["Staff get pre-", "and post-tax pay."], "Staff get pre- and post-tax pay."),
        (["Staff wait 5-", "7 days."], "Staff wait 5-7 days."),
        (
            ["Staff obey the rule in clause", "3.2 Part B."],
            "Staff obey the rule in clause 3.2 Part B.",
        ),
    ],
)
def test_lines_are_joined(read, broken, whole):
    assert read(lines(*broken)) == [whole]


def test_a_footnote_does_not_change_a_number(read):
    page = shown("A bag on any flight of ours costs $50", 72, 200) + shown("1", 232.7, 196, 6)
    note = shown("1 Infants pay less.", 72, 700, 8)
    expected = ["A bag on any flight of ours costs $50", "# Notes", "Infants pay less."]
    assert read(page + note) == expected


def test_an_unruled_table_is_joined_over_pages(read):
    first = columns(["Bag", "Fee"], ["First", "$5"], top=600)
    second = columns(["Second", "$9"], ["Third", "$20"]) + lines("Tax is extra.", top=240)
    table = ["| Bag | Fee |", "| --- | --- |", "| First | $5 |", "| Second | $9 |"]
    assert read(first, second) == [*table, "| Third | $20 |", "Tax is extra."]


def test_wrapped_cells_are_joined_where_spacing_shows_the_rows(read):
    page = columns(["Bag", "Fee"]) + columns(["First", "free for"], ["", "members"], top=220)
    page += columns(["Second", "$9"], top=252)
    assert read(page)[2:] == ["| First | free for members |", "| Second | $9 |"]


def test_rows_that_cannot_be_told_apart_are_reported_whole(read):
    page = columns(["Bag", "Fee"], ["First", "$5"], ["", "$7"], ["Second", "$9"])
    assert read(page) == ["```table", "Bag | Fee", "First | $5", "| $7", "Second | $9", "```"]


def test_a_table_with_no_outer_border_keeps_its_outer_cells(read):
    rows = [["Bag", "Low", "Mid", "Top"], *([name, "$1", "$2", "$3"] for name in "ABC")]
    rules = "".join(f"60 {588 - 16 * n} m 600 {588 - 16 * n} l S\n" for n in range(3))
    rules += "".join(f"{x} 604 m {x} 540 l S\n" for x in (210, 360, 510))
    assert read(columns(*rows, step=16) + rules)[2:] == [f"| {n} | $1 | $2 | $3 |" for n in "ABC"]


def test_a_slanted_watermark_is_reported_apart(read):
    mark = "BT /B 40 Tf 0.7 0.7 -0.7 0.7 80 560 Tm (DRAFT) Tj ET"
    assert read(lines("Members pay.") + mark) == ["Members pay.", "```text", "DRAFT", "```"]


def test_wide_spaces_that_line_up_by_chance_are_no_table(read):
    page = lines("Members pay.", "Members who") + lines(
        "A guest who comes with a member pays half, and those",
        "bring two guests pay more.",
        left=147,
    )
    text = "Members pay. A guest who comes with a member pays half, and those Members who bring"
    assert read(page) == [f"{text} two guests pay more."]


def test_a_table_with_a_row_that_fits_no_columns_is_reported_whole(read):
    page = columns(["Bag", "Fee"], ["First", "$5"]) + lines(
        "Any bag that weighs more than thirty kilos", top=224
    )
    lines_read = read(page + shown("$90", 300, 224))
    assert lines_read[0] == "```table" and lines_read[-2].endswith("$90")


def test_a_bold_line_with_a_colon_is_a_heading_unless_a_list_follows(read):
    label = shown("Fees:", 72, 180, 10, "B")
    assert read(label + lines("Members pay.")) == ["# Fees:", "Members pay."]
    assert read(label + lines("• entry", "• hire")) == ["**Fees:**", "- entry", "- hire"]
