"""All that a program may rely on, one fact a line. A release adds lines and removes none.

    python -m tests.promises.surface > tests/promises/released-VERSION.txt

It reads the product only from outside, so it runs on any release.
"""

import asyncio
import dataclasses
import inspect
import json
import os
import re
import subprocess
import sys
import typing
import urllib.request
from importlib.metadata import entry_points

import code4logic

COMMAND = [sys.executable, "-m", "code4logic"]


def parameters(owner, function):
    for place, p in enumerate(inspect.signature(function).parameters.values()):
        yield f"{owner} takes {p.name}"
        if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD):
            yield f"{owner} takes {p.name} at place {place}"
        if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            yield f"{owner} requires {p.name}"
        elif isinstance(p.default, str | int | float | tuple | None):
            yield f"{owner} has the default {p.name}={p.default!r}"


def member(owner, value):
    yield f"{owner} exists"
    if inspect.ismodule(value):
        for name in value.__all__:
            yield from member(f"{owner}.{name}", getattr(value, name))
    elif inspect.isfunction(value):
        yield from parameters(owner, value)
    elif inspect.isclass(value):
        yield from (f"{owner} is a {base.__name__}" for base in value.__mro__[1:-1] if public(base))
        if dataclasses.is_dataclass(value):
            yield from parameters(owner, value)
            yield from (f"{owner}.{field.name} exists" for field in dataclasses.fields(value))
        for name, attribute in vars(value).items():
            if name[0] != "_" and isinstance(attribute, property):
                yield f"{owner}.{name} exists"
            elif name[0] != "_" and inspect.isfunction(attribute):
                yield from member(f"{owner}.{name}", attribute)
    else:
        yield from (f"{owner} admits {kind.__name__}" for kind in typing.get_args(value))


def public(kind):
    return kind.__name__ in code4logic.__all__ or kind.__module__ == "builtins"


def choices(hint):
    if typing.get_origin(hint) is typing.Literal:
        return typing.get_args(hint)
    return [choice for inner in typing.get_args(hint) for choice in choices(inner)]


def commands():
    import typer

    (script,) = entry_points(group="console_scripts", name="code4logic")
    app = sys.modules[script.load().__module__].app
    for name, command in typer.main.get_command(app).commands.items():
        yield f"command {name} exists"
        hints = {
            p.name: p.annotation for p in inspect.signature(command.callback).parameters.values()
        }
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        for p in command.params:
            flags = [f"argument {arguments.index(p)}"] if p in arguments else p.opts
            owner = f"command {name} {flags[0]}"
            yield from (f"command {name} takes {flag}" for flag in (*flags, *p.secondary_opts))
            yield from (f"{owner} admits {choice}" for choice in choices(hints[p.name]))
            if p.required:
                yield f"command {name} requires {flags[0]}"
            if p.multiple or p.nargs == -1:
                yield f"{owner} can be repeated"
            if p.envvar:
                yield f"{owner} reads {p.envvar}"
            if p.default is not None:
                yield f"{owner} has the default {p.default}"


def fields(owner, schema, root, verb):
    """What a JSON schema takes or gives, to any depth."""
    if "$ref" in schema:
        *folders, name = schema["$ref"].split("/")[1:]
        home = root
        for folder in folders:
            home = home[folder]
        schema = home[name]
    for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from fields(owner, inner, root, verb)
    yield from (f"{owner} admits {value}" for value in schema.get("enum", ()))
    for name, inner in schema.get("properties", {}).items():
        yield f"{owner} {verb} {name}"
        if verb == "takes" and name in schema.get("required", ()):
            yield f"{owner} requires {name}"
        yield from fields(f"{owner}.{name}", inner, root, verb)


def routes():
    served = [*COMMAND, "serve", "--formulas", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(served, **pipes) as server:
        try:
            address = re.search(r"http://\S+/", server.stdout.readline())[0]
            with urllib.request.urlopen(f"{address}openapi.json") as reply:
                api = json.load(reply)
        finally:
            server.terminate()
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            owner = f"route {method.upper()} {path}"
            yield f"{owner} exists"
            bodies = {"takes": route.get("requestBody"), "gives": route["responses"]["200"]}
            for verb, body in bodies.items():
                if body:
                    schema = body["content"]["application/json"]["schema"]
                    yield from fields(owner, schema, api, verb)


def tools():
    from mcp import Client, StdioServerParameters

    async def listed():
        server = StdioServerParameters(
            command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=dict(os.environ)
        )
        async with Client(server) as client:
            return (await client.list_tools()).tools

    for tool in asyncio.run(listed()):
        yield f"tool {tool.name} exists"
        yield from fields(f"tool {tool.name}", tool.input_schema, tool.input_schema, "takes")


def rows():
    formulas = code4logic.Settings(formulas=True)
    results = [
        code4logic.Translation("Cats purr."),
        *code4logic.prove(["P"], ["P"], formulas),
        *code4logic.check(["P", "¬P"], formulas),
        code4logic.compare("P", "Q"),
    ]
    for result in results:
        yield from (f"a row of {type(result).__name__} has {name}" for name in result.to_row())


def surface():
    return sorted({*member("code4logic", code4logic), *commands(), *routes(), *tools(), *rows()})


if __name__ == "__main__":
    print("\n".join(surface()))
