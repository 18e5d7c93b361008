"""`code4logic mcp`."""

from code4logic.apps.cli.options import MODEL, SOLVER, with_settings
from code4logic.errors import UnavailableError
from code4logic.settings import Settings


@with_settings(*SOLVER, *MODEL, serves=True)
def command(settings: Settings) -> None:
    """Offer the commands to an assistant as tools, over MCP on stdio."""
    try:
        from code4logic.apps.mcp import create_server
    except ImportError as error:
        raise UnavailableError(f"mcp needs {error.name}: install the [mcp] extra") from error
    create_server(settings).run("stdio")
