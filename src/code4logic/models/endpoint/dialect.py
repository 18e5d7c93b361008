"""The words of a request and of its answer, and how servers differ in them."""

import math
import re
from collections.abc import Callable, Collection
from typing import Any

from code4logic.errors import CallError
from code4logic.models.base import Reply, Request
from code4logic.models.endpoint.failure import CallFailure, dig
from code4logic.models.endpoint.served import Served

THINKS = "thinks"
"""The quirk of a model that reasons first. Every other quirk is a parameter that was refused."""
THINKING_TOKENS = 16_000

_OPTIONAL = ("max_tokens", "temperature", "stop", "seed", "grammar", "structured_outputs", "system")


def estimate_tokens(text: str) -> int:
    """On the high side for English and for code."""
    return math.ceil(len(text.encode(errors="replace")) / 2.7)


def blamed(failure: CallFailure, quirks: Collection[str]) -> set[str]:
    """The parameters that a refusal names, of those that a call can do without."""
    if failure.kind != "refused":
        return set()
    return {name for name in _OPTIONAL if re.search(rf"\b{name}\b", failure.about)} - set(quirks)


def wants_fewer_tokens(failure: CallFailure) -> bool:
    """Services cap a reply's budget, or count all of it against a limit or the credit left."""
    named = re.search(r"max_(completion_|output_)?tokens", f"{failure.about} {failure}")
    return failure.kind == "too long" or (failure.kind in ("refused", "quota") and bool(named))


def thinking_room(request: Request, served: Served, quirks: Collection[str]) -> int:
    """Tokens beyond those of the answer, for a model that is known to reason."""
    if THINKS not in quirks and "max_tokens" not in quirks:
        return 0
    used = request.max_tokens + estimate_tokens(request.system + request.prompt) + 100
    return max(0, min(THINKING_TOKENS, served.context - used if served.context else 10**9))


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
    body["max_completion_tokens" if "max_tokens" in quirks else "max_tokens"] = request.max_tokens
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


def count(data: dict[str, Any], *path: str) -> int:
    value = dig(data, "usage", *path)
    return value if isinstance(value, int) else 0


def read_reply(data: dict[str, Any], has_grammar: bool) -> tuple[Reply, bool]:
    """The reply, and whether the model reasoned before it.

    llama.cpp's grammar binds from the first token. Where the chat template has opened a thought,
    the model cannot close it, so the whole answer is filed as reasoning.
    """
    choices = data.get("choices")
    choice = choices[0] if isinstance(choices, list) and choices else None
    finish = dig(choice, "finish_reason")
    if finish == "content_filter" or dig(choice, "message", "refusal"):
        raise CallError("the endpoint declined to answer this text", passing=False)
    if finish in ("error", "abort"):
        raise CallFailure("passing", "the server broke off its reply")
    content = dig(choice, "message", "content") or dig(choice, "text")
    if isinstance(content, list):
        content = "".join(text for part in content if isinstance(text := dig(part, "text"), str))
    text = content if isinstance(content, str) else ""
    thought = dig(choice, "message", "reasoning_content")
    if has_grammar and finish == "stop" and isinstance(thought, str) and not text.strip():
        text = thought
    read, written = count(data, "prompt_tokens"), count(data, "completion_tokens")
    unseen = max(0, count(data, "total_tokens") - read - written) if read else 0  # Gemini's
    inline = text.lstrip().startswith("<think>") or "</think>" in text
    reasoned = (
        inline
        or thought
        or unseen
        or dig(choice, "message", "reasoning")
        or count(data, "completion_tokens_details", "reasoning_tokens")
    )
    reply = Reply(
        text=text.partition("</think>")[2].lstrip() if inline else text,
        prompt_tokens=read,
        reply_tokens=written + unseen,
        cut_short=finish == "length",
    )
    return reply, bool(reasoned)


def was_cut(prompt: str, read: int, served: Served, recount: Callable[[str], int]) -> bool:
    """Whether a server that reports having read this many tokens left out part of the prompt.

    Small counts are those of servers that do not count. Contexts are powers of two, and Ollama
    cuts to all of one or to just over half. A low count that lands there is put to the test: an
    honest one falls when the prompt is shortened.
    """
    if read < 500 or served.server in ("llama.cpp", "vLLM"):  # these two refuse instead
        return False
    if 1000 < read < 0.8 * len(prompt.split()):  # lower than a tokenizer could give
        return True
    over = read - 2 ** round(math.log2(read))
    full = served.server == "Ollama" and read > 2000 and over in (-1, 0)
    low = read < (estimate_tokens(prompt) if full else len(prompt.encode(errors="replace")) / 4.2)
    return abs(over) <= 4 and low and recount(prompt[:-100]) >= read
