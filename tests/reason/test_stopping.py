"""Ctrl-C, and a stop from another thread, end hard problems long before their timeout."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from code4logic.apps.cli.main import _interrupt
from code4logic.batch.journal import open_journal
from code4logic.logic.syntax.parser import parse
from code4logic.stopping import Stopped, until
from tests.reason.oracles import theory
from tests.support.cli import run
from tests.support.hard import COUNTING, CROWDED, commands, interrupted


@pytest.mark.parametrize("name", ["prove", "searching"])
def test_ctrl_c_stops_the_solver(name, tmp_path):
    code, errors, _ = interrupted(commands(tmp_path)[name], after=2)
    assert (code, errors.strip()) == (130, "")


def test_an_interrupted_row_is_not_stored(tmp_path):
    code, errors, _ = interrupted(commands(tmp_path)["batch"], after=2)
    assert (code, "Traceback" in errors) == (130, False)
    with open_journal(tmp_path / "out.jsonl") as journal:
        assert [*journal.places(passing=False), *journal.places(passing=True)] in ([], [0])


def test_the_timeout_ends_a_grounding_that_finds_nothing(tmp_path):
    done = run(*commands(tmp_path)["searching"], "--timeout", "0.3", "--json")
    assert (done.code, done.err, done.rows[0]["verdict"]) == (0, "", "unknown")


@pytest.mark.parametrize("premises, logic", [([CROWDED], "classical"), (COUNTING, "forward")])
def test_a_stopped_theory_gives_no_verdict_and_can_be_asked_again(premises, logic):
    compiled = theory(*premises, logic=logic, timeout=3600)
    with ThreadPoolExecutor(1) as pool:
        for _ in range(2):
            stop = threading.Event()
            job = pool.submit(until(stop, lambda: compiled.judge(parse("Q"))))
            threading.Timer(0.3, stop.set).start()
            assert isinstance(job.exception(timeout=120), Stopped)


def test_ctrl_c_in_a_finaliser_is_not_lost():
    class Freed:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, _interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            Freed()
            for _ in range(1000):
                threading.Event().wait(0.1)
    finally:
        signal.signal(signal.SIGINT, before)
