"""One policy in every format, and the files that are refused.

The Word and PDF files in `files/` were saved by the programs that their names give.
"""

import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.reading_files import pdf_of, shown
from code4logic.errors import InputError
from code4logic.ingest.files import extract
from code4logic.ingest.files.pdf import reading as pdf
from code4logic.ingest.pieces import Passage
from code4logic.ingest.splitting import split

FILES = Path(__file__).parent / "files"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
WORD = (FILES / "policy-pandoc.docx").read_bytes()
SAVED = [FILES / "policy.html", *sorted(FILES.glob("policy-*"))]
SCAN = "612 0 0 792 0 0 cm /I Do"
TEXT = shown("Members pay no fee.", 72, 200)


def outline(text, markdown=True):
    return [replace(piece, line=None) for piece in split(text, markdown=markdown)]


@pytest.mark.parametrize("path", SAVED, ids=lambda p: p.name)
def test_one_policy_has_one_outline_in_every_format(path):
    expected = outline((FILES / "policy.md").read_text("utf-8"))
    assert {"2", "table 1 cell B3", "5"} <= {getattr(piece, "rule", None) for piece in expected}
    assert outline(extract(path).markdown) == expected


def test_plain_text_has_that_outline_too():
    """But for `block`, which quotes the source and the headings that it marks."""
    text, markdown = (
        [
            replace(piece, block="") if isinstance(piece, Passage) else piece
            for piece in outline((FILES / name).read_text("utf-8"), name == "policy.md")
        ]
        for name in ("policy.txt", "policy.md")
    )
    assert text == markdown


@pytest.mark.parametrize("name", ["lease-libreoffice.docx", "lease-libreoffice.pdf"])
def test_automatic_clause_numbers_name_the_rules(name):
    pieces = split(extract(FILES / name).markdown, markdown=True)
    rules = {getattr(piece, "rule", None): piece.text for piece in pieces}
    assert rules["1.1"] == "The tenant pays the rent in March."
    assert "November" in rules["2.2"]
    assert "light a fire" in rules["2.1(b)"] and "(b)" not in rules["2.1(b)"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", pdf_of([SCAN, SCAN]), "it is scanned"),
        ("a.pdf", pdf_of([shown("Scanned by a phone", 72, 780) + SCAN]), "it is scanned"),
        ("a.pdf", pdf_of([TEXT, SCAN]), "page 2 is scanned"),
        ("a.pdf", pdf_of([SCAN, TEXT, SCAN, SCAN, SCAN]), "pages 1, 3 to 5 are scanned"),
        ("a.pdf", pdf_of([""]), "no text"),
        ("a.pdf", pdf_of([""] * 1001), "over 1,000 pages"),
        ("a.pdf", (FILES / "locked.pdf").read_bytes(), "locked with a password"),
        ("a.pdf", pdf_of([TEXT])[:300], "damaged"),
        ("a.pdf", b"Members pay no fee.", "not a PDF file"),
        ("a.pdf", WORD, r"end its name in \.docx"),
        ("a.docx", pdf_of([TEXT]), r"end its name in \.pdf"),
        ("a.html", pdf_of([TEXT]), r"end its name in \.pdf"),
        ("a.docx", WORD[:2000], "damaged"),
        ("a.docx", b"", "is empty"),
        ("a.docx", OLE + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        ("a.docx", OLE, "old Word"),
        ("a.doc", OLE, r"save it as \.docx"),
        ("a.rtf", rb"{\rtf1 Members pay.}", "RTF"),
        ("a.odt", b"PK\3\4mimetypeapplication/vnd.oasis.opendocument.text", "OpenDocument"),
        ("a.html", b"<div>" * 200, "nest over 100 deep"),
        ("a.html", b"<table><tr><td>a<td colspan=99999999>b", "over 100 columns"),
        ("a.html", b"<p>caf\xe9", "--encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause) as refusal:
        extract(tmp_path / name)
    assert str(refusal.value).count(name) == 1


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        extract(tmp_path / "none.pdf")


def test_an_archive_that_swells_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr("word/document.xml", bytes(50_000_001))
    with pytest.raises(InputError, match="unpacks to over 50,000,000 bytes"):
        extract(tmp_path / "a.docx")


def test_a_pdf_that_swells_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_UNPACKED", 10_000)
    (tmp_path / "a.pdf").write_bytes(pdf_of([TEXT + " " * 6_000] * 2))
    with pytest.raises(InputError, match="unpacks to over 10,000 bytes"):
        extract(tmp_path / "a.pdf")
