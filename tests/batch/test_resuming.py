"""What a run does with the output that it finds."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from code4logic.batch.journal import open_journal
from code4logic.batch.runs import run_translations
from code4logic.errors import InputError, UnavailableError
from code4logic.formats.rows import read_rows
from tests.support.boxes import assert_complete, read_lines, write_boxes

ROWS = 12


@pytest.fixture
def source(tmp_path):
    return write_boxes(tmp_path / "boxes.csv", ROWS)


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


def interrupt(source, output, settings, after=5):
    def watch(summary):
        if summary.done >= after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_translations(source, output, settings, watch=watch)


def test_a_finished_run_makes_no_calls_and_leaves_the_file_alone(model, source, output):
    run_translations(source, output, model.settings)
    written = output.stat().st_mtime_ns
    model.close()
    rows = []
    summary = run_translations(source, output, model.settings, emit=rows.append)
    assert (summary.rows, summary.resumed, summary.usage.calls) == (ROWS, ROWS, 0)
    assert rows == read_lines(output)
    assert output.stat().st_mtime_ns == written


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.tsv", "out.xlsx", "out.json"])
def test_every_format_resumes(model, source, tmp_path, name):
    interrupt(source, tmp_path / name, model.settings)
    other = replace(model.settings, jobs=3, request_timeout=50)
    summary = run_translations(source, tmp_path / name, other)
    assert (summary.resumed, summary.usage.calls) == (5, ROWS - 5)
    assert_complete([row.fields for row in read_rows(tmp_path / name, expect=["text"])], ROWS)
    assert run_translations(source, tmp_path / name, other).usage.calls == 0


@pytest.mark.parametrize(
    "tear",
    [
        lambda whole: whole[:-1],
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:5],
        lambda whole: b"",
        lambda whole: whole[:-40] + b"\0" * 30,
        lambda whole: whole + b'{"text": "Box',
    ],
)
def test_a_torn_output_is_mended_without_calls(model, source, output, tear):
    run_translations(source, output, model.settings)
    whole = output.read_bytes()
    output.write_bytes(tear(whole))
    assert run_translations(source, output, model.settings).usage.calls == 0
    assert output.read_bytes() == whole


def test_rows_that_the_journal_lost_in_a_power_cut_are_done_again(model, source, output):
    run_translations(source, output, model.settings)
    with closing(sqlite3.connect(f"{output}.run")) as database, database:
        database.execute("DELETE FROM outcomes WHERE place >= 9")
    assert run_translations(source, output, model.settings).usage.calls == 3
    assert_complete(read_lines(output), ROWS)


def test_only_passing_failures_are_tried_again_and_in_place(model, source, output):
    model.fault = {3: "500", 7: "nonsense"}.get
    summary = run_translations(source, output, model.settings)
    assert (summary.failures, summary.retry) == ({"call failed": 1, "bad reply": 1}, 1)
    before = output.read_bytes()

    model.fault = lambda number: "bad key"
    with pytest.raises(UnavailableError):
        run_translations(source, output, model.settings)
    assert output.read_bytes() == before

    model.fault = {}.get
    model.asked.clear()
    summary = run_translations(source, output, model.settings)
    assert (model.asked, summary.failures) == ([3], {"bad reply": 1})
    rows = read_lines(output)
    assert [row["id"] for row in rows] == [str(n) for n in range(ROWS)]
    assert [row["id"] for row in rows if row["error"]] == ["7"]


@pytest.mark.parametrize(
    ("change", "named"), [({"seed": 1}, "--seed"), ({"method": "text"}, "--method"), ({}, "input")]
)
def test_another_run_is_refused_without_force(model, source, output, change, named):
    run_translations(source, output, model.settings)
    before = output.read_bytes()
    count = ROWS if change else 3
    write_boxes(source, count)
    settings = replace(model.settings, **change)
    with pytest.raises(InputError, match=f"differs in {named}.*--force"):
        run_translations(source, output, settings)
    assert output.read_bytes() == before
    assert run_translations(source, output, settings, force=True).resumed == 0
    assert len(read_lines(output)) == count


def test_the_same_rows_saved_another_way_resume(model, source, output):
    interrupt(source, output, model.settings)
    source.write_text(source.read_text().replace(",", ";"), "utf-8-sig", newline="\r\n")
    assert run_translations(source, output, model.settings).resumed == 5


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
@pytest.mark.parametrize("edit", ["one row", "a line more", "all", "one line with no end"])
def test_an_output_edited_since_is_kept(model, source, tmp_path, name, edit):
    output = tmp_path / name
    run_translations(source, output, model.settings)
    edited = {
        "one row": output.read_bytes().replace(b"Red(box11)", b"Blue(box11)"),
        "a line more": output.read_bytes() + b"{}\n",
        "all": b"my\nnotes\n",
        "one line with no end": b"my notes",
    }[edit]
    output.write_bytes(edited)
    with pytest.raises(InputError, match="changed after"):
        run_translations(source, output, model.settings)
    assert output.read_bytes() == edited


def test_an_unrelated_file_is_refused_without_force(model, source, output):
    output.write_text("my notes\n")
    with pytest.raises(InputError, match="--force"):
        run_translations(source, output, model.settings)
    assert output.read_text() == "my notes\n"
    assert sorted(output.parent.iterdir()) == [source, output]
    run_translations(source, output, model.settings, force=True)
    assert_complete(read_lines(output), ROWS)


def test_force_resumes_an_unfinished_run_and_repeats_a_finished_one(model, source, output):
    interrupt(source, output, model.settings)
    assert run_translations(source, output, model.settings, force=True).resumed == 5
    assert run_translations(source, output, model.settings, force=True).resumed == 0
    assert_complete(read_lines(output), ROWS)


def test_a_run_that_did_nothing_does_not_block_other_settings(model, source, output):
    model.fault = lambda number: "bad key"
    with pytest.raises(UnavailableError):
        run_translations(source, output, model.settings)
    model.fault = {}.get
    run_translations(source, output, replace(model.settings, seed=1))
    assert_complete(read_lines(output), ROWS)


def test_the_input_is_never_the_output(model, source, tmp_path):
    before = source.read_bytes()
    (tmp_path / "link.csv").symlink_to(source)
    for output in (source, tmp_path / "link.csv"):
        with pytest.raises(InputError, match="is an input"):
            run_translations(source, output, model.settings, force=True)
    assert source.read_bytes() == before


def test_two_runs_do_not_share_an_output(model, source, output):
    with open_journal(output), pytest.raises(InputError, match="another run is writing"):
        run_translations(source, output, model.settings, force=True)
    assert not output.exists()


def test_a_newer_or_foreign_record_is_refused(model, source, output):
    run_translations(source, output, model.settings)
    with closing(sqlite3.connect(f"{output}.run")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer code4logic"):
        run_translations(source, output, model.settings)
    shutil.copy(source, f"{output}.run")
    with pytest.raises(InputError, match="not a readable run record"):
        run_translations(source, output, model.settings)


def test_an_output_with_raw_control_characters_resumes(model, source, output):
    source.write_text(source.read_text().replace("\n1,", "\n1\u202e\x7f,"), "utf-8")
    interrupt(source, output, model.settings)
    assert rb"\u202e\u007f" in output.read_bytes()
    output.write_bytes(output.read_bytes().replace(rb"\u202e\u007f", "\u202e\x7f".encode()))
    assert run_translations(source, output, model.settings).resumed == 5
    assert len(read_lines(output)) == ROWS
