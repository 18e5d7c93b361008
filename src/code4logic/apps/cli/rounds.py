"""`--requests` and `--replies`: a command as one round of a model that is reached by files."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path

from typer import Exit

from code4logic.apps.cli.output import note
from code4logic.apps.cli.progress import counted
from code4logic.errors import InputError, OutstandingCall, UnavailableError
from code4logic.models.batch_files.replies import Flaw, Intake, take_in
from code4logic.models.batch_files.rounds import Round, check_requests_file
from code4logic.models.opening import by_files
from code4logic.settings import Settings

OUTSTANDING = 4

_MAX_NAMED = 3
_FLAWS: dict[Flaw, str] = {
    "failed": "failed, to be asked again",
    "refused": "refused for good",
    "repeated": "repeated, where the first reply counts",
    "foreign": "foreign, with a custom_id that code4logic did not write",
    "unreadable": "unreadable",
}


def run_round(
    command: Callable[[], None],
    settings: Settings,
    requests: Path | None,
    replies: Sequence[Path],
    ray: bool,
) -> None:
    """With `replies` alone, the endpoint answers what they lack, if there is one."""
    if not settings.cache:
        raise InputError("batch files keep their replies in the cache: leave out --no-cache")
    live = settings.base_url and not requests
    if ray and not live:
        raise InputError("batch files call no model, so there is no work for Ray: leave out --ray")
    if requests:
        check_requests_file(requests)
    intake = take_in(replies)
    if replies:
        _report_intake(intake)
    if live:
        return command()
    round, code = Round(), 0
    with (
        by_files(round),
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="backslashreplace") as rows,
    ):
        try:
            with redirect_stdout(rows), suppress(OutstandingCall):
                command()
        except Exit as ending:
            code = ending.exit_code
        finally:
            if not round.outstanding:
                rows.seek(0)
                shutil.copyfileobj(rows, sys.stdout)
        unused = [place for key, place in intake.new.items() if key not in round.used]
        _warn(unused, "foreign to this command so far, and kept in the cache")
        again = round.write(requests) if requests else set()
    if not round.outstanding:
        raise Exit(code)
    if requests:
        _report_round(round, requests, len(again - intake.failed.keys()), bool(replies))
    else:
        calls = counted(len(round.lines) + len(round.later), "call")
        note(f"the replies to {calls} are missing: ask for them with --requests FILE")
    if intake.hopeless:
        raise UnavailableError("every call of the last round failed: mend the cause first")
    raise Exit(OUTSTANDING)


def _report_intake(intake: Intake) -> None:
    known = f"; the cache had {intake.known:,} more already" if intake.known else ""
    taken = f"took in {len(intake.new):,} {'reply' if len(intake.new) == 1 else 'replies'}"
    tokens = f", for {intake.prompt_tokens:,} prompt and {intake.reply_tokens:,} reply tokens"
    note(taken + (tokens if intake.prompt_tokens else "") + known)
    for flaw, words in _FLAWS.items():
        _warn(intake.flaws[flaw], words)


def _warn(places: Sequence[str], words: str) -> None:
    if places:
        note(f"warning: {counted(len(places), 'line')} {words}")
    for place in places[:_MAX_NAMED]:
        note(f"  {place}")
    if len(places) > _MAX_NAMED:
        note(f"  and {len(places) - _MAX_NAMED:,} more")


def _report_round(round: Round, path: Path, again: int, replied: bool) -> None:
    if again and replied:
        note(f"warning: {counted(again, 'call')} missing from the replies, to be asked again")
    elif again:
        note(f"warning: an earlier round held {counted(again, 'call')} of these: send each once")
    note(
        f"{counted(len(round.lines), 'call')} to {round.model} in {path}, with up to "
        f"{round.prompt_tokens:,} prompt and {round.reply_tokens:,} reply tokens"
    )
    if round.later:
        note(f"a batch has no room for {counted(len(round.later), 'call')}, which later rounds ask")
    note("have them answered, and run this command again with --replies FILE")
