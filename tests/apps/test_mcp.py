"""The SDK's own client, talking to the real command over stdio."""

import asyncio
import os

import pytest
from mcp import Client, StdioServerParameters

from tests.support.cli import COMMAND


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
    assert [tool.name for tool in tools] == ["translate", "prove", "check", "compare"]
    assert all(tool.description and tool.output_schema for tool in tools)
    assert [row["verdict"] for row in proved.structured_content["rows"]] == ["entailed", "neutral"]
    assert shut.structured_content["rows"][1]["verdict"] == "contradicted"
    assert checked.structured_content["rows"][0]["kind"] == "contradiction"
    assert compared.structured_content["mistake"] == "converse"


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
