"""The names that programs use: routes, operation ids, MCP tools with their arguments, commands and flags."""

import click

from apps.api.mcp.tools import TOOLS
from apps.api.views import openapi_document
from evalconsole.cli import main


def interface():
    for path, methods in openapi_document()["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path} {operation['operationId']} {','.join(operation['tags'])}"
    for name, tool in TOOLS.items():
        yield f"tool {name}"
        yield from (f"tool {name} {argument}" for argument in tool.declaration.input_schema["properties"])
    yield from _commands("evalconsole", main)


def _commands(name, command):
    yield name
    for option in command.params:
        if isinstance(option, click.Option):
            yield from (f"{name} {flag}" for flag in [*option.opts, *option.secondary_opts])
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", inner)
