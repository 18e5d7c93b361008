"""The tools that an assistant can call, over the Model Context Protocol."""

from importlib.metadata import version

from mcp.server.mcpserver import MCPServer

from code4logic.apps.mcp import asking, authoring, proving
from code4logic.apps.mcp.drafts import Drafts
from code4logic.settings import Settings

INSTRUCTIONS = """\
A solver that says what follows from premises, and why. If you can write first-order logic, do \
your own translating and set `formulas` to true: that is faster than the built-in translator and \
often more accurate. Write formulas like `forall x (Customer(x) & age(x) > 65 -> GetDiscount(x))` \
and `Customer(ruth) & age(ruth) = 70`, with ~ & | ^ -> <-> = != < <= > >= + - * forall exists, or \
the same in Unicode. A name is a variable only where a quantifier binds it. Use the same name for \
the same thing, and state background knowledge as premises. Read `warnings` before you rely on a \
verdict. To decide a case under a policy, use `ask`, which takes the rules to be the whole policy. \
`prove` says only what follows by logic. To turn a whole policy into rules yourself, call \
`outline` with its text, `submit` the program that it asks for, and mend the findings."""


def create_server(settings: Settings) -> MCPServer:
    server = MCPServer(
        "code4logic", instructions=INSTRUCTIONS, version=version("code4logic"), log_level="WARNING"
    )
    drafts = Drafts()
    for group in (proving, asking, authoring):
        group.add_tools(server, settings, drafts)
    return server
