"""`--requests` and `--replies`: rounds of calls by file."""

import json
import re

import pytest

from code4logic.errors import CallError, InputError, OutstandingCall
from code4logic.models.base import Request
from code4logic.models.batch_files import rounds as rounds_module
from code4logic.models.batch_files.replies import take_in
from code4logic.models.batch_files.rounds import Round, check_requests_file
from code4logic.models.opening import by_files, open_model
from code4logic.settings import Settings
from tests.support.batches import Rounds, prompt_of, result
from tests.support.boxes import assert_complete, read_lines, write_boxes
from tests.support.cli import run
from tests.support.endpoint import completion, refusal


@pytest.fixture
def rounds(tmp_path, monkeypatch):
    monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(tmp_path))
    return Rounds(tmp_path)


def box_of(prompt):
    return int(re.findall(r"Box (\d+) is", prompt)[-1])


def red(prompt):
    return f"formula = Red(box{box_of(prompt)})"


def asked(rounds, *prompts, models=("big",)):
    """One round in this process. Gives the text of each reply, or else what was raised."""
    found = []
    with by_files(round := Round()):
        for name in models:
            model = open_model(Settings(model=name))
            for prompt in prompts:
                request = Request(prompt=prompt, max_tokens=9, stop=("\n",))
                try:
                    found.append(model.complete(request).text)
                except (OutstandingCall, CallError) as error:
                    found.append(type(error))
        round.write(rounds.requests)
    return found


def test_a_file_of_rows_takes_one_round_whatever_its_length(rounds):
    write_boxes(rounds.folder / "boxes.csv", 40)
    outcome = rounds.finish(red, "translate", "boxes.csv", "--output", "out.jsonl", "--json")
    assert (outcome.code, [len(calls) for calls in rounds.sent]) == (0, [40])
    assert_complete(outcome.rows, 40)
    assert_complete(read_lines(rounds.folder / "out.jsonl"), 40)
    call = rounds.sent[0][0]
    assert (call["method"], call["url"]) == ("POST", "/v1/chat/completions")
    assert (call["body"]["model"], len(call["custom_id"]) <= 64) == ("big", True)


def test_samples_share_a_round_and_nothing_is_final_before_they_are_in(rounds):
    (rounds.folder / "one.txt").write_text("Box 1 is not red.\n")
    command = ("translate", "one.txt", "--output", "out.jsonl", "--json")
    rounds.once(*command)
    rounds.answer(red)
    assert rounds.once(*command).code == 4
    assert (len(rounds.calls), read_lines(rounds.folder / "out.jsonl")) == (2, [])
    rounds.answer(lambda prompt: "formula = not Red(box1)")
    assert [row["formula"] for row in rounds.once(*command).rows] == ["¬Red(box1)"]


def test_a_sentence_waits_for_those_before_it_and_so_does_the_theory_file(rounds):
    (rounds.folder / "boxes.txt").write_text("Box 1 is red. Box 2 is red.\n")

    def reply(prompt):
        assert not (rounds.folder / "boxes.fol").exists()
        return red(prompt)

    outcome = rounds.finish(reply, "translate", "boxes.txt", "--output", "boxes.fol", "--no-whole")
    assert [[box_of(prompt_of(call)) for call in calls] for calls in rounds.sent] == [[1], [2]]
    assert (outcome.code, "Red(box2)" in (rounds.folder / "boxes.fol").read_text()) == (0, True)


@pytest.mark.parametrize("method", ["paper", "text"])
def test_sentences_share_a_round_where_no_prompt_has_the_symbols_so_far(rounds, method):
    (rounds.folder / "boxes.txt").write_text("Box 1 is red. Box 2 is red. Box 3 is red.\n")
    assert rounds.once("translate", "boxes.txt", "--document", "--method", method).code == 4
    assert sorted(box_of(prompt_of(call)) for call in rounds.calls) == [1, 2, 3]


def test_each_flawed_line_is_reported_and_only_its_call_is_asked_again(rounds):
    write_boxes(rounds.folder / "boxes.csv", 6)
    rounds.once("translate", "boxes.csv")
    calls = sorted(rounds.calls, key=lambda call: box_of(prompt_of(call)))
    good = [result(call, red(prompt_of(call))) for call in calls]
    expired = {"response": None, "error": {"code": "batch_expired", "message": "Too late."}}
    lines = [
        *(good[0], result(calls[0], "formula = Blue(box0)"), good[1]),
        json.dumps({"custom_id": calls[2]["custom_id"]} | expired) + "\n",
        result({"custom_id": "request-1"}, "Hello"),
        result({"custom_id": "c4l0-" + "A" * 43}, "Hello"),
        *(good[3], good[4][:90]),
    ]
    rounds.replies.write_text("\ufeff" + "".join(lines), "utf-8", newline="\r\n")
    outcome = rounds.once("translate", "boxes.csv")
    assert (outcome.code, outcome.out) == (4, "")
    assert sorted(box_of(prompt_of(call)) for call in rounds.calls) == [2, 4, 5]
    named = re.findall(r"warning: 1 line (\w+).*\n  replies.jsonl, line (\d)", outcome.err)
    assert sorted(named, key=lambda pair: pair[1]) == [
        *(("repeated", "2"), ("failed", "4"), ("foreign", "5"), ("foreign", "6")),
        ("unreadable", "8"),
    ]
    assert all(said in outcome.err for said in ("Too late.", "cut off", "2 calls missing"))

    alone = rounds.run("translate", "boxes.csv", "--model", "big", "--replies", rounds.replies)
    assert (alone.code, alone.out, "replies to 3 calls are missing" in alone.err) == (4, "", True)


def test_a_round_in_which_every_call_is_turned_away_ends_the_loop(rounds):
    rounds.once("translate", "Box 1 is red.")
    rounds.answer(lambda prompt: refusal(404, "The model `big` does not exist"))
    files = ("--requests", rounds.requests, "--replies", rounds.replies)
    outcome = run("translate", "Box 1 is red.", "--model", "big", *files)
    assert (outcome.code, "does not exist" in outcome.err) == (3, True)


def test_an_endpoint_and_batch_files_share_their_replies(rounds, model):
    live = ("--base-url", model.url, "--model", "scripted")
    boxes = [f"Box {n} is red." for n in range(3)]
    rounds.run("translate", boxes[0], *live)
    rounds.run("translate", *boxes[:2], *live, "--requests", rounds.requests)
    assert [box_of(prompt_of(call)) for call in rounds.calls] == [1]
    rounds.answer(red)
    assert rounds.run("translate", *boxes, *live, "--replies", rounds.replies).code == 0
    assert model.asked == [0, 2]


@pytest.mark.parametrize(
    ("options", "said"),
    [([], "--model"), (["--model", "big", "--no-cache"], "--no-cache")],
)
def test_what_cannot_work_is_refused_before_a_call_is_written(rounds, options, said):
    with pytest.raises(InputError, match=said):
        rounds.run("translate", "Box 1 is red.", "--requests", rounds.requests, *options)
    assert not rounds.requests.exists()


def test_the_two_kinds_of_file_are_not_mistaken_for_each_other(rounds):
    asked(rounds, "a")
    rounds.answer(str.upper)
    check_requests_file(rounds.requests)
    with pytest.raises(InputError, match="holds no requests"):
        check_requests_file(rounds.replies)
    with pytest.raises(InputError, match="no Batch output file"):
        take_in([rounds.requests])


def test_replies_go_into_any_cache_and_one_that_cannot_keep_them_is_an_error(rounds, monkeypatch):
    asked(rounds, "a")
    rounds.answer(str.upper)
    monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(rounds.replies / "no folder"))
    with pytest.raises(InputError, match="could not be saved"):
        take_in([rounds.replies])
    monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(rounds.folder / "elsewhere"))
    take_in([rounds.replies])
    assert asked(rounds, "a") == ["A"]


def test_a_prompt_that_can_never_work_is_not_asked_again(rounds):
    asked(rounds, "long", "flaky")
    rounds.answer({"long": refusal(400, "over the context length"), "flaky": refusal(500, "")}.get)
    assert not take_in([rounds.replies]).hopeless
    assert asked(rounds, "long", "flaky") == [CallError, OutstandingCall]


def test_a_call_that_fails_in_three_rounds_holds_up_no_fourth(rounds):
    for number in range(3):
        assert asked(rounds, "a") == [OutstandingCall]
        rounds.answer({"a": refusal(500, f"request {number} went wrong")}.get)
        take_in([rounds.replies] * 3)
    assert asked(rounds, "a") == [CallError]


def test_a_model_that_refuses_max_tokens_is_asked_as_one_that_reasons(rounds):
    asked(rounds, "a")
    rounds.answer(lambda prompt: refusal(400, "Unsupported parameter", param="max_tokens"))
    assert not take_in([rounds.replies]).hopeless
    asked(rounds, "a")
    body = rounds.calls[0]["body"]
    assert body["max_completion_tokens"] > 10_000
    assert body.keys().isdisjoint(("max_tokens", "temperature", "stop"))


def test_a_reply_that_thinking_cut_short_is_asked_once_more_with_room(rounds):
    def cut(prompt):
        return completion("part", finish="length", reasoning_content="Hmm.")

    asked(rounds, "a")
    rounds.answer(cut)
    for _ in range(2):
        take_in([rounds.replies])
        assert asked(rounds, "a") == [OutstandingCall]
    assert rounds.calls[0]["body"]["max_tokens"] > 10_000
    rounds.answer(cut)
    take_in([rounds.replies])
    assert asked(rounds, "a") == ["part"]


@pytest.mark.parametrize(("limit", "most"), [("MAX_CALLS", 2), ("MAX_BYTES", 600)])
def test_a_file_keeps_to_the_limits_of_a_batch_and_to_one_model(rounds, monkeypatch, limit, most):
    monkeypatch.setattr(rounds_module, limit, most)
    while OutstandingCall in (found := asked(rounds, *"abc", models=("big", "bigger"))):
        rounds.answer(str.upper)
        take_in([rounds.replies])
    assert found == [*"ABCABC"]
    sent = [[call["body"]["model"] for call in calls] for calls in rounds.sent]
    assert sent == [["big", "big"], ["big"], ["bigger", "bigger"], ["bigger"]]
