"""A tool's work, done on a thread while the client hears of its progress."""

import asyncio
import threading
from collections.abc import Callable, Iterable, Sized
from contextlib import suppress
from typing import Any, TypeVar

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel

from code4logic import Code4LogicError
from code4logic.stopping import Stopped, until

T = TypeVar("T")

REPORT_SECONDS = 1
READ_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)


class Rows(BaseModel):
    rows: list[dict[str, Any]]


async def rows_of(context: Context, work: Callable[[], Iterable[Any]], total: int = 0) -> Rows:
    rows: list[dict[str, Any]] = []
    await watched(context, lambda: rows.extend(found.to_row() for found in work()), rows, total)
    return Rows(rows=rows)


async def watched(context: Context, work: Callable[[], T], rows: Sized = (), total: int = 0) -> T:
    """Do the work on a thread, report on it meanwhile, and stop it if the call is cancelled."""
    results: list[T] = []

    def collect() -> None:
        with suppress(Stopped):
            results.append(work())

    stop = threading.Event()
    job = asyncio.get_running_loop().run_in_executor(None, until(stop, collect))
    try:
        seconds = 0  # the protocol wants each report higher, also while one row takes long
        while (await asyncio.wait([job], timeout=REPORT_SECONDS))[1]:
            seconds += REPORT_SECONDS
            message = f"{len(rows)} of {total} done" if total else "working"
            await context.report_progress(seconds, message=message)
        job.result()
    except Code4LogicError as error:  # the SDK hides the message of any but a ToolError
        raise ToolError(str(error)) from error
    finally:
        stop.set()
        job.cancel()
    return results[0]
