"""Tests in the loop, samples, corrections in English, and an assistant as the model."""

import asyncio
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st
from mcp import Client
from typer.testing import CliRunner

from code4logic import InputError, Settings, ask, diff, revise
from code4logic.apps.cli.main import app
from code4logic.apps.mcp import create_server
from code4logic.apps.web.server import create_app
from code4logic.decide.authoring.assisting import Authoring
from code4logic.theory.file.reading import loads
from code4logic.theory.preparing import prepare
from tests.support.authors import PROGRAM, TEXT, Author
from tests.support.batches import Rounds
from tests.support.cli import COMMAND

STAFF = """let(Staff(x), "x is on the staff")
rule(s2, Implies((Member(x) or Staff(x)) and age(x) > '16 years', MayBorrow(x)))"""
ADULT = "Member(a) ∧ age(a) = 30 ∧ ¬Owes(a)"
CASES = [
    {"case": ADULT, "question": "MayBorrow(a)", "answer": "yes"},
    {"case": "¬Member(a) ∧ age(a) = 30 ∧ ¬Owes(a)", "question": "MayBorrow(a)", "answer": "no"},
]


@pytest.fixture(scope="module")
def theory():
    (authoring := Authoring(TEXT, Settings())).submit(PROGRAM)
    return "# Mine.\n" + authoring.theory()


@pytest.fixture
def command(tmp_path, monkeypatch, theory):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p.md").write_text(TEXT, "utf-8")
    (tmp_path / "p.fol").write_text(theory, "utf-8")
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, CASES)))

    def run(programs, *arguments):
        with Author(*programs) as model:
            done = CliRunner().invoke(app, [*arguments, *model.options], catch_exceptions=False)
        return done, model.prompts

    return run


def test_a_failing_test_goes_back_to_the_model(command):
    wrong = PROGRAM.replace("Member(x) and age", "age")
    right = "rule(s2, Implies(Member(x) and age(x) > '16 years', MayBorrow(x)))"
    arguments = ("translate", "p.md", "--document", "--tests", "cases.jsonl")
    done, (_, repair) = command([wrong, right], *arguments)
    assert 'should give "no", and gives yes' in repair
    assert (done.exit_code, "2 passed, 0 failed" in done.stderr) == (0, True)
    done, prompts = command([wrong], *arguments)
    assert (done.exit_code, len(prompts), "FAILED" in done.stdout) == (1, 2, True)


def test_samples_are_drawn_only_on_request_and_show_where_they_disagree(command):
    assert len(command([PROGRAM], "translate", "p.md", "--document")[1]) == 1
    other = PROGRAM.replace("Member(x) and age", "not Student(x) and Member(x) and age")
    arguments = ("translate", "p.md", "--document", "--samples", "2")
    done, prompts = command([PROGRAM, PROGRAM, other], *arguments)
    assert (done.exit_code, done.stdout.count("disputed")) == (1, 1)
    assert "is a student" in done.stdout.partition("disputed")[2]
    assert ("let(Member" in prompts[1], "rule(" in prompts[1]) == (True, False)
    assert command([PROGRAM] * 3, *arguments)[0].exit_code == 0


def test_a_correction_is_shown_and_written_only_when_accepted(command, tmp_path, theory):
    arguments = ("revise", "p.fol", "rule 1 also covers staff", "--tests", "cases.jsonl")
    done, (prompt,) = command([STAFF], *arguments)
    assert 'correction = "rule 1 also covers staff"' in prompt
    assert "+  Staff(x): x is on the staff" in done.stdout
    assert "changed    MayBorrow" in done.stdout
    assert "1 of 2 tests pass, 2 did before, and 1 newly fail" in done.stdout
    assert (done.exit_code, (tmp_path / "p.fol").read_text("utf-8")) == (1, theory)

    done, _ = command([STAFF], *arguments[:3], "--yes", "--json")
    assert (done.exit_code, json.loads(done.stdout)["written"]) == (0, True)
    command([PROGRAM], "translate", "p.md", "--output", "p.fol", "--force")
    assert "# Mine." in (tmp_path / "p.fol").read_text("utf-8")
    case = "¬Member(a) ∧ Staff(a) ∧ age(a) = 30 ∧ "
    found = [ask(tmp_path / "p.fol", "MayBorrow(a)", case + c) for c in ("¬Owes(a)", "Owes(a)")]
    assert [one.answer for one in found] == ["yes", "no"]


def test_a_round_of_batch_files_asks_nothing_while_the_change_is_held_back(tmp_path, theory):
    pty = pytest.importorskip("pty")
    (tmp_path / "p.fol").write_text(theory, "utf-8")
    rounds, arguments = Rounds(tmp_path), ("revise", "p.fol", "rule 1 also covers staff")
    assert rounds.once(*arguments).code == 4
    rounds.answer(lambda _: STAFF)
    ours, terminal = pty.openpty()
    done = subprocess.run(
        [*COMMAND, *arguments, "--model", "big", "--replies", rounds.replies],
        **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
        cwd=tmp_path,
        env=os.environ | {"CODE4LOGIC_CACHE_DIR": str(tmp_path)},
        timeout=120,
    )
    os.close(terminal)
    with os.fdopen(ours, "rb", buffering=0) as screen:
        assert (done.returncode, b"add --yes" in screen.read(65536)) == (1, True)


def test_a_correction_can_add_a_rule_of_its_own(theory):
    new = "rule(s7, Implies(age(x) > 80, fee(x) == '£0'), overrides=[s5])"
    with Author(new) as model:
        revision = revise(theory, "Over 80 it is free.", settings=model.settings())
    assert "+rule correction 1: Over 80 it is free." in revision.edits
    assert [change.outcome for change in revision.changes] == ["fee"]
    assert ask(revision.theory, "fee(a)", "Student(a) ∧ age(a) = 81").value == 0


def test_an_unclear_correction_changes_nothing(theory):
    with Author('unable(s2, "which rule?")') as model:
        revision = revise(theory, "It is wrong.", settings=model.settings())
    assert (revision.theory, revision.edits) == (theory, ())
    assert "the model says: which rule?" in revision.warnings


def test_revise_says_what_it_needs(theory):
    with pytest.raises(InputError, match="needs a large model"):
        revise(theory, "Staff may borrow.")
    with Author() as model, pytest.raises(InputError, match="changes a theory file"):
        revise(TEXT, "Staff may borrow.", settings=model.settings())


def test_a_correction_over_http(theory):
    with Author(STAFF) as model:
        client = TestClient(create_app(model.settings(), None), base_url="http://127.0.0.1")
        body = {"theory": theory, "correction": "Staff too.", "cases": CASES}
        row = client.post("/api/revise", json=body).json()
    assert [(test["passed_before"], test["passed"]) for test in row["tests"]] == [
        (True, True),
        (True, False),
    ]
    assert "Staff(x)" in row["theory"]


def test_a_problem_over_http_takes_one_call():
    program = 'let(Dog(x), "x is a dog")\nrule(s1, Dog(rex))\nrule(c1, not Dog(rex))'
    with Author(program) as model:
        client = TestClient(create_app(model.settings(), None), base_url="http://127.0.0.1")
        body = {"premises": "Rex is a dog.", "claims": ["Rex ist kein Hund."]}
        (row,) = client.post("/api/prove", json=body).json()
    assert (row["verdict"], model.count) == ("contradicted", 1)


def test_a_large_models_recorded_reply_gives_the_examples_theory(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "allotments"
    shutil.copy(example / "allotments.md", tmp_path)
    rounds, reply = Rounds(tmp_path), (example / "reply.txt").read_text("utf-8")
    arguments = ("allotments.md", "--output", "allotments.fol", "--tests", example / "cases.csv")
    done = rounds.finish(lambda _: reply, "translate", *arguments)
    assert (done.code, [len(calls) for calls in rounds.sent]) == (0, [1])
    assert "12 passed, 0 failed" in done.err
    written = (tmp_path / "allotments.fol").read_text("utf-8")
    assert ("[no-rule]" in written, written.count("warning:")) == (True, 1)
    assert diff(example / "allotments.fol", written) == []


def test_an_assistant_is_the_large_model():
    async def talk():
        async with Client(create_server(Settings())) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            outline = await call("outline", text=TEXT)
            name = outline["draft"]
            assert 's3 = "Nobody who owes a fine may borrow."' in outline["request"]
            assert "require(" in outline["instructions"]
            first = await call(
                "submit", draft=name, program=PROGRAM.replace(", overrides=[s2]", "")
            )
            assert [finding[:10] for finding in first["findings"]] == ["- s2, s3: "]
            mend = "link(s3, overrides=[s2])"
            second = await call("submit", draft=name, program=mend, with_theory=True)
            assert (second["findings"], "overrides: 1" in second["theory"]) == ([], True)
            asked = await call("ask", policy=name, question="MayBorrow(a)", case=ADULT)
            assert asked["answer"] == "yes"
            assert all(r["passed"] for r in (await call("test", policy=name, cases=CASES))["rows"])
            assert (await call("check", statements=name))["rows"] == []

            later = await call("outline", text=TEXT.replace("Members", "Staff"), theory=name)
            assert "Write the lines for s2." in later["request"]
            await call("submit", draft=later["draft"], program=STAFF)
            changes = await call("diff", old=second["theory"], new=later["draft"])
            assert [row["outcome"] for row in changes["rows"]] == ["MayBorrow"]

            assert "no program" in await call("submit", draft=name, program="Hello")
            assert "no draft:9" in await call("ask", policy="draft:9", question="A")
            assert "needs a large model" in await call("revise", theory=name, correction="No.")

    asyncio.run(talk())


_ID = st.sampled_from(["s1", "s2", "s3", "s3a", "s3b", "s5", "s5a", "s5b", "s5c", "s6", "a1", "c1"])
_BODY = st.sampled_from(["Owes(x)", "Implies(Owes(x), not MayBorrow(x))", "fee(x) == 3", "Oops("])
_LINE = st.one_of(
    st.builds("rule({}, {})".format, _ID, _BODY),
    st.builds("rule({}, {}, overrides=[{}])".format, _ID, _BODY, _ID),
    st.builds("rule({}, {}, otherwise=[{}])".format, _ID, _BODY, _ID),
    st.builds("require({}, MayBorrow(x), {})".format, _ID, _BODY),
    st.builds("exempt({}, {}, [{}])".format, _ID, _BODY, _ID),
    st.builds('assume({}, {}, "So # it is.")'.format, _ID, _BODY),
    st.builds("link({}, overrides=[{}])".format, _ID, _ID),
    st.builds("skip({})".format, _ID),
    st.builds('unable({}, "a\\nb")'.format, _ID),
    st.builds('conflict([{}, {}], "")'.format, _ID, _ID),
    st.sampled_from(
        [
            'let(Owes(x), "x owes [much] # or more")',
            'let(fee(x), "", [a, "b c", 3])',
            'let(rule, "line 3: a rule", "date")',
            'let(Owes(x, x), "x owes", "points")',
            'outcomes(Nothing, "a, b")',
            'distinct(a, "b, c")',
            'domain("a: b # c")',
        ]
    ),
)


@settings(max_examples=12)
@given(st.lists(st.lists(_LINE, min_size=1, max_size=5), min_size=1, max_size=2))
def test_any_changes_give_a_theory_that_opens_and_carries_over(changes):
    authoring = Authoring(TEXT, Settings())
    authoring.submit("\n".join([PROGRAM.strip("`"), *changes[0]]))
    for lines in changes[1:]:
        authoring.submit("\n".join(lines))
    first = loads(written := authoring.theory())
    second = loads(Authoring("\n" + TEXT, Settings(), written).theory())
    said = [[p.formula for p in prepare(d, Settings()).premises] for d in (first, second)]
    assert said[0] == said[1]
    assert not any(s.corrected for s in first.statements if not s.handwritten)
