import csv
import io
import json

import openpyxl
import pytest

from code4logic.errors import InputError
from code4logic.formats.answers import read_answers
from code4logic.formats.pairs import TranslationPair, read_pairs
from code4logic.formats.records import read_records
from code4logic.formats.rows import read_rows, read_texts
from code4logic.formats.writers import write_rows

TEXTS = ["If it rains, the café shuts.", '"Rex" is a dog.', "All owls hunt; no owl sings."]
TABLE = [["id", "text"], *([f"s{n}", text] for n, text in enumerate(TEXTS))]
OBJECTS = [{"id": id, "text": text} for id, text in TABLE[1:]]


def delimited(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    return out.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return save


def texts(path, *arguments):
    return [row.error or text for row, text in read_texts(path, *arguments)]


FILES = {
    "a.txt": "\n".join(TEXTS),
    "a.md": "# Title\n\n- {}\n```\ncode\n```\n## Part\n1. {}\n> **{}**\n".format(*TEXTS),
    "a.csv": delimited(TABLE),
    "semicolons.csv": delimited(TABLE, ";"),
    "declared.csv": "sep=;\n" + delimited(TABLE, ";"),
    "headless.csv": delimited(TABLE[1:]),
    "index.csv": delimited([["", "text"], *TABLE[1:]]),
    "one.csv": delimited([row[1:] for row in TABLE]),
    "typed.csv": "Sentence\n" + "\n".join(TEXTS),
    "bare.csv": "\n".join(TEXTS),
    "a.tsv": delimited(TABLE, "\t"),
    "typed.tsv": "\n".join("\t".join(row) for row in TABLE),
    "excel.txt": delimited(TABLE, "\t"),
    "a.jsonl": "\n".join(map(json.dumps, OBJECTS)),
    "lines.json": "\n".join(map(json.dumps, OBJECTS)),
    "a.json": json.dumps(OBJECTS, indent=1),
    "wrapped.json": json.dumps({"sentences": TEXTS}),
}
SAVINGS = {
    "clean": lambda text: text,
    "notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "empty rows": lambda text: text.replace("\n", "\n\n") + "\n \n",
    "capitals": lambda text: text.replace("text", "TEXT"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FILES)
def test_every_saving_gives_the_same_texts(saved, name, saving):
    assert texts(saved(name, SAVINGS[saving](FILES[name]))) == TEXTS


def test_an_underlined_heading_is_no_row(saved):
    assert texts(saved("a.md", "Birds\n---\nOwls hunt.\n\n---\n")) == ["Owls hunt."]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl", "a.json"])
def test_a_code_fence_around_the_file(saved, name):
    assert texts(saved(name, f"```text\n{FILES[name]}\n```\n")) == TEXTS


@pytest.mark.parametrize("saving", ["clean", "notepad", "empty rows"])
@pytest.mark.parametrize("separator", ",;\t")
def test_every_reader_of_tables_takes_them_as_saved(saved, saving, separator):
    def table(name, *rows):
        title = [["Spring term"], [""] * len(rows[0])]
        return saved(name, SAVINGS[saving](delimited([*title, *rows], separator)))

    formula = "Own(al, rex)"
    (pair,) = read_pairs(table("a.csv", ["TEXT", "Formula"], ["Al owns Rex.", formula]))
    assert (pair.text, pair.formula) == ("Al owns Rex.", formula)

    key = table("key.csv", ["Question", "Formula"], ["1", "P"], ["２", formula])
    answers = table("answers.csv", ["Student", "QUESTION", "Answer"], ["s1", "Q2", "R(a, b)"])
    (answer,) = read_answers(answers, key)
    assert (answer.text, [text for _, text in answer.keys]) == ("R(a, b)", [formula])

    for names in (["reference", "prediction"], ["premises", "claims"]):
        path = table("b.csv", [name.title() for name in names], [formula, "P"])
        (record,) = read_records(path, "utf-8", names)
        assert record.fields == dict(zip(names, [formula, "P"], strict=True))


@pytest.mark.parametrize("title", [["Sentences"], ["My corpus", ""], ["Saved", "2024-01-05"]])
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_title_above_the_header(saved, title, kind):
    rows = [title, ["", ""], *TABLE]
    path = saved(f"a.{kind}", delimited(rows, ";"))
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    found = [(row.line, row.fields, text) for row, text in read_texts(path)]
    assert found == [(4 + n, {"id": f"s{n}"}, text) for n, text in enumerate(TEXTS)]


@pytest.mark.parametrize(
    ("name", "bad", "cause"),
    [
        ("a.csv", '2,"Never closed.', "line 3 has a quote that is never closed"),
        ("a.csv", "2,If so, then so.", "line 3 has 3 cells where the table has 2"),
        ("a.csv", "2,", "line 3 has no text"),
        ("a.jsonl", '{"text": ', "line 3 is not JSON"),
        ("a.jsonl", '{"text": 5}', "line 3 has no text"),
    ],
)
def test_a_bad_line_spoils_only_itself(saved, name, bad, cause):
    head, good = ("id,text", "1,Owls hunt.") if name == "a.csv" else ("", '{"text": "Owls hunt."}')
    first, second, third = texts(saved(name, "\n".join([head, good, bad, good])))
    assert first == third == "Owls hunt."
    assert cause in second


def test_the_column_is_asked_for_only_where_it_is_in_doubt(saved):
    assert texts(saved("a.csv", "id,utterance\n1,Owls hunt.")) == ["Owls hunt."]
    path = saved("b.csv", "id,Rule,Note\n1,Owls hunt.,Seen at night.")
    assert texts(path, "rule") == ["Owls hunt."]
    with pytest.raises(InputError, match="one of Rule, Note with --column"):
        texts(path)
    with pytest.raises(InputError, match="no column body: it has id, Rule, Note"):
        texts(path, "body")


def test_unreadable_files_name_the_cause(saved):
    path = saved("a.csv", FILES["a.csv"], "cp1252")
    assert texts(path, None, "cp1252") == TEXTS
    for bad, cause in [
        (path, "--encoding"),
        (path.with_name("gone.txt"), "No such file"),
        (saved("a.xlsx", "text"), "not a sound xlsx"),
        (saved("a.json", '[\n{"text": "a"'), "not JSON.*line 2"),
    ]:
        with pytest.raises(InputError, match=cause):
            texts(bad)


@pytest.mark.parametrize("kind", ["jsonl", "json", "csv", "tsv", "xlsx"])
def test_written_rows_read_back_and_formulas_stay_text(tmp_path, kind):
    path = tmp_path / f"out.{kind}"
    write_rows(path, [{"id": "-4", "text": "=SUM(A1)"}, {"text": "∀x P(x)", "late": "yes"}])
    first, second = (row.fields for row in read_rows(path, expect=["text"]))
    assert first["id"] == "-4"
    assert first["text"] == ("'=SUM(A1)" if kind.endswith("sv") else "=SUM(A1)")
    assert (second["text"], second["late"]) == ("∀x P(x)", "yes")


def test_a_failed_write_keeps_the_old_file(saved):
    path = saved("out.csv", "old")
    with pytest.raises(ZeroDivisionError):
        write_rows(path, ({"n": 1 / n} for n in (1, 0)))
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_pairs(saved):
    for content in ["Sentence;FOL\nAl owns Rex.;Own(al, rex)", '\nAl owns Rex.,"Own(al, rex)"']:
        assert read_pairs(saved("a.csv", content)) == [
            TranslationPair("Al owns Rex.", "Own(al, rex)", 2)
        ]
    story = {"story_id": 7, "premises": "A.\nB.", "premises-FOL": "P\nQ"}
    uneven = {"premises": ["C.", "D."], "premises-FOL": ["R"]}
    path = saved("a.jsonl", "\n".join(map(json.dumps, [story, story, uneven])))
    assert read_pairs(path) == [
        TranslationPair("A.", "P", 1, "7"),
        TranslationPair("B.", "Q", 1, "7"),
    ]
    with pytest.raises(InputError, match="needs a text column and a formula column"):
        read_pairs(saved("a.txt", "Owls hunt."))


@pytest.mark.parametrize(
    ("content", "rows", "warning"),
    [
        ("Tom speaks English\nEvery dog barks", ["Tom speaks English", "Every dog barks"], None),
        ("Text\nDogs bark", ["Dogs bark"], None),
        ("id,utterance\n1,Dogs bark", ["Dogs bark"], None),
        ("Rain\nDogs bark", ["Dogs bark"], "line 1 ('Rain') is taken for the header"),
        ("a,Owls hunt\nb,Dogs bark", ["Dogs bark"], "line 1 ('a, Owls hunt') is taken for the"),
        (
            "Owls hunt.\ntext\nDogs bark",
            ["Dogs bark"],
            "line 1 ('Owls hunt.') is taken for a title",
        ),
        ("A\nB\nid,text\n1,Dogs bark", ["Dogs bark"], "like all else above line 3"),
    ],
)
def test_no_row_is_left_out_without_a_word(saved, caplog, content, rows, warning):
    assert texts(saved("a.csv", content)) == rows
    assert warning in caplog.text if warning else not caplog.text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_an_encoding_is_only_for_what_is_not_utf8(saved, tmp_path, encoding):
    assert texts(saved("a.csv", FILES["a.csv"], encoding), None, encoding) == TEXTS
    assert texts(saved("a.txt", "Owls hunt.", encoding), None, encoding) == ["Owls hunt."]
    for name in ("out.csv", "out.jsonl", "out.json"):
        write_rows(tmp_path / name, OBJECTS)
        assert texts(tmp_path / name, None, encoding) == TEXTS


@pytest.mark.parametrize("number", ["9" * 5000, "9" * 5000 + ".5"], ids=["whole", "fraction"])
def test_a_huge_number_is_refused(saved, number):
    line = f'{{"id": {number}, "text": "Owls hunt."}}'
    refused, read = texts(saved("a.jsonl", f'{line}\n"Dogs bark."'))
    assert ("is too l" in refused, read) == (True, "Dogs bark.")
    with pytest.raises(InputError, match=r"number .* is too l"):
        texts(saved("a.json", f"[{line}]"))


@pytest.mark.parametrize("kind", ["jsonl", "json", "csv", "xlsx"])
def test_control_characters_are_written_as_escapes(tmp_path, kind):
    path, text = tmp_path / f"out.{kind}", "a\x1b\x7f\x9b\u202eb"
    write_rows(path, [{"text": text}])
    assert texts(path) == [text if "json" in kind else r"a\u001b\u007f\u009b\u202eb"]
    assert kind == "xlsx" or path.read_text("utf-8-sig").isascii()


@pytest.mark.parametrize("number", [10**15 + 1, 10**400], ids=["16 digits", "401 digits"])
def test_a_workbook_keeps_every_digit(tmp_path, number):
    write_rows(tmp_path / "out.xlsx", [{"id": number, "text": "Owls hunt."}])
    assert next(read_rows(tmp_path / "out.xlsx")).fields["id"] == str(number)
