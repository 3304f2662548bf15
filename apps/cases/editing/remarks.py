"""What an editor points out, and the rules that every type of test case shares."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from evalconsole.engine.analysis.references import variable_type
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import type_name
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.agents import AgentSpec, VariableType
from evalconsole.engine.schema.conversation import END_SESSION, HUMAN
from evalconsole.engine.schema.matchers import matcher_problems, parse_matcher
from evalconsole.formats.parsing.yaml_loading import KeyPath
from evalconsole.formats.problems import closest


@dataclass(frozen=True)
class Fix:
    """A button beside a remark."""

    action: Literal["declare", "add_expectation"]
    subject: str  # a variable's name, or a prompt
    type: VariableType = "string"


@dataclass(frozen=True)
class Remark:
    message: str
    path: KeyPath = ()
    level: Literal["error", "warning"] = "error"  # an error keeps the case from being saved
    line: int | None = None  # in the YAML
    fix: Fix | None = None


def warning(message: str, path: KeyPath = ()) -> Remark:
    return Remark(message, path, "warning")


def tool_names(agent: AgentSpec) -> list[str]:
    return list(dict.fromkeys([*(tool.name for tool in agent.tools), END_SESSION]))


def agent_names(agent: AgentSpec) -> list[str]:
    return list(dict.fromkeys([*(one.name for one in agent.sub_agents), agent.main_agent, HUMAN, agent.name]))


def parameters_of(agent: AgentSpec, tool_name: str) -> dict[str, JsonObject]:
    """Each argument's schema."""
    return next((tool.arguments for tool in agent.tools if tool.name == tool_name), {})


def if_undeclared(what: str, name: str, declared: list[str], path: KeyPath, by: str = "agent") -> Iterator[Remark]:
    if name and name not in declared:
        hint = f" Did you mean {meant}?" if (meant := closest(name, declared)) else ""
        yield warning(f"The {by} declares no {what} {quoted(name)}.{hint}", path)


def on_variables(values: JsonObject, agent: AgentSpec, path: KeyPath) -> Iterator[Remark]:
    types: dict[str, str] = {one.name: one.type for one in agent.variables}
    for remark in _on_values(values, types, path, "variable", "agent"):
        name = str(remark.path[-1])
        yield remark if name in types else replace(remark, fix=declaring(name, values[name]))


def declaring(name: str, value: Json) -> Fix:
    return Fix("declare", name, variable_type(value))


def on_call(name: str, args: JsonObject, agent: AgentSpec, path: KeyPath) -> Iterator[Remark]:
    """`path` is that of the expectation."""
    yield from if_undeclared("tool", name, tool_names(agent), (*path, "name"))
    yield from on_matchers(args, (*path, "args"))
    for argument in (argument for argument, value in args.items() if value == ""):
        yield warning("With no value, this expects an empty text.", (*path, "args", argument))
    if parameters := parameters_of(agent, name):
        types = {argument: str(schema.get("type")) for argument, schema in parameters.items()}
        yield from _on_values(args, types, (*path, "args"), "argument", "tool")


def on_matchers(values: JsonObject, path: KeyPath) -> Iterator[Remark]:
    for name, value in values.items():
        for problem in matcher_problems({name: value}):
            yield Remark(f"{problem}.", (*path, name))


_KINDS = {"string": "text", "number": "a number", "boolean": "true or false", "object": "an object", "array": "a list"}


def _on_values(values: JsonObject, types: dict[str, str], path: KeyPath, what: str, by: str) -> Iterator[Remark]:
    for name, value in values.items():
        yield from if_undeclared(what, name, list(types), (*path, name), by)
        declared, given = _KINDS.get(types.get(name, "").replace("integer", "number")), _KINDS.get(type_name(value))
        if declared and given and declared != given and not parse_matcher(value) and "{{" not in str(value):
            yield warning(f"{quoted(name)} is declared as {declared}, but this is {given}.", (*path, name))
