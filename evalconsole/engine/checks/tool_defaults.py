"""What a tool says once for all tests: how an argument is compared, and that its calls are optional."""

from typing import TypeVar

from evalconsole.engine.schema.agents import AgentSpec, Tool
from evalconsole.engine.schema.cases import Call, Case, ExpectedToolCall, Golden, Scenario
from evalconsole.engine.schema.matchers import build_matcher, parse_matcher

C = TypeVar("C", bound=Case)


def as_its_tools_say(case: C, agent: AgentSpec) -> C:
    """A matcher in the case itself wins."""
    tools = {tool.name: tool for tool in agent.tools if tool.compare or tool.optional}
    if not tools:
        return case
    copy = case.model_copy(deep=True)
    owners = copy.turns if isinstance(copy, Golden) else [copy] if isinstance(copy, Scenario) else []
    for expected in (one for owner in owners for one in owner.expectations):
        if isinstance(expected, Call) and expected.name in tools:
            _apply(tools[expected.name], expected)
    return copy  # type: ignore[return-value]


def _apply(tool: Tool, call: Call) -> None:
    if isinstance(call, ExpectedToolCall):
        call.optional = call.optional or tool.optional
    for name, way in tool.compare.items():
        value = call.args.get(name)
        if way == "ignore" and not parse_matcher(value) and (name in call.args or call.no_other_args):
            call.args[name] = build_matcher("ignore", "", value)
        elif way == "semantic" and isinstance(value, str) and value.strip():
            call.args[name] = build_matcher("semantic", value)
