import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from code4logic.errors import CallError, InputError, UnavailableError
from code4logic.models import endpoint_retry
from code4logic.models.base import Request
from code4logic.models.endpoint import Endpoint
from code4logic.settings import Settings
from tests.support.endpoint import Server, completion, refusal

ASK = Request(prompt="Hi", system="Be brief.", max_tokens=9, stop=("\n",), grammar='root ::= "ok"')


@pytest.fixture(autouse=True)
def quick_and_keyless(monkeypatch):
    monkeypatch.setattr(endpoint_retry, "FIRST_PAUSE", 0.0005)
    for name in ("CODE4LOGIC_API_KEY", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)


def at(url, **settings):
    return Endpoint(Settings(base_url=url, cache=False, **settings))


@pytest.mark.parametrize("models", [None, ["one"]])
@pytest.mark.parametrize("route", ["/v1/chat/completions", "/v1/completions"])
@pytest.mark.parametrize("ending", ["", "/v1/"])
def test_it_finds_the_route(models, route, ending):
    with Server(str.upper, models=models, routes=[route]) as server:
        assert at(server.url.removesuffix("/v1") + ending).complete(ASK).text == "HI"


@pytest.mark.parametrize(
    ("owner", "fields"), [("llamacpp", {"grammar"}), ("vllm", {"structured_outputs"}), ("", set())]
)
def test_the_grammar_goes_as_the_server_takes_it(owner, fields):
    with Server(models=[{"id": "m", "owned_by": owner, "max_model_len": 900}]) as server:
        model = at(server.url)
        model.complete(ASK)
    assert server.requests[0].body.keys() & {"grammar", "structured_outputs"} == fields
    assert model.context == 900


def test_the_identity_follows_the_weights_and_not_the_clock():
    entry, props = {"id": "m", "owned_by": "llamacpp", "created": 1}, {"model_path": "a.gguf"}
    with Server(models=[entry], pages={"/props": props}) as server:
        first = at(server.url).identity
        entry["created"] = 2
        assert at(server.url).identity == first
        props["model_path"] = "b.gguf"
        assert at(server.url).identity != first


def test_it_adapts_once_to_a_reasoning_model():
    def check(call):
        name = next((n for n in ("max_tokens", "temperature", "stop") if n in call.body), None)
        return name and refusal(400, f"Unsupported parameter: '{name}'")

    with Server(check=check) as server:
        model = at(server.url)
        assert model.complete(ASK) == model.complete(ASK)
    assert server.count == 5
    assert server.requests[-1].body["max_completion_tokens"] > 10_000


def test_no_call_is_lost_to_faults():
    prompts = [f"p{n}" for n in range(120)]
    with Server(str.upper, fault_rate=0.2, stall=5) as server, ThreadPoolExecutor(8) as pool:
        model = at(server.url, request_timeout=0.4)
        replies = list(pool.map(lambda p: model.complete(replace(ASK, prompt=p)).text, prompts))
    assert replies == [prompt.upper() for prompt in prompts]
    assert server.injected > 10


def test_retry_after_holds_back_every_thread():
    answers = [refusal(429, "Slow down", {"Retry-After": "1"})]
    with Server(lambda _: answers.pop() if answers else "ok") as server:
        model = at(server.url)
        with ThreadPoolExecutor() as pool:
            first = pool.submit(model.complete, ASK)
            while not (model._retrier._resume_at or first.done()):
                time.sleep(0.01)
            model.complete(ASK)
    assert server.requests[1].time - server.requests[0].time >= 1


@pytest.mark.parametrize(
    ("answer", "passing", "cause"),
    [
        (refusal(500, "Oops"), True, "Oops"),
        (completion(""), True, "empty"),
        (refusal(400, "max_tokens is over the maximum context length"), False, "too long"),
        (completion(None, "content_filter"), False, "declined"),
        (completion("ok", prompt_tokens=4096), False, "read only 4,096 tokens"),
    ],
)
def test_one_call_fails(answer, passing, cause):
    with Server(lambda _: answer) as server, pytest.raises(CallError, match=cause) as caught:
        at(server.url).complete(replace(ASK, prompt="word " * 9000))
    assert caught.value.passing == passing
    assert (server.count > 1) == passing


@pytest.mark.parametrize("tokens", [0, 1, 100, 9000])
def test_other_counts_are_no_cut_prompt(tokens):
    with Server(lambda _: completion("ok", "length", tokens)) as server:
        assert at(server.url).complete(replace(ASK, prompt="word " * 9000)).cut_short


def test_every_call_would_fail(monkeypatch):
    for answer, cause in [
        (refusal(429, "Pay", code="insufficient_quota"), "quota"),
        (refusal(404, "The model `x` does not exist"), "no model x: it has scripted"),
    ]:
        server = Server(lambda _, answer=answer: answer)
        with server, pytest.raises(UnavailableError, match=cause):
            at(server.url, model="x").complete(ASK)
        assert server.count == 1
    with pytest.raises(UnavailableError, match="cannot reach"):
        at(server.url).complete(ASK)
    with Server(models=["a", "b"]) as server, pytest.raises(InputError, match="one of a, b"):
        at(server.url).complete(ASK)
    with Server(key="right") as server:
        monkeypatch.setenv("OPENAI_API_KEY", "wrong")
        with pytest.raises(UnavailableError, match="OPENAI_API_KEY was refused") as caught:
            at(server.url).complete(ASK)
        assert "wrong" not in str(caught.value)
        monkeypatch.setenv("CODE4LOGIC_API_KEY", "right")
        assert at(server.url).complete(ASK).text == "Dog(rex)"


@pytest.mark.model
def test_a_real_llama_cpp_server():
    import xllamacpp

    from code4logic.models.fetch import model_file

    params = xllamacpp.CommonParams()
    params.model.path = str(model_file("135M"))
    params.n_ctx = 256
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = 1
    params.verbosity = 0
    server = xllamacpp.Server(params)
    model = at(server.listening_address)
    assert model.complete(ASK).text == "ok"
    assert model.context == 256
    assert model.identity == at(f"{server.listening_address}/v1").identity
    assert model.complete(Request(prompt="Count to ten.", max_tokens=1)).cut_short
    with pytest.raises(CallError, match="too long"):
        model.complete(replace(ASK, prompt="word " * 400))
