"""Measure with a model that is reached by plain files, such as one in a chat window.

    python -m benchmarks.recorded pack REQUESTS.jsonl... DIR --parts N
    python -m benchmarks.recorded unpack DIR OUT.jsonl

`pack` turns the files of `--requests` into DIR/part-01.txt and so on, which hold the prompts and
nothing else. The model answers each in DIR/part-01.replies.txt. `unpack` makes of those a file for
`--replies`. No token is counted, and no limit on a reply's length is enforced.
"""

import argparse
import hashlib
import json
import re
import sys
from collections import defaultdict
from itertools import takewhile
from pathlib import Path

MIN_SHARED = 400
"""Characters that two prompts must share at their start to be given it once."""

INTRODUCTION = """\
This file holds {count} separate requests. Answer each by itself, as if it were the only one.

The requests come in groups. A group gives its SYSTEM MESSAGE once, and perhaps a SHARED START.
A request's user message is that start followed by the text under its `=== id` line.

Write all the replies into the file {replies}, each under the line of its request:

=== id
the reply, exactly as the request asks for it, on as many lines as it needs
"""
_MARK = re.compile(r"^=== *([0-9a-f]{8})[ \t]*$", re.MULTILINE)


def short_id(custom_id: str) -> str:
    return hashlib.sha256(custom_id.encode()).hexdigest()[:8]


def read_requests(paths: list[Path]) -> dict[str, tuple[str, str]]:
    """The system message and the prompt, by `custom_id`."""
    calls = {}
    for path in paths:
        for line in path.read_bytes().splitlines():
            call = json.loads(line)
            *system, user = (message["content"] for message in call["body"]["messages"])
            calls[call["custom_id"]] = "".join(system), user
    return calls


def shared_start(prompts: list[str]) -> str:
    """Whole paragraphs only, and never all of a prompt."""
    if len(prompts) < 2:
        return ""
    places = zip(*(prompt.rstrip().split("\n\n")[:-1] for prompt in prompts), strict=False)
    return "".join(f"{same[0]}\n\n" for same in takewhile(lambda p: len(set(p)) == 1, places))


def groups_of(calls: dict[str, tuple[str, str]]) -> list[list[str]]:
    """Calls with one system message, apart where some of them share a much longer start."""
    by_system = defaultdict(list)
    for name in sorted(calls, key=calls.__getitem__):
        by_system[calls[name][0]].append(name)
    groups = []
    for names in by_system.values():
        common = len(shared_start([calls[name][1] for name in names]))
        runs = [names[:1]]
        for name in names[1:]:
            if len(shared_start([calls[runs[-1][0]][1], calls[name][1]])) >= common + MIN_SHARED:
                runs[-1].append(name)
            else:
                runs.append([name])
        groups += [run for run in runs if len(run) > 2]
        groups += filter(None, [[name for run in runs if len(run) <= 2 for name in run]])
    return [sorted(group, key=short_id) for group in groups]


def split(calls: dict[str, tuple[str, str]], parts: int) -> list[list[str]]:
    """Into parts with about as much of their own text, keeping a group together where it fits."""
    weights = {}
    for group in groups_of(calls):
        start = len(shared_start([calls[name][1] for name in group]))
        weights |= {name: len(calls[name][1]) - start + 200 for name in group}
    found, done, total = defaultdict(list), 0, sum(weights.values())
    for name, weight in weights.items():
        found[done * parts // total].append(name)
        done += weight
    return list(found.values())


def page(calls: dict[str, tuple[str, str]], replies: str) -> str:
    blocks = [INTRODUCTION.format(count=len(calls), replies=replies)]
    for group in groups_of(calls):
        system, start = calls[group[0]][0], shared_start([calls[name][1] for name in group])
        blocks += [f"######## NEW GROUP\n\n######## SYSTEM MESSAGE\n{system or '(none)'}\n"]
        blocks += [f"######## SHARED START\n{start}"] * bool(start) + ["######## REQUESTS\n"]
        blocks += [f"=== {short_id(name)}\n{calls[name][1][len(start) :]}\n" for name in group]
    return "\n".join(blocks)


def pack(requests: list[Path], folder: Path, parts: int) -> None:
    calls = read_requests(requests)
    ids = {short_id(name): name for name in calls}
    if not calls or len(ids) < len(calls):
        sys.exit("two requests have the same short id" if calls else "there are no requests")
    if folder.exists() and any(folder.iterdir()):
        sys.exit(f"{folder} is not empty: give each round a folder of its own")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "ids.json").write_text(json.dumps(ids), "utf-8")
    for number, names in enumerate(split(calls, parts), 1):
        path = folder / f"part-{number:02}.txt"
        text = page({name: calls[name] for name in names}, path.with_suffix(".replies.txt").name)
        path.write_text(text, "utf-8")
        print(f"{path}: {len(names)} requests, {len(text):,} characters")


def unpack(folder: Path, output: Path) -> None:
    ids, replies = json.loads((folder / "ids.json").read_bytes()), {}
    for path in sorted(folder.glob("*.replies*.txt")):
        _, *pieces = _MARK.split(path.read_text("utf-8-sig"))
        for name, text in zip(pieces[::2], pieces[1::2], strict=True):
            if name not in ids or name in replies:
                print(f"{path}: {name} is {'repeated' if name in ids else 'unknown'}: left out")
            elif text.strip():
                replies[name] = text.strip("\n").rstrip()
    with output.open("w", encoding="utf-8") as file:
        for name, text in replies.items():
            choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
            response = {"status_code": 200, "body": {"choices": [choice]}}
            print(json.dumps({"custom_id": ids[name], "response": response}), file=file)
    missing = sorted(ids.keys() - replies.keys())
    print(f"{output}: {len(replies)} replies, {len(missing)} missing", *missing[:20])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(dest="command", required=True)
    packing, unpacking = commands.add_parser("pack"), commands.add_parser("unpack")
    packing.add_argument("requests", type=Path, nargs="+")
    packing.add_argument("folder", type=Path)
    packing.add_argument("--parts", type=int, default=1)
    unpacking.add_argument("folder", type=Path)
    unpacking.add_argument("output", type=Path)
    arguments = vars(parser.parse_args())
    {"pack": pack, "unpack": unpack}[arguments.pop("command")](**arguments)


if __name__ == "__main__":
    main()
