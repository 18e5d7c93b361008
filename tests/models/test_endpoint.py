import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from code4logic.errors import CallError, InputError, UnavailableError
from code4logic.models.base import Request
from code4logic.models.endpoint import retry as endpoint_retry
from code4logic.models.endpoint import wire as endpoint_wire
from code4logic.models.endpoint.client import Endpoint
from code4logic.settings import Settings
from tests.support.endpoint import Fault, Response, Server, completion, refusal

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


@pytest.mark.parametrize("fault", ["drip", "drip head", "stall"])
def test_the_timeout_bounds_a_call_and_each_one_is_told(fault, caplog):
    with Server(lambda _: Fault(fault), stall=600) as server:
        model = at(server.url, request_timeout=0.3)
        assert model.identity
        caplog.clear()
        with pytest.raises(CallError, match="3 times: no whole answer within --request-timeout"):
            model.complete(ASK)
    assert caplog.text.count("--request-timeout") == 3


def test_the_timeout_bounds_the_listing():
    server = Server(pages={"/v1/models": Fault("drip")})
    with server, pytest.raises(UnavailableError, match="--request-timeout"):
        at(server.url, request_timeout=0.1).complete(ASK)


@pytest.mark.parametrize(
    ("own", "sent", "told"), [(None, "Bearer sk-1", 1), ("", None, 0), ("mine", "Bearer mine", 0)]
)
def test_what_another_address_gets(own, sent, told, monkeypatch, caplog):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "sk-1")
    if own is not None:
        monkeypatch.setenv("CODE4LOGIC_API_KEY", own)
    endpoint_wire._say_once_where_the_key_goes.cache_clear()
    with Server() as server, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: at(server.url).complete(ASK), range(4)))
    assert server.requests[0].headers["Authorization"] == sent
    assert not [name for name in server.requests[0].headers if "openai" in name.lower()]
    assert caplog.text.count(f"Sending OPENAI_API_KEY to 127.0.0.1:{server.port}") == told


@pytest.mark.parametrize(
    ("url", "project"),
    [
        ("https://api.openai.com/v1", "proj"),
        ("https://eu.api.openai.com", "proj"),
        ("https://api.openai.com.example/v1", None),
        ("https://gateway.example/api.openai.com/v1", None),
    ],
)
def test_which_addresses_are_openai(url, project, monkeypatch):
    monkeypatch.setenv("OPENAI_PROJECT_ID", "proj")
    assert endpoint_wire.Wire(url, 1).headers.get("OpenAI-Project") == project  # nothing is sent


def thinker(needs):
    """As Gemini does it: the thinking shows only in the total."""

    def check(call):
        enough = call.body["max_tokens"] > needs
        return completion("whole" if enough else "wh", "stop" if enough else "length", unseen=300)

    return check


def test_thinking_that_shows_only_in_the_total():
    with Server(check=thinker(300)) as server:
        reply = at(server.url).complete(ASK)
    assert (reply.text, reply.cut_short, reply.reply_tokens) == ("whole", False, 305)


@pytest.mark.parametrize(
    "answer",
    [
        refusal(400, "`max_tokens` must be less than or equal to `5000`", param="max_tokens"),
        refusal(413, "Request too large on tokens per minute (TPM): Limit 5000, Requested 16020"),
        refusal(402, "This request requires more credits, or fewer max_tokens."),
    ],
)
def test_the_room_to_think_shrinks_to_what_is_accepted(answer):
    def check(call):
        return answer if call.body["max_tokens"] + len(call.prompt) > 5000 else thinker(600)(call)

    with Server(check=check) as server:
        model = at(server.url)
        assert [model.complete(ASK).text for _ in range(2)] == ["whole"] * 2
        assert [call.body["max_tokens"] - 9 for call in server.requests] == [
            *(0, 16_000, 8000, 4000, 4000)
        ]
        assert model.complete(replace(ASK, prompt="x" * 4600)).cut_short
        assert model.complete(ASK).text == "whole"


@pytest.mark.parametrize("cut_to", [4096, 2050])
@pytest.mark.parametrize("characters_a_token", [3, 5])
def test_ollama_counts_near_a_power_of_two(characters_a_token, cut_to):
    def reply(prompt):
        tokens = len(prompt) // characters_a_token
        return completion("ok", prompt_tokens=tokens if tokens <= 4096 else cut_to)

    with Server(reply, models=[{"id": "m", "owned_by": "library"}]) as server:
        model = at(server.url)
        for tokens in (512, 1023, 1026, 2048, 2050, 4096):
            assert model.complete(replace(ASK, prompt="x" * tokens * characters_a_token)).text
        with pytest.raises(CallError, match=f"read only {cut_to:,}"):
            model.complete(replace(ASK, prompt="x" * 4200 * characters_a_token))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (refusal(403, "Project lacks it", code="model_not_found"), "no model .*Project lacks it"),
        (refusal(403, "Region not supported for sk-***6789"), r"not supported for \[key\] "),
        (
            refusal(400, "Provider error", metadata={"raw": '{"error": {"message": "Retired"}}'}),
            "Provider error: Retired",
        ),
        (refusal(400, "Provider error", metadata={"raw": "over the context length"}), "too long"),
        (Response(400, [{"error": {"message": "Bad place"}}]), "call: Bad place"),
    ],
)
def test_an_error_names_its_cause(answer, cause, monkeypatch):
    monkeypatch.setenv("CODE4LOGIC_API_KEY", "sk-123456789")
    server = Server(lambda _: answer)
    with server, pytest.raises((CallError, UnavailableError), match=cause):
        at(server.url).complete(ASK)


def test_an_azure_address_gets_the_form_that_works():
    with pytest.raises(InputError, match=r"give https://127\.0\.0\.1/openai/v1"):
        at("https://127.0.0.1/openai/deployments/d/chat/completions?api-version=2024-10-21")


@pytest.mark.parametrize(
    ("scheme", "cause"), [("socks5", "SOCKS"), ("socks", "SOCKS"), ("http", "through ALL_PROXY")]
)
def test_a_proxy_that_fails_is_named(scheme, cause, monkeypatch):
    monkeypatch.setattr(endpoint_wire, "_is_loopback", lambda _: False)
    monkeypatch.setitem(sys.modules, "socksio", None)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with Server() as server, Server() as proxy:
        proxy.close()
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{proxy.port}")
        with pytest.raises(UnavailableError, match=cause):
            at(server.url).complete(ASK)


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


THINKING_TEMPLATE = """{% for m in messages %}<|im_start|>{{ m.role }}
{% if m.reasoning_content %}<think>{{ m.reasoning_content }}</think>{% endif %}\
{{ m.content }}<|im_end|>
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
<think>{% endif %}"""


@pytest.mark.model
@pytest.mark.parametrize("template", ["", THINKING_TEMPLATE], ids=["plain", "thinking"])
def test_a_real_llama_cpp_server(template):
    import xllamacpp

    from code4logic.models.fetch import model_file

    params = xllamacpp.CommonParams()
    params.model.path = str(model_file("135M"))
    params.n_ctx = 256
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = 1
    params.verbosity = 0
    params.chat_template = template
    server = xllamacpp.Server(params)
    model = at(server.listening_address)
    assert model.complete(ASK).text == "ok"
    assert model.context == 256
    assert model.identity == at(f"{server.listening_address}/v1").identity
    assert template or model.complete(Request(prompt="Count to ten.", max_tokens=1)).cut_short
    with pytest.raises(CallError, match="too long"):
        model.complete(replace(ASK, prompt="word " * 400))
