from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from code4logic.errors import InputError
from code4logic.ingest.files import extract

FILES = Path(__file__).parent / "files"
SPACES = (
    nsdecls("w", "m") + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
LEVELS = [("decimal", "%1."), ("lowerLetter", "(%2)"), ("lowerRoman", "(%3)")]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="90">'
    + "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for n, (form, text) in enumerate(LEVELS)
    )
    + '</w:abstractNum><w:num w:numId="90"><w:abstractNumId w:val="90"/></w:num>'
    '<w:num w:numId="91"><w:abstractNumId w:val="90"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def item(text, level=0, number=90):
    return paragraph(
        text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'
    )


@pytest.fixture
def read(tmp_path):
    def read(*body):
        document = docx.Document()
        document.element.body[:0] = parse_xml(f"<w:body {SPACES}>{''.join(body)}</w:body>")[:]
        numbering = parse_xml(f"<w:numbering {SPACES}>{NUMBERING}</w:numbering>")
        document.part.numbering_part.element.extend(numbering[:])
        document.save(tmp_path / "a.docx")
        return list(filter(None, extract(tmp_path / "a.docx").markdown.split("\n")))

    return read


def test_numbers_come_through_styles_and_merged_headers_are_joined():
    lines = list(filter(None, extract(FILES / "lease-libreoffice.docx").markdown.split("\n")))
    assert lines[:8] == [
        "# 1. Rent",
        "- 1.1 The tenant pays the rent in March.",
        "- **1.2 Discount.** A tenant pays half the rent if:",
        "  (a) the tenant is over 65; or",
        "  (b) the plot:",
        "    (i) has no water; and",
        "    (ii) lies in shade.",
        "# 2. Use",
    ]
    assert "| Plot | Shed Width | Shed Height |" in lines


def test_numbers_go_on_and_restart(read):
    body = [item("u"), item("v", 1), paragraph("So"), item("w"), item("x", 1), item("y", 0, 91)]
    expected = ["1. u", "   (a) v", "So", "2. w", "   (a) x", "1. y", "2. z", "end"]
    assert read(*body, item("z", 0, 91), item("end", 0, 0)) == expected


def test_typed_numbers_nest_by_their_kind(read):
    body = map(paragraph, ["1. Pay if:", "(h) late:", "(i) rude", "2. Go.", "• now"])
    assert read(*body) == ["1. Pay if:", "   (h) late:", "   (i) rude", "2. Go.", "- now"]


def test_tracked_changes_are_accepted(read):
    gone = "<w:del><w:r><w:delText>5</w:delText></w:r></w:del>"
    changed = run("Pay ") + gone + f"<w:ins>{run('6')}</w:ins>" + run("7", "<w:strike/>")
    deleted = item(gone).replace("</w:pPr>", "<w:rPr><w:del/></w:rPr></w:pPr>")
    kept = run("Go.", '<w:strike w:val="0"/>') + run("Draft", "<w:vanish/>")
    assert read(item(changed), deleted, item(kept)) == ["1. Pay 6", "2. Go."]


def test_controls_links_and_text_boxes_are_read_once(read):
    box = f"<w:txbxContent>{paragraph('Dogs wait outside.')}</w:txbxContent>"
    drawn = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    content = f"<w:hyperlink>{run('Members pay.')}</w:hyperlink>"
    content += f"<w:r><mc:AlternateContent>{drawn}</mc:AlternateContent></w:r>"
    control = f"<w:sdt><w:sdtContent>{paragraph(content)}</w:sdtContent></w:sdt>"
    assert read(control) == ["Members pay.", "Dogs wait outside."]


def test_footnotes_come_last():
    lines = extract(FILES / "footnote-pandoc.docx").markdown.split("\n\n")
    assert lines[0] == "A bag costs $50 at the desk."
    assert lines[-2:] == ["# Notes", "Infants carry one bag free."]


def test_a_symbol_is_named_and_a_fraction_is_reported(read):
    symbol = run("Age ") + '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>' + run(" 16")
    half = "<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    lines = read(paragraph(symbol), paragraph(f"{run('Pay ')}<m:oMath>{half}</m:oMath>"))
    assert lines == ["Age ≥ 16", "```text", "Pay 1 2\ufffd", "```"]


def test_a_table_with_a_list_in_a_cell_is_reported_whole(read):
    rows = [[paragraph("Bag"), paragraph("Needs")], [paragraph("Big"), item("tag") + item("lock")]]
    cells = "".join(f"<w:tr><w:tc>{a}</w:tc><w:tc>{b}</w:tc></w:tr>" for a, b in rows)
    expected = ["```table", "Bag | Needs", "Big | 1. tag 2. lock", "```"]
    assert read(f"<w:tbl>{cells}</w:tbl>") == expected


def test_deep_nesting_is_refused(tmp_path):
    document = docx.Document()
    inner = document.element.body
    for _ in range(300):
        inner.insert(0, inner := parse_xml(f"<w:sdt {SPACES}/>"))
    document.save(tmp_path / "a.docx")
    with pytest.raises(InputError, match="nest over 256 deep"):
        extract(tmp_path / "a.docx")
