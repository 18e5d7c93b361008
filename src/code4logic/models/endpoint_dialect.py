"""The words of a request and of its answer, and how servers differ in them."""

import math
import re
from collections.abc import Collection
from typing import Any

from code4logic.errors import CallError
from code4logic.models.base import Reply, Request
from code4logic.models.endpoint_served import Served, dig
from code4logic.models.endpoint_wire import Failure

THINKS = "thinks"
"""The quirk of a model that reasons first. Every other quirk is a parameter that was refused."""
THINKING_TOKENS = 16_000

_OPTIONAL = ("max_tokens", "temperature", "stop", "seed", "grammar", "structured_outputs", "system")


def estimate_tokens(text: str) -> int:
    """On the high side for English and for code."""
    return math.ceil(len(text.encode(errors="replace")) / 2.7)


def blamed(failure: Failure, quirks: Collection[str]) -> set[str]:
    """The parameters that a refusal names, of those that a call can do without."""
    if failure.kind != "refused":
        return set()
    return {name for name in _OPTIONAL if re.search(rf"\b{name}\b", failure.about)} - set(quirks)


def body_for(request: Request, served: Served, chat: bool, quirks: Collection[str]) -> Any:
    body: dict[str, object] = {"model": served.name}
    if not chat:
        body["prompt"] = request.prompt
    elif request.system and "system" not in quirks:
        body["messages"] = [
            {"role": "system", "content": request.system},
            {"role": "user", "content": request.prompt},
        ]
    else:
        content = "\n\n".join(filter(None, (request.system, request.prompt)))
        body["messages"] = [{"role": "user", "content": content}]
    budget = request.max_tokens
    if THINKS in quirks or "max_tokens" in quirks:
        used = budget + estimate_tokens(request.system + request.prompt) + 100
        budget += max(0, min(THINKING_TOKENS, served.context - used if served.context else 10**9))
    body["max_completion_tokens" if "max_tokens" in quirks else "max_tokens"] = budget
    optional: dict[str, object] = {
        "temperature": request.temperature,
        "seed": (request.seed + 1_000_003 * request.sample) % 2**31,
    }
    if request.stop and THINKS not in quirks:  # it would end the reasoning as well
        optional["stop"] = list(request.stop)
    if request.grammar and served.server == "llama.cpp":
        optional["grammar"] = request.grammar
    if request.grammar and served.server == "vLLM" and "grammar" not in quirks:
        optional["structured_outputs"] = {"grammar": request.grammar}
    return body | {name: value for name, value in optional.items() if name not in quirks}


def _count(data: dict[str, Any], *path: str) -> int:
    value = dig(data, "usage", *path)
    return value if isinstance(value, int) else 0


def read_reply(data: dict[str, Any]) -> tuple[Reply, bool]:
    """The reply, and whether the model reasoned before it."""
    choices = data.get("choices")
    choice = choices[0] if isinstance(choices, list) and choices else None
    finish = dig(choice, "finish_reason")
    if finish == "content_filter" or dig(choice, "message", "refusal"):
        raise CallError("the endpoint declined to answer this text", passing=False)
    if finish in ("error", "abort"):
        raise Failure("passing", "the server broke off its reply")
    content = dig(choice, "message", "content") or dig(choice, "text")
    if isinstance(content, list):
        content = "".join(text for part in content if isinstance(text := dig(part, "text"), str))
    text = content if isinstance(content, str) else ""
    inline = text.lstrip().startswith("<think>") or "</think>" in text
    reasoned = (
        inline
        or dig(choice, "message", "reasoning_content")
        or dig(choice, "message", "reasoning")
        or _count(data, "completion_tokens_details", "reasoning_tokens")
    )
    reply = Reply(
        text=text.partition("</think>")[2].lstrip() if inline else text,
        prompt_tokens=_count(data, "prompt_tokens"),
        reply_tokens=_count(data, "completion_tokens"),
        cut_short=finish == "length",
    )
    return reply, bool(reasoned)


def was_cut(prompt: str, read: int, served: Served) -> bool:
    """Whether a server that reports having read this many tokens left out part of the prompt.

    Contexts are powers of two, so a count that lands on one is suspect. Any other count must be
    lower than a tokenizer could give. Small counts are those of servers that do not count.
    """
    if read < 500 or served.server in ("llama.cpp", "vLLM"):  # these two refuse instead
        return False
    if abs(read - 2 ** round(math.log2(read))) <= 4:
        return read < (estimate_tokens(prompt) if served.server == "Ollama" else len(prompt) / 4.2)
    return 1000 < read < 0.8 * len(prompt.split())
