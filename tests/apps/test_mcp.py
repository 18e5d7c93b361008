"""The SDK's own client, talking to the real command over stdio."""

import asyncio
import os
import threading

import pytest
from mcp import Client, StdioServerParameters

from code4logic.apps.mcp import create_server
from code4logic.settings import Settings
from tests.support.cli import COMMAND
from tests.support.hard import CROWDED


def session(*calls):
    async def talk():
        server = StdioServerParameters(
            command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=dict(os.environ)
        )
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            return tools, [await client.call_tool(name, given) for name, given in calls]

    return asyncio.run(talk())


def test_the_tools_take_formulas():
    rule = "forall x (Otter(x) -> Swim(x))"
    problem = {"premises": [rule, "Otter(pip)"], "claims": ["Swim(pip)", "Fly(pip)"]}
    closed = {"formulas": True, "logic": "closed-world"}
    tools, (proved, shut, checked, compared) = session(
        ("prove", problem | {"formulas": True}),
        ("prove", problem | closed),
        ("check", {"statements": f"{rule}\nOtter(pip)\n~Swim(pip)", "formulas": True}),
        ("compare", {"a": "forall x (Swim(x) -> Otter(x))", "b": rule}),
    )
    names = ["translate", "prove", "check", "compare", "ask", "test", "diff"]
    names += ["outline", "submit", "revise"]
    assert [tool.name for tool in tools] == names
    assert all(tool.description and tool.output_schema for tool in tools)
    assert [row["verdict"] for row in proved.structured_content["rows"]] == ["entailed", "neutral"]
    assert shut.structured_content["rows"][1]["verdict"] == "contradicted"
    assert checked.structured_content["rows"][0]["kind"] == "contradiction"
    assert compared.structured_content["mistake"] == "converse"


@pytest.mark.model
def test_prove_takes_a_case_or_assumes():
    rules = {"premises": ["forall x (Animal(x) -> Breathe(x))", "Beagle(pip)"], "formulas": True}
    _, (checked, assumed) = session(
        ("prove", rules | {"claims": ["Breathe(me)"], "case": "~Animal(me)"}),
        ("prove", rules | {"claims": ["Breathe(pip)"], "assume": True}),
    )
    assert checked.structured_content["rows"][0]["verdict"] == "contradicted"
    (row,) = assumed.structured_content["rows"]
    assert (row["verdict"], len(row["assumptions"])) == ("entailed", 1)


def test_errors_say_what_to_mend_and_the_server_goes_on():
    _, (premise, empty, claim) = session(
        ("prove", {"premises": ["P(a)", "forall x (P(x)"], "claims": ["P(a)"], "formulas": True}),
        ("prove", {"premises": "P(a)", "claims": []}),
        ("prove", {"premises": "P(a)", "claims": ["P(a) &", "P(a)"], "formulas": True}),
    )
    assert premise.is_error
    assert "premise 2" in premise.content[0].text
    assert "never closed" in premise.content[0].text
    assert empty.is_error
    broken, whole = claim.structured_content["rows"]
    assert (broken["verdict"], whole["verdict"]) == ("unknown", "entailed")
    assert "^" in broken["error"]


def test_a_policy_is_asked_tested_and_compared():
    policy = ["forall x (Member(x) & age(x) > 16 -> Borrow(x))"]
    asked = {"policy": policy, "question": "Borrow(me)"}
    wrong = {
        "id": 7,
        "case": "Member(me) & age(me) = 16",
        "question": "Borrow(me)",
        "answer": "yes",
    }
    _, results = session(
        ("ask", asked),
        ("ask", asked | {"case": "Are you a member? Yes.\nWhat is your age? 17"}),
        ("test", {"policy": policy, "cases": [wrong]}),
        ("test", {"policy": policy, "generate": True}),
        ("diff", {"old": policy, "new": policy[0].replace("> 16", ">= 16")}),
        ("ask", asked | {"case": "a" * 10_001}),
        ("test", {"policy": policy}),
        ("test", {"policy": policy, "cases": [wrong] * 1001}),
        ("diff", {"old": policy, "new": "P\n" * 1001, "formulas": True}),
    )
    first, second, run, written, changed = (result.structured_content for result in results[:5])
    assert set(first["missing"]) == {"Are you a member?", "What is your age?"}
    assert (first["answer"], second["answer"]) == ("depends", "yes")
    assert [(row["id"], row["passed"]) for row in run["rows"]] == [(7, False)]
    assert {row["answer"] for row in written["rows"]} == {"yes", "no"}
    assert [(row["before"], row["after"]) for row in changed["rows"]] == [("no", "yes")]
    causes = ("10,001 characters", "either `cases`", "at most 1000", "1,001 statements")
    for result, cause in zip(results[5:], causes, strict=True):
        assert result.is_error and cause in result.content[0].text


@pytest.mark.model
def test_the_tools_take_english():
    _, (translated, proved, compared) = session(
        ("translate", {"sentences": ["Every otter swims."]}),
        ("prove", {"premises": "Every otter swims. Pip is an otter.", "claims": ["Pip swims."]}),
        ("compare", {"a": "No otter flies.", "b": "Otters do not fly.", "formulas": False}),
    )
    assert translated.structured_content["rows"][0]["formula"] == "∀x (Otter(x) → Swim(x))"
    assert proved.structured_content["rows"][0]["verdict"] == "entailed"
    assert compared.structured_content["relation"] == "equivalent"


def in_process(settings, name, given, busy=lambda: True, then=lambda: None):
    """Cancel a call that is busy, see its threads end, and give its last message of progress."""

    async def talk():
        reports = asyncio.Queue()

        async def report(*values):
            await reports.put(values)

        async with Client(create_server(settings)) as client:
            call = asyncio.create_task(client.call_tool(name, given, progress_callback=report))
            first, second = await reports.get(), await reports.get()
            while not busy():
                second = await reports.get()
            assert second[0] > first[0]
            working = set(threading.enumerate()) - others
            call.cancel()
            await client.call_tool("compare", {"a": "P", "b": "P"})
            then()
        return second[2], working

    others = set(threading.enumerate())
    message, working = asyncio.run(talk())  # this waits for the threads that ran the calls
    for thread in working:
        if "process_request" not in thread.name:  # the endpoint's, which serves an open connection
            thread.join(120)
            assert not thread.is_alive()
    return message


def test_a_long_proof_reports_progress_and_stops_when_cancelled(monkeypatch):
    monkeypatch.setattr("code4logic.apps.mcp.calls.REPORT_SECONDS", 0.2)
    given = {"premises": "P", "claims": [CROWDED, "P"], "formulas": True}
    assert in_process(Settings(timeout=3600), "prove", given) == "0 of 2 done"


HARD = f"{CROWDED} → Q"
CASES = [{"case": "P", "question": question, "answer": "yes"} for question in ("R", "Q")]


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("ask", {"policy": HARD, "question": "Q"}, "working"),
        ("test", {"policy": ["P → R", HARD], "cases": CASES}, "of 2 done"),
        ("test", {"policy": HARD, "generate": True}, "working"),
        ("diff", {"old": HARD, "new": "P ∧ ¬P → Q"}, "working"),
    ],
    ids=["ask", "test", "generate", "diff"],
)
def test_long_work_on_a_policy_stops_when_cancelled(monkeypatch, name, given, message):
    monkeypatch.setattr("code4logic.apps.mcp.calls.REPORT_SECONDS", 0.2)
    assert in_process(Settings(timeout=3600), name, given).endswith(message)


def test_a_cancelled_translation_makes_no_more_calls(model, monkeypatch):
    monkeypatch.setattr("code4logic.apps.mcp.calls.REPORT_SECONDS", 0.2)
    cancelled = threading.Event()
    model.fault = lambda number: None if cancelled.wait(120) else "nonsense"
    given = {"sentences": [f"Box {n} is red." for n in range(50)]}
    in_process(model.settings, "translate", given, lambda: model.asked, cancelled.set)
    assert model.asked == [0]
